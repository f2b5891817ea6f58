"""The commands, from a terminal and from a double click, against Linux's."""
import io
import json
import os
import pty
import re
import select
import subprocess
import termios
from typing import Any

import numpy as np
from PIL import Image

from support.compressed import with_draco, with_meshopt
from support.desktop import wait_for
from support.heights import exr, hill, tiff
from support.program import DATA, psnr
from support.wine import WINDOWS, WineTest, extracted, windows_name

SQUARE = [[[0, 0], [100, 0], [100, 100], [0, 100]]]
OF_WINDOWS = {"advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "setupapi",
              "shell32", "user32", "version", "winmm"}


def saved(pixels: np.ndarray, kind: str, **options: Any) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **options)
    return file.getvalue()


class Package(WineTest):
    def test_it_needs_no_library_that_it_or_windows_lacks(self) -> None:
        programs = [file for file in extracted("").iterdir()
                    if file.suffix in (".exe", ".com", ".dll")]
        headers = {file.name: subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", file],
                                                      text=True) for file in programs}
        needed = set(re.findall(r"dll name: (.+)\.dll", "".join(headers.values()).lower()))
        self.assertEqual(needed - OF_WINDOWS, {"libexif", "libiconv-2"})
        self.assertIn("(Windows GUI)", headers["sward.exe"])
        self.assertIn("(Windows CUI)", headers["sward.com"])

    def test_it_has_the_licences(self) -> None:
        for name, words in (("sdl", "Sam Lantinga"), ("exif", "Lutz"), ("inter", "Open Font"),
                            ("gcc", "Runtime Library Exception"), ("sources", "libexif (0.")):
            self.assertIn(words, extracted(f"licences/{name}.txt").read_text())
        self.assertTrue(list(extracted("licences").glob("LGPL*")) and extracted("LICENSE").exists())


class Pictures(WineTest):
    def test_each_scene_matches_es3_on_linux(self) -> None:
        self.assertEqual(json.loads(self.windows("info", "--json").stdout)["api"], "gl")
        for words in (["--scene=terrain"], ["--scene=voxel"], ["--scene=model"],
                      ["--scene=toy", "--post=bloom"], ["--es=2", "--set=quality=low"]):
            with self.subTest(words):
                self.windows("render", *words, "--size=320x180", "-o", "wine.png")
                match = psnr(self.picture("wine.png")[..., :3],
                             self.render(*words, "--api=es", size="320x180")[..., :3])
                if "SWARD_FIGURES" in os.environ:
                    print(*words, f"{match:.1f} dB")
                self.assertGreater(match, 40)

    def test_a_clip(self) -> None:
        self.windows("render", "--scene=toy", "--frames=3", "--size=32x32", "-o", "草.gif")
        with Image.open(self.folder / "草.gif") as clip:
            self.assertEqual(clip.n_frames, 3)


