"""A scene that the program knows only from its list: tests/swatch."""
import json
import shutil
import subprocess
from typing import Any

from PIL import Image

from support.program import BUILD, ROOT, ProgramTest, environment


class AddedScene(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.data = self.folder / "data"
        shutil.copytree(ROOT / "shaders", self.data / "shaders")
        shutil.copytree(ROOT / "tests/swatch", self.data / "shaders/swatch")
        (self.data / "assets").symlink_to(ROOT / "assets")
        self.put("a.swatch", "swatch 0.2\n")

    def run_it(self, *words: Any, typed: str = "") -> str:
        env = environment({"SWARD_DATA": str(self.data), "SDL_VIDEODRIVER": "offscreen"})
        done = subprocess.run([BUILD / "tests/tools/sward_with_swatch", *words], cwd=self.folder,
                              env=env, input=typed, capture_output=True, text=True, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def colour(self, name: str) -> tuple:
        with Image.open(self.folder / name) as picture:
            return picture.convert("RGB").getpixel((4, 4))

    def test_it_draws_with_its_own_setting_and_shader(self) -> None:
        for es in "2", "3":
            self.run_it("render", "a.swatch", "--es", es, "--size", "8x8", "-o", "a.png",
                        "--set", "swatch.gain=2", "--set", "u_swatch_blue=1")
            self.assertEqual(self.colour("a.png"), (102, 102, 255))
        self.assertRegex(self.run_it("check"), r"swatch/swatch.glsl +ES2 ok +ES3 ok")
        listed = json.loads(self.run_it("settings", "--json"))["settings"]
        self.assertEqual({each["name"] for each in listed if each["scene"] == "swatch"},
                         {"swatch.gain", "u_swatch_blue"})

    def test_it_exports_and_describes_its_files(self) -> None:
        self.run_it("convert", "a.swatch", "a.grey", "--set", "swatch.gain=3")
        self.assertEqual((self.folder / "a.grey").read_text(), "grey 0.6\n")
        self.assertEqual(self.run_it("info", "a.swatch"), "grey: 0.2\n")

    def test_the_window_switches_to_it(self) -> None:
        self.run_it("--size", "8x8", "--time", "0", typed="scene swatch\nscreenshot demo.png\n"
                    "open a.swatch\nset swatch.gain 4\nscreenshot a.png\nexport\nquit\n")
        self.assertEqual([self.colour("demo.png"), self.colour("a.png")],
                         [(255, 255, 0), (204, 204, 0)])
        self.assertEqual((self.folder / "a.grey").read_text(), "grey 0.8\n")
