"""Firefox as a touch phone, on an X server of its own, driven by WebDriver BiDi."""
import base64
import json
import os
import re
import signal
import subprocess
from pathlib import Path
from typing import Any, Callable, Sequence

from support.browser import CONTROL, PATIENCE, SHIFT, Browser, Point, as_json
from support.desktop import start_xvfb
from support.program import environment

# It looks up no names, and those of its services that would try are off as well.
NO_BACKGROUND_NETWORKING = {
    "network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1", "browser.region.network.url": "",
    **dict.fromkeys([
        "network.captive-portal-service.enabled", "network.connectivity-service.enabled",
        "app.normandy.enabled", "app.update.auto", "extensions.update.enabled",
        "extensions.getAddons.cache.enabled", "extensions.systemAddon.update.enabled",
        "browser.safebrowsing.malware.enabled", "browser.safebrowsing.phishing.enabled",
        "browser.safebrowsing.downloads.enabled", "browser.newtabpage.enabled",
        "datareporting.healthreport.uploadEnabled", "datareporting.policy.dataSubmissionEnabled",
        "datareporting.usage.uploadEnabled", "dom.push.connection.enabled",
        "media.gmp-manager.updateEnabled"], False)}
PREFERENCES = {
    **NO_BACKGROUND_NETWORKING, "webgl.force-enabled": True, "dom.w3c_touch_events.enabled": 1,
    "ui.primaryPointerCapabilities": 1, "ui.allPointerCapabilities": 1,  # coarse
    "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": False,
    "browser.startup.page": 0, "dom.ipc.processPrelaunch.enabled": False}
NAMED_KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008",
              "Control": "\ue009", "Escape": "\ue00c", "PageDown": "\ue00f", "ArrowDown": "\ue015",
              "F2": "\ue032"}


