"""`sward convert` to PVR and KTX, against an independent reader."""
import json
import re
import unittest
from dataclasses import replace

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from support.imports import has_part
from support.program import ProgramTest, psnr, sets
from support.textures import (ALL_LAYOUTS, ASTC, EAC, ETC2, KTX_SRGB, LAYOUTS, VULKAN, Texture,
                              ktx, ktx2, noise, plain, pvr2, pvr3, read_texture)

CODECS = "pvrtc-4bpp", "pvrtc-2bpp", "etc1"
FAST = sets({"encode.quality": "fast"})


def waves(width: int, height: int, channels: int = 4) -> np.ndarray:
    """One period across and down, so it is the same picture at any size."""
    y, x = (np.mgrid[:height, :width] + 0.5) * 2 * np.pi
    return np.rint(np.dstack([140 + 50 * np.sin(x / width + c) + 40 * np.sin(y / height + 2 * c)
                              for c in range(channels)]))


def premultiplied(rgba: np.ndarray) -> np.ndarray:
    return np.dstack([rgba[..., :3] * rgba[..., 3:] / 255, rgba[..., 3]])


def linear(srgb: np.ndarray) -> np.ndarray:
    return np.where(srgb <= 10, srgb / 255 / 12.92, ((srgb / 255 + 0.055) / 1.055) ** 2.4)


