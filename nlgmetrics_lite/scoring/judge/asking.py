"""Putting many prompts to a model, and saying what became of them, for any kind of verdict."""

import random
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from ...errors import ScoreWarning
from ...models.endpoint import Endpoint
from ...models.local import LocalModel
from ...models.reply import STOP, VERDICT_OPENING, Rejected, Reply
from ...progress import progress
from ..corpus import one_for_each
from .store import VerdictFile

MOST_REJECTED = 5  # If so many prompts are rejected and none is answered, a setting is at fault.
LONGEST_TOKEN = 8  # No tokeniser averages so many characters a token. English has about 4.
CONTEXTS = (2048, 4096, 8192)  # Servers' usual defaults, in tokens.
SMALLEST_CONTEXT = 250  # A lower count is a stand-in, or leaves out what the server had cached.

_RETRY = "To ask again, pass retry_invalid=True."
_UNFINISHED = {
    "length": "The reply was cut off. To ask again, raise max_tokens or max_completion_tokens.",
    "content_filter": f"The server's content filter stopped the reply. {_RETRY}",
    "refusal": f"The model refused. {_RETRY}",
}


class Outcome(NamedTuple):
    reply: Reply
    verdict: float | None
    reason: str | None  # Why there is no verdict, and how to ask again.


def settings_for(model: object, expected: bool) -> dict[str, object]:
    """All that a reply depends on, other than its prompt."""
    if not isinstance(model, LocalModel | Endpoint):
        raise TypeError("model must be a LocalModel(name) or an Endpoint(url, name).")
    return {**model.settings(), "expected": expected}


def each_instruction(instruction: str | Iterable[str], size: int) -> tuple[str, ...]:
    given = [instruction] * size if isinstance(instruction, str) else instruction
    return one_for_each(given, "instruction", size)


def ask_all(
    model: LocalModel | Endpoint,
    prompts: Sequence[str],
    read: Callable[[Reply], float],
    file: VerdictFile,
    *,
    choices: Sequence[str] = (),
    retry_invalid: bool = False,
) -> list[Outcome]:
    """Ask for what the file lacks. `read` gives a reply's verdict, or raises ValueError."""
    rejected: dict[str, Rejected] = {}

    def outcome(prompt: str) -> Outcome:
        reply = file.find(prompt)
        if reply is None:
            return Outcome(Reply(""), None, f"Another run will ask again. {rejected[prompt]}")
        # A reply that was cut off may hold only a draft, unless it is the bare verdict asked for.
        bare = reply.text.strip().removeprefix(VERDICT_OPENING).strip() in choices
        if reply.finish_reason in _UNFINISHED and not bare:
            return Outcome(reply, None, _UNFINISHED[reply.finish_reason])
        try:
            return Outcome(reply, read(reply), None)
        except ValueError as error:
            return Outcome(reply, None, f"{error} {_RETRY}")

    def ask(prompt: str) -> None:
        try:
            file.add(prompt, model.ask(prompt, choices))
        except Rejected as error:
            rejected[prompt] = error

    waiting = deque(
        prompt
        for prompt in dict.fromkeys(prompts)
        if file.find(prompt) is None or (retry_invalid and outcome(prompt).reason)
    )
    if isinstance(model, LocalModel):  # In this thread, where an interruption can reach it.
        steps = _in_turn(ask, waiting)
    else:
        steps = _in_threads(ask, waiting, model.concurrency, first_alone=bool(choices))
    with closing(steps):
        for _ in progress(steps, "Judging", len(waiting)):
            if rejected and not file.has_replies:
                if len(rejected) >= min(MOST_REJECTED, len(set(prompts))):
                    raise list(rejected.values())[0]
                # Neighbours often share a source, and its fault. So try items from elsewhere.
                others = random.Random(0).sample(list(waiting), len(waiting))
                waiting.clear()
                waiting.extend(others)
    return [outcome(prompt) for prompt in prompts]


def _in_turn(ask: Callable[[str], None], waiting: deque[str]) -> Generator[None, None, None]:
    while waiting:
        ask(waiting.popleft())
        yield


def _in_threads(
    ask: Callable[[str], None], waiting: deque[str], most: int, *, first_alone: bool
) -> Generator[None, None, None]:
    """Yields as each prompt is done. A failure waits for the requests under way; Ctrl-C does not.

    The threads are daemons, unlike a pool's, so that Python can exit while a server hangs.
    """
    stop = Event()
    ended: SimpleQueue[BaseException | None] = SimpleQueue()

    def work(prompt: str) -> None:
        STOP.set(stop)
        try:
            ask(prompt)
        except BaseException as error:
            ended.put(error)
        else:
            ended.put(None)

    under_way, allowed, failure = 0, 1 if first_alone else most, None
    try:
        while under_way or (waiting and not failure):
            while waiting and under_way < allowed and not failure:
                Thread(target=work, args=[waiting.popleft()], daemon=True).start()
                under_way += 1
            with suppress(Empty):  # On Windows, Ctrl-C cannot end a wait that has no time limit.
                error = ended.get(timeout=0.1)
                under_way, allowed, failure = under_way - 1, most, failure or error
                if failure:
                    stop.set()
                else:
                    yield
    finally:
        stop.set()
    if failure:
        raise failure


def doubt_about_missing(
    reasons: Sequence[str | None], unit: str = "replies"
) -> ScoreWarning | None:
    """Given each item's reason for having no verdict, if any."""
    missing = [item for item, reason in enumerate(reasons) if reason]
    if not missing:
        return None
    return ScoreWarning(
        f"has no score. {reasons[missing[0]]} In all, {len(missing)} of {len(reasons)} {unit} "
        "hold no valid verdict, and are left out of the mean. See .reasons and .replies.",
        item=missing[0],
    )


def doubt_about_length(prompts: Sequence[str], replies: Sequence[Reply]) -> ScoreWarning | None:
    """A server may drop the start of a long prompt, where the rubric is, and report no error."""
    counts = [r.prompt_tokens if isinstance(r.prompt_tokens, int) else 0 for r in replies]
    most = max(counts)
    ceiling = most if {most, most + 1} & set(CONTEXTS) else None
    for item, (prompt, count) in enumerate(zip(prompts, counts, strict=True)):
        words = prompt.split()
        fewest = max(len(words), len("".join(words)) / LONGEST_TOKEN)
        if count == ceiling or SMALLEST_CONTEXT <= count < fewest:
            return ScoreWarning(
                f"has a prompt of {len(prompt):,} characters, but the server read only {count:,} "
                "tokens, so its start may have been cut off. Give the server a longer context "
                "(for Ollama, OLLAMA_CONTEXT_LENGTH), and ask again with a new verdict file.",
                item=item,
            )
    return None
