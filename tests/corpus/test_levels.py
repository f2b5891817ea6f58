"""Other people's Tiled maps show their ground and nothing else, as GEOS measures it."""
import json
import unittest
from pathlib import Path
from xml.etree import ElementTree

from shapely import affinity
from shapely.geometry import Point, Polygon, box
from shapely.ops import unary_union

from support.program import SHARED, ProgramTest

LEVELS = SHARED / "corpus/levels"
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
    if item.keys() & {"gid", "text", "point", "polyline"}:
        return Polygon()
    if "polygon" in item:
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

    def test_an_isometric_map_is_refused_by_name(self) -> None:
        done = self.sward("info", LEVELS / "melonjs-isometric.tmx", status=1)
        self.assertIn("this map is isometric", done.stderr)
