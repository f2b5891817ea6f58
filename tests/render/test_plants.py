"""Plants: when they show, how they sway and thin, and the user's own."""
import json
from typing import Any

import numpy as np

from support.gltf import CLAMP, Gltf
from support.program import DIALECTS, ROOT, STRICT_ES2, ProgramTest, psnr, sets

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
STILL = {"u_wind": 0}
ISLAND = ["--scene=voxel", "--set=quality=low"]


def ring(colour: tuple) -> np.ndarray:
    """It has a clear margin and a hole."""
    out = np.hypot(*(np.mgrid[:32, :32] - 15.5))
    return np.where(((out > 8) & (out < 14))[..., None], colour, 0)


def mostly(picture: np.ndarray, channel: int) -> np.ndarray:
    others = np.delete(picture[..., :3], channel, axis=2).max(axis=2)
    return picture[..., channel] > 4 * others + 30


class OnALawn(ProgramTest):
    """Level ground, 96 voxels a side and 8 high, in one dark grey tile."""

    def setUp(self) -> None:
        super().setUp()
        self.put("lawn.png", np.full((96, 96), 255))
        self.tile("grass")

    def tile(self, name: str) -> None:
        self.tiles = name
        self.put(f"{name}/{name}.png", np.full((4, 4, 3), 90))

    def words(self, values: dict[str, Any]) -> list[str]:
        usual = {"heightmap.height": 8, "u_haze": 0, "camera.eye": "48,14,90",
                 "camera.target": "48,8,60", "quality": "low"}
        return ["lawn.png", "--tiles", self.tiles, *sets({**usual, **values})]

    def look(self, values: dict[str, Any], *more: str, **options: Any) -> np.ndarray:
        return self.render(*self.words(values), *more, size="320x180", **options)

    def cost(self, *words: str) -> dict[str, int]:
        said = self.sward("bench", *words, "--json", "--frames=1", "--size=320x180").stdout
        facts = json.loads(said)
        return {name: facts[name] for name in ("triangles", "plant_draws", "plant_triangles")}

    def triangles(self, *words: str) -> int:
        return self.cost(*words)["plant_triangles"]


class Stock(OnALawn):
    def test_they_are_on_by_default_only_on_generated_land_with_the_stock_tiles(self) -> None:
        self.assertGreater(self.triangles(*ISLAND), 100)
        self.assertEqual(self.triangles(*ISLAND, "--tiles", self.tiles), 0)
        self.assertEqual(self.triangles("lawn.png", "--set=heightmap.height=8"), 0)

    def test_a_saved_world_keeps_its_default(self) -> None:
        for words, grows in (["--scene=voxel"], True), (["lawn.png"], False):
            self.console(["save kept.swvox"], *words, "--set=quality=low", "--set=view=albedo")
            self.assertEqual(self.triangles("kept.swvox", "--set=view=lit") > 0, grows)

    def test_they_show_only_in_the_lit_view(self) -> None:
        for view in "lit", "albedo", "normals":
            bare, grown = (self.look({"plants": on, "view": view}) for on in ("false", "true"))
            self.assertEqual((bare != grown).any(axis=2).mean() > 0.05, view == "lit")
            self.assertEqual((bare != grown).any(), view == "lit")

    def test_the_bench_counts_them_apart(self) -> None:
        bare, grown = (self.cost(*self.words({"plants": on})) for on in ("false", "true"))
        self.assertEqual(grown["triangles"] - grown["plant_triangles"], bare["triangles"])
        self.assertEqual((bare["plant_draws"], grown["plant_draws"] > 0), (0, True))

    def test_the_tiles_name_chooses_what_grows(self) -> None:
        counts = {}
        for name in "Grass_01", "unknown", "Cliff", "FreshSnow":
            self.tile(name)
            counts[name] = self.triangles(*self.words({"plants": "true"}))
        self.assertEqual(counts["Grass_01"], counts["unknown"])
        self.assertTrue(counts["Grass_01"] > counts["Cliff"] > counts["FreshSnow"] == 0, counts)

    def test_they_sway_and_the_same_time_gives_the_same_picture(self) -> None:
        def moved(values: dict[str, Any], time: float) -> float:
            first, second = (self.look({"plants": "true", **values}, f"--time={t}")[90:]
                             for t in (0, time))
            return (first != second).any(axis=2).mean()

        self.assertGreater(moved({}, 1), 0.05)
        self.assertEqual(moved({}, 0), 0)
        self.assertEqual(moved(STILL, 1), 0)

    def test_es2_draws_what_es3_does(self) -> None:
        for quality, least in ("low", 50), ("high", 33):  # which ES3 multisamples
            es2, es3 = (self.look({"plants": "true", "quality": quality}, env=env)
                        for env in (STRICT_ES2, {}))
            self.assertGreater(psnr(es2, es3), least)


