"""A file loads no outside entity, and its names neither become syntax nor steer an export."""
import json
import os
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from support import bulk, pod
from support.gltf import SQUARE, SQUARE_UVS, Gltf
from support.imports import has_assimp
from support.limits import ConfinedTest
from support.models import Glb

AWKWARD = 'a"\\\n\rv 9 9 9\x1b[2J\x9b\x7f</title><script>&# é'
CONTROLS = r"[\x00-\x09\x0b-\x1f\x7f-\x9f]"
RECT = '<rect width="9" height="9"/>'


class Entities(ConfinedTest):
    """The outside file is a pipe with no writer, so a program that opened it would hang."""

    def check(self, name: str, root: str, document: str) -> None:
        """The document has %s in an element's text."""
        os.mkfifo(self.folder / "pipe")
        for source in "pipe", (self.folder / "pipe").as_uri():
            for doctype, text in ((f'SYSTEM "{source}"', ""),
                                  (f'[<!ENTITY e SYSTEM "{source}">]', "&e;"),
                                  (f'[<!ENTITY % p SYSTEM "{source}"> %p;]', "")):
                self.put(name, f"<!DOCTYPE {root} {doctype}>" + document % text)
                self.confined("info", name, status=0)
        self.refused(rf"{name}:1:\d+: .*external entity",
                     {name: f'<!DOCTYPE {root} [<!ENTITY e SYSTEM "pipe">]><{root} a="&e;"/>'})

    def test_svg(self) -> None:
        self.check("a.svg", "svg", f'<svg>%s{RECT}<use href="pipe#a"/></svg>')

    def test_tmx(self) -> None:
        self.check("a.tmx", "map",
                   '<map>%s<objectgroup><object width="9" height="9"/></objectgroup></map>')

    def test_collada(self) -> None:
        if not has_assimp():
            self.skipTest("sward was built without assimp")
        files = bulk.collada('<node><extra>%s</extra><instance_geometry url="#g"/></node>')
        self.check("a.dae", "COLLADA", str(files["a.dae"]))


