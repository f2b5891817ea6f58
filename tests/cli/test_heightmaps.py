"""Heightmaps as terrain tools and surveys write them, and their material maps."""
import io
import struct
from typing import Any

import numpy as np
from PIL import Image

from support.heights import crags, exr, hill, red_green, terrain_rgb, terrarium, tiff
from support.imports import has_part
from support.limits import LIMITS, ConfinedTest
from support.program import DATA, sets
from support.worlds import SOLID, read_world

CASES = DATA / "heightmaps"
HILL = hill(72)
SHORTS = np.round(HILL * 65535).astype(np.uint16)
METRES = 1500 * HILL + 320
STRETCH = sets({"heightmap.stretch": "true"})


def pixels(name: str) -> np.ndarray:
    with Image.open(CASES / name) as image:
        return np.asarray(image).astype(float)


def stretched(values: np.ndarray) -> np.ndarray:
    return 64 * (values - values.min()) / np.ptp(values)


def rms(values: np.ndarray) -> float:
    return float(np.sqrt(np.mean(np.square(values))))


def roughness(heights: np.ndarray) -> float:
    return rms(np.diff(heights, 2, 0)) + rms(np.diff(heights, 2, 1))


class HeightmapTest(ConfinedTest):
    def ground(self, file: Any, shape: tuple[int, ...], *words: Any) -> np.ndarray:
        """The height of each column, indexed as its pixel is. Keeps `said` and `materials`."""
        self.said = self.sward("convert", file, "world.swvox", *words).stderr
        world = read_world(self.folder / "world.swvox")
        x, y, z = world.origin
        box = np.s_[-x:shape[1] - x, :, -z:shape[0] - z]
        density = world.density[box].astype(float)
        top = density.shape[1] - 1 - np.argmax(density[:, ::-1] >= SOLID, 1)[:, None]
        below, above = (np.take_along_axis(density, top + k, 1)[:, 0].T for k in (0, 1))
        self.materials = np.take_along_axis(world.material[box], top, 1)[:, 0].T
        return y + top[:, 0].T + (below - SOLID + 0.5) / (below - above)

    def assert_ground(self, file: Any, right: np.ndarray, *words: Any, said: str = "^",
                      within: float = 0.5) -> None:
        with self.subTest(file=file, words=words):
            np.testing.assert_allclose(self.ground(file, right.shape, *words), right, atol=within)
            self.assertRegex(self.said, said)


