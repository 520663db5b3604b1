"""Scores that the official programs gave, for lessons whose readers have no Java or Perl.

scripts/record_official.py writes them, and a test runs the programs again to keep them true.
"""

import json
from pathlib import Path


def recorded(command: str, candidate: str | list[str], references: str | list) -> float:
    """What `command` printed for one candidate, or for a corpus given as lists."""
    wanted = command, candidate, [references] if isinstance(references, str) else list(references)
    for record in json.loads(Path(__file__).with_name("recorded.json").read_bytes()):
        if (record["command"], record["candidate"], record["references"]) == wanted:
            return record["score"]
    raise LookupError(
        f"There is no record of `{command}` on these texts: only the lesson's own were recorded. "
        "The package's preset gives that program's numbers for any text."
    )
