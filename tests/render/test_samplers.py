"""Textures that a shader declares for itself."""
import numpy as np

from support.desktop import flat_shader
from support.program import DIALECTS, ProgramTest, sets

ART = np.random.default_rng(1).integers(0, 256, (8, 16, 3))
SQUARE = [[[0, 0], [1, 0], [1, 1], [0, 1]]]


def reading(declaration: str, place: str = "uv", name: str = "u_art") -> str:
    return (f"{declaration}\nvoid main() {{ vec2 uv = gl_FragCoord.xy / u_resolution;\n"
            f"gl_FragColor = texture({name}, {place}); }}\n")


class Toys(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("art/a.png", ART)

    def shown(self, text: str, *words: str, size: str = "16x8", env: dict = {}) -> np.ndarray:
        self.put("art/toy.frag", text)
        return self.render("art/toy.frag", *words, size=size, env=env)[..., :3]

    def test_an_image_is_upright_however_it_is_named(self) -> None:
        for text, words in [
            (reading("uniform sampler2D u_art;"), ["--set", "u_art=art/a.png"]),
            (reading("uniform highp sampler2D other, u_art; // art"), ["--set=u_art=art/a.png"]),
            (reading("uniform sampler2D u_art[2];", name="u_art[1]"), ["--set=u_art[1]=art/a.png"]),
            (reading("uniform sampler2D u_art; // image a.png"), []),
            (reading("uniform sampler2D u_art; // default a.png, filter linear"), []),
            (reading("uniform sampler2D u_art; // image gone.png"), ["--set", "u_art=art/a.png"]),
            (reading("uniform sampler2D u_tex0; // a.png", name="u_tex0"), []),
            (reading("", name="iChannel2"), ["--set", "iChannel2=art/a.png"]),
            (reading('#iChannel1 "file://a.png"', name="iChannel1"), []),
        ]:
            for dialect, env in DIALECTS.items():
                with self.subTest(text=text, dialect=dialect):
                    np.testing.assert_array_equal(self.shown(text, *words, env=env), ART)

    def test_wrap_and_filter(self) -> None:
        twice = ART.repeat(2, 0).repeat(2, 1)
        for env in DIALECTS.values():
            for hint, wanted in [("repeat", ART), ("mirror", ART[:, ::-1]),
                                 ("wrap clamp", ART[:, -1:].repeat(16, 1)), ("flip", ART[::-1])]:
                text = reading(f"uniform sampler2D u_art; // image a.png, {hint}",
                               "uv + vec2(1, 0)")
                np.testing.assert_array_equal(self.shown(text, env=env), wanted)
            text = reading("uniform sampler2D u_art; // nearest, image a.png")
            np.testing.assert_array_equal(self.shown(text, size="32x16", env=env), twice)
            text = reading("uniform sampler2D u_art; // image a.png")
            small = self.shown(text, size="1x1", env=env)
            self.assertLess(np.abs(small[0, 0] - ART.mean((0, 1))).max(), 4)

    def test_any_size_keeps_its_texels_and_tells_its_size(self) -> None:
        self.put("art/odd.png", ART[:5, :11])
        for env in DIALECTS.values():
            text = reading("uniform sampler2D u_art; // image odd.png, nearest")
            np.testing.assert_array_equal(self.shown(text, size="11x5", env=env), ART[:5, :11])
            sizes = self.shown("void main() { gl_FragColor = vec4(iChannelResolution[1].x, "
                               "u_tex0Resolution.y, 0, 0) / 255. + 1e-9 * (texture(iChannel1, "
                               "vec2(0)) + texture(u_tex0, vec2(0))); }", env=env,
                               *sets({"iChannel1": "art/odd.png", "u_tex0": "art/a.png"}))
            self.assertEqual(list(sizes[0, 0]), [11, 8, 0])

    def test_cubes_declared_or_not(self) -> None:
        for i, face in enumerate(["px", "nx", "py", "ny", "pz", "nz"]):
            self.put(f"sky/{face}.png", np.full((4, 4, 3), 40 * i))
        for env in DIALECTS.values():
            for declaration, name in ("uniform samplerCube u_art;", "u_art"), ("", "iChannel1"):
                text = reading(declaration, "vec3(0, uv.x - 0.5, 0)", name)
                picture = self.shown(text, "--set", f"{name}=sky", env=env)
                self.assertEqual((picture[0, 1, 0], picture[0, -2, 0]), (120, 80))

    def test_with_no_image_it_reads_noise_and_says_so(self) -> None:
        for comment in "", "// not-here.jpg", "// image of a dog", "// https://example.org/a.png":
            self.put("toy.frag", reading(f"uniform sampler2D u_art; {comment}"))
            said = self.sward("render", "toy.frag", "--size=256x256", "-o", "out.png").stderr
            self.assertEqual(said.count("u_art has no image, so it reads noise"), 1)
        noise = self.picture("out.png")[::-1]
        self.assertAlmostEqual(noise[..., 0].std(), 256 / 12 ** 0.5, delta=2)
        for other in noise[..., 2], np.roll(noise[..., 0], 1, 0), np.roll(noise[..., 0], 1, 1):
            self.assertLess(abs(np.corrcoef(noise[..., 0].flat, other.flat)[0, 1]), 0.02)
        np.testing.assert_array_equal(np.roll(noise[..., 0], (17, 37), (0, 1)), noise[..., 1])

    def test_errors_name_the_place(self) -> None:
        self.put("art/text.png", "no picture")
        many = [f"u_{i}" for i in range(200)]
        for text, said in [
            (reading("uniform sampler2D u_art; // image gone.png"), "art/gone.png: cannot open"),
            (reading("uniform sampler2D u_art; // image text.png"), "art/text.png:"),
            (reading("\nuniform sampler2D u_art; // image a.png, wobble"), "toy.frag:2: bad hint"),
            (reading("uniform sampler2D u_art; // wrap sideways"), "toy.frag:1: bad hint"),
            (reading(f"uniform sampler2D u_art, {', '.join(many)};",
                     " + ".join(f"texture({name}, uv).xy" for name in many)),
             "toy.frag:1: too many textures: this GPU has "),
        ]:
            self.put("art/toy.frag", text)
            self.assertIn(said, self.sward("render", "art/toy.frag", "-o=o.png", status=1).stderr)

    def test_a_channel_that_it_does_not_read_is_passed_over_and_a_slip_is_not(self) -> None:
        self.put("toy.frag", reading("uniform sampler2D u_art; // image art/a.png"))
        words = "render", "toy.frag", "--size=4x4", "-o", "out.png", "--set"
        self.assertIn("passing over iChannel1", self.sward(*words, "iChannel1=art/a.png").stderr)
        self.assertIn("u_art?", self.sward(*words, "u_arts=art/a.png", status=2).stderr)

    def test_its_image_is_an_input(self) -> None:
        self.put("art/toy.frag", reading("uniform sampler2D u_art; // image a.png"))
        self.assertIn("is an input",
                      self.sward("render", "art/toy.frag", "-o", "art/a.png", status=1).stderr)


class Scenes(ProgramTest):
    def test_a_scene_shader_gets_one_beside_its_own_and_the_document_keeps_it(self) -> None:
        self.put("work/level.json", SQUARE)
        self.put("work/a.png", ART)
        look = "255.0 * texture2D(u_art, gl_FragCoord.xy / vec2(16.0, 8.0))"
        self.put("work/mine/terrain/sky.glsl", flat_shader(
            *(f"{look}.{channel}" for channel in "rgb"), "uniform sampler2D u_art; // nearest"))
        words = "work/level.json", "--shaders", "work/mine", "--set", "u_art=work/a.png"
        away = sets({"camera.center": "500,9000", "camera.zoom": 100})
        self.sward("convert", *words, "work/level.sward")
        (self.folder / "work").rename(self.folder / "moved")
        for env in DIALECTS.values():
            picture = self.render("moved/level.sward", *away, size="160x80", env=env)
            np.testing.assert_array_equal(picture[:8, :16, :3], ART[::-1])

    def test_the_programs_own_samplers_are_no_settings(self) -> None:
        self.assertNotIn("noise|PATH", self.sward("settings").stdout)
