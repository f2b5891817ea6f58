"""Past each limit comes a refusal with the file, the place and the limit, in little time and
memory. Each test is named after its row of docs/limits.md."""
import gzip
import json
import os
import re
import struct
import threading
import tty
import unittest
import zlib
from contextlib import suppress
from typing import Any

import numpy as np

from support import bulk, pod, textures, tiled, worlds
from support.gltf import SQUARE, Gltf, image_file
from support.imports import has_assimp
from support.limits import LIMITS, ConfinedTest
from support.program import ROOT

LINE, BYTE = r":\d+:\d+: ", r": byte \d+: "
needs_assimp = unittest.skipUnless(has_assimp(), "sward was built without assimp")


def copies(leaf: str, levels: int) -> bulk.Files:
    """Ten to that power."""
    groups = "".join(f'<g id="n{i + 1}">' + f'<use href="#n{i}"/>' * 10 + "</g>"
                     for i in range(levels))
    return bulk.svg(f'<defs><g id="n0">{leaf}</g>{groups}</defs><use href="#n{levels}"/>')


def png_header(width: int, height: int) -> bulk.Files:
    head = b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
    return {"a.png": bulk.TEXEL[:12] + head + struct.pack(">I", zlib.crc32(head)) + bulk.TEXEL[33:]}


def ktx2_header(side: int, layers: int, levels: int = 1) -> bulk.Files:
    """Of a file that is packed, and so might be that large."""
    data = bytearray(textures.ktx2(textures.noise("rgba8888", 2, 2, levels), "zlib"))
    struct.pack_into("<4I", data, 20, side, side, 0, layers)
    return {"a.ktx2": bytes(data)}


def world(chunks: worlds.Cell, body: bytes = b"", **more: Any) -> bulk.Files:
    return {"a.swvox": worlds.head(chunks, **more) + body + worlds.section(b"DONE")}


def instances(count: int, triangles: int) -> bulk.Files:
    g = Gltf()
    mesh = g.mesh(g.primitive(SQUARE, [0, 1, 2] * triangles))
    for _ in range(count):
        g.node(mesh=mesh)
    return {"a.glb": g.glb()}


