"""A chat model behind an OpenAI-compatible address."""

import json
import math
import os
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from ..checks import check_number, check_whole
from ..errors import Unavailable
from .hub import need_libraries
from .reading import last_verdict
from .reply import MOST_TOKENS, STOP, Rejected, Reply, as_messages, text_of

# The client library adds other headers from OPENAI_* variables, which are meant for OpenAI alone.
HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}
SHORTEST_SECRET = 8  # A shorter key, such as 1 or none, is a stand-in, and may be part of a reply.


class _Stopped(BaseException):
    """Not an Exception, which the client library would catch in order to try again."""


@dataclass(frozen=True)
class Endpoint:
    """A model behind an OpenAI-compatible address, such as Ollama's http://localhost:11434/v1.

    `key_variable` names the environment variable that holds the key. Without it none is sent.
    For OpenAI's reasoning models, give `max_completion_tokens`, which is sent in place of
    `max_tokens`, and `temperature=None`, which leaves that setting out.
    """

    url: str
    name: str
    _: KW_ONLY
    key_variable: str | None = None
    max_tokens: int | None = 1024
    max_completion_tokens: int | None = None
    temperature: float | None = 0
    timeout: float = 120
    retries: int = 3
    concurrency: int = 4

    def __post_init__(self) -> None:
        parts = urlsplit(self.url)
        may_hold_a_key = parts.query or "@" in parts.netloc
        if parts.scheme not in ("http", "https") or not parts.hostname or may_hold_a_key:
            raise ValueError("url must be a plain http(s) address. A key belongs in key_variable.")
        if self.key_variable is not None and not os.environ.get(self.key_variable):
            # Not repeated here, in case it is the key itself.
            raise ValueError(
                "key_variable must be the name of an environment variable that is set."
            )
        for name, value in self._options().items():
            if name == "temperature":
                check_number(name, value, 0, 100)
            else:
                check_whole(name, value, -2, MOST_TOKENS)  # To some servers, -1 means no cap.
        check_number("timeout", self.timeout, 0.001, math.inf)
        check_whole("retries", self.retries, 0, 1000)
        check_whole("concurrency", self.concurrency, 1, 1000)

    def settings(self) -> dict[str, object]:
        return {"model": self.name, "at": self.url.rstrip("/"), **self._options()}

    def _options(self) -> dict[str, Any]:
        cap = "max_tokens" if self.max_completion_tokens is None else "max_completion_tokens"
        options = {cap: getattr(self, cap), "temperature": self.temperature}
        return {name: value for name, value in options.items() if value is not None}

    def _key(self) -> str:
        return os.environ.get(self.key_variable or "", "").strip()

    def _without_key(self, text: str) -> str:
        key = self._key()
        return text.replace(key, "[key]") if len(key) >= SHORTEST_SECRET else text

    @cached_property
    def _client(self) -> Any:
        need_libraries("openai")
        from openai import DefaultHttpxClient, OpenAI

        key = self._key() or "none"

        def before_sending(request: Any) -> None:
            if (stop := STOP.get(None)) and stop.is_set():
                raise _Stopped
            for name in set(request.headers) - HEADERS:
                if name == "authorization":
                    request.headers[name] = f"Bearer {key}"
                elif name != "x-stainless-raw-response":  # The library reads this one back.
                    del request.headers[name]

        return OpenAI(
            base_url=self.url,
            api_key=key,
            timeout=self.timeout,
            max_retries=self.retries,
            http_client=DefaultHttpxClient(event_hooks={"request": [before_sending]}),
        )

    def ask(self, prompt: str, choices: Sequence[str] = ()) -> Reply:
        """Its reply and, if there are `choices`, the probability of each as the verdict."""
        body = self._post(prompt, {"logprobs": True, "top_logprobs": 20} if choices else {})
        try:
            first = (body.get("choices") or [{}])[0]
            error = body.get("error") or first.get("error")
            if error or first.get("finish_reason") == "error":
                raise self._failure(200, error or "The reply broke off.")
            message = first["message"] if body["choices"] else {}
            text = text_of(message.get("content") or message.get("refusal"))
            finish_reason = "refusal" if message.get("refusal") else first.get("finish_reason")
            if re.search(r"(?i)length|max_?tokens|abort|cancel", str(finish_reason)):
                finish_reason = "length"  # Servers have several words for a reply that was cut off.
            tokens = (first.get("logprobs") or {}).get("content") or []
            told = any(token.get("top_logprobs") for token in tokens)
            if choices and text and not told and finish_reason not in ("refusal", "content_filter"):
                raise Unavailable(f"{self.url} gives no probabilities. Use expected=False.")
            return Reply(
                self._without_key(text),
                _probabilities(tokens, choices) if choices else None,
                finish_reason=finish_reason,
                prompt_tokens=(body.get("usage") or {}).get("prompt_tokens"),
            )
        except (AttributeError, LookupError, TypeError):
            raise Unavailable(
                f"{self.url} did not answer as a chat endpoint does. Should the address end in "
                f"/v1? It said: {self._without_key(str(body))[:200]}"
            ) from None

    def _post(self, prompt: str, extra: dict[str, Any]) -> Any:
        create = self._client.chat.completions.with_raw_response.create
        from openai import APIStatusError, OpenAIError

        try:
            options = self._options() | extra
            body = create(model=self.name, messages=as_messages(prompt), extra_body=options).text
        except APIStatusError as error:
            raise self._failure(error.status_code, error.body) from None
        except (OpenAIError, ValueError) as error:
            raise Unavailable(self._without_key(f"{self.url} gave no reply: {error}")) from None
        try:
            return json.loads(body)
        except ValueError:
            return body

    def _failure(self, status: int, error: Any) -> Unavailable:
        """In the server's own words. It is `Rejected` if it may be about this prompt alone."""
        details = error if isinstance(error, dict) else {}
        if status == 200 and isinstance(details.get("code"), int):
            status = details["code"] if details["code"] in (401, 402, 403, 429) else status
        said = self._without_key(str(details.get("message") or error or "nothing"))[:500]
        advice = {
            401: "refused the key (401). Check the variable that key_variable names",
            404: "answered 404. Check the model's name, and whether the address should end in /v1",
            200: "sent an error in place of a reply",
        }.get(status, f"answered {status}")
        message = f"{self.url} {advice}. It said: {said}"
        settings = ("model", "logprobs", "top_logprobs", *self._options())
        flagged = status == 403 and re.search("(?i)moderation|flagged", said)
        if details.get("param") not in settings and (flagged or status in (200, 400, 413, 422)):
            return Rejected(message)
        return Unavailable(message)


def _probabilities(tokens: list[dict[str, Any]], choices: Sequence[str]) -> list[float] | None:
    """At the token that is the reply's verdict."""
    any_choice = rf"(?:{'|'.join(map(re.escape, choices))})\b"
    try:
        verdict = last_verdict("".join(token["token"] for token in tokens), any_choice)
    except ValueError:
        return None
    written = 0
    for token in tokens:
        written += len(token["token"])
        if written > verdict.at and token["token"].strip() in choices:
            if not verdict.text.startswith(token["token"].strip()):
                break
            rivals = [
                (r["token"].strip(), math.exp(r["logprob"])) for r in token["top_logprobs"] or []
            ]
            return [sum(p for rival, p in rivals if rival == choice) for choice in choices]
    return None
