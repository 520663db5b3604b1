from sacrebleu import sentence_bleu


def choose_a_german_system(live, lesson):
    live.get_by_label("system").select_option(label="GPT-4")
    candidate, references = lesson("[german.systems['GPT-4'][0], list(both[0])]")
    return f"{sentence_bleu(candidate, references).score / 100:.3f}, for row 1 of 997"


def find_the_best_in_chinese(live, lesson):
    live.get_by_label("order").select_option(label="best first")
    candidates, references = lesson("[chinese.systems['Aya23'], chinese.references['A']]")
    pairs = zip(candidates, references, strict=True)
    scores = [round(sentence_bleu(c, [r]).score / 100, 9) for c, r in pairs]
    return f"{max(scores):.3f}, for row {scores.index(max(scores)) + 1} of 997"


WIDGETS = [choose_a_german_system, find_the_best_in_chinese]