class Names(ConfinedTest):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "deep/out").mkdir(parents=True)

    def said(self, *words: object, status: int = 0) -> str:
        """Which is strictly UTF-8."""
        done = self.sward(*words, status=status, encoding="utf-8")
        self.assertNotRegex(done.stdout + done.stderr, CONTROLS + "|\nv 9")
        return done.stdout

    def export(self, source: str, name: str) -> Path:
        before = set(self.folder.rglob("*"))
        out = self.folder / "deep/out" / name
        self.said("convert", source, out, *self.options)
        for file in set(self.folder.rglob("*")) - before:
            self.assertEqual(file.parent, out.parent)
            self.assertRegex(file.name, r"\A\w[\w.-]*\Z")
        return out

    def check_obj(self, source: str) -> None:
        obj = self.export(source, "a.obj")
        lines = [line.split() for file in (obj, obj.with_suffix(".mtl"))
                 for line in file.read_text("utf-8").splitlines() if line]
        self.assertNotIn(["v", "9", "9", "9"], lines)
        named = {key: [line[1:] for line in lines if line[0] == key]
                 for key in ("o", "usemtl", "newmtl")}
        self.assertEqual({len(words) for each in named.values() for words in each}, {1})
        self.assertLessEqual({name for name, in named["usemtl"]},
                             {name for name, in named["newmtl"]})
        images = [line[-1] for line in lines if line[0] == "map_Kd"]
        self.assertTrue(images and all((obj.parent / image).is_file() for image in images))

    def check_model(self, source: str) -> None:
        self.options: list[str] = []
        self.said("info", source)
        self.said("pick", source, "--ray", "0.5,-0.5,1,0,0,-1")
        self.assertIn("<script>", json.dumps(json.loads(self.said("info", source, "--json"))))
        self.check_obj(source)
        self.assertIn("<script>", json.dumps(Glb(self.export(source, "b.glb")).json))
        for texture in pod.Pod(self.export(source, "c.pod").read_bytes()).textures:
            self.assertTrue((self.folder / "deep/out" / texture).is_file())
        self.said("layout", source, "-o", "layout.svg")
        drawing = ElementTree.parse(self.folder / "layout.svg")
        self.assertLessEqual({each.tag.split("}")[1] for each in drawing.iter()},
                             {"svg", "g", "title", "path", "image"})

    def test_gltf(self) -> None:
        g = Gltf()
        for name in AWKWARD, "../../up", "..\\..\\up", str(self.folder / "whole"), "..", "-o":
            material = g.material(g.texture(bulk.TEXEL), name=AWKWARD)
            g.json["images"][-1]["name"] = name
            g.node(name=AWKWARD, mesh=g.mesh(g.square(material=material), name=AWKWARD))
        self.check_model(self.put("in.glb", g.glb()).name)

    def test_pod_with_bytes_that_are_not_utf8(self) -> None:
        raw = b"\xff\xc3(\xed\xa0\x80" + AWKWARD.encode().replace(b"/", b"")
        self.put(os.fsdecode(raw + b".png"), bulk.TEXEL)
        self.put("deep/in.pod", pod.build(
            [pod.mesh(SQUARE, [0, 1, 2], uvs=SQUARE_UVS)], [{5000: 0, 5001: raw + b"\0", 5002: 0}],
            materials=[{3000: raw + b"\0", 3001: 0}], textures=["../" + "X" * len(raw) + ".png"]
        ).replace(b"X" * len(raw), raw))
        self.check_model("deep/in.pod")

    def test_a_level_and_its_images(self) -> None:
        self.options = self.small_art()
        image = AWKWARD.replace("/", "") + ".png"
        self.put(image, bulk.TEXEL)
        self.put("deep/in.sward", bulk.level(
            styles=[{"name": AWKWARD, "fill": "../" + image}], settings={AWKWARD: 1},
            shapes=[{"style": AWKWARD, "rings": [[[0, 0], [90, 0], [0, 90]]]}])["a.sward"])
        self.said("info", "deep/in.sward")
        self.check_obj("deep/in.sward")
        self.assertIn("<script>", json.dumps(Glb(self.export("deep/in.sward", "b.glb")).json))
        for batch in json.loads(self.export("deep/in.sward", "c.json").read_bytes())["batches"]:
            self.assertEqual(batch["style"], AWKWARD)
            self.assertTrue((self.folder / "deep/out" / batch["texture"]).is_file())
        saved = json.loads(self.export("deep/in.sward", "d.sward").read_bytes())
        self.assertEqual(saved["shapes"][0]["style"], AWKWARD)

    def test_layers_and_file_names_in_messages(self) -> None:
        name = os.fsdecode(b"\xff\x1b[2J\nv 9.tmj")
        layer = {"type": "objectgroup", "name": AWKWARD, "objects": [{"width": 9, "height": 9}]}
        self.put(name, {"type": "map", "layers": [layer]})
        self.assertIn("<script>", self.said("info", name))
        facts = json.loads(self.said("info", name, "--json"))
        self.assertIn(json.dumps(AWKWARD), json.dumps(facts))
        self.said("info", name, "--layer", "other", status=1)
        self.said("info", "gone" + name, status=1)
        self.put("s/terrain/sky.glsl", "// \x1b[2J\nuniform float u_a; // range 0 1\n")
        self.assertIn("u_a", self.said("settings", "--shaders", "s"))

    def test_the_tiles_of_an_atlas(self) -> None:
        self.put(os.fsdecode(b"tiles/\xff" + AWKWARD.encode().replace(b"/", b"") + b".png"),
                 bulk.TEXEL)
        self.said("atlas", "tiles", "-o", "atlas.png")
        self.assertIn("<script>",
                      json.dumps(json.loads((self.folder / "atlas.atlas.json").read_text("utf-8"))))
