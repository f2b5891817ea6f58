"""Comparing other programs' pictures of a world's export with sward's own of the world."""
from typing import Any, Sequence

import numpy as np

from support.engines import EngineTest
from support.program import sets

SIZE = 480, 270
SIZE_TEXT = "%dx%d" % SIZE
FLOOR = 28  # dB


def patterned_tile(number: int, side: int) -> np.ndarray:
    """Bold, in colours of its own, and unlike itself when it is mirrored, turned or shifted."""
    y, x = np.indices((side, side)) / side
    random = np.random.default_rng(number)
    light, dark, mark = random.integers((130, 20, 20), (250, 110, 250), (3, 3)).T
    checks = (np.floor(4 * x) + np.floor(2 * y)) % 2
    tile = np.where(checks[..., None], light, dark)
    tile[(x > 0.1) & (y > 0.1) & (x + 2 * y < 0.8)] = mark
    return tile


class GroundTest(EngineTest):
    def put_tiles(self, folder: str, side: int) -> tuple[str, str]:
        """Five materials, of which the second and the fourth have sides of their own."""
        for number, name in enumerate(["0", "1", "2", "3", "4", "1_side", "3_side"]):
            self.put(f"{folder}/m{name}.png", patterned_tile(number, side))
        return "--tiles", folder

    def albedo(self, world: str, shot: dict, *words: Any) -> np.ndarray:
        view = {"view": "albedo", "sea": "false", "voxel.detail": 0, "camera.fov": shot["fov"],
                **{f"camera.{name}": ",".join(map(str, shot[name])) for name in ("eye", "target")}}
        return self.render(world, *words, *sets(view), size="%dx%d" % shot["size"])

    def check_ground(self, name: str, ours: np.ndarray, file: str) -> None:
        """Only the ground counts, or an empty sky would raise the figure."""
        theirs = self.picture(file)
        is_ours, is_theirs = ours[..., 3] > 127, theirs[..., 3] > 127
        self.assertGreater(is_ours.mean(), 0.05)
        self.assertLess((is_ours != is_theirs).sum() / is_ours.sum(), 0.02, name)
        both = is_ours & is_theirs
        self.check_psnr(name, ours[both][:, :3], theirs[both][:, :3], FLOOR)


def shot_of(file: str, eye: Sequence[float], target: Sequence[float], fov: float = 50) -> dict:
    return {"file": file, "size": SIZE, "eye": list(eye), "target": list(target), "fov": fov}


def scaled(shot: dict, scale: float) -> dict:
    return {**shot, **{name: [scale * x for x in shot[name]] for name in ("eye", "target")}}
