"""A student's code affects that student's mark and nothing else."""

import os
import socket
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import psutil
import pytest

import fairlib
from teaching.__main__ import main
from teaching.grading.assignment import MASTERS, ROOT
from teaching.grading.running import parent
from teaching.grading.running.job import CannotRun, Job, Limits, Unfinished, Walls
from tests.teaching.papers import work
from tests.teaching.schools import KIM, NEIL

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux's kernel is used")
# By the kernel, and by the guard that other systems get.
both_ways = pytest.mark.parametrize("enforced", [pytest.param(True, marks=linux_only), False])
REFUSED = "PermissionError"


def errors(*cells, enforced=True, secrets=()):
    job = Job("import os, sys, ctypes, shutil, socket, subprocess", list(cells), {}, Limits())
    return parent.run(job, Walls([MASTERS, *secrets], enforced)).cell_errors


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "seed.txt").write_text("secret")
    return tmp_path / "seed.txt"


@both_ways
def test_it_can_use_its_own_folder_threads_and_the_courses_libraries(enforced):
    cells = [
        "os.mkdir('a'); open('a/b', 'w').write('x'); os.rename('a/b', 'c'); os.remove('c')",
        "import tempfile; tempfile.NamedTemporaryFile().close()",
        "import threading; t = threading.Thread(target=print); t.start(); t.join()",
        "import fairlib as fl; rows = fl.examples.defendants(); rows.to_csv('rows.csv')",
        "fl.derive_from_scores(rows.rearrested, rows.decile_score, groups=rows.sex)",
        "import matplotlib.pyplot as plt; plt.plot([1]); plt.title('$x$'); plt.savefig('a.png')",
        "import scipy.stats, sympy",
        "import sklearn.linear_model as m; m.LogisticRegression().fit([[0], [1]], [0, 1])",
    ]
    assert errors(*cells, enforced=enforced) == [None] * len(cells)


@both_ways
def test_it_cannot_read_the_seed_or_the_masters(enforced, secret):
    cells = [f"open({str(path)!r}).read()" for path in (secret, MASTERS / "hw1_rates.py")]
    cells.append(f"sys.path.append({str(ROOT)!r}); import teaching.assignments.hw1_rates")
    found = errors(*cells, enforced=enforced, secrets=[secret.parent])
    assert found[:2] == [REFUSED] * 2
    assert found[2] in (REFUSED, "ModuleNotFoundError")


@both_ways
def test_it_cannot_change_a_file_outside_its_folder(enforced, secret):
    before, path = secret.stat(), repr(str(secret))
    cells = [
        f"open({path}, 'a')",
        f"open({path} + '.new', 'w')",
        f"os.open({path}, os.O_RDONLY | os.O_TRUNC)",
        *(f"os.{call}({path})" for call in ("remove", "utime")),
        *(f"os.{call}({path}, 0)" for call in ("truncate", "chmod")),
        *(f"os.{call}({path}, 'mine')" for call in ("rename", "link", "symlink")),
    ]
    assert errors(*cells, enforced=enforced) == [REFUSED] * len(cells)
    assert (secret.stat(), list(secret.parent.iterdir())) == (before, [secret])


@both_ways
def test_it_cannot_install_or_remove_a_package(enforced):
    new = Path(sysconfig.get_path("purelib"), "added_by_a_student.py")
    cells = [
        f"open({str(new)!r}, 'w')",
        f"open({fairlib.__file__!r}, 'a')",
        "subprocess.run([sys.executable, '-m', 'pip', '--version'])",
    ]
    assert errors(*cells, enforced=enforced) == [REFUSED] * 3
    assert not new.exists()


def test_the_lines_that_a_chapter_suggests_for_pip_change_nobodys_mark(desk):
    advised = work(KIM.number).add("%pip uninstall -y fairlib fairlib-course")
    desk.grade("--jobs", "1", files={"a": advised, "b": work(NEIL.number)})
    assert [desk.row(person)["grade"] for person in (KIM, NEIL)] == ["12", "12"]
    subprocess.run([sys.executable, "-I", "-c", "import fairlib_data"], check=True)


@both_ways
def test_it_cannot_use_the_network(enforced):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        cells = [
            f"socket.socket().connect({address})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})",
        ]
        assert errors(*cells, enforced=enforced) == [REFUSED] * 2


