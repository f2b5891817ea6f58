"""A fragment shader of the visitor's own: opened, given an image, edited, kept and saved."""
from support.kept import BLUE, GREEN, RED, KeptTest, has_colour

# It has the name of a stock shader, and looks for its include in a folder that the picker drops.
TOY = """#include "parts/tint.glsl"
void mainImage(out vec4 color, in vec2 pixel) {
    color = pixel.x < 180.0 ? TINT : texture(iChannel0, vec2(0.5));
}
"""


def tint(colour: tuple) -> str:
    return f"#define TINT vec4(vec3{colour} / 255.0, 1.0)\n"


class Toys(KeptTest):
    def expect_colours(self, *colours: tuple) -> None:
        def shown() -> set[tuple]:
            picture = self.shown()
            return {colour for colour in (RED, GREEN, BLUE) if has_colour(picture, colour)}
        self.browser.wait_for(lambda: shown() == set(colours), f"the colours {colours}")

    def choose_file(self, name: str) -> None:
        self.of("shader-file", f"value = '/files/{name}'")
        self.of("shader-file", "dispatchEvent(new Event('change'))")

    def test_it_is_dropped_given_an_image_edited_restored_and_saved(self) -> None:
        self.visit(scene="toy")
        self.drop_files(self.put("sky.glsl", TOY), self.put("tint.glsl", tint(RED)))
        self.expect_colours(RED)
        self.assertEqual(self.title(), "toy - sky.glsl")
        self.tap_control("Settings")
        self.answer_picker("Channel 0", self.image("blue.png", BLUE), group="panel")
        self.expect_colours(RED, BLUE)

        self.show_pane("shaders")
        self.assertEqual(self.of("shader-text", "value"), TOY)
        self.type_shader(TOY.replace("TINT", "TANT"))
        self.browser.wait_until("document.querySelector('#shader-lines .error')?.textContent == 3")
        self.assertRegex(self.text("problems"), "^sky.glsl:3: .*TANT")
        edited = TOY.replace("180.0", "100.0")
        self.type_shader(edited)
        self.choose_file("tint.glsl")
        self.type_shader(tint(GREEN))
        self.expect_colours(GREEN, BLUE)

        self.visit()
        self.assertEqual(self.title(), "toy - sky.glsl *")
        self.expect_colours(GREEN, BLUE)
        files = "tint.glsl: File", "blue.png: File", "sky.glsl: Shader"
        self.expect_rows(*files, "sky.glsl: Unsaved shader")
        self.press_with_control("s")
        self.assertEqual(self.downloaded("sky.glsl").read_text(),
                         edited + "// sward: iChannel0 = blue.png\n")
        self.expect_rows(*files)

        self.tap_controls("Menu", "New shader", "Save")
        self.browser.wait_for(lambda: self.title() == "toy - toy.frag", "the new one")
        self.show_pane("shaders")
        self.assertEqual(self.of("shader-file", "value"), "/files/toy.frag")
        self.ask("stats")
        self.assertEqual(list(self.browser.downloads.iterdir()), [])