class Files(WineTest):
    def assert_same_as_linux(self, name: str, suffix: str, *words: Any) -> None:
        self.sward("convert", name, f"linux{suffix}", *words)
        self.windows("convert", name, f"windows{suffix}", *words)
        self.assertEqual((self.folder / f"windows{suffix}").read_bytes(),
                         (self.folder / f"linux{suffix}").read_bytes())

    def test_images_give_the_same_bytes(self) -> None:
        rgb = np.random.default_rng(1).integers(0, 256, (16, 16, 3), np.uint8)
        turned = Image.Exif()
        turned[0x112] = 6
        for name, content in {"a.webp": saved(rgb, "WEBP"),
                              "a.jpg": saved(rgb, "JPEG", exif=turned),
                              **{f"{kind}.tif": saved(rgb, "TIFF", compression=kind)
                                 for kind in ("tiff_lzw", "tiff_adobe_deflate", "jpeg", "zstd")},
                              "a.exr": exr({channel: rgb[..., i].astype("f4") / 255
                                            for i, channel in enumerate("RGB")}, zipped=True)
                              }.items():
            with self.subTest(name):
                self.put(name, content)
                self.assert_same_as_linux(name, ".ktx", "--format=rgba8888")
        self.assert_same_as_linux("a.webp", ".pvr", "--format=pvrtc-4bpp")

    def test_models_and_heightmaps_give_the_same_facts(self) -> None:
        for name, content in {"room.dae": (DATA / "room.dae").read_bytes(),
                              "b.obj": "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n",
                              "draco.glb": with_draco(self).glb(),
                              "meshopt.glb": with_meshopt(self, "-c"),
                              "hill.tif": tiff(hill(24).astype("f4"), geo=True)}.items():
            with self.subTest(name):
                self.put(name, content)
                self.assertEqual(json.loads(self.windows("info", "--json", name).stdout),
                                 json.loads(self.sward("info", "--json", name).stdout))

    def test_astc_is_refused_by_name(self) -> None:
        self.put("a.png", np.full((8, 8, 3), 9))
        self.assertIn("ASTC needs libastcenc", self.windows(
            "convert", "a.png", "a.ktx", "--format=astc-4x4", status=1).stderr)

    def test_a_document_names_its_art_as_on_any_system(self) -> None:
        self.put("art/зелень.png", np.full((16, 16, 4), 200))
        self.put("levels/in.json", SQUARE)
        self.windows("convert", "levels\\in.json", windows_name(self.folder / "levels/洞.sward"),
                     "--fill", "ART\\зелень.png")
        level = json.loads((self.folder / "levels/洞.sward").read_text())
        self.assertEqual(level["styles"][0]["fill"], "../art/зелень.png")
        self.windows("convert", "levels\\洞.sward", "\\\\server\\share\\out.glb")
        self.assertIn("triangles", self.windows("info", "\\\\server\\share\\out.glb").stdout)

    def test_only_the_user_can_send_it_to_a_share(self) -> None:
        art = "\\\\server\\share\\art.png"
        self.put("art.png", np.full((16, 16, 4), 200))
        self.put("in.json", SQUARE)
        self.windows("convert", "art.png", art)
        (self.folder / "art.png").unlink()
        draw = "render", "--size=16x16", "-o", "out.png"
        self.assertEqual(self.windows(*draw, "in.json", "--fill", art).stderr, "")
        self.windows("convert", "in.json", "l.sward")
        level = json.loads((self.folder / "l.sward").read_text())
        level["styles"][0]["fill"] = art
        self.put("l.sward", level)
        self.assertIn("a share, which is not followed", self.windows(*draw, "l.sward").stderr)

    def test_text_in_any_encoding(self) -> None:
        svg = "<svg><g id='Höhle€'><rect width='2' height='1'/></g></svg>"
        for encoding in "cp1252", "utf-16", "utf-16-be", "utf-32":
            self.put("in.svg", svg.encode(encoding))
            self.windows("convert", "in.svg", f"{encoding}.sward", "--layer", "Höhle€")

    def test_long_names(self) -> None:
        deep = "/".join(["a folder with a name of some length, é"] * 12)
        self.put(f"{deep}/in.json", SQUARE)
        self.windows("convert", f"{deep}/in.json", f"{deep}/out.obj", *self.small_art())
        self.assertLessEqual({"out.obj", "out.mtl"}, set(os.listdir(self.folder / deep)))

    def test_an_input_is_not_written_over_in_another_case(self) -> None:
        before = self.put("level.json", SQUARE).read_bytes()
        self.windows("convert", "level.json", ".\\LEVEL.JSON", status=1)
        self.assertEqual((self.folder / "level.json").read_bytes(), before)

    def test_only_the_users_own_file_is_backed_up(self) -> None:
        self.put("in.json", SQUARE)
        self.put("out.json", "mine")
        for width in 3, 4:
            self.windows("convert", "in.json", "out.json", f"--set=border.width={width}")
        self.assertEqual([file.read_text() for file in self.folder.glob("*.bak")], ["mine"])
        self.assertTrue((self.state / "exports/log").exists())


