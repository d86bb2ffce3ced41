"""The marking page in Chromium, by keyboard, through a reload and a restart of its server."""

import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from urllib.parse import urlsplit

import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.teaching.desk import Desk
from tests.teaching.papers import PNG, work
from tests.teaching.schools import DIAZ, KIM, LEE, NEIL, Canvas
from tools.notebooks import ROOT

HOSTILE = (
    '<script>document.title = "ran"</script> <img src=x onerror="document.title = \'ran\'"> '
    r"$\href{javascript:alert(1)}{x}$ $\require{html}\style{position:fixed}{x}$ $\def\p{2}$"
)
PROOFS = {
    KIM: ("Kilo. Since $\\frac{pt}{s} > p$, we have $$t > q.$$", {}),
    NEIL: ("November. ![p.png](attachment:p.png)", {"p.png": {"image/png": PNG}}),
    LEE: (f"Lima. {HOSTILE}", {}),
    DIAZ: ("", {}),
}


class Server:
    def __init__(self, desk):
        self.command = [
            sys.executable,
            "-m",
            "teaching",
            *desk.arguments("mark", 1, "--no-browser"),
        ]
        self.start()

    def start(self):
        self.process = psutil.Popen(self.command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().split()[-1]

    def stop(self, how):
        self.process.send_signal(how)
        return self.process.communicate()[0]


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path, Canvas(people=PROOFS))
    for person, (text, attachments) in PROOFS.items():
        desk.school.hand_in(person, work(person.number).write(7, text, attachments=attachments))
    desk.grade_download()
    return desk


@pytest.fixture
def server(desk):
    server = Server(desk)
    yield server
    if server.process.poll() is None:
        server.stop(signal.SIGKILL)


@pytest.fixture
def page(browser, server):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.asked, page.errors = [], []
    page.on("request", lambda request: page.asked.append(request.url))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.goto(server.address)
    expect(page.locator("#who")).to_contain_text("of 4")
    yield page
    assert page.errors == []
    assert all(url.startswith((server.address, "data:")) for url in page.asked)
    page.close()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def go_to(page, word):
    """The order is shuffled, so walk along it."""
    press(page, *["ArrowLeft"] * 3)
    for place in range(1, 5):
        expect(page.locator("#who")).to_contain_text(f"Answer {place} of")
        if word in page.inner_text("#answer"):
            return
        press(page, "ArrowRight")
    raise AssertionError(f"no answer has {word}")


def test_marking_by_keyboard_survives_a_reload_and_a_restart(page, server, desk):
    saved, points = page.locator("#saved"), page.locator("#points")
    expect(page.locator("#questions")).to_contain_text("Question 7: 3 to mark")
    go_to(page, "Kilo")
    press(page, "3", "3")
    expect(points).to_have_text("not marked")
    press(page, "1", "2", "4", "2", "c")
    page.keyboard.type("Why is s > 0? <b>")
    press(page, "Enter")
    expect(page.locator("#comments button")).to_have_attribute("aria-pressed", "true")
    expect(saved).to_have_text("All saved")

    page.reload()
    expect(page.locator("#answer")).to_contain_text("Kilo")
    expect(points).to_have_text("2 of 4")
    expect(page.locator("#comments button")).to_have_text("QWhy is s > 0? <b>")

    go_to(page, "November")
    address = server.address
    server.stop(signal.SIGKILL)
    press(page, "3", "q", "c")
    page.keyboard.type("Hard to read.")
    press(page, "Escape", "Control+z")
    expect(saved).to_contain_text("Not saved yet")
    server.start()
    assert server.address == address
    expect(saved).to_have_text("All saved")

    # One key to an answer, as fast as they can be pressed.
    press(page, "Enter", "0", "f", "f", "f", "f")
    expect(page.locator("#notice")).to_contain_text("Every answer is marked.")
    expect(saved).to_have_text("All saved")

    deadline = time.monotonic() + 20  # the files follow, with the page still open
    while not all(row["grade"] for row in desk.table()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    assert "canvas.csv has 4 marks" in server.stop(signal.SIGINT)
    desk.send()
    assert desk.school.grades == {KIM: 18, NEIL: 17, LEE: 16, DIAZ: 16}
    assert "Why is s > 0? <b>" in desk.school.feedback[KIM]
    assert "Why is s > 0? <b>  \n  Hard to read." in desk.school.feedback[NEIL]


def test_mathematics_and_photographs_are_drawn_and_text_stays_text(page):
    go_to(page, "Kilo")
    expect(page.locator("#answer mjx-container svg")).to_have_count(2)
    expect(page.locator("#sample mjx-container").first).to_be_visible()
    go_to(page, "November")
    page.wait_for_function("() => document.querySelector('#answer img').naturalWidth === 8")
    go_to(page, "Lima")
    expect(page.locator("#answer")).to_contain_text("<script>document.title")
    assert page.locator("#answer :is(a, img, script, [style*=fixed])").count() == 0
    assert page.title() == "Homework 1: Rates"


def test_names_are_not_even_sent_until_they_are_asked_for(page, server):
    go_to(page, "Kilo")
    sent = "".join(page.request.get(url).text() for url in page.asked if "/answer/" in url)
    sent += page.request.get(f"{server.address}class").text()
    assert not any(word in sent for word in (KIM.last, KIM.number, KIM.login))
    press(page, "n")
    expect(page.locator("#who")).to_contain_text(f"Kim, Soo ({KIM.number})")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_passes_the_accessibility_checks(page, scheme):
    page.emulate_media(color_scheme=scheme)
    go_to(page, "Kilo")
    press(page, "1")
    expect(page.locator("#points")).to_have_text("1 of 4")
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def test_only_this_computer_with_the_token_gets_in(server):
    address = urlsplit(server.address)
    assert [c.laddr.ip for c in server.process.net_connections()] == ["127.0.0.1"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(f"{server.address}class").status == 200
    stranger = f"http://{address.netloc}/{'0' * 32}/"
    for request in [
        *(f"{stranger}{path}" for path in ("", "class", "page.js", "file/a/0")),
        f"http://{address.netloc}/",
        urllib.request.Request(f"{stranger}answer/a/b", b"{}", method="PUT"),
        urllib.request.Request(f"{server.address}class", headers={"Host": "example.com"}),
    ]:
        with pytest.raises(urllib.error.HTTPError, match="403"):
            opener.open(request)
