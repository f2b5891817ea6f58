"""Levels with much border: decimated, split, rounded and streamed."""
import os

import numpy as np
from shapely.geometry import Polygon
from shapely.ops import unary_union

from support.meshes import NOISY_HILL, areas, batch_corners, corners, noisy_hill, union
from support.models import read_obj
from support.program import ProgramTest, sets


class Large(ProgramTest):
    def test_decimation_opens_no_gap(self) -> None:
        level = self.put("hill.json", noisy_hill(150))
        fine, light = (corners(self.convert(level, *sets({**NOISY_HILL, **more})), "border")
                       for more in ({"export.skew": 0}, {}))
        self.assertLess(len(light), 0.85 * len(fine))
        band = unary_union([Polygon(each).buffer(1e-4) for each in fine])
        self.assertLess(band.buffer(-16 / 48).difference(union(light)).area, 0.01)
        self.assertLess(union(light).difference(band.buffer(16 / 48)).area, 0.01)

    def test_batches_are_split_and_rounded(self) -> None:
        level = self.put("hill.json", noisy_hill(8000))
        words = sets({**NOISY_HILL, "export.scale": 0.01})
        exact = self.convert(level, *words, "--set", "export.exact=true")
        exact_size = (self.folder / "mesh.json").stat().st_size
        rounded = self.convert(level, *words)
        self.assertLess((self.folder / "mesh.json").stat().st_size, 0.65 * exact_size)
        self.assertEqual([batch["part"] for batch in rounded["batches"]],
                         ["fill", "behind", "roots", "rock", "grass", "grass"])
        for batch in rounded["batches"]:
            self.assertLess(max(batch["indices"]), 65535)
            self.assertGreater(areas(batch_corners(batch)).min(), -1e-15)
        np.testing.assert_array_equal(corners(rounded, "fill"), corners(exact, "fill"))
        for key, step in ("positions", 1e-5), ("uvs", 1e-3):
            ours, theirs = (corners(mesh, "border", key) for mesh in (rounded, exact))
            np.testing.assert_allclose(ours[:100], theirs[:100], rtol=0, atol=step / 2 + 1e-12)
            np.testing.assert_allclose(*(np.abs(areas(each)).sum() for each in (ours, theirs)),
                                       rtol=1e-4)

    def test_a_streamed_file_is_whole_and_known_as_an_export(self) -> None:
        level = self.put("hill.json", noisy_hill(5000))
        self.sward("convert", level, "mesh.json", *sets(NOISY_HILL), "--set", "export.scale=2")
        self.assertGreater((self.folder / "mesh.json").stat().st_size, 5 << 20)
        mesh = self.convert(level, *sets(NOISY_HILL))
        self.sward("convert", level, "mesh.obj", *sets(NOISY_HILL))
        self.assertEqual([len(found.faces) for found in read_obj(self.folder / "mesh.obj")],
                         [len(batch["indices"]) // 3 for batch in mesh["batches"]])
        self.assertEqual([name for name in os.listdir(self.folder)
                          if name.startswith(".") or name.endswith(".bak")], [])