class Terminal(WineTest):
    """Wine makes a Windows console of a pseudo-terminal."""

    def start(self, *words: Any) -> None:
        self.terminal, far_end = pty.openpty()
        termios.tcsetwinsize(far_end, (40, 200))
        self.shown = b""
        self.program = subprocess.Popen(
            ["setsid", "--ctty", "wine", extracted("sward.com"), *words], cwd=self.folder,
            stdin=far_end, stdout=far_end, stderr=far_end)
        for cleanup in ((os.close, far_end), (os.close, self.terminal), (self.program.wait,),
                        (self.program.kill,)):
            self.addCleanup(*cleanup)

    def expect(self, word: str) -> None:
        def is_shown() -> bool:
            while select.select([self.terminal], [], [], 0)[0]:
                self.shown += os.read(self.terminal, 4096)
            return word.encode() in self.shown

        wait_for(word, is_shown)

    def test_statuses_and_pipes(self) -> None:
        for program in "sward.com", "sward.exe":
            self.assertEqual(self.windows("--help", program=program).stdout,
                             self.sward("--help").stdout)
            self.assertIn("草.svg: cannot open: No such file",
                          self.windows("info", "草.svg", status=1, program=program).stderr)
            self.windows("--nonsense", status=2, program=program)
        typed = "\ufeffset border.width 7\r\nget border.width\r\nquit\r\n"
        self.assertIn("border.width = 7\n", self.windows("--size=64x64", input=typed).stdout)

    def test_cmd_takes_the_program_that_it_waits_for(self) -> None:
        self.put("run.bat", "@sward --version > out.txt\r\n@sward --nonsense\r\n"
                            "@exit %errorlevel%\r\n")
        done = subprocess.run(["wine", "cmd", "/c", "run.bat"], cwd=self.folder,
                              stdin=subprocess.DEVNULL, capture_output=True,
                              env={**os.environ, "WINEPATH": windows_name(extracted(""))})
        self.assertEqual((done.returncode, (self.folder / "out.txt").read_text()),
                         (2, self.sward("--version").stdout))

    def test_typed_commands_and_ctrl_c(self) -> None:
        self.put("in.json", SQUARE)
        self.start("in.json", "--size=64x64")
        wait_for("it to read keys",
                 lambda: not termios.tcgetattr(self.terminal)[3] & termios.ICANON)
        os.write(self.terminal, b"stats\r")
        self.expect("triangles")
        os.write(self.terminal, "set border.width 7\rscreenshot é\\..\\ж.png\r".encode())
        self.expect("saved")
        self.expect("é/../ж.png")
        self.assertTrue((self.folder / "ж.png").exists())
        os.write(self.terminal, b"\3")
        self.assertEqual(self.program.wait(60), 0)
        self.assertTrue((self.folder / "in-unsaved.sward").exists())

    def test_watching_until_ctrl_c(self) -> None:
        self.put("in.json", SQUARE)
        self.start("convert", "in.json", "out.json", "--watch")
        self.expect("Watching")
        before = (self.folder / "out.json").read_bytes()
        self.put("in.json", [SQUARE[0][:3]])
        wait_for("the export", lambda: (self.folder / "out.json").read_bytes() != before)
        os.write(self.terminal, b"\3")
        self.assertEqual(self.program.wait(60), 0)


class DoubleClick(WineTest):
    def click(self, program: str, words: str, status: int = 0) -> str:
        return self.windows(windows_name(extracted(program)), f"sward {words}", status=status,
                            program=WINDOWS / "tests/windows/user.exe").stdout

    def test_it_opens_no_console(self) -> None:
        self.assertEqual(self.click("sward.exe", "--frames=3 --size=64x64"), "")
        self.assertIn("console", self.click("sward.com", "--frames=3 --size=64x64"))

    def test_an_error_is_in_a_message_box(self) -> None:
        self.put("草.svg", "<svg")
        self.assertRegex(self.click("sward.exe", "草.svg", status=1), "^message box: 草.svg:1")
