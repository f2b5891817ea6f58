"""Tile layers and tile objects as ground, against GEOS. Each map is tried as TMX and as JSON."""
import json
from typing import Any

import numpy as np
from shapely import affinity, geometry
from shapely.ops import unary_union

from support import tiled
from support.imports import has_part
from support.program import DATA, ProgramTest
from support.tiled import (DIAGONAL, HORIZONTAL, VERTICAL, box, objects, polygon, says, tiles,
                           tileset, whole_map)

# By gid: a block, a slope and a slab.
OUTLINES = {1: [(0, 0), (16, 0), (16, 16), (0, 16)], 2: [(0, 16), (16, 8), (16, 16)],
            3: [(0, 0), (16, 0), (16, 5), (0, 5)]}
DRAWN = tileset(tiles=[{"id": gid - 1, "objectgroup": objects("", polygon(*points))}
                       for gid, points in OUTLINES.items()])
FLOOR = [[0] * 8] * 3 + [[1] * 8]  # 2048 in area
LEDGE = [[0] * 8, [0, 1, 1, 0, 0, 0, 0, 0]] + [[0] * 8] * 2  # 512
FULL = [[1] * 8] * 4
Y, X = np.mgrid[:16, :16]


def placed(gid: int, x: int, y: int) -> geometry.Polygon:
    points = np.array(OUTLINES[gid & 0xfff], float)
    points = points[:, ::-1] if gid & DIAGONAL else points
    points = np.where([gid & HORIZONTAL, gid & VERTICAL], 16 - points, points)
    return geometry.Polygon(points + [16 * x, 16 * y])


def sheet(*masks: Any, alpha: int = 255) -> np.ndarray:
    solid = np.hstack(masks)
    return np.dstack([np.full((*solid.shape, 3), 90), solid * alpha])


class TileTest(ProgramTest):
    def forms(self, whole: dict) -> list[Any]:
        return [self.put("maps/a.tmx", tiled.tmx(whole)), self.put("maps/a.tmj", whole)]

    def ground(self, file: Any, *words: Any) -> Any:
        self.said = self.sward("convert", file, "out.sward", *words).stderr
        self.shapes = json.loads((self.folder / "out.sward").read_text())["shapes"]
        self.rings = [np.array(ring) for shape in self.shapes for ring in shape["rings"]]
        parts = []
        for shape in self.shapes:
            parts.append(geometry.Polygon())
            for ring in shape["rings"]:
                parts[-1] = parts[-1].symmetric_difference(geometry.Polygon(ring).buffer(0))
        return unary_union(parts)

    def check(self, whole: dict, wanted: Any, *words: Any) -> None:
        """`wanted` is the ground, or just its area."""
        for file in self.forms(whole):
            found = self.ground(file, *words)
            gap = (abs(found.area - wanted) if isinstance(wanted, (int, float))
                   else found.symmetric_difference(wanted).area)
            self.assertLess(gap, 1e-6, f"{file.name}: {found.wkt[:300]}\n{self.said}")


