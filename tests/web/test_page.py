"""What does not depend on the version of WebGL: the download, files in and out, and the screen."""
import gzip
import json
import os
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image

from bench.heightmap import hills
from support.gltf_oracle import Scene
from support.page import LANDSCAPE, PAGE, PORTRAIT, PageTest
from support.program import ROOT, ProgramTest, psnr

MOST_BYTES = 3_000_000
MOST_THEME_BYTES = 1_000_000
TRIANGLE = [[[0, 0], [100, 0], [0, 100]]]


class Download(ProgramTest):
    def check_size(self, what: str, files: set[Path], most: int) -> None:
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
        if "SWARD_FIGURES" in os.environ:
            print(f"{what} is {size} bytes, gzipped")
        self.assertLessEqual(size, most, what)

    def test_every_file_together_is_small(self) -> None:
        """But for the art that test_themes.py shows to be fetched only when it is needed."""
        later = {*PAGE.glob("themes/*/*"), *PAGE.glob("originals/**/*")}
        self.check_size("the page", {*PAGE.rglob("*")} - later, MOST_BYTES)

    def test_each_theme_is_small(self) -> None:
        for theme in (PAGE / "themes").iterdir():
            self.check_size(theme.name, {*theme.iterdir()}, MOST_THEME_BYTES)

    def test_pixel_art_keeps_its_colours(self) -> None:
        for painted in (ROOT / "assets/themes/pixel").glob("*.png"):
            ours, theirs = (np.asarray(Image.open(file).convert("RGBA").convert("RGBa"))
                            for file in (PAGE / "themes/pixel" / painted.name, painted))
            np.testing.assert_array_equal(ours, theirs, painted.name)


