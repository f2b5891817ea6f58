"""Exports: their plain UVs against geometry, OBJ and GLB against the JSON, and their textures."""
import json
from itertools import groupby
from pathlib import Path

import numpy as np

from support.meshes import areas, batch_corners, corners
from support.models import Glb, read_obj
from support.program import DATA, ROOT, ProgramTest, sets

DEMO = ROOT / "assets" / "demo.svg"
SQUARE = [[[0, 0], [200, 0], [200, 100], [0, 100]]]
TEXELS = 1024, 256
WIDTH = 16
PLAIN = {"border.by_slope": "false", "export.shade": "false", "border.width": WIDTH}
Y_UP = 1, -1
COUNTER_CLOCKWISE = [0, 2, 1]


def regular_polygon(sides: int, radius: float) -> list[list[float]]:
    angles = np.arange(sides) * 2 * np.pi / sides
    return (radius * np.c_[np.cos(angles), np.sin(angles)]).tolist()


def off_whole(values: np.ndarray) -> np.ndarray:
    return np.abs(values - np.round(values))


def collision_edges(mesh: dict) -> dict[str, list]:
    lines = {"outlines": [ring + ring[:1] for ring in mesh["outlines"]], "paths": mesh["paths"],
             "convex": [ring + ring[:1] for ring in mesh.get("convex", [])]}
    return {f"collision-{key}": [[a, b] for line in found for a, b in zip(line, line[1:])]
            for key, found in lines.items() if found}


class ExportTest(ProgramTest):
    def export(self, level: Path, name: str, *words: str) -> Path:
        self.sward("convert", level, name, *words)
        return self.folder / name

    def names(self) -> list[str]:
        return sorted(file.name for file in self.folder.iterdir())


