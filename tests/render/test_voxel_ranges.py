"""The voxel ground's cheaper forms, against the dearer ones."""
import os

import numpy as np

from support.program import DIALECTS, ROOT, STRICT_ES2, ProgramTest, psnr, sets

ISLAND = ["--scene", "voxel"]
LOW = sets({"quality": "low"})
SEPARATE = sets({"voxel.textures": "separate"})
AT_THE_CAVE = sets({"camera.eye": "150,22,235", "camera.target": "185,10,190"})


class Ranges(ProgramTest):
    def likeness(self, name: str, found: np.ndarray, wanted: np.ndarray) -> float:
        self.assertGreater(wanted[..., :3].std(axis=(0, 1)).max(), 10)
        quality = psnr(found[..., :3], wanted[..., :3])
        if "SWARD_FIGURES" in os.environ:
            print(f"{name}: {quality:.1f} dB")
        return quality

    def shaders_with(self, file: str, old: str, new: str) -> list[str]:
        text = (ROOT / "shaders" / file).read_text()
        self.assertIn(old, text)
        self.put("mine/" + file, text.replace(old, new))
        return ["--shaders", "mine"]

    def hills(self) -> list[str]:
        """Steep enough to show every side, and of materials with and without a side tile."""
        x, z = np.meshgrid(np.arange(60), np.arange(60))
        self.put("hills.png", 128 + 120 * np.sin(x / 6) * np.sin(z / 7))
        self.put("map.png", (x // 9 + z // 13) % 3)
        for name in "00-grass", "09-sandstone", "09-sandstone_top", "12-cobbles":
            self.put(f"tiles/{name}.png", (ROOT / f"assets/tiles/{name}.png").read_bytes())
        return ["hills.png", "--tiles", "tiles", "--material-map", "map.png", *sets(
            {"heightmap.height": 24, "camera.eye": "50,36,58", "camera.target": "34,8,34"})]

    def test_leaving_out_axes_changes_nothing(self) -> None:
        hills = self.hills()
        every_axis = self.shaders_with("voxel/tiles.glsl", "#ifdef ONLY_", "#ifdef NEVER_")
        found, wanted = (self.render(*hills, *more, "--es", "2") for more in ([], every_axis))
        self.assertGreater(self.likeness("ranges by axes", found, wanted), 70)

    def test_low_quality_looks_like_high(self) -> None:
        wanted = self.render(*ISLAND, *AT_THE_CAVE)
        for name, env in DIALECTS.items():
            with self.subTest(name):
                found = self.render(*ISLAND, *AT_THE_CAVE, *LOW, env=env)
                self.assertGreater(self.likeness(f"low quality, {name}", found, wanted), 20)

    def test_separate_textures_stay_sharp_in_half_floats_and_the_atlas_does_not(self) -> None:
        """The separate form asks for half floats itself, and llvmpipe obliges."""
        hills = [*self.hills(), *LOW, *sets({"voxel.tile": 4, "camera.fov": 4})]
        wanted = self.render(*hills)
        found = self.render(*hills, *SEPARATE, env=STRICT_ES2)
        self.assertGreater(self.likeness("separate textures", found, wanted), 60)
        whole = self.render(*hills, "--es", "2")
        halved = self.render(*hills, "--es", "2", *self.shaders_with(
            "lib/atlas.glsl", "#define ATLAS_FINE highp", "#define ATLAS_FINE mediump"))
        self.assertLess(self.likeness("the atlas in half floats", halved, whole), 50)

    def test_layers_lie_as_the_blended_projections_do(self) -> None:
        """On each flat side of a block only one projection has weight."""
        self.put("block.png", np.full((40, 40), 255))
        for name, tile in ("top", "12-cobbles"), ("side", "09-sandstone"):
            self.put(f"tiles/a_{name}.png", (ROOT / f"assets/tiles/{tile}.png").read_bytes())
        for eye in "90,80,100", "-60,-50,-50":
            block = ["block.png", "--tiles", "tiles", *sets(
                {"heightmap.height": 40, "view": "albedo", "camera.eye": eye})]
            found, wanted = self.render(*block, *SEPARATE), self.render(*block)
            ground = wanted[..., 3] > 0
            self.assertGreater(ground.sum(), 15000)
            self.assertGreater((np.abs(found - wanted).max(axis=2)[ground] <= 2).mean(), 0.92)

    def test_far_ground_is_coarse_and_near_ground_is_whole(self) -> None:
        """A spike one column wide does not survive in a coarse mesh."""
        heights = np.zeros((260, 260))
        heights[16, 16] = 255
        self.put("spike.png", heights)
        self.put("tiles/black.png", np.zeros((2, 2, 3)))

        def spike_pixels(distance: int, *words: str) -> int:
            seen = self.render("spike.png", "--tiles", "tiles", "--es", "2", *words, *sets(
                {"heightmap.height": 3, "u_haze": 0, "u_specular": 0, "camera.fov": 30,
                 "camera.eye": f"16,0.5,{16 + distance}", "camera.target": "16,0.5,16"}))
            return np.count_nonzero(seen[:135, :, :3].max(axis=2) == 0)
        self.assertGreater(spike_pixels(30), 300)
        self.assertEqual(spike_pixels(30, *LOW), spike_pixels(30))
        self.assertLess(spike_pixels(120, *LOW), spike_pixels(120))
