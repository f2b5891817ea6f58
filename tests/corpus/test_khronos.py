"""The Khronos models show their pass marks, and other people's models pick as they are drawn."""
import unittest
from pathlib import Path
from typing import Any

import numpy as np

from support.picking import PickingTest
from support.program import DIALECTS, SHARED, sets

GLTF = SHARED / "corpus" / "gltf"
DUCK = Path("/usr/share/assimp/models/Collada/duck.dae")


def from_axis(z: float, y: float = 0) -> list[str]:
    return sets({"camera.eye": f"0,{y},{z}", "camera.target": f"0,{y},0", "camera.fov": 4})


def coloured(picture: np.ndarray, channel: int) -> np.ndarray:
    others = np.delete(picture[..., :3], channel, axis=2).max(axis=2)
    return picture[..., channel] > 2 * others + 40


@unittest.skipUnless(GLTF.is_dir(), "the corpus is not there")
class Khronos(PickingTest):
    def in_both(self, file: str, *words: Any) -> list[np.ndarray]:
        return [self.render(GLTF / file, *words, size="480x480", env=env)
                for env in DIALECTS.values()]

    def test_texture_settings_show_no_red_cross(self) -> None:
        for picture in self.in_both("TextureSettingsTest.glb", *from_axis(160)):
            green = coloured(picture, 1)
            middle = int(np.flatnonzero(green.any(axis=0))[[0, -1]].mean())
            self.assertEqual(coloured(picture, 0).sum(), 0)
            for column in green[:, :middle], green[:, middle:]:
                self.assertEqual((np.diff(column.any(axis=1).astype(int)) == 1).sum(), 8)

    def test_transformed_arrows_point_at_their_ticks(self) -> None:
        file = GLTF / "TextureTransformTest" / "TextureTransformTest.gltf"
        for picture in self.in_both(file, *from_axis(50)):
            dark = picture[..., :3].max(axis=2) < 70
            for third in slice(0, 163), slice(163, 317), slice(317, 480):
                tip = np.argwhere(dark[245:, third])[-1]
                red, green, blue = picture[245:, third, :3].transpose(2, 0, 1)
                marks = np.argwhere(np.maximum(red,
                                               green) > blue + 130)  # ticks, and the wrong places
                nearest = tuple(marks[np.linalg.norm(marks - tip, axis=1).argmin()])
                self.assertGreater(green[nearest], 2 * red[nearest])

    def test_texture_coordinates_put_each_mark_in_its_corner(self) -> None:
        for x, y in (-1, -1), (-1, 1), (1, -1), (1, 1):
            hit = self.pick(GLTF / "TextureCoordinateTest.gltf", "--ray",
                            f"{-1.15 * x},{1.15 * y},-5,0,0,1")
            self.assertEqual(hit["node"],
                             ["Bottom", "Top"][y > 0] + ["Left", "Right"][x > 0] + "Node")
            self.assertEqual([hit["uv"][0] > 0.9, hit["uv"][1] < 0.1], [x > 0, y > 0])

    def test_normal_maps_match_the_geometry_beside_them(self) -> None:
        for picture in self.in_both("NormalTangentTest.glb", *from_axis(36, -0.1), "--set",
                                    "view=normals"):
            normals = picture[..., :3] / 127.5 - 1
            curved = (normals[..., 2] > 0.5) & (normals[..., 2] < 0.95)
            runs = [np.flatnonzero(np.diff(curved.any(axis=axis).astype(int))).reshape(-1, 2) + 1
                    for axis in (1, 0)]
            self.assertEqual([len(run) for run in runs], [5, 6])
            for rows in runs[0]:
                for columns in runs[1]:
                    cell = np.s_[slice(*rows), slice(*columns)]
                    y, x = np.nonzero(curved[cell])
                    lean = normals[cell][curved[cell]]
                    self.assertGreater(min(np.corrcoef(x, lean[:, 0])[0, 1],
                                           np.corrcoef(-y, lean[:, 1])[0, 1]), 0.95)

    def test_picks_are_as_drawn(self) -> None:
        for words in ([GLTF / "TextureSettingsTest.glb"], [GLTF / "NormalTangentTest.glb"],
                      [GLTF / "TextureTransformTest" / "TextureTransformTest.gltf"], [DUCK],
                      [SHARED / "corpus" / "pod" / "Scene.pod"]):
            with self.subTest(words):
                self.assertGreaterEqual(self.agreement(*words, size="800x600"), 0.995)