class Firefox(Browser):
    def __init__(self, folder: Path, first_script: str = "") -> None:
        import websocket  # which only this browser's tests install
        super().__init__(folder)
        self.downloads.mkdir()
        self.profile = folder / "profile"
        self.profile.mkdir()
        preferences = {**PREFERENCES, "browser.download.dir": str(self.downloads)}
        (self.profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items()))
        self.server, display = start_xvfb("1280x900x24")
        self.log = self.profile / "output"
        with open(self.log, "w") as log:
            self.process = subprocess.Popen(
                [os.environ.get("FIREFOX", "firefox-esr"), "--no-remote", "--profile", self.profile,
                 "--remote-debugging-port=0", "about:blank"], stdin=subprocess.DEVNULL, stdout=log,
                stderr=log, start_new_session=True, env=environment({
                    "DISPLAY": display, "HOME": str(self.profile), "NO_AT_BRIDGE": "1",
                    "DBUS_SESSION_BUS_ADDRESS": "disabled:", "MOZ_CRASHREPORTER_DISABLE": "1",
                    "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "MOZ_LOG": "PageMessages:5"}))
        self.sent = self.read_from = 0
        self.events: list[dict] = []
        try:
            address = self.wait_for(lambda: re.search(r"ws://\S+", self.log.read_text()), "Firefox")
            self.socket = websocket.create_connection(
                f"{address[0]}/session", PATIENCE, suppress_origin=True, http_no_proxy=["*"],
                skip_utf8_validation=True)
            self.ask("session.new", capabilities={})
            self.ask("session.subscribe", events=["log.entryAdded"])
            self.before_each_page(first_script)
            self.open_tab()
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.server.terminate()
        self.server.wait()

    def close(self) -> None:
        self.stop()
        self.socket.shutdown()

    def ask(self, method: str, **parameters: Any) -> dict:
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": parameters}))
        while (message := json.loads(self.socket.recv())).get("id") != self.sent:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}: {message['message']}")
        return message["result"]

    def open_tab(self) -> None:
        self.session = self.ask("browsingContext.create", type="tab")["context"]

    def use_tab(self, session: Any) -> None:
        self.session = session
        self.ask("browsingContext.activate", context=session)

    def kill_tab(self) -> None:
        """With any other tab of the page."""
        killed = 0
        for folder in Path("/proc").glob("[0-9]*"):
            try:
                if (os.getsid(int(folder.name)) == self.process.pid and
                        (folder / "comm").read_text().startswith("Isolated Web")):
                    os.kill(int(folder.name), signal.SIGKILL)
                    killed += 1
            except (ProcessLookupError, FileNotFoundError):
                pass
        assert killed, "Firefox has no process for the page"
        self.open_tab()

    def before_each_page(self, script: str) -> None:
        self.ask("script.addPreloadScript", functionDeclaration=f"() => {{ {script} }}")

    def navigate(self, url: str) -> None:
        self.ask("browsingContext.navigate", context=self.session, url=url, wait="interactive")

    def evaluate(self, script: str) -> dict:
        done = self.ask("script.evaluate", expression=script, awaitPromise=True,
                        target={"context": self.session})
        if done["type"] == "exception":
            raise RuntimeError(f"{script}: {done['exceptionDetails']['text']}")
        return done["result"]

    def run(self, script: str) -> Any:
        return json.loads(self.evaluate(as_json(script))["value"])

    def errors(self) -> list:
        """BiDi leaves out the browser's own warnings, such as WebGL's, so its log is read too."""
        entries = [each["params"] for each in self.events if each.get("method") == "log.entryAdded"]
        return [*(entry["text"] for entry in entries if entry["level"] in ("error", "warn")),
                *re.findall(r".*JavaScript Warning.*(?:WebGL warning|WEBGL_).*",
                            self.log.read_text()[self.read_from:])]

    def forget_errors(self) -> None:
        self.run("0")
        self.events.clear()
        self.read_from = len(self.log.read_text())

    def set_screen(self, width: int, height: int, ratio: float = 1) -> None:
        self.ask("browsingContext.setViewport", context=self.session, devicePixelRatio=ratio,
                 viewport={"width": width, "height": height})

    def screenshot(self) -> bytes:
        return base64.b64decode(
            self.ask("browsingContext.captureScreenshot", context=self.session)["data"])

    def drag(self, kind: str, steps: Sequence[Sequence[Point]]) -> None:
        sources = []
        for finger, places in enumerate(zip(*steps)):
            first, *rest = ({"type": "pointerMove", "x": float(x), "y": float(y), "duration": 0}
                            for x, y in places)
            sources.append({"type": "pointer", "id": f"{kind} {finger}",
                            "parameters": {"pointerType": kind},
                            "actions": [first, {"type": "pointerDown", "button": 0}, *rest,
                                        {"type": "pointerUp", "button": 0}]})
        self.ask("input.performActions", context=self.session, actions=sources)

    def touch(self, *steps: Sequence[Point]) -> None:
        self.drag("touch", steps)

    def press(self, point: Point) -> None:
        """With the mouse, since BiDi's taps make no clicks."""
        self.drag("mouse", [[point]])

    def key(self, is_down: bool, key: str, modifiers: int = 0) -> None:
        held = [name for name, bit in (("Control", CONTROL), ("Shift", SHIFT))
                if modifiers & bit and name != key]
        self.ask("input.performActions", context=self.session, actions=[{
            "type": "key", "id": "keys",
            "actions": [{"type": "keyDown" if is_down else "keyUp",
                         "value": NAMED_KEYS.get(name, name)}
                        for name in ([*held, key] if is_down else [key, *held])]}])

    def set_files(self, element: str, files: Sequence[Path]) -> None:
        if any(file.is_dir() for file in files):
            self.lacks("pick a folder")
        self.ask("input.setFiles", context=self.session, files=list(map(str, files)),
                 element={"sharedId": self.evaluate(element)["sharedId"]})

    def answer_picker(self, opener: Callable[[], None], files: Sequence[Path]) -> None:
        """The dialog is kept shut, since BiDi cannot close it."""
        self.run("""window.opened = null; addEventListener("click", function note(event) {
            if (event.target.type !== "file" || !navigator.userActivation.isActive) return;
            event.preventDefault();
            window.opened = event.target;
            removeEventListener("click", note, true); }, true)""")
        opener()
        self.wait_until("Boolean(opened)")
        self.set_files("opened", files)
