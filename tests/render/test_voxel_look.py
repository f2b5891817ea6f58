"""The voxel ground's surface: projection, normal maps, sides, interlock, tiling, fog and cursor."""
from typing import Any, Iterable, NamedTuple

import numpy as np

from support.program import DIALECTS, ROOT, STRICT_ES2, Environment, ProgramTest, sets

SIZE, MIDDLE = 33, 16  # pixels
ONLY_THE_SUN = {"u_haze": 0, "u_specular": 0, "u_patchiness": 0, "u_shadows": "false"}
LEAN = np.array((0.6, 0.3, np.sqrt(0.55)))  # to the picture's right, to its top, and out of it


class Side(NamedTuple):
    file: list[str]
    point: tuple[int, int, int]
    normal: tuple[int, int, int]
    screen_up: tuple[int, int, int]


# A block 40 voxels each way. It has no underside, so the ceiling is that of the island's arch.
BLOCK = ["block.png", *sets({"heightmap.height": 40})]
SIDES = {"+x": Side(BLOCK, (39, 24, 24), (1, 0, 0), (0, 1, 0)),
         "-x": Side(BLOCK, (0, 24, 24), (-1, 0, 0), (0, 1, 0)),
         "+z": Side(BLOCK, (24, 24, 39), (0, 0, 1), (0, 1, 0)),
         "-z": Side(BLOCK, (24, 24, 0), (0, 0, -1), (0, 1, 0)),
         "+y": Side(BLOCK, (24, 40, 24), (0, 1, 0), (0, 0, -1)),
         "-y": Side(["--scene", "voxel"], (227, 19, 208), (0, -1, 0), (0, 0, 1))}


def flat(colour: Iterable[float], size: int = 16) -> np.ndarray:
    return np.tile(np.round(tuple(colour)), (size, size, 1))


def listed(vector: Iterable[float]) -> str:
    return ",".join(map(str, vector))


def unit(vector: np.ndarray) -> np.ndarray:
    return vector / np.linalg.norm(vector)


