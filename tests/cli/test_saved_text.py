"""Text files give the same result however they were saved, and errors keep their lines."""
import gzip
import json
from typing import Any

import numpy as np

from support.gltf import Gltf
from support.imports import ImportTest
from support.program import DATA, ROOT, ProgramTest
from support.saving import saved_forms

NAME = "Côte d’été"  # the apostrophe is in Windows-1252, but not in Latin-1

SVG = f"""<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 99 99">
<g data-name="{NAME}"><path d="M1.5 0
h40.5v20h-40.5z"/></g>
</svg>
"""
TMX = f"""<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal">
<objectgroup name="{NAME}">
<object x="1.5" width="40.5" height="20"/></objectgroup>
</map>
"""
TMJ = f"""{{
"layers": [{{"type": "objectgroup",
"name": "{NAME}",
"objects": [{{"x": 1.5, "width": 40.5, "height": 20}}]}}]}}
"""
RINGS = "[\n[[1.5,0],\n[42,0],\n[42,20],[1.5,20]]]\n"
SWARD = f"""{{
"format": "sward", "version": 1,
"styles": [{{"name": "{NAME}"}}],
"shapes": [{{"style": "{NAME}", "rings": [[[1.5,0],[42,0],[42,20],[1.5,20]]]}}]}}
"""
LEVELS = {"a.svg": SVG, "a.tmx": TMX, "a.tmj": TMJ, "a.json": RINGS, "a.sward": SWARD}

OBJ = f"# Blender\nmtllib {NAME}.mtl\no {NAME}\nv 0 0 0\nv 1.5 0 0\nv 0 2.5 0\n" \
      f"vt 0 0\nvt 0.5 0\nvt 0 0.5\nusemtl {NAME}\nf 1/1 2/2 3/3\n"
MTL = f"newmtl {NAME}\nKd 0.25 0.5 0.75\nmap_Kd {NAME}.png\n"


def gltf(image: str) -> str:
    g = Gltf()
    g.node(name="NAME", mesh=g.mesh(g.square(material=g.material(g.texture(image)))))
    return g.text().replace("NAME", NAME) + "\n"


class Levels(ProgramTest):
    def facts(self, file: Any) -> dict:
        return json.loads(self.sward("info", file, "--json").stdout)

    def test_each_form_is_the_same_level(self) -> None:
        for name, text in LEVELS.items():
            clean = self.facts(self.put(name, text))
            self.assertEqual((clean["area"], clean["bounds"]), (810, [1.5, 0, 42, 20]))
            self.assertEqual(clean.get("layers", []),
                             [NAME] if text in (SVG, TMX, TMJ) else [])
            for form, content in [*saved_forms(text), ("gzip", gzip.compress(text.encode()))]:
                with self.subTest(name=name, form=form):
                    self.assertEqual(self.facts(self.put(name, content)), clean)

    def test_an_error_keeps_its_place(self) -> None:
        for name, text in LEVELS.items():
            broken = text.replace("20", "2<0").replace("2<000", "2000")
            clean = self.sward("info", self.put(name, broken).name, status=1).stderr
            self.assertRegex(clean, rf"^{name}:4:\d+: ")
            for form, content in saved_forms(broken):
                with self.subTest(name=name, form=form):
                    self.put(name, content)
                    self.assertEqual(self.sward("info", name, status=1).stderr, clean)

    def test_what_json_does_not_allow_is_named(self) -> None:
        for text, cause in (("// mine\n" + RINGS, "starts with a comment"),
                            (f"```json\n{RINGS}```", "Markdown"),
                            (RINGS.replace("]]]", "]],\n]"), "no comma after the last item"),
                            (TMJ.replace("\n", " /* a */\n"), "probable comment")):
            self.assertIn(cause, self.sward("info", self.put("a.json", text), status=1).stderr)

    def test_gzip_data_that_is_no_level_says_why(self) -> None:
        packed = gzip.compress(SVG.encode())
        for content, cause in ((packed[:-9], "the gzip data ends early"),
                               (packed[:-8] + bytes(8), "the gzip data is damaged"),
                               (gzip.compress(OBJ.encode()), "inside is OBJ: unpack it first"),
                               (gzip.compress(b""), "inside is empty")):
            self.assertIn(cause, self.sward("info", self.put("a.svgz", content), status=1).stderr)

    def test_the_viewer_opens_a_packed_drawing(self) -> None:
        plain, packed = self.put("a.svg", SVG), self.put("A.SVGZ", gzip.compress(SVG.encode()))
        np.testing.assert_array_equal(*(self.render(file, *self.small_art(), size="32x32")
                                        for file in (plain, packed)))


