"""The work is reached when the page cannot start, a document cannot open or nothing is kept."""
import threading
from typing import Any

import numpy as np

from support.kept import BLUE, KeptTest, width_of
from support.page import PAGE, TABLE, Handler

FIRST_BUTTON = "document.querySelector('#status button')"

# Runs window.onCall(name) before each of the program's functions, to stand in for their faults.
SPY = """{
    const usual = WebAssembly.instantiate;
    WebAssembly.instantiate = async (...parts) => {
        const {instance} = await usual(...parts);
        const spy = ([name, value]) => [name, !name.startsWith("web_") ? value
            : (...values) => (window.onCall?.(name), value(...values))];
        return {instance: {exports: Object.fromEntries(Object.entries(instance.exports).map(spy))}};
    }; }"""


class WithWork(KeptTest):
    def setUp(self) -> None:
        super().setUp()
        self.browser.before_each_page(SPY)
        self.visit()
        self.open_level()
        self.edit(11)

    def buttons(self) -> list[str]:
        return self.browser.run("[...document.querySelectorAll('#status button')]"
                                ".map(button => button.textContent)")

    def check_level(self, width: float = 11) -> None:
        self.assertEqual((self.title(), self.get("border.width")),
                         ("terrain - hill.sward *", width))
        self.assertTrue(self.shows(BLUE))


class StopScreen(WithWork):
    def check_download(self, cure: str, width: float = 11) -> None:
        self.browser.wait_for(lambda: self.buttons() == [cure, "Download my work"], cure)
        self.press_label("Download my work")
        files = self.unzipped("sward-work.zip")
        self.assertEqual(width_of(files["hill.sward"]), width)
        self.assertEqual(files["blue.png"], (self.folder / "blue.png").read_bytes())

    def test_a_bad_address_a_crash_and_a_lack_of_webgl_say_why_and_offer_a_cure(self) -> None:
        for query, cause in ({"scene": "voxels"}, "no scene 'voxels'"), ({"es": 5}, "--es"):
            self.assertIn(cause, self.go_to(**query))
            self.check_download("Start without options")
        self.reload_by(FIRST_BUTTON)
        self.assertEqual(self.title(), "terrain - hill.sward *")

        self.visit()
        self.browser.run("""window.onCall = name => {
            if (name === "web_obey") window.onCall = () => {
                window.onCall = null;
                throw new WebAssembly.RuntimeError("unreachable"); }; }""")
        self.assertEqual(self.browser.errors(), [])
        self.ask("set border.width 12")
        self.browser.wait_for(lambda: "unreachable" in self.text("status"), "the stop screen")
        self.check_download("Reload", 12)
        self.expect_rows("hill.sward: Level", "blue.png: File", *["hill.sward: Unsaved level"] * 2)

        self.browser.before_each_page("HTMLCanvasElement.prototype.getContext = () => null")
        self.browser.run("window.isOld = true")
        self.browser.navigate(self.home)
        self.assertIn("needs WebGL", self.loaded())
        self.check_download("Try again", 12)
        self.browser.forget_errors()

    def test_a_download_that_fails_or_stalls_says_so_and_can_be_tried_again(self) -> None:
        def cut_short(handler: Handler) -> None:
            handler.send_response(200)
            handler.end_headers()
            handler.wfile.write((PAGE / handler.name[1:]).read_bytes()[:5000])

        for name in "sward.js", "sward.wasm", "sward.data":
            for fault in lambda handler: handler.send_error(503), cut_short:
                self.server.faults = {f"/{name}": fault}
                self.assertRegex(self.go_to(), f"^sward did not load{name}")
                self.check_download("Try again")
        self.server.faults = {"/work.js": lambda handler: handler.send_error(503)}
        self.assertIn("did not load", self.go_to())
        self.server.faults = {}
        self.reload_by(FIRST_BUTTON)
        self.browser.forget_errors()

        goes_on = threading.Event()
        self.addCleanup(goes_on.set)
        self.server.faults = {"/sward.data": lambda handler: (goes_on.wait(), cut_short(handler))}
        self.browser.before_each_page("""{
            const usual = setTimeout;
            window.timers = [];
            window.setTimeout = (action, wait) => (timers.push(action), usual(action, wait)); }""")
        self.browser.navigate(self.home)
        self.browser.wait_until("window.timers?.length >= 2")
        self.browser.run("timers[1]()")  # the first is for the page's own scripts
        self.assertIn("slow to load", self.loaded())
        self.check_download("Try again")


