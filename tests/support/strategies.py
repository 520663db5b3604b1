"""Random texts that share many n-grams and hold what tokenisers stumble on."""

from hypothesis import strategies as st

AWKWARD = [
    *"a b c A é . , - ' ( ) 1 2.5 ¿ € 中 文 あ — 𠀀 İ &amp; &lt; <skipped> & ;".split(),
    *(" ", " ", " ", " ", "\n", "\t", "\u00a0", "\u2028"),
]
awkward_text = st.lists(st.sampled_from(AWKWARD), max_size=14).map("".join)


def plain_text(low=0, high=10, words="abcd"):
    return st.lists(st.sampled_from(list(words)), min_size=low, max_size=high).map(" ".join)


def corpora(text, most=4, blank_references=True):
    """(candidates, references), with from one to three references for each."""
    reference = text if blank_references else text.filter(str.strip)
    item = st.tuples(text, st.lists(reference, min_size=1, max_size=3))
    return st.lists(item, min_size=1, max_size=most).map(
        lambda items: tuple(zip(*items, strict=True))
    )
