"""Lesson 19, perplexity and diversity: the exercises, with their answers."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, chain

from nlgmetrics_lite.course import Case, Dice, exercise
from nlgmetrics_lite.formulas.ngrams import Tokens
from nlgmetrics_lite.formulas.perplexity import bigrams, perplexity, surprises, train


def _nucleus_size(probabilities: list[float], p: float) -> int:
    return 1 + sum(total < p for total in accumulate(sorted(probabilities, reverse=True)))


def _distribution(dice: Dice) -> Case:
    """In sixteenths, which a float holds exactly."""
    cuts = sorted({0, 16, *dice.several(lambda: dice.integer(1, 15), 0, 5)})
    return [(b - a) / 16 for a, b in zip(cuts, cuts[1:], strict=False)], dice.integer(1, 16) / 16


def _bigram_perplexity(texts: list[Tokens], training: list[Tokens], k: float) -> float:
    model = train(training, k)
    return perplexity([bits for tokens in texts for bits in surprises(tokens, model)])


def _mean_surprise(texts: list[Tokens], training: list[Tokens], k: float) -> float:
    return math.log2(_bigram_perplexity(texts, training, k))


def _always_adding_one(texts: list[Tokens], training: list[Tokens], k: float) -> float:
    return _bigram_perplexity(texts, training, 1)


def _miscounted(
    texts: list[Tokens], training: list[Tokens], k: float, *, marker: int = 0, ends: bool = False
) -> float:
    """With the start marker in V, or with a text's last token counted as if one followed it."""
    seen = [pair for tokens in training for pair in bigrams(tokens)]
    before = [u for u, _ in seen] + [tokens[-1] for tokens in training if ends]
    size = len(set(chain(*training))) + marker
    pairs = [pair for tokens in texts for pair in bigrams(tokens)]
    ps = [(seen.count((u, t)) + k) / (before.count(u) + k * size) for u, t in pairs]
    return perplexity([-math.log2(p) for p in ps])


def _corpus(dice: Dice, texts: int = 1, tokens: int = 1, ks: Sequence[float] = (1,)) -> Case:
    training = dice.several(lambda: dice.words(1, 4), 1, 3)
    word = partial(dice.choice, list(chain(*training)))
    return dice.several(lambda: dice.several(word, 1, tokens), 1, texts), training, dice.choice(ks)


exercise(
    "perplexity by hand",
    perplexity([1, 3, 4, 4]),
    mistakes={
        "That is the mean surprise. Take 2 to that power.": 3,
        "Take the mean of the surprises, not of the probabilities.": 4 / 0.75,
        "The surprise is minus the logarithm, so it is positive.": 1 / 8,
        "Divide the total surprise by the number of tokens first.": 4096,
    },
    hint="Turn each probability into bits. Take their mean, and then 2 to that power.",
)

exercise(
    "distinct by hand",
    5 / 7,
    mistakes={
        "Put the bigrams of all the replies together before you count.": 1,
        "Divide by the number of bigrams, not of tokens.": 5 / 10,
        "A bigram that is repeated still counts once.": 3 / 7,
    },
    hint="List the bigrams of each reply. No bigram goes from one reply into the next.",
)

exercise(
    "nucleus size",
    _nucleus_size,
    mistakes={
        "Start with the most probable token. The list is not sorted.": (
            lambda ps, p: 1 + sum(total < p for total in accumulate(ps))
        ),
        "A total that equals p is enough.": (
            lambda ps, p: min(len(ps), _nucleus_size(ps, p + 0.01))
        ),
        "Count the token that makes the total reach p too.": (
            lambda ps, p: _nucleus_size(ps, p) - 1
        ),
    },
    inputs=_distribution,
)

exercise(
    "write perplexity",
    _bigram_perplexity,
    mistakes={
        "That is the mean surprise. Take 2 to that power.": _mean_surprise,
        "Use 2 to the power with log2, or exp with log. Do not mix them.": (
            lambda *case: math.exp(_mean_surprise(*case))
        ),
        "The start marker is not part of the vocabulary.": partial(_miscounted, marker=1),
        "Count u only where a token follows it, so not at the end of a text.": (
            partial(_miscounted, ends=True)
        ),
        "Use the k that you are given.": _always_adding_one,
        "Take one mean over all the tokens, not the mean of the texts' perplexities.": (
            lambda texts, *rest: sum(_bigram_perplexity([t], *rest) for t in texts) / len(texts)
        ),
        "Each text begins again from the start marker.": (
            lambda texts, *rest: _bigram_perplexity([list(chain(*texts))], *rest)
        ),
    },
    inputs={
        "one token, after the start marker": _corpus,
        "several tokens": partial(_corpus, tokens=4),
        "any k": partial(_corpus, tokens=4, ks=(0.5, 2, 0.1)),
        "several texts": partial(_corpus, texts=3, tokens=4, ks=(1, 0.5)),
    },
)
