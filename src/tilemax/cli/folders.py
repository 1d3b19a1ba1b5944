"""Writing into a folder that is new or empty."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path

from tilemax.cli.saving import cannot_write, staging_name
from tilemax.errors import TilemaxError, cause_of
from tilemax.phrase import Phrase
from tilemax.running.folders import remove


def ensure_new_folder(name: str) -> None:
    """Fails before the work does, where filling the folder afterwards would."""
    if not name:
        raise TilemaxError("the folder's name is empty")
    folder = Path(os.path.realpath(name))
    try:
        nearest = next((path for path in (folder, *folder.parents) if path.exists()), None)
        if nearest is None:
            raise cannot_write(name, Phrase("its folder does not exist"))
        if not nearest.is_dir():
            raise cannot_write(name, Phrase("this is a file, not a folder"))
        if nearest == folder and any(folder.iterdir()):
            raise cannot_write(name, Phrase("the folder is not empty"))
    except OSError as error:
        raise cannot_write(name, cause_of(error)) from None
    if not os.access(nearest, os.W_OK):
        raise cannot_write(name, Phrase("permission denied"))


def make_folder(name: str) -> None:
    try:
        os.makedirs(name, exist_ok=True)
    except OSError as error:
        raise cannot_write(name, cause_of(error)) from None


def write_folder(name: str, files: dict[str, bytes]) -> None:
    """Writes everything out of sight first. An existing folder stays, as it may be in use."""
    ensure_new_folder(name)
    folder = Path(os.path.realpath(name))
    exists = folder.exists()
    staging = (folder if exists else folder.parent) / staging_name()
    with ExitStack() as undo:
        try:
            for parent in reversed(folder.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(remove_if_empty, parent)
            undo.callback(remove, staging)
            for path, data in files.items():
                (staging / path).parent.mkdir(parents=True, exist_ok=True)
                (staging / path).write_bytes(data)
            if exists:
                for entry in list(staging.iterdir()):
                    undo.callback(remove, folder / entry.name)
                    entry.rename(folder / entry.name)
                staging.rmdir()
            else:
                staging.rename(folder)
        except OSError as error:
            raise cannot_write(name, cause_of(error)) from None
        undo.pop_all()


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
