"""Both scenes and every view, in both dialects. A GL error fails `sward render`."""
import os

import numpy as np

from support.program import DATA, DIALECTS, STRICT_ES2, ProgramTest, psnr, sets

VIEWS = "lit albedo checker uv wire mip normals facing materials overdraw".split()


class Scenes(ProgramTest):
    def test_strict_es2_looks_like_es3(self) -> None:
        """Only ES3 multisamples a picture, so the lit view's edges differ."""
        for scene in "terrain", "voxel":
            for view, floor in ("lit", 35), ("albedo", 50):
                with self.subTest(scene=scene, view=view):
                    es3, es2 = (self.render("--scene", scene, "--set", f"view={view}",
                                            size="960x540", env=env) for env in DIALECTS.values())
                    if "SWARD_FIGURES" in os.environ:
                        print(f"{scene}, {view}: {psnr(es3[..., :3], es2[..., :3]):.1f} dB")
                    covered = (es2[..., 3] == 255).mean()
                    self.assertTrue(covered == 1 if view == "lit" else 0.2 < covered < 0.7)
                    self.assertGreater(es2[..., :3].std(), 20)
                    self.assertGreater(psnr(es3[..., :3], es2[..., :3]), floor)

    def test_every_view_is_its_own_and_agrees_across_dialects(self) -> None:
        wave = np.sin(np.arange(40) / 5)
        hills = self.put("hills.png", 128 + 60 * np.outer(wave, wave))
        for file in DATA / "outlines" / "smooth-ring.json", hills:
            seen = set()
            for view in VIEWS[1:]:
                with self.subTest(file.name, view=view):
                    es3, es2 = (self.render(file, "--set", f"view={view}", size="256x144", env=env)
                                for env in DIALECTS.values())
                    self.assertGreater((es2 != es2[0, 0]).any(axis=2).mean(), 0.04)
                    self.assertGreater(psnr(es3, es2), 40)
                    self.assertNotIn(es2.tobytes(), seen)
                    seen.add(es2.tobytes())

    def test_views_show_what_they_are_named_for(self) -> None:
        self.put("plane.png", np.zeros((40, 40)))
        self.put("square.json", [[[0, 0], [100, 0], [100, 100], [0, 100]]])

        def middle(file: str, view: str, y: int = 32, **more: object) -> tuple:
            camera = {"camera.eye": "20,10,20", "camera.target": "20,0,20", "camera.zoom": 0.6,
                      "border.width": 20, "border.outset": 0, "decor.density": 0}
            return tuple(self.render(file, *sets({"view": view, **camera, **more}), size="65x65",
                                     env=STRICT_ES2)[y, 32, :3])

        np.testing.assert_allclose(middle("plane.png", "normals", u_bumps=0), (128, 255, 128),
                                   atol=1)
        np.testing.assert_allclose(middle("plane.png", "uv"), (64, 64, 0), atol=1)  # 20 / 16
        self.assertEqual(np.argmax(middle("plane.png", "facing")), 2)
        self.assertEqual(np.argmax(middle("plane.png", "facing", **{"camera.eye": "20,-2,20"})), 0)
        self.assertEqual([np.argmax(middle("square.json", "facing", y)) for y in (6, 32)], [2, 2])
        self.assertEqual([middle("square.json", "overdraw", y)[0] for y in (0, 6, 32)],
                         [0, 128, 64])
        self.assertEqual(middle("plane.png", "mip", **{"voxel.tile": 256}), (230, 60, 50))
        far = {"voxel.tile": 0.25, "camera.eye": "20,30,20"}
        self.assertEqual(middle("plane.png", "mip", **far), (240, 240, 240))
