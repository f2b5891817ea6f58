"""The web page, served on loopback and used as a person would."""
import io
import json
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Optional
from urllib.parse import urlencode

import numpy as np
from PIL import Image

from support.browser import CONTROL, Point
from support.chromium import Chromium
from support.firefox import Firefox
from support.program import BUILD, ProgramTest
from support.webkit import WebKit

BROWSERS = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}
BROWSER = os.environ.get("SWARD_BROWSER", "chromium")
PAGE = BUILD / "web"
PORTRAIT, LANDSCAPE = (360, 480), (720, 300)
MOST_PAGES = 24
BAR = 60  # the height that a row of the overlay's buttons takes
TABLE = """new Promise(done => {
    const request = indexedDB.open("sward /");
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    request.onsuccess = () =>
        done(request.result.transaction("kept", "readwrite").objectStore("kept")); })"""
NO_WEBGL_2 = """{
    const usual = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === "webgl2" ? null : usual.call(this, kind, options);
    }; }"""
NO_WORKER = "delete Navigator.prototype.serviceWorker;"


class Handler(SimpleHTTPRequestHandler):
    @property
    def name(self) -> str:
        return self.path.partition("?")[0]

    def translate_path(self, path: str) -> str:
        self.directory = str(self.server.page)
        return super().translate_path(path)

    def log_request(self, code: Any = "-", size: Any = "-") -> None:
        self.server.answers.append((self.name, code))

    def do_GET(self) -> None:
        self.server.faults.get(self.name, SimpleHTTPRequestHandler.do_GET)(self)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # a connection that finds the queue full waits a second, or is reset


def serve(test: ProgramTest, folder: Path) -> ThreadingHTTPServer:
    """On loopback, until the test ends."""
    server = Server(("127.0.0.1", 0), Handler)
    server.page = folder
    server.answers = []  # each a path and a status
    server.faults = {}  # by path, what answers in place of the file
    threading.Thread(target=server.serve_forever, args=[0.05]).start()
    test.addCleanup(server.server_close)
    test.addCleanup(server.shutdown)
    return server


