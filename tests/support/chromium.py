"""Headless Chromium as a touch phone, driven through its DevTools pipe."""
import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
from pathlib import Path
from typing import Any, Callable, Sequence

from support.browser import PATIENCE, Browser, Point

COMMANDS_IN, ANSWERS_OUT = 3, 4  # the file descriptors that Chromium uses
FLAGS = ["--headless", "--remote-debugging-pipe", "--use-angle=swiftshader",
         "--enable-unsafe-swiftshader", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-quic", "--no-proxy-server",
         "--disable-dev-shm-usage", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
NAMED_KEYS = {"Enter": ("Enter", 13), "Backspace": ("Backspace", 8), "F2": ("F2", 113),
              ",": ("Comma", 188), "-": ("Minus", 189), ".": ("Period", 190),
              "Control": ("ControlLeft", 17), "Tab": ("Tab", 9), "Escape": ("Escape", 27),
              "ArrowDown": ("ArrowDown", 40), "PageDown": ("PageDown", 34)}


def find_chromium() -> str:
    names = os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium"
    return next(filter(None, map(shutil.which, names)))


class Chromium(Browser):
    def __init__(self, folder: Path, first_script: str = "") -> None:
        super().__init__(folder)
        self.first_script = first_script
        its_input, self.commands = os.pipe()
        self.answers, its_output = os.pipe()

        def place_pipes() -> None:
            moved = [fcntl.fcntl(end, fcntl.F_DUPFD, ANSWERS_OUT + 1)
                     for end in (its_input, its_output)]
            os.dup2(moved[0], COMMANDS_IN)
            os.dup2(moved[1], ANSWERS_OUT)

        self.process = subprocess.Popen(
            [find_chromium(), *FLAGS, f"--user-data-dir={folder / 'profile'}"], close_fds=False,
            preexec_fn=place_pipes, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        os.close(its_input)
        os.close(its_output)
        self.pending = b""
        self.sent = 0
        self.events: list[dict] = []
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        self.open_tab()

    def close(self) -> None:
        os.close(self.commands)  # at which it quits
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            os.close(self.answers)

    def open_tab(self) -> None:
        self.session = ""
        tab = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.send("Target.attachToTarget", targetId=tab, flatten=True)["sessionId"]
        for domain in "Page", "Runtime", "Log":
            self.send(f"{domain}.enable")
        self.send("Emulation.setTouchEmulationEnabled", enabled=True, maxTouchPoints=5)
        self.before_each_page(self.first_script)

    def use_tab(self, session: str) -> None:
        self.session = session
        self.send("Page.bringToFront")

    def kill_tab(self) -> None:
        self.post("Page.crash")
        self.wait_for_event("Inspector.targetCrashed")
        self.open_tab()

    def post(self, method: str, **parameters: Any) -> None:
        self.sent += 1
        session = {"sessionId": self.session} if self.session else {}
        message = {"id": self.sent, "method": method, "params": parameters, **session}
        with open(self.commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")

    def receive(self) -> dict:
        while b"\0" not in self.pending:
            is_ready = select.select([self.answers], [], [], PATIENCE)[0]
            piece = os.read(self.answers, 1 << 20) if is_ready else b""
            if not piece:
                raise ConnectionError("Chromium does not answer")
            self.pending += piece
        message, self.pending = self.pending.split(b"\0", 1)
        return json.loads(message)

    def send(self, method: str, **parameters: Any) -> dict:
        self.post(method, **parameters)
        while (message := self.receive()).get("id") != self.sent:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def run(self, script: str) -> Any:
        done = self.send("Runtime.evaluate", expression=script, awaitPromise=True,
                         returnByValue=True)
        if "exceptionDetails" in done:
            raise RuntimeError(f"{script}: {done['result']}")
        return done["result"].get("value")

    def wait_for_event(self, name: str) -> dict:
        while (message := self.receive()).get("method") != name:
            self.events.append(message)
        return message["params"]

    def take_event(self, name: str) -> dict:
        """The same, for one that may have come already."""
        for event in self.events:
            if event.get("method") == name:
                self.events.remove(event)
                return event["params"]
        return self.wait_for_event(name)

    def before_each_page(self, script: str) -> None:
        self.send("Page.addScriptToEvaluateOnNewDocument", source=script)

    def errors(self) -> list:
        """Exceptions, failed requests, console errors, and WebGL's, which it calls warnings."""
        found = []
        for event in self.events:
            method, facts = event.get("method"), event.get("params", {})
            entry = facts["entry"] if method == "Log.entryAdded" else {}
            if (method == "Runtime.exceptionThrown" or entry.get("level") == "error" or
                    "INVALID_" in entry.get("text", "") or
                    method == "Runtime.consoleAPICalled" and facts["type"] in ("error", "warning")):
                found.append(facts)
        return found

    def set_screen(self, width: int, height: int, ratio: float = 1) -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=ratio, mobile=True)

    def touch(self, *steps: Sequence[Point]) -> None:
        """They go at once, since on a busy machine a wait between them would be a long press."""
        for i, fingers in enumerate(steps):
            self.post("Input.dispatchTouchEvent", type="touchMove" if i else "touchStart",
                      touchPoints=[{"id": finger, "x": float(x), "y": float(y)}
                                   for finger, (x, y) in enumerate(fingers)])
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def press(self, point: Point) -> None:
        self.touch([point])

    def navigate(self, url: str) -> None:
        self.send("Page.navigate", url=url)

    def forget_errors(self) -> None:
        self.events.clear()

    def note_requests(self) -> None:
        self.send("Network.enable")

    def requests(self) -> list[str]:
        return [event["params"]["request"]["url"] for event in self.events
                if event.get("method") == "Network.requestWillBeSent"]

    def clear_cache(self) -> None:
        self.send("Network.clearBrowserCache")

    def screenshot(self) -> bytes:
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def key(self, is_down: bool, key: str, modifiers: int = 0) -> None:
        usual = f"{'Digit' if key.isdigit() else 'Key'}{key.upper()}", ord(key[0].upper())
        code, number = NAMED_KEYS.get(key, usual)
        text = key if len(key) == 1 else "\r" if key == "Enter" else ""
        self.send("Input.dispatchKeyEvent", type="keyDown" if is_down else "keyUp", key=key,
                  code=code, windowsVirtualKeyCode=number, modifiers=modifiers,
                  text=text if is_down and not modifiers else "")

    def insert_text(self, text: str) -> None:
        self.send("Input.insertText", text=text)

    def set_files(self, element: str, files: Sequence[Path]) -> None:
        picker = self.send("Runtime.evaluate", expression=element)["result"]["objectId"]
        self.send("DOM.setFileInputFiles", objectId=picker, files=list(map(str, files)))

    def answer_picker(self, opener: Callable[[], None], files: Sequence[Path]) -> None:
        self.send("Page.setInterceptFileChooserDialog", enabled=True)
        opener()
        self.send("DOM.setFileInputFiles", files=list(map(str, files)),
                  backendNodeId=self.take_event("Page.fileChooserOpened")["backendNodeId"])

    def drop_files(self, point: Point, files: Sequence[Path]) -> None:
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            self.send("Input.dispatchDragEvent", type=step, data=data, x=point[0], y=point[1])
