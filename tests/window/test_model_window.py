"""Picking and stamping in the real window."""
import json

import numpy as np

from support.desktop import Desktop, WindowTest, wait_for
from support.gltf import Gltf
from support.program import sets

BLUE, GREEN = (40, 90, 220), (40, 200, 90)
# The square is 240 pixels wide, about the middle of the window.
CAMERA = sets({"camera.eye": "0,0,2", "camera.target": "0,0,0", "camera.fov": 90, "view": "albedo",
               "stamp.size": 0.3})


class ModelWindow(WindowTest):
    def start(self) -> Desktop:
        self.put("paint.png", np.full((60, 60, 3), BLUE))
        g = Gltf()
        g.node(name="sign", mesh=g.mesh(g.square(material=g.material(g.texture("paint.png")))))
        self.put("sign.gltf", g.text())
        return self.open("sign.gltf", *CAMERA)

    def test_the_pointer_picks_and_the_inset_shows_it(self) -> None:
        d = self.start()
        d.do("mousemove", 600, 20)
        self.assertEqual(d.ask("pick"), "nothing")
        empty = d.pixel(40, 200)
        d.do("mousemove", 381, 181)
        self.assertRegex(d.ask("pick"),
                         r"^sign +triangle \d +uv 0.756, 0.256 +texel 45, 15 +#285adcff$")
        d.wait_for_pixel(40, 200, BLUE)
        self.assertGreater(min(d.pixel(14 + 137, 280)),
                           150)  # the cross-hair, 0.756 of the way across
        d.do("key", "i")
        d.wait_for_pixel(40, 200, empty)

    def test_a_crowded_layout_does_not_hide_the_texture(self) -> None:
        self.put("paint.png", np.full((60, 60, 3), BLUE))
        g = Gltf()
        paint = g.material(g.texture("paint.png"))
        uvs = np.random.default_rng(1).random((3000, 2))
        crowd = g.primitive(np.c_[uvs, np.full(len(uvs), -1)], TEXCOORD_0=uvs, material=paint)
        g.node(mesh=g.mesh(g.square(material=paint), crowd))
        self.put("crowd.gltf", g.text())
        d = self.open("crowd.gltf", *CAMERA)
        d.do("mousemove", 600, 20)
        empty = d.pixel(80, 260)
        d.do("mousemove", 381, 181)
        wait_for("the inset", lambda: d.pixel(80, 260) != empty)
        self.assertIn(d.pixel(80, 260)[0] - BLUE[0], range(1, 20))

    def test_stamp_undo_redo_and_save(self) -> None:
        d = self.start()
        d.do("key", "i", "key", "b", "mousemove", 381, 181, "click", 1)
        marked = d.pixel(381, 181)
        self.assertLess(max(marked), 40)
        self.assertEqual(d.pixel(260, 300), BLUE)
        d.do("key", "ctrl+z")
        self.assertEqual(d.pixel(381, 181), BLUE)
        d.do("key", "ctrl+y")
        self.assertEqual(d.pixel(381, 181), marked)
        d.xdotool("key", "ctrl+s")
        self.assertEqual(d.answers.get(timeout=60), "saved sign.glb\n")
        hit = json.loads(self.sward("pick", "sign.glb", "--ray", "0.51,0.49,1,0,0,-1",
                                    "--json").stdout)
        self.assertEqual(tuple(hit["rgba"][:3]), marked)
        self.assertTrue((self.picture("paint.png")[..., :3] == BLUE).all())

    def test_a_repainted_texture_reloads_and_the_stamps_are_rescued(self) -> None:
        d = self.start()
        d.do("key", "i", "key", "b", "mousemove", 381, 181, "click", 1)
        self.put("paint.png", np.full((60, 60, 3), GREEN))
        d.wait_for_pixel(381, 181, GREEN)
        rescued = d.errors().split("Your unsaved work is in ")[1].strip()
        hit = json.loads(self.sward("pick", rescued, "--ray", "0.51,0.49,1,0,0,-1",
                                    "--json").stdout)
        self.assertLess(max(hit["rgba"][:3]), 40)

    def test_each_3d_scene_keeps_its_camera(self) -> None:
        d = self.start()
        d.do("mousemove", 50, 50, "click", 4)
        eye = d.numbers("camera.eye")
        np.testing.assert_allclose(eye, [0, 0, 1.74], atol=1e-4)
        d.do("key", "2")
        self.assertGreater(np.linalg.norm(d.numbers("camera.eye")), 100)
        d.do("key", "Home", "key", "3")
        np.testing.assert_array_equal(d.numbers("camera.eye"), eye)
