"""Reading PVR and KTX files that an independent writer has made."""
import json
import struct
import subprocess
import unittest
import zlib
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.testing import assert_array_equal

from support.gltf import Gltf
from support.imports import has_part
from support.program import ProgramTest
from support.textures import (ALL_LAYOUTS, CUBE_SUFFIXES, LAYOUTS, Texture, bare_astc,
                              decoded_by_sward, ktx, ktx2, noise, plain, pvr2, pvr3)

WRITERS = {"PVR 2": pvr2, "PVR 3": pvr3, "big-endian PVR 3": partial(pvr3, order=">"),
           "KTX": ktx, "big-endian KTX": partial(ktx, order=">"),
           "KTX with unpadded rows": partial(ktx, pads_rows=False), "KTX 2": ktx2,
           "KTX 2 with zlib": partial(ktx2, scheme="zlib")}
FLIP = "--set", "texture.flip=true"


def patched(data: bytes, **words: int) -> bytes:
    """Each name is `at` and the offset of a 32-bit number."""
    copy = bytearray(data)
    for name, value in words.items():
        struct.pack_into("<I", copy, int(name[2:]), value)
    return bytes(copy)


class Reading(ProgramTest):
    def upright(self, data: bytes, *words: str) -> np.ndarray:
        self.sward("convert", self.put("in", data), "out.png", *words)
        return self.picture("out.png")

    def test_each_layout_in_each_container_on_every_level_face_and_layer(self) -> None:
        for number, name in enumerate(ALL_LAYOUTS):
            for texture in (noise(name, 13, 6, levels=3),
                            noise(name, 5, 5, 3, 6, bottom_up=True, layers=number % 2 * 2)):
                faces = len(texture.levels[0])
                for container, write in WRITERS.items():
                    if (write is pvr2 and name not in LAYOUTS
                            or "with" in container and name not in ("rgb888", "l8")):
                        continue
                    with self.subTest(format=name, container=container, faces=faces):
                        ours = decoded_by_sward(self.put("in", write(texture)), texture.sizes(),
                                                faces)
                        for i, level in enumerate(ours):
                            assert_array_equal(level, texture.pixels(i % 3, i // 3))

    @unittest.skipUnless(has_part("zstd"), "sward was built without zstd")
    def test_zstd_with_or_without_the_sizes_of_its_planes(self) -> None:
        texture = noise("rgb888", 5, 5, levels=2, layers=2, faces=6)
        data = ktx2(texture, "zstd")
        for data in data, patched(data, at148=0):
            self.sward("convert", self.put("in", data), "out.png")
            assert_array_equal(self.picture("out_1_nz.png"), texture.pixels(0, 11))
        self.put("bad", data.replace(b"\x28\xb5\x2f\xfd", b"oops"))
        self.assertRegex(self.sward("info", "bad", status=1).stderr, "byte .*zstd data is damaged")

    def test_the_habits_of_other_tools(self) -> None:
        texture = noise("rgba8888", 4, 4, bottom_up=False)
        for habit, data in (("no levels", patched(ktx(texture), at56=0)),
                            ("no levels in KTX 2", patched(ktx2(texture), at40=0)),
                            ("one deep", patched(ktx2(texture), at28=1)),
                            ("an array of one", ktx2(replace(texture, layers=1))),
                            ("ES2's sRGB", patched(ktx(texture), at24=0x8c42, at28=0x8c42))):
            with self.subTest(habit):
                assert_array_equal(self.upright(data), texture.pixels())
        row = noise("rgba8888", 4, 1)
        assert_array_equal(self.upright(patched(ktx2(row), at24=0)), row.pixels())
        etc2 = ktx(noise("etc2", 6, 6))
        assert_array_equal(self.upright(patched(etc2, at16=0x1401, at24=0x1907)),
                           self.upright(etc2))
        cube = noise("l8", 4, 4, faces=6)
        self.sward("convert", self.put("in", patched(ktx(cube), at64=6 * 16)), "out.png")
        assert_array_equal(self.picture("out_nz.png"), cube.pixels(0, 5))

    def test_a_left_to_right_flag_is_heeded(self) -> None:
        texture = noise("rgb888", 3, 4, bottom_up=False)
        for write in pvr3, ktx, ktx2:
            for is_up in False, True:
                data = write(replace(texture, right_to_left=True, bottom_up=is_up))
                assert_array_equal(self.upright(data), texture.pixels()[::1 - 2 * is_up, ::-1])

    def test_a_swizzle_is_heeded_and_kept(self) -> None:
        for name, swizzle in ("rgba8888", "brga"), ("rg88", "gr01"), ("r8", "r001"):
            texture = noise(name, 3, 2, bottom_up=False)
            stored = texture.pixels() * ((1, 0, 0, 1) if name == "r8" else 1)
            sources = np.dstack([stored, np.full((2, 3, 2), (0, 255))])
            wanted = sources[..., ["rgba01".index(letter) for letter in swizzle]]
            self.put("a.ktx2", ktx2(replace(texture, keys={"KTXswizzle": swizzle})))
            for source, output in ("a.ktx2", "b.pvr"), ("b.pvr", "c.ktx"), ("c.ktx", "d.ktx2"):
                self.sward("convert", source, output)
            assert_array_equal(self.upright((self.folder / "d.ktx2").read_bytes()), wanted)

    def test_an_assumed_orientation_is_told_once_unless_the_user_has_decided(self) -> None:
        silent = replace(noise("rgb888", 4, 4), srgb=True)
        g = Gltf()
        g.node(mesh=g.mesh(g.square(material=g.material(g.texture("in.ktx")))))
        self.put("a.glb", g.glb())
        for write in pvr2, pvr3, ktx, ktx2:
            self.put("in.ktx", write(silent))
            for line in "info in.ktx", "convert in.ktx b.png", "convert a.glb b.glb":
                with self.subTest(write.__name__, line=line):
                    self.assertRegex(self.sward(*line.split()).stderr,
                                     r"^.*in.ktx.*first row is taken for the top.*texture.flip.*$")
        for line in "pick in.ktx --ray 0,0,9,0,0,-1", "convert in.ktx a.swvox":
            self.assertEqual(self.sward(*line.split()).stderr.count("texture.flip"), 1, line)
        for line in "info in.ktx", "convert a.glb b.glb":
            self.assertEqual(self.sward(*line.split(), "--set", "texture.flip=false").stderr, "")
        for stated in ktx2(replace(silent, bottom_up=False)), ktx2(noise("l8", 2, 2, faces=6)):
            self.assertEqual(self.sward("info", self.put("in.ktx", stated)).stderr, "")

    def test_an_array_becomes_numbered_pictures_and_is_otherwise_its_first_layer(self) -> None:
        array = noise("rgb888", 4, 4, levels=2, layers=3, bottom_up=False)
        self.put("tiles/a.ktx", ktx(array))
        self.assertEqual(self.sward("convert", "tiles/a.ktx", "b.png").stderr, "")
        for layer in range(3):
            assert_array_equal(self.picture(f"b_{layer}.png"), array.pixels(0, layer))
        self.assertIn("array of 3 layers, and only the first is used",
                      self.sward("atlas", "tiles", "-o", "atlas.png").stderr)

    def test_linear_numbers_are_kept_in_a_png_unless_they_are_said_to_be_colours(self) -> None:
        data = ktx2(plain(np.array([[[0, 55, 255, 55]]])))
        self.assertEqual(self.upright(data).tolist(), [[[0, 55, 255, 55]]])
        self.assertIn("encode.data=false", self.sward("convert", "in", "out.png").stderr)
        self.assertEqual(self.upright(data, "--set", "encode.data=false").tolist(),
                         [[[0, 128, 255, 55]]])

    def test_the_flip_switch_holds_only_where_the_file_is_silent(self) -> None:
        texture = noise("rgb888", 3, 4)
        stored = texture.pixels()
        for write in pvr2, pvr3, ktx, ktx2:
            for stated in None, False, True:
                with self.subTest(write.__name__, stated=stated):
                    data = write(replace(texture, bottom_up=stated))
                    says_top = stated is False and write is not pvr2
                    assert_array_equal(self.upright(data), stored[::-1] if stated else stored)
                    assert_array_equal(self.upright(data, *FLIP),
                                       stored if says_top else stored[::-1])

    def test_premultiplied_colour_is_made_straight_and_stays_marked(self) -> None:
        data = patched(pvr3(Texture("rgba8888", 1, 1, [[bytes([51, 17, 0, 51])]])), at4=2)
        self.assertEqual(self.upright(data).tolist(), [[[255, 85, 0, 51]]])
        self.sward("convert", "in", "a.ktx")
        self.sward("convert", "a.ktx", "a.ktx2")
        self.assertEqual((self.folder / "a.ktx2").read_bytes()[119], 1)
        self.sward("convert", "a.ktx2", "b.pvr")
        self.assertEqual(self.upright((self.folder / "b.pvr").read_bytes()).tolist(),
                         [[[255, 85, 0, 51]]])

    def test_pvrtc_without_alpha_is_opaque_as_on_a_gpu(self) -> None:
        data = pvr3(noise("pvrtc-4bpp", 8, 8))
        clear, opaque = self.upright(data), self.upright(patched(data, at8=2))
        self.assertLess(clear[..., 3].min(), 255)
        assert_array_equal(opaque, np.dstack([clear[..., :3], np.full((8, 8), 255)]))

    def test_a_cube_becomes_six_pictures_whatever_the_order_of_its_faces(self) -> None:
        cube = noise("rgba8888", 4, 4, levels=2, faces=6)
        self.put("a.pvr", pvr3(cube, records=((77, b"other"), (2, b"zZXxyY"))))
        self.sward("convert", "a.pvr", "sky.png")
        for suffix, face in zip(CUBE_SUFFIXES, (2, 3, 5, 4, 1, 0)):
            assert_array_equal(self.picture(f"sky_{suffix}.png"), cube.pixels(0, face))

    def test_no_face_is_written_if_one_would_replace_the_input(self) -> None:
        file = self.put("sky_nz.png", pvr3(noise("l8", 2, 2, faces=6)))
        self.assertIn("is an input", self.sward("convert", file, "sky.png", status=1).stderr)
        self.assertEqual(list(self.folder.iterdir()), [file])

    def test_info(self) -> None:
        self.put("a.ktx", ktx(noise("rgb565", 3, 3, levels=2, faces=6, bottom_up=True)))
        self.assertEqual(json.loads(self.sward("info", "a.ktx", "--json").stdout),
                         {"kind": "texture", "container": "ktx1", "format": "rgb565", "width": 3,
                          "height": 3, "faces": 6, "levels": 2, "bottom_up": True,
                          "premultiplied": False, "bytes": 120, "layers": 1,
                          "color_space": "unstated", "states_orientation": True,
                          "right_to_left": False, "swizzle": "rgba", "supercompression": "none"})
        self.put("a.ktx2", ktx2(replace(noise("astc-6x5", 7, 6, layers=3), srgb=True), "zlib"))
        facts = json.loads(self.sward("info", "a.ktx2", "--json").stdout)
        self.assertLessEqual({"container": "ktx2", "format": "astc-6x5", "layers": 3, "bytes": 192,
                              "color_space": "srgb", "states_orientation": False,
                              "supercompression": "zlib"}.items(), facts.items())

    def test_a_bare_astc_is_what_astcenc_makes_of_it(self) -> None:
        if not has_part("astc"):
            self.skipTest("this build is without libastcenc")
        self.put("a.png", noise("rgba8888", 259, 7).pixels())
        for words in "-cl a.png a.astc 8x5 -fastest", "-dl a.astc theirs.png":
            subprocess.run(["astcenc", *words.split(), "-silent"], cwd=self.folder, check=True)
        self.assertIn("texture.flip", self.sward("convert", "a.astc", "ours.png").stderr)
        assert_array_equal(self.picture("ours.png"), self.picture("theirs.png"))
        facts = json.loads(self.sward("info", "a.astc", "--json").stdout)
        self.assertEqual((facts["container"], facts["format"]), ("astc", "astc-8x5"))
        self.sward("convert", "a.astc", "b.ktx2")
        self.assertTrue((self.folder / "b.ktx2").read_bytes().endswith(
            (self.folder / "a.astc").read_bytes()[16:]))

    def test_what_cannot_be_read_is_refused_by_name(self) -> None:
        texture = noise("rgba8888", 4, 4, bottom_up=False)
        old, new, khronos = pvr2(texture), pvr3(texture), ktx(texture)
        second, packed = ktx2(texture), ktx2(texture, "zlib")
        zeros = zlib.compress(bytes(1 << 20))
        bomb = patched(packed[:struct.unpack_from("<I", packed, 80)[0]] + zeros, at88=len(zeros))
        compressed = partial(patched, khronos, at16=0, at24=0)
        bare = bare_astc(noise("astc-4x4", 4, 4))
        cases = [("PVRTC2", patched(new, at8=4, at12=0)), ("DXT5", patched(new, at8=11, at12=0)),
                 ("Basis", patched(new, at8=51, at12=0)), ("3D ASTC", patched(new, at8=41, at12=0)),
                 ("HDR ASTC", patched(new, at8=27, at12=0, at20=12)),
                 ("0x3e7", patched(new, at8=999, at12=0)), ("floating", patched(new, at20=12)),
                 ("r32g32b32a32", patched(new, at12=0x20202020)), ("signed", patched(new, at20=1)),
                 ("volume", patched(new, at32=2)), ("ends early", patched(new, at36=3)),
                 ("2 faces", patched(new, at40=2)), ("4 mip levels", patched(new, at44=4)),
                 ("square", patched(new, at24=2, at40=6)), ("4x0", patched(new, at24=0)),
                 ("powers of two", patched(new, at8=3, at12=0, at24=3)),
                 ("end of the metadata", patched(new, at60=4)),
                 ("DXT1", patched(old, at16=0x20)), ("twiddled", patched(old, at16=0x212)),
                 ("volume", patched(old, at16=0x4012)), ("ends early", patched(old, at48=2)),
                 ("63 bytes of data", patched(old, at20=63)), ("not 52", patched(old, at0=56)),
                 ("BC7", compressed(at28=0x8e8c)), ("3D ASTC", compressed(at28=0x93c0)),
                 ("DXT1", compressed(at28=0x83f1)), ("PVRTC2", compressed(at28=0x9138)),
                 ("floating", patched(khronos, at16=0x1406)), ("volume", patched(khronos, at44=4)),
                 ("level 0 says", patched(khronos, at48=2)), ("mark", patched(khronos, at12=1)),
                 ("signature", khronos.replace(b"KTX 11", b"KTX 21")),
                 ("ETC1S", patched(second, at12=0, at44=1, at116=163)),
                 ("UASTC", patched(second, at12=0, at44=2, at116=166)),
                 ("BC3", patched(second, at12=137)), ("BC7", patched(second, at12=146)),
                 ("floating", patched(second, at12=97)), ("volume", patched(second, at28=7)),
                 ("HDR ASTC", patched(second, at12=1000066000)),
                 ("0x29", patched(second, at12=41)), ("scheme 9", patched(second, at44=9)),
                 ("level 0 says", patched(second, at24=2)), ("ends early", second[:-1]),
                 ("ends early", patched(second, at80=2 ** 32 - 1, at84=2 ** 32 - 1)),
                 ("KTXswizzle", ktx2(replace(texture, keys={"KTXswizzle": "rgbx"}))),
                 ("zlib data is damaged", bomb), ("DDS", b"DDS |" + bytes(200)),
                 ("Basis", b"sB\x13\0" + bytes(200)),
                 ("in its header", bare[:6]), ("ends early", bare[:-1]),
                 ("no block of 7x4", bare[:4] + b"\7" + bare[5:]),
                 ("3D ASTC", bare[:6] + b"\4" + bare[7:]),
                 ("volume", bare[:13] + b"\2" + bare[14:]),
                 ("65540x4", bare[:9] + b"\1" + bare[10:]), ("0x4", bare[:7] + b"\0" + bare[8:]),
                 ("end of the keys", patched(khronos, at64=99)),
                 ("level 0 says", patched(khronos, at40=2))]
        for cause, data in cases:
            with self.subTest(cause):
                self.put("bad", data)
                self.assertRegex(self.sward("info", "bad", status=1).stderr,
                                 rf"^bad: byte \d+: .*{cause}.*\n$")


class AsImages(ProgramTest):
    """A texture that is upside down, read with the switch, must do just what its PNG does."""

    def setUp(self) -> None:
        super().setUp()
        rows, columns = np.mgrid[:16, :16]
        for name, greys in ("ramp", 9 * rows + 3 * columns + 20), ("map", rows // 6):
            stored = [[greys[::-1].astype(np.uint8).tobytes()]]
            self.put(f"{name}.png", greys)
            self.put(f"{name}.pvr", pvr2(Texture("l8", 16, 16, stored)))
            self.put(f"{name}.ktx", ktx(Texture("a8", 16, 16, stored)))
        for kind in "png", "pvr":
            self.put(f"{kind}/0.{kind}", (self.folder / f"ramp.{kind}").read_bytes())

    def assert_same_output(self, line: str, output: str, kinds: tuple = ("pvr",)) -> None:
        def made(kind: str) -> bytes:
            self.sward(*line.format(kind).split(), *FLIP)
            return (self.folder / output).read_bytes()

        wanted = made("png")
        for kind in kinds:
            self.assertEqual(made(kind), wanted, kind)

    def test_a_heightmap_and_its_material_map(self) -> None:
        self.assert_same_output("convert ramp.{0} out.swvox --material-map map.{0}", "out.swvox",
                                ("pvr", "ktx"))

    def test_a_heightmap_keeps_its_16_bits(self) -> None:
        heights = (np.arange(256).reshape(16, 16) * 3 + 9000).astype(np.uint16)
        self.put("deep.png", heights)
        self.put("deep.ktx2", ktx2(Texture("r16", 16, 16, [[heights[::-1].tobytes()]])))
        self.assert_same_output("convert deep.{0} out.swvox", "out.swvox", ("ktx2",))

    def test_an_atlas(self) -> None:
        self.assert_same_output("atlas {0} -o out.png", "out.png")

    def test_a_tile_is_preferred_to_the_ktx_2_that_was_made_of_it(self) -> None:
        self.put("png/0.ktx2", patched(ktx2(noise("l8", 2, 2)), at44=1))
        self.assertIn("0.ktx2: not used", self.sward("atlas", "png", "-o", "out.png").stderr)

    def test_tiles(self) -> None:
        self.assert_same_output("render ramp.{0} --scene voxel --tiles {0} --size 64x64 "
                                "--set view=albedo -o out.png", "out.png")

    def test_fill_and_grass(self) -> None:
        self.put("box.json", [[[0, 0], [90, 0], [90, 90], [0, 90]]])
        self.assert_same_output("render box.json --fill ramp.{0} --grass ramp.{0} --size 64x64 "
                                "--set view=albedo -o out.png", "out.png")
