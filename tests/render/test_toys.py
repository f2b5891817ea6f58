"""One fragment shader as a document, in each convention."""
import json
import shutil

import numpy as np

from support.program import DATA, DIALECTS, ROOT, STRICT_ES2, ProgramTest

WIDTH, HEIGHT = 12, 6
SIZE = f"{WIDTH}x{HEIGHT}"

# Each of these draws x, y and the time.
CONVENTIONS = {
    "shadertoy.frag": "void mainImage(out vec4 fragColor, in vec2 fragCoord) {\n"
                      "  fragColor = vec4(fragCoord / iResolution.xy, iTime, 0.0);\n}",
    "older.glsl": "void mainImage(out vec4 c, vec2 p) { c.rgb = vec3(p / iResolution.xy, "
                  "iGlobalTime); }",
    "declared.fs": "#version 300 es\nprecision lowp float;\nuniform vec2 iResolution;\n"
                   "uniform float iTime;\nout vec4 result;\n"
                   "void mainImage(out vec4 c, in vec2 p) { c = vec4(p / iResolution, iTime, 1); }"
                   "\nvoid main() { mainImage(result, gl_FragCoord.xy); }",
    "golfed.frag": "#define a iResolution.xy\n#define rgb iTime\n"
                   "#define mainImage(o, U) \\\no += vec4(U / a, rgb, 0)",
    "unset.frag": "void mainImage(out vec4 O, vec2 U) { for (int i = 0; i < 2; i++) "
                  "O += .5 * vec4(U / iResolution.xy, iTime, 0); }",
    "book.frag": "#ifdef GL_ES\nprecision mediump float;\n#endif\nuniform vec2 u_resolution;\n"
                 "uniform vec2 u_mouse;\nuniform float u_time;\nvoid main() {\n"
                 "  gl_FragColor = vec4((gl_FragCoord.xy + u_mouse) / u_resolution, u_time, 1.);}",
    "bare.frag": "void main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, u_time, 1); }",
    "varying.frag": "#version 120\nuniform float u_time;\nvarying vec2 v_texcoord;\n"
                    "void main(void) { gl_FragData[0] = vec4(v_texcoord, u_time, 1.0); }",
    "desktop.frag": "// first\n#version 330 core\nin vec2 uv;\nuniform float u_time;\n"
                    "layout(location = 0) out vec4 colour;\n"
                    "void main() { colour = vec4(uv, 1.0f * u_time, 1.f); }",
    "values.frag": "#version 120\nuniform float u_time = 0.0;\nuniform vec2 gain = vec2(1.0);\n"
                   "void main() { gl_FragColor = vec4(gain * v_texcoord, u_time, 1.0); }",
    "either.frag": "#if __VERSION__ >= 300\nout vec4 result;\n#else\n#define result gl_FragColor\n"
                   "#endif\nvoid main() { result = vec4(v_texcoord, u_time, 1.0); }",
    "shim.frag": "#define HW_PERFORMANCE 7\n#if __VERSION__ >= 300\n#define gl_FragColor result\n"
                 "#define texture2D(s, p) texture(s, p)\nout vec4 result;\n#endif\n"
                 "void main() { gl_FragColor = vec4(v_texcoord, u_time, 1.0); }",
    "globals.frag": "float half_time = 0.5 * u_time, whole = 2.0 * half_time, spare;\n"
                    "void main() { gl_FragColor = vec4(v_texcoord, whole, 1.0); }",
    "old names.frag": "float round(float x) { return x; }\nvec2 inverse(vec2 uint) { return uint; }"
                      "\nvoid main() { gl_FragColor = vec4(inverse(v_texcoord), "
                      "round(u_time), 1); }",
    "sandbox.frag": "uniform float time;\nuniform vec2 resolution;\n"
                    "void main() { gl_FragColor = vec4(gl_FragCoord.xy / resolution, time, 1); }",
    "ported.frag": "#ifdef SOME_VIEWER\nuniform float iTime;\nvoid main() {}\n#endif\n"
                   "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, iTime, 1); }",
}


def showing(*bytes_: object, before: str = "") -> str:
    values = ", ".join(map(str, bytes_))
    return f"{before}\nvoid mainImage(out vec4 c, in vec2 p) {{ c = vec4({values}, 0) / 255.; }}\n"