class Cells(TileTest):
    def test_the_cases(self) -> None:
        for name, area, points in (("tile-shapes", 9216, 8), ("tile-layer-and-door", 9216, 8),
                                   ("tile-objects", 4608, 4), ("ground-and-pipes", 6912, 8)):
            found = self.ground(DATA / "levels" / f"{name}.tmx")
            self.assertEqual((found.area, sum(map(len, self.rings))), (area, points), name)

    def test_random_maps_in_every_encoding_are_the_union_of_their_cells(self) -> None:
        packings = ["csv", "xml", "", "zlib", "gzip"] + ["zstd"] * has_part("zstd")
        for seed, packing in enumerate(packings * 2):
            random, chunk = np.random.default_rng(seed), 8 * (seed >= len(packings))
            layers = [random.choice(4, (16, 24), p=[0.6, 0.3, 0.05, 0.05]) for _ in range(3)]
            layers = [cells + (cells > 0) * (random.integers(0, 8, cells.shape) << 29)
                      for cells in layers]
            offsets = (0, 0), (0, 0), (4.25, -3)
            wanted = unary_union([
                affinity.translate(placed(int(cells[y, x]), x - chunk, y - chunk), *offset)
                for cells, offset in zip(layers, offsets) for y, x in np.argwhere(cells)])
            with self.subTest(packing=packing, chunk=chunk):
                self.check(whole_map(*(tiles("Ground", cells, packing, chunk, offsetx=x, offsety=y)
                                       for cells, (x, y) in zip(layers, offsets)),
                                     tilesets=[DRAWN], infinite=chunk > 0, size=(24, 16)), wanted)
                self.assertAlmostEqual(sum(geometry.LinearRing(ring).length for ring in self.rings),
                                       wanted.length, 6, "there are seams")
                for ring in self.rings:
                    steps = np.roll(ring, -1, 0) - ring
                    self.assertTrue((abs(np.cross(steps, np.roll(steps, 1, 0))) > 1e-9).all())

    def test_each_island_is_a_shape_with_its_holes(self) -> None:
        self.check(whole_map(tiles("a", [[1, 1, 1, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 0, 0]])), 2304)
        self.assertEqual([len(shape["rings"]) for shape in self.shapes], [2, 1])

    def test_bad_cells_are_named_with_their_place_but_only_if_taken(self) -> None:
        good = tiles("a", FLOOR, "zlib")
        for bad, cause in (({**good, "data": "e!"}, "not base64"),
                           ({**good, "data": good["data"][:12]}, "zlib data ends early"),
                           ({**good, "compression": "lz4"}, "but found 'lz4'"),
                           ({**good, "height": 5}, "32 cells, but its size is 8x5"),
                           ({**good, "height": 3}, "unpacks to over 96 bytes"),
                           (tiles("a", FLOOR, data=[1, "x"]), "cell 2 is not the number")):
            for file in self.forms(whole_map(bad)):
                self.assertRegex(self.sward("info", file, status=1).stderr,
                                 rf"a\.tm.:\d+:\d+: in the layer 'a': .*{cause}")
            self.check(whole_map(bad, objects("collision", box(0, 0, 3, 3))), 9)

    def test_other_orientations_are_refused_by_name(self) -> None:
        for name in "isometric", "hexagonal", "staggered":
            for file in self.forms(whole_map(tiles("a", FLOOR), orientation=name)):
                self.assertIn(f"this map is {name}", self.sward("info", file, status=1).stderr)