class Own(OnALawn):
    def own(self, file: str, **values: Any) -> dict[str, Any]:
        return {"plants.file": file, "plants.density": 0, **STILL,
                **{f"plants.{name}": value for name, value in values.items()}}

    def test_an_image_is_cut_out(self) -> None:
        self.put("ring.png", ring(RED))
        self.put("square.png", np.full((8, 8, 4), RED))
        for name, env in DIALECTS.items():
            with self.subTest(name):
                cut, whole = (mostly(self.look(self.own(file, size=2), env=env), 0).sum()
                              for file in ("ring.png", "square.png"))
                self.assertGreater(whole, 500)
                self.assertAlmostEqual(cut / whole, np.pi * (14 ** 2 - 8 ** 2) / 28 ** 2, delta=0.1)

    def test_a_model_keeps_its_materials_nodes_and_cut_outs(self) -> None:
        g = Gltf()
        leaves = g.material(g.texture(ring(RED), wrapS=CLAMP), alphaMode="MASK")
        g.node(mesh=g.mesh(g.square(material=leaves)), translation=[0, 2, 0])
        g.node(mesh=g.mesh(g.square(material=g.material(colour=(0, 0, 1, 1)))))
        self.put("tree.glb", g.glb())
        level = {"camera.eye": "48,10,90", "camera.target": "48,10,60"}
        picture = self.look({**self.own("tree.glb", size=4), **level}, env=STRICT_ES2)
        red, blue = mostly(picture, 0), mostly(picture, 2)
        self.assertGreater(blue.sum(), 500)
        self.assertAlmostEqual(red.sum() / blue.sum(), np.pi * (14 ** 2 - 8 ** 2) / 32 ** 2,
                               delta=0.15)
        self.assertLess(red.nonzero()[0].mean(), 90)
        self.assertGreater(blue.nonzero()[0].mean(), 90)

    def test_they_thin_with_distance(self) -> None:
        self.put("square.png", np.full((8, 8, 4), RED))

        def cover(height: float) -> float:
            """Of the same patch of ground, from straight above."""
            camera = {"camera.eye": f"48,{8 + height},48.01", "camera.target": "48,8,48",
                      "voxel.detail": 0, "camera.fov": np.degrees(2 * np.arctan(8 / height))}
            return mostly(self.look({**self.own("square.png", size=1, spacing=1.5), **camera}),
                          0).mean()

        covers = [cover(height) for height in (60, 190, 260, 350, 600)]
        self.assertEqual(covers, sorted(covers, reverse=True))
        self.assertTrue(covers[0] > 2 * covers[3] > covers[4] == 0, covers)

    def test_it_keeps_to_its_material(self) -> None:
        self.put("ring.png", ring(RED))
        self.put("grass/more.png", np.full((4, 4, 3), 90))
        self.put("halves.png", np.tile(np.arange(96) >= 48, (96, 1)))
        for material in 0, 1:
            red = mostly(self.look(self.own("ring.png", size=1, spacing=3, material=material),
                                   "--material-map=halves.png"), 0)
            self.assertEqual([red[:, :140].any(), red[:, 180:].any()], [not material, material])

    def test_a_world_names_it_by_a_relative_path(self) -> None:
        self.put("a/art/ring.png", ring(RED))
        self.console(["save a/lawn.swvox"], *self.words(self.own("a/art/ring.png")))
        (self.folder / "a").rename(self.folder / "b")
        self.assertGreater(mostly(self.render("b/lawn.swvox"), 0).sum(), 500)

    def test_a_heavy_model_is_thinned_with_a_warning(self) -> None:
        g = Gltf()
        g.node(mesh=g.mesh(g.primitive([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [0, 1, 2] * 5000)))
        self.put("heavy.glb", g.glb())
        words = self.words(self.own("heavy.glb", spacing=1, size=1))
        self.assertIn("with 5000 triangles each, they stand 16.0 voxels apart, not 1",
                      self.sward("render", *words, "--size=8x8", "-o", "out.png").stderr)
        self.assertLess(self.triangles(*words), 100000)

    def test_a_file_that_makes_no_plant_is_refused(self) -> None:
        self.put("clear.png", np.zeros((4, 4, 4)))
        self.put("empty.glb", Gltf().glb())
        self.put("level.svg", (ROOT / "assets/demo.svg").read_text())
        for file, cause in (("clear.png", "all of this image is clear"),
                            ("empty.glb", "nothing to show"), ("missing.glb", "No such file"),
                            ("level.svg", "a model or an image")):
            said = self.sward("render", *self.words(self.own(file)), "--size=8x8", "-o", "out.png",
                              status=1).stderr
            self.assertRegex(said, f"{file}: .*{cause}")