class Conventions(ProgramTest):
    def colour(self, text: object, *words: object, **options: object) -> list[int]:
        self.put("toy.frag", text)
        return list(self.render("toy.frag", *words, size=SIZE, **options)[0, 0, :3])

    def test_each_draws_its_gradient_in_both_dialects(self) -> None:
        x, y = np.meshgrid(np.arange(WIDTH) + 0.5, np.arange(HEIGHT)[::-1] + 0.5)
        wanted = 255 * np.dstack([x / WIDTH, y / HEIGHT, 0.4 + 0 * x, 1 + 0 * x])
        for name, text in CONVENTIONS.items():
            for dialect, env in DIALECTS.items():
                with self.subTest(name=name, dialect=dialect):
                    self.put(name, text)
                    picture = self.render(name, "--time", "0.4", size=SIZE, env=env)
                    self.assertLessEqual(np.abs(picture - wanted).max(), 1)

    def test_the_other_uniforms(self) -> None:
        for env in DIALECTS.values():
            frames = "--frames", "4", "--fps", "20", "--time", "1"
            self.assertEqual(self.colour(showing("iFrame", "iTimeDelta * 1e3", "iFrameRate"),
                                         *frames, env=env), [3, 50, 20])
            self.assertEqual(self.colour(showing("iDate.x - 1990.", "iDate.w * 100.",
                                                 "iChannelTime[2] * 100. + length(iMouse)"),
                                         *frames, env=env), [10, 115, 115])
        self.assertEqual(self.colour(showing("iSampleRate / 441.", "u_frame", "iResolution.z")),
                         [100, 0, 1])

    def test_variables_start_as_zero_as_they_do_in_a_browser(self) -> None:
        self.assertEqual(self.colour("void mainImage(out vec4 O, vec2 U) { vec3 sum; float i;\n"
                                     "for (; i < 3.; i++) sum += .2; O.rgb = sum; }"), [153] * 3)

    def test_a_desktop_shader_may_mix_ints_and_floats_and_no_other(self) -> None:
        self.assertEqual(self.colour(showing("iTime * 2", 0, 0, before="#version 330"), "--time=4"),
                         [8, 0, 0])
        self.put("toy.frag", showing("iTime * 2", 0, 0))
        self.assertIn("toy.frag:2: ", self.sward("check", "toy.frag", status=1).stderr)

    def test_what_it_discards_is_black(self) -> None:
        text = "void main() { if (u_frame > 0) discard; gl_FragColor += 1.; }"
        self.assertEqual(self.colour(text, "--frames", "2"), [0, 0, 0])
        self.assertEqual(self.picture("out.png")[..., 3].min(), 255)

    def test_as_editors_save_it(self) -> None:
        text = showing(1, 2, 3, before="// café, ночь")
        for saved in (("\ufeff" + text).replace("\n", "\r\n").encode(), text.encode("utf-16"),
                      text.replace(" ", "\u00a0").encode(), text.replace("\n", "\r").encode()):
            self.assertEqual(self.colour(saved), [1, 2, 3])

    def test_hints_are_settings(self) -> None:
        text = showing("u_red", "255. * u_tint.g", 0,
                       before="uniform float u_red; // range 0 99, default 7\n"
                              "uniform vec3 u_tint; // color, default #001100")
        self.assertEqual(self.colour(text), [7, 17, 0])
        self.assertEqual(self.colour(text, "--set", "u_red=42"), [42, 17, 0])
        facts = json.loads(self.sward("info", "toy.frag", "--json").stdout)
        self.assertEqual(facts["settings"], ["u_red", "u_tint"])

    def test_includes_lie_beside_it_and_come_once(self) -> None:
        self.put("art/parts/one.glsl", '#include "../two.glsl"\nconst float ONE = TWO / 2.;')
        self.put("art/two.glsl", "const float TWO = 20.;")
        self.put("art/toy.frag", showing("ONE", "TWO", "TAU", before=(
            '#include "parts/one.glsl"\n#include "two.glsl"\n#include "lib/frame.glsl"')))
        self.assertEqual(list(self.render("art/toy.frag", size=SIZE)[0, 0, :3]), [10, 20, 6])

    def test_an_include_that_an_if_leaves_out_is_not_read(self) -> None:
        self.put("broken.glsl", "uniform float u_x; // range 9 1\n/* and no end")
        self.put("good.glsl", "const float RED = 5.;")
        text = showing("RED", 0, 0, before=(
            '#define LEVEL 2\n#if 0\n#include "broken.glsl"\n#elif LEVEL > 1 && !defined(OTHER)\n'
            '#include "good.glsl"\n#else\n#include "broken.glsl"\n#endif\n'
            '#ifdef GL_NO_such_extension\n#include "missing.glsl"\n#endif'))
        for env in DIALECTS.values():
            self.assertEqual(self.colour(text, env=env), [5, 0, 0])