class PlainUvs(ExportTest):
    def samples(self, rings: list, values: dict) -> tuple[np.ndarray, np.ndarray]:
        """Points all over the border's triangles, as complex numbers, and the UVs there."""
        self.put("edge.png", np.full((*TEXELS[::-1], 4), 255))
        mesh = self.convert(self.put("level.json", rings), "--grass", "edge.png",
                            *sets({**PLAIN, **values}))
        weights = np.random.default_rng(1).dirichlet([0.5] * 3, 60)
        points, uvs = ((weights @ corners(mesh, "border", key)).reshape(-1, 2)
                       for key in ("positions", "uvs"))
        return points @ (1, 1j), uvs

    def skew_on_trapezoids(self, skew: float) -> float:
        """The band of a regular polygon is trapezoids, in which u is even along every parallel."""
        sides, radius, repeats = 18, 40, 4
        points, uvs = self.samples([regular_polygon(sides, radius)], {
            "border.outset": 0.25, "export.skew": skew,
            "border.repeat": 2 * np.pi * (radius + WIDTH / 4) / repeats})
        step = 2 * np.pi / sides
        side = np.floor(np.angle(points) / step)
        local = points * np.exp(-1j * step * (side + 0.5))
        u = (side + 0.5 + local.imag / local.real / np.tan(step / 2) / 2) * repeats / sides
        v = 0.25 + (radius * np.cos(step / 2) - local.real) / WIDTH
        np.testing.assert_allclose(uvs[:, 1], v, atol=1e-6)
        starts = np.arange(sides) * repeats / sides
        return min(off_whole(uvs[:, 0] - u + start).max() for start in starts) * TEXELS[0]

    def test_trapezoids_are_cut_just_enough(self) -> None:
        for skew in 0.5, 2:
            with self.subTest(skew):
                self.assertTrue(0.75 * skew < self.skew_on_trapezoids(skew) < skew)
        self.assertGreater(self.skew_on_trapezoids(0), 10)

    def test_a_fan_has_the_polar_mapping(self) -> None:
        points, uvs = self.samples([[[0, 0], [200, 0], [200, 100], [100, 200], [0, 200]]],
                                   {"border.outset": 1, "border.repeat": 64, "export.skew": 0.5})
        from_hub = points - 200 - 100j
        in_fan = (from_hub.real - from_hub.imag > 1e-6) & (from_hub.imag > 1e-6)
        angle, radius, u = np.angle(from_hub[in_fan]), np.abs(from_hub[in_fan]), uvs[in_fan, 0]
        rate, start = np.polyfit(angle, u, 1, w=radius)
        self.assertAlmostEqual(rate * 64 / WIDTH, 1, delta=0.06)
        on_ground = np.abs(u - start - rate * angle) * radius / WIDTH * TEXELS[0]
        self.assertTrue(0.3 < on_ground.max() < 0.55, on_ground.max())  # the rim is chords

    def test_split_repeats_keeps_the_border_from_0_to_1(self) -> None:
        whole, split = (self.convert(DEMO, "--set", f"export.split_repeats={splits}")
                        for splits in ("false", "true"))
        uvs = corners(split, "border", "uvs")
        self.assertGreater(corners(whole, "border", "uvs").max(), 2)
        self.assertEqual((uvs.min(), uvs.max()), (0, 1))
        self.assertTrue((areas(corners(split, "border")) > 0).all())
        for key in "positions", "uvs":
            totals = [np.abs(areas(corners(mesh, "border", key))).sum() for mesh in (whole, split)]
            np.testing.assert_allclose(*totals, rtol=1e-3)

    def test_split_repeats_keeps_the_fill_from_0_to_1(self) -> None:
        whole = areas(corners(self.convert(DEMO, *self.small_art()), "fill")).sum()
        for shade, tile in ("true", 40), ("true", 900), ("false", 300):
            mesh = self.convert(DEMO, *self.small_art(), *sets({
                "export.split_repeats": "true", "export.shade": shade, "fill.tile": tile}))
            fill, uvs = corners(mesh, "fill"), corners(mesh, "fill", "uvs")
            self.assertEqual((uvs.min(), uvs.max()), (0, 1))
            self.assertAlmostEqual(areas(fill).sum() / whole, 1)
            shift = uvs - fill / tile
            np.testing.assert_allclose(shift - shift[:, :1].round(), 0, atol=1e-9)

    def test_too_many_triangles_are_refused(self) -> None:
        for values in ({"export.skew": 1e-9},
                       {"export.split_repeats": "true", "border.repeat": 1e-6}):
            done = self.sward("convert", DEMO, "out.obj", *sets(values), status=1)
            self.assertIn("over 10000000 triangles", done.stderr)
        self.assertEqual(self.names(), [])


