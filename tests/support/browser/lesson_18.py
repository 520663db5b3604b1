from playwright.sync_api import expect

from . import slide_to


def more_wins_for_bee(live, lesson):
    slide_to(live, "bee_ant", 12)
    return "0.20"  # Ant won 3 of its 15 games.


def always_a(live, lesson):
    for judged in range(8):
        expect(live).to_contain_text(f"You have judged {judged} of 8")
        live.get_by_role("button", name="A is better").click()
    return "4 of 8"


def adversarial_pairs(live, lesson):
    live.get_by_label("part").select_option(label="adversarial")
    return "0.348"  # ChatGPT's published accuracy.


def a_judges_leaderboard(live, lesson):
    live.get_by_label("voter").select_option(label="GPT-4")
    return "GPT 3.5 Turbo (16k)"


WIDGETS = [more_wins_for_bee, always_a, adversarial_pairs, a_judges_leaderboard]