@both_ways
def test_it_cannot_start_or_signal_a_process(enforced):
    cells = ["subprocess.Popen([sys.executable, '-c', ''])", f"os.kill({os.getpid()}, 0)"]
    cells += ["os.fork() or os._exit(0)"] * hasattr(os, "fork")
    assert errors(*cells, enforced=enforced) == [REFUSED] * len(cells)


@linux_only
def test_going_around_python_does_not_help(secret):
    calls = [f"open({bytes(secret)!r}, 0)", "socket(2, 1, 0)", "fork()", "prctl(1, 0, 0, 0, 0)"]
    cells = [f"assert ctypes.CDLL(None).{call} == -1" for call in calls]
    assert errors(*cells) == [None] * len(cells)
    paths = [f"/proc/{os.getpid()}/environ", f"/proc/{os.getpid()}/mem", f"/proc/self/root{secret}"]
    assert errors(*(f"open({path!r})" for path in paths)) == [REFUSED] * 3


@linux_only
def test_it_is_given_none_of_the_graders_variables_or_open_files():
    cells = [
        "assert 'PYTEST_CURRENT_TEST' not in os.environ and 'PYTEST_VERSION' not in os.environ",
        "assert not any(name.startswith('teaching.assignments') for name in sys.modules)",
        "assert len(os.listdir('/proc/self/fd')) == 5",  # three streams, the pipe, this listing
    ]
    assert errors(*cells) == [None] * 3


@linux_only
def test_it_cannot_take_all_the_memory_or_write_a_huge_file():
    cells = ["bytearray(8 * 2**30)", "open('big', 'wb').truncate(2**30)"]
    assert errors(*cells) == ["MemoryError", "OSError"]


@linux_only
@pytest.mark.parametrize("message", [b"\x80\x04cos\nabort\n(tR.", b"[[]]", b"{}", b"[" * 100_000])
def test_nonsense_sent_down_the_pipe_stops_only_that_notebook(message):
    cell = (
        "import gc, multiprocessing.connection as c\n"
        "(pipe,) = [o for o in gc.get_objects() if isinstance(o, c.Connection) and not o.closed]\n"
        f"for _ in range(2): pipe.send_bytes({message!r})"
    )
    with pytest.raises(Unfinished):
        parent.run(Job("", [cell], {"x": None}, Limits()), Walls([], True))


@linux_only
def test_nothing_is_run_if_a_secret_would_be_within_reach():
    with pytest.raises(CannotRun, match="would be able to read"):
        errors("pass", secrets=[Path(fairlib.__file__)])


@linux_only
def test_a_kernel_without_landlock_is_refused_unless_the_instructor_insists(desk):
    arguments = desk.grading(files={"a": work(KIM.number)})
    without_landlock = (
        "import errno, runpy, pyseccomp as s\n"
        "calls = s.SyscallFilter(s.ALLOW)\n"
        "calls.add_rule(s.ERRNO(errno.ENOSYS), 444)\n"
        "calls.load()\n"
        "runpy.run_module('teaching', run_name='__main__')"
    )
    command = [sys.executable, "-c", without_landlock, *arguments]
    refused = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert refused.returncode == 1
    assert "--unconfined" in refused.stderr
    assert not (desk.folder / "scores.csv").exists()
    subprocess.run([*command, "--unconfined"], cwd=ROOT, check=True)
    assert desk.row(KIM)["grade"] == "12"


@both_ways
def test_nothing_outlives_a_grader_that_is_killed(desk, enforced):
    forever = (
        "import time\nopen('begun', 'w')\nwhile True:\n    try: time.sleep(9)\n    except: pass"
    )
    options = [] if enforced else ["--unconfined"]
    arguments = desk.grading(*options, files={"a": work(KIM.number).add(forever)})
    grader = psutil.Popen([sys.executable, "-m", "teaching", *arguments], cwd=ROOT)
    deadline, family = time.monotonic() + 60, []
    while not any(Path(process.cwd(), "begun").exists() for process in family):
        assert time.monotonic() < deadline
        time.sleep(0.1)
        family = grader.children(recursive=True)
    grader.kill()
    grader.wait()
    _, left = psutil.wait_procs(family, timeout=5)
    assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []


def test_a_link_in_a_folder_of_submissions_is_not_followed(desk, secret):
    (folder := desk.home / "in").mkdir()
    (folder / f"kimsoo_{KIM.account}_1_hw.ipynb").symlink_to(secret)
    (folder / "b.ipynb").write_bytes(work(NEIL.number).bytes())
    main(desk.grading(folder))
    assert [desk.row(person)["status"] for person in (KIM, NEIL)] == ["missing", "graded"]
