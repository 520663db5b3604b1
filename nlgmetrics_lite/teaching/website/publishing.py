"""Put a built book in the user's folder. Only what an earlier build left there is replaced."""

import os
import shutil
from hashlib import sha256
from pathlib import Path

RECORD = ".book-files"  # A line for each file of the book: its checksum, then its name.


def check_folder(folder: Path) -> None:
    if not os.path.lexists(folder) or (folder / RECORD).is_file():
        return
    if not folder.is_dir() or any(folder.iterdir()):
        raise ValueError(f"{folder} is not an empty folder, nor an earlier book. Name another.")


def publish(built: Path, folder: Path) -> None:
    new = {name: describe(built, name) for name in file_names(built)}
    record = folder / RECORD
    earlier = record.read_text(encoding="utf-8").splitlines() if record.exists() else []
    known = {*earlier, *new.values()}
    ours = {name for name in file_names(folder) if describe(folder, name) in known}
    if in_the_way := [name for name in new if os.path.lexists(folder / name) and name not in ours]:
        raise ValueError(
            f"The book would replace your changes in {folder}, so nothing was written. "
            f"Name another folder, or move these away: {', '.join(in_the_way)}"
        )
    for name in ours - new.keys():
        (folder / name).unlink()
    shutil.copytree(built, folder, dirs_exist_ok=True)
    record.write_text("\n".join(new.values()), encoding="utf-8")


def file_names(folder: Path) -> list[str]:
    files = [path for path in folder.rglob("*") if path.is_file()]
    return sorted(path.relative_to(folder).as_posix() for path in files)


def describe(folder: Path, name: str) -> str:
    return f"{sha256((folder / name).read_bytes()).hexdigest()}  {name}"