class SettingsAndShaders(ProgramTest):
    def test_settings(self) -> None:
        text = f'# {NAME}\nborder.width\xa0=\xa0"12.5"\n\nfill.tile = 70\n'
        words = "convert", self.put("a.json", RINGS), "out.sward", "--settings", "my.settings"
        for form, content in saved_forms(text):
            with self.subTest(form):
                self.put("my.settings", content)
                self.sward(*words)
                kept = json.loads((self.folder / "out.sward").read_text())["settings"]
                self.assertEqual((kept["border.width"], kept["fill.tile"]), (12.5, 70))
        for form, content in saved_forms(text.replace("70", "70,5")):
            with self.subTest(form):
                self.put("my.settings", content)
                self.assertRegex(self.sward(*words, status=1).stderr,
                                 "^my.settings:4: fill.tile takes a number .*, not '70,5'")

    def test_a_shader_copied_from_a_web_page(self) -> None:
        stock = (ROOT / "shaders/lib/dither.glsl").read_text()
        self.put("mine/lib/dither.glsl", stock.replace("    ", "\xa0 \xa0 "))
        words = self.put("a.json", RINGS), *self.small_art()
        np.testing.assert_array_equal(self.render(*words, "--shaders", "mine", size="32x32"),
                                      self.render(*words, size="32x32"))

    def test_a_shader_and_its_includes(self) -> None:
        """Each include is in another form, and all must be read to reach the missing one."""
        count = len(list(saved_forms("")))
        for index in range(count):
            text = f'// {NAME}\n\n#include "{NAME} {index + 1}.glsl"\n'
            name = f"{NAME} {index}.glsl" if index else "sky.glsl"
            self.put(f"mine/terrain/{name}", list(saved_forms(text))[index][1])
        self.assertIn(f"{NAME} {count - 1}.glsl:3: cannot find the include {NAME} {count}.glsl",
                      self.sward("check", "--shaders", "mine", status=1).stderr)


class Models(ImportTest):
    def glb(self, file: Any) -> bytes:
        self.assertRegex(self.sward("convert", file, "out.glb").stderr,
                         r"\A(out.glb: left out: ambient light\n)?\Z")
        return (self.folder / "out.glb").read_bytes()

    def test_each_form_is_the_same_model(self) -> None:
        for image in NAME, "old wood":
            self.put(f"{image}.png", np.full((2, 2, 3), 90))
        collada = (DATA / "room.dae").read_text().replace("Annex", NAME)
        for files in ({"a.obj": OBJ, f"{NAME}.mtl": MTL}, {"a.gltf": gltf("NAME.png")},
                      {"a.dae": collada}):
            clean = self.glb([self.put(name, text) for name, text in files.items()][0])
            self.assertIn(f'"{NAME}"'.encode(), clean)
            for forms in zip(*map(saved_forms, files.values())):
                with self.subTest(files=list(files), form=forms[0][0]):
                    saved = [self.put(name, form[1]) for name, form in zip(files, forms)]
                    self.assertEqual(self.glb(saved[0]), clean)

    def test_an_error_keeps_its_line(self) -> None:
        for form, content in saved_forms(OBJ.replace("2.5", "x")):
            with self.subTest(form):
                self.assertIn("a.obj:6:5: ",
                              self.sward("info", self.put("a.obj", content), status=1).stderr)

    def test_decimal_commas_in_obj_and_mtl(self) -> None:
        self.put(f"{NAME}.png", np.full((2, 2, 3), 90))
        self.put(f"{NAME}.mtl", MTL)
        clean = self.glb(self.put("a.obj", OBJ))
        self.put(f"{NAME}.mtl", MTL.replace("0.", "0,"))
        self.assertEqual(self.glb(self.put("a.obj", OBJ.replace(".5", ",5"))), clean)
