"""Other people's files and an outside checker, from the folder that SHARED names."""
import os
import subprocess
import sys
import unittest
from pathlib import Path

from support.meshes import check_against_rsvg
from support.program import SHARED, ProgramTest, sets

MAPPING = {"border.width": 16, "border.repeat": 64, "border.by_slope": "false", "fill.tile": 120}


@unittest.skipUnless((SHARED / "corpus").is_dir(), f"there is no corpus in {SHARED}")
class Corpus(ProgramTest):
    def judge(self, pattern: str, *flags: str, outset: float = 0) -> None:
        files: list[Path] = sorted(SHARED.glob(pattern))
        self.assertTrue(files)
        for file in files:
            with self.subTest(file.name):
                self.convert(file, *sets({**MAPPING, "border.outset": outset}))
                done = subprocess.run([sys.executable, SHARED / "tools/check_terrain.py", file,
                                       self.folder / "mesh.json", "--outset", str(outset), *flags],
                                      capture_output=True, text=True)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_fill_of_every_polygon(self) -> None:
        self.judge("corpus/polygons/*.json", "--fill-only")

    def test_fill_and_border_of_every_case(self) -> None:
        self.judge("cases/outlines/*.json")

    def test_smooth_cases(self) -> None:
        self.judge("cases/outlines/smooth-*.json", "--smooth")
        self.judge("cases/outlines/smooth-*.json", "--smooth", outset=0.4)

    def test_svg_matches_librsvg(self) -> None:
        for file in SHARED / "corpus/levels/wraith-level1.svg", *SHARED.glob("cases/svg/*.svg"):
            with self.subTest(file.name):
                share = check_against_rsvg(self, file)
                if "SWARD_FIGURES" in os.environ:
                    print(f"{file.name}: {share:.2%}")