class Formats(HeightmapTest):
    def assert_hills(self, files: dict[str, Any], said: str = "^") -> None:
        for name, content in files.items():
            self.assert_ground(self.put(name, content).name, 64 * HILL, said=said)

    def test_one_hill_in_every_encoding(self) -> None:
        grey, nothing = np.round(255 * HILL), 0 * HILL
        self.assert_hills({"16.png": SHORTS, "8.png": grey, "rgb.png": np.dstack([grey] * 3)}, "^$")
        for said, image in (
                ("terrain-rgb", terrain_rgb(METRES)), ("terrarium", terrarium(METRES)),
                ("terrain-rgb", terrain_rgb(40 * HILL - 5)), ("terrarium", terrarium(40 * HILL)),
                ("terrarium", terrarium(5000 * HILL - 4000)), ("red-green", red_green(HILL)),
                ("red", np.dstack([grey, nothing, nothing])),
                ("alpha", np.dstack([nothing + 255] * 3 + [grey])),
                ("alpha", np.dstack([nothing, grey]))):
            self.assert_hills({f"{said}.png": image}, f"read as {said};")

    def test_one_hill_with_no_header(self) -> None:
        for order, name in ("<", "little"), (">", "big"):
            self.assert_hills({"a.raw": SHORTS.astype(order + "u2").tobytes(),
                               "a.R16": SHORTS.astype(order + "u2").tobytes(),
                               "a.r32": HILL.astype(order + "f4").tobytes(),
                               "floats.raw": HILL.astype(order + "f4").tobytes(),
                               "metres.r32": METRES.astype(order + "f4").tobytes(),
                               "signed.r16": np.round(METRES - 900).astype(order + "i2").tobytes(),
                               "a.hgt": np.round(METRES).astype(order + "i2").tobytes()},
                              f"read as 72x72 heights of .. bits, {name}-endian")
        self.assert_hills({"8.raw": np.round(255 * HILL).astype("u1").tobytes()}, "of 8 bits")

    def test_a_setting_gives_the_width_or_the_order(self) -> None:
        self.put("wide.r16", SHORTS[:40].astype(">u2").tobytes())
        self.assertRegex(self.sward("convert", "wide.r16", "out.glb", status=1).stderr,
                         "^wide.r16: byte 5760: .*not a square.*heightmap.width")
        self.assert_ground("wide.r16", 64 * HILL[:40], *sets({"heightmap.width": 72}))
        swapped = SHORTS[:40].byteswap() / 65535 * 8
        self.assert_ground("wide.r16", swapped, said="little-endian", *sets(
            {"heightmap.width": 72, "heightmap.byte_order": "little", "heightmap.height": 8}))
        self.assertIn("whole rows of 71", self.sward("convert", "wide.r16", "out.glb", "--set",
                                                     "heightmap.width=71", status=1).stderr)

    def test_one_hill_as_tiff(self) -> None:
        if not has_part("tiff"):
            self.skipTest("sward was built without libtiff")
        self.assert_hills({
            "16.tif": tiff(SHORTS), "big.tiff": tiff(SHORTS, byteorder=">", bigtiff=True),
            "tiled.tif": tiff(SHORTS, tile=(32, 16), compression="zlib", predictor=True),
            "half.tif": tiff(HILL.astype("f2")), "double.tif": tiff(HILL, rowsperstrip=7),
            "planes.tif": tiff(np.stack([SHORTS] * 3), photometric="rgb", planarconfig="separate"),
            "strips.tif": tiff(SHORTS, rowsperstrip=7, compression="zlib"),
            "float.tif": tiff(HILL.astype("f4"), byteorder=">")}, "^$")
        self.assert_hills({
            "geo.tif": tiff(np.round(METRES).astype("u2"), geo=True),
            "signed.tif": tiff(np.round(METRES).astype("i2")), "f.tif": tiff(METRES.astype("f4")),
            "32.tif": tiff(np.round(METRES).astype("i4"))}, "from 320 to 1820, are scaled to 64")
        for name in "hill16.tif", "hill-f32.tif":
            self.assert_case(name)

    def test_one_hill_as_exr(self) -> None:
        if not has_part("exr"):
            self.skipTest("sward was built without OpenEXR")
        floats = HILL.astype("f4")
        self.assert_hills({
            "y.exr": exr({"Y": floats}), "rgb.exr": exr(dict.fromkeys("RGB", HILL.astype("f2"))),
            "moved.exr": exr({"R": floats}, (-9, 300), zipped=True),
            "layer.exr": exr({"height.Z": METRES.astype("f4")})})
        self.assert_case("hill.exr")

    def assert_case(self, name: str) -> None:
        """Metres are scaled to the full height, which hill16.png does not quite fill."""
        self.assert_ground(CASES / name, stretched(pixels("hill16.png")), *STRETCH)
        self.assert_ground(CASES / name, pixels("hill16.png") / 65535 * 64, within=0.5)

    def test_the_hill_of_the_samples(self) -> None:
        for name in "terrain-rgb", "terrarium", "rg16", "red", "alpha":
            self.assert_case(f"hill-{name}.png")
        self.assert_case("hill.r16")

    def test_rough_ground_is_known_in_each_packing(self) -> None:
        for seed in range(6):
            shape = crags(64, seed)
            metres = shape * (60, 700, 2500)[seed % 3] + 150 * seed
            for said, image in (("terrain-rgb", terrain_rgb(metres)),
                                ("terrarium", terrarium(metres)), ("red-green", red_green(shape))):
                self.assert_ground(self.put(f"{seed}.png", image).name, 64 * shape,
                                   said=f"read as {said};")

    def test_a_tint_is_never_taken_for_an_encoding(self) -> None:
        ramps = {"sepia": [(0, 0, 0), (255, 220, 170)], "green": [(0, 20, 0), (2, 255, 90)],
                 "blue": [(1, 0, 10), (1, 134, 255)], "dusk": [(120, 0, 0), (135, 255, 255)],
                 "fire": [(0, 0, 0), (255, 0, 0), (255, 255, 0)],
                 "atlas": [(0, 0, 130), (30, 120, 40), (230, 220, 90), (130, 70, 30), (255,) * 3]}
        random = np.random.default_rng(3)
        for name, colours in ramps.items():
            for shape, grain in (HILL, 0), (crags(72, 1), 0), (HILL, 2):
                stops = np.linspace(0, 1, len(colours))
                image = np.dstack([np.interp(shape, stops, each) for each in zip(*colours)])
                image = (image + random.integers(-grain, grain + 1, image.shape)).clip(0, 255) // 1
                self.assert_ground(self.put(f"{name}.png", image).name,
                                   image @ [77, 150, 29] / 256 / 255 * 64, said="read as grey;")

    def test_the_setting_overrules_the_guess(self) -> None:
        self.put("packed.png", red_green(HILL))
        self.assert_ground("packed.png", (SHORTS >> 8) / 255 * 64,
                           *sets({"heightmap.encoding": "red"}), said="^$")

    def test_a_map_of_the_greatest_width(self) -> None:
        waves = 0.5 + 0.4 * np.sin(np.indices((3, LIMITS["HEIGHTMAP_MAX_SIDE"]))[1] / 300)
        self.assert_ground(self.put("a.png", np.round(255 * waves)).name, 8 * waves,
                           *sets({"heightmap.height": 8}), within=0.1)

    def test_limits_hold_before_memory_is_taken(self) -> None:
        side = LIMITS["HEIGHTMAP_MAX_SIDE"]
        command = "convert {} out.glb"
        self.refused("16,?385", {"a.r8": bytes(side + 1)}, command + " --set heightmap.width=1")
        self.refused("16,?385", {"a.pgm": b"P5 %d %d 255 " % (side + 1, side + 1)}, command)
        self.refused("a.r16: byte 0: ", {"a.r16": b""}, command)
        small = tiff(SHORTS, tile=(16, 16))

        def claiming(file: bytes, changes: dict[int, int]) -> bytes:
            for tag, value in changes.items():
                at = file.index(struct.pack("<HHI", tag, 4, 1)) + 8
                file = file[:at] + struct.pack("<I", value) + file[at + 4:]
            return file

        if has_part("tiff"):
            self.refused("a.tif: .*30000x30000",
                         {"a.tif": claiming(tiff(SHORTS), {256: 30000, 257: 30000, 278: 30000})})
            self.refused("a.tif: .*tiles", {"a.tif": claiming(small, {322: 1 << 16, 323: 1 << 16})})
            self.refused("a.tif: byte .*TIFF", {"a.tif": small[:-900]})
        if has_part("exr"):
            one = {"Y": HILL.astype("f4")}
            self.refused("a.exr: .*30000x30000", {"a.exr": exr(one, claimed=(30000, 30000))
                                                  + bytes(240000)})
            self.refused("a.exr: byte .*OpenEXR", {"a.exr": exr(one, claimed=(1 << 30, 9))})
            self.refused("a.exr: byte .*ends early", {"a.exr": exr(one)[:-900]})
        if has_part("webp"):
            vast = b"VP8L\5\0\0\0\x2f\xff\xff\xff\x0f\0"
            self.refused("a.webp: .*16384x16384", {"a.webp": b"RIFF\x12\0\0\0WEBP" + vast})


