"""The `nlgmetrics` command. Each of its commands has a file here."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..errors import ScoreWarning, Unavailable
from ..files.problems import advice_as_flags
from ..version import __version__
from .printing import say

COMMANDS = ("score", "lab", "fetch", "book", "colab", "homework")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if message.endswith("required: CANDIDATES"):
            message += ". Put them before -r and -m"
        raise ValueError(f"{message}. See `{self.prog} --help`.")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = Parser(
        prog="nlgmetrics", description="Score generated text, and learn how it is done."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    arguments = sys.argv[1:] if arguments is None else arguments
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        module = import_module(f".{name}", __package__)  # Only --help needs them all.
        command = commands.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if isinstance(sys.stdout, io.TextIOWrapper):  # A Windows pipe cannot spell every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    with warnings.catch_warnings(), advice_as_flags():
        warnings.simplefilter("always", ScoreWarning)
        warnings.showwarning = lambda message, *_: say(f"warning: {message}")
        try:
            options, unknown = parser.parse_known_args(arguments)
            if unknown and arguments[0] != "lab":
                parser.error(f"unknown arguments: {' '.join(unknown)}")
            options.passed_on = unknown
            status = options.run(options)
            sys.stdout.flush()
            return status
        except BrokenPipeError:  # Whoever was reading, such as `head`, has seen enough.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 1
        except OSError as error:
            say(
                f"error: {error.filename}: {error.strerror}"
                if error.filename
                else f"error: {error}"
            )
        except (ValueError, Unavailable) as error:
            say(f"error: {error}")
        except KeyboardInterrupt:
            return 130
    return 2
