"""Exports and downloads as they come, and whose each file is."""

import json

import nbformat
import pytest

from teaching.grading.systems import origin_of, read_gradebook
from tests.teaching import schools
from tests.teaching.desk import Desk
from tests.teaching.papers import Paper, work
from tests.teaching.schools import DIAZ, KIM, LEE, NEIL, OTHER_LEE, PEOPLE, WANG, zipped

every_form = pytest.mark.parametrize("system", schools.EVERY_FORM)
CLEAN = 'Student,ID,SIS User ID,Quiz (7)\n"A, B",1,007,EX\n"C, D",2,010,\n'


@every_form
def test_a_tidy_class_needs_no_option_and_raises_no_alarm(system, tmp_path):
    desk = Desk(tmp_path, school := system())
    for right, person in enumerate(PEOPLE, 1):
        school.hand_in(person, work(person.number, right))
    desk.grade_download()
    desk.mark(ticks=[0])
    desk.grade("--points", desk.id_of(KIM), "7", "0.5")
    for _ in range(2):
        desk.send()
        assert [school.grades[person] for person in PEOPLE] == [3.5, 6, 8, 10, 12, 14]
        assert all(f"Total: {school.grades[p]:g} of 20" in school.feedback[p] for p in PEOPLE)
        assert desk.problems() == []
        desk.grade_download()
        assert {row["status"] for row in desk.table()} == {"graded"}  # 10,00 is our 10


@every_form
def test_a_classmates_id_credits_nobody_else(system, tmp_path):
    desk = Desk(tmp_path, school := system())
    typed = NEIL.number if NEIL.number.encode() in school.export() else NEIL.login
    school.hand_in(KIM, work(typed))
    desk.grade_download()
    assert (desk.row(KIM)["automatic"], desk.row(NEIL)["status"]) == ("12", "missing")
    assert any(f"{typed!r} typed in it" in line for line in desk.problems())


@pytest.mark.parametrize("system", schools.FOUR)
def test_the_latest_attempt_counts_in_whatever_order_they_are_graded(system, tmp_path):
    desk = Desk(tmp_path, school := system())
    school.hand_in(KIM, work(KIM.number, right=6))
    first = school.download()
    school.hand_in(KIM, work(KIM.number, right=2), "hw1_rates-1.ipynb")
    for download in (school.download(), first):
        desk.grade(files=download)
        assert desk.row(KIM)["automatic"] == "4"
    assert desk.kinds_of_problem() == ["Nothing handed in"]


@pytest.mark.parametrize("system", [schools.Brightspace, schools.MoodleGradebook])
def test_namesakes_who_type_the_same_id_are_both_held(system, tmp_path):
    desk = Desk(tmp_path, school := system())
    school.hand_in(LEE, work(LEE.number, right=1))
    school.hand_in(OTHER_LEE, work(LEE.number, right=2))
    desk.grade_download()
    assert [desk.row(person)["automatic"] for person in (LEE, OTHER_LEE)] == ["", ""]
    desk.grade("--accept", school.file_name(school.latest(OTHER_LEE)), OTHER_LEE.number)
    assert [desk.row(person)["automatic"] for person in (LEE, OTHER_LEE)] == ["2", "4"]


@pytest.mark.parametrize("system", schools.FOUR)
def test_a_stranger_who_types_a_students_id_is_not_that_student(system, tmp_path):
    desk = Desk(tmp_path, school := system(people=[KIM, DIAZ]))
    school.hand_in(schools.Person("Max", "Roe", "1", "max_kim", 6000), work(DIAZ.number))
    desk.grade_download()
    assert {row["status"] for row in desk.table()} == {"missing"}
    assert "Not graded" in desk.kinds_of_problem()


def test_a_name_inside_a_students_zip_cannot_claim_a_classmate(desk):
    forged = f"oneilzoe_{NEIL.account}_999_hw.ipynb"
    desk.school.hand_in(KIM, zipped({forged: work(NEIL.number).bytes()}), "work.zip")
    desk.grade_download()
    assert (desk.row(KIM)["automatic"], desk.row(NEIL)["status"]) == ("12", "missing")


def test_a_typed_id_never_displaces_a_file_that_the_system_vouches_for(desk):
    desk.school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    desk.grade(files={"emailed.ipynb": work(KIM.number, right=1)})
    assert desk.row(KIM)["automatic"] == "12"
    assert any("emailed.ipynb: it came outside the course site" in line for line in desk.problems())
    desk.grade("--accept", "emailed.ipynb", KIM.number)
    desk.grade_download()
    assert desk.row(KIM)["automatic"] == "2"


def test_a_broken_resubmission_leaves_the_earlier_mark_and_is_listed(desk):
    desk.school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    desk.school.hand_in(KIM, Paper("hw2_groups", KIM.number))
    desk.grade_download()
    assert desk.row(KIM)["automatic"] == "12"
    assert any("it is Homework 2, not Homework 1" in line for line in desk.problems())