class Errors(ProgramTest):
    def complaint(self, text: str, env: dict = {}) -> str:
        self.put("toy.frag", text)
        said = self.sward("render", "toy.frag", "-o", "out.png", status=1, env=env).stderr
        self.assertFalse((self.folder / "out.png").exists())
        return said

    def test_each_convention_has_its_true_line(self) -> None:
        for name, text in CONVENTIONS.items():
            line = text.count("\n") + 4
            for dialect, env in DIALECTS.items():
                with self.subTest(name=name, dialect=dialect):
                    said = self.complaint(text + "\n\nfloat extra() {\n  return oops;\n}\n", env)
                    self.assertRegex(said, rf"^toy.frag:{line}: .*oops.*\n +return oops;\n$")

    def test_in_an_include(self) -> None:
        self.put("part.glsl", "\n\nfloat f() { return 1.0 }")
        self.assertIn("part.glsl:3: ",
                      self.complaint(showing(0, 0, 0, before='#include "part.glsl"')))
        for env in DIALECTS.values():
            self.assertIn("toy.frag:2: cannot find the include gone.glsl", self.complaint(
                '#if __VERSION__ > 0\n#include "gone.glsl"\n#endif' + showing(0, 0, 0), env))

    def test_a_slip_before_what_es2_lacks_is_still_the_error(self) -> None:
        said = self.complaint("float f() { return oops; }\nvoid g(int i) { switch (i) { "
                              "default: break; } }" + showing(0, 0, 0))
        self.assertRegex(said, "^toy.frag:1: .*oops")

    def test_with_no_function_to_start_from(self) -> None:
        self.assertIn("needs a main() or a mainImage()", self.complaint("float f() { return 1.; }"))
        self.assertIn("toy.frag:3: ", self.complaint("\n\nvoid mainImage(float x) {}\n\n"))

    def test_one_that_needs_es3_says_so(self) -> None:
        for value in ("uint(iTime) + 7u", "int(iTime) + 23 % 16", "tanh(iTime) + 7.",
                      "texelFetch(iChannel0, ivec2(0), 0).a * 0. + 7.", "float[](7., 1.)[0]"):
            with self.subTest(value):
                text = showing(value, 0, 0)
                self.assertRegex(self.complaint(text, STRICT_ES2), "toy.frag:2: .*needs ES3")
                self.assertEqual(self.render("toy.frag", size="2x2")[0, 0, 0], 7)
                (self.folder / "out.png").unlink()
        self.assertIn("needs ES3", self.sward("check", "toy.frag").stdout)
        self.assertIn("needs ES3", self.sward("check", "toy.frag", "--es=2", status=1).stderr)
        self.assertNotIn("ES3", self.complaint(showing("oops", 0, 0), STRICT_ES2))


class Document(ProgramTest):
    def test_a_new_name_starts_from_the_template(self) -> None:
        self.console(["screenshot new.png"], "new.frag", size="64x36")
        self.assertIn("mainImage", (self.folder / "new.frag").read_text())
        np.testing.assert_array_equal(self.picture("new.png"),
                                      self.render("--scene", "toy", size="64x36"))
        self.sward("render", "other.frag", "-o", "other.png", status=1)
        self.assertFalse((self.folder / "other.frag").exists())

    def test_saving_keeps_the_code_and_adds_the_look(self) -> None:
        code = showing("u_red", "255. * texture(iChannel0, p).g", 0, before=(
            "// caf\xe9\nuniform float u_red; // range 0 99"))
        code = code.replace("\n", "\r\n").encode("cp1252")
        toy = self.put("art/toy.frag", code)
        self.put("art/green.png", np.full((2, 2, 3), 77))
        for red in 30, 31:
            self.console([f"set u_red {red}", "set iChannel0 art/green.png", "save art/toy.frag"],
                         "art/toy.frag")
        self.assertEqual(toy.read_bytes(), code + b"// sward: u_red = 31\r\n"
                                                  b"// sward: iChannel0 = green.png\r\n")
        self.assertEqual(sorted(file.name for file in toy.parent.iterdir()),
                         ["green.png", "toy.frag"])
        shutil.move(toy.parent, self.folder / "moved")
        self.assertEqual(list(self.render("moved/toy.frag", size=SIZE)[0, 0, :3]), [31, 77, 0])

    def test_a_stock_toy_is_never_saved_over(self) -> None:
        shutil.copytree(ROOT / "shaders", self.folder / "data/shaders")
        (self.folder / "data/assets").symlink_to(ROOT / "assets")
        stock = "data/shaders/toy/trails.glsl"
        done = self.sward(stock, "--size=8x8", input=f"set u_persistence 0.1\nsave {stock}\nquit\n",
                          env={"SDL_VIDEODRIVER": "offscreen", "SWARD_DATA": "data"})
        self.assertNotIn("saved " + stock, done.stdout)
        self.assertNotIn("// sward:", (self.folder / stock).read_text())

    def test_the_first_stored_form_opens(self) -> None:
        self.assertEqual(list(self.render(DATA / "version-1.frag", size=SIZE)[0, 0, :3]),
                         [40, 0x12, 0x34])

    def test_one_toy_does_not_lend_its_values_to_the_next(self) -> None:
        for name, default in ("a", 1), ("b", 2):
            self.put(f"{name}.frag", showing("u_red", 0, 0, before=(
                f"uniform float u_red; // range 0 99, default {default}")))
        said = self.console(["set u_red 50", "save a.frag", "open b.frag", "screenshot b.png",
                             "open a.frag", "screenshot a.png"], "a.frag").stderr
        self.assertEqual([self.picture(name)[0, 0, 0] for name in ("a.png", "b.png")], [50, 2])
        self.assertNotIn("overruled", said)
