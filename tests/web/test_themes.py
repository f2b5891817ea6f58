"""The stock themes, which are fetched when they are chosen."""
import io
import json
import threading
from typing import Any

import numpy as np
from PIL import Image

from support.art import THEMES, WIDE, ArtTest
from support.kept import BLOCK
from support.models import Glb
from support.page import PAGE, Handler
from support.program import ROOT, psnr

SNOWS_GRASS = "/themes/snow/grass.png"
NOTE_FETCHES = """{
    const usual = fetch;
    window.fetch = (address, options) => {
        sessionStorage.asked = `${sessionStorage.asked ?? ""} ${address.split("?")[0]}`;
        return usual(address, options); }; }"""


def level(**more: Any) -> dict:
    return {"format": "sward", "version": 1, "shapes": [{"rings": [BLOCK]}], **more}


class ThemeTest(ArtTest):
    def setUp(self) -> None:
        super().setUp()
        self.browser.before_each_page(NOTE_FETCHES)

    def asked(self) -> list[str]:
        self.settle()
        return self.browser.run("sessionStorage.asked ?? ''").split()

    def fetched(self) -> set[str]:
        return {url.split("/")[1] for url in self.asked() if url.startswith("themes/")}

    def check_as_on_desktop(self, *words: str) -> None:
        picture = self.screenshot()
        desktop = self.render(*words, size="{1}x{0}".format(*picture.shape))
        self.assertGreater(psnr(picture[..., :3], desktop[..., :3]), 32, words)


class Choosing(ThemeTest):
    def test_only_what_a_setting_asks_for_is_fetched_and_only_once(self) -> None:
        self.visit(set=[])
        self.assertEqual(self.fetched(), set())
        self.ask("set backdrop desert")
        self.assertEqual(self.fetched(), {"desert"})
        self.check_as_on_desktop("--set", "backdrop=desert")
        self.ask("set backdrop theme")
        for name in "pixel", "desert", "cave":
            self.ask(f"set theme {name}")
            self.check_as_on_desktop("--set", f"theme={name}")
        self.assertEqual(self.fetched(), {"pixel", "desert", "cave"})
        self.assertEqual(self.asked().count("themes/desert/grass.png"), 1)
        self.visit(set="theme=snow")
        self.check_as_on_desktop("--set", "theme=snow")

    def test_a_document_and_its_styles_bring_theirs(self) -> None:
        self.visit(set=[])
        shapes = [{"rings": [BLOCK]}, {"rings": [np.add(BLOCK, (0, 150)).tolist()], "style": "low"}]
        self.pick_files(self.put("two.sward", level(
            shapes=shapes, settings={"theme": "snow"}, styles=[{"name": "low", "theme": "pixel"}])))
        for _ in range(2):
            self.assertEqual(self.fetched(), {"snow", "pixel"})
            self.check_as_on_desktop("two.sward")
            self.assertEqual(self.title(), "terrain - two.sward")
            self.visit(set=[])

    def test_swatches_show_each_before_it_is_fetched(self) -> None:
        self.visit(WIDE)
        self.open_slot("theme")
        previews = self.swatch_colours(THEMES)
        self.assertEqual(self.fetched(), set())
        for name in THEMES[1:]:
            self.tap_control(name)
            self.assertIn(name, self.fetched())
        self.assertGreater(np.ptp(previews, axis=0).min(), 40)
        np.testing.assert_allclose(previews, self.swatch_colours(THEMES), atol=8)

    def test_save_theme_downloads_the_folder(self) -> None:
        self.visit(WIDE, set=["view=albedo", "theme=pixel"])
        self.press_keys("F2")
        self.tap_control("Save theme")
        for name, content in self.unzipped("level.theme.zip").items():
            self.put(name, content)
        for file in (PAGE / "themes/pixel").glob("*.png"):
            self.assertEqual((self.folder / "level.theme" / file.name).read_bytes(),
                             file.read_bytes())
        self.check_as_on_desktop("--set", "view=albedo", "--set", "theme=level.theme")


