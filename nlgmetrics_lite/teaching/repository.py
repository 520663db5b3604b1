"""Where a teacher keeps the course on GitHub."""

import re
from dataclasses import dataclass

COLAB_FOLDER = "colab"  # At the repository's root, for what `nlgmetrics colab` writes.
EXAMPLE = "https://github.com/OWNER/NAME"
ADDRESS = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)"
    r"(?P<owner>[a-z0-9][\w-]*)/(?P<name>\.?[\w-][\w.-]*?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)
BRANCH = re.compile(r"\w[\w-]*(?:[./][\w-]+)*", re.ASCII)  # Needs no quoting, anywhere.


@dataclass(frozen=True)
class Repository:
    """
    >>> Repository("OWNER", "NAME", "main").page("README.md")
    'https://github.com/OWNER/NAME/blob/main/README.md'
    """

    owner: str
    name: str
    branch: str

    @property
    def url(self) -> str:
        return f"https://github.com/{self.owner}/{self.name}"

    def page(self, path: str) -> str:
        """Where GitHub shows a file, given its path from the repository's root."""
        return f"{self.url}/blob/{self.branch}/{path}"

    def on_colab(self, notebook: str) -> str:
        """Where Colab opens the copy of a notebook, given its path inside notebooks/."""
        copy = f"{self.owner}/{self.name}/blob/{self.branch}/{COLAB_FOLDER}/{notebook}"
        return f"https://colab.research.google.com/github/{copy}"


def parse(address: str, branch: str = "main") -> Repository:
    """
    >>> parse("git@github.com:OWNER/NAME.git")
    Repository(owner='OWNER', name='NAME', branch='main')
    """
    if not (found := ADDRESS.fullmatch(address)):  # Not repeated: it may hold a token.
        raise ValueError(f"--repository must be a GitHub repository's address, as in {EXAMPLE}.")
    if not BRANCH.fullmatch(branch):
        raise ValueError(
            f"--branch must be the name of a branch or a tag, as in main, not {branch!r}. "
            "Use only letters, digits and . _ - / in it."
        )
    return Repository(found["owner"], found["name"], branch)
