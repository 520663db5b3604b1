"""A button that copies files from the learner's computer to beside the notebook."""

import os
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import regex
from traitlets import List

from ..display.html import GREY, Html, join, line, note, tag
from .live import Live
from .server import LIMIT_VARIABLE

USUAL_LIMIT = 10 * 2**20  # Bytes in a message, for a server without the course's extension.
EARLIER = "earlier"  # The folder for a file whose name a new one has taken.
VERSION_7 = widgets.__version__.startswith("7.")  # Colab's. Its button holds files in another way.


def keep(folder: Path, name: str, content: bytes) -> tuple[Path, Path | None]:
    """Save a file. Gives its path, and where a different file of that name was moved to, if any."""
    path = folder / regex.sub(r"[^\w.-]", "_", name).lstrip(".").ljust(1, "_")
    if path.is_file() and path.read_bytes() == content:
        return path, None
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = folder / ".upload.part"
    unfinished.write_bytes(content)
    moved = None
    if os.path.lexists(path):
        (folder / EARLIER).mkdir(exist_ok=True)
        numbered = (folder / EARLIER / f"{path.stem}_{n}{path.suffix}" for n in count(1))
        moved = path.rename(next(free for free in numbered if not os.path.lexists(free)))
    unfinished.rename(path)
    return path, moved


class Sizes(widgets.Widget):
    """The chosen files without their contents, which the browser sends ahead of them."""

    files: Any = List().tag(sync=True)


class Upload(Live):
    """The server drops a message that is too large, and that button never sends another.

    So the sizes come in a message of their own, and a refusal brings a new button.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        limit = int(os.environ.get(LIMIT_VARIABLE, USUAL_LIMIT))
        self.megabytes = (limit - 100_000) // 10**6  # The message holds the names too.
        self.saved: dict[Path, Html] = {}
        self.problems: list[Html] = []
        self.holder = widgets.Box()
        self._new_button()
        still = note("Run the notebook to get a button for your files here.", tint=GREY)
        super().__init__([self.holder], [], self._draw, lambda: still)

    def _new_button(self) -> None:
        self.button = widgets.FileUpload(multiple=True, description="Choose files")
        self.button.layout.width = "12em"
        self.button.observe(self._save, "value")
        self.sizes = Sizes()
        self.sizes.observe(self._check, "files")
        widgets.jsdlink((self.button, "metadata" if VERSION_7 else "value"), (self.sizes, "files"))
        self.holder.children = [self.button]

    def _check(self, _change: object) -> None:
        size = sum(file["size"] for file in self.sizes.files)
        if size > self.megabytes * 10**6:
            names = ", ".join(file["name"] for file in self.sizes.files)
            self.problems = [
                note(
                    f"Not saved: {names} ({size / 10**6:,.1f} MB). This button takes "
                    f"{self.megabytes} MB at a time. Drag larger files into the list of files."
                )
            ]
            self._replace_button()
            self.redraw()

    def _replace_button(self) -> None:
        self.button.unobserve(self._save, "value")
        self._new_button()

    def _chosen(self) -> list[tuple[str, bytes]]:
        """Each file's name and content."""
        if VERSION_7:
            return [(name, file["content"]) for name, file in self.button.value.items()]
        return [(file["name"], bytes(file["content"])) for file in self.button.value]

    def _empty_button(self) -> None:
        """Frees the memory, and lets the same file be chosen again."""
        if VERSION_7:  # Its value cannot be set.
            used = self.button
            self._replace_button()
            used.close()
        else:
            self.button.value = ()

    def _save(self, _change: object) -> None:
        if not self.button.value:
            return
        self.problems = []
        for name, content in self._chosen():
            try:
                path, moved = keep(self.folder, name, content)
            except OSError as error:
                where = f"{name} in {self.folder}"
                self.problems.append(note(f"Could not save {where}: {error.strerror}."))
                continue
            said = ["Saved as ", _quoted(path), "."]
            if path.name != name:
                said.append(" Note the new name: odd characters are replaced.")
            if moved:
                said += [" The file that had this name is now ", _quoted(moved), "."]
            self.saved[path] = line(*said)
        self._empty_button()
        self.redraw()

    def _draw(self) -> Html:
        said = [*self.problems, *self.saved.values()]
        return join(*said) if said else line(f"Up to {self.megabytes} MB at a time.")


def _quoted(path: Path) -> Html:
    return tag("code", f'"{path.as_posix()}"')


def upload(folder: str = "my_files") -> Live:
    """Each file chosen is saved in `folder`, and the name to use for it is shown.

    A different file of the same name is first moved to the folder "earlier", inside that one.
    """
    return Upload(Path(folder))