class SixSides(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.put("block.png", np.full((40, 40), 255))

    def look(self, side: Side, env: Environment, values: dict[str, Any]) -> np.ndarray:
        eye = np.add(side.point, 12 * np.array(side.normal))
        camera = {"camera.eye": listed(eye), "camera.target": listed(side.point), "camera.fov": 15}
        return self.render(*side.file, "--tiles", "tiles", *sets({**camera, **values}),
                           size=f"{SIZE}x{SIZE}", env=env)[..., :3]

    def normal(self, side: Side, env: Environment, values: dict[str, Any]) -> np.ndarray:
        return unit(self.look(side, env, {"view": "normals", **values})[MIDDLE, MIDDLE] - 127.5)

    def picture_axes(self, side: Side, env: Environment) -> list[np.ndarray]:
        """Where in the world the tile's red and green grow, as the screen shows it."""
        seen = self.look(side, env, {"view": "albedo", "voxel.tile": 7})
        right = np.cross(side.screen_up, side.normal)
        rightward = np.median(np.diff(seen, axis=1), axis=(0, 1))
        upward = -np.median(np.diff(seen, axis=0), axis=(0, 1))
        return [unit(rightward[c] * right + upward[c] * np.array(side.screen_up)) for c in (0, 1)]

    def sunlight(self, side: Side, env: Environment, bearing: float) -> float:
        """The share of a white tile's light that a low sun gives."""
        sun = {"sun.azimuth": bearing, "sun.elevation": 5, "u_skylight": "#000000", **ONLY_THE_SUN}
        day, night = (self.look(side, env, {**sun, "u_sunlight": colour})[MIDDLE, MIDDLE, 2]
                      for colour in ("#808080", "#000000"))
        return (day - night) / 128

    def test_no_side_is_mirrored_and_its_normal_map_leans_as_its_picture_lies(self) -> None:
        """The tile is redder to its right and greener to its top, and all blue."""
        x, y = np.meshgrid(np.arange(256), np.arange(256))
        self.put("tiles/a.png", np.dstack((x, 255 - y, np.full_like(x, 255))))
        self.put("tiles/a_normal.png", flat(127.5 + 127.5 * LEAN))
        for dialect, env in DIALECTS.items():
            for name, side in SIDES.items():
                with self.subTest(dialect, side=name):
                    right, up = self.picture_axes(side, env)
                    self.assertGreater(np.cross(right, up) @ side.normal, 0.99, "mirrored")
                    if side.normal[1] == 0:
                        self.assertGreater(up[1], 0.99, "not upright")

                    out = self.normal(side, env, {"u_bumps": 0})
                    self.assertGreater(out @ side.normal, 0.97)
                    wanted = LEAN @ [unit(right - out * (out @ right)),
                                     unit(up - out * (out @ up)), out]
                    np.testing.assert_allclose(self.normal(side, env, {}), wanted, atol=0.03)

                    aside = np.radians(35)  # so that a lean the other way is lit differently
                    bearing = (np.arctan2(wanted[0], -wanted[2]) + aside) % (2 * np.pi)
                    sun = unit(np.array((np.sin(bearing), np.tan(np.radians(5)), -np.cos(bearing))))
                    self.assertAlmostEqual(self.sunlight(side, env, np.degrees(bearing)),
                                           wanted @ sun, delta=0.04)

    def test_only_ground_that_faces_up_wears_the_top_tile(self) -> None:
        self.put("tiles/a_top.png", flat((0, 200, 0)))
        self.put("tiles/a_side.png", flat((200, 0, 0)))
        self.put("tiles/a_top_normal.png", flat(127.5 + 127.5 * LEAN))
        for dialect, env in DIALECTS.items():
            for name, side in SIDES.items():
                with self.subTest(dialect, side=name):
                    colour = self.look(side, env, {"view": "albedo"})[MIDDLE, MIDDLE]
                    self.assertEqual(tuple(colour), (0, 200, 0) if name == "+y" else (200, 0, 0))
            self.assertLess(self.normal(SIDES["+y"], env, {})[1], 0.8)
            self.assertGreater(self.normal(SIDES["+x"], env, {})[0], 0.999)


class Plane(ProgramTest):
    """Level ground, 64 voxels square, seen from above with x to the right and z downward."""

    def setUp(self) -> None:
        super().setUp()
        self.put("plane.png", np.zeros((64, 64)))

    def look(self, values: dict[str, Any], *words: str, across: float = 32,
             env: Environment = STRICT_ES2) -> np.ndarray:
        height = across / 2 / np.tan(np.radians(20))
        camera = {"camera.eye": f"32,{height},32", "camera.target": "32,0,32", "camera.fov": 40}
        return self.render("plane.png", "--tiles", "tiles", *words, *sets({**camera, **values}),
                           size="256x256", env=env)[..., :3]

    def shaders_with(self, file: str, changes: dict[str, str]) -> list[str]:
        text = (ROOT / "shaders" / file).read_text()
        for old, new in changes.items():
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.put("mine/" + file, text)
        return ["--shaders", "mine"]

    def test_the_higher_material_reaches_further_across_a_border(self) -> None:
        """Red has ridges along x, which must poke into blue, and only in the lit view."""
        self.put("map.png", np.tile(np.arange(64) > 32, (64, 1)))
        self.put("tiles/a.png", flat((255, 0, 0)))
        ridges = np.repeat((255, 0), 8)[:, None].repeat(16, axis=1)
        self.put("tiles/b.jpg", flat((0, 0, 255)))
        plain = {"voxel.tile": 4, "u_wander": 0, "u_bumps": 0, **ONLY_THE_SUN}
        for dialect, env in DIALECTS.items():
            def reaches(values: dict[str, Any], heights: np.ndarray = ridges) -> np.ndarray:
                """In voxels, along a ridge and along a furrow."""
                self.put("tiles/a_height.png", heights)
                seen = self.look({**plain, **values}, "--material-map", "map.png", across=4,
                                 env=env)[[192, 64]]
                return (seen[..., 0] / seen[:, :1, 0] > seen[..., 2] / seen[:, -1:, 2]).sum(1) / 64
            with self.subTest(dialect):
                even = reaches({"view": "albedo"})
                self.assertEqual(even[0], even[1])
                np.testing.assert_allclose(reaches({"u_interlock": 0}), even, atol=0.02)
                ridge, furrow = reaches({}) - reaches({}, 255 - ridges)  # frayed alike
                self.assertGreater(ridge, 0.1)
                self.assertLess(furrow, -0.1)

    def test_heights_give_the_normals_that_a_set_lacks(self) -> None:
        """A round hill in the middle of the tile faces away from its top."""
        x, y = np.meshgrid(np.arange(64) - 31.5, np.arange(64) - 31.5)
        hill = np.clip(255 - 10 * np.hypot(x, y), 0, 255)
        self.put("tiles/a.png", np.dstack((flat((99, 99, 99), 64), hill)))
        seen = self.look({"view": "normals", "voxel.tile": 64, "u_wander": 0}, across=64) - 127.5
        slope = 10 / 255 * 0.04 * 64  # the whole range of heights is 4% of a tile
        for (row, column), (east, south) in {(128, 180): (1, 0), (128, 76): (-1, 0),
                                             (180, 128): (0, 1), (76, 128): (0, -1)}.items():
            np.testing.assert_allclose(unit(seen[row, column]),
                                       unit(np.array((slope * east, 1, slope * south))), atol=0.02)

    def test_repeats_differ_when_lit_and_match_in_albedo(self) -> None:
        self.put("tiles/a.png", (ROOT / "assets/tiles/12-cobbles.png").read_bytes())

        def likeness(values: dict[str, Any]) -> float:
            seen = self.look(values, across=64)[8:-8, 8:-8, 0]
            return np.corrcoef(seen[:, 64:].ravel(), seen[:, :-64].ravel())[0, 1]
        self.assertGreater(likeness({"view": "albedo"}), 0.99)
        self.assertGreater(likeness({"u_wander": 0, **ONLY_THE_SUN}), 0.99)
        self.assertLess(likeness({}), 0.5)

    def test_a_material_past_the_last_is_drawn_as_a_real_one(self) -> None:
        colours = [(200, 0, 0), (0, 200, 0), (0, 0, 200)]
        for i, colour in enumerate(colours):
            self.put(f"tiles/{i}.png", flat(colour))
        self.put("map.png", np.zeros((64, 64)))
        for number in 3, 7, 254:
            shaders = self.shaders_with("voxel/ground.glsl",
                                        {"tiles_of(a_data.x)": f"tiles_of({number}.0)"})
            for dialect, env in DIALECTS.items():
                with self.subTest(dialect, number=number):
                    seen = self.look({"view": "albedo"}, "--material-map", "map.png", *shaders,
                                     env=env)
                    self.assertTrue((seen == colours[number % 3]).all())

    def test_haze_grows_with_range_towards_the_horizon_s_colour(self) -> None:
        self.put("tiles/a.png", flat((0, 0, 0)))
        air = {**ONLY_THE_SUN, "u_haze": 1, "u_horizon": "#ff0000"}
        near, middle, far = (self.look(air, across=across)[128, 128] for across in (2, 60, 600))
        self.assertTrue(near[0] < 3 < 80 < middle[0] < 160 < 245 < far[0], (near, middle, far))
        self.assertEqual(far[1:].max(), 0)

    def test_the_sea_covers_the_ground_up_to_its_level(self) -> None:
        self.put("tiles/a.png", flat((255, 0, 0)))
        self.put("plane.png", np.tile(np.arange(64) * 4, (64, 1)))
        slope = {"heightmap.height": 4, "camera.eye": "32,400,32", "camera.fov": 8}
        for quality in "high", "low":
            def shore(values: dict[str, Any]) -> float:
                wet = np.abs(self.look({**slope, "quality": quality, **values})[128] - dry) > 8
                return 32 + (wet.any(axis=1).sum() - 128) * 800 * np.tan(np.radians(4)) / 256
            dry = self.look({**slope, "quality": quality})[128]
            for level in 1.5, 3:
                self.assertAlmostEqual(shore({"sea": "true", "sea.level": level}), 16 * level,
                                       delta=1)

    def test_the_floor_of_a_pit_sees_less_sky(self) -> None:
        self.put("tiles/a.png", flat((255, 255, 255)))
        night = {**ONLY_THE_SUN, "u_sunlight": "#000000", "heightmap.height": 10}
        in_the_open = self.look(night)[128, 128, 2]
        self.put("plane.png", 255 * (np.hypot(*np.ogrid[-32:32, -32:32]) > 4))
        self.assertLess(self.look(night)[128, 128, 2], 0.7 * in_the_open)

    def test_the_cursor_rings_the_circle_where_its_sphere_meets_the_ground(self) -> None:
        """A sphere of 10 whose centre is 6 above the ground cuts a circle of 8, or 64 pixels."""
        self.put("tiles/a.png", flat((0, 150, 0)))
        shaders = self.shaders_with("voxel/brush.glsl", {
            "uniform FINE vec4 u_brush;": "#define u_brush vec4(vec3(32, 6, 32) - u_anchor, 10)",
            "uniform FINE vec3 u_brush_color;": "const vec3 u_brush_color = vec3(1, 0, 0);"})
        radius = np.hypot(*np.ogrid[-127.5:128, -127.5:128])
        for dialect, env in DIALECTS.items():
            with self.subTest(dialect):
                self.assertEqual(self.look(ONLY_THE_SUN, env=env)[..., 0].max(), 0)
                red = self.look(ONLY_THE_SUN, *shaders, env=env)[..., 0]
                self.assertGreater(red[abs(radius - 64) < 0.4].min(), 230)
                self.assertEqual(red[radius > 66].max(), 0)
                self.assertTrue(10 < red[radius < 60].min() <= red[radius < 60].max() < 60)
