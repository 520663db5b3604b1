"""The learner judges some of LLMBar's pairs. The snapshot holds none of their text."""

from ..datasets.preferences import JUDGES, REASONED, load_llmbar
from ..display.html import Html, grid, join, line, passage, tag
from .live import Live, button, control, in_a_row, not_stored

# Short pairs that need no special knowledge, by their places in each part.
CHOSEN = [("natural", n) for n in (24, 27, 1, 20)] + [("adversarial", n) for n in (4, 9, 5, 22)]
LETTERS = {1: "A", 0: "B"}


def judge_blind() -> Live:
    """The labels and the judges' verdicts stay hidden until the learner has judged every pair."""
    data = load_llmbar().set_index(["part", "pair", "judge"])
    pairs = [{name: data.loc[(*key, name)] for name in (*JUDGES, REASONED)} for key in CHOSEN]
    labels = [pair[REASONED]["label"] for pair in pairs]
    choices: dict[int, int] = {}
    number = control("pair", (1, len(pairs)), 1)

    def choose(choice: int) -> None:
        if len(choices) < len(pairs):
            choices[number.value - 1] = choice
            waiting = [i for i in range(len(pairs)) if i not in choices]
            number.value = waiting[0] + 1 if waiting else 1
            live.redraw()

    def draw() -> Html:
        i = number.value - 1
        row = pairs[i][REASONED]
        names = {"question": "question", "A": "first", "B": "second"}
        texts: list[list[object]] = [
            [tag("b", name), passage(row[column])] for name, column in names.items()
        ]
        if len(choices) < len(pairs):
            return join(line(f"You have judged {len(choices)} of {len(pairs)}."), grid([], texts))
        verdicts = {"you": [choices[k] for k in range(len(pairs))]}
        verdicts |= {name: [pair[name]["forward"] for pair in pairs] for name in JUDGES}
        right = [sum(a == b for a, b in zip(v, labels, strict=True)) for v in verdicts.values()]
        results = [
            ["right", *(f"{count} of {len(pairs)}" for count in right)],
            [f"pair {i + 1}", *(LETTERS.get(v[i], "none") for v in verdicts.values())],
        ]
        texts.append([tag("b", "label"), f"{LETTERS[labels[i]]} is better ({CHOSEN[i][0]} pair)."])
        texts.append([tag("b", REASONED), passage(row["forward_reply"])])
        return join(grid(["", *verdicts], results), grid([], texts))

    buttons = button("A is better", lambda: choose(1)), button("B is better", lambda: choose(0))
    still = not_stored("judge the pairs")
    live = Live([in_a_row([*buttons, number])], [number], draw, lambda: still, max_height="400px")
    return live
