"""Other people's Tiled maps show their ground and nothing else, as GEOS measures it."""
import json
import os
import subprocess
import unittest
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageDraw
from shapely import affinity
from shapely.geometry import Point, Polygon, box
from shapely.ops import unary_union

from support.program import SHARED, ProgramTest

LEVELS, MAPS = SHARED / "corpus/levels", SHARED / "corpus/tile-maps"
GROUND = {"gdx-objects.tmx": "Objects", "melonjs-map1.tmx": "Collision",
          "melonjs-map2.json": "collision", "sti-objects.tmx": "Object Layer 1"}


def objects(file: Path, layer: str) -> list[dict]:
    if file.suffix == ".json":
        return next(found["objects"] for found in json.loads(file.read_text())["layers"]
                    if found["name"] == layer)
    return [{**item.attrib,
             **{child.tag: [dict(zip("xy", map(float, pair.split(","))))
                            for pair in child.get("points", "").split()] for child in item}}
            for item in ElementTree.parse(file).findall(f"objectgroup[@name='{layer}']/object")]


def region(item: dict) -> Polygon:
    x, y, width, height, turn = (float(item.get(key, 0))
                                 for key in ("x", "y", "width", "height", "rotation"))
    if item.keys() & {"text", "point", "polyline"}:
        return Polygon()
    if "gid" in item:  # their tilesets are not there
        shape = box(0, -height, width, 0)
    elif "polygon" in item:
        shape = Polygon([(point["x"], point["y"]) for point in item["polygon"]])
    elif "ellipse" in item:
        shape = affinity.scale(Point(0.5, 0.5).buffer(0.5, 256), width, height, origin=(0, 0))
    else:
        shape = box(0, 0, width, height)
    return affinity.translate(affinity.rotate(shape, turn, origin=(0, 0)), x, y)


@unittest.skipUnless(LEVELS.is_dir(), f"there is no corpus in {SHARED}")
class Levels(ProgramTest):
    def area(self, name: str, *words: str) -> float:
        return json.loads(self.sward("info", LEVELS / name, "--json", *words).stdout)["area"]

    def test_each_map_shows_its_ground(self) -> None:
        for name, layer in GROUND.items():
            with self.subTest(name):
                wanted = unary_union([region(item) for item in objects(LEVELS / name, layer)]).area
                self.assertAlmostEqual(self.area(name), wanted, delta=wanted / 2000)

    def test_coins_and_enemies_come_only_when_asked_for(self) -> None:
        for name in "melonjs-map1.tmx", "melonjs-map2.json":
            self.assertGreater(self.area(name, "--layer", "*"), 1.1 * self.area(name))

    def test_guessing_keeps_all_of_a_drawing_that_is_all_ground(self) -> None:
        self.assertEqual(self.area("wraith-level1.svg"),
                         self.area("wraith-level1.svg", "--layer", "*"))

    def drawn_by_sward(self, file: Path, layer: str, size: tuple[int, int]) -> np.ndarray:
        self.assertIn(f"ground_layers: '{layer}'\n", self.sward("info", file).stdout)
        self.sward("convert", file, "map.sward", "--layer", layer)  # coins and all, as in Tiled
        picture = Image.new("1", size)
        shapes = json.loads((self.folder / "map.sward").read_text())["shapes"]
        rings = [Polygon(ring) for shape in shapes for ring in shape["rings"]]
        for ring in sorted(rings, key=lambda ring: -ring.area):
            ImageDraw.Draw(picture).polygon([(x - 0.5, y - 0.5) for x, y in ring.exterior.coords],
                                            int(ring.exterior.is_ccw))
        return np.asarray(picture)

    def test_tile_maps_are_as_tiled_draws_their_ground(self) -> None:
        for name, layer in (("gameart2d-desert.tmx", "foreground"),
                            ("sticker-knight/sandbox.tmx", "ground"),
                            ("sticker-knight/sandbox2.tmx", "ground")):
            subprocess.run(["tmxrasterizer", "--show-layer", layer, MAPS / name, "tiled.png"],
                           cwd=self.folder, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
                           check=True, capture_output=True)
            with Image.open(self.folder / "tiled.png") as picture:
                wanted = np.asarray(picture.getchannel("A")) > 127
            found = self.drawn_by_sward(MAPS / name, layer, wanted.shape[::-1])
            with self.subTest(name):
                self.assertAlmostEqual(found.sum() / wanted.sum(), 1, delta=0.025)
                self.assertLess((found ^ wanted).sum(), 0.05 * wanted.sum())

    def test_tiles_whose_images_are_missing_are_whole_cells(self) -> None:
        areas = {file.stem: self.area(file) for file in (MAPS / "encodings").glob("[bcr]*.json")}
        self.assertEqual(areas.pop("rotation"), 8 * 128 ** 2)
        self.assertEqual(list(areas.values()), [3 * 128 ** 2] * 5)

    def test_an_isometric_map_is_refused_by_name(self) -> None:
        done = self.sward("info", LEVELS / "melonjs-isometric.tmx", status=1)
        self.assertIn("this map is isometric", done.stderr)
