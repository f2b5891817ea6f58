"""A toy in the real window."""
import numpy as np
from PIL import Image

from support.desktop import WindowTest, wait_for
from support.program import DIALECTS

TOP, BOTTOM = (630, 100), (630, 380)
INVERT = "void main() { gl_FragColor = 1.0 - texture(u_scene, v_texcoord); }"


def showing(expression: str) -> str:
    return f"void mainImage(out vec4 c, vec2 p) {{\n  c = {expression};\n}}\n"


class Toys(WindowTest):
    def test_its_code_its_image_and_a_pass_all_reload(self) -> None:
        for env in DIALECTS.values():
            self.put("a.png", np.array([[[200, 0, 0]], [[0, 0, 100]]]))
            self.put("toy.frag", "uniform sampler2D u_art; // image a.png, nearest\n" +
                     showing("texture(u_art, p / iResolution.xy)"))
            self.put("post.frag", INVERT)
            d = self.open("toy.frag", "--post", "post.frag", env=env)
            d.wait_for_pixel(*TOP, (55, 255, 255))
            self.assertEqual(d.pixel(*BOTTOM), (255, 255, 155))
            self.put("post.frag", INVERT.replace("1.0 - ", ""))
            d.wait_for_pixel(*TOP, (200, 0, 0))
            self.put("a.png", np.array([[[0, 90, 0]]]))
            d.wait_for_pixel(*TOP, (0, 90, 0))
            self.put("toy.frag", showing("oops"))
            wait_for("the error", lambda: "toy.frag:2: " in d.errors())
            self.assertEqual(d.pixel(*BOTTOM), (0, 90, 0))
            self.put("toy.frag", showing("vec4(0.2)"))
            d.wait_for_pixel(*BOTTOM, (51, 51, 51))
            d.close()

    def test_f9_records_a_gif_without_the_controls(self) -> None:
        self.put("toy.frag", showing("vec4(0.2)"))
        d = self.open("toy.frag", "--size", "320x240")
        d.do("key", "F9")
        d.xdotool("key", "F9")
        self.assertEqual(d.answers.get(timeout=60).strip(), "saved sward-1.gif")
        with Image.open(self.folder / "sward-1.gif") as clip:
            self.assertEqual(clip.convert("RGB").getcolors(), [(320 * 240, (51, 51, 51))])

    def test_on_desktop_gl(self) -> None:
        self.put("toy.frag", showing("vec4(step(0.5, p.y / iResolution.y), 0, 0, 0)"))
        d = self.open("toy.frag", env={"MESA_GLES_VERSION_OVERRIDE": "1.0"})
        d.wait_for_pixel(*TOP, (255, 0, 0))
        self.assertEqual((d.pixel(*BOTTOM), d.errors()), ((0, 0, 0), ""))