class Shapes(TileTest):
    def test_slopes_in_the_picture_are_straight_and_meet(self) -> None:
        for scale in 1, 4:
            for lift in 0, 1:  # whether the pixels on the line are filled
                masks = [X + Y >= 16 - lift, X // 2 + Y >= 16 - lift, X // 2 + Y >= 8 - lift,
                         X >= 0]
                self.put("maps/t.png", sheet(*(np.kron(m, np.ones((scale, scale))) for m in masks)))
                side = 16 * scale
                wanted = affinity.scale(geometry.Polygon([(0, 3), (2, 1), (4, 0), (5, 0), (5, 3)]),
                                        side, side, origin=(0, 0))
                self.check(whole_map(tiles("a",
                                           [[0, 0, 2, 3, 4], [0, 1, 4, 4, 4], [1, 4, 4, 4, 4]]),
                                     tilesets=[tileset(side, image="t.png")], side=side), wanted)
                self.assertEqual(len(self.rings[0]), 5)

    def test_margins_spacing_a_clear_colour_and_a_faint_marker(self) -> None:
        picture = np.full((38, 38, 3), (255, 0, 255))
        picture[20:27, 20:36] = 9
        self.put("art/t.png", picture)
        self.put("art/faint.png", sheet(X < 8, alpha=70))
        sets = [tileset(image="../art/t.png", margin=2, spacing=2, transparentcolor="#ff00ff"),
                tileset(firstgid=9, image="../art/faint.png")]
        self.check(whole_map(tiles("a", [[4, 1, 9]]), tilesets=sets),
                   geometry.box(0, 0, 16, 7) | geometry.box(32, 0, 40, 16))

    def test_rounded_blocks_leave_no_pinholes_and_blank_tiles_alone_are_walls(self) -> None:
        self.put("maps/t.png", sheet(np.minimum(X, 15 - X) + np.minimum(Y, 15 - Y) > 1, X < 0))
        self.ground(self.forms(whole_map(tiles("a", [[1, 1, 2], [1, 1, 2]]),
                                         tilesets=[tileset(image="t.png")]))[0])
        self.assertEqual((len(self.rings), self.rings[0].max()), (1, 32))
        self.check(whole_map(tiles("a", [[2, 0]]), tilesets=[tileset(image="t.png")]), 256)

    def test_a_shape_drawn_by_hand_leaves_no_seam(self) -> None:
        sloppy = tileset(tiles=[{"id": 0, "objectgroup": objects("", box(0.18, 4, 15.63, 12.09))}])
        self.check(whole_map(tiles("a", [[1, 1]]), tilesets=[sloppy]), geometry.box(0, 4, 32, 16))

    def test_a_large_tile_stands_on_its_cell_unless_it_is_to_fit(self) -> None:
        self.put("maps/tall.png", sheet(np.ones((48, 32))))
        for more, gid, wanted in (({}, 1, (16, -32, 48, 16)), ({}, 1 | DIAGONAL, (16, -16, 64, 16)),
                                  ({"tileoffset": {"x": 2, "y": 3}}, 1, (18, -29, 50, 19)),
                                  ({"tilerendersize": "grid"}, 1, (16, 0, 32, 16))):
            art = tileset(48, tiles=[{"id": 0, "image": "tall.png"}], **more)
            self.check(whole_map(tiles("a", [[0, gid]]), tilesets=[art]), geometry.box(*wanted))

    def test_tilesets_in_files_of_either_form_and_missing_ones(self) -> None:
        self.put("sets/art/t.png", sheet(Y >= 8))
        self.put("sets/a.tsx", tiled.tileset_xml(tileset(image="art/t.png")).encode("utf-16"))
        self.put("sets/b.tsj", DRAWN)
        sets = [{"firstgid": 1, "source": "../sets/a.tsx"},
                {"firstgid": 5, "source": "../sets/b.tsj"},
                {"firstgid": 9, "source": "gone.tsx"}, tileset(firstgid=20, image="gone.png")]
        whole = whole_map(tiles("a", [[1, 6, 9, 20]]), tilesets=sets)
        self.check(whole, 128 + 64 + 256 + 256)
        self.assertIn("cannot be read: 'gone.tsx', 'gone.png'", self.said)
        self.assertIn("it is an input", self.sward(
            "render", "maps/a.tmx", "-o", "sets/art/t.png", "--size=8x8", status=1).stderr)
        self.put("sets/b.tsj", '{"tilewidth": "x"}')
        for file in self.forms(whole):
            self.assertRegex(self.sward("info", file, status=1).stderr,
                             r"a\.tm.:\d+:\d+: in the tileset '../sets/b.tsj' "
                             "at 1:2: bad 'tilewidth'")

    def test_tile_objects_are_scaled_flipped_turned_and_aligned(self) -> None:
        slope = geometry.Polygon([(0, 0), (64, -16), (64, 0)])
        for more, item, wanted in (
                ({}, {"gid": 2}, slope),
                ({}, {"gid": 2 | HORIZONTAL}, affinity.scale(slope, -1, 1, origin=(32, 0))),
                ({}, {"gid": 2, "rotation": 30}, affinity.rotate(slope, 30, origin=(0, 0))),
                ({"objectalignment": "center"}, {"gid": 2}, affinity.translate(slope, -32, 16)),
                ({}, {"gid": 77}, geometry.box(0, -32, 64, 0))):
            self.check(whole_map(objects("a", box(100, 50, 64, 32, **item)),
                                 tilesets=[{**DRAWN, **more}]), affinity.translate(wanted, 100, 50))

    def test_a_template_s_tile_is_from_its_own_tileset(self) -> None:
        self.put("sets/b.tsj", DRAWN)
        self.put("sets/things/a.tj", {"tileset": {"firstgid": 1, "source": "../b.tsj"},
                                      "object": {"gid": 2, "width": 32, "height": 32}})
        self.put("sets/things/a.tx", '<template><tileset firstgid="1" source="../b.tsj"/>'
                                     '<object gid="3"/></template>')
        self.check(whole_map(objects("a", {"template": "../sets/things/a.tj", "x": 0, "y": 0},
                                     {"template": "../sets/things/a.tx", "x": 99, "y": 0})), 256
                   + 80)


