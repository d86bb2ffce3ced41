"""Whose each file is. The system's word comes first, and the typed id only where it has none."""

from collections import Counter
from dataclasses import dataclass
from difflib import get_close_matches

from fairlib.homework import tidy
from teaching.grading import submission, systems
from teaching.grading.record import Record
from teaching.grading.roster import Roster, goes_by
from teaching.grading.running.job import NotGraded
from teaching.grading.submission import Submission
from teaching.grading.systems.plain import Gradebook, Origin, Student, name_forms


@dataclass(eq=False)
class File:
    name: str
    digest: str
    origin: Origin | None
    arrived: int  # the place in the record of the first download that had it, under any name
    last_seen: int = 0
    order: float = 0  # by the system's own count or clock
    notebook: Submission | None = None
    trouble: str = ""  # why it cannot be graded
    owner: str = ""
    known_by: str = ""  # "account", "name", "name and id" or "typed id"
    accepted_at: int = 0
    is_from_another: bool = False  # accepted for one student, from another's account
    shares_its_name: bool = False

    @property
    def label(self) -> str:
        return f"{self.name}@{self.digest[:6]}" if self.shares_its_name else self.name

    @property
    def account(self) -> str:
        return self.origin.account if self.origin else ""

    @property
    def typed_id(self) -> str:
        return self.notebook.student_id if self.notebook else ""

    @property
    def is_attempt(self) -> bool:
        """As opposed to a photograph or a PDF that came with one."""
        return self.notebook is not None or self.name.lower().endswith((".ipynb", ".zip"))


def files_in(record: Record) -> list[File]:
    files: dict[tuple[str, str], File] = {}
    arrivals: dict[str, int] = {}
    for download in record.entries("download"):
        for facts in download.facts["files"]:
            name, digest = facts["name"], facts["digest"]
            if systems.is_clutter(name):
                continue
            if (name, digest) not in files:
                # Files that could not be read all have the same digest.
                arrived = arrivals.setdefault(name if facts["trouble"] else digest, download.place)
                file = File(
                    name, digest, systems.origin_of(name), arrived, trouble=facts["trouble"]
                )
                try:
                    file.notebook = submission.parse(record.file(digest))
                except NotGraded as problem:
                    file.trouble = file.trouble or str(problem)
                files[name, digest] = file
            file = files[name, digest]
            file.last_seen = download.place
            if file.origin:
                file.order = file.origin.order or max(file.order, download.facts["made_at"])
    times = Counter(name for name, _ in files)
    for file in files.values():
        file.shares_its_name = times[file.name] > 1
    return list(files.values())


class _Identifier:
    def __init__(self, roster: Roster, gradebook: Gradebook, accepted: list[File]) -> None:
        self.roster, self.gradebook = roster, gradebook
        self.titles = [column.title for column in gradebook.columns()]
        self.named: dict[str, list[Student]] = {}
        for student in roster.students:
            for form in name_forms(student.name):
                self.named.setdefault(form, []).append(student)
        # Where nothing else does, an accept says who an account or a mistyped id belongs to.
        self.accounts = {file.account: file.owner for file in accepted if file.account}
        self.mistyped = {tidy(file.typed_id): file.owner for file in accepted if file.typed_id}

    def _by_typed_id(self, file: File) -> str:
        student = self.roster.with_id(file.typed_id)
        return student.id if student else self.mistyped.get(tidy(file.typed_id), "")

    def _by_name(self, file: File, origin: Origin) -> tuple[str, str]:
        forms = name_forms(origin.name)
        namesakes = list({s.id: s for f in forms for s in self.named.get(f, [])}.values())
        if len(namesakes) == 1:
            return namesakes[0].id, "name"
        if not namesakes:
            # A middle name or a garbled accent, where the typed id says the same.
            typed = self.roster.known_as(file.typed_id)
            namesakes = [
                s
                for s in typed
                if any(get_close_matches(f, name_forms(s.name), 1, 0.75) for f in forms)
            ]
        agreeing = [student for student in namesakes if goes_by(student, file.typed_id)]
        return (agreeing[0].id, "name and id") if len(agreeing) == 1 else ("", "")

    def owner(self, file: File) -> tuple[str, str]:
        """An id and how it is known. A ValueError says why there is none."""
        if origin := file.origin:
            holder = origin.system.account_holder(origin, self.roster.students, self.titles)
            if holder:
                return holder, "account"
            must_be_listed = self.gradebook.can_identify(origin)
            if not (must_be_listed and origin.system.ACCOUNTS_IN_EXPORT):
                holder, known_by = self._by_name(file, origin)
                if known_by == "name" or (holder and origin.account not in self.accounts):
                    return holder, known_by
            if origin.account in self.accounts:
                return self.accounts[origin.account], "account"
            if must_be_listed:
                who = f"{origin.system.NAME} says that it is from {origin.name or origin.account!r}"
                raise ValueError(f"{who}, but the roster has no such student, or has several")
        if not file.notebook:
            raise ValueError(file.trouble)
        if not file.typed_id:
            raise ValueError("STUDENT_ID is not filled in")
        if holder := self._by_typed_id(file):
            return holder, "typed id"
        raise ValueError(f"the id {file.typed_id[:60]!r} is not on the roster")


def _part_namesakes(files: list[File], roster: Roster) -> None:
    """Two accounts are two people, so a name or a typed id cannot give both to one student."""
    accounts: dict[str, set[str]] = {}
    for file in files:
        if file.owner and file.account and not file.accepted_at:
            accounts.setdefault(file.owner, set()).add(file.account)
    for file in files:
        if file.known_by == "account" or not file.account or len(accounts.get(file.owner, ())) < 2:
            continue
        student = roster.with_id(file.owner)
        if not (file.known_by == "name" and student and goes_by(student, file.typed_id)):
            file.trouble = f"it could be {file.owner}'s, but so could a file from another account"
            file.owner = ""


def assign(files: list[File], record: Record, roster: Roster, gradebook: Gradebook) -> None:
    """Give each file its owner, or the reason that it has none."""
    by_key = {(file.name, file.digest): file for file in files}
    for entry in record.entries("accept"):
        if file := by_key.get((entry.facts["name"], entry.facts["digest"])):
            file.owner, file.known_by = roster.id_of(entry.facts["student"]), "account"
            file.accepted_at = entry.place
    accepted = sorted((file for file in files if file.accepted_at), key=lambda f: f.accepted_at)
    identifier = _Identifier(roster, gradebook, accepted)
    for file in files:
        try:
            owner, known_by = identifier.owner(file)
        except ValueError as reason:
            file.trouble = file.trouble if file.accepted_at else str(reason)
            continue
        if file.accepted_at:
            file.is_from_another = owner != file.owner and known_by in ("account", "name")
        else:
            file.owner, file.known_by = owner, known_by
    _part_namesakes(files, roster)
