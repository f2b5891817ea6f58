"""The terrain scene's short cuts do not show."""
import numpy as np
from PIL import Image

from support.desktop import flat_shader
from support.program import DIALECTS, HALF_FLOATS, ROOT, STRICT_ES2, ProgramTest, psnr, sets

# Top, height and width, in heights of the window.
LAYERS = {"clouds": (0, 0.6, 2.4), "ridge-far": (0.27, 0.5, 2.4),
          "ridge-middle": (0.47, 0.3, 2.4), "ridge-near": (0.58, 0.38, 3.04)}


def stretch(picture: np.ndarray, places: np.ndarray, axis: int, mode: str) -> np.ndarray:
    """Filters linearly, at places from 0 to 1."""
    whole, share = np.divmod(places * picture.shape[axis] - 0.5, 1)
    share = np.expand_dims(share, (1 - axis, 2)).astype(np.float32)
    before, after = (picture.take(whole.astype(int) + i, axis, mode=mode) for i in (0, 1))
    return before + share * (after - before)


class TerrainLook(ProgramTest):
    def test_the_scenery_is_its_whole_pictures_laid_over_one_another(self) -> None:
        """The window is tall enough for mip level 0, and wide enough to show where repeats meet."""
        width, height = 1720, 700
        self.put("level.json", [[[0, 0], [1, 0], [1, 1]]])
        self.put("mine/terrain/sky.glsl", flat_shader(0, 0, 0))
        found = self.render("level.json", "--shaders", "mine", "--es", 2,
                            "--set", "camera.zoom=0.001", size=f"{width}x{height}")
        x, y = (np.arange(width) + 0.5 - width / 2) / height, (np.arange(height) + 0.5) / height
        wanted = np.zeros((height, width, 3), np.float32)
        for name, (top, tall, wide) in LAYERS.items():
            with Image.open(ROOT / f"assets/{name}.png") as image:
                layer = np.asarray(image.convert("RGBa"), np.float32)
            layer = stretch(stretch(layer, 0.5 + x / wide, 1, "wrap"), (y - top) / tall, 0, "clip")
            wanted = layer[..., :3] + wanted * (1 - layer[..., 3:] / 255)
        self.assertLessEqual(np.abs(found[..., :3] - wanted).max(), 5)

    def test_low_quality_looks_much_like_high(self) -> None:
        for env in DIALECTS.values():
            high, low = (self.render(*sets({"quality": level}), "--time", 1, env=env)[..., :3]
                         for level in ("high", "low"))
            self.assertTrue(40 < psnr(high, low) < np.inf, psnr(high, low))

    def test_half_float_fragments_serve_even_after_an_hour(self) -> None:
        """llvmpipe does mediump arithmetic in half floats, as a Mali-400 does all of it."""
        for shader in "sky", "scenery", "fill", "border":
            text = (ROOT / f"shaders/terrain/{shader}.glsl").read_text()
            self.put(f"half/terrain/{shader}.glsl",
                     HALF_FLOATS + text.replace("uniform FINE", "uniform mediump"))
        words = "--set", "quality=low", "--time", 3601
        full, half = (self.render(*words, *more, size="960x540", env=STRICT_ES2)[..., :3]
                      for more in ((), ("--shaders", "half")))
        self.assertGreater(psnr(full, half), 45)
