"""A decision, and then something that bears on it."""

import os
import sys

import pytest

from teaching.__main__ import main
from tests.teaching import schools
from tests.teaching.desk import Desk
from tests.teaching.papers import Paper, work
from tests.teaching.schools import DIAZ, KIM, LEE, NEIL, OTHER_LEE


def test_accepting_one_file_for_a_classmate_gives_them_no_other(tmp_path):
    desk = Desk(tmp_path, school := schools.Brightspace())
    school.hand_in(KIM, work(KIM.number))
    school.hand_in(KIM, work(DIAZ.number, right=2), "diaz.ipynb")
    desk.grade_download("--accept", "diaz.ipynb", DIAZ.number)
    assert [desk.row(person)["automatic"] for person in (KIM, DIAZ)] == ["12", "4"]
    school.hand_in(KIM, work(KIM.number, right=5))
    desk.grade_download()
    assert [desk.row(person)["automatic"] for person in (KIM, DIAZ)] == ["10", "4"]


def test_a_name_that_everyone_uses_accepts_the_students_own_file(desk, capsys):
    desk.school.hand_in(KIM, work(KIM.number, right=1, term="Fall 2026"))
    desk.grade_download()
    desk.grade(files={"hw1_rates.ipynb": work(LEE.number)})
    desk.grade("--accept", "hw1_rates.ipynb", KIM.login)
    assert [desk.row(person)["automatic"] for person in (KIM, LEE)] == ["2", "12"]
    desk.grade("--accept", "hw1_rates.ipynb", NEIL.login)
    assert f"no longer {LEE.number}'s" in capsys.readouterr().out
    assert "Another id" in desk.kinds_of_problem()


def test_a_mark_or_an_excuse_that_no_longer_stands_is_listed_until_it_is_cleared(desk):
    desk.grade("--accept", "x", LEE.number, "--excuse", KIM.number, files={"x": work("?")})
    desk.send()
    desk.grade("--accept", "x", OTHER_LEE.number, "--reset", KIM.number)
    assert desk.kinds_of_problem().count("No longer stands") == 2
    desk.school.grades.clear()
    desk.grade()
    assert "No longer stands" not in desk.kinds_of_problem()


def test_a_cell_that_a_person_clears_is_ours_again(desk):
    desk.school.grades[KIM] = "EX"
    desk.school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    desk.school.grades.clear()
    desk.grade()
    desk.send()
    assert desk.school.grades == {KIM: 12}


def test_an_export_from_before_a_mark_was_set_does_not_clear_it(desk):
    desk.school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    first = desk.save("first.csv", desk.school.export())
    desk.school.grades[KIM] = 9.6
    desk.grade()
    desk.grade("--roster", first, export=False)
    desk.send()
    assert desk.school.grades == {KIM: 9.6}
    assert "Set by hand" in desk.kinds_of_problem()


def test_a_mark_that_may_have_been_put_back_is_listed(desk):
    for right in (3, 6):
        desk.school.hand_in(KIM, work(KIM.number, right))
        desk.grade_download()
        desk.send()
    desk.school.grades.update({KIM: 6.0, LEE: 1.0})
    desk.grade()
    assert "Not imported, or put back" in desk.kinds_of_problem()


def test_a_renamed_column_is_the_same_column(desk):
    desk.school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    desk.send()
    renamed = desk.school.export().replace(b"Homework 1 (", b"Homework 1: Rates (")
    options = ["--points", KIM.number, "1", "0", "--roster", desk.save("new.csv", renamed)]
    desk.grade(*options, export=False)
    assert desk.table("canvas.csv")[1]["Homework 1: Rates (991)"] == "10"


@pytest.mark.parametrize("system", schools.FOUR)
def test_going_back_to_the_first_attempt_is_a_third(system, tmp_path):
    desk = Desk(tmp_path, school := system())
    for right in (6, 1, 6):
        school.hand_in(KIM, work(KIM.number, right))
        desk.grade_download()
        assert desk.row(KIM)["automatic"] == str(2 * right)


@pytest.mark.parametrize(
    ("second", "points", "problem"),
    [
        (Paper(student=KIM.number, key=False), "12", "Not graded"),
        (work(KIM.number, right=1), "2", "Two notebooks"),
    ],
)
def test_two_notebooks_in_one_canvas_attempt(desk, second, points, problem):
    prefix = f"kimsoo_{KIM.account}"
    desk.grade(
        files={f"{prefix}_910_final.ipynb": work(KIM.number), f"{prefix}_911_a.ipynb": second}
    )
    assert desk.row(KIM)["automatic"] == points
    assert desk.kinds_of_problem() == sorted([problem, "Nothing handed in"])


