"""The options `--repository` and `--branch`."""

from argparse import ArgumentParser, Namespace

from ..teaching.repository import EXAMPLE, Repository, parse


def add_arguments(parser: ArgumentParser, required: bool = False) -> None:
    parser.add_argument(
        "--repository",
        required=required,
        metavar="URL",
        help=f"your public copy of the course, as in {EXAMPLE}",
    )
    parser.add_argument("--branch", metavar="NAME", help="its branch or tag (main)")


def from_options(options: Namespace) -> Repository | None:
    """None if no repository was given."""
    if options.repository is None:
        if options.branch is not None:
            raise ValueError("--branch needs --repository.")
        return None
    return parse(options.repository, "main" if options.branch is None else options.branch)
