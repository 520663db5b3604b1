"""What the two ways of asking a chat model share: `local.py` and `endpoint.py`."""

from contextvars import ContextVar
from dataclasses import dataclass
from threading import Event

from ..errors import Unavailable

VERDICT_OPENING = "[RESULT]"
MOST_TOKENS = 10**7

# Whoever asks from a thread puts an event here. Once that is set, no request is sent again.
STOP: ContextVar[Event] = ContextVar("stop")


@dataclass(frozen=True)
class Reply:
    """All but the text is None where it is not known."""

    text: str
    probabilities: list[float] | None = None  # Of each choice, as the model gave them.
    finish_reason: str | None = None  # "stop", "length", "content_filter" or "refusal".
    prompt_tokens: int | None = None  # How much of the prompt the server read.


class Rejected(Unavailable):
    """The model would not take this prompt, but may take another."""


def as_messages(prompt: str) -> list[dict[str, str]]:
    return [{"role": "user", "content": prompt.encode("utf-8", "replace").decode()}]


def text_of(content: object) -> str:
    """A message's content may be a list of parts, of which some are reasoning.

    >>> text_of([{"type": "thinking", "thinking": "5?"}, {"type": "text", "text": "4"}])
    '4'
    """
    if isinstance(content, list):
        return "".join(map(text_of, content))
    if isinstance(content, dict):
        return text_of(content.get("text")) if content.get("type", "text") == "text" else ""
    return "" if content is None else str(content)
