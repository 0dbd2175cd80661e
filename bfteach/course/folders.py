"""Writing a command's output: all of it or none, and never over anything."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bfteach.errors import DataError


def _require_empty(folder: Path, ours: Path | None = None) -> None:
    if folder.exists() and (not folder.is_dir() or set(folder.iterdir()) - {ours}):
        raise DataError(
            f"{folder} already exists and is not an empty folder. Nothing is ever overwritten: "
            "give the name of a new folder."
        )


@contextmanager
def new_folder(folder: Path) -> Iterator[Path]:
    """A draft to fill. Its contents move into `folder`, new or empty, only if all goes well."""
    _require_empty(folder)
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(prefix="unfinished-", dir=folder))
    try:
        yield draft
        _require_empty(folder, draft)
        for entry in list(draft.iterdir()):
            entry.rename(folder / entry.name)
    finally:
        shutil.rmtree(draft)
        with suppress(OSError):  # Only folders that stayed empty can be removed.
            for path in made:
                path.rmdir()
