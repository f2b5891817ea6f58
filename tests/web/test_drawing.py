"""The three demos, the camera and the shader box, on each version of WebGL."""
import os

import numpy as np

from support.page import BAR, PageTest
from support.program import psnr

# Another renderer draws the page, from lossy images. Its canvas is multisampled even on WebGL 1.
LEAST_SAVED_PSNR, LEAST_SHOWN_PSNR = 32, 29
MAGENTA_SKY = """
#ifdef VERTEX
attribute vec2 a_position;
void main() { gl_Position = vec4(a_position, 1.0, 1.0); }
#else
void main() { gl_FragColor = vec4(1.0, 0.0, 1.0, 1.0); }
#endif
"""


class WebGL2(PageTest):
    def pinch_out(self) -> None:
        self.swipe(*[[(180 - reach, 200), (180 + reach, 200)] for reach in (30, 45, 60)])

    def hold_camera(self, scene: str) -> list[str]:
        """Its home keeps clear of the controls, as a screenshot's does not. Returns the options."""
        names = ("center", "zoom") if scene == "terrain" else ("eye", "target")
        assignments = [self.ask(f"get camera.{name}").replace(" ", "") for name in names]
        self.set_all(*assignments)
        return [f"--set={assignment}" for assignment in assignments]

    def test_each_scene_is_drawn_as_on_the_desktop_and_again_in_a_new_context(self) -> None:
        self.visit()
        pictures = {}
        for scene in "terrain", "voxel", "model":
            if pictures:
                self.tap_control(scene.title())
            camera = self.hold_camera(scene)
            picture = pictures[scene] = self.screenshot()
            desktop = self.render("--scene", scene, "--es", self.es, *camera,
                                  size="{1}x{0}".format(*picture.shape))
            uncovered = slice(2 * BAR, round(min(each["top"] for each in self.controls()
                                                 if each["top"] > 2 * BAR)) - 12)
            figures = (psnr(picture[..., :3], desktop[..., :3]),
                       psnr(self.shown()[uncovered, :, :3], desktop[uncovered, :, :3]))
            if "SWARD_FIGURES" in os.environ:
                print(f"ES{self.es} {scene}, saved and shown: %.1f, %.1f dB" % figures)
            self.assertGreater(figures[0], LEAST_SAVED_PSNR, scene)
            self.assertGreater(figures[1], LEAST_SHOWN_PSNR, scene)
        self.lose_and_restore_context()
        for scene, picture in reversed(pictures.items()):
            self.ask(f"scene {scene}")
            np.testing.assert_array_equal(self.screenshot(), picture, scene)

    def test_fingers_pan_and_pinch_and_a_shader_is_broken_and_mended(self) -> None:
        self.visit(set=["camera.center=500,300", "camera.zoom=0.5"])
        self.swipe([(100, 200)], [(120, 200)], [(150, 180)])
        np.testing.assert_allclose(self.get("camera.center"), (400, 340), atol=1)
        self.pinch_out()
        np.testing.assert_allclose(self.get("camera.zoom"), 1, rtol=0.02)

        self.press("show-shaders")
        self.of("shader-file", "value = 'terrain/sky.glsl'")
        self.of("shader-file", "dispatchEvent(new Event('change'))")
        self.ask("set camera.center 0,-100000")
        self.type_shader(MAGENTA_SKY)
        self.browser.wait_for(self.has_magenta, "the new sky")

        stray = "<img src=x>"
        self.type_shader(MAGENTA_SKY.replace("vec4(1.0, 0.0", f"{stray} vec4(1.0, 0.0"))
        problem = self.browser.wait_for(lambda: self.text("problems"), "the error")
        self.assertRegex(problem, rf"^terrain/sky.glsl:6\b.*\n.*{stray}")
        self.assertIsNone(self.of("problems", "querySelector('img')"))
        self.assertTrue(self.has_magenta())

        self.type_shader(MAGENTA_SKY.replace("1.0, 0.0, 1.0", "0.0, 1.0, 1.0"))
        self.browser.wait_for(lambda: not self.text("problems"), "the error to go")
        self.assertFalse(self.has_magenta())

    def has_magenta(self) -> bool:
        return (self.shown()[..., :3] == (255, 0, 255)).all(axis=2).any()


class WebGL1(WebGL2):
    es = 2
