"""A run is a call of a judge, or a whole comparison. If it stops, its replies are not lost."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from ...errors import Unavailable
from ...models.reply import Reply
from .store import VerdictFile, key_of

# The replies that are in no file, by the model's settings and then by prompt. A run that ends well
# removes its own, so that a later one asks afresh.
HELD: defaultdict[str, dict[str, Reply]] = defaultdict(dict)


@dataclass
class Run:
    is_last: bool  # Whether the program ends after it, so that Ctrl-C would lose what is held.
    unsaved: bool = False  # Whether a reply has arrived that is in no file.
    gave_up: bool = False  # Whether any prompt was left unasked.
    failure: BaseException | None = None  # What it survived. After that it asks nothing.
    own: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # In HELD.

    def keep(self, file: VerdictFile, prompt: str, reply: Reply) -> None:
        model = key_of(file.settings, "")
        self.own[model].add(prompt)
        HELD[model][prompt] = reply
        file.add(prompt, reply)
        if file.path:
            HELD[model].pop(prompt, None)

    def recover(self, file: VerdictFile, prompts: Sequence[str]) -> None:
        """Take what a stopped run left. Its own replies serve twice only if none is random."""
        model = key_of(file.settings, "")
        file.has_replies |= bool(self.own[model])
        for prompt in prompts:
            is_wanted = prompt not in self.own[model] or file.settings.get("temperature") == 0
            if is_wanted and prompt in HELD[model] and file.find(prompt) is None:
                self.keep(file, prompt, HELD[model][prompt])

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """If a failure would lose replies, the run goes on to give the scores that it has."""
        try:
            yield
        except (Unavailable, KeyboardInterrupt) as error:
            if not self.unsaved or (isinstance(error, KeyboardInterrupt) and not self.is_last):
                raise
            self.failure, self.gave_up = error, True


_CURRENT: ContextVar[Run] = ContextVar("run")


@contextmanager
def one_run(*, is_last: bool = False) -> Iterator[Run]:
    """A new run, or the one that is under way."""
    run = _CURRENT.get(None) or Run(is_last)
    outer = _CURRENT.set(run)
    try:
        yield run
    finally:
        _CURRENT.reset(outer)
    if not _CURRENT.get(None) and not run.gave_up:
        for model, prompts in run.own.items():
            for prompt in prompts:
                HELD[model].pop(prompt, None)
