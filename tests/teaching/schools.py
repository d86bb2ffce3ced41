"""Stand-ins for the four systems, written from their documented formats and not from our readers.

Each keeps a live gradebook, exports it, packs submissions, and takes an import file and feedback.
"""

import csv
import html
import io
import json
import re
import zipfile
from datetime import datetime, timedelta
from typing import NamedTuple

DUE = datetime(2027, 1, 20, 23, 59)


class Person(NamedTuple):
    first: str
    last: str
    number: str
    login: str
    account: int

    @property
    def name(self):
        return f"{self.first} {self.last}"


KIM = Person("Soo", "Kim", "00481201", "s_kim", 5108)
NEIL = Person("Zoë", "O'Neil-Ünal", "00481202", "o'neil+z", 5109)
LEE = Person("Ann", "Lee", "00481203", "alee", 5110)
OTHER_LEE = Person("Ann", "Lee", "00481204", "alee2", 5111)
DIAZ = Person("Juan Pablo", "Díaz", "00481205", "kim", 5112)
WANG = Person("伟", "王", "00481206", "wwang", 5113)
PEOPLE = [KIM, NEIL, LEE, OTHER_LEE, DIAZ, WANG]


class Upload(NamedTuple):
    person: Person
    name: str
    content: bytes
    time: datetime
    serial: int


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def zipped(files, time=DUE):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, time.timetuple()[:6]), content)
    return packed.getvalue()


