"""Textures in GPU formats, as files and as a preview."""
import re
from dataclasses import replace

import numpy as np

from support import textures
from support.gltf import Gltf
from support.imports import has_part
from support.picking import noise
from support.program import DIALECTS, ProgramTest, psnr, sets

PLANE = sets({"model.shape": "plane", "view": "albedo", "camera.eye": "0,0,1",
              "camera.target": "0,0,0",
              "camera.fov": 90})


class Preview(ProgramTest):
    def test_a_file_is_drawn_as_it_decodes_and_a_preview_as_the_file(self) -> None:
        self.put("art.png", noise(64, 64))
        fast = sets({"encode.quality": "fast"})
        for kind, size in ("etc1", 2744), ("pvrtc-4bpp", 2816), ("rgb565", 10922), ("etc2", 2744):
            self.sward("convert", "art.png", "art.pvr", "--format", kind, *fast)
            self.sward("convert", "art.pvr", "decoded.png")
            decoded = self.picture("decoded.png")
            self.assertLess(psnr(decoded, noise(64, 64)), 45)
            for name, env in DIALECTS.items():
                with self.subTest(kind, dialect=name):
                    np.testing.assert_allclose(self.render("art.pvr", *PLANE, size="64x64",
                                                           env=env), decoded, atol=1)
            said = self.sward("render", "--texture", "art.png", *PLANE, "--size", "64x64", "-o",
                              "seen.png",
                              "--set", f"texture.preview={kind}").stderr
            np.testing.assert_allclose(self.picture("seen.png"), decoded, atol=1)
            self.assertIn(f"As {kind}, 1 texture takes {size} bytes instead of 21844", said)

    def test_a_preview_in_astc_or_else_the_reason(self) -> None:
        self.put("art.png", noise(64, 64))
        said = self.sward("render", "--texture", "art.png", *PLANE, "--size", "64x64", "-o",
                          "seen.png", "--set", "texture.preview=astc-8x8").stderr
        self.assertIn("1 texture takes 1408 bytes" if has_part("astc") else "libastcenc", said)
        self.assertEqual(psnr(self.picture("seen.png"), noise(64, 64)) < 40, has_part("astc"))

    def test_the_flip_switch_turns_what_is_uploaded_compressed(self) -> None:
        self.put("art.png", noise(64, 64))
        self.sward("convert", "art.png", "art.pvr", "--format", "etc1", "--set",
                   "encode.quality=fast")
        stored = (self.folder / "art.pvr").read_bytes()
        extra = int.from_bytes(stored[48:52], "little")
        self.put("old.pvr", stored[:48] + bytes(4) + stored[52 + extra:])
        upright, flipped = (self.render("old.pvr", *PLANE, "--set", f"texture.flip={flips}",
                                        size="64x64")
                            for flips in (False, True))
        np.testing.assert_allclose(flipped, upright[::-1], atol=1)

    def test_a_compressed_fill(self) -> None:
        self.put("art.png", noise(64, 64))
        self.put("square.json", [[[0, 0], [64, 0], [64, 64], [0, 64]]])
        self.sward("convert", "art.png", "art.ktx", "--format", "etc1", "--set",
                   "encode.quality=fast")
        self.sward("convert", "art.ktx", "decoded.png")
        a, b = (self.render("square.json", "--fill", file,
                            *sets({"view": "albedo", "fill.tile": 64}), size="128x128")
                for file in ("art.ktx", "decoded.png"))
        np.testing.assert_allclose(a, b, atol=1)

    def test_every_scene_previews(self) -> None:
        self.put("flat.png", np.full((16, 16), 60))
        self.put("tiles/0.png", noise(32, 32))
        for words in ["--scene", "terrain"], ["flat.png", "--tiles", "tiles"], ["--scene", "model"]:
            with self.subTest(words):
                words = [*words, "--set", "view=albedo"]
                self.assertGreater(np.ptp(self.render(*words, size="160x90")[..., :3],
                                          axis=2).max(), 30)
                said = self.sward("render", *words, "--set", "texture.preview=l8", "--size",
                                  "160x90", "-o", "grey.png").stderr
                coloured = np.ptp(self.picture("grey.png")[..., :3], axis=2) > 1
                self.assertLess(coloured.mean(),
                                0.05 if "model" in words else 1e-9)  # it has plain parts
                small, plain = map(int, re.search(r"(\d+) bytes instead of (\d+)", said).groups())
                self.assertEqual(4 * small, plain)
                self.assertEqual("has no alpha" in said, "--tiles" not in words)


