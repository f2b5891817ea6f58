"""Post passes, buffers and clips."""
import json

import numpy as np
from PIL import Image, ImageSequence

from support.program import DIALECTS, ROOT, ProgramTest, psnr, sets

SIZE = "101x57"
SCENES = {"terrain": ["level.json"], "voxel": ["hill.png"], "model": ["--scene", "model", *sets(
    {"model.shape": "cube"})], "toy": ["--scene", "toy"]}
UV = "gl_FragCoord.xy / u_resolution"
INVERT = "void mainImage(out vec4 c, vec2 p) { c = 1. - texture(iChannel0, p / iResolution.xy); }"


def main(colour: str, before: str = "") -> str:
    return f"{before}\nvoid main() {{ gl_FragColor = {colour}; }}\n"


def count(sampler: str) -> str:
    return f"texture2D({sampler}, {UV}) + vec4(1, 2, 0, 0) / 255."


class PassTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("level.json", [[[0, 0], [300, 40], [300, 200], [0, 200]]])
        self.put("hill.png", np.add.outer(np.arange(16), np.arange(16) ** 2 // 2))


class Post(PassTest):
    def test_an_inverting_pass_gives_the_inverse_of_every_scene(self) -> None:
        self.put("invert.frag", INVERT)
        for scene, words in SCENES.items():
            for dialect, env in DIALECTS.items():
                with self.subTest(scene=scene, dialect=dialect):
                    plain = self.render(*words, size=SIZE, env=env)
                    inverse = self.render(*words, "--post", "invert.frag", size=SIZE, env=env)
                    np.testing.assert_array_equal(inverse[..., :3], 255 - plain[..., :3])
                    self.assertEqual(inverse[..., 3].min(), 255)

    def test_they_run_in_order(self) -> None:
        self.put("toy.frag", main("vec4(10. / 255.)"))
        self.put("add.frag", main(f"texture2D(u_scene, {UV}) + u_more / 255.",
                                  "uniform float u_more; // range 0 50, default 3"))
        self.put("double.frag", main(f"2. * texture2D(u_scene, {UV})",
                                     "uniform sampler2D u_scene;"))
        for env in DIALECTS.values():
            for words, wanted in [("--post add.frag --post double.frag", 26),
                                  ("--post double.frag --post add.frag", 23),
                                  ("--post add.frag --post add.frag --post double.frag "
                                   "--post add.frag --post double.frag", 70),
                                  ("--set u_more=5 --set post=add.frag --post double.frag", 25),
                                  ("--post double.frag --set render.scale=0.5", 20)]:
                picture = self.render("toy.frag", *words.split(), size="9x5", env=env)
                self.assertEqual(set(picture[..., 0].flat), {wanted}, words)

    def test_depth_is_the_scenes(self) -> None:
        self.put("depth.frag", main(f"vec4(texture2D(u_depth, {UV}).r < 1., u_has_depth, 0, 1)"))
        solid = self.render(*SCENES["model"], "--set", "view=albedo", size=SIZE)[..., 3] > 0
        for es in "23":
            depth = self.render(*SCENES["model"], "--post=depth.frag", "--es", es, size=SIZE)
            self.assertEqual(depth[..., 1].min(), 255)
            self.assertGreater(solid.mean(), 0.05)
            self.assertLess(((depth[..., 0] > 0) != solid).mean(), 0.02)

    def test_the_stock_passes_look_alike_in_both_dialects(self) -> None:
        plain = self.render("level.json", size="128x64")
        for name in (file.stem for file in (ROOT / "shaders/post").glob("*.glsl")):
            with self.subTest(name):
                es3, es2 = (self.render("level.json", "--post", name, size="128x64", env=env)
                            for env in DIALECTS.values())
                self.assertGreater(psnr(es3, es2), 22)
                self.assertTrue(12 < psnr(es3, plain) < 45, psnr(es3, plain))

    def test_a_settings_file_brings_back_a_pass_and_its_values(self) -> None:
        self.console(["set post crt", "set u_crt_pitch 7", "save my.settings"], "level.json")
        said = self.console(["get u_crt_pitch"], "level.json", "--settings", "my.settings")
        self.assertEqual((said.stdout, said.stderr), ("u_crt_pitch = 7\n", ""))

    def test_errors(self) -> None:
        self.put("bad.frag", "\n" + main("oops"))
        for name, said in ("bad.frag", "bad.frag:3: "), ("blom", "blom: there is no such file"):
            self.assertIn(said, self.sward("render", "level.json", "--post", name, "-o", "out.png",
                                           status=1).stderr)
        self.sward("check", "--post", "bad.frag", "--post", "crt", "bad.frag", status=1)
        self.console(["screenshot shown.png"], "level.json", "--post", "bad.frag", size=SIZE)
        np.testing.assert_array_equal(self.picture("shown.png"),
                                      self.render("level.json", size=SIZE))

    def test_bench_times_each_pass(self) -> None:
        facts = json.loads(self.sward("bench", "level.json", "--post", "bloom", "--frames", "2",
                                      "--size", SIZE, "--json").stdout)
        self.assertEqual([each["name"] for each in facts["passes"]],
                         ["terrain", "bloom.glsl BUFFER_0", "bloom.glsl"])
        self.assertTrue(all(0 < each["gpu_ms"] < 1e4 for each in facts["passes"]), facts)


class Buffers(PassTest):
    def counts(self, *words: str, env: dict = {}) -> list[list[int]]:
        self.sward("render", *words, "--frames", "5", "--size", "7x5", "-o", "f%d.png", env=env)
        frames = [self.picture(f"f{i}.png")[..., :2] for i in range(5)]
        self.assertTrue(all((frame == frame[0, 0]).all() for frame in frames))
        return [list(frame[0, 0]) for frame in frames]

    def test_a_feedback_buffer_counts_frames_exactly(self) -> None:
        self.put("count.frag", main(count("iChannel0")))
        self.put("show.frag", main(f"texture2D(iChannel0, {UV})"))
        self.put("back.frag", main(count("u_backbuffer")))
        self.put("self.frag", main(count("iChannel1"), '#iChannel1 "self"'))
        self.put("hint.frag", main(f"texture2D(u_n, {UV})",
                                   "uniform sampler2D u_n; // buffer self.frag"))
        self.put("one.frag", "uniform sampler2D u_doubleBuffer1;\n#ifdef DOUBLE_BUFFER_1" +
                 main(count("u_doubleBuffer1")) + "#else" +
                 main(f"texture2D(u_doubleBuffer1, {UV})") + "#endif")
        for words in ("show.frag --set iChannel0=count.frag", "back.frag", "self.frag", "hint.frag",
                      "count.frag --set iChannel0=count.frag", "one.frag",
                      "level.json --post one.frag", "show.frag --post back.frag"):
            for dialect, env in DIALECTS.items():
                with self.subTest(words=words, dialect=dialect):
                    self.assertEqual(self.counts(*words.split(), env=env),
                                     [[n, 2 * n] for n in range(1, 6)])

    def test_a_buffer_sees_this_frame_of_those_named_before_it(self) -> None:
        wiring = '#iChannel0 "a.frag"\n#iChannel1 "b.frag"'
        a, b = (f"texture2D(iChannel{i}, {UV})" for i in (0, 1))
        self.put("a.frag", main(f"{b} + 1. / 255.", wiring))
        self.put("b.frag", main(f"{a} + 10. / 255.", wiring))
        self.put("image.frag", main(f"vec4({b}.r, {a}.r, 0, 0)", wiring))
        self.assertEqual(self.counts("image.frag"), [[11 * n, 11 * n - 10] for n in range(1, 6)])

    def test_on_es3_they_hold_floats_and_alpha(self) -> None:
        self.put("state.frag", main(f"texture2D(u_backbuffer, {UV}) + vec4(-1000.25, 0, 0, 3)"))
        self.put("toy.frag", main(f"vec4(-texture2D(iChannel0, {UV}).r / 100.025, "
                                  f"texture2D(iChannel0, {UV}).a, 0, 0) / 255."))
        self.assertEqual(self.counts("toy.frag", "--set", "iChannel0=state.frag")[-1], [50, 15])

    def test_they_move_on_only_when_the_time_does(self) -> None:
        self.put("back.frag", main(count("u_backbuffer")))
        self.console(["screenshot a.png", "screenshot b.png", "time 1", "time 2",
                      "screenshot c.png", "time 0", "screenshot d.png"], "back.frag")
        self.assertEqual([self.picture(f"{name}.png")[0, 0, 0] for name in "abcd"], [1, 1, 3, 1])


class Clips(PassTest):
    def frames(self, name: str) -> tuple[list[np.ndarray], list[int]]:
        with Image.open(self.folder / name) as gif:
            self.assertEqual(gif.info["loop"], 0)
            both = [(np.asarray(frame.convert("RGB")).astype(int), frame.info["duration"])
                    for frame in ImageSequence.Iterator(gif)]
        return [picture for picture, _ in both], [duration for _, duration in both]

    def test_a_gif_holds_the_frames_that_render_draws(self) -> None:
        words = "render", "--scene", "toy", "--size", "160x90", "--time", "2", "--frames", "6"
        for name in "a.gif", "b.gif", "f%03d.png":
            self.sward(*words, "-o", name)
        self.assertEqual((self.folder / "a.gif").read_bytes(), (self.folder / "b.gif").read_bytes())
        pictures, durations = self.frames("a.gif")
        self.assertEqual(durations, [30, 40, 30, 30, 40, 30])
        for i, picture in enumerate(pictures):
            self.assertGreater(psnr(picture, self.picture(f"f{i:03}.png")[..., :3]), 36)
        np.testing.assert_array_equal(self.picture("f003.png"),
                                      self.render("--scene=toy", "--time=2.1", size="160x90"))
        self.assertFalse((self.folder / "f006.png").exists())

    def test_few_colours_stay_exact(self) -> None:
        self.put("toy.frag", main("vec4(floor(gl_FragCoord.x), 37 * iFrame, 1, 0) / 255."))
        self.sward("render", "toy.frag", "--size=200x3", "--frames=3", "--fps=8", "-o", "a.gif")
        pictures, durations = self.frames("a.gif")
        self.assertEqual(sum(durations), 380)
        for i, picture in enumerate(pictures):
            self.assertEqual(picture[1].tolist(), [[x, 37 * i, 1] for x in range(200)])

    def test_a_turntable_goes_once_round(self) -> None:
        words = "hill.png", *sets({"camera.target": "8,0,8"})
        self.sward("render", *words, "--set=camera.eye=8,20,48", "--frames=4", "--fps=1",
                   "--turntable", "--size", SIZE, "-o", "f%d.png")
        for i, eye in (1, "48,20,8"), (2, "8,20,-32"):
            still = self.render(*words, f"--set=camera.eye={eye}", f"--time={i}", size=SIZE)
            self.assertGreater(psnr(self.picture(f"f{i}.png"), still), 40)

    def test_mistakes_write_nothing(self) -> None:
        self.put("f1.png", np.zeros((4, 4, 3)))
        self.put("toy.frag", main(f"texture2D(u_tex0, {UV})"))
        self.put("bad.frag", main("oops"))
        before = set(self.folder.iterdir())
        for words, status, said in [
            ("level.json -o a.gif", 2, "needs --frames"),
            ("level.json --frames 2 -o a.mp4", 2, ".gif"),
            ("level.json --fps 9 -o a.png", 2, "--frames"),
            ("level.json --frames 2 --turntable -o a.gif", 1, "3D"),
            ("bad.frag --frames 2 -o g%d.png", 1, "bad.frag:2: "),
            ("toy.frag --set u_tex0=f1.png --frames 2 -o f%d.png", 1, "f1.png: will not write"),
        ]:
            self.assertIn(said, self.sward("render", *words.split(), "--size=8x8",
                                           status=status).stderr)
        self.assertEqual(set(self.folder.iterdir()), before)
