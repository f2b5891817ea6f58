"""The user's locale, and the spelling of their paths, change nothing in what is read or written."""
import json
import shutil
import subprocess
import unicodedata
from typing import Any
from urllib.parse import quote

import numpy as np

from support.gltf import Gltf
from support.imports import has_assimp
from support.program import BUILD, DATA, Environment, ProgramTest, environment

# Short, long and tiny numbers each take another path through the reader and the writer.
NUMBERS = "0.0015", "40.123456789012345678", "2.5e-30"
RINGS = "[[[{0},{2}],[{1},0],[{1},20.5]]]".format(*NUMBERS)
SVG = '<svg><path d="M{0} {2}L{1} 0V20.5z"/></svg>'.format(*NUMBERS)
TMX = '<map><objectgroup><object><polygon points="{0},{2} {1},0 {1},20.5"/></object>' \
      '</objectgroup></map>'.format(*NUMBERS)


def model(image: str, buffer: str) -> tuple[str, bytes]:
    g = Gltf()
    g.node(mesh=g.mesh(g.square(material=g.material(g.texture(image), (0.25, 0.5, 0.75, 1)))),
           translation=[0.001, 0.5, 0])
    return g.text(buffer), g.binary


class Surroundings(ProgramTest):
    def written(self, *words: Any, env: Environment = None) -> dict:
        """What a command prints, and the files that it leaves in out/, by lower-case name."""
        out = self.folder / "out"
        out.mkdir()
        printed = self.sward(*words, env=env).stdout
        files = {file.name.lower(): file.read_bytes() for file in out.iterdir()}
        shutil.rmtree(out)
        return {"stdout": printed.lower(), **files}


class Locale(Surroundings):
    def german(self) -> dict[str, str]:
        if not shutil.which("localedef"):
            self.skipTest("there is no localedef")
        subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", self.folder / "de_DE"],
                       check=True)
        return {"LOCPATH": str(self.folder), "LC_ALL": "de_DE"}

    def test_decimal_commas(self) -> None:
        german = self.german()
        for text in RINGS, SVG, TMX:
            with self.subTest(text):
                half, level = subprocess.run(
                    [BUILD / "tests/tools/locale_host"], input=text, env=environment(german),
                    stdout=subprocess.PIPE, text=True, check=True).stdout.split("\n", 1)
                self.assertEqual(half, "0,5")
                self.assertEqual(json.loads(level)["shapes"][0]["rings"], json.loads(RINGS))

        self.put("a.svg", SVG)
        self.put("a.settings", "border.width = 1.5\nu_sway = 0.25\n")
        self.put("a.png", np.full((2, 2, 3), 90))
        for name, content in zip(("a.gltf", "a.bin"), model("a.png", "a.bin")):
            self.put(name, content)
        level = "--settings", "a.settings", "--set", "fill.tile=7.5", *self.small_art()
        for words in (*(("convert", "a.svg", f"out/a.{kind}", *level)
                        for kind in ("json", "obj", "glb", "sward")),
                      ("convert", "a.gltf", "out/a.obj"), ("info", "a.svg"),
                      ("pick", "a.gltf", "--ray", "0.25,0.75,2.5,0,0,-1"),
                      ("render", "a.svg", *level, "--size", "32x32", "-o", "out/a.png"),
                      *[("convert", DATA / "room.dae", "out/a.glb")] * has_assimp()):
            with self.subTest(words[:3]):
                self.assertEqual(self.written(*words, env=german), self.written(*words))


class Paths(Surroundings):
    def test_upper_case_extensions(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square()))
        for name, content in (("a.svg", SVG), ("a.glb", g.glb()), ("a.png", np.full((8, 8, 3), 9))):
            self.put(name[:2] + name[2:].upper(), self.put(name, content).read_bytes())
        for tile in "lower/rock.png", "upper/rock.PNG":
            self.put(tile, np.full((4, 4, 3), 90))
        art = self.small_art()
        for source, kinds in (("svg", ("json", "obj", "glb", "sward")),
                              ("glb", ("obj", "glb", "pod")),
                              ("png", ("swvox", "glb", "pvr", "ktx", "png"))):
            for kind in kinds:
                with self.subTest(source=source, kind=kind):
                    tiles = "lower" if kind == "swvox" else "upper"  # it stores their names
                    upper = f"a.{source.upper()}", f"out/b.{kind.upper()}", "--tiles", tiles
                    lower = f"a.{source}", f"out/b.{kind}", "--tiles", "lower"
                    self.assertEqual(self.written("convert", *upper, *art),
                                     self.written("convert", *lower, *art))
        self.assertEqual(self.written("atlas", "upper", "-o", "out/a.PNG")["a.png"],
                         self.written("atlas", "lower", "-o", "out/a.png")["a.png"])

    def test_side_files_with_spaces_and_accents(self) -> None:
        stem = "Mes modèles/Čaj à 100%"
        pixels = np.full((2, 2, 3), 90)
        for index, (on_disk, in_file) in enumerate((
                (stem, stem), (stem, quote(stem)), (unicodedata.normalize("NFD", stem), stem),
                (stem.upper(), quote(unicodedata.normalize("NFD", stem))),
                ("caf\udce9", "café"), ("日本 語", quote("日本 語")))):
            with self.subTest(on_disk=on_disk, in_file=in_file):
                folder = f"Été {index}"
                text, binary = model(f"{in_file}.png", f"{in_file}.bin")
                self.put(f"{folder}/{on_disk}.png", pixels)
                self.put(f"{folder}/{on_disk}.bin", binary)
                done = self.sward("convert", self.put(f"{folder}/a b.gltf", text),
                                  f"{folder}/à b.obj")
                self.assertEqual(done.stderr, "")
                if has_assimp():  # and what was written finds its own side files
                    self.assertEqual(self.sward("info", f"{folder}/à b.obj").stderr, "")

    def test_a_level_keeps_its_art(self) -> None:
        self.put("Mes images/herbe é.PNG", np.full((4, 16, 4), 77))
        self.sward("convert", self.put("Mes niveaux/été 1.SVG", SVG), "Mes niveaux/été 1.SWARD",
                   *self.small_art(), "--grass", "Mes images/herbe é.PNG")
        mesh = self.convert("Mes niveaux/été 1.SWARD", "--set", "border.by_slope=false")
        self.assertEqual(self.picture(mesh["batches"][-1]["texture"])[0, 0].tolist(), [77] * 4)
