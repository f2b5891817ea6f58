"""The ordinary files of Debian's assimp-testmodels. The bounds are those that Blender 3.4 finds."""
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose

from support.imports import ImportTest

MODELS = Path("/usr/share/assimp/models")
SPIDER = [-92.655, -42.234, -106.691, 57.936, 37.504, 86.691]
BOUNDS = {
    "Collada/duck.dae": [-0.693, 0.099, -0.613, 0.962, 1.64, 0.539],
    "Collada/teapot_instancenodes.DAE": [-4.824, 0, -1.237, 1.799, 1.742, 1.04],
    # Blender misplaces this skin of its own. The cube's diagonal is its bone, from 2,0,2 along -z.
    "Collada/box_nested_animation.dae": [0.423, -1.577, 2 - 12 ** 0.5, 3.577, 1.577, 2],
    "FBX/animation_with_skeleton.fbx": [-36.42, -0.917, -0.917, 34.791, 0.917, 0.917],
    "FBX/box.fbx": [-0.226, -0.162, -0.065, 0.284, 0.244, 0.465],
    "FBX/global_settings.fbx": [-20.349, -21.949, -19.447, 36.717, 35.116, 37.618],
    "FBX/huesitos.fbx": [-1.058, 0.003, -5.289, 4.299, 5.442, -2.073],
    "FBX/spider.fbx": SPIDER,
    "OBJ/spider.obj": SPIDER,
}
TEXTURES = {"Collada/duck.dae": 1, "Collada/teapots.DAE": 1, "Collada/earthCylindrical.DAE": 1,
            "OBJ/spider.obj": 4, "FBX/embedded_ascii/box.FBX": 1,
            "FBX/box_orphant_embedded_texture.fbx": 1}
CUBES = ("Collada/cube_UTF8BOM.dae", "Collada/cube_emptyTags.dae", "Collada/cube_tristrips.dae",
         "Collada/cube_with_2UVs.DAE", "Collada/cube_xmlspecialchars.dae", "OBJ/testmixed.obj",
         "OBJ/box_without_lineending.obj", "OBJ/cube_mtllib_after_g.obj", "FBX/phong_cube.fbx",
         "FBX/boxWithCompressedCTypeArray.FBX", "Collada/cube_UTF16LE.dae",
         "OBJ/box_UTF16BE.obj")


class AssimpModels(ImportTest):
    def setUp(self) -> None:
        if not MODELS.is_dir():
            self.skipTest("assimp-testmodels is not installed")
        super().setUp()

    def test_the_bounds_are_blenders(self) -> None:
        for name, bounds in BOUNDS.items():
            with self.subTest(name):
                assert_allclose(self.info(MODELS / name)["bounds"], bounds, atol=1e-3)

    def test_textures_are_found(self) -> None:
        for name, count in TEXTURES.items():
            with self.subTest(name):
                textures = self.info(MODELS / name)["textures"]
                self.assertEqual([each["missing"] for each in textures], [False] * count)

    def test_cubes_have_twelve_triangles(self) -> None:
        for name in CUBES:
            with self.subTest(name):
                facts = self.info(MODELS / name)
                self.assertEqual((facts["triangles"], facts["degenerate_triangles"]), (12, 0))

    def test_files_with_no_geometry_gain_none(self) -> None:
        for name, counts in ("cameras.dae", [0, 3, 0]), ("lights.dae", [0, 0, 4]):
            facts = self.info(MODELS / "Collada" / name)
            self.assertEqual([facts[key] for key in ("triangles", "cameras", "lights")], counts)

    def test_the_ducks_camera_sees_a_yellow_duck(self) -> None:
        picture = self.render(MODELS / "Collada/duck.dae", "--set", "model.camera=1", "--set",
                              "view=albedo")
        covered = picture[..., 3] > 0
        self.assertTrue(covered[135, 240] and 0.02 < covered.mean() < 0.2)
        red, green, blue, _ = np.median(picture[covered], axis=0)
        self.assertTrue(red > 200 and green > 180 and blue < 60)