class Files(ProgramTest):
    def test_each_codec_goes_to_the_gpu_as_it_is_where_it_can_and_looks_the_same(self) -> None:
        """A strip for each. The lower levels are not the top one's, so from afar they show whether
        the file's own were used."""
        names = [*textures.ETC2, *textures.EAC, *["astc-4x4", "astc-10x6"] * has_part("astc")]
        models = {"ktx": Gltf(), "png": Gltf()}
        for i, name in enumerate(names):
            texture = replace(textures.noise(name, 32, 32, 6, bottom_up=i % 2 == 0, layers=2),
                              srgb=name in textures.KTX_SRGB)
            self.sward("convert", self.put(f"{i}.ktx", textures.ktx(texture)), f"{i}.png")
            for kind, g in models.items():
                image = g.texture(f"{i}.ktx" if kind == "ktx" else f"{i}_0.png")
                g.node(mesh=g.mesh(g.square(material=g.material(image))), translation=[2 * i, 0, 0])
        for kind, g in models.items():
            self.put(f"{kind}.glb", g.glb())
        count = len(names)
        view = sets({"view": "albedo", "camera.eye": f"{count - 1},0,1", "camera.fov": 90,
                     "camera.target": f"{count - 1},0,0"})
        for words in [], ["--api", "gl"], ["--es", "2"]:
            for side in 32, 4:
                pair = [self.render(f"{kind}.glb", *view, *words, size=f"{side * count}x{side}")
                        for kind in models]
                misses = np.abs(pair[0] - pair[1]).reshape(side, count, -1).max((0, 2))
                for name, miss in zip(names, misses):
                    is_uploaded = "--es" not in words and "signed" not in name
                    with self.subTest(name, words=words, side=side):
                        self.assertEqual(miss > 2, is_uploaded and side == 4, miss)

    def test_linear_colours_look_as_their_srgb_does_and_unstated_ones_as_they_are(self) -> None:
        self.put("square.json", [[[0, 0], [64, 0], [64, 64], [0, 64]]])
        self.put("art.png", np.full((8, 8, 3), (55, 10, 120)))
        self.sward("convert", "art.png", "linear.ktx2", "--set", "encode.data=true")
        self.sward("convert", "art.png", "unstated.pvr", "--format", "etc2", "--set",
                   "encode.srgb=false")
        for file, wanted in ("linear.ktx2", (128, 56, 182)), ("unstated.pvr", (55, 10, 120)):
            for words in [file, *PLANE], ["square.json", "--fill", file, "--set", "view=albedo"]:
                with self.subTest(words):
                    np.testing.assert_allclose(self.render(*words, size="64x64")[32, 32, :3],
                                               wanted, atol=6)

    def test_premultiplied_blocks_are_lit_as_their_png_is(self) -> None:
        self.put("art.png", np.full((8, 8, 4), (100, 60, 20, 128)))
        self.sward("convert", "art.png", "a.ktx2")
        self.put("b.ktx2", textures.ktx2(textures.read_texture(self.folder / "a.ktx2"),
                                         premultiplied=True))
        self.sward("convert", "b.ktx2", "b.png")
        np.testing.assert_allclose(*(self.render("--scene", "model", *PLANE, "--set", "view=lit",
                                                 "--texture", file, size="16x16")
                                     for file in ("b.ktx2", "b.png")), atol=2)

    def test_a_normal_map_is_not_changed_by_its_tag_and_may_lack_its_blue(self) -> None:
        x, y = 0.5 * np.sin(np.mgrid[:32, :32] * np.pi / 8)
        normals = np.rint(127.5 + 127.5 * np.dstack([x, y, np.sqrt(1 - x * x - y * y)]))
        self.put("a.png", normals)
        self.put("packed.png", normals[..., [0, 0, 0, 1]])
        ways = ["a.png --format rgb888", "a.png --format rgb888 --set encode.srgb=true",
                "a.png --format eac-rg", "a.png --format eac-rg-signed",
                *["packed.png --format astc-4x4 --set encode.data=true"] * has_part("astc")]

        def lit(*words: str) -> np.ndarray:
            return self.render("--scene", "model", *PLANE, "--set", "view=normals", "--bump",
                               *words, size="32x32")

        wanted = lit("a.png")
        self.assertGreater(np.ptp(wanted[..., :3], axis=(0, 1)).max(), 60)
        for way in ways:
            source, *words = way.split()
            self.sward("convert", source, "a.ktx2", *words)
            self.assertGreater(psnr(lit("a.ktx2"), wanted), 38, way)
        self.assertGreater(psnr(lit("a.png", "--set", "texture.preview=eac-rg"), wanted), 38)