class Originals(ThemeTest):
    def originals(self) -> list[str]:
        return [url for url in self.asked() if url.startswith("originals/")]

    def check_lossless(self, name: str, *words: str) -> None:
        self.sward("convert", ROOT / "assets/demo.svg", "desktop.glb", *words)
        ours, theirs = (
            [np.asarray(Image.open(io.BytesIO(glb.view(image["bufferView"])))).tobytes()
             for image in glb.json["images"]]
            for glb in (Glb(self.downloaded(name)), Glb(self.folder / "desktop.glb")))
        self.assertTrue(ours == theirs and len(ours) > 5)

    def test_an_export_fetches_them_once(self) -> None:
        self.visit(set=[])
        self.assertEqual(self.originals(), [])
        self.press_with_control("e")
        self.check_lossless("level.glb")
        self.assertEqual(self.title(), "terrain")
        for line in "set theme desert", "set export.backdrop true", "export b.glb":
            self.ask(line)
        self.check_lossless("b.glb", "--set", "theme=desert", "--set", "export.backdrop=true")
        fetched = self.originals()
        self.assertEqual(len(fetched), len(set(fetched)))
        self.assertFalse([url for url in fetched if "snow" in url or "tiles" in url])

    def test_nothing_is_exported_without_them(self) -> None:
        self.visit(set=[])
        self.server.faults["/originals/grass.png"] = lambda handler: handler.send_error(503)
        self.assertRegex(self.ask("export a.glb"), "Nothing was exported.*grass.png.*503")
        self.assertFalse(list(self.browser.downloads.glob("*")))
        self.browser.forget_errors()
        self.server.faults.clear()
        self.ask("export a.glb")
        self.check_lossless("a.glb")


class Missing(ThemeTest):
    def check_refuses(self, *files: str) -> None:
        for name in files:
            self.assertRegex(self.ask(f"export {name}"), "not written.* snow .*not arrived")
        self.assertFalse(list(self.browser.downloads.glob("*")))

    def expect_failure(self, cause: str) -> None:
        self.browser.wait_for(lambda: self.text("status"), "word of the failure")
        self.assertRegex(self.text("status"), f"^The snow theme did not load.*grass.png.*{cause}")
        self.browser.forget_errors()
        self.browser.run("delete sessionStorage.asked")

    def test_a_failure_is_told_blocks_exports_and_can_be_retried(self) -> None:
        def send_a_page(handler: Handler) -> None:
            handler.path = "/index.html"
            handler.do_GET()

        self.visit(set=[])
        self.server.faults[SNOWS_GRASS] = lambda handler: handler.send_error(503)
        self.ask("set theme snow")
        self.expect_failure("503")
        self.press_label("Go on without it")
        self.check_refuses("a.glb", "a.theme")
        self.assertEqual((self.fetched(), self.text("status")), (set(), ""))

        self.ask("set theme meadow")
        self.server.faults[SNOWS_GRASS] = send_a_page
        self.ask("set theme snow")
        self.expect_failure("damaged")
        del self.server.faults[SNOWS_GRASS]
        self.press_label("Try again")
        self.check_as_on_desktop("--set", "theme=snow")
        self.assertIn("saved a.glb", self.ask("export a.glb"))

    def test_work_goes_on_while_one_is_slow_and_keeps_nothing_of_the_stand_in(self) -> None:
        def obey(line: str, answer: str) -> None:
            """Without waiting for the theme."""
            self.of("command", f"value = {json.dumps(line)}")
            self.of("console", "requestSubmit()")
            self.browser.wait_for(lambda: answer in self.text("log"), answer)

        may_answer = threading.Event()
        self.addCleanup(may_answer.set)
        self.server.faults["/themes/pixel/grass.png"] = lambda handler: (
            may_answer.wait(), super(Handler, handler).do_GET())
        self.visit(set=[])
        self.pick_files(self.put("block.sward", level()))
        obey("set theme pixel", "Fetching the pixel theme")
        obey("export a.glb", "has not arrived")
        obey("save early.sward", "saved early.sward")
        self.downloaded("early.sward")
        may_answer.set()
        self.settle()
        np.testing.assert_array_equal(self.render("early.sward"),
                                      self.render("block.sward", "--set", "theme=pixel"))
        self.set_all("camera.center 0,0", "camera.zoom 1")  # its home was framed by the meadow
        self.check_as_on_desktop("early.sward", "--set=camera.center=0,0", "--set=camera.zoom=1")