class Documents(WithWork):
    def on_open(self, script: str) -> None:
        self.browser.run(f"window.onCall = name => {{ if (name === 'web_open') {{ {script} }} }}")

    def test_one_that_hangs_is_slow_or_is_refused_locks_nobody_out(self) -> None:
        heights = self.put("heights.png", np.mgrid[:32, :32][0] * 4).read_bytes()
        self.pick_files(self.folder / "heights.png")
        self.visit(scene="terrain")
        hung = self.browser.send("Target.getTargetInfo")["targetInfo"]["targetId"]
        self.on_open("console.info('hanging'); for (;;);")
        self.of("command", "value = 'scene voxel'")
        self.browser.post("Runtime.evaluate", expression="command.form.requestSubmit()")
        self.browser.wait_for_event("Runtime.consoleAPICalled")

        self.browser.open_tab()
        self.browser.before_each_page(SPY)
        self.assertIn("heights.png did not open last time", self.go_to())
        self.browser.send("Target.closeTarget", targetId=hung)
        self.press_label("Download it")
        self.assertEqual(self.downloaded("heights.png").read_bytes(), heights)
        self.ask("scene terrain")
        self.check_level()
        self.ask("scene voxel")
        self.on_open("const now = performance.now.bind(performance);"
                     "performance.now = () => now() + 60_000;")
        self.press_label("Open it")
        self.assertEqual((self.title(), self.text("status")), ("voxel - heights.png", ""))

        self.assertRegex(self.go_to(), r"heights.png is slow to open.* \d\d+ seconds")
        [world] = [entry["id"] for entry in self.stored() if entry.get("scene") == "voxel"]
        self.browser.run(f"""{TABLE}.then(table => void table.put(
            {{bytes: new Uint8Array({list(heights[:50])}), files: []}}, "content {world}"))""")
        self.press_label("Open it")
        self.assertRegex(self.text("status"), "heights.png does not open.*heights.png: ")
        self.press_label("Show the demo")
        self.assertEqual((self.title(), self.text("status")), ("voxel", ""))
        self.visit(scene="terrain")
        self.check_level()
        self.assertIn(world, [entry["id"] for entry in self.stored()])


class Storage(KeptTest):
    def set_quota(self, **size: Any) -> None:
        self.browser.send("Storage.overrideQuotaForOrigin", origin=self.home[:-1], **size)

    def warning(self) -> str:
        return self.browser.wait_for(lambda: self.text("warning"), "the warning")

    def test_a_full_one_is_said_until_there_is_room(self) -> None:
        self.set_quota(quotaSize=1)
        self.visit()
        self.open_level()
        self.assertIn("storage is full", self.warning())
        self.ask("set border.width 11")
        self.press_in_row("hill.sward: Unsaved", "Download")
        self.assertEqual(width_of(self.unzipped("hill.sward.zip")["hill.sward"]), 11)
        self.assertEqual(self.stored(), [])
        self.set_quota()
        self.browser.run("window.confirm = () => true")
        self.press_in_row("blue.png", "Delete")
        self.browser.wait_for(lambda: not self.text("warning"), "the warning to go")
        self.visit()
        self.assertEqual(self.get("border.width"), 11)
        self.assertTrue(self.shows(BLUE))

    def test_a_refusal_is_said_and_leaving_asks_first(self) -> None:
        self.browser.before_each_page("""indexedDB.open = () => {
            throw new DOMException("denied", "SecurityError"); }""")
        self.visit()
        self.assertEqual(self.text("warning"), "")
        self.open_level()
        self.assertIn("refuses storage", self.warning())
        self.ask("set border.width 11")
        self.show_pane("kept")
        self.browser.post("Page.reload")
        self.assertEqual(self.browser.wait_for_event("Page.javascriptDialogOpening")["type"],
                         "beforeunload")
        self.browser.send("Page.handleJavaScriptDialog", accept=False)
        self.assertEqual(self.get("border.width"), 11)