class PageTest(ProgramTest):
    """Time stands still, so that frames are drawn only when there is cause."""

    es = 3  # with 2, the browser has no WebGL 2
    has_worker = False  # without it, each visit asks the server

    def setUp(self) -> None:
        super().setUp()
        self.server = serve(self, PAGE)
        self.home = f"http://127.0.0.1:{self.server.server_port}/"
        self.browser = BROWSERS[BROWSER](self.folder, NO_WORKER * (not self.has_worker) +
                                         NO_WEBGL_2 * (self.es == 2))
        self.addCleanup(self.browser.close)

    def tearDown(self) -> None:
        if self.browser.run("Boolean(window.canvas)"):  # unless it was skipped before any visit
            self.settle()
        self.assertEqual(self.browser.errors(), [])

    def go_to(self, screen: tuple = PORTRAIT, **query: Any) -> str:
        """Returns what stands in for the scene once it has loaded, or failed to."""
        self.browser.set_screen(*screen)
        self.browser.run("window.isOld = true")
        words = urlencode({"time": 0, **query}, doseq=True)
        self.browser.navigate(f"{self.home}?{words}")
        return self.loaded()

    def loaded(self) -> str:
        self.browser.wait_until("!window.isOld && document.readyState !== 'loading' && document"
                                ".querySelector('#status')?.textContent.startsWith('Loading')"
                                " === false")
        return self.text("status")

    def visit(self, screen: tuple = PORTRAIT, **query: Any) -> None:
        self.assertEqual(self.go_to(screen, **query), "")
        self.assertEqual(self.of("canvas", "getContext('webgl2') !== null"), self.es == 3)
        self.settle()

    def settle(self) -> None:
        """Waits for two frames, and then for any job."""
        self.browser.run("new Promise(done => "
                         "requestAnimationFrame(() => requestAnimationFrame(function wait() {"
                         "canvas.ariaBusy === 'true' ? requestAnimationFrame(wait) : done(); })))")

    def of(self, name: str, script: str) -> Any:
        return self.browser.run(f"document.getElementById('{name}').{script}")

    def text(self, name: str) -> str:
        return self.of(name, "textContent")

    def box(self, name: str) -> dict:
        return self.of(name, "getBoundingClientRect().toJSON()")

    def press(self, name: str) -> None:
        """Taps one of the page's own controls."""
        self.press_element(f"document.getElementById('{name}')")

    def press_element(self, element: str) -> None:
        self.browser.wait_until(f"Boolean({element})")
        box = self.browser.run(f"""{element}.scrollIntoView({{block: "nearest"}});
                                   {element}.getBoundingClientRect().toJSON()""")
        self.browser.run("window.tapped = new Promise(done => addEventListener('click', done)); 0")
        self.browser.press((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        self.browser.run("tapped.then(() => 0)")
        self.settle()

    def swipe(self, *steps: list[Point]) -> None:
        """Each step has a place on the canvas for each finger."""
        box = self.box("canvas")
        self.browser.touch(*[np.add(fingers, (box["x"], box["y"])) for fingers in steps])
        self.settle()

    def tap(self, x: float, y: float) -> None:
        self.swipe([(x, y)])

    def controls(self) -> list[dict]:
        """Those that sward draws and that can be reached, with their middles on the canvas."""
        return self.browser.run("""[...mirror.children].map(each => {
            const [box, whole] = [each, canvas].map(it => it.getBoundingClientRect());
            return {label: each.textContent, ...each.dataset,
                    left: box.x - whole.x, top: box.y - whole.y,
                    at: [box.x + box.width / 2 - whole.x, box.y + box.height / 2 - whole.y]}; })""")

    def control(self, label: str, group: str = "") -> Optional[dict]:
        """By its label, less any colon and value."""
        return next((each for each in self.controls() if each["kind"] != "text" and
                     label in (each["label"], each["label"].partition(":")[0]) and
                     group in ("", each["group"])), None)

    def tap_control(self, label: str, group: str = "") -> None:
        """Turns the toolbar's pages, or swipes a list, until it shows."""
        for _ in range(MOST_PAGES):
            found = self.control(label, group)
            if found and "partial" not in found["states"]:
                return self.tap(*found["at"])
            rows = [each["at"] for each in self.controls()
                    if each["kind"] == "item" or each["group"] == "panel" == group]
            if len(rows) > 1:
                start = np.array(rows[len(rows) * 2 // 3])
                self.swipe(*[[start - (0, up)] for up in (0, 20, 40, 60)])
            elif turn := self.control("Next page"):
                self.tap(*turn["at"])
        self.fail(f"no {label} among {[each['label'] for each in self.controls()]}")

    def choose(self, label: str) -> None:
        """In a dialog that is about to open."""
        self.browser.wait_for(lambda: self.control("Cancel"), "the dialog")
        self.tap_control(label)

    def answer_picker(self, control: str, *files: Path, group: str = "") -> None:
        """Taps a control, which must open the browser's own picker, and picks the files there."""
        self.browser.answer_picker(lambda: self.tap_control(control, group), files)

    def tap_controls(self, *labels: str) -> None:
        for label in labels:
            self.tap_control(label)

    def type_shader(self, text: str) -> None:
        self.of("shader-text", "focus()")
        self.of("shader-text", "select()")
        self.browser.insert_text(text)

    def stored(self) -> list[dict]:
        """The entries that have reached the browser's storage."""
        return self.browser.run(f"""{TABLE}.then(table => new Promise(done => {{
            table.getAll(IDBKeyRange.bound("entry ", "entry ~")).onsuccess =
                event => done(event.target.result); }}))""")

    def lose_and_restore_context(self) -> None:
        self.browser.run("""window.gl = canvas.getContext("webgl2") ?? canvas.getContext("webgl");
                            window.loser = gl.getExtension("WEBGL_lose_context");
                            loser.loseContext()""")
        self.browser.wait_for(lambda: self.text("status"), "word of the loss")
        self.settle()
        self.browser.run("loser.restoreContext()")
        self.browser.wait_for(lambda: not self.text("status"), "the new context")
        self.settle()

    def ask(self, command: str) -> str:
        """What the command box answers."""
        self.of("log", "replaceChildren()")
        self.of("command", f"value = {json.dumps(command)}")
        self.of("console", "requestSubmit()")
        self.settle()
        self.loaded()
        return self.text("log").partition(f"> {command}")[2].strip()

    def set_all(self, *assignments: str) -> None:
        """With one frame for them all."""
        self.browser.run(f"""for (const each of {json.dumps(assignments)}) {{
            command.value = `set ${{each}}`;
            command.form.requestSubmit(); }}""")
        self.settle()

    def get(self, name: str) -> np.ndarray:
        return np.array(self.ask(f"get {name}").partition(" = ")[2].split(","), float)

    def offer_files(self, *files: Path, to: str = "picker") -> None:
        self.browser.set_files(f"document.getElementById('{to}')", files)

    def drop_files(self, *files: Path) -> None:
        """Folders too."""
        box = self.box("canvas")
        self.browser.drop_files((box["x"] + 100, box["y"] + 100), files)

    def press_keys(self, *keys: str, modifiers: int = 0) -> None:
        """Each is a character, or the DOM's name for a key."""
        self.of("canvas", "focus()")
        for key in keys:
            self.browser.key(True, key, modifiers)
            self.browser.key(False, key, modifiers)
            self.settle()

    def press_with_control(self, key: str) -> None:
        self.of("canvas", "focus()")
        self.browser.key(True, "Control", CONTROL)
        self.press_keys(key, modifiers=CONTROL)
        self.browser.key(False, "Control")

    def pick_files(self, *files: Path) -> None:
        """The last one is the one that opens."""
        self.offer_files(*files)
        self.browser.wait_until(f"document.title.endsWith({json.dumps(files[-1].name)})")
        self.settle()

    def downloaded(self, name: str) -> Path:
        """Takes it out of the way of the next of that name."""
        file = self.browser.downloads / name
        self.browser.wait_for(lambda: file.exists() and file.stat().st_size, name)
        return file.replace(self.folder / name)

    def screenshot(self) -> np.ndarray:
        """As sward saves it: the scene alone."""
        self.downloaded(name := self.ask("screenshot").rpartition("saved ")[2].split()[0])
        return self.picture(name)

    def shown(self) -> np.ndarray:
        """The canvas as the browser shows it, overlay and all, at a pixel ratio of 1."""
        self.settle()
        png = self.browser.screenshot()
        box = self.box("canvas")
        edges = [round(box[edge]) for edge in ("left", "top", "right", "bottom")]
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA").crop(edges)).astype(int)