def test_an_original_beside_its_resubmission_needs_nobody(desk):
    prefix = f"kimsoo_{KIM.account}"
    first, second = work(KIM.number, right=1), work(KIM.number)
    desk.grade(files={f"{prefix}_910_hw1.ipynb": first, f"{prefix}_955_hw1-1.ipynb": second})
    assert (desk.row(KIM)["automatic"], desk.kinds_of_problem()) == ("12", ["Nothing handed in"])


def test_a_chosen_attempt_outlasts_a_renamed_download_and_a_later_file(tmp_path):
    desk = Desk(tmp_path, school := schools.Blackboard())
    for right in (6, 1):
        school.hand_in(KIM, work(KIM.number, right))
    desk.grade_download("--accept", school.file_name(school.uploads[0]), KIM.number)
    desk.grade(files={f"submissions/{school.file_name(u)}": u.content for u in school.uploads})
    assert (desk.row(KIM)["automatic"], desk.kinds_of_problem()) == ("12", ["Nothing handed in"])
    school.hand_in(KIM, work(KIM.number, right=2))
    desk.grade_download()
    assert desk.row(KIM)["automatic"] == "12"
    assert any("another file was accepted" in line for line in desk.problems())


def test_an_accepted_email_outlasts_the_download_that_it_corrects(desk):
    desk.school.hand_in(KIM, work(KIM.number, right=1))
    desk.grade("--accept", "fix.ipynb", KIM.number, files={"fix.ipynb": work(KIM.number)})
    desk.grade_download()
    assert desk.row(KIM)["automatic"] == "12"
    assert "Not graded" in desk.kinds_of_problem()


def test_points_for_all_reach_a_late_student_but_not_a_missing_one(desk):
    desk.school.hand_in(KIM, work(KIM.number, right=5))
    desk.grade_download("--points", "all", "6", "2")
    desk.school.hand_in(LEE, work(LEE.number, right=5))
    desk.grade_download()
    assert [desk.row(person)["grade"] for person in (KIM, LEE, NEIL)] == ["12", "12", ""]
    assert desk.row(NEIL)["status"] == "missing"


def test_points_outlast_a_resubmission_and_say_so(desk):
    desk.school.hand_in(KIM, work(KIM.number, right=5))
    desk.grade_download("--points", KIM.number, "6", "1")
    desk.school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    assert desk.row(KIM)["grade"] == "11"
    (line,) = (line for line in desk.problems() if line.startswith("Set by hand"))
    desk.grade(*line.partition("give ")[2].split())
    assert desk.row(KIM)["grade"] == "12"


def test_following_the_advice_to_reset_keeps_the_penalty(desk):
    desk.school.grades[KIM] = 0.0
    desk.school.hand_in(KIM, work(KIM.number), late=True)
    desk.grade_download("--late", "all", "25")
    (line,) = (line for line in desk.problems() if "earns 9." in line)
    desk.grade(*line.partition("give ")[2].split())
    desk.send()
    assert desk.school.grades == {KIM: 9}


def test_a_photograph_that_comes_after_the_marking_is_read_and_is_late(tmp_path):
    desk = Desk(tmp_path, school := schools.Blackboard())
    school.hand_in(KIM, work(KIM.number))
    desk.grade_download("--due", "2027-01-20")
    desk.mark(ticks=[])
    school.hand_in(KIM, b"%PDF", "proof.pdf", late=True)
    desk.grade_download()
    assert (desk.row(KIM)["grade"], desk.row(KIM)["late"]) == ("", "late")
    assert desk.mark() == 2


def test_a_comment_can_be_taken_back_at_once(desk):
    desk.grade(files={"a": work(KIM.number)})
    path = desk.folder / f"feedback/{KIM.number}.txt"
    original = path.read_bytes()
    for content in (original + b"You copied this.\n", original):
        path.write_bytes(content)
        desk.grade()
        assert (b"copied" in path.read_bytes()) == (b"copied" in content)


def test_another_homeworks_download_is_refused_whole(desk):
    for person in (KIM, NEIL, LEE):
        desk.school.hand_in(person, Paper("hw3_compas", person.number))
    with pytest.raises(SystemExit, match="it is Homework 3, not Homework 1"):
        desk.grade_download()
    desk.grade()
    assert desk.kinds_of_problem() == ["Nothing handed in"]


