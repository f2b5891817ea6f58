"""The page as an installed app: with no server, and when the server has a new build."""
import gzip
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from PIL import Image

from support.kept import BLUE, KeptTest
from support.page import PAGE, TABLE
from support.program import ROOT

MOST_BYTES = 3_000_000

# As on a busy machine: no write can end until a second after the next click.
HOLD_STORAGE = f"""{TABLE}.then(table => {{
    let isHeld = true;
    addEventListener("click", () => setTimeout(() => isHeld = false, 1000), true);
    (function hold() {{ if (isHeld) table.count().onsuccess = hold; }})(); }})"""


class Offline(KeptTest):
    has_worker = True

    def first_visit(self) -> None:
        self.visit(set=["view=albedo", "theme=pixel"])
        self.browser.wait_until("navigator.serviceWorker.controller?.state === 'activated'")

    def wait_for_the_theme_to_be_kept(self) -> None:
        self.browser.wait_until(f"""caches.keys().then(([name]) => caches.open(name))
            .then(cache => cache.keys()).then(all => all.filter(({{url}}) => url.includes("pixel"))
            .length === {len([*(PAGE / "themes/pixel").iterdir()])})""")

    def test_it_installs_from_one_small_download_and_works_with_its_server_stopped(self) -> None:
        self.first_visit()
        sent = Counter(name for name, status in self.server.answers
                       if status == 200 and not name.startswith("/themes/"))
        self.assertLessEqual(
            sum(count * len(gzip.compress((PAGE / (name[1:] or "index.html")).read_bytes(), 6))
                for name, count in sent.items()), MOST_BYTES)
        with self.subTest("the browser's verdict on the manifest"):
            self.assertEqual(self.browser.send("Page.getAppManifest")["errors"], [])
        app = self.browser.run("fetch(document.querySelector('[rel=manifest]').href)"
                               ".then(manifest => manifest.json())")
        self.assertEqual((app["name"], app["display"]), ("sward", "standalone"))
        self.assertEqual([icon["sizes"] for icon in app["icons"]],
                         ["%dx%d" % Image.open(PAGE / icon["src"]).size for icon in app["icons"]])
        self.assertLessEqual({"192x192", "512x512"}, {icon["sizes"] for icon in app["icons"]})
        self.open_level()
        self.edit(11)
        self.wait_for_the_theme_to_be_kept()

        self.server.shutdown()
        self.server.server_close()
        self.browser.clear_cache()
        self.browser.kill_tab()
        self.visit(set=["view=albedo", "theme=pixel", "quality=low"])
        self.assertEqual((self.title(), self.get("border.width")), ("terrain - hill.sward *", 11))
        self.assertTrue(self.shows(BLUE))
        self.assertEqual(self.browser.errors(), [])
        self.ask("set theme meadow")
        self.assertRegex(self.ask("export a.glb"), "(?s)saved a.glb.*no connection")
        self.assertEqual(self.downloaded("a.glb").read_bytes()[:4], b"glTF")
        self.browser.forget_errors()  # of the originals that did not come
        self.assertEqual((self.ask("scene model"), self.title()), ("", "model"))

    def new_build(self) -> Path:
        """Two of its modules say that they are new."""
        source = shutil.copytree(ROOT / "platforms/web/page", self.folder / "source")
        for name in "main.js", "zip.js":
            with open(source / name, "a") as file:
                file.write("window.newModules = (window.newModules ?? 0) + 1;\n")
        page = shutil.copytree(PAGE, self.folder / "new")
        subprocess.run([sys.executable, ROOT / "platforms/web/stamp.py", source, page], check=True)
        return page

    def update(self) -> str:
        """The state that the server's worker ends in."""
        return self.browser.run("""navigator.serviceWorker.ready.then(each => new Promise(
            (done, fail) => {
                each.onupdatefound = () => each.installing.onstatechange = ({target: {state}}) =>
                    ["redundant", "activated"].includes(state) && done(state);
                each.update().catch(fail); }))""")

    def test_a_new_build_is_taken_whole_or_not_at_all_and_the_work_stays(self) -> None:
        self.first_visit()
        self.open_level()
        self.edit(11)
        self.wait_for_the_theme_to_be_kept()  # or its files would be among the update's
        self.server.page = self.new_build()
        whole = (self.server.page / "zip.js").read_bytes()
        shutil.copy(PAGE / "zip.js", self.server.page)  # as while it is being uploaded
        self.assertEqual(self.update(), "redundant")
        self.assertTrue(self.of("update", "hidden"))
        self.assertNotIn("newModules", self.browser.run("""fetch(".").then(page => page.text())
            .then(text => fetch(text.match(/main\\.js\\?\\w+/)[0])).then(main => main.text())"""))

        (self.server.page / "zip.js").write_bytes(whole)
        self.server.answers.clear()
        self.assertEqual(self.update(), "activated")
        self.assertEqual({name for name, _ in self.server.answers},
                         {"/worker.js", "/index.html", "/main.js", "/zip.js"})
        self.browser.wait_until("!update.hidden")
        self.browser.run(HOLD_STORAGE)
        self.ask("set border.width 12")
        self.reload_by("document.getElementById('take-update')")
        self.assertEqual(self.browser.run("window.newModules"), 2)
        self.assertEqual((self.title(), self.get("border.width")), ("terrain - hill.sward *", 12))
        self.assertTrue(self.shows(BLUE))
