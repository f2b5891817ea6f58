"""WebKitGTK as a touch phone, on an X server of its own, in the window of tools/webkit_shell.py."""
import json
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable, Sequence

from support.browser import PATIENCE, Browser, Point, as_json
from support.desktop import start_xvfb
from support.program import ROOT, environment

# A hint that only Android's browsers take, and a notice of what the tests themselves do.
HARMLESS = '"interactive-widget" not recognized|loseContext: context lost'

# GTK sees no touch screen on the X server.
COARSE_POINTER = """{
    const usual = matchMedia;
    window.matchMedia = query => usual(query === "(pointer: coarse)" ? "all" : query); }"""


class WebKit(Browser):
    def __init__(self, folder: Path, first_script: str = "") -> None:
        super().__init__(folder)
        self.downloads.mkdir()
        self.profile = folder / "profile"
        self.profile.mkdir()
        self.server, display = start_xvfb("1280x900x24")
        self.log = self.profile / "output"
        self.read_from = 0
        answers, its_answers = os.pipe()
        with open(self.log, "w") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-B", ROOT / "tests/tools/webkit_shell.py", self.profile,
                 self.downloads, str(its_answers)], stdin=subprocess.PIPE, stdout=log, stderr=log,
                text=True, pass_fds=[its_answers], start_new_session=True, env=environment({
                    "DISPLAY": display, "HOME": str(self.profile), "NO_AT_BRIDGE": "1",
                    "DBUS_SESSION_BUS_ADDRESS": "disabled:", "GSETTINGS_BACKEND": "memory"}))
        os.close(its_answers)
        self.answers = open(answers)
        try:
            self.before_each_page(COARSE_POINTER + first_script)
            self.open_tab()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.communicate()
        self.answers.close()
        self.server.terminate()
        self.server.wait()

    def ask(self, method: str, *arguments: Any) -> Any:
        print(json.dumps([method, *arguments], default=str), file=self.process.stdin, flush=True)
        line = self.answers.readline() if select.select([self.answers], [], [], PATIENCE)[0] else ""
        if not line:
            raise ConnectionError(f"WebKit does not answer {method}: {self.log.read_text()}")
        answer = json.loads(line)
        if "error" in answer:
            raise RuntimeError(f"{method} {arguments}: {answer['error']}")
        return answer["value"]

    def open_tab(self) -> None:
        self.session = self.ask("open_tab")

    def use_tab(self, session: Any) -> None:
        self.session = session
        self.ask("use_tab", session)

    def kill_tab(self) -> None:
        self.ask("kill_tab")
        self.open_tab()

    def before_each_page(self, script: str) -> None:
        self.ask("before_each_page", script)

    def navigate(self, url: str) -> None:
        self.ask("navigate", url)

    def run(self, script: str) -> Any:
        return json.loads(self.ask("run", f"return {as_json(script)}"))

    def errors(self) -> list:
        lines = re.findall(r".*CONSOLE (?:[A-Z]+ )?(?:ERROR|WARN).*",
                           self.log.read_text()[self.read_from:])
        return [line for line in lines if not re.search(HARMLESS, line)]

    def forget_errors(self) -> None:
        self.run("0")
        self.read_from = len(self.log.read_text())

    def set_screen(self, width: int, height: int, ratio: float = 1) -> None:
        if ratio != 1:
            self.lacks("change the pixel ratio")
        self.ask("set_screen", width, height)
        self.wait_until(f"innerWidth === {width} && innerHeight === {height}")

    def screenshot(self) -> bytes:
        """Once the screen is still, since it may be some frames behind the page."""
        taken: list[bytes] = []

        def is_still() -> bool:
            self.run("new Promise(done => requestAnimationFrame(() => setTimeout(done, 50)))")
            self.ask("screenshot", self.profile / "screen.png")
            taken.append((self.profile / "screen.png").read_bytes())
            return taken[-3:] == taken[-1:] * 3

        self.wait_for(is_still, "a still screen")
        return taken[-1]

    def touch(self, *steps: Sequence[Point]) -> None:
        """Until the page has taken the first touch, WebKit would make the rest a scroll too."""
        first, *rest = [[(float(x), float(y)) for x, y in fingers] for fingers in steps]
        self.run(f"""{{
            const when = (kind, count) => new Promise(done => addEventListener(kind,
                ({{touches}}) => touches.length === count && done(), true));
            window.landed = when("touchstart", {len(first)});
            window.lifted = when("touchend", 0); }} 0""")
        self.ask("touch", [("BEGIN", first)])
        self.run("landed")
        self.ask("touch", [*(("UPDATE", step) for step in rest), ("END", [first, *rest][-1])])
        self.run("lifted")

    def press(self, point: Point) -> None:
        """With the mouse, since GTK makes clicks only of a real touch screen's taps."""
        self.ask("click", *point)

    def key(self, is_down: bool, key: str, modifiers: int = 0) -> None:
        self.ask("key", is_down, key, modifiers)

    def set_files(self, element: str, files: Sequence[Path]) -> None:
        self.answer_picker(lambda: self.run(f"{element}.click()"), files)

    def answer_picker(self, opener: Callable[[], None], files: Sequence[Path]) -> None:
        self.run("window.picked = new Promise(done => addEventListener('change', done, true)); 0")
        opener()
        self.wait_for(lambda: self.ask("answer_picker", files), "the picker")
        self.run("picked.then(() => 0)")  # until when WebKit opens no other
