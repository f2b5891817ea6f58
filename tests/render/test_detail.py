"""Levels of detail and endless land, as pictures."""
import json
import os
from typing import Any

import numpy as np

from bench.heightmap import hills
from support.program import DIALECTS, STRICT_ES2, ProgramTest, psnr, sets

LAND = ["--scene", "voxel", *sets({"plants": "false"})]


def camera(eye: Any, target: Any) -> dict[str, str]:
    return {"camera.eye": ",".join(map(str, eye)), "camera.target": ",".join(map(str, target))}


class Detail(ProgramTest):
    def costs(self, *words: str) -> dict:
        return json.loads(self.sward("bench", "--frames", "1", "--json", *words).stdout)

    def test_a_distant_view_matches_the_full_detail_with_far_fewer_triangles(self) -> None:
        file = hills(self.folder, 513).name
        views = [[file, *sets(values)] for values in ({}, {"voxel.detail": 0})]
        found, wanted = (self.render(*view, size="480x270") for view in views)
        if "SWARD_FIGURES" in os.environ:
            print(f"distant view: {psnr(found[..., :3], wanted[..., :3]):.1f} dB")
        self.assertGreater(psnr(found[..., :3], wanted[..., :3]), 30)
        few, all_of_them = (self.costs(*view, "--size=480x270")["triangles"] for view in views)
        self.assertLess(3 * few, all_of_them)

    def test_no_background_shows_through_the_ground_near_the_origin_or_far_from_it(self) -> None:
        """Each camera looks down, so all its picture is ground. Albedo leaves the rest clear."""
        random = np.random.default_rng(1)
        for land, away in ("mountains", 0), ("canyons", 1e6), ("islands", -8e6):
            eye = np.array((away, 0, -away)) + (*random.uniform(-999, 999, 1), 700, 0)
            if land != "mountains":
                eye[1] = 300
            view = {**camera(eye, eye + (*random.uniform(-99, 99, 1), -130, 70)), "land": land,
                    "view": "albedo", "camera.fov": 60, "voxel.detail": 12}
            seen = self.render(*LAND, *sets(view), size="480x270", env=STRICT_ES2)
            self.assertEqual(seen[..., 3].min(), 255, land)

    def test_the_picture_is_the_same_every_time(self) -> None:
        words = [*LAND, *sets({"land": "canyons", "voxel.memory": 16})]
        self.assertTrue((self.render(*words) == self.render(*words)).all())

    def test_land_is_steady_as_the_camera_creeps_a_million_voxels_out(self) -> None:
        """A float's step is 0.06 there. Twice the step must change the picture twice as much."""
        for env in DIALECTS.values():
            first, second, third = (self.render(*LAND, *sets({
                **camera((1e6 + step, 200, 1e6), (1e6 + step, 0, 1e6 - 30)), "camera.fov": 3,
                "land": "canyons", "view": "albedo"}), size="160x90", env=env)[..., :3]
                for step in (0, 0.01, 0.02))
            self.assertAlmostEqual(np.abs(third - first).mean() / np.abs(second - first).mean(), 2,
                                   delta=0.25)

    def test_low_quality_keeps_to_a_small_gpu_s_budget(self) -> None:
        for land in "island", "canyons":
            costs = self.costs(*LAND, *sets({"land": land, "quality": "low"}))
            self.assertLessEqual(costs["draws"], 120)
            self.assertTrue(30000 < costs["triangles"] <= 300000, costs)

    def test_a_slanting_border_is_no_staircase_and_is_ragged(self) -> None:
        """It gains a voxel in five. From above, a voxel is 8 pixels."""
        z, x = np.indices((64, 64))
        self.put("flat.png", np.zeros((64, 64)))
        self.put("map.png", 1 * (x > 25 + z / 5))
        grain = np.random.default_rng(1).uniform(0, 255, (2, 64, 64))
        for i, colour in enumerate(((255, 0, 0), (0, 0, 255))):
            self.put(f"tiles/{i}.png", np.tile(colour, (64, 64, 1)))
            self.put(f"tiles/{i}_height.png", grain[i])
        view = {**camera((32, 16 / np.tan(np.radians(20)), 32), (32, 0, 32)), "u_bumps": 0}
        for quality in "high", "low":
            seen = self.render("flat.png", "--tiles", "tiles", "--material-map", "map.png",
                               *sets({**view, "quality": quality}), size="256x256", env=STRICT_ES2)
            border = (seen[8:248, :, 0] > seen[8:248, :, 2]).sum(1) / 8 - np.arange(240) / 40
            steps = border.reshape(6, 40).mean(0)  # what repeats every five voxels
            self.assertLess(np.std(steps), 0.17, quality)  # a staircase has 0.23
            self.assertGreater(np.std(border.reshape(6, 40) - steps), 0.05, quality)