def test_anonymous_canvas_files_go_by_the_typed_id_but_never_two_to_one(desk):
    files = {
        "anon_a1B2c_901_hw.ipynb": work(KIM.number),
        "LATE_anon_d3E4f_902_hw.ipynb": work(NEIL.number, right=1),
        "anon_g5H6i_903_hw.ipynb": work(LEE.number, right=1),
        "anon_j7K8l_904_hw.ipynb": work(LEE.number, right=2),
    }
    desk.grade(files=files)
    assert [desk.row(person)["automatic"] for person in (KIM, NEIL, LEE)] == ["12", "2", ""]
    assert desk.kinds_of_problem() == ["Late", "Not graded", "Not graded", "Nothing handed in"]


def test_a_folder_of_damaged_files_with_no_system_behind_it(desk):
    desk.school.people = [KIM._replace(number=f"00{n}", account=n, login=f"s{n}") for n in range(9)]
    files = {
        "renamed (1).txt": work("000"),
        "blank.ipynb": Paper(student="001", key=False),
        "crash.ipynb": work("002").add("import os; os._exit(1)"),
        "twice-a.ipynb": work("003"),
        "twice-b.ipynb": work("003", right=1),
        "typo.ipynb": work("04"),
        "old term.ipynb": work("005", term="Fall 2026"),
        "corrupt.ipynb": work("006").bytes()[:500],
        "hw.ipynb": work("007", right=1),
        "hw-1.ipynb": work("007", right=2),
        "packed.zip": zipped({"a/b.ipynb": work("008").bytes()}),
        "__MACOSX/._blank.ipynb": b"\0",
    }
    desk.grade("--canvas-column", "homework 1", files=files)
    scores = [list(row.values()) for row in desk.table("scores.csv")]
    assert list(desk.table("scores.csv")[0])[:3] == ["id", "status", "four_rates"]
    assert scores[0] == ["000", "graded", *["2"] * 6, "12"]
    assert scores[2] == ["002", "not graded", *[""] * 7]
    assert [row[-1] for row in scores] == ["12", "0", "", "", "", "", "", "4", "12"]
    assert "TERM is 'Fall 2026'" in (desk.folder / "feedback/005.txt").read_text(encoding="utf-8")
    problems = "\n".join(desk.problems())
    for notice in [
        "crash.ipynb: its code crashed Python",
        "twice-a.ipynb: it is one of 2 notebooks that came together",
        "typo.ipynb: the id '04' is not on the roster (with nothing handed in: 004",
        "old term.ipynb: TERM is 'Fall 2026', not 'Spring 2027'",
        "corrupt.ipynb: it is not a readable notebook",
        "Two notebooks: hw-1.ipynb counts",
    ]:
        assert notice in problems
    assert "MACOSX" not in problems

    del files["twice-b.ipynb"]
    desk.grade(files=files | {"corrupt.ipynb": work("006")})
    assert [row["total"] for row in desk.table("scores.csv")][3::3] == ["12", "12"]
    assert "corrupt" not in "\n".join(desk.problems())


@pytest.mark.parametrize(
    ("worth", "skipped", "expected"),
    [
        (12, [], 10),
        (12, [3, 6], 12),
        (10, [3], 7.78),
        (20, [], 16),
        (100, [3, 6], 87.5),
        (16, [3, 6], 14),
    ],
)
def test_the_mark_is_scaled_to_the_column(tmp_path, worth, skipped, expected):
    desk = Desk(tmp_path, school := schools.Canvas(worth))
    school.hand_in(KIM, work(KIM.number, right=5))
    desk.grade_download(*(word for number in skipped for word in ("--skip", number)))
    desk.mark(ticks=[0, 1, 2])
    desk.grade()
    desk.send()
    assert school.grades == {KIM: expected}
    assert len(desk.table("scores.csv")[0]) == 9 - len(skipped)
    assert ("Written marks are not sent" in desk.kinds_of_problem()) == (worth == 12)


def test_canvas_feedback_is_the_students_own_valid_notebook(desk):
    desk.school.hand_in(KIM, Paper(student=KIM.number))
    desk.grade_download()
    with schools.zipfile.ZipFile(desk.folder / "feedback.zip") as archive:
        returned = json.loads(archive.read(desk.school.file_name(desk.school.latest(KIM))))
    nbformat.validate(returned)
    assert returned["cells"][1:] == Paper(student=KIM.number).cells


def test_the_commonest_mistakes_come_first(desk):
    swapped = "four_rates = [solve(mine)[i] for i in (1, 0, 2, 3)]"
    for person in (KIM, NEIL, WANG):
        paper = Paper(student=person.number)
        desk.school.hand_in(
            person, paper if person == WANG else paper.replace("four_rates =", swapped)
        )
    desk.grade_download()
    first = list(desk.table("mistakes.csv")[0].values())
    assert first == [
        "Question 1 (four_rates)",
        "1.33",
        "2",
        "3",
        "2",
        "The two error rates are swapped.",
    ]


