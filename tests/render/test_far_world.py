"""A world a long way from the origin."""
import numpy as np

from support.program import DIALECTS, ProgramTest, psnr, sets
from support.worlds import ball, write_world


class FarWorld(ProgramTest):
    def view(self, origin: int, step: float, env: dict, view: str = "albedo") -> np.ndarray:
        write_world(self.folder / "ball.swvox", ball((32, 32, 32), 20, origin=(origin, 0, origin)))
        return self.render("ball.swvox", *sets({
            "view": view, "voxel.tile": 10,
            "camera.target": f"{origin + 32 + step},40,{origin + 32}",
            "camera.eye": f"{origin + 40 + step},46,{origin + 52}"}), size="240x135", env=env)

    def test_it_is_lit_and_tinted_as_it_is_at_the_origin(self) -> None:
        for env in DIALECTS.values():
            self.assertGreater(psnr(*(self.view(at, 0, env, "lit") for at in (0, 100000))), 50)

    def test_the_texture_does_not_swim_as_the_camera_creeps(self) -> None:
        """A float's step is 0.008 there, so 0.003 would be lost or doubled."""
        for env in DIALECTS.values():
            near = [self.view(0, step, env) for step in (0, 0.003)]
            far = [self.view(100000, step, env) for step in (0, 0.003)]
            for pictures in zip(near, far):
                self.assertGreater(psnr(*pictures), psnr(*near) + 10)