class Choice(TileTest):
    def takes(self, area: int, *layers: dict, **members: Any) -> None:
        self.check(whole_map(*layers, **members), area)

    def test_collision_is_taken_alone_even_if_hidden(self) -> None:
        for name in "collision", "Collisions 2", "collision_layer", "Colliders":
            self.takes(512, tiles("Ground", FLOOR), tiles(name, LEDGE, visible=False))
        self.takes(9, tiles("Walls", FLOOR), objects("Collision", box(0, 0, 3, 3)))
        self.takes(2048, tiles("Walls", FLOOR), tiles("collision", np.zeros((4, 8))),
                   tiles("enemy collision", LEDGE))

    def test_names_and_properties_of_ground_count_together(self) -> None:
        for name, more in ("Platforms", {}), ("solidTiles", {}), ("x", says(collides=True)):
            self.takes(2560, tiles("ground", FLOOR), tiles(name, LEDGE, **more), tiles("y", FULL))
        self.takes(2048, tiles("walls", FLOOR), tiles("back walls", LEDGE), tiles("y", LEDGE))
        self.takes(512, {"type": "group", "name": "Terrain", "layers": [tiles("a", LEDGE)]},
                   tiles("b", FLOOR))

    def test_a_few_markers_never_win(self) -> None:
        markers = box(0, 0, 16, 32), box(32, 0, 32, 32), box(64, 0, 32, 32, name="start")
        for name in "Tile Layer 1", "background", "coins":
            self.takes(512, tiles(name, LEDGE), objects("Objects", *markers))
        self.takes(512, tiles("a", LEDGE, visible=False), objects("Objects", *markers))
        self.takes(512, tiles("a", LEDGE), objects("ground", box(0, 0, 9, 9, type="door")))
        self.takes(2048 + 9, tiles("a", FLOOR), objects("platforms", box(0, 0, 3, 3)))
        self.takes(2048 + 9, tiles("a", FLOOR),
                   objects("b", box(0, 0, 3, 3, type="solid"), *markers))

    def test_shapes_that_are_the_level_win_over_scenery(self) -> None:
        self.takes(1280, tiles("Tile Layer 1", FULL), objects("Objects", box(0, 0, 128, 10)))

    def test_scenery_and_backdrops_give_way(self) -> None:
        for other in (tiles("Background", FLOOR), tiles("a", FLOOR, parallaxx=0.5),
                      tiles("Tile Layer 2", FULL), tiles("a", FLOOR, visible=False)):
            self.takes(512, other, tiles("Tile Layer 1", LEDGE))
        self.takes(512, tiles("Ground", FULL), tiles("Walls", LEDGE))

    def test_tiles_may_say_which_of_them_are_solid(self) -> None:
        for marks in [{"id": 0, **says(collides=True)}], [{"id": 1, "type": "coin"}]:
            whole = whole_map(tiles("World", [[1, 2, 2]]), tilesets=[tileset(tiles=marks)])
            self.check(whole, 256)
            self.check(whole, 768, "--layer=World")

    def test_layer_and_info_cover_tile_layers(self) -> None:
        whole = whole_map(tiles("sky", LEDGE), tiles("ground", FLOOR),
                          tiles("x", FULL, visible=False))
        for name, area in ("sky", 512), ("*", 2560), ("x", 8192):
            self.check(whole, area, "--layer", name)
        facts = json.loads(self.sward("info", "maps/a.tmx", "--json").stdout)
        self.assertEqual((facts["layers"], facts["ground_layers"]),
                         (["sky", "ground", "x"], ["ground"]))