class Formats(ExportTest):
    def test_scale_multiplies_positions_alone(self) -> None:
        plain, scaled = self.convert(DEMO), self.convert(DEMO, "--set", "export.scale=0.25")
        for role in "fill", "border":
            np.testing.assert_array_equal(corners(scaled, role), corners(plain, role) / 4)
            np.testing.assert_array_equal(corners(scaled, role, "uvs"), corners(plain, role, "uvs"))
        for key in "outlines", "paths":
            self.assertEqual(scaled[key], [(np.array(line) / 4).tolist() for line in plain[key]])

    def check_layers(self, layers: list[np.ndarray]) -> None:
        """Each faces +z, and is a little in front of the last."""
        self.assertGreater(min(areas(layer).sum() for layer in layers), 0)
        self.assertEqual(max(np.ptp(layer[..., 2]) for layer in layers), 0)
        steps = np.diff([layer[0, 0, 2] for layer in layers])
        self.assertTrue(0 < steps.min() and steps.max() < 1e-3 * np.ptp(layers[0][..., 0]))

    def test_obj_holds_what_the_json_does(self) -> None:
        words = sets({"export.scale": 0.01, "export.convex": "true"})
        mesh, drawn = self.convert(DEMO, *words), read_obj(self.export(DEMO, "mesh.OBJ", *words))
        objects = read_obj(self.folder / "mesh-collision.obj")
        both = read_obj(self.export(DEMO, "both.obj", *words, "--set=export.show_collision=true"))
        self.assertEqual([(found.name, len(found.lines)) for found in both],
                         [(found.name, len(found.lines)) for found in drawn + objects])
        self.assertFalse(any(found.lines for found in drawn))
        self.check_layers([np.array(found.faces) for found in drawn])
        for batch, found in zip(mesh["batches"], drawn, strict=True):
            faces = np.array(found.faces)[:, COUNTER_CLOCKWISE]
            np.testing.assert_array_equal(faces[..., :2], batch_corners(batch) * Y_UP)
            np.testing.assert_array_equal(faces[..., -2:],
                                          batch_corners(batch, "uvs") * Y_UP + (0, 1))
            if "colors" in batch:
                np.testing.assert_allclose(faces[..., 3:6] * 255,
                                           batch_corners(batch, "colors")[..., :3], atol=0.1)
            image = ["-clamp", "on"] * (batch["wrap"][0] == "clamp") + [batch["texture"]]
            self.assertEqual(found.material["map_Kd"], image)
            self.assertEqual(found.material.get("map_d", []), image * (batch["role"] != "fill"))
        edges = {found.name: [[[x, -y] for x, y, *_ in line] for line in found.lines]
                 for found in objects if found.lines}
        self.assertEqual(edges, collision_edges(mesh))

    def check_glb_batch(self, glb: Glb, node: dict, batch: dict, slack: float) -> None:
        def read(attribute: str) -> np.ndarray:
            return glb.corners(node, attribute)[:, COUNTER_CLOCKWISE]

        np.testing.assert_allclose(read("POSITION")[..., :2], batch_corners(batch) * Y_UP,
                                   rtol=0, atol=slack)
        shift = read("TEXCOORD_0") - batch_corners(batch, "uvs")
        whole = np.round(shift[0, 0]) * [wrap == "repeat" for wrap in batch["wrap"]]
        self.assertLess(np.abs(shift - whole).max(), 1e-5)
        self.assertEqual("COLOR_0" in glb.primitive(node)["attributes"], "colors" in batch)
        if "colors" in batch:
            light = read("COLOR_0")
            srgb = np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
            np.testing.assert_allclose(srgb * 255, batch_corners(batch, "colors"), atol=0.1)
        material, sampler, png = glb.material(node)
        self.assertIn("KHR_materials_unlit", material["extensions"])
        self.assertEqual(material["alphaMode"], "OPAQUE" if batch["role"] == "fill" else "BLEND")
        self.assertEqual([{10497: "repeat", 33071: "clamp"}[sampler[axis]]
                          for axis in ("wrapS", "wrapT")], batch["wrap"])
        self.assertEqual(png, (self.folder / batch["texture"]).read_bytes())

    def check_glb(self, level: Path, slack: float, *words: str) -> None:
        mesh, glb = self.convert(level, *words), Glb(self.export(level, "mesh.glb", *words))
        drawn = [node for node in glb.nodes if "extras" not in node]
        parts = groupby(drawn, lambda node: glb.primitive(node)["material"])
        self.check_layers([np.concatenate([glb.corners(node, "POSITION") for node in pieces])
                           for _, pieces in parts])
        for batch, node in zip(mesh["batches"], drawn, strict=True):
            self.check_glb_batch(glb, node, batch, slack)
        edges, flagged = collision_edges(mesh), [node for node in glb.nodes if "extras" in node]
        self.assertEqual([f"collision-{node['extras']['collision']}" for node in flagged], [*edges])
        for node in flagged:
            np.testing.assert_allclose(glb.corners(node, "POSITION")[..., :2] * Y_UP,
                                       edges[node["name"]], rtol=0, atol=slack)
            material = glb.json["materials"][glb.primitive(node)["material"]]
            self.assertEqual(material["alphaMode"], "BLEND")
            self.assertEqual(material["pbrMetallicRoughness"]["baseColorFactor"][3], 0)

    def test_glb_holds_what_the_json_does(self) -> None:
        self.check_glb(DEMO, 1e-5, *sets({"export.scale": 0.01, "export.convex": "true"}))

    def test_glb_is_precise_far_from_the_origin(self) -> None:
        self.check_glb(DATA / "outlines" / "far-from-origin.json", 1e-3)

    def test_glb_holds_more_vertices_than_16_bits_count(self) -> None:
        self.check_glb(self.put("disc.json", [regular_polygon(66000, 500)]), 1e-3, *sets(PLAIN))

    def test_collision_can_be_shown_in_a_glb(self) -> None:
        glb = Glb(self.export(DEMO, "mesh.glb", "--set", "export.show_collision=true"))
        self.assertEqual([glb.primitive(node).keys() for node in glb.nodes if "extras" in node],
                         [{"mode", "indices", "attributes"}] * 2)

    def test_glb_records_the_filter(self) -> None:
        for name, wanted in ("trilinear", 9729), ("nearest", 9728):
            glb = Glb(self.export(DEMO, "mesh.glb", "--set", f"filter={name}"))
            self.assertEqual({sampler["magFilter"] for sampler in glb.json["samplers"]}, {wanted})
        self.assertEqual(self.names(), ["mesh.glb"])

    def test_an_empty_level(self) -> None:
        level = self.put("level.json", [[[0, 0], [1, 1], [2, 2]]])
        self.assertEqual(self.convert(level)["batches"], [])
        self.assertEqual(read_obj(self.export(level, "mesh.obj")), [])
        self.assertEqual(Glb(self.export(level, "mesh.glb")).nodes, [])