class Shaping(HeightmapTest):
    def test_eight_bits_are_as_smooth_as_sixteen(self) -> None:
        for words in [], STRETCH:
            fine, coarse = (self.ground(CASES / f"gentle{bits}.png", (96, 96), *words)
                            for bits in (16, 8))
            terraces = pixels("gentle8.png")
            terraces = stretched(terraces) if words else terraces / 255 * 64
            self.assertGreater(roughness(terraces), 4 * roughness(fine))
            self.assertLess(roughness(coarse), 1.5 * roughness(fine))
            self.assertLess(rms(coarse - fine), rms(terraces - fine))

    def test_cliffs_and_plateaus_stay(self) -> None:
        steps = np.kron([[10, 200, 14], [90, 87, 250], [0, 255, 30]], np.ones((24, 24)))
        self.assert_ground(self.put("steps.png", steps).name, steps / 255 * 64, within=0.51)
        wall = np.round(40 * HILL) + 150 * (np.arange(72) > 30)
        ground = self.ground(self.put("wall.png", wall), wall.shape)
        self.assertGreater((ground[:, 31] - ground[:, 30]).min(), 148 / 255 * 64 - 1)

    def test_no_data_makes_no_needle_and_no_pit(self) -> None:
        holes = np.zeros(HILL.shape, bool)
        holes[20:24, 50:53] = holes[60, 9] = holes[5, 5] = True

        def marked(value: float, kind: str) -> np.ndarray:
            return np.where(holes, value, np.round(METRES)).astype(kind)

        files = {"a.hgt": marked(-32768, ">i2").tobytes(), "a.r32": marked(np.nan, "f4").tobytes(),
                 "b.r32": marked(-9999, "f4").tobytes(), "c.r32": marked(-3.4e38, "f4").tobytes(),
                 "a.png": np.where(holes[..., None], 0, terrain_rgb(METRES)),
                 "b.png": np.where(holes[..., None], 0, terrarium(METRES)),
                 "0.png": marked(0, "u2"), "top.png": marked(65535, "u2")}
        if has_part("tiff"):
            files |= {"a.tif": tiff(marked(-1, "f4"), -1), "b.tif": tiff(marked(32767, "i2"))}
        for name, content in files.items():
            self.assert_ground(self.put(name, content).name, 64 * HILL, *STRETCH,
                               said="14 pixels have no data")
        survey = self.ground(CASES / "survey-nodata.png", (96, 96), *STRETCH)
        self.assertGreater(np.ptp(survey), 63)
        self.assertLess(max(np.abs(np.diff(survey, axis=axis)).max() for axis in (0, 1)), 4)

    def test_a_sea_at_zero_is_data(self) -> None:
        island = np.round(np.maximum(900 * HILL - 200, 0))
        self.assert_ground(self.put("a.png", island.astype(np.uint16)).name, stretched(island),
                           *STRETCH, said="^$")

    def test_a_small_map_is_no_taller_than_suits_it(self) -> None:
        tiny = pixels("tiny16.png") / 255
        self.assert_ground(CASES / "tiny16.png", 8 * tiny, within=0.1)
        self.assert_ground(CASES / "tiny16.png", 64 * tiny, *sets({"heightmap.height": 64}))