def eac_shorts(texture: Texture, channels: int) -> np.ndarray:
    """Each channel of an unsigned top level, by the specification's arithmetic."""
    rises = np.array([[int(digit, 16) for digit in table] for table in
                      "258e 269c 147c 135c 257b 268a 367a 247a 1579 1479 1379 1469 2369 0129 3578 "
                      "2468".split()])
    words = np.frombuffer(texture.levels[0][0], ">i8").reshape(
        -1, (texture.width + 3) // 4, channels, 1)
    steps = np.hstack([-1 - rises, rises])[words >> 48 & 15, words >> np.arange(45, -1, -3) & 7]
    values = (words >> 56 & 255) * 8 + 4 + steps * np.maximum((words >> 52 & 15) * 8, 1)
    texels = values.reshape(*words.shape[:3], 4, 4).transpose(2, 0, 4, 1, 3).reshape(
        channels, 4 * len(words), -1)
    return np.rint(texels.clip(0, 2047) * 65535 / 2047)[:, :texture.height, :texture.width]


class Writing(ProgramTest):
    def write(self, image: np.ndarray, name: str, *words: str) -> Texture:
        self.said = self.sward("convert", self.put("in.png", image), name, *words)
        return read_texture(self.folder / name)

    def shown(self, name: str) -> np.ndarray:
        self.sward("convert", name, "shown.png")
        return self.picture("shown.png")

    def mips(self, image: np.ndarray, *words: str) -> list[np.ndarray]:
        texture = self.write(image, "a.pvr", "--format", "rgba8888", *words)
        return [texture.pixels(level) for level in range(len(texture.levels))]

    def test_each_channel_of_each_layout_takes_its_nearest_value(self) -> None:
        ramp = np.arange(13 * 20).reshape(20, 13) % 256
        for name, (channels, bits, *_) in LAYOUTS.items():
            image = np.dstack([ramp] * 3 + [ramp[::-1]] if "l" in channels else
                              [ramp, ramp[::-1], ramp[:, ::-1], 255 - ramp])
            with self.subTest(name):
                pvr, ktx = (self.write(image, f, "--format", name) for f in ("a.pvr", "a.ktx"))
                self.assertEqual((pvr.format, pvr.sizes()[-1], pvr.levels),
                                 (ktx.format, (1, 1), ktx.levels))
                for letter, count in zip(channels.replace("l", "g"), bits):
                    c, step = "rgba".index(letter), 255 / (2 ** count - 1)
                    assert_array_equal(pvr.pixels()[..., c],
                                       np.rint(np.rint(image[..., c] / step) * step))

    def test_the_psnr_that_is_printed_is_the_files(self) -> None:
        for name in (*CODECS, "rgba4444"):
            for channels in (3,) if name == "etc1" else (3, 4):
                with self.subTest(name, channels=channels):
                    texture = self.write(waves(64, 64, channels), "a.ktx", "--format", name, *FAST)
                    self.assertEqual((texture.format, len(texture.levels)), (name, 7))
                    self.assertEqual(self.said.stderr, "")
                    printed = float(re.search(r"PSNR (\S+) dB", self.said.stdout)[1])
                    pair = self.picture("in.png"), self.shown("a.ktx")
                    measured = psnr(*(premultiplied(image)[..., :channels] for image in pair))
                    self.assertAlmostEqual(printed, measured, delta=0.01)
                    self.assertGreater(measured, 25)

    def test_the_usual_formats(self) -> None:
        for channels, name, wanted in ((3, "a.pvr", 2), (4, "a.pvr", 3), (3, "a.ktx", 0x8d64),
                                       (3, "a.ktx2", 148), (4, "a.ktx2", 152),
                                       (4, "a.ktx", 0x8058)):
            self.assertEqual(self.write(waves(8, 8, channels), name).number, wanted)
        self.assertIn("lossless", self.said.stdout)

    def test_best_is_the_default_and_beats_fast(self) -> None:
        image = np.random.default_rng(1).integers(-20, 20, (32, 32, 3)) + waves(32, 32, 3)
        for name in CODECS:
            scores = []
            for words in [], FAST:
                self.write(image, "a.pvr", "--format", name, *words)
                scores.append(psnr(self.shown("a.pvr")[..., :3], image))
            self.assertGreater(*scores, name)

    def test_pvrtc_is_resampled_to_the_nearest_powers_of_two(self) -> None:
        texture = self.write(waves(100, 70, 3), "a.pvr", *FAST)
        self.assertEqual((texture.width, texture.height), (128, 64))
        self.assertRegex(self.said.stderr, "resampled from 100x70 to 128x64.*\n.*Apple.*\n$")
        self.assertGreater(psnr(self.shown("a.pvr")[..., :3], waves(128, 64, 3)), 32)

    def test_etc1_keeps_its_size_and_says_what_is_lost(self) -> None:
        texture = self.write(waves(21, 1), "a.ktx", "--format", "etc1")
        self.assertEqual(texture.sizes(), [(21, 1), (10, 1), (5, 1), (2, 1), (1, 1)])
        self.assertRegex(self.said.stderr, "ES2 cannot repeat.*\n.*has no alpha.*\n$")

    def test_a_change_of_container_changes_no_byte(self) -> None:
        for name in (*CODECS, "rgb888"):
            before = noise(name, 16, 16, levels=4, faces=6, bottom_up=True)
            self.sward("convert", self.put("a.pvr", pvr3(before)), "b.ktx")
            self.sward("convert", "b.ktx", "c.pvr")
            self.assertEqual(read_texture(self.folder / "b.ktx").levels, before.levels)
            self.assertEqual((self.folder / "c.pvr").read_bytes(), pvr3(before))

    def test_every_format_goes_through_every_container_with_its_layers_and_tags(self) -> None:
        for i, name in enumerate([*ALL_LAYOUTS, *CODECS[:2], *ETC2, *EAC, *ASTC[::13]]):
            with self.subTest(name):
                is_cube = i % 3 == 0
                size = (16, 16) if "pvrtc" in name else (13, 13 if is_cube else 7)
                before = replace(noise(name, *size, 3, 6 if is_cube else 1, i % 3 == 1, i % 2 * 3),
                                 srgb=name in KTX_SRGB and i % 4 < 2, right_to_left=i % 3 == 2)
                source = self.put("a.ktx", ktx(before))
                for output in "b.ktx2", "c.pvr", "d.ktx":
                    self.sward("convert", source, output)
                    source = self.folder / output
                    self.assertEqual(read_texture(source), before, output)

    def test_each_new_codec_shows_the_picture(self) -> None:
        for name in (*ETC2, *EAC, "r8", "rg88", *(ASTC[1::12] if has_part("astc") else ())):
            with self.subTest(name):
                image = waves(61, 43, 4 if "alpha" in name or name in ASTC else 3)
                texture = self.write(image, "a.ktx2", "--format", name, *FAST)
                self.assertEqual((texture.format, texture.sizes()[0], len(texture.levels)),
                                 (name, (61, 43), 6))
                kept = 2 if "rg" in name else 1 if re.search("-r|r8", name) else image.shape[2]
                self.assertEqual(texture.srgb, kept > 2)
                self.assertEqual("keeps only red" in self.said.stderr, kept < 3)
                pair = (premultiplied(self.picture("in.png")), premultiplied(self.shown("a.ktx2")))
                measured = psnr(*(image[..., :kept] for image in pair))
                self.assertGreater(measured, 28)
                self.assertAlmostEqual(float(re.search(r"PSNR (\S+)", self.said.stdout)[1]),
                                       measured, delta=0.01)

    def space_of(self, name: str) -> str:
        return json.loads(self.sward("info", name, "--json").stdout)["color_space"]

    def test_an_image_is_tagged_for_what_it_is_and_where_it_goes(self) -> None:
        colours, normals = waves(8, 8, 3), np.full((8, 8, 3), (128, 128, 255))
        for image, name, words, space in (
                (colours, "a.ktx", "--format rgb888", "unstated"),
                (colours, "a.pvr", "--format etc2", "srgb"),
                (colours, "a.ktx", "--format etc1 --set encode.srgb=true", "srgb"),
                (colours, "a.ktx", "--format etc2 --set encode.srgb=false", "unstated"),
                (colours, "a.ktx2", "--format rgb565", "srgb"),
                (colours, "a.ktx2", "--set encode.data=true", "linear"),
                (normals, "a.ktx2", "--set encode.mips=false", "linear")):
            with self.subTest(name, words=words):
                texture = self.write(image, name, *words.split())
                self.assertEqual(self.space_of(name), space)
                self.assertEqual(texture.srgb, space == "srgb" and texture.format != "etc1")

    def test_a_tag_outlasts_every_container_and_encoding(self) -> None:
        texture = plain(waves(8, 8))
        for space, data in (("linear", ktx2(texture)), ("unstated", pvr3(texture)),
                            ("srgb", ktx(replace(texture, srgb=True)))):
            source = self.put("a", data)
            for output, words in (("b.pvr", ""), ("c.ktx", "--format rgb565"),
                                  ("d.ktx2", "--format etc2"), ("e.pvr", "")):
                self.sward("convert", source, output, *words.split(), *FAST)
                self.assertEqual(self.space_of(source := output), space, output)
            self.assertEqual(read_texture(self.folder / "d.ktx2").number,
                             VULKAN["etc2"][space == "srgb"])

    def test_a_wrong_tag_can_be_mended_without_loss(self) -> None:
        before = noise("etc2", 8, 8, bottom_up=False)
        self.assertIn("encode.srgb=true",
                      self.sward("convert", self.put("a.ktx", ktx(before)), "b.ktx2").stderr)
        self.sward("convert", "b.ktx2", "c.ktx2", "--set", "encode.srgb=true")
        self.assertEqual(read_texture(self.folder / "c.ktx2"), replace(before, srgb=True))

    def test_heights_need_no_key_of_ours_and_lose_bits_only_with_a_notice(self) -> None:
        source = self.put("a.ktx", ktx(noise("r16", 4, 4, bottom_up=False)))
        for output in "b.ktx2", "c.pvr", "d.ktx":
            self.assertEqual(self.sward("convert", source, output).stderr, "")
            self.assertNotIn(b"sward.", (self.folder / (source := output)).read_bytes())
        self.assertIn("from 16 bits to 8", self.sward("convert", source, "e.png").stderr)

    def test_eac_keeps_more_than_8_bits_of_a_deep_source(self) -> None:
        rows, columns = np.mgrid[:11, :18]
        heights = (30000 + 23 * rows + 11 * columns).astype(np.uint16)
        self.put("a.png", heights)
        self.put("a.ktx", ktx(Texture("r16", 18, 11, [[heights[::-1].tobytes()]], bottom_up=True)))
        for source, name, channels in (("a.png", "eac-r", 1), ("a.png", "eac-rg", 2),
                                       ("a.ktx", "eac-r", 1)):
            with self.subTest(source, name=name):
                said = self.sward("convert", source, "b.ktx2", "--format", name, "--set",
                                  "encode.data=true")
                self.assertNotIn("rounded", said.stderr)
                texture = read_texture(self.folder / "b.ktx2")
                got = eac_shorts(texture, channels)[:, ::-1 if texture.bottom_up else 1]
                measured = 10 * np.log10(65535 ** 2 / np.mean((got - heights) ** 2))
                self.assertGreater(measured, 68)  # rounding to 8 bits gives 59
                self.assertAlmostEqual(float(re.search(r"PSNR (\S+)", said.stdout)[1]), measured,
                                       delta=0.05)

    def test_eac_in_two_channels_is_encoded_again_from_8_bits_with_a_notice(self) -> None:
        self.put("a.ktx", ktx(noise("eac-rg", 4, 4, bottom_up=False)))
        self.assertIn("from 11 bits to 8",
                      self.sward("convert", "a.ktx", "b.ktx", "--set", "encode.mips=true").stderr)

    def test_normals_get_their_blue_back_in_a_format_that_has_it(self) -> None:
        slopes = (waves(16, 16, 2) - 140) / 150
        normals = np.rint(127.5 + 127.5 * np.dstack([slopes, np.sqrt(1 - (slopes ** 2).sum(2))]))
        for image, blue in (normals, normals[..., 2]), (waves(16, 16, 3) // 3, 0):
            self.write(image, "a.ktx2", "--format", "rg88")
            self.sward("convert", "a.ktx2", "b.ktx2", "--format", "rgb888")
            assert_allclose(self.shown("b.ktx2")[..., 2], blue, atol=2)

    def test_linear_light_is_filtered_as_it_is(self) -> None:
        self.put("a.ktx2", ktx2(plain(np.array([[[0, 0, 0, 255], [200, 200, 200, 255]]]))))
        self.sward("convert", "a.ktx2", "b.ktx2", "--set", "encode.mips=true")
        assert_array_equal(read_texture(self.folder / "b.ktx2").pixels(1), [[[100] * 3 + [255]]])

    def check_supercompression(self, scheme: str, number: int) -> None:
        image = np.tile(waves(8, 8), (8, 8, 1))
        whole = self.write(image, "a.ktx2", "--format", "rgba8888")
        self.sward("convert", "a.ktx2", "b.ktx2", "--set", f"encode.supercompression={scheme}")
        self.sward("convert", "b.ktx2", "c.ktx2")
        self.assertEqual(read_texture(self.folder / "c.ktx2"), whole)
        a, c = ((self.folder / name).read_bytes() for name in ("a.ktx2", "c.ktx2"))
        self.assertEqual((a[44], c[44]), (0, number))
        self.assertLess(len(c), len(a) / 4)

    def test_zlib(self) -> None:
        self.check_supercompression("zlib", 3)

    @unittest.skipUnless(has_part("zstd"), "sward was built without zstd")
    def test_zstd(self) -> None:
        self.check_supercompression("zstd", 2)

    def test_an_array_of_cubes_is_encoded_whole_and_turned_for_ktx_2(self) -> None:
        cubes = replace(noise("rgb888", 4, 4, 1, 6, True, layers=2), right_to_left=True)
        self.put("a.ktx", ktx(cubes))
        for output, words in ("b.pvr", ["--format", "rgba8888"]), ("b.ktx2", []):
            said = self.sward("convert", "a.ktx", output, *words).stderr
            written = read_texture(self.folder / output)
            self.assertEqual((written.layers, written.faces, written.bottom_up, "top left" in said),
                             (2, 6, bool(words), not words))
            for face in range(12):
                assert_array_equal(written.pixels(0, face), cubes.pixels(0, face))

    def test_a_cube_stays_a_cube_the_same_way_up(self) -> None:
        cube = noise("rgb888", 6, 6, faces=6, bottom_up=True)
        self.sward("convert", self.put("a.pvr", pvr2(cube)), "b.ktx", "--format", "bgra8888")
        written = read_texture(self.folder / "b.ktx")
        self.assertEqual((written.bottom_up, len(written.levels)), (True, 3))
        for face in range(6):
            assert_array_equal(written.pixels(0, face), cube.pixels(0, face))

    def test_the_mips_setting_adds_levels_or_drops_them(self) -> None:
        self.assertEqual(len(self.mips(waves(8, 8), *sets({"encode.mips": "false"}))), 1)
        self.put("partial.pvr", pvr3(noise("rgb565", 8, 8, levels=2)))
        for value, count in ("true", 4), ("false", 1):
            self.sward("convert", "partial.pvr", "b.pvr", *sets({"encode.mips": value}))
            written = read_texture(self.folder / "b.pvr")
            self.assertEqual((written.format, len(written.levels)), ("rgb565", count))

    def test_mips_keep_the_light(self) -> None:
        for level in self.mips(255 * (np.indices((16, 16)).sum(0) % 2))[1:]:
            assert_allclose(level[..., :3], 187.5, atol=0.5)
        image = np.random.default_rng(1).integers(0, 256, (45, 70, 3))
        for wrap in "repeat", "clamp":
            for level in self.mips(image, *sets({"encode.wrap": wrap})):
                assert_allclose(linear(level[..., :3]).mean((0, 1)), linear(image).mean((0, 1)),
                                atol=0.005)

    def test_mips_alias_less_than_a_box(self) -> None:
        stripes = np.tile([[255, 0, 0]], (2, 16))  # too fine for the next level to hold
        box = linear(stripes[0]).reshape(-1, 2).mean(1)
        self.assertLess(linear(self.mips(stripes)[1][0, :, 0]).std(), 0.5 * box.std())

    def test_clear_texels_lend_no_colour_and_take_their_neighbours(self) -> None:
        image = np.tile([255, 0, 255, 0], (32, 32, 1))
        image[5:12, 7:20] = 20, 200, 40, 255
        levels = self.mips(image)
        assert_array_equal(levels[0], image)
        for level in levels[1:]:
            self.assertTrue((level[..., :3] == (20, 200, 40)).all())
            assert_allclose(level[..., 3].mean(), image[..., 3].mean(), atol=2)

    def test_faint_texels_take_no_wild_colour(self) -> None:
        random = np.random.default_rng(3)
        image = random.integers(120, 180, (64, 64, 4))
        image[..., 3] = 255 * (random.random((64, 64)) < 0.15)
        level = self.mips(image)[1]
        faint = level[level[..., 3] < 32][:, :3]
        self.assertGreater(len(faint), 100)
        self.assertTrue(((faint >= 120) & (faint < 180)).all())

    def test_without_alpha_every_texel_counts(self) -> None:
        image = np.array([[[255, 255, 255, 0], [0, 0, 0, 255]]])
        assert_allclose(self.write(image, "a.pvr", "--format", "rgb888").pixels(1)[..., :3], 187.5,
                        atol=0.5)

    def test_a_repeating_texture_has_no_edge_and_a_clamped_one_keeps_its_own(self) -> None:
        image = np.random.default_rng(2).integers(0, 256, (16, 16, 4))
        assert_array_equal(self.mips(np.roll(image, (4, 8), (0, 1)))[2],
                           np.roll(self.mips(image)[2], (1, 2), (0, 1)))
        corner = np.zeros((16, 16))
        corner[8:], corner[:, 8:] = 255, 255
        self.assertGreater(self.mips(corner)[1][0, 0, 0], 50)
        self.assertEqual(self.mips(corner, *sets({"encode.wrap": "clamp"}))[1][0, 0, 0], 0)

    def test_an_image_becomes_a_png(self) -> None:
        self.sward("convert", self.put("a.tga", waves(5, 3)), "b.png")
        assert_array_equal(self.picture("b.png"), waves(5, 3))

    def test_mistakes_write_nothing(self) -> None:
        files = {self.put("a.pvr", pvr3(noise("l8", 2, 2))), self.put("a.json", [])}
        self.assertIn("is an input", self.sward("convert", "a.pvr", "a.pvr", status=1).stderr)
        self.assertIn("expected an image",
                      self.sward("convert", "a.json", "b.ktx", status=1).stderr)
        self.sward("convert", "a.pvr", "b.ktx", "--format", "dxt1", status=2)
        self.assertEqual(set(self.folder.iterdir()), files)