class Limits(ConfinedTest):
    def setUp(self) -> None:
        super().setUp()
        self.most = LIMITS[self._testMethodName.removeprefix("test_").upper().split("_IN_")[0]]

    def past(self, place: str, files: bulk.Files, *words: Any, **options: Any) -> None:
        self.refused(rf"(?m)^(a|out)\.\w+{place}.*\b{self.most}\b", files, *words, **options)

    def shader_past(self, files: bulk.Files) -> None:
        self.refused(rf"\.glsl:\d+.*\b{self.most}\b",
                     {"s/" + name: text for name, text in files.items()}, "settings --shaders s")

    def test_max_file_bytes(self) -> None:
        os.truncate(self.put("a.svg", ""), self.most + 1)
        self.past(": ", {}, "info a.svg")

    def test_max_device_bytes(self) -> None:
        keyboard, terminal = os.openpty()
        tty.setraw(terminal)
        (self.folder / "a.svg").symlink_to(os.ttyname(terminal))

        def type_on() -> None:
            with suppress(OSError), open(keyboard, "wb", closefd=False) as keys:
                keys.write(bytes(self.most + (1 << 14)))

        threading.Thread(target=type_on, daemon=True).start()
        self.past(": ", {}, "info a.svg")
        os.close(terminal)
        os.close(keyboard)

    def test_max_unpacked_bytes(self) -> None:
        self.past(BYTE, {"a.svgz": gzip.compress(b"<svg>" + b" " * self.most, 1)})

    def test_max_nesting(self) -> None:
        count = self.most + 1
        self.past(LINE, {"a.tmj": '{"a":' * 10 ** 6})
        self.past(LINE, bulk.svg("<g>" * count + "</g>" * count))
        self.past(LINE, bulk.svg('<g id="a"><use href="#a"/></g>'))
        self.past(LINE, {"a.tmx": "<map>" + "<group>" * count + "</group>" * count + "</map>"})

    def test_max_copied_bytes(self) -> None:
        self.past(LINE, copies(f'<g data-note="{"x" * 10 ** 5}"/>', 5))
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive(
            g.add("accessors", type="VEC3", componentType=5126, count=4 * 10 ** 9))))
        self.past(BYTE, {"a.glb": g.glb()})
        self.past(BYTE, {"a.pod": pod.build(
            [{**pod.mesh(SQUARE, [0, 1, 2]), 6015: bytes(1 << 20)}],
            [{5000: 0, 5002: i} for i in range(300)], materials=[{}] * 300, tags={2006: 300})})

    def test_max_json_values(self) -> None:
        self.past(LINE, {"a.tmj": '{"a":[' + "0," * self.most + "0]}"}, gigabytes=3, seconds=15)

    def test_max_xml_depth(self) -> None:
        self.past(LINE, {"a.svg": "<svg>" + "<a>" * 10 ** 6})

    @needs_assimp
    def test_max_xml_depth_in_collada(self) -> None:
        self.past(LINE, bulk.collada("<node>" * 10 ** 5 + "</node>" * 10 ** 5))
        self.past(LINE, bulk.collada('<node id="a"><instance_node url="#a"/></node>'))

    def test_max_xml_elements(self) -> None:
        self.past(LINE, bulk.svg("<a/>" * self.most), seconds=10)
        self.past(LINE, copies("<a/>" * 100, 9), seconds=10)

    def test_max_xml_declarations(self) -> None:
        chain = bulk.each(10 ** 5, '<!ENTITY e{next} "&e{i};">')
        self.past(LINE, {"a.svg": f'<!DOCTYPE svg [<!ENTITY e0 "">{chain}]><svg>&e100000;</svg>'})

    def test_max_entity_bytes(self) -> None:
        laughs = f'<!ENTITY e0 "{"ha" * 500}">' + "".join(
            f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
        self.past(LINE, {"a.svg": f"<!DOCTYPE svg [{laughs}]><svg>&e9;</svg>"})
        self.past(LINE, {"a.tmx": f'<!DOCTYPE map [{laughs}]><map class="&e9;"/>'})
        self.past(LINE, {"a.svg": f'<!DOCTYPE svg [<!ATTLIST g d CDATA "{"x" * 10 ** 5}">]>'
                                  f'<svg>{"<g/>" * 10 ** 5}</svg>'})

    def test_max_points(self) -> None:
        self.past(LINE, copies('<circle r="9"/>' * 10, 6))
        self.past(LINE, bulk.svg(f'<path d="M0 0{"c9 9 -9 9 1 0" * 400000}"/>'))

    def test_max_crossings(self) -> None:
        turns = np.arange(4099) * 2049 * 2 * np.pi / 4099
        star = 1000 * np.column_stack([np.cos(turns), np.sin(turns)])
        self.past(": ", {"a.json": json.dumps([star.tolist()])}, gigabytes=2, seconds=15)

    def test_max_clipped_points(self) -> None:
        teeth = " ".join(f"{i},{i % 2 - 99}" for i in range(10 ** 4))
        self.past(LINE, bulk.svg(f'<clipPath id="c"><polygon points="{teeth} 0,9999"/></clipPath>'
                                 f'<g clip-path="url(#c)">{bulk.each(2000, bulk.rect())}</g>'),
                  seconds=15)

    def test_coordinate_limit(self) -> None:
        far = 2 * self.most
        for files in ({"a.json": f"[[[0,0],[1,0],[0,{far}]]]"},
                      bulk.svg(f'<rect width="1" height="1" transform="scale({far})"/>'),
                      bulk.level(shapes=[{"path": [[0, 0], [0, far]]}]),
                      {"a.tmx": f'<map><objectgroup><object x="{far}"/></objectgroup></map>'}):
            self.refused(rf"a\.\w+{LINE}.*1e\+?15", files)
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive(np.eye(3) * far)))
        self.refused(r"a\.glb: mesh .*1e15", {"a.glb": g.glb()})

    def test_max_styles(self) -> None:
        self.past(LINE, bulk.level(styles=[{"name": f"s{i}"} for i in range(self.most)]))

    def test_max_css_bytes(self) -> None:
        rules = f".a{{--note:{'x' * 1000}}}" * 1000
        self.past(LINE, bulk.svg(f"<style>{rules}</style>" + '<g class="a"/>' * 10 ** 5),
                  seconds=15)

    def test_image_max_side(self) -> None:
        self.past(BYTE, png_header(self.most + 1, 1))

    def test_image_max_pixels(self) -> None:
        self.past(BYTE, png_header(16384, self.most // 16384 + 1))
        self.past(BYTE, {"a.pgm": "P5 20000 20000 255 "})
        data = b"IDAT" + zlib.compress(bytes(1 << 24))
        swollen = (bulk.TEXEL[:33] + struct.pack(">I", len(data) - 4) + data
                   + struct.pack(">I", zlib.crc32(data)) + bulk.TEXEL[-12:])
        self.refused(r"a\.png: byte \d+: .*unpacks to far more", {"a.png": swollen})

    def test_texture_max_layers(self) -> None:
        self.past(BYTE, ktx2_header(1, self.most + 1))

    def test_array_max_pixels(self) -> None:
        self.past(BYTE, ktx2_header(4096, self.most // 4096 ** 2 + 1))

    def test_texture_max_bytes(self) -> None:
        self.past(BYTE, ktx2_header(4096, self.most // 4 // 4096 ** 2, levels=2))
        data = bytearray(ktx2_header(4096, 16)["a.ktx2"])
        struct.pack_into("<Q", data, 96, self.most)
        self.refused(r"a\.ktx2: byte 80: level 0 cannot unpack", {"a.ktx2": bytes(data)})

    def test_frame_max_side(self) -> None:
        self.refused(rf"--size.*\b{self.most}\b", {},
                     f"render --size {self.most + 1}x1 -o out.png", status=2)

    def test_heightmap_max_side(self) -> None:
        self.past(BYTE, {"a.png": image_file(np.zeros((2, self.most + 1)))}, "convert {} out.swvox")
        heights = worlds.encode_heights(worlds.Heightmap(np.zeros((2, self.most + 1))))
        live = worlds.head((1, 1, 1))[12:] + worlds.section(b"DONE")
        self.past(BYTE, {"a.swvox": worlds.join(heights, live)})

    def test_world_max_side(self) -> None:
        self.past(BYTE, world((self.most + 1, 1, 1)))

    def test_world_max_chunks(self) -> None:
        self.past(BYTE, world((2048, 2, self.most // 4096 + 1)))
        self.past(BYTE, {"a.swvox": worlds.head((4096, 2, 4096), version=2)
                         + worlds.fill(self.most + 1, 0, 0) + worlds.section(b"DONE")})

    def test_world_max_detail(self) -> None:
        self.past(BYTE, world((1024, 1, 1024), worlds.fill(1 << 20, 255, 0)))
        chunk = worlds.section(b"VOXL", zlib.compress(b"\xff" + bytes(65535)))
        self.past(BYTE, world((512, 1, 513), chunk * (512 * 513)))

    def test_world_max_origin(self) -> None:
        self.past(BYTE, world((1, 1, 1), origin=(0, -self.most - 1, 0)))

    def plant_past(self, files: bulk.Files) -> None:
        self.put("lawn.png", np.zeros((4, 4)))
        said = self.sward("render", "lawn.png", f"--set=plants.file={self.put_all(files)}",
                          "--size=8x8", "-o", "out.png", status=1).stderr
        self.assertRegex(said, rf"(?m)^a\.glb: .*\b{self.most}\b")

    def test_plant_max_triangles(self) -> None:
        self.plant_past(instances(2, self.most // 2 + 1))

    def test_plant_max_materials(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(*(g.square(material=g.material()) for _ in range(self.most + 1))))
        self.plant_past({"a.glb": g.glb()})

    def test_model_max_triangles(self) -> None:
        self.past(r": node \d+: ", instances(self.most // 10 ** 5 + 1, 10 ** 5))

    def test_model_max_nodes(self) -> None:
        self.past(LINE, {"a.gltf": '{"asset":{"version":"2.0"},"nodes":['
                                   + "{}," * self.most + "{}]}"})

    @needs_assimp
    def test_model_max_nodes_in_imports(self) -> None:
        self.past(LINE, bulk.collada('<node id="n0"/>' + "".join(
            f'<node id="n{i + 1}">' + f'<instance_node url="#n{i}"/>' * 10 + "</node>"
            for i in range(9))))
        self.past(LINE, {"a.obj": bulk.TRIANGLE + "f 1 2 3\n" + "o a\n" * (self.most + 1)})

    @needs_assimp
    def test_obj_max_materials(self) -> None:
        self.past(LINE, bulk.obj_materials(self.most + 1))

    def test_shader_max_bytes(self) -> None:
        self.shader_past({"terrain/sky.glsl": '#include "a.glsl"\n' * 100,
                          "a.glsl": f"// {'x' * 100}\n" * 1000})

    def test_shader_max_depth(self) -> None:
        self.shader_past({"terrain/sky.glsl": '#include "0.glsl"\n',
                          **{f"{i}.glsl": f'#include "{i + 1}.glsl"\n' for i in range(99)}})

    def test_shader_max_includes(self) -> None:
        self.shader_past({"terrain/sky.glsl": '#include "0.glsl"\n', "9.glsl": "\n",
                          **{f"{i}.glsl": f'#include "{i + 1}.glsl"\n' * 10 for i in range(9)}})

    def test_shader_max_hints(self) -> None:
        self.shader_past({"terrain/sky.glsl": bulk.each(10 ** 4, "uniform bool u_{i}; // toggle")})

    def test_shader_max_globals(self) -> None:
        self.shader_past({"terrain/sky.glsl": bulk.each(10 ** 5, "float f_{i};")})

    def test_shader_max_samplers(self) -> None:
        self.shader_past({"terrain/sky.glsl": "uniform sampler2D u_all[4000000000];"})

    def test_flat_most_triangles(self) -> None:
        demo = {"a.svg": (ROOT / "assets/demo.svg").read_text()}
        for setting in "border.repeat=1e-6", "border.repeat=0.001", "export.skew=1e-5":
            self.past(": ", demo, "convert {} out.glb --set " + setting)

    def test_max_split_tiles(self) -> None:
        self.past(": ", bulk.rings(1),
                  "convert {} out.glb --set export.split_repeats=true --set fill.tile=0.001")

    def map_past(self, *layers: dict, files: bulk.Files = {}, **members: Any) -> None:
        whole = tiled.whole_map(*layers, **members)
        self.past(LINE, {"a.tmx": tiled.tmx(whole), **files})
        self.past(LINE, {"a.tmj": json.dumps(whole)})

    def level_past(self, **members: Any) -> None:
        self.past(LINE, bulk.level(**{"version": 2, **members}))

    def test_max_order(self) -> None:
        self.level_past(shapes=[{"order": self.most + 1, "path": [[0, 0], [9, 0]]}])

    def test_max_placed(self) -> None:
        self.level_past(decorations=[{"name": "tuft", "at": [0, 0]}] * (self.most + 1))

    def theme_past(self, names: list[str], text: str = "", status: int = 1) -> None:
        files = {"a.json": "[[[0,0],[9,0],[0,9]]]", "t/theme.txt": text,
                 **{f"t/{name}.png": bulk.TEXEL for name in names}}
        self.refused(rf"(?m)^t\b.*\b{self.most}\b", files, "convert {} b.json --set theme=t",
                     status)

    def test_max_theme_files(self) -> None:
        self.theme_past([f"a{i}b" for i in range(self.most + 1)])
        self.theme_past([], "grass.sway = 1\n" * (self.most + 1))

    def test_max_theme_strips(self) -> None:
        names = [f"a{i}b" for i in range(self.most + 1)]
        self.theme_past(names, "".join(f"{name}.slopes = 0, 9\n" for name in names))

    def test_max_strip_layers(self) -> None:
        self.theme_past(["grass"], f"grass.layer = {self.most + 1}")

    def test_max_variants(self) -> None:
        self.theme_past([f"grass-{i}" for i in range(self.most + 1)], status=0)

    def test_max_decorations(self) -> None:
        self.theme_past([f"decor-a{i}b" for i in range(self.most + 1)])

    def test_max_backdrops(self) -> None:
        self.theme_past([f"backdrop-{i}" for i in range(self.most + 1)])

    def test_max_cells(self) -> None:
        self.map_past(tiled.tiles("a", [[1]], "zlib", width=10 ** 5, height=10 ** 5))

    def test_max_cell_runs(self) -> None:
        self.map_past(tiled.tiles("a", np.resize(np.uint32([1, 2]), (4097, 4096)), "zlib"))

    def test_max_points_in_tiles(self) -> None:
        self.map_past(tiled.tiles("a", np.resize(np.uint32([1, 0]), (2049, 2049)), "zlib"))

    def test_max_tilesets(self) -> None:
        self.map_past(tilesets=[tiled.tileset()] * (self.most + 1))

    def test_max_tiles(self) -> None:
        self.map_past(tiled.tiles("a", [np.arange(self.most + 2)], "zlib"),
                      tilesets=[tiled.tileset()])

    def test_max_tile_pixels(self) -> None:
        art = tiled.tileset(tiles=[{"id": i, "image": "t.png"} for i in range(70)])
        self.map_past(tiled.tiles("a", [np.arange(71)]), tilesets=[art],
                      files={"t.png": image_file(np.zeros((2048, 2048, 4)))})

    def test_obj_max_triangles(self) -> None:
        self.past(": ", instances(self.most // 10 ** 5 + 1, 10 ** 5), "convert {} out.obj")
        self.past(": ", world((100, 1, 100), worlds.fill(10 ** 4, 255, 0)),
                  "convert {} out.obj --set export.error=0")


class Table(unittest.TestCase):
    def test_the_manual_has_the_figures_of_the_source(self) -> None:
        rows = re.findall(r"\| ([\d,e]+) \| `(\w+)` \|$", (ROOT / "docs/limits.md").read_text(),
                          re.M)
        self.assertEqual({name: int(float(figure.replace(",", ""))) for figure, name in rows},
                         LIMITS)

    def test_every_limit_has_a_test(self) -> None:
        untested = {name for name in LIMITS if not hasattr(Limits, "test_" + name.lower())}
        # It takes 8 GB to reach, so tests/unit/test_limits.c starts a model just short of it.
        self.assertEqual(untested, {"MODEL_MAX_PIXELS"})