def test_moodles_gradebook_gets_nothing_until_the_total_is_complete(tmp_path):
    desk = Desk(tmp_path, school := schools.MoodleGradebook())
    school.hand_in(KIM, work(KIM.number))
    desk.grade_download()
    desk.send()
    assert school.grades == {}


def test_a_roster_made_by_hand_gets_the_automatic_points_in_the_column_named(desk):
    roster = desk.save("mine.csv", f"Name,ID,First\nSoo,{KIM.number},\n".encode())
    options = ["--roster", roster, "--canvas-column", "First"]
    desk.grade(*options, files={"a": work(KIM.number)}, export=False)
    assert desk.table("canvas.csv") == [{"Name": "Soo", "ID": KIM.number, "First": "12"}]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name must be Unicode")
def test_a_name_that_is_not_utf8_stops_nothing(desk):
    (folder := desk.home / "in").mkdir()
    (folder / os.fsdecode(b"r\xe9ponse.ipynb")).write_bytes(work(KIM.number).bytes())
    main(desk.grading(folder))
    assert desk.row(KIM)["grade"] == "12"


@pytest.mark.parametrize(("term", "kind"), [("Spring 2027", "Set by hand"), ("Fall", "Not graded")])
def test_a_placeholder_zero_does_not_hide_a_late_file(desk, term, kind):
    desk.grade()
    desk.school.grades[KIM] = 0.0
    desk.school.hand_in(KIM, work(KIM.number, term=term), late=True)
    desk.grade(files=desk.school.download(), export=False)
    desk.grade()
    assert kind in desk.kinds_of_problem()


def test_an_override_that_meets_a_gradebook_mark_is_listed(desk):
    desk.grade(files={"a": work(KIM.number)})
    desk.school.grades[KIM] = 9.0
    desk.grade("--override", KIM.number, "11", export=False)
    desk.grade()
    assert any("If your override is the later" in line for line in desk.problems())


def test_feedback_never_goes_to_the_classmate_who_uploaded_the_file(desk):
    desk.school.hand_in(KIM, work(DIAZ.number), "diaz.ipynb")
    desk.school.hand_in(LEE, work(LEE.number))
    desk.grade_download("--accept", "diaz.ipynb", DIAZ.number)
    desk.send()
    assert list(desk.school.feedback) == [LEE]
    assert "Not in feedback.zip" in desk.kinds_of_problem()


def test_two_emails_of_one_name_are_told_apart(desk):
    desk.school.hand_in(KIM, work(KIM.number, right=1))
    desk.grade_download()
    for typed, right in [("x", 6), ("y", 2)]:
        desk.grade(files={"hw1_rates.ipynb": work(typed, right)})
    with pytest.raises(SystemExit, match="It could be hw1_rates"):
        desk.grade("--accept", "hw1_rates.ipynb", KIM.number)
    (line,) = (line for line in desk.problems() if "the id 'x'" in line)
    desk.grade("--accept", line.split(": ")[1], KIM.number)
    assert desk.row(KIM)["automatic"] == "12"


def test_one_old_export_does_not_make_our_mark_a_persons(desk):
    exports = []
    for right in (3, 5):
        desk.school.hand_in(KIM, work(KIM.number, right))
        desk.grade_download()
        desk.send()
        exports.append(desk.save(f"{right}.csv", desk.school.export()))
    for export in [exports[1], *exports]:
        desk.grade("--roster", export, export=False)
    assert desk.row(KIM)["status"] == "graded"


def test_what_a_later_event_may_have_outdated_is_listed(tmp_path):
    desk = Desk(tmp_path, school := schools.Blackboard())
    for person in (KIM, NEIL, LEE):
        school.hand_in(person, work(person.number))
    school.hand_in(LEE, work(LEE.number, right=5), late=True)
    school.grades[NEIL] = 5.0
    desk.grade_download("--due", "2027-01-20", "--late", "all", "10", "--points", KIM.login, 7, 1)
    del school.grades[NEIL]
    school.hand_in(KIM, work(KIM.number).write(7, "A new proof."))
    desk.grade_download("--accept", school.file_name(school.uploads[2]), LEE.number)
    problems = "\n".join(desk.problems())
    for words in ["but has resubmitted", "export does not show", "the accepted file is not late"]:
        assert words in problems
