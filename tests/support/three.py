"""Drawing the exports in a test's folder in Chromium, with tests/engines/viewer.js."""
import base64
import json
import shutil
from typing import Any

from support.chromium import Chromium
from support.engines import HERE, EngineTest
from support.page import serve
from support.program import BUILD

PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="importmap">
{"imports": {"three": "./node_modules/three/build/three.module.js"}}</script><body>"""


class Viewer:
    def __init__(self, test: EngineTest) -> None:
        self.test = test
        test.put("index.html", PAGE)
        shutil.copy(HERE / "viewer.js", test.folder)
        (test.folder / "node_modules").symlink_to(BUILD / "npm" / "node_modules")
        server = serve(test, test.folder)
        self.browser = Chromium(test.folder)
        test.addCleanup(self.browser.close)
        self.browser.navigate(f"http://127.0.0.1:{server.server_port}/")
        self.browser.wait_until("location.port && document.readyState == 'complete'")

    def draw(self, function: str, stem: str, shots: list[dict], *more: Any) -> None:
        """Saves each shot under its `file`."""
        arguments = json.dumps([stem, shots, *more])
        urls = self.browser.run(f"import('./viewer.js').then(m => m.{function}(...{arguments}))")
        self.test.assertEqual(self.browser.errors(), [])
        for shot, url in zip(shots, urls):
            self.test.put(shot["file"], base64.b64decode(url.split(",")[1]))
