"""An exported backdrop, against the picture of it."""
import numpy as np

from support.models import Glb
from support.program import ROOT, ProgramTest, psnr, sets

DEMO = ROOT / "assets" / "demo.svg"
WIDTH, HEIGHT = 640, 360
WANTED = "--set", "export.backdrop=true"


class Backdrop(ProgramTest):
    def draw(self, batches: list[dict]) -> np.ndarray:
        """The first one's box, with each texture sampled at its nearest texel."""
        sky = np.reshape(batches[0]["positions"], (4, 2))
        places = [sky[0, axis] + (np.arange(size) + 0.5) / size * np.ptp(sky[:, axis])
                  for axis, size in enumerate((WIDTH, HEIGHT))]
        picture = np.zeros((HEIGHT, WIDTH, 3))
        for batch in batches:
            box, uvs = (np.reshape(batch[key], (4, 2))[[0, 3]] for key in ("positions", "uvs"))
            u, v = (np.interp(places[axis], box[:, axis], uvs[:, axis]) for axis in (0, 1))
            image = self.picture(batch["texture"])
            rows = np.minimum(v * image.shape[0], image.shape[0] - 1).astype(int)
            layer = image[rows][:, (u % 1 * image.shape[1]).astype(int)]
            cover = layer[..., 3:] / 255 * (places[1] > box[0, 1])[:, None, None]
            picture += cover * (layer[..., :3] - picture)
        return picture

    def test_it_looks_as_it_does_behind_the_level(self) -> None:
        speck = self.put("speck.json", [[[0, 0], [100, 0], [0, 100]]])
        for chosen, count in ("theme", 5), ("desert", 5), ("none", 1):
            with self.subTest(chosen):
                words = sets({"backdrop": chosen, "camera.zoom": 0.001})
                batches = self.convert(speck, *words, *WANTED)["batches"]
                self.assertEqual([batch["role"] for batch in batches[:count + 1]],
                                 ["backdrop"] * count + ["fill"])
                ours = self.render(speck, *words, size=f"{WIDTH}x{HEIGHT}")
                self.assertGreater(psnr(ours[..., :3], self.draw(batches[:count])), 34)

    def test_it_covers_the_level_from_behind_and_moves_nothing(self) -> None:
        self.sward("convert", DEMO, "plain.glb")
        self.sward("convert", DEMO, "backed.glb", *WANTED)
        plain, backed = ([glb.corners(node, "POSITION").reshape(-1, 3) for node in glb.nodes]
                         for glb in (Glb(self.folder / "plain.glb"),
                                     Glb(self.folder / "backed.glb")))
        np.testing.assert_array_equal(np.vstack(backed[5:]), np.vstack(plain))
        self.assertTrue((np.diff([layer[0, 2] for layer in backed[:6]]) > 0).all())
        sky, level = backed[0][:, :2], np.vstack(plain)[:, :2]
        self.assertTrue((sky.min(0) < level.min(0)).all() and (sky.max(0) > level.max(0)).all())
        nodes = Glb(self.folder / "backed.glb").nodes[:5]
        self.assertEqual([node["extras"]["parallax"] for node in nodes],
                         [0, 0.03, 0.06, 0.12, 0.22])