def test_a_name_is_text_in_a_spreadsheet_and_an_id_in_a_path(desk):
    odd = schools.Person("x", "=HYPERLINK(1)", "../a/b", "login", 7)
    desk.school.people = [odd]
    desk.school.hand_in(odd, work(odd.number))
    desk.grade_download()
    assert desk.table()[0]["name"] == "'=HYPERLINK(1), x"
    assert [path.name for path in (desk.folder / "feedback").iterdir()] == ["%2E.%2Fa%2Fb.txt"]


def test_a_file_past_the_limit_is_refused_unread(desk, monkeypatch):
    monkeypatch.setattr("teaching.grading.intake.MOST_BYTES", 1_000_000)
    desk.school.hand_in(KIM, work(KIM.number).add("#" * 1_000_000))
    desk.grade_download()
    assert desk.row(KIM)["status"] == "not graded"
    assert "larger than 1 MB" in desk.feedback(KIM)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", ";").encode(),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.upper().encode(),
        ("Grades for spring\n\n" + CLEAN.replace("\n", "\n,,,\n")).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_roster_and_marks(content):
    book = read_gradebook(content)
    (column,) = book.columns_for(1, "", "Quiz")
    found = [(student.id, book.grade_in(row[column.place])) for student, row in book.members]
    assert found == [("007", "EX"), ("010", None)]


def test_canvass_columns_may_be_in_any_order():
    rows = [row[::-1] for row in schools.Canvas().rows()]
    book = read_gradebook(schools.as_text(rows).encode())
    assert [student.id for student, _ in book.members] == [person.number for person in PEOPLE]
    assert [column.worth for column in book.columns_for(1, "", None)] == [20]


def test_a_blank_sis_id_is_not_dropped():
    members = read_gradebook(CLEAN.replace("007", "").encode()).members
    assert [student.id for student, _ in members] == ["1", "010"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("A", "É").encode("cp1252"), "Save it as 'CSV UTF-8'"),
        (b"Name,Mark\nA,1\n", "no column SIS User ID"),
        (CLEAN.replace("007", "1.2E+09").encode(), "reformat"),
        (CLEAN.replace("007", "=1").encode(), "reformat"),
        (CLEAN.replace("007", "010").encode(), "two students with the id '010'"),
        (CLEAN.replace('"', "").encode(), "more cells than titles"),
        (CLEAN.replace(",2,", ",2.0,").encode(), "the id '2.0'"),
        (b"OrgDefinedId,Last Name,First Name\n#1,A,B\nTotal,,\n", "a row 'Total' with no name"),
        (b"Name,ID\nAnn,\n", "no id for 'Ann'"),
        (b"Name,ID\n", "lists no students"),
    ],
)
def test_an_unusable_roster_names_the_cause(content, message):
    with pytest.raises(ValueError, match=message):
        read_gradebook(content)


def test_another_id_column_can_be_named():
    book = read_gradebook(b"Name,NetID\nAnn,al1\n", "netid")
    assert [student.id for student, _ in book.members] == ["al1"]


@pytest.mark.parametrize(
    ("titles", "found"),
    [
        (["Homework 10 (1)", "HW1: Rates (2)", "Homework 1.5 (3)"], ["HW1: Rates"]),
        (["Homework 1 written (1)", "Homework 1 (2)"], ["Homework 1"]),
        (["Homework 1 code (1)", "Homework 1 essay (2)"], ["Homework 1 code", "Homework 1 essay"]),
        (["Quiz 1 (1)", "Homework 1 Current Score"], []),
    ],
)
def test_the_column_is_found_only_where_it_is_plain(titles, found):
    book = read_gradebook(f"Student,ID,Section,{','.join(titles)}\nA,1,B\n".encode())
    assert [column.title for column in book.columns_for(1, "Homework 1: Rates", None)] == found


@pytest.mark.parametrize(
    ("path", "account", "time"),
    [
        ("submissions/kim_soo_LATE_5108_910_hw_1_2.ipynb", "5108", None),
        (
            "HW_1_s_kim_attempt_2027-01-20-23-59-01_hw_1_2.ipynb",
            "HW_1_s_kim",
            "2027-01-20 23:59:01",
        ),
        ("12-34 - Ann Lee-Roe - Jan 5, 2027 105 PM - hw - 1.ipynb", "12", "2027-01-05 13:05:00"),
        ("Download/12-34 - Ann Lee - Jan 5, 2027 1205 AM/hw.ipynb", "12", "2027-01-05 00:05:00"),
        ("12-34 - Ann Lee - 5 janv. 2027 1305/hw.ipynb", "12", None),
        ("Lee, Ann_77_assignsubmission_file_/a_1_2_b.ipynb", "77", None),
    ],
)
def test_names_in_downloads(path, account, time):
    origin = origin_of(path)
    assert (origin.account, origin.time and str(origin.time)) == (account, time)


@pytest.mark.parametrize(
    "path", ["hw1_rates.ipynb", "hw_1_2027_x/a.ipynb", "0042_1_hw.ipynb", "hw1_2027_1_20.ipynb"]
)
def test_an_ordinary_name_is_no_systems(path):
    assert origin_of(path) is None
