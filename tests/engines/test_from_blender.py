"""One scene, as Blender exports it in each format, against Blender's own figures."""
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image

from support.imports import ImportTest
from support.program import environment, psnr, sets

FILES = "scene.glb", "scene.dae", "scene.fbx", "scene.obj"
WITH_CAMERAS = FILES[:3]
SIDE = 128
RAYS = 8


def paint() -> np.ndarray:
    """No two texels are alike."""
    y, x = np.mgrid[:SIDE, :SIDE]
    return np.dstack([x * 2, y * 2, 60 + (x // 16 + y // 16) % 2 * 120]).astype(np.uint8)


class FromBlender(ImportTest):
    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="sward-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.exports = Path(scratch.name)
        Image.fromarray(paint()).save(cls.exports / "paint.png")
        done = subprocess.run(["blender", "--background", "--python-exit-code", "1", "--python",
                               Path(__file__).with_name("blender_scene.py")],
                              cwd=cls.exports, capture_output=True, text=True, timeout=600,
                              stdin=subprocess.DEVNULL,
                              env=environment({"HOME": scratch.name, "PATH": os.defpath}))
        assert done.returncode == 0, done.stdout + done.stderr
        cls.blender = json.loads((cls.exports / "scene.json").read_text())

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(self.exports, self.folder, dirs_exist_ok=True)

    def check_alike(self, name: str, a: np.ndarray, b: np.ndarray, floor: float) -> None:
        if "SWARD_FIGURES" in os.environ:
            print(f"{name}: {psnr(a, b):.1f} dB")
        self.assertGreater(psnr(a, b), floor, name)

    def view(self, file: str, **settings: Any) -> np.ndarray:
        return self.render(file, *sets({"model.camera": 1, **settings}))

    def test_the_bounds_are_blenders(self) -> None:
        for file in FILES:
            with self.subTest(file):
                self.assertEqual(self.sward("info", file).stderr, "")
                facts = self.info(file)
                assert_allclose(facts["bounds"], self.blender["bounds"], atol=1e-5)
                counts = [facts[key] for key in ("meshes", "instances", "cameras", "lights")]
                self.assertEqual(counts, [3, 4, 1, 3] if file in WITH_CAMERAS else [4, 4, 0, 0])
                self.assertEqual((facts["triangles"], len(facts["materials"])), (250, 4))

    def test_the_picked_texel_is_blenders(self) -> None:
        hits = self.blender["hits"][::len(self.blender["hits"]) // RAYS]
        self.assertEqual({hit["node"] for hit in hits}, {"Crate", "Twin"})
        for file in FILES:
            for wanted in hits:
                with self.subTest(file, ray=wanted["ray"]):
                    hit = self.pick(file, wanted["ray"])
                    x, y = (int(share * SIDE) for share in wanted["uv"])
                    assert_allclose(hit["uv"], wanted["uv"], atol=1e-5)
                    self.assertEqual((hit["node"], hit["texel"], hit["rgba"]),
                                     (wanted["node"], [x, y], [*paint()[y, x], 255]))

    def test_the_view_is_that_of_blenders_camera(self) -> None:
        free = sets({"view": "albedo", "camera.fov": self.blender["fov"],
                     **{f"camera.{key}": ",".join(map(str, self.blender[key]))
                        for key in ("eye", "target")}})
        wanted = self.render("scene.glb", *free)
        self.assertTrue(0.2 < (wanted[..., 3] > 0).mean() < 0.8)
        self.check_alike("scene.obj, albedo", self.render("scene.obj", *free), wanted, 55)
        for file in WITH_CAMERAS:
            self.check_alike(f"{file}, albedo", self.view(file, view="albedo"), wanted, 55)

    def test_the_lights_are_alike(self) -> None:
        wanted = self.view("scene.glb")
        for file in "scene.dae", "scene.fbx":
            self.check_alike(f"{file}, lit", self.view(file), wanted, 42)

    def test_an_animation_shows_its_first_pose(self) -> None:
        (self.folder / "paint.png").unlink()
        for file, is_missing in ("moving.fbx", False), ("moving.dae", True):
            with self.subTest(file):
                facts = self.info(file)
                assert_allclose(facts["bounds"], self.blender["first_bounds"], atol=1e-4)
                self.assertEqual({each["missing"] for each in facts["textures"]}, {is_missing})

    def test_collada_looks_the_same_as_pod_and_pvr(self) -> None:
        original = self.view("scene.dae")
        for codec in "pvrtc-4bpp", "etc1":
            (self.folder / codec).mkdir()
            self.sward("convert", "scene.dae", f"{codec}/scene.pod", "--format", codec)
            self.assertEqual({file.suffix for file in (self.folder / codec).iterdir()},
                             {".pod", ".pvr"})
            pod = self.view(f"{codec}/scene.pod")
            self.check_alike(f"POD with {codec}", pod, original, 42)

            # With the same compression in the Collada file's picture, no difference is left.
            texture, = (self.folder / codec).glob("*.pvr")
            self.sward("convert", texture, f"{codec}/paint.png")
            shutil.copy(self.folder / "scene.dae", self.folder / codec)
            self.check_alike(f"POD with {codec}, against Collada with it", pod,
                             self.view(f"{codec}/scene.dae"), 50)