class Textures(ExportTest):
    def setUp(self) -> None:
        super().setUp()
        self.level = self.put("level.json", SQUARE)

    def test_colour_bleeds_round_the_repeat_and_not_across_the_clamp(self) -> None:
        red, blue = [200, 0, 0], [0, 0, 200]
        image = np.zeros((16, 32, 4), int)
        image[15, 0], image[0, 20], image[3, 0] = red + [255], blue + [90], red + [255]
        self.put("art.png", image)
        mesh = self.convert(self.level, "--grass", "art.png", "--fill", "art.png", *sets(PLAIN))
        fill, border = (self.picture(batch["texture"]) for batch in mesh["batches"])
        np.testing.assert_array_equal(fill, np.dstack([image[..., :3], np.full((16, 32), 255)]))
        np.testing.assert_array_equal(border[..., 3], image[..., 3])
        np.testing.assert_array_equal(border[image[..., 3] > 0], image[image[..., 3] > 0])
        np.testing.assert_allclose(border[..., :3].sum(axis=2), 200, atol=3)
        self.assertEqual(border[3, 31, :3].tolist(), red)
        self.assertGreater(border[15, 20, 0], 100)
        self.assertEqual(border[1, 19, :3].tolist(), blue)

    def test_names_are_safe_and_distinct(self) -> None:
        self.put("a/my art #1.png", np.full((4, 4, 3), 10))
        self.put("b/My art\n#1.bmp", np.full((4, 4, 3), 20))
        (self.folder / "out").mkdir()
        words = "--fill", "a/my art #1.png", "--grass", "b/My art\n#1.bmp", *sets(PLAIN)
        objects = read_obj(self.export(self.level, "out/-a b.obj", *words))
        names = [found.material["map_Kd"] for found in objects if found.faces]
        self.assertEqual(names, [["_a_b-my_art__1.png"], ["_a_b-My_art__1-2.png"]])
        self.assertEqual([self.picture(f"out/{name}")[0, 0, 0] for name, in names], [10, 20])

    def test_nothing_is_written_if_any_name_is_an_input(self) -> None:
        self.put("edge.png", np.zeros((4, 4, 4)))
        self.put("out-edge.png", np.zeros((4, 4, 3)))
        self.put("other.mtl", json.dumps(SQUARE))
        before = {name: (self.folder / name).read_bytes() for name in self.names()}
        for words in ("level.json out.json --grass edge.png --fill out-edge.png",
                      "other.mtl other.obj", "level.json level.json"):
            self.assertIn("is an input", self.sward("convert", *words.split(), status=1).stderr)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in self.names()}, before)
