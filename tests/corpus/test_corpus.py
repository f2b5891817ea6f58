"""Other people's files and an outside checker, from the folder that SHARED names."""
import json
import os
import runpy
import unittest
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from typing import Callable, Optional
from unittest.mock import patch

import numpy as np

from support.meshes import check_against_rsvg
from support.outlines import random_outlines
from support.program import SHARED, ProgramTest, sets
from support.themes import CORNER_MODES, plain

# GEOS takes minutes over the subdivided borders of larger files. SWARD_THOROUGH=1 waits for it.
LARGEST_SUBDIVIDED = np.inf if "SWARD_THOROUGH" in os.environ else 9000  # bytes


def modes_for(turn: int) -> tuple[str, ...]:
    """With one strip all round, `square` is `mitre`. A file meets both, at its two outsets."""
    return CORNER_MODES if "SWARD_THOROUGH" in os.environ else (
        "round" if turn % 2 else CORNER_MODES[1 + turn // 2 % 2],)


@cache
def checker() -> Callable[[], bool]:
    """Its main(), which is true for a fault. Loading it takes longer than most files' checks."""
    return runpy.run_path(str(SHARED / "tools/check_terrain.py"))["main"]


@unittest.skipUnless((SHARED / "corpus").is_dir(), f"there is no corpus in {SHARED}")
class Corpus(ProgramTest):
    def complaints(self, file: Path, outset: float, mode: str, width: Optional[float],
                   *flags: str) -> str:
        points = [point for ring in json.loads(file.read_text()) for point in ring]
        width = width or float(np.ptp(points, axis=0).max()) / 40
        mesh = self.folder / f"mesh-{file.stem}-{outset}.json"
        self.sward("convert", file, mesh, "--fill=fill.png", "--grass=grass.png", *sets({
            "border.width": width, "border.repeat": 4 * width, "border.outset": outset,
            "border.by_slope": "false", "fill.tile": 120, "border.corners": mode,
            "export.skew": 0.5 if file.stat().st_size < LARGEST_SUBDIVIDED else 0}))
        command = ["check_terrain.py", str(file), str(mesh), f"--width={width}",
                   f"--repeat={4 * width}", f"--outset={outset}", *flags]
        with patch("sys.argv", command), redirect_stdout(StringIO()) as verdict:
            is_faulty = checker()()
        mesh.unlink()
        return f"{file.name}, {mode}, outset {outset}:\n{verdict.getvalue()}" * is_faulty

    def judge(self, files: list[Path], width: Optional[float], *flags: str) -> None:
        self.assertTrue(files)
        self.put("fill.png", plain(8, 8))
        self.put("grass.png", plain(1024, 256))  # its size decides how finely borders are cut

        def check(outset: float) -> None:
            said = "".join(self.complaints(file, outset, mode, width, *flags)
                           for i, file in enumerate(files) for mode in modes_for(i + (outset > 0)))
            self.put(f"said-{outset}", said)

        halves = [get_context("fork").Process(target=check, args=[outset]) for outset in (0, 0.4)]
        for half in halves:
            half.start()
        for half in halves:
            half.join()
        self.assertEqual([half.exitcode for half in halves], [0, 0])
        self.assertEqual("".join(file.read_text() for file in self.folder.glob("said-*")), "")

    def test_every_polygon_at_a_fortieth_of_its_size(self) -> None:
        self.judge(sorted(SHARED.glob("corpus/polygons/*.json")), None)

    def test_every_case(self) -> None:
        self.judge(sorted(SHARED.glob("cases/outlines/*.json")), 16)
        self.judge(sorted(SHARED.glob("cases/outlines/smooth-*.json")), 16, "--smooth")

    def test_random_outlines(self) -> None:
        count = 120 if "SWARD_THOROUGH" in os.environ else 16
        self.judge([self.put(f"{name}.json", rings) for name, rings in random_outlines(count, 100)],
                   16)

    def test_svg_matches_librsvg(self) -> None:
        for file in SHARED / "corpus/levels/wraith-level1.svg", *SHARED.glob("cases/svg/*.svg"):
            with self.subTest(file.name):
                share = check_against_rsvg(self, file)
                if "SWARD_FIGURES" in os.environ:
                    print(f"{file.name}: {share:.2%}")
