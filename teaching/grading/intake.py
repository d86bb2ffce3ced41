"""Taking a download into the record, whole and as it came."""

import io
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from teaching.grading.record import Record

MOST_BYTES = 50_000_000
MOST_FILES = 10_000
MOST_IN_A_STUDENTS_ZIP = 100


class Handed(NamedTuple):
    name: str
    content: bytes
    trouble: str = ""  # why there is no content


class _Member(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def _is_hidden(name: str) -> bool:
    parts = [part for part in name.split("/") if part not in (".", "..")]
    return any(part.startswith((".", "__MACOSX", "Thumbs.db", "desktop.ini")) for part in parts)


def _members(archive: zipfile.ZipFile) -> list[_Member]:
    members = [
        _Member(member.filename.replace("\\", "/"), member.file_size, partial(archive.read, member))
        for member in archive.infolist()
        if not member.is_dir()
    ]
    return [member for member in members if not _is_hidden(member.name)]


def _read(member: _Member) -> Handed:
    if member.size > MOST_BYTES:
        return Handed(member.name, b"", f"it is larger than {MOST_BYTES // 10**6} MB")
    try:
        return Handed(member.name, member.read())
    except Exception as error:  # a damaged or encrypted member can fail in any way
        return Handed(member.name, b"", f"it could not be read ({type(error).__name__})")


def _unpacked(handed: Handed) -> list[Handed]:
    """A zipped notebook is a notebook."""
    if handed.trouble or not handed.name.lower().endswith(".zip"):
        return [handed]
    try:
        members = _members(zipfile.ZipFile(io.BytesIO(handed.content)))
    except Exception:  # as above
        return [handed._replace(trouble="it is not a readable zip file")]
    if len(members) > MOST_IN_A_STUDENTS_ZIP or sum(m.size for m in members) > MOST_BYTES:
        return [handed._replace(trouble="it is a zip file with too much in it")]
    return [_read(m._replace(name=f"{handed.name}/{m.name}")) for m in members] or [handed]


def _each(members: list[_Member], source: Path) -> Iterator[Handed]:
    if not 0 < len(members) <= MOST_FILES:
        raise ValueError(f"{source} holds {len(members):,} files. Give from 1 to {MOST_FILES:,}.")
    for member in sorted(members, key=lambda member: member.name):
        yield from _unpacked(_read(member))


def _on_disk(source: Path) -> list[Path]:
    # A link, unpacked from a student's zip, could lead to anything of the instructor's.
    found = [path for path in source.rglob("*") if path.is_file() and not path.is_symlink()]
    return [path for path in found if not _is_hidden(path.relative_to(source).as_posix())]


def _is_zip(source: Path) -> bool:
    return source.suffix.lower() == ".zip" or zipfile.is_zipfile(source)


def collect(source: Path) -> Iterator[Handed]:
    """Every file in a folder or a zip file, whatever its extension, or one file by itself."""
    if not source.exists():
        raise ValueError(f"There is no file or folder {source}.")
    if source.is_dir():
        named = {path.relative_to(source).as_posix(): path for path in _on_disk(source)}
    elif not _is_zip(source):
        named = {source.name: source}
    else:
        try:
            with zipfile.ZipFile(source) as archive:
                yield from _each(_members(archive), source)
        except zipfile.BadZipFile as error:
            raise ValueError(f"{source} is not a whole zip file. Download it again.") from error
        return
    yield from _each([_Member(n, p.stat().st_size, p.read_bytes) for n, p in named.items()], source)


def _made_at(source: Path) -> float:
    """When the newest file was saved, which puts downloads in order where names do not."""
    if source.is_file() and _is_zip(source):
        with zipfile.ZipFile(source) as archive:
            newest = max(member.date_time for member in archive.infolist())
        return time.mktime((*newest, 0, 0, -1))
    return max(path.stat().st_mtime for path in (_on_disk(source) if source.is_dir() else [source]))


def take(record: Record, source: Path) -> None:
    files = []
    for name, content, trouble in collect(source):
        writable = name.encode(errors="replace").decode()  # a file's name need not be UTF-8
        files.append({"name": writable, "digest": record.keep(content), "trouble": trouble})
    record.add("download", files=files, made_at=_made_at(source))