class School:
    EXPORT, EXCUSED, HAS_OLD_ATTEMPTS = "export.csv", None, False

    def __init__(self, worth=20, people=PEOPLE):
        self.worth, self.people = worth, list(people)
        self.grades, self.other_grades, self.feedback, self.uploads = {}, {}, {}, []
        self.now = DUE - timedelta(days=2)

    def hand_in(self, person, content, name="hw1_rates.ipynb", late=False):
        self.now = max(
            self.now + timedelta(hours=5), DUE + timedelta(hours=9) if late else self.now
        )
        content = content if isinstance(content, bytes) else content.bytes()
        self.uploads.append(Upload(person, name, content, self.now, 900 + len(self.uploads)))

    def latest(self, person):
        return next((u for u in reversed(self.uploads) if u.person == person), None)

    def download(self, *only):
        uploads = [u for u in self.uploads if not only or u.person in only]
        uploads = [u for u in uploads if self.HAS_OLD_ATTEMPTS or u == self.latest(u.person)]
        return zipped({self.file_name(u): u.content for u in uploads} | self.own(uploads), self.now)

    def own(self, uploads):
        return {}

    def cell(self, person, blank=""):
        grade = self.grades.get(person)
        return blank if grade is None else grade if isinstance(grade, str) else f"{grade:.2f}"

    def export(self):
        return as_text(self.rows()).encode("utf-8-sig")

    def take_import(self, content):
        text = content.decode("utf-8-sig")
        titles, *rows = csv.reader(io.StringIO(text), delimiter=getattr(self, "SEPARATOR", ","))
        assert not any("Essay" in title for title in titles), "another assignment's column"
        self.post(titles, [dict(zip(titles, row, strict=True)) for row in rows])

    def person(self, field, value):
        (person,) = (p for p in self.people if str(getattr(p, field)) == value)
        return person

    def set(self, person, text):
        assert 0 <= float(text) <= self.worth
        self.grades[person] = float(text)

    def take_feedback(self, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                person, text = self.feedback_in(name, archive.read(name))
                self.feedback[person] = text


class Canvas(School):
    IMPORT, EXCUSED = "canvas.csv", "EX"
    IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")

    def rows(self):
        yield [*self.IDENTITY, "Essay (990)", "Homework 1 (991)", "Homework 1 Current Score"]
        yield [*[""] * 5, "Manual Posting", "", ""]
        yield ["    Points Possible", *[""] * 4, "5.00", f"{self.worth:.2f}", "(read only)"]
        for p in self.people:
            name = f"{p.last}, {p.first}"
            yield [name, p.account, p.number, p.login, "A", "3.50", self.cell(p), "70.00"]
        yield ["Student, Test", 9999, "", "c0ffee" * 6 + "c0de", "A", "", "", ""]

    def file_name(self, upload):
        person = upload.person
        name = re.sub(r"\W", "", f"{person.last}{person.first}".lower())
        return (
            f"{name}_{'LATE_' * (upload.time > DUE)}{person.account}_{upload.serial}_{upload.name}"
        )

    def post(self, titles, rows):
        assert titles == [*self.IDENTITY, "Homework 1 (991)"]
        for row in rows:
            if row["Student"].strip() != "Points Possible":
                person, text = self.person("account", row["ID"]), row["Homework 1 (991)"]
                # Whatever differs is posted, blanks too.
                self.grades[person] = text or None if text in ("", "EX") else self.parse(text)

    def parse(self, text):
        return float(text)

    def feedback_in(self, name, content):
        account, serial = [part for part in name.split("_") if part.isdigit()][:2]
        person = self.person("account", account)
        assert int(serial) in [u.serial for u in self.uploads if u.person == person]
        if name.endswith(".zip"):
            content = zipfile.ZipFile(io.BytesIO(content)).read("feedback.ipynb")
        return person, json.loads(content)["cells"][0]["source"].replace("\\", "")


class GermanCanvas(Canvas):
    SEPARATOR = ";"

    def export(self):
        rows = ([re.sub(r"^(\d+)\.(\d\d)$", r"\1,\2", str(c)) for c in row] for row in self.rows())
        return as_text(rows, ";").encode()

    def parse(self, text):
        assert "." not in text, "it would be read as thousands"
        return float(text.replace(",", "."))


class Moodle(School):
    """With the offline grading worksheet."""

    IMPORT = "moodle.csv"
    TITLES = (
        "Identifier",
        "Full name",
        "Email address",
        "Status",
        "Grade",
        "Maximum Grade",
        "Grade can be changed",
        "Last modified (submission)",
        "Last modified (grade)",
        "Feedback comments",
    )
    WORD = "Participant "

    def rows(self):
        yield self.TITLES
        for p in self.people:
            upload = self.latest(p)
            late = " - 9 hours late" if upload and upload.time > DUE else ""
            status = f"Submitted for grading{late}" if upload else "No submission"
            identity = [f"{self.WORD}{p.account + 70000}", p.name, f"{p.login}@example.edu"]
            yield [*identity, status, self.cell(p), f"{self.worth:.2f}", "Yes", "-", "-", ""]

    def file_name(self, upload):
        person = upload.person
        return f"{person.name}_{person.account + 70000}_assignsubmission_file/{upload.name}"

    def post(self, titles, rows):
        identifier, _, _, _, grade, _, _, _, modified, _ = self.TITLES
        assert modified in titles
        for row in rows:
            account = int(row[identifier].removeprefix(self.WORD)) - 70000
            self.set(self.person("account", str(account)), row[grade])

    def feedback_in(self, name, content):
        _, participant, kind, plugin = name.split("/")[0].split("_")[:4]
        assert (kind, plugin) == ("assignsubmission", "file")
        return self.person("account", str(int(participant) - 70000)), content.decode("utf-8-sig")


class GermanMoodle(Moodle):
    TITLES = (
        "ID",
        "Vollständiger Name",
        "E-Mail-Adresse",
        "Status",
        "Bewertung",
        "Bestwertung",
        "Bewertung änderbar",
        "Zuletzt geändert (Abgabe)",
        "Zuletzt geändert (Bewertung)",
        "Feedback als Kommentar",
    )
    WORD = "Teilnehmer/in"


class MoodleGradebook(Moodle):
    """With the gradebook's export, and the flat names of versions before 4.1."""

    TITLES = (
        "First name",
        "Last name",
        "ID number",
        "Institution",
        "Department",
        "Email address",
        "Assignment: Essay (Real)",
        "Assignment: Homework 1 (Real)",
        "Course total (Real)",
        "Last downloaded from this course",
    )

    def rows(self):
        yield self.TITLES
        for p in self.people:
            identity = [p.first, p.last, p.number, "", "", f"{p.login}@example.edu"]
            yield [*identity, "3.50", self.cell(p, "-"), "-", int(self.now.timestamp())]

    def file_name(self, upload):
        return super().file_name(upload).replace("/", "_")

    def post(self, titles, rows):
        for row in rows:
            self.set(self.person("number", row[self.TITLES[2]]), row[self.TITLES[7]])


class GermanMoodleGradebook(MoodleGradebook):
    TITLES = (
        "Vorname",
        "Nachname",
        "ID-Nummer",
        "Institution",
        "Abteilung",
        "E-Mail-Adresse",
        "Aufgabe: Essay (Punkte)",
        "Aufgabe: Homework 1 (Punkte)",
        "Kurs gesamt (Punkte)",
        "Zuletzt aus diesem Kurs geladen",
    )


class Blackboard(School):
    EXPORT, IMPORT, HAS_OLD_ATTEMPTS = "gc_download.xls", "blackboard.csv", True

    @property
    def title(self):
        return f"Homework 1 [Total Pts: {self.worth} Score] |664617"

    def rows(self):
        identity = ["Last Name", "First Name", "Username", "Student ID", "Last Access"]
        yield [*identity, "Availability", "Essay [Total Pts: 5 Score] |664616", self.title]
        for p in self.people:
            cell = self.cell(p, "Needs Grading" if self.latest(p) else "")
            yield [p.last, p.first, p.login, p.number, "2027-01-19 10:02:11", "Yes", "3.50", cell]

    def export(self):
        return as_text(self.rows(), "\t").encode("utf-16")

    def stem(self, upload):
        return f"Homework 1_{upload.person.login}_Versuch_{upload.time:%Y-%m-%d-%H-%M-%S}"

    def file_name(self, upload):
        return f"{self.stem(upload)}_{upload.name}"

    def own(self, uploads):
        return {f"{self.stem(u)}.txt": f"Name: {u.person.name} ({u.person.login})" for u in uploads}

    def post(self, titles, rows):
        for row in rows:
            person = self.person("login", row["Username"])
            self.set(person, row[self.title])
            self.feedback[person] = html.unescape(row["Feedback to Learner"].replace("<br>", "\n"))


class Brightspace(School):
    IMPORT, HAS_OLD_ATTEMPTS = "brightspace.csv", True

    @property
    def title(self):
        return f"Homework 1 Points Grade <Numeric MaxPoints:{self.worth} Weight:5>"

    def rows(self):
        identity = ["OrgDefinedId", "Username", "Last Name", "First Name"]
        yield [*identity, "Essay Points Grade", self.title, "End-of-Line Indicator"]
        for p in self.people:
            yield [f"#{p.number}", f"#{p.login}", p.last, p.first, "3.5", self.cell(p), "#"]

    def file_name(self, upload):
        time = upload.time
        when = f"{time:%b} {time.day}, {time.year} {int(f'{time:%I}')}{time:%M %p}"
        return f"{upload.person.account + 30000}-7741 - {upload.person.name} - {when}/{upload.name}"

    def own(self, uploads):
        return {"index.html": "<html></html>"}

    def post(self, titles, rows):
        assert titles[-1] == "End-of-Line Indicator"
        for row in rows:
            assert row["End-of-Line Indicator"] == "#"
            self.set(self.person("number", row["OrgDefinedId"].removeprefix("#")), row[self.title])

    def feedback_in(self, name, content):
        folder = name.split("/")[0]
        (upload,) = (u for u in self.uploads if self.file_name(u).startswith(f"{folder}/"))
        return upload.person, content.decode("utf-8-sig")


FOUR = [Canvas, Moodle, Blackboard, Brightspace]
EVERY_FORM = [*FOUR, GermanCanvas, GermanMoodle, MoodleGradebook, GermanMoodleGradebook]
