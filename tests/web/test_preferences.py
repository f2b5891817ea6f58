"""A reload brings back the camera, the settings and an edited demo."""
import numpy as np

from support.kept import RED, KeptTest, has_colour


class Reload(KeptTest):
    def test_each_scene_is_as_it_was_left(self) -> None:
        self.visit()
        for line in "set border.width 9", "set filter nearest", "set quality low", "save":
            self.ask(line)
        self.swipe([(100, 200)], [(120, 200)], [(150, 180)])
        center = self.get("camera.center")
        self.ask("scene model")
        self.ask("set model.shape cube")
        self.tap_control("Stamp")
        self.tap(180, 150)
        self.tap_control("Look")
        self.tap(5, 100)  # which takes the cursor away
        eye, stamped = self.get("camera.eye"), self.shown()[130:170, 160:200]

        self.visit()
        self.assertEqual(self.title(), "model *")
        np.testing.assert_allclose(self.get("camera.eye"), eye, 1e-5)
        np.testing.assert_allclose(self.shown()[130:170, 160:200], stamped, atol=1)
        self.tap_control("Shape")
        self.assertNotEqual(self.ask("get model.shape"), "model.shape = cube")
        self.tap_control("Undo")
        self.assertEqual(self.title(), "model")
        self.ask("scene terrain")
        np.testing.assert_allclose(self.get("camera.center"), center, 1e-5)
        self.assertEqual([self.ask(f"get {name}") for name in ("border.width", "filter")],
                         ["border.width = 9", "filter = nearest"])

        self.visit(set=["view=albedo", "border.width=5"])
        self.assertEqual(self.get("border.width"), 5)
        self.swipe([(100, 200)], [(120, 200)], [(150, 180)])
        self.visit()
        self.assertEqual((self.title(), self.get("border.width")), ("terrain", 9))

    def test_marks_on_a_texture_of_ones_own_outlive_a_reload(self) -> None:
        self.visit(scene="model", set=["view=albedo", "model.shape=cube"])
        self.drop_files(self.image("red.png", RED))
        self.choose("Texture")
        self.tap_control("Stamp")
        self.tap(180, 150)
        self.visit()
        picture = self.screenshot()
        self.assertTrue(has_colour(picture, RED))
        self.assertTrue(((picture[..., 0] < 200) & (picture[..., 3] == 255)).any())
