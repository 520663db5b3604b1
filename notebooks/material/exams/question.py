"""What an exam question is made of, and the random choices that make one."""

from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Decimal
from random import Random
from typing import NamedTuple, TypeVar

T = TypeVar("T")
Rows = Sequence[Sequence[object]]  # A table. Its first column holds the labels.


class Draw:
    """Choices made from `random()` alone: the one method that Python promises never to change."""

    def __init__(self, seed: str) -> None:
        self._chance = Random(seed)

    def integer(self, low: int, high: int) -> int:
        return low + int(self._chance.random() * (high - low + 1))

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[T], size: int) -> list[T]:
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(size)]


def rounded(value: float) -> str:
    """To three decimals as a student would round, with a half going up.

    >>> rounded(0.0625), rounded(10.0), rounded(-0.4)
    ('0.063', '10', '−0.4')
    """
    number = Decimal(f"{value:.9f}").quantize(Decimal("0.001"), ROUND_HALF_UP)
    return f"{number.normalize():zf}".replace("-", "−")


class Step(NamedTuple):
    """A line of a key: name = arithmetic = value."""

    name: str
    arithmetic: str
    value: float

    def __str__(self) -> str:
        return f"{self.name} = {self.arithmetic} = {rounded(self.value)}"


class Part(NamedTuple):
    asks: str
    marks: int
    key: Sequence[str | Step]
    table: Rows = ()  # In the key. The paper leaves room for it.


class Question(NamedTuple):
    title: str
    lesson: int
    setting: str
    given: Rows
    formula: str
    parts: Sequence[Part]

    @property
    def marks(self) -> int:
        return sum(part.marks for part in self.parts)
