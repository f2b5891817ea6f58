"""Three whole trips by touch alone, on a phone held either way. Controls are found by label."""
import json
from pathlib import Path

import numpy as np

from support.gltf import Gltf
from support.gltf_oracle import Scene
from support.kept import BLUE, GREEN, RED, KeptTest, has_colour

FACES = "px", "nx", "py", "ny", "pz", "nz"


class Portrait(KeptTest):
    screen = 360, 640

    def start(self) -> None:
        self.visit(self.screen, set=["view=albedo", "quality=low"])

    def middle_of(self, colour: tuple) -> np.ndarray:
        return np.argwhere((abs(self.shown()[..., :3] - colour) < 30).all(axis=2)).mean(0)[::-1]

    def wait_for_title(self, title: str) -> None:
        self.browser.wait_for(lambda: self.title() == title, title)
        self.settle()

    def open_files(self, *files: Path) -> None:
        self.tap_control("Menu")
        self.answer_picker("Open", *files)
        self.browser.wait_for(lambda: self.title().endswith(files[-1].name), "the document")
        self.settle()

    def fill_slot(self, slot: str, colour: tuple, *files: Path) -> None:
        self.tap_control("Settings")
        if len(files) > 1:
            self.tap_control(slot, "panel")
            self.answer_picker("Images, or a ZIP", *files)
        else:
            self.answer_picker(slot, *files, group="panel")
        self.browser.wait_for(lambda: any(
            entry["path"].endswith((files[0].name, slot.lower().replace(" ", "-")))
            for entry in self.stored()), "the art to be kept")
        self.tap_control("Close", "panel")
        self.assertTrue(has_colour(self.shown(), colour), slot)

    def write(self, command: str, button: str, stem: str) -> None:
        """The name is typed as by a phone's keyboard, which sends text and no keys."""
        self.tap_controls("Menu", command)
        self.assertEqual(self.browser.run("document.activeElement.tagName"), "INPUT")
        self.browser.insert_text(stem)
        self.tap_control(button)

    def test_a_level_is_drawn_dressed_saved_exported_and_opened_again(self) -> None:
        self.start()
        self.tap_controls("Menu", "New level", "Draw")
        box = self.box("canvas")
        for corner in (-70, -30), (70, -30), (0, 40), (-70, -30):
            self.tap(*np.add((box["width"] / 2, box["height"] * 0.4), corner))
        self.fill_slot("Fill", BLUE, self.image("blue.png", BLUE))
        self.write("Save as", "Save", "côte")
        level = json.loads(self.downloaded("côte.sward").read_text())
        self.assertEqual((len(level["shapes"][0]["rings"][0]), level["styles"][0]["fill"]),
                         (3, "blue.png"))
        self.write("Export", "Export", "mesh")
        self.assertGreater(len(Scene(self.downloaded("mesh.glb")).all_corners()), 3)

        self.tap_controls("Menu", "Close")
        self.wait_for_title("terrain")
        self.browser.wait_for(lambda: self.browser.run("sessionStorage['sward /']").count(
            '"terrain":""'), "the closing to be kept")
        self.browser.kill_tab()
        self.start()
        self.tap_controls("Menu", "Recent files")
        self.assertFalse(self.of("kept", "hidden"))
        self.press_in_row("côte.sward: Level", "Open")
        self.assertEqual(self.title(), "terrain - côte.sward")
        self.press("show-kept")
        self.assertTrue(has_colour(self.shown(), BLUE))

    def test_a_heightmap_is_tiled_sculpted_and_exported(self) -> None:
        self.start()
        self.open_files(self.put("flat.png", np.full((24, 24), 60)))
        self.fill_slot("Tiles", RED, self.image("grass.png", RED), self.image("rock.png", RED))
        self.write("Export", "Export", "flat")
        flat = Scene(self.downloaded("flat.glb")).all_corners()
        self.tap_control("Add")
        middle = self.middle_of(RED)
        self.swipe(*[[middle + (right, 0)] for right in (-15, 0, 15)])
        self.write("Export", "Export", "hill")
        hill = Scene(self.downloaded("hill.glb")).all_corners()
        self.assertGreater(hill[..., 1].max(), flat[..., 1].max())

    def test_a_model_gets_a_sky_is_picked_stamped_and_saved(self) -> None:
        self.visit(self.screen, set="quality=low")  # only the lit view has a sky
        g = Gltf()
        g.node(name="sign", mesh=g.mesh(g.square(material=g.material(g.texture("red.png")))))
        self.open_files(self.image("red.png", RED), self.put("sign.bin", g.binary),
                        self.put("sign.gltf", g.text("sign.bin")))
        self.fill_slot("Sky box", GREEN, *(self.image(f"{face}.png", GREEN) for face in FACES))
        middle = self.middle_of(RED)
        self.tap(*middle)
        self.assertRegex(self.text("mirror"), r"sign .*uv")
        self.tap_control("Stamp")
        self.tap(*middle)
        self.assertEqual(self.title(), "model - sign.gltf *")
        self.write("Save as", "Save", "marked")
        glb = self.downloaded("marked.glb").read_bytes()
        self.put("marked.png", glb[glb.index(b"\x89PNG"):])
        is_red = (self.picture("marked.png")[..., :3] == RED).all(axis=2)
        self.assertTrue(is_red.any() and not is_red.all())


class Landscape(Portrait):
    screen = 640, 360