class MaterialMaps(HeightmapTest):
    def materials_of(self, file: Any) -> np.ndarray:
        self.ground(CASES / "hill8.png", (96, 96), "--material-map", file)
        return self.materials

    def test_the_samples_are_three_bands(self) -> None:
        bands = pixels("splat-rgb.png").argmax(-1)
        self.assertEqual(set(bands.ravel()), {0, 1, 2})
        np.testing.assert_array_equal(self.materials_of(CASES / "splat-rgb.png"), bands)
        np.testing.assert_array_equal(self.materials_of(CASES / "materials-indexed.png"),
                                      pixels("materials-indexed.png"))

    def test_the_strongest_channel_wins(self) -> None:
        weights = np.round(255 * np.random.default_rng(1).dirichlet([1] * 4, (96, 96)))
        np.testing.assert_array_equal(self.materials_of(self.put("a.png", weights)),
                                      weights.argmax(-1))
        weights[..., 3] = 255
        np.testing.assert_array_equal(self.materials_of(self.put("a.png", weights)),
                                      weights[..., :3].argmax(-1))

    def test_a_palette_of_greys_gives_levels_if_they_name_tiles(self) -> None:
        indices = np.indices((96, 96))[1] // 32
        for greys, right in ((5, 2, 0), np.take((5, 2, 0), indices)), ((0, 128, 255), indices):
            image, file = Image.fromarray(indices.astype(np.uint8), "P"), io.BytesIO()
            image.putpalette(np.repeat(greys, 3).tolist())
            image.save(file, "PNG")
            np.testing.assert_array_equal(self.materials_of(self.put("a.png", file.getvalue())),
                                          right)