class Page(PageTest):
    def drop(self, name: str, text: str) -> None:
        self.browser.run(f"""{{
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([{json.dumps(text)}], {json.dumps(name)}));
            canvas.dispatchEvent(new DragEvent("drop", {{dataTransfer, bubbles: true}})); }}""")

    def test_the_browser_decodes_text_and_matches_names(self) -> None:
        self.visit(set="view=albedo")
        for encoding, key in ("cp1252", "clé€"), ("utf-16", "clé😀"), ("utf-16-be", "草"), \
                ("utf-32", "😀é"):
            text = '{"format":"sward","version":1,' + " " * 5001 + f'"{key}":1}}'
            self.offer_files(self.put(f"{encoding}.sward", text.encode(encoding)))
            self.browser.wait_for(lambda: f"{encoding}.sward:" in self.text("log"), "a complaint")
            self.assertIn(f"unknown key '{key}'", self.text("log"))
        level = {"format": "sward", "version": 1, "shapes": [{"rings": TRIANGLE}],
                 "styles": [{"name": "default", "fill": "Érde.png"}]}
        self.pick_files(self.put("erde.png", np.full((2, 2, 4), 255)), self.put("a.sward", level))
        self.assertIn("erde.png stands in for", self.text("log"))

    def count_frames(self) -> None:
        """Those that are drawn while it is busy, with the time that each took."""
        self.browser.run("""window.busyFrames = []; let last = performance.now();
            requestAnimationFrame(function count() {
                const now = performance.now();
                if (canvas.ariaBusy === "true") busyFrames.push(now - last);
                last = now;
                requestAnimationFrame(count); })""")

    def check_frames(self, job: str) -> None:
        gaps = self.browser.run("busyFrames.splice(0)")
        if "SWARD_FIGURES" in os.environ:
            print(f"{job}: {len(gaps)} frames in {sum(gaps):.0f} ms, the longest {max(gaps):.0f}")
        self.assertGreater(len(gaps), 5)

    def test_frames_go_on_while_a_large_heightmap_opens_and_a_part_is_exported(self) -> None:
        self.visit(set=["quality=low", "voxel.detail=3"])  # by default it is open in five frames
        self.count_frames()
        self.pick_files(hills(self.folder, 2049))
        self.assertNotIn("%", self.text("log"))
        self.assertTrue(self.ask("stats").startswith("voxel"))
        self.check_frames("opening")
        self.assertGreater(len(np.unique(self.screenshot()[..., 1])), 50)
        self.set_all("export.to 100,999,100", "export.resolution 4")
        self.assertNotRegex(self.ask("export part.glb"), "[%\r\x1b]")
        scene = Scene(self.downloaded("part.glb"))
        self.check_frames("exporting")
        self.assertTrue(100 < len(scene.all_corners()) < 20000)
        self.assertIn("normalTexture", scene.material(scene.parts[0]))

    def test_files_go_in_and_out_and_can_be_forgotten(self) -> None:
        self.browser.note_requests()
        self.visit(set="view=albedo")
        markup = "<img src=x onerror=alert(1)>.svg"
        self.drop(markup, "not a level")
        self.assertIn(markup, self.browser.wait_for(lambda: self.text("log"), "the complaint"))
        self.assertEqual(self.of("log", "childElementCount"), 0)

        self.drop("côte.json", json.dumps(TRIANGLE))
        self.browser.wait_until("document.title.endsWith('côte.json')")
        self.tap_controls("Menu", "Export", "Format", "Wavefront OBJ", "Export")
        with zipfile.ZipFile(self.downloaded("côte.obj.zip")) as archive:
            self.assertIsNone(archive.testzip())
            self.assertIn("mtllib côte.mtl", archive.read("côte.obj").decode())
            lines = archive.read("côte.mtl").decode().splitlines()
            maps = {line.split()[-1] for line in lines if line.startswith("map_")}
            self.assertEqual(maps, {name for name in archive.namelist() if name.endswith(".png")})
            self.assertTrue(maps)

        self.put("ramp.png", np.dstack([*np.mgrid[:32, :32] * 8, np.zeros((32, 32))]))
        self.sward("convert", "ramp.png", "ramp.pvr", "--format", "etc1")
        self.sward("convert", "ramp.pvr", "box.glb")
        for name in "ramp.pvr", "box.glb":
            self.pick_files(self.folder / name)
            self.lose_and_restore_context()  # the PVR needs an extension, which is lost too
            picture = self.screenshot()
            desktop = self.render(name, "--set", "view=albedo",
                                  size="{1}x{0}".format(*picture.shape))
            self.assertGreater(psnr(picture, desktop), 35, name)

        eye, target = self.get("camera.eye"), self.get("camera.target")
        self.swipe([(100, 200)], [(120, 200)], [(160, 200)])
        turned = self.get("camera.eye")
        self.assertGreater(np.linalg.norm(turned - eye), 0.1 * np.linalg.norm(eye - target))
        np.testing.assert_allclose(*np.linalg.norm([turned - target, eye - target], axis=1), 0.01)

        self.press("show-kept")
        self.browser.leave_by("window.confirm = () => true; forget.click()")
        self.browser.wait_until("document.title === 'sward - terrain'")
        with self.subTest("no request leaves the server"):
            self.assertEqual({url.removeprefix("blob:")[:len(self.home)]
                              for url in self.browser.requests()}, {self.home})

    def frame_count(self) -> int:
        return int(self.ask("stats").split("frame ")[1].split()[0])

    def set_hidden(self, is_hidden: bool) -> None:
        """Headless Chromium has no other tab to show, so the page is only told so."""
        self.browser.run(f"""
            Object.defineProperty(document, "hidden", {{value: {json.dumps(is_hidden)},
                                                        configurable: true}});
            document.dispatchEvent(new Event("visibilitychange"))""")

    def check_screen(self, screen: tuple, ratio: float, used: float) -> None:
        self.browser.set_screen(*screen, ratio)
        self.settle()
        box = self.box("canvas")
        self.assertGreater(box["width"] * box["height"], 0.85 * screen[0] * screen[1])
        size = self.ask("stats").split()[1].strip(",").split("x")
        np.testing.assert_allclose(np.array(size, int) / used, (box["width"], box["height"]),
                                   atol=1)
        for button in "show-kept", "show-shaders", "show-console":
            self.assertGreaterEqual(min(self.box(button)[side] for side in ("width", "height")), 44)

    def test_the_canvas_follows_the_screen_and_rests_when_hidden(self) -> None:
        self.visit(set="view=uv")
        with self.subTest("pixel ratios"):
            self.check_screen(PORTRAIT, 3, 2)
            self.check_screen(LANDSCAPE, 1.5, 1.5)
        for screen in LANDSCAPE, PORTRAIT:
            self.check_screen(screen, 1, 1)

        self.set_hidden(True)
        before = self.frame_count()
        self.ask("set view wire")
        self.assertEqual(self.frame_count(), before)
        self.set_hidden(False)
        self.assertGreater(self.frame_count(), before)
