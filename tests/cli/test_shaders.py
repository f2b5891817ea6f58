"""The user's own shaders, from the command line."""
import numpy as np

from support.desktop import flat_shader
from support.program import DATA, DIALECTS, ROOT, STRICT_ES2, ProgramTest

LEVEL = DATA / "outlines" / "square.json"


class OwnShaders(ProgramTest):
    def test_the_stock_shaders_pass(self) -> None:
        texts = {file.relative_to(ROOT / "shaders"): file.read_text()
                 for file in (ROOT / "shaders").rglob("*.glsl")}
        count = sum("void main" in text and f'#include "{name}"' not in "".join(texts.values())
                    for name, text in texts.items())
        self.assertEqual(self.sward("check").stdout.count("ES2 ok      ES3 ok"), count)
        self.assertEqual(self.sward("check", env=STRICT_ES2).stdout.count("ES3 skipped"), count)

    def test_each_overruled_hint_is_named_once(self) -> None:
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0, (
            "uniform float u_sway; // range 0 77\nuniform float u_wind_speed; // range 0 77")))
        said = self.sward("check", "--shaders", "mine", "--es=2").stderr
        for name in "u_sway", "u_wind_speed":
            self.assertEqual(said.count(f"its hint for {name} is overruled"), 1)

    def test_check_reaches_every_stock_file(self) -> None:
        self.sward("shaders", "copy")
        self.assertEqual(self.sward("check", "--shaders", "copy").stderr, "")
        self.put("copy/post/mine.glsl", "void main() {\n  oops;\n}")
        self.assertIn("copy/post/mine.glsl:2: ",
                      self.sward("check", "--shaders", "copy", status=1).stderr)

    def test_a_copy_draws_the_same_and_is_never_overwritten(self) -> None:
        self.sward("shaders", "my/copy")
        for stock in (ROOT / "shaders").rglob("*.glsl"):
            copy = self.folder / "my/copy" / stock.relative_to(ROOT / "shaders")
            self.assertEqual(copy.read_bytes(), stock.read_bytes())
        np.testing.assert_array_equal(self.render(LEVEL, "--shaders=my/copy"), self.render(LEVEL))
        edited = self.put("my/copy/terrain/sky.glsl", "edited")
        self.sward("shaders", "my/copy")
        self.assertEqual(edited.read_text(), "edited")

    def test_an_error_has_its_true_line_through_nested_includes(self) -> None:
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0, '#include "outer.glsl"'))
        self.put("mine/terrain/outer.glsl", '/* two\nlines */\n#include "lib/frame.glsl"\n'
                                            '#include "lib/inner.glsl"\n')
        self.put("mine/lib/inner.glsl", "\ufeff// caf\u00e9\r\n#if 0\r\n#endif\r\n"
                                        "float f() { return oops; }\r\n")
        for name, env in DIALECTS.items():
            with self.subTest(name):
                done = self.sward("render", "--shaders", "mine", "-o", "a.png", status=1, env=env)
                self.assertRegex(done.stderr, r"(?m)^mine/lib/inner.glsl:4: .*oops.*\n"
                                              r" +float f\(\) { return oops; }\n")
                self.assertFalse((self.folder / "a.png").exists())

    def test_render_fails_for_a_broken_shader_of_another_scene(self) -> None:
        self.put("mine/voxel/sea.glsl", "nonsense")
        done = self.sward("render", LEVEL, "--shaders", "mine", "-o", "a.png", status=1)
        self.assertIn("mine/voxel/sea.glsl:1: ", done.stderr)

    def test_check_finds_on_es3_what_only_es2_refuses(self) -> None:
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0, "int odd(int n) { return n % 2; }"))
        self.render(LEVEL, "--shaders", "mine")
        done = self.sward("check", "--shaders", "mine", status=1)
        self.assertIn("mine/terrain/sky.glsl:5: ", done.stderr)
        self.assertRegex(done.stdout, "terrain/sky.glsl +ES2 FAILED +ES3 ok")

    def test_hinted_uniforms_and_the_frame_reach_the_shader(self) -> None:
        self.put("mine/terrain/sky.glsl", flat_shader(
            "u_on ? u_gain * float(u_count) : 0.0", "u_time", "u_resolution.x / 4.0",
            '#include "lib/frame.glsl"\nuniform float u_gain; // range 0 50, default 20\n'
            "uniform int u_count; // range 1 5, default 2\n"
            "uniform bool u_on; // toggle, default on"))
        for env in DIALECTS.values():
            for words, red in ([], 40), (["--set", "u_count=3"], 60), (["--set", "u_on=false"], 0):
                picture = self.render(LEVEL, "--shaders", "mine", "--time", 7, *words, env=env)
                self.assertEqual(tuple(picture[0, 0]), (red, 7, 120, 255))

    def test_an_extension_stays_inside_its_condition(self) -> None:
        wish = "#extension GL_no_such_thing : require"
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0, f"#ifdef NEVER\n{wish}\n#endif"))
        self.sward("check", "--shaders", "mine")
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0, wish))
        self.assertIn("sky.glsl:5: ", self.sward("check", "--shaders", "mine", status=1).stderr)

    def test_a_misplaced_file_and_a_clash_of_hints_are_pointed_out(self) -> None:
        self.put("mine/fill.glsl", "misplaced")
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0, "uniform int u_sway; // range 0 9"))
        self.assertRegex(self.sward("check", "--shaders", "mine").stderr,
                         r"^mine/terrain/sky.glsl: .*u_sway.*\nmine/fill.glsl: not used.*\n$")
