"""A world's light exports, against the heights and shapes that they were made from."""
import io
import json
from typing import Any

import numpy as np
from PIL import Image

from support.gltf_oracle import Scene
from support.heights import crags, hill
from support.models import read_mtl, statements
from support.program import ProgramTest, sets
from support.surfaces import UNSIMPLIFIED, read_surface, top_heights, welded_edges
from support.worlds import ball, encode

COLOURS = np.array([[200, 30, 30], [30, 200, 30], [30, 30, 200], [200, 200, 30], [30, 200, 200]])
QUICK = {"export.shade": "false", "export.resolution": 1}


class WorldExport(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        for number, colour in enumerate(COLOURS):
            self.put(f"tiles/m{number}.png", np.full((8, 8, 3), colour))

    def export(self, source: str, out: str = "out.glb", *words: Any, **changes: Any) -> Any:
        values = {**QUICK, **{f"export.{name}": value for name, value in changes.items()}}
        self.sward("convert", source, out, "--tiles", "tiles", *sets(values), *words)
        return Scene(self.folder / out) if out.endswith(".glb") else None

    def put_heights(self, shares: np.ndarray, white: float) -> tuple[np.ndarray, str]:
        pixels = np.round(65535 * shares).astype(np.uint16)
        self.put("map.png", pixels)
        return pixels / 65535 * white, f"--set=heightmap.height={white}"

    def check_closed(self, triangles: np.ndarray) -> None:
        self.assertGreater(len(triangles), 0)
        np.testing.assert_array_equal(*welded_edges(triangles))

    def test_heights_keep_within_the_error_and_regions_meet(self) -> None:
        heights, white = self.put_heights(crags(512, 1)[:70, :330], 64)
        counts = []
        for error in 0.25, 1:
            triangles = self.export("map.png", "out.glb", white, error=error).all_corners()
            misses = abs(top_heights(triangles, heights.shape) - heights)
            self.assertLessEqual((misses > error).mean(), 0.01)
            self.assertLessEqual(misses.max(), 2 * error)
            self.check_closed(triangles)
            counts.append(len(triangles))
        self.assertLess(counts[1], counts[0] / 2)
        self.assertLess(counts[0], heights.size / 4)

    def test_a_far_hollow_ball_keeps_its_shape(self) -> None:
        centre, origin = (31.3, 32.6, 30.9), (100000, -80000, -100001)
        world = ball(centre, 25, origin=origin)
        world.density = np.minimum(world.density, 255 - ball(centre, 12).density)
        self.put("ball.swvox", encode(world))
        triangles = self.export("ball.swvox").all_corners()
        self.check_closed(triangles)
        radii = np.linalg.norm(triangles.mean(1) - origin - centre, axis=-1)
        self.assertLess(np.minimum(abs(radii - 25), abs(radii - 12)).max(), 0.5)
        self.assertTrue(50 < (radii < 18).sum() < len(triangles) < 4000)

    def test_each_place_has_its_material_s_colour_at_four_mip_levels(self) -> None:
        world = ball((31.3, 32.6, 30.9), 25)
        world.material[32:] = 1
        world.material[:, 36:] = 2
        self.put("ball.swvox", encode(world))
        scene = self.export("ball.swvox", "out.glb", "--set=u_patchiness=0", resolution=8)
        for part in scene.parts:
            material = scene.material(part)
            self.assertIn("normalTexture", material)
            places, uvs = (scene.corners(part, name).reshape(-1, size)
                           for name, size in (("POSITION", 3), ("TEXCOORD_0", 2)))
            is_clear = (abs(places[:, 0] - 31.5) > 4) & (abs(places[:, 1] - 35.5) > 4)
            wanted = COLOURS[np.where(places[:, 1] > 35.5, 2, places[:, 0] > 31.5)][is_clear]
            image = Image.open(io.BytesIO(scene.image(
                material["pbrMetallicRoughness"]["baseColorTexture"]))).convert("RGB")
            for level in range(4):
                mip = np.asarray(image.reduce(2 ** level), int)
                x, y = (uvs[is_clear] * mip.shape[1::-1]).astype(int).T
                self.assertLess(abs(mip[y, x] - wanted).max(), 12, level)

    def test_an_obj_has_the_same_triangles_and_its_textures_beside_it(self) -> None:
        self.put_heights(hill(40), 20)
        triangles = self.export("map.png", scale=0.5).all_corners()
        self.export("map.png", "out.obj", scale=0.5)
        lines = list(statements(self.folder / "out.obj"))
        places = np.array([words for keyword, *words in lines if keyword == "v"], float)
        faces = np.array([[word.split("/") for word in words] for keyword, *words in lines
                          if keyword == "f"], int)
        np.testing.assert_allclose(places[faces[..., 0] - 1], triangles, atol=1e-4)
        self.assertEqual(len(read_mtl(self.folder / "out.mtl")), 1)
        self.assertRegex((self.folder / "out.mtl").read_text(), r"map_Kd .* out-colour-1\.png")
        self.assertGreater(len(np.unique(self.picture("out-colour-1.png"))), 4)

    def test_a_heightmap_and_its_world_give_the_same_file(self) -> None:
        _, white = self.put_heights(crags(70, 2), 30)
        self.sward("convert", "map.png", "map.swvox", "--tiles", "tiles", white)
        first, second = (self.export(name, "out.glb", white, shade="true")
                         for name in ("map.png", "map.swvox"))
        self.assertEqual(first.binary, second.binary)

    def test_tiles_keep_every_border_between_materials(self) -> None:
        self.put_heights(hill(60), 40)
        self.export("map.png", "all.glb", *UNSIMPLIFIED)
        self.export("map.png", texturing="tiles")
        whole, light = (read_surface(self.folder / name) for name in ("all.glb", "out.glb"))
        self.check_closed(light.positions)
        self.assertLess(len(light.positions), len(whole.positions) / 2)
        self.assertTrue((light.ids == light.ids[:, :1]).all())
        borders = [np.unique(each.positions[each.ids[:, 0, 0] != each.ids[:, 0, 2]], axis=0)
                   for each in (whole, light)]
        self.assertGreater(len(borders[0]), 100)
        np.testing.assert_array_equal(*borders)

    def test_coarser_meshes_are_written_beside_it(self) -> None:
        heights, white = self.put_heights(crags(90, 1), 50)
        counts = [len(self.export("map.png", "out.glb", white, levels=2, collider=1).all_corners())]
        for name, error in ("lod1", 0.75), ("lod2", 2.25), ("collision", 1):
            triangles = Scene(self.folder / f"out-{name}.glb").all_corners()
            self.check_closed(triangles)
            self.assertLessEqual(abs(top_heights(triangles, heights.shape) - heights).max(),
                                 2 * error)
            counts.append(len(triangles))
        self.assertTrue(counts[0] > counts[1] > counts[3] > counts[2], counts)

    def test_a_box_cuts_out_a_closed_part(self) -> None:
        heights, white = self.put_heights(hill(80), 30)
        box = {"from": "10,-2,20", "to": "50,99,45"}
        triangles = self.export("map.png", "out.glb", white, **box).all_corners()
        self.check_closed(triangles)
        np.testing.assert_allclose([triangles.min((0, 1)), triangles.max((0, 1))],
                                   [[10, -2, 20], [50, heights[20:46, 10:51].max(), 45]], atol=0.8)
        said = self.sward("convert", "map.png", "none.glb", "--set=export.from=900,0,0", status=1)
        self.assertIn("none of the world lies between", said.stderr)

    def test_endless_land_gives_a_box_anywhere(self) -> None:
        self.console(["save land.swvox"], "--scene", "voxel", "--set=land=canyons",
                     "--set=voxel.range=256")
        triangles = self.export("land.swvox", **{"from": "-70000,-99,500", "to": "-69950,999,540"}
                                ).all_corners()
        self.check_closed(triangles)
        np.testing.assert_allclose([triangles.min((0, 1))[::2], triangles.max((0, 1))[::2]],
                                   [[-70000, 500], [-69950, 540]], atol=1)

    def test_a_packed_glb_is_smaller_and_holds_the_same_triangles(self) -> None:
        self.put_heights(crags(90, 3), 50)
        plain = self.export("map.png", texturing="tiles").all_corners()
        self.export("map.png", "packed.glb", texturing="tiles", compress="true")
        self.assertLess(*((self.folder / name).stat().st_size * share
                          for name, share in (("packed.glb", 1), ("out.glb", 0.7))))
        self.sward("convert", "packed.glb", "unpacked.glb")
        unpacked = Scene(self.folder / "unpacked.glb").all_corners()
        np.testing.assert_array_equal(welded_edges(unpacked)[0], welded_edges(plain)[0])
        np.testing.assert_allclose(unpacked.sum(1), plain.sum(1), atol=1e-3)

    def test_plants_are_instances_that_stand_on_the_ground(self) -> None:
        heights, white = self.put_heights(hill(64), 12)
        self.sward("convert", "map.png", "out.glb", white,
                   *sets({**QUICK, "plants": "true", "export.plants": 200}))
        scene = Scene(self.folder / "out.glb")
        plants = [(node["mesh"], world[:3, 3]) for node, world in scene.nodes
                  if "mesh" in node and "rotation" in node]
        self.assertEqual(len(plants), 200)
        self.assertLess(len({mesh for mesh, _ in plants}), 100)
        x, y, z = np.array([place for _, place in plants]).T
        under = heights[tuple(np.clip(np.round([z, x]), 0, 63).astype(int))]
        self.assertLess(abs(y - under).max(), 1)

    def test_an_engine_s_terrain_gets_heights_and_splat_maps(self) -> None:
        heights, white = self.put_heights(hill(70)[:50], 40)
        materials = np.indices(heights.shape)[1] // 14
        self.put("materials.png", materials)
        self.export("map.png", "out.r16", white, "--material-map", "materials.png", scale=2)
        maps = json.loads((self.folder / "out-maps.json").read_text())
        self.assertEqual([maps[key] for key in ("width", "height", "x", "z", "spacing")],
                         [70, 50, 0, 0, 2])
        raw = np.fromfile(self.folder / "out.r16", "<u2").reshape(heights.shape)
        np.testing.assert_array_equal(raw, Image.open(self.folder / maps["heights"]))
        np.testing.assert_allclose(maps["black"] + raw / 65535 * (maps["white"] - maps["black"]),
                                   2 * heights, atol=0.1)
        weights = np.concatenate([self.picture(splat["file"]) for splat in maps["splats"]], -1)
        np.testing.assert_array_equal(weights.argmax(-1), materials)
        np.testing.assert_array_equal(weights.sum(-1), 255)
        self.assertEqual([splat["materials"] for splat in maps["splats"]],
                         [["m0", "m1", "m2", "m3"], ["m4"]])
