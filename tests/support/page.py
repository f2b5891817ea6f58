"""The web page, served on loopback and used as a person would."""
import base64
import io
import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
from PIL import Image

from support.browser import Browser, Point
from support.program import BUILD, ProgramTest

PAGE = BUILD / "web"
PORTRAIT, LANDSCAPE = (360, 480), (720, 300)
ACCENT = 0x5a, 0x94, 0x38  # of a lit button
BAR = 60  # the height that a row of the overlay's buttons takes
CONTROL = 2  # of a key's modifiers
NAMED_KEYS = {"Enter": ("Enter", 13), "Backspace": ("Backspace", 8), "F2": ("F2", 113),
              ",": ("Comma", 188), "-": ("Minus", 189), ".": ("Period", 190),
              "Control": ("ControlLeft", 17)}
TABLE = """new Promise(done => {
    const request = indexedDB.open("sward /");
    request.onupgradeneeded = () => request.result.createObjectStore("kept");
    request.onsuccess = () =>
        done(request.result.transaction("kept", "readwrite").objectStore("kept")); })"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        self.server.faults.get(self.path, SimpleHTTPRequestHandler.do_GET)(self)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        pass


class PageTest(ProgramTest):
    """Time stands still, so that frames are drawn only when there is cause."""

    es = 3  # with 2, the browser has no WebGL 2

    def setUp(self) -> None:
        super().setUp()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=PAGE))
        self.server.faults = {}  # by path, what answers in place of the file
        self.home = f"http://127.0.0.1:{self.server.server_port}/"
        threading.Thread(target=self.server.serve_forever, args=[0.05]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.browser = Browser(self.folder)
        self.addCleanup(self.browser.close)
        self.limit_webgl()

    def tearDown(self) -> None:
        self.settle()
        self.assertEqual(self.browser.errors(), [])

    def go_to(self, screen: tuple = PORTRAIT, **query: Any) -> str:
        """Returns what stands in for the scene once it has loaded, or failed to."""
        self.browser.set_screen(*screen)
        self.browser.run("window.isOld = true")
        words = urlencode({"time": 0, **query}, doseq=True)
        self.browser.send("Page.navigate", url=f"{self.home}?{words}")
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

    def kill_tab(self) -> None:
        self.browser.kill_tab()
        self.limit_webgl()

    def limit_webgl(self) -> None:
        if self.es == 3:
            return
        self.browser.before_each_page("""
            const usual = HTMLCanvasElement.prototype.getContext;
            HTMLCanvasElement.prototype.getContext = function (kind, options) {
                return kind === "webgl2" ? null : usual.call(this, kind, options);
            };""")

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
        self.browser.touch([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])
        self.browser.run("tapped.then(() => 0)")
        self.settle()

    def swipe(self, *steps: list[Point]) -> None:
        """Each step has a place on the canvas for each finger."""
        box = self.box("canvas")
        self.browser.touch(*[np.add(fingers, (box["x"], box["y"])) for fingers in steps])
        self.settle()

    def tap(self, x: float, y: float) -> None:
        self.swipe([(x, y)])

    def tap_beside_lit(self, rows: slice) -> None:
        """Taps the overlay's button that follows the first lit one in these rows."""
        is_lit = (self.shown()[..., :3] == ACCENT).all(axis=2)
        columns = np.flatnonzero(is_lit[rows].sum(axis=0) > 8)
        end = columns[np.append(np.diff(columns) > 12, True)][0]
        y = np.arange(len(is_lit))[rows][is_lit[rows, end]].mean()
        self.tap(end + 20, y)

    def tap_next_scene(self) -> None:
        self.tap_beside_lit(slice(BAR))

    def tap_second_tool(self) -> None:
        self.tap_beside_lit(slice(BAR, None))

    def type_shader(self, text: str) -> None:
        self.of("shader-text", "focus()")
        self.of("shader-text", "select()")
        self.browser.send("Input.insertText", text=text)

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

    def get(self, name: str) -> np.ndarray:
        return np.array(self.ask(f"get {name}").partition(" = ")[2].split(","), float)

    def offer_files(self, *files: Path, to: str = "picker") -> None:
        script = f"document.getElementById('{to}')"
        picker = self.browser.send("Runtime.evaluate", expression=script)["result"]["objectId"]
        self.browser.send("DOM.setFileInputFiles", objectId=picker, files=list(map(str, files)))

    def drop_files(self, *files: Path) -> None:
        """Folders too."""
        box = self.box("canvas")
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for step in "dragEnter", "dragOver", "drop":
            self.browser.send("Input.dispatchDragEvent", type=step, data=data,
                              x=box["x"] + 100, y=box["y"] + 100)

    def send_key(self, step: str, key: str, modifiers: int = 0) -> None:
        usual = f"{'Digit' if key.isdigit() else 'Key'}{key.upper()}", ord(key[0].upper())
        code, number = NAMED_KEYS.get(key, usual)
        text = key if len(key) == 1 else "\r" if key == "Enter" else ""
        self.browser.send("Input.dispatchKeyEvent", type=step, key=key, code=code,
                          windowsVirtualKeyCode=number, modifiers=modifiers,
                          text=text if step == "keyDown" and not modifiers else "")

    def press_keys(self, *keys: str, modifiers: int = 0) -> None:
        """Each is a character, or one of NAMED_KEYS."""
        self.of("canvas", "focus()")
        for key in keys:
            self.send_key("keyDown", key, modifiers)
            self.send_key("keyUp", key, modifiers)
            self.settle()

    def press_with_control(self, key: str) -> None:
        self.of("canvas", "focus()")
        self.send_key("keyDown", "Control", CONTROL)
        self.press_keys(key, modifiers=CONTROL)
        self.send_key("keyUp", "Control")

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
        png = base64.b64decode(self.browser.send("Page.captureScreenshot")["data"])
        box = self.box("canvas")
        edges = [round(box[edge]) for edge in ("left", "top", "right", "bottom")]
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA").crop(edges)).astype(int)
