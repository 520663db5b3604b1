"""The verdict file: JSON Lines, only ever appended to. Its format is in docs/interface.md."""

import hashlib
import json
import math
import os
from pathlib import Path
from threading import Lock
from typing import Any

from ...models.reply import CAPS, Reply, text_of

VERSION = 1
_OPENING = b'{"version": '
_WRITING = Lock()  # Shared, since a reply to an interrupted run may arrive during the next one.


def key_of(settings: dict[str, Any], prompt: str) -> str:
    return hashlib.sha256(
        json.dumps([settings, prompt], sort_keys=True).encode("ascii")
    ).hexdigest()


def _without_cap(settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name not in CAPS}


def _cap(settings: dict[str, Any]) -> float:
    return min((settings[name] for name in CAPS if settings.get(name, -1) >= 0), default=math.inf)


class VerdictFile:
    """The replies so far, for one model's settings. With no path they are kept in memory only."""

    def __init__(self, path: str | os.PathLike[str] | None, settings: dict[str, Any]) -> None:
        self.path = None if path is None else Path(path)
        self.settings = settings
        self.has_replies = False  # From this model, which shows that it accepts such settings.
        self.has_finished = False  # The same, without those that were cut off or stopped.
        self._replies: dict[str, tuple[float, Reply]] = {}  # By key, each with its line.
        # Settings whose replies serve too: with another cap, or with a temperature of 0.0 for 0.
        self._alike = {key_of(settings, ""): settings}
        if self.path:
            with self.path.open("rb" if self.path.exists() else "a+b") as file:
                for number, line in enumerate(file, start=1):
                    self._read(number, line.removeprefix(b"\xef\xbb\xbf").strip())

    def check_writable(self) -> None:
        """So that it fails before the first paid reply, not after it."""
        if self.path:
            self.path.open("ab").close()

    def _read(self, number: int, line: bytes) -> None:
        try:
            record = json.loads(line)
            version = record["version"]
            if version == VERSION:
                reply = Reply(
                    text_of(record["reply"]),
                    record["probabilities"],
                    finish_reason=record.get("finish_reason"),
                    prompt_tokens=record.get("prompt_tokens"),
                )
                self._replies[record["key"]] = number, reply
                settings = dict(record.get("settings") or {})
                if _without_cap(settings) == _without_cap(self.settings):
                    self._alike[key_of(settings, "")] = settings
                    self.has_replies = True
                    self.has_finished |= reply.finished
                return
            problem = (
                f"has version {version!r}, and this release reads {VERSION}. Upgrade the package"
            )
        except (ValueError, KeyError, TypeError) as error:
            cut_short = line.startswith(_OPENING) or _OPENING.startswith(line)
            if cut_short and isinstance(error, ValueError):
                return  # A run was killed here. That one reply is asked for again.
            problem = "is not a verdict. Give another path"
        raise ValueError(f"{self.path}, line {number} {problem}; the file was left as it is.")

    def find(self, prompt: str) -> Reply | None:
        """The latest reply. One that had a lower cap serves only if it was not cut off."""
        found = []
        for settings in self._alike.values():
            if kept := self._replies.get(key_of(settings, prompt)):
                line, reply = kept
                if not reply.cut_off or _cap(settings) >= _cap(self.settings):
                    found.append(((not reply.cut_off, settings == self.settings, line), reply))
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def add(self, prompt: str, reply: Reply) -> None:
        key = key_of(self.settings, prompt)
        record = {"version": VERSION, "key": key, "settings": self.settings, "prompt": prompt}
        record |= {"reply": reply.text, "probabilities": reply.probabilities or None}
        record |= {"finish_reason": reply.finish_reason, "prompt_tokens": reply.prompt_tokens}
        with _WRITING:
            self._replies[key] = math.inf, reply
            self.has_replies = True
            self.has_finished |= reply.finished
            if self.path:
                with self.path.open("a+b") as file:
                    file.seek(max(0, file.tell() - 1))
                    mend = b"" if file.read(1) in (b"", b"\n") else b"\n"
                    file.write(mend + json.dumps(record).encode("ascii") + b"\n")
                    file.flush()
                    os.fsync(file.fileno())
