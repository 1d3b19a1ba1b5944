"""Writing files whole or not at all, and never over one that the user did not give up."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from tilemax.cli.files import shown_name
from tilemax.cli.streams import note
from tilemax.errors import TilemaxError, cause_of
from tilemax.phrase import Phrase

KEPT = Phrase("{name} is yours or was changed, so it stays; see {new}")


def cannot_write(path: str, cause: str | None) -> TilemaxError:
    return TilemaxError(Phrase("cannot write {path}: {cause}", path=shown_name(path), cause=cause))


def staging_name() -> str:
    return f".tilemax-{os.urandom(6).hex()}"


def numbered_names(name: str) -> Iterator[str]:
    """The name itself, and then `a (2).txt` and so on."""
    stem, suffix = os.path.splitext(name)
    yield name
    yield from (f"{stem} ({number}){suffix}" for number in count(2))


def ensure_writable(path: str, replace: bool) -> None:
    """Fails before the work does, where writing `path` afterwards would."""
    folder = os.path.dirname(os.path.realpath(path))
    if not path or os.path.isdir(path):
        cause = Phrase("this is a folder")
    elif not os.path.isdir(folder):
        cause = Phrase("its folder does not exist")
    elif os.path.exists(path) and not os.path.isfile(path):
        cause = Phrase("this is not an ordinary file")
    elif not all(os.access(name, os.W_OK) for name in (folder, path) if os.path.exists(name)):
        cause = Phrase("permission denied")
    elif os.path.exists(path) and os.path.getsize(path) and not replace:
        cause = Phrase("it exists already; add --force to replace it")
    else:
        return
    raise cannot_write(path, cause)


def save_file(path: str, content: str | bytes, replace: bool) -> str:
    """Gives the name that it got: another, if a file has appeared since `ensure_writable`."""
    with staged(path, content) as staging:
        name = path if replace else next(filter(claim, numbered_names(path)))
        os.replace(staging, os.path.realpath(name))
    if name != path:
        note(KEPT.about(name=shown_name(path), new=shown_name(name)))
    return name


def write_file(path: str, content: str | bytes) -> None:
    save_file(path, content, replace=True)


def claim(path: str) -> bool:
    """Whether nothing is lost there. Making the file keeps anybody else from taking its name."""
    try:
        with open(os.path.realpath(path), "xb"):
            return True
    except OSError:
        if not os.path.exists(path):
            raise
        return os.path.isfile(path) and not os.path.getsize(path)


@contextmanager
def staged(path: str, content: str | bytes) -> Iterator[str]:
    """A hidden file beside `path`, with the content and with the rights of any file there."""
    target = os.path.realpath(path)
    staging = os.path.join(os.path.dirname(target), staging_name())
    try:
        with open(staging, "xb") as file:
            if os.path.isfile(target):
                copy_rights(target, staging)
            file.write(content.encode() if isinstance(content, str) else content)
        yield staging
    except OSError as error:
        raise cannot_write(path, cause_of(error)) from None
    finally:
        if os.path.exists(staging):
            os.remove(staging)


def copy_rights(original: str, copy: str) -> None:
    status = os.stat(original)
    if hasattr(os, "chown"):
        with suppress(OSError):  # only root may give a file away
            os.chown(copy, status.st_uid, status.st_gid)
    with suppress(OSError):  # some file systems have no modes
        shutil.copymode(original, copy)
