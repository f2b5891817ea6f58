"""Models as exporters and compressors really write them."""
import json
import struct
from typing import Any

import numpy as np
from numpy.testing import assert_allclose

from support.compressed import plain, wavy, with_draco, with_meshopt
from support.gltf import SQUARE_UVS, Gltf
from support.gltf_oracle import Scene
from support.imports import ImportTest, has_part
from support.limits import LIMITS, ConfinedTest
from support.program import DATA, DIALECTS, ROOT, ProgramTest, psnr, sets

CASES = DATA / "models"
GLOSSY = "KHR_materials_pbrSpecularGlossiness"
HEAD_ON = sets({"camera.eye": ".5,.5,2", "camera.target": ".5,.5,0"})


class Compressed(ConfinedTest):
    def assert_same(self, packed: bytes) -> None:
        self.put("plain.glb", plain().glb())
        self.put("in.glb", packed)
        self.assertGreater(psnr(*(self.render(name, *HEAD_ON) for name in ("in.glb", "plain.glb"))),
                           42)
        self.assertEqual(self.sward("convert", "in.glb", "out.glb").stderr, "")
        self.assertEqual(len(Scene(self.folder / "out.glb").all_corners()), len(wavy()[2]))

    def test_meshopt(self) -> None:
        for options in ["-c"], ["-cc"], ["-cc", "-noq"]:
            self.assert_same(with_meshopt(self, *options))

    def test_draco(self) -> None:
        self.assert_same(with_draco(self).glb())

    def test_damaged_or_vast_meshopt_is_refused(self) -> None:
        packed = with_meshopt(self, "-cc")
        size, = struct.unpack_from("<I", packed, 12)
        for key, value, cause in (("count", 2 ** 31, "too much memory"),
                                  ("byteLength", 9, "damaged"),
                                  ("byteStride", 6, "do not suit")):
            document = json.loads(packed[20:20 + size])
            for view in document["bufferViews"]:
                view.get("extensions", {}).get("EXT_meshopt_compression", {})[key] = value * 3 // 2
            document["buffers"][0]["uri"] = "a.bin"
            self.refused(f"a.gltf:.*bufferViews.*{cause}",
                         {"a.gltf": document, "a.bin": packed[28 + size:]})

    def test_damaged_or_vast_draco_is_refused(self) -> None:
        vast = b"DRACO\2\2\1\0\0\0" + b"\xff\xff\xff\x7f" * 2 + bytes(99)
        for change in lambda data: data[:len(data) // 2], lambda data: vast:
            self.refused("a.glb: byte .*primitives", {"a.glb": with_draco(self, change).glb()})


class Extensions(ConfinedTest):
    def bounds(self, file: Any) -> list[float]:
        return json.loads(self.sward("info", file, "--json").stdout)["bounds"]

    def test_each_instance_is_placed_within_its_node(self) -> None:
        self.assertEqual(json.loads(self.sward("info", CASES / "three-instances.gltf",
                                               "--json").stdout)["instances"], 3)
        g = Gltf(extensionsRequired=["EXT_mesh_gpu_instancing"])
        parts = {"TRANSLATION": g.accessor([[0, 0, 0], [10, 0, 0]]),
                 "ROTATION": g.accessor([[0, 0, 0, 32767], [0, 23170, 0, 23170]], "i2",
                                        normalized=True),
                 "SCALE": g.accessor([[1, 1, 1], [3, 2, 1]])}
        g.node(mesh=g.mesh(g.square()), translation=[0, 5, 0], scale=[2, 1, 1],
               extensions=g.extension("EXT_mesh_gpu_instancing", attributes=parts))
        assert_allclose(self.bounds(self.put("a.glb", g.glb())), [-2, 3, -3, 20, 7, 3], atol=1e-3)
        for part in parts.values():
            g.json["accessors"][part]["count"] = LIMITS["MODEL_MAX_NODES"]
            del g.json["accessors"][part]["bufferView"]
        self.refused("nodes, counting every instance", {"a.glb": g.glb()})

    def test_a_clip_that_starts_from_nothing_does_not_hide_its_node(self) -> None:
        self.assertEqual(self.bounds(CASES / "spawn_clip.gltf"), [-1, -1, 0, 1, 1, 0])

    def test_a_required_finish_opens_with_a_notice(self) -> None:
        for name in "KHR_materials_sheen", "KHR_materials_clearcoat":
            g = Gltf(extensionsRequired=[name])
            g.node(mesh=g.mesh(g.square(material=g.material(extensions=g.extension(name)))))
            self.assertIn(f"{name} is ignored",
                          self.sward("info", self.put("a.glb", g.glb())).stderr)

    def test_webp_opens_and_is_exported_as_png(self) -> None:
        if not has_part("webp"):
            self.skipTest("sward was built without libwebp")
        self.assertEqual(self.sward("convert", CASES / "webp.gltf", "out.glb").stderr, "")
        saved = Scene(self.folder / "out.glb").json
        self.assertEqual(saved["images"][saved["textures"][0]["source"]]["mimeType"], "image/png")

    def test_specular_and_gloss_maps_become_metal_and_roughness(self) -> None:
        gold, wanted = (self.render(CASES / f"gold-{kind}.gltf") for kind in ("specgloss", "metal"))
        self.assertGreater(psnr(gold, wanted), 45)

        g = Gltf()  # gold on the left, and red plastic on the right
        g.node(mesh=g.mesh(g.square(material=g.material(extensions=g.extension(
            GLOSSY, diffuseTexture=g.texture([[(0, 0, 0), (200, 0, 0)]]),
            specularGlossinessTexture=g.texture([[(255, 200, 80, 204), (56, 56, 56, 51)]]))))))
        h = Gltf()
        h.node(mesh=h.mesh(h.square(material=h.material(pbrMetallicRoughness={
            "baseColorTexture": h.texture([[(255, 200, 80), (200, 0, 0)]]),
            "metallicRoughnessTexture": h.texture([[(0, 51, 255), (0, 204, 0)]])}))))
        self.assertGreater(psnr(*(self.render(self.put("a.glb", each.glb())) for each in (g, h))),
                           50)


class Drawing(ProgramTest):
    def middle(self, *words: Any, **options: Any) -> np.ndarray:
        return self.render(*words, *HEAD_ON, size="33x33", **options)[16, 16, :3]

    def test_colours_are_filtered_as_light_on_es3(self) -> None:
        assert_allclose(self.middle(CASES / "half-green.gltf"), [0, 188, 0], atol=1)
        stripes = np.tile([[(0, 0, 0), (0, 255, 0)]], (256, 128, 1))
        for is_emission in False, True:
            g = Gltf()
            paint = (g.material(colour=[0, 0, 0, 1], emissiveTexture=g.texture(stripes),
                                emissiveFactor=[1, 1, 1]) if is_emission else
                     g.material(g.texture(stripes), extensions=g.extension("KHR_materials_unlit")))
            g.node(mesh=g.mesh(g.square(material=paint)))
            assert_allclose(self.middle(self.put("a.glb", g.glb()))[1], 188, atol=1
                            + 6 * is_emission)

    def test_u_color_map_still_gives_plain_srgb(self) -> None:
        stock = (ROOT / "shaders/model/material.glsl").read_text()
        self.put("mine/model/material.glsl", stock.replace("#define FILTERS_LIGHT", ""))
        assert_allclose(self.middle(CASES / "half-green.gltf", "--shaders", "mine"), [0, 128, 0],
                        atol=1)

    def test_each_of_four_uv_sets_carries_its_map(self) -> None:
        corner = np.array([[[255], [0]], [[0], [0]]])

        def picture(is_spread: bool, env: dict) -> np.ndarray:
            g = Gltf()
            turns = [np.roll(SQUARE_UVS, k, 0) for k in range(4)]
            maps = [g.texture(corner * tint, uv_set=k) if is_spread else
                    g.texture(np.rot90(corner, k) * tint)
                    for k, tint in enumerate([(1, 0.5, 0.5), (0, 0, 1), (1, 1, 1), (1, 1, 1)])]
            paint = g.material(emissiveTexture=maps[1], emissiveFactor=[1, 1, 1],
                               occlusionTexture=maps[2], pbrMetallicRoughness={
                                   "baseColorTexture": maps[0],
                                   "metallicRoughnessTexture": maps[3]})
            g.node(mesh=g.mesh(g.square(material=paint,
                                        **{f"TEXCOORD_{k}": turns[k] for k in (1, 2, 3)})))
            return self.render(self.put("a.glb", g.glb()), size="96x96", env=env)

        for dialect, env in DIALECTS.items():
            self.assertGreater(psnr(picture(True, env), picture(False, env)), 50, dialect)

    def test_a_cut_out_covers_as_much_from_afar(self) -> None:
        rows, columns = np.indices((256, 256))
        noise = np.random.default_rng(1).random(rows.shape)
        for solid in columns % 4 == 0, (columns + rows // 9) % 13 < 4, noise < 0.7:
            g = Gltf()
            g.node(mesh=g.mesh(g.square(material=g.material(
                g.texture(np.dstack([0 * rows + 99] * 3 + [255 * solid])), alphaMode="MASK"))))
            self.put("a.glb", g.glb())
            for dialect, env in DIALECTS.items():
                for side in 64, 23:
                    seen = self.render("a.glb", *sets({
                        "view": "albedo", "camera.eye": "0,0,1", "camera.target": "0,0,0",
                        "camera.fov": 90}), size=f"{side}x{side}", env=env)
                    assert_allclose(seen[..., 3].mean() / 255, solid.mean(), atol=0.12,
                                    err_msg=f"{dialect}, {side}")

    def test_a_normal_map_is_encoded_as_numbers_unless_told_otherwise(self) -> None:
        for words, last in ([], [127, 128, 242]), (sets({"encode.data": "false"}), [142, 128, 242]):
            said = self.sward("convert", CASES / "ridges_normal.png", "n.ktx", "--format",
                              "rgba8888", *words).stderr
            self.assertEqual("taken for a normal map" in said, not words)
            assert_allclose(list((self.folder / "n.ktx").read_bytes()[-4:-1]), last, atol=1)


class OlderFormats(ImportTest):
    def test_a_material_is_never_invisible(self) -> None:
        self.assertIn("its d would hide it", self.sward("info", CASES / "d-zero.obj").stderr)
        red, green, _ = self.render(CASES / "d-zero.obj", *HEAD_ON, size="9x9")[4, 4, :3]
        self.assertGreater(red, 2 * green)

    def test_blades_show_from_afar(self) -> None:
        seen = self.render(CASES / "leaf.obj", *sets({
            "view": "albedo", "camera.eye": ".5,.5,10", "camera.target": ".5,.5,0"}))
        self.assertGreater((seen[..., 3] > 0).sum(), 100)

    def test_uvs_given_twice_count_once(self) -> None:
        text = (CASES / "uv-twice.dae").read_text()
        apart = (text.replace('offset="0" semantic="TEXCOORD"', 'offset="1" semantic="TEXCOORD"')
                 .replace("0 1 2 0 2 3", "0 0 1 1 2 2 0 0 2 2 3 3"))
        self.assertNotEqual(apart, text)
        for content in text, apart:
            hit = self.pick(self.put("a.dae", content), [.75, .25, 1, 0, 0, -1])
            assert_allclose(hit["uv"], [0.75, 0.75])
