"""The user's own files, edited by touch in each scene, on each version of WebGL."""
import json
import re

import numpy as np

from support.gltf import Gltf
from support.kept import BLOCK, BLUE, LEVEL, RED, has_colour
from support.page import LANDSCAPE, PageTest
from support.worlds import SOLID, read_world

# A level unit is a pixel.
VIEW = ["view=albedo", "camera.center=0,0", "camera.zoom=1"]
MODEL_VIEW = ["camera.eye=1,1,3", "camera.target=0.3,0.4,0"]


class WebGL2(PageTest):
    def middle(self) -> np.ndarray:
        box = self.box("canvas")
        return np.array([box["width"], box["height"]]) // 2

    def frame_level(self) -> None:
        self.set_all(*VIEW)

    def edit_level(self) -> None:
        self.pick_files(self.put("blue.png", np.full((8, 8, 3), BLUE)),
                        self.put("hill.sward", LEVEL))
        self.frame_level()
        self.assertTrue(has_colour(self.screenshot(), BLUE))
        self.tap_control("Edit")
        corner = self.middle() + BLOCK[1]
        self.swipe([corner], [corner + (20, 0)], [corner + (50, 10)])

    def edit_world(self) -> None:
        self.pick_files(self.put("flat.png", np.full((32, 32), 60)))
        self.ask("set brush.strength 1")
        self.tap_control("Add")
        self.tap(*self.middle())

    def edit_model(self) -> None:
        g = Gltf()
        g.node(name="sign", mesh=g.mesh(g.square(material=g.material(g.texture("maps/red.png")))))
        self.pick_files(self.put("red.png", np.full((64, 64, 3), RED)),
                        self.put("sign.bin", g.binary), self.put("sign.gltf", g.text("sign.bin")))
        self.set_all(*MODEL_VIEW)
        self.assertTrue(has_colour(self.screenshot(), RED))
        self.tap_control("Stamp")
        self.tap(*self.middle())
        uv = re.search(r"^sign .* uv (\S+), (\S+)", self.ask("pick")).groups()
        desktop = self.sward("pick", "sign.gltf", "--json", "--pixel", "%d,%d" % (*self.middle(),),
                             "--size", "%dx%d" % (*2 * self.middle(),),
                             *(f"--set={assignment}" for assignment in MODEL_VIEW))
        np.testing.assert_allclose(np.array(uv, float), json.loads(desktop.stdout)["uv"], atol=0.01)

    def pictures(self) -> list[np.ndarray]:
        taken = []
        for scene in "terrain", "voxel", "model":
            self.ask(f"scene {scene}")
            self.assertRegex(self.browser.run("document.title"), rf"{scene} - .* \*$")
            taken.append(self.screenshot())
        return taken

    def test_edits_outlive_a_lost_context_a_killed_tab_and_a_reload(self) -> None:
        self.visit(LANDSCAPE, set=VIEW)
        self.edit_level()
        self.edit_world()
        self.edit_model()
        edited = self.pictures()
        self.lose_and_restore_context()
        np.testing.assert_array_equal(self.pictures(), edited)

        self.browser.wait_for(lambda: self.unsaved_in_store() == 3, "the work to be kept")
        self.browser.kill_tab()
        self.visit(LANDSCAPE, set=VIEW)
        self.assertEqual(self.browser.run("document.title"), "sward - model - sign.glb *")
        self.ask("scene terrain")
        self.frame_level()
        restored = self.pictures()
        np.testing.assert_array_equal(restored[0], edited[0])
        np.testing.assert_array_equal(restored[2], edited[2])

        self.ask("scene terrain")
        self.tap_control("Edit")
        corner = self.middle() + BLOCK[0]
        self.swipe([corner], [corner - (20, 0)], [corner - (30, 0)])
        self.visit(LANDSCAPE)  # at once, before the pause after which work is kept
        self.ask("save hill.sward")
        level = json.loads(self.downloaded("hill.sward").read_text())
        np.testing.assert_allclose(level["shapes"][0]["rings"][0],
                                   [[-130, -40], [150, -30], *BLOCK[2:]], atol=1)
        self.ask("scene voxel")
        self.ask("save flat.swvox")
        heights = (read_world(self.downloaded("flat.swvox")).density >= SOLID).sum(axis=1)
        self.assertGreater(heights.max(), np.median(heights[heights > 0]))

    def unsaved_in_store(self) -> int:
        return sum(entry.get("isUnsaved", False) for entry in self.stored())


class WebGL1(WebGL2):
    es = 2
