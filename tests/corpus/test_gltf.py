"""Other people's glTF files keep their triangles and textures, as a separate reader finds them."""
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose

from support.gltf import REPEAT
from support.gltf_oracle import Part, Scene, uv_matrix
from support.imports import has_part
from support.program import SHARED, ProgramTest, psnr

KHRONOS = SHARED / "corpus/gltf"
ASSIMP = Path("/usr/share/assimp/models")
STILL = ("2CylinderEngine-glTF-Binary/*.glb", "BoxTexcoords-glTF/*.gltf", "BoxTextured-glTF/*.gltf",
         "BoxTextured-glTF-Binary/*.glb", "BoxTextured-glTF-Embedded/*.gltf", "ClearCoat*/*.gltf",
         "glTF-Asset-Generator/*/*_0[456].gltf", "glTF-Asset-Generator/*/*_1[1-5].gltf")


class Gltf(ProgramTest):
    def check_texture(self, given: Scene, part: Part, out: Scene, ours: Part) -> None:
        def look(scene: Scene, part: Part) -> tuple:
            texture = scene.material(part)["pbrMetallicRoughness"]["baseColorTexture"]
            uvs = scene.corners(part, f"TEXCOORD_{texture.get('texCoord', 0)}")
            matrix = uv_matrix(texture)
            return (uvs @ matrix[:, :2].T + matrix[:, 2], scene.image(texture),
                    [scene.sampler(texture).get(key, REPEAT) for key in ("wrapS", "wrapT")])

        if "baseColorTexture" in given.material(part).get("pbrMetallicRoughness", {}):
            wanted, found = look(given, part), look(out, ours)
            assert_allclose(found[0], wanted[0], atol=1e-5)
            self.assertEqual(found[1:], wanted[1:])

    def check_kept(self, files: list[Path]) -> None:
        self.assertTrue(files)
        for file in files:
            with self.subTest(str(file)):
                self.sward("convert", file, "out.glb")
                given, out = Scene(file), Scene(self.folder / "out.glb")
                for index, node in enumerate(given.json["nodes"]):
                    node["name"] = node.get("name") or f"node {index}"
                slack = 1e-5 * np.abs(given.all_corners()).max()
                by_name = [sorted(scene.parts, key=lambda part: part.node["name"])
                           for scene in (given, out)]
                for part, ours in zip(*by_name, strict=True):
                    assert_allclose(out.corners(ours), given.corners(part), 0, slack)
                    self.check_texture(given, part, out, ours)

    @unittest.skipUnless(KHRONOS.is_dir(), f"there is no corpus in {SHARED}")
    def test_khronos_models(self) -> None:
        self.check_kept(sorted(KHRONOS.rglob("*.gl*")))

    @unittest.skipUnless(ASSIMP.is_dir(), "assimp-testmodels is not installed")
    def test_assimp_models(self) -> None:
        for pattern in STILL:
            self.check_kept(sorted((ASSIMP / "glTF2").glob(pattern)))

    @unittest.skipUnless(ASSIMP.is_dir(), "assimp-testmodels is not installed")
    def test_what_is_not_read_is_named(self) -> None:
        for name, cause in {"glTF/BoxTextured-glTF/BoxTextured.gltf": "glTF 1",
                            "glTF/BoxTextured-glTF-Binary/BoxTextured.glb": "glTF 1"}.items():
            self.assertIn(cause, self.sward("info", ASSIMP / name, status=1).stderr)

    @unittest.skipUnless(ASSIMP.is_dir() and has_part("draco"), "needs assimp-testmodels and Draco")
    def test_an_engine_in_draco_is_the_plain_one(self) -> None:
        packed, plain = (self.render(ASSIMP / "glTF2" / name) for name in (
            "draco/2CylinderEngine.gltf", "2CylinderEngine-glTF-Binary/2CylinderEngine.glb"))
        self.assertGreater(psnr(packed, plain), 40)
