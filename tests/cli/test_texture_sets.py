"""Which file of a texture set is which map. `--tiles` and `sward atlas` must agree."""
import json
import re
import shutil
from pathlib import Path

import numpy as np

from support.program import DATA, ProgramTest, sets

NOISE = np.random.default_rng(1).uniform(-1, 1, (16, 16, 3))
GREY = (128 + 90 * NOISE[..., 0]) // 1
TILTS = np.dstack([0.4 * NOISE[..., :2], np.ones((16, 16))])
NORMALS = np.round(127.5 + 127.5 * TILTS / np.linalg.norm(TILTS, axis=-1, keepdims=True))
COLOUR, PACKED = ((20 * NOISE + mean) // 1 for mean in ((140, 100, 60), (230, 150, 20)))
# A file's part in a set, and its pixels. "-" is left out, and so is "x", which is in colour.
PIXELS = {"c": COLOUR, "g": GREY, "l": NORMALS, "n": NORMALS, "h": GREY, "-": GREY, "x": PACKED}

SETS = [
    "c T_Rock_D, n T_Rock_N, h T_Rock_H, - T_Rock_R, x T_Rock_M, x T_Rock_ORM",
    "c T_Rock_BC, n T_Rock_N, x T_Rock_ORDp", "c rock_c, n rock_n, - rock_s, - rock_a",
    "g concrete_d, n concrete_n, h concrete_h", "c rock, h rock_d, n rock_n",
    "c rock1col, n rock1norm, h rock1disp, - rock1spec", "c RockAlbedo, n RockNormal, - RockAO",
    "c rock2d, n rock2n", "c grassdiffuse, n grassnormalmap", "c soil_alb_ht, n soil_nrm_rgh",
    "c Wall_AlbedoTransparency, n Wall_Normal, x Wall_MetallicSmoothness, x Wall_MaskMap",
    "c a_baseColor, n a_normal, x a_occlusionRoughnessMetallic, x a_metallic_roughness",
    "c B1_COL_VAR1_2K, n B1_NRM_2K, h B1_DISP16_2K, x B1_Sphere, x B1_Cube",
    "c B_COL_2K_METALNESS, n B_NRM_2K_METALNESS, - B_ROUGHNESS_2K_METALNESS",
    "c s/s_Albedo, h s/s_depth, x s/Previews/big, x s/s_Preview, x s/s_preview2",
    "c stein_farbe, n stein_normale", "c rock, n rockxyz", "c r_color, n r_normal, - r_thickness",
    "c albedo_rock, n normal_rock", "c Albedo/rock, n Normals/rock, h Height/rock",
    "c rock_color_01, n rock_normal_01, c rock_color_02", "c m_BaseColor.1001, n m_Normal.1001",
    "c rusty_metal_diff, - rusty_metal_rough, - rusty_metal_metal, c rusty_diff",
    "c g_top_d, n g_top_n, c g_side_d",
    # Each of these is a material.
    "c wall_e, c wall_n, c wall_s, c wall_w", "g stone_a, g stone_b, g stone_d, g stone_h",
    "g stone, g stone_a, g stone_b", "c sheet, c sheet_metal, g sheet_snow", "c ice, c ice_cube",
    "c a, l lavender, g m_h, l pond_n, g rough, c tall_height", "c tile_1, l tile_2, g tile_3",
]


class TextureSets(ProgramTest):
    def packed(self, folder: str) -> list[str]:
        self.said = self.sward("atlas", folder, "-o", "atlas.png").stderr
        layout = json.loads((self.folder / "atlas.atlas.json").read_text())
        return [Path(tile["name"]).stem for tile in layout["tiles"]]

    def drawn(self, folder: str, view: str = "lit") -> np.ndarray:
        self.put("plane.png", np.full((12, 12), 255))
        self.put("map.png", np.zeros((1, 1)))
        return self.render("plane.png", "--tiles", folder, "--material-map", "map.png",
                           *sets({"view": view}), size="64x48")

    def test_names_and_pixels_decide(self) -> None:
        for number, text in enumerate(SETS):
            files = [each.split() for each in text.split(", ")]
            for part, name in files:
                self.put(f"{number}/{name}.png", PIXELS[part])

            def those(parts: str) -> list[str]:
                return sorted(Path(name).name for part, name in files if part in parts)

            with self.subTest(text):
                self.assertEqual(sorted(self.packed(str(number))), those("cgl"))
                maps = re.findall(r"([^/]*).png: not used: an atlas", self.said)
                self.assertEqual(sorted(maps), those("nh"))

    def test_the_samples_are_one_material_each(self) -> None:
        shutil.copytree(DATA / "tile-sets", self.folder / "sets")
        self.put("one.png", np.ones((1, 1)))
        for name in "set-letters", "set-joined", "set-packed", "set-acg":
            self.assertEqual(len(self.packed(f"sets/{name}")), 1)
            self.assertIn("tiles for 0 to 0", self.sward(
                "convert", "one.png", "a.swvox", "--tiles", f"sets/{name}", "--material-map",
                "one.png", status=1).stderr)

    def test_an_atlas_numbers_materials_first_and_takes_named_files_as_they_are(self) -> None:
        for name in "10", "2_top", "2_side", "sub/1":
            self.put(f"tiles/{name}.png", COLOUR)
        self.assertEqual(self.packed("tiles"), ["2_top", "10", "1", "2_side"])
        self.assertEqual(self.packed(self.put("a_normal.png", NORMALS).name), ["a_normal"])

    def test_a_packed_or_misnamed_map_draws_as_the_plain_ones(self) -> None:
        with_grey = np.dstack([COLOUR, GREY]), np.dstack([NORMALS, GREY])
        for number, alike in enumerate([
                [{"": COLOUR, "_height": GREY}, {"_alb_ht": with_grey[0]},
                 {"": COLOUR, "_depth": 255 - GREY}, {"": COLOUR, "_normal": GREY}],
                [{"": COLOUR, "_normal": NORMALS}, {"": COLOUR, "_bump": NORMALS},
                 {"_albedo_roughness": with_grey[0], "_nrm_rgh": with_grey[1]}],
                [{"": COLOUR, "_normal": NORMALS, "_height": GREY},
                 {"": COLOUR, "_NormalHeight": with_grey[1]}]]):
            pictures = []
            for variant, files in enumerate(alike):
                for suffix, pixels in files.items():
                    self.put(f"{number}-{variant}/rock{suffix}.png", pixels)
                pictures.append(self.drawn(f"{number}-{variant}"))
                np.testing.assert_allclose(pictures[-1], pictures[0], atol=1, err_msg=str(files))
