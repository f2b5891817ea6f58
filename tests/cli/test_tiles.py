"""`--tiles` on folders as people download them."""
import re
import subprocess
from pathlib import Path

import numpy as np

from support.program import DIALECTS, ROOT, STRICT_ES2, Environment, ProgramTest, sets

COLUMN = 10  # voxels of each material
LEVEL = (128, 255, 128)
# A map that leans to its top row, in each convention, and that normal on level ground.
OPENGL, DIRECTX, NORTHWARD = (128, 204, 230), (128, 52, 230), (128, 230, 51)


class Tiles(ProgramTest):
    def fill(self, files: dict[str, object], size: int = 8) -> None:
        """A grey level or a colour makes a flat image."""
        for name, content in files.items():
            is_text = isinstance(content, str)
            self.put("tiles/" + name, content if is_text else np.full((size, size, 3), content))

    def materials(self, count: int, view: str = "albedo", wall: bool = False,
                  env: Environment = None) -> np.ndarray:
        """One pixel of each material, from above or on the wall of the ground."""
        self.put("plane.png", np.full((30, count * COLUMN), 255))
        self.put("map.png", np.tile(np.arange(count * COLUMN) // COLUMN, (30, 1)))
        x = count * COLUMN / 2
        eye, target = (f"{x},19.5,229", f"{x},19.5,29") if wall else (f"{x},220,15", f"{x},20,15")
        self.said = self.sward(
            "render", "plane.png", "--tiles", "tiles", "--material-map", "map.png", "-o", "out.png",
            "--size", f"{count * COLUMN}x{COLUMN}", *sets({
                "view": view, "heightmap.height": 20, "camera.eye": eye, "camera.target": target,
                "camera.fov": np.degrees(2 * np.arctan(COLUMN / 2 / 200))}), env=env).stderr
        return self.picture("out.png")[COLUMN // 2 + 3 * wall, COLUMN // 2::COLUMN, :3]

    def assert_greys(self, *wanted: int) -> None:
        """These and no more: a map that names one more material is refused."""
        np.testing.assert_allclose(self.materials(len(wanted))[:, 0], wanted, atol=2)
        self.put("more.png", np.full((2, 2), len(wanted)))
        self.sward("render", "more.png", "--tiles", "tiles", "--material-map", "more.png",
                   "-o", "out.png", status=1)

    def unused(self) -> set[str]:
        return {Path(file).name for file in re.findall(r"(.*): not used: ", self.said)}

    def test_an_ambientcg_set(self) -> None:
        left_out = {"Rock030.png": 1, "Rock030_PREVIEW.jpg": 2, "Rock030_2K-JPG_Roughness.jpg": 3,
                    "Rock030_2K-JPG_AmbientOcclusion.jpg": 4, "Rock030_2K-JPG_NormalDX.jpg": 5}
        self.fill({"Rock030_2K-JPG_Color.jpg": 90, "Rock030_2K-JPG_NormalGL.jpg": OPENGL,
                   "Rock030_2K-JPG_Displacement.jpg": 7, "Rock030_2K-JPG.usdc": "x",
                   "Rock030_2K-JPG.mtlx": "x", **left_out,
                   "Ground7_1K-PNG_Color.png": 40, "Ground7_1K-PNG_NormalDX.png": DIRECTX})
        self.assert_greys(40, 90)
        self.assertEqual(self.unused(), set(left_out))
        np.testing.assert_allclose(self.materials(2, "normals"), [NORTHWARD] * 2, atol=3)

    def test_poly_haven_sets_in_their_own_folders(self) -> None:
        rock, metal = "rock_2k.blend/textures/rock", "rusty_metal_2k/rusty_metal"
        self.fill({f"{rock}_diff_2k.jpg": 50, f"{rock}_nor_gl_2k.png": OPENGL,
                   f"{rock}_disp_2k.png": 1, f"{rock}_rough_2k.jpg": 2, f"{rock}_arm_2k.jpg": 3,
                   "rock_2k.blend/rock_2k.blend": "x",
                   f"{metal}_diff_2k.jpg": 100, f"{metal}_nor_gl_2k.avif": "x",
                   f"{metal}_metal_2k.jpg": 4, f"{metal}.png": 5})
        self.assert_greys(50, 100)
        self.assertEqual(self.unused(), {"rock_rough_2k.jpg", "rock_arm_2k.jpg", "rusty_metal.png",
                                         "rusty_metal_nor_gl_2k.avif", "rusty_metal_metal_2k.jpg"})
        np.testing.assert_allclose(self.materials(2, "normals"), [NORTHWARD, LEVEL], atol=3)

    def test_any_case_any_separator_and_names_that_only_look_like_maps(self) -> None:
        self.fill({"1/albedo.png": 10, "1/Normal.png": OPENGL, "1/preview.png": 1,
                   "2/BaseColor.png": 20, "10/color.png": 30,
                   "Bark_Base_Color.PNG": 40, "bark-normal-directx.png": DIRECTX,
                   "desktop.png": 50, "farm.png": 60, "lost_normal.png": 2,
                   "sheet_metal.png": 70, "sheet_metal_normal.png": OPENGL})
        self.assert_greys(10, 20, 30, 40, 50, 60, 70)
        self.assertEqual(self.unused(), {"preview.png", "lost_normal.png"})
        leans = self.materials(7, "normals")[:, 2] < 60
        self.assertEqual(list(np.flatnonzero(leans)), [0, 3, 6])

    def test_each_material_keeps_its_own_top_and_side(self) -> None:
        self.fill({"a.png": 10, "b.png": 20, "b_side.png": 25, "b_normal.png": OPENGL, "c.png": 30,
                   "d_top.png": 40, "d.png": 45, "e_side.png": 50, "f.png": 60})
        for dialect, env in DIALECTS.items():
            with self.subTest(dialect):
                self.assertEqual(list(self.materials(6, env=env)[:, 0]), [10, 20, 30, 40, 50, 60])
                self.assertEqual(list(self.materials(6, wall=True, env=env)[:, 0]),
                                 [10, 25, 30, 45, 50, 60])
                self.assertEqual(self.said, "")
        np.testing.assert_allclose(self.materials(6, "normals")[1], NORTHWARD, atol=2)
        unmapped, own_side = self.materials(6, "normals", wall=True)[[2, 1]]
        np.testing.assert_allclose(own_side, unmapped, atol=1)

    def test_too_many_tiles_are_refused(self) -> None:
        self.fill({f"{i}_{face}.png": 9 for i in range(129) for face in ("top", "side")}, size=2)
        said = self.sward("render", "--tiles", "tiles", "-o", "out.png", status=1).stderr
        self.assertIn("258 tiles", said)

    def small_gpu(self) -> dict[str, str]:
        library = self.folder / "small_gpu.so"
        subprocess.run(["cc", "-shared", "-fPIC", ROOT / "tests/tools/small_gpu.c", "-o", library,
                        "-ldl"], check=True)
        return {**STRICT_ES2, "LD_PRELOAD": str(library)}

    def test_three_2048_pixel_jpegs_under_a_2048_limit(self) -> None:
        colours = [(200, 40, 40), (40, 200, 40), (40, 40, 200)]
        self.fill({f"{i}_diff_2k.jpg": colour for i, colour in enumerate(colours)}, size=2048)
        self.fill({"1_nor_gl_2k.jpg": OPENGL}, size=2048)
        env = self.small_gpu()
        np.testing.assert_allclose(self.materials(3, env=env), colours, atol=3)
        self.assertIn("reduced to 512 pixels, to fit in 2048", self.said)
        np.testing.assert_allclose(self.materials(3, "normals", env=env),
                                   [LEVEL, NORTHWARD, LEVEL], atol=3)

    def test_the_stock_tiles_fit_a_2048_limit_at_full_size(self) -> None:
        (self.folder / "tiles").symlink_to(ROOT / "assets/tiles")
        limited = self.materials(16, env=self.small_gpu())
        self.assertEqual(self.said, "")
        np.testing.assert_array_equal(limited, self.materials(16, env=STRICT_ES2))
