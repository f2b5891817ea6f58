"""Reading PVR and KTX files that an independent writer has made."""
import json
import struct
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.testing import assert_array_equal

from support.program import ProgramTest
from support.textures import (CUBE_SUFFIXES, LAYOUTS, Texture, decoded_by_sward, ktx, noise, pvr2,
                              pvr3)

WRITERS = {"PVR 2": pvr2, "PVR 3": pvr3, "big-endian PVR 3": partial(pvr3, order=">"),
           "KTX": ktx, "big-endian KTX": partial(ktx, order=">")}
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

    def test_each_layout_in_each_container_on_every_level_and_face(self) -> None:
        for name in LAYOUTS:
            for texture in noise(name, 13, 6, levels=3), noise(name, 5, 5, 3, 6, bottom_up=True):
                faces = len(texture.levels[0])
                for container, write in WRITERS.items():
                    with self.subTest(format=name, container=container, faces=faces):
                        ours = decoded_by_sward(self.put("in", write(texture)), texture.sizes(),
                                                faces)
                        for i, level in enumerate(ours):
                            assert_array_equal(level, texture.pixels(i % 3, i // 3))

    def test_the_flip_switch_holds_only_where_the_file_is_silent(self) -> None:
        texture = noise("rgb888", 3, 4)
        stored = texture.pixels()
        for write in pvr2, pvr3, ktx:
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
        self.sward("convert", "a.ktx", "b.pvr")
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
                          "premultiplied": False, "bytes": 120})

    def test_what_cannot_be_read_is_refused_by_name(self) -> None:
        texture = noise("rgba8888", 4, 4, bottom_up=False)
        old, new, khronos = pvr2(texture), pvr3(texture), ktx(texture)
        compressed = partial(patched, khronos, at16=0, at24=0)
        cases = [("PVRTC2", patched(new, at8=4, at12=0)), ("DXT5", patched(new, at8=11, at12=0)),
                 ("ETC2", patched(new, at8=23, at12=0)), ("ASTC", patched(new, at8=27, at12=0)),
                 ("0x3e7", patched(new, at8=999, at12=0)), ("floating", patched(new, at20=12)),
                 ("r16g16b16a16", patched(new, at12=0x10101010)), ("signed", patched(new, at20=1)),
                 ("volume", patched(new, at32=2)), ("array of 3", patched(new, at36=3)),
                 ("2 faces", patched(new, at40=2)), ("4 mip levels", patched(new, at44=4)),
                 ("square", patched(new, at24=2, at40=6)), ("4x0", patched(new, at24=0)),
                 ("powers of two", patched(new, at8=3, at12=0, at24=3)),
                 ("end of the metadata", patched(new, at60=4)),
                 ("DXT1", patched(old, at16=0x20)), ("twiddled", patched(old, at16=0x212)),
                 ("volume", patched(old, at16=0x4012)), ("array of 2", patched(old, at48=2)),
                 ("63 bytes of data", patched(old, at20=63)), ("not 52", patched(old, at0=56)),
                 ("ETC2", compressed(at28=0x9278)), ("ASTC", compressed(at28=0x93b7)),
                 ("DXT1", compressed(at28=0x83f1)), ("PVRTC2", compressed(at28=0x9138)),
                 ("floating", patched(khronos, at16=0x1406)), ("volume", patched(khronos, at44=4)),
                 ("array of 2", patched(khronos, at48=2)), ("mark", patched(khronos, at12=1)),
                 ("KTX 2", khronos.replace(b"KTX 11", b"KTX 20")),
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

    def test_an_atlas(self) -> None:
        self.assert_same_output("atlas {0} -o out.png", "out.png")

    def test_tiles(self) -> None:
        self.assert_same_output("render ramp.{0} --scene voxel --tiles {0} --size 64x64 "
                                "--set view=albedo -o out.png", "out.png")

    def test_fill_and_grass(self) -> None:
        self.put("box.json", [[[0, 0], [90, 0], [90, 90], [0, 90]]])
        self.assert_same_output("render box.json --fill ramp.{0} --grass ramp.{0} --size 64x64 "
                                "--set view=albedo -o out.png", "out.png")
