"""An assignment's folder holds only views. What a person types into one is rescued first."""

from pathlib import Path, PurePosixPath

from teaching.grading.files import write_whole
from teaching.grading.record import Record, digest


class Folder:
    def __init__(self, path: Path, record: Record) -> None:
        self.path, self.record = path, record
        self.written: dict[str, list[str]] = {}  # the digests of all that each file has been
        self._may_hold: dict[str, list[str]] = {}  # several, after a run that did not finish
        for entry in record.entries("wrote", "finished"):
            if entry.kind == "wrote":
                self._remember(entry.facts["files"])
            else:
                self._may_hold = {name: digests[-1:] for name, digests in self.written.items()}

    def _remember(self, digests: dict[str, str]) -> None:
        for name, content in digests.items():
            self.written.setdefault(name, []).append(content)
            self._may_hold.setdefault(name, []).append(content)

    def _read(self, name: str) -> bytes | None:
        path = self.path / name
        return path.read_bytes() if path.is_file() else None

    def edited(self, name: str) -> bytes | None:
        """A file's contents, unless they are what was written there."""
        content = self._read(name)
        return (
            None if content is None or digest(content) in self._may_hold.get(name, []) else content
        )

    def note_written(self, contents: dict[str, bytes]) -> None:
        digests = {name: digest(content) for name, content in contents.items()}
        new = {n: d for n, d in digests.items() if self.written.get(n, [""])[-1] != d}
        if new:
            self.record.add("wrote", files=new)
        self._remember(new)

    def keep(self, name: str, content: bytes, note: str = "") -> None:
        """Put a copy in the record and in kept/. After that the file may be replaced."""
        path, stored = PurePosixPath(name), self.record.keep(content)
        copy = f"kept/{path.with_suffix(f'.{stored[:8]}{path.suffix}')}"
        write_whole(self.path / copy, content)
        self.record.add("kept", name=name, digest=stored, note=note and f"{note} See {copy}")
        self.note_written({name: content})

    def replace(self, views: dict[str, bytes]) -> None:
        """Write these, and remove any other that was written before and is no longer true."""
        with self.record.together():
            for name in sorted({*views, *self.written}):
                if content := self.edited(name):
                    self.keep(name, content, f"{name} was replaced, and no mark is read from it.")
            # Noted first, so that if we are killed midway no file seems to be a person's.
            self.note_written(views)
        for name in self.written:
            if name not in views:
                (self.path / name).unlink(missing_ok=True)
            elif self._read(name) != views[name]:
                write_whole(self.path / name, views[name])
        if any(len(digests) > 1 for digests in self._may_hold.values()):
            self.record.add("finished")
