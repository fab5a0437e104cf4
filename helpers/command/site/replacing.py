"""A site takes the place of an earlier site, whole or not at all, and of nothing else."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from helpers.command.misuse import Misuse

RECEIPT = ".backprop-course-site"  # lists the files that the build wrote


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Gives an empty folder to build in."""
    if os.path.lexists(folder) and not (folder / RECEIPT).is_file() and not is_empty(folder):
        raise Misuse(f"{folder} exists, and isn't a site that this command built. Choose another.")
    if Path.cwd().is_relative_to(folder):
        raise Misuse(f"You are inside {folder}, which would be replaced. Leave it first, with cd.")
    folder.parent.mkdir(parents=True, exist_ok=True)
    beside = Path(mkdtemp(prefix=f".{folder.name}-", dir=folder.parent))  # so a rename will do
    new, old = beside / "new", beside / "old"
    try:
        new.mkdir()
        yield new
        (new / RECEIPT).write_text("\n".join(files(new)), encoding="utf-8")
        if folder.exists():
            keep_additions(folder, new)
            folder.rename(old)
        new.rename(folder)
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        shutil.rmtree(beside, ignore_errors=True)


def is_empty(folder: Path) -> bool:
    return folder.is_dir() and not any(folder.iterdir())


def files(folder: Path) -> list[str]:
    found = (path for path in folder.rglob("*") if path.is_symlink() or path.is_file())
    return sorted(path.relative_to(folder).as_posix() for path in found)


def keep_additions(old: Path, new: Path) -> None:
    """What a teacher put there, such as a CNAME file or a hand-out."""
    receipt = old / RECEIPT
    built = receipt.read_text(encoding="utf-8").splitlines() if receipt.exists() else []
    for name in set(files(old)) - {RECEIPT, *built}:
        if os.path.lexists(new / name):
            raise Misuse(f"The new site would overwrite your {old / name}. Move that away first.")
        (new / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(old / name, new / name, follow_symlinks=False)
