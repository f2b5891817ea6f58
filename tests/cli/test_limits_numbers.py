"""NaN, infinity and overflow, wherever a number is read."""
import json
import re
import struct
from typing import Iterator

import numpy as np

from support import bulk, pod
from support.gltf import SQUARE, SQUARE_UVS, Gltf
from support.imports import has_assimp
from support.limits import ConfinedTest

WORDS = "nan", "inf", "-1e999"
BITS = np.nan, np.inf
MARK = 7.25  # stands where a bad number will go


def spoilt(text: str, word: str) -> Iterator[str]:
    """With each mark in turn replaced."""
    marks = list(re.finditer(re.escape(str(MARK)), text))
    assert marks
    return (text[:mark.start()] + word + text[mark.end():] for mark in marks)


class Numbers(ConfinedTest):
    def check_text(self, files: bulk.Files, place: str = r":\d+:\d+: ") -> None:
        (name, text), = files.items()
        self.confined("info", self.put_all(files), status=0)
        for word in "nan", "-1e999":
            for bad in spoilt(str(text), word):
                with self.subTest(bad):
                    self.refused(re.escape(name) + place, {name: bad})

    def check_binary(self, name: str, data: bytes) -> None:
        self.confined("info", self.put(name, data), status=0)
        places = [mark.start() for mark in re.finditer(struct.pack("<f", MARK), data)]
        self.assertTrue(places)
        for at, value in ((at, value) for at in places for value in BITS):
            with self.subTest(at=at):
                self.refused(re.escape(name) + ": .*(finite|number)",
                             {name: data[:at] + struct.pack("<f", value) + data[at + 4:]})

    def test_options(self) -> None:
        for word in WORDS:
            for form in ("render -o out.png --time %s", "render -o out.png --size %sx9",
                         "--frames %s", "--es %s", "pick --ray 0,0,%s,0,0,1", "pick --pixel 0,%s"):
                self.refused(f"--.* takes .*{word}", {}, form % word, status=2)

    def test_every_setting(self) -> None:
        listed = json.loads(self.sward("settings", "--json").stdout)["settings"]
        self.assertGreater(len(listed), 50)
        for i, setting in enumerate(each for each in listed if each["type"] != "path"):
            count = {"vec2": 2, "vec3": 3, "color": 3, "vec4": 4}.get(setting["type"], 1)
            value = ",".join([WORDS[i % len(WORDS)]] * count)
            self.refused(f"{setting['name']} takes .*{value}", bulk.rings(1),
                         f"convert {{}} out.sward --set {setting['name']}={value}", status=2)

    def test_settings_files_and_hints(self) -> None:
        for word in WORDS:
            self.refused("a.settings:2: border.width takes",
                         {**bulk.rings(1), "a.settings": f"\nborder.width = {word}"},
                         "convert {} out.sward --settings a.settings")
        for hint in "range 0 1e999", "range 0 1, default nan", "default 1e999":
            self.refused("sky.glsl:1.*bad hint",
                         {"s/terrain/sky.glsl": f"uniform float u_a; // {hint}\n"},
                         "settings --shaders s")

    def test_svg(self) -> None:
        self.check_text(bulk.svg(
            f'<g transform="translate({MARK}) rotate({MARK})"><circle cx="{MARK}" r="{MARK}"/></g>'
            f'<rect id="r" width="{MARK}" height="9" rx="{MARK}"/><use href="#r" x="{MARK}"/>'
            f'<svg width="9" height="9" viewBox="0 0 {MARK} 9"/>'))
        for shape in (f'<path d="M0 {MARK}A{MARK} 9 {MARK} 0 0 30 {MARK}z"/>',
                      f'<path d="M0 0C{MARK} 0 9 9 20 0z"/>',
                      f'<polygon points="0,0 9,0 0,{MARK}"/>'):
            self.check_text(bulk.svg(shape))  # alone, so that nothing is left to keep

    def test_tiled(self) -> None:
        self.check_text({"a.tmx": f'<map><objectgroup offsetx="{MARK}"><object x="{MARK}" '
                                  f'width="{MARK}" height="9" rotation="{MARK}"/><object><polygon '
                                  f'points="0,0 9,0 0,{MARK}"/></object></objectgroup></map>'})
        objects = [{"x": MARK, "width": MARK, "height": 9, "rotation": MARK},
                   {"polygon": [{"x": 0, "y": 0}, {"x": 9, "y": 0}, {"x": 0, "y": MARK}]}]
        self.check_text({"a.tmj": json.dumps({"type": "map", "layers": [
            {"type": "objectgroup", "offsetx": MARK, "objects": objects}]})})

    def test_rings_and_levels(self) -> None:
        self.check_text({"a.json": f"[[[0,0],[{MARK},0],[0,{MARK}]]]"})
        self.check_text(bulk.level(
            settings={"border.width": MARK}, styles=[{"name": "a", "fill.tile": MARK}],
            shapes=[{"skirt": MARK, "path": [[0, MARK], {"at": [90, 0], "in": [MARK, 0]}]}]))

    def test_gltf(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(emissiveFactor=[0, 0, 1]))),
               translation=[MARK, 0, 0], scale=[1, MARK, 1], extensions=g.light(
                   type="point", intensity=MARK),
               camera=g.add("cameras", type="perspective", perspective={"yfov": 1, "znear": MARK}))
        self.check_text({"a.gltf": g.text()})
        g = Gltf()
        marked = [[0, 0, MARK], [1, 0, 0], [0, 1, 0]]
        g.node(mesh=g.mesh(g.primitive(marked, TEXCOORD_0=[[MARK, 0]] * 3)))
        self.check_binary("a.glb", g.glb())

    def test_pod(self) -> None:
        mesh = pod.mesh([[0, 0, MARK], *SQUARE[1:]], [0, 1, 2], uvs=[[MARK, 0], *SQUARE_UVS[1:]])
        self.check_binary("a.pod", pod.build([mesh], [{5000: 0, 5002: 0, 5007: [MARK, 0, 0]}],
                                             materials=[{3004: [MARK, 0, 0]}]))

    def test_obj_and_collada(self) -> None:
        if not has_assimp():
            self.skipTest("sward was built without assimp")
        self.check_text({"a.obj": f"{bulk.TRIANGLE}v 0 {MARK} 1\nf 1 2 4\n"})
        text = str(bulk.collada(f'<node><translate>{MARK} 0 0</translate>'
                                '<instance_geometry url="#g"/></node>')["a.dae"])
        self.check_text({"a.dae": text.replace("0 1 0<", f"0 1 {MARK}<")}, ":.*(finite|number)")
