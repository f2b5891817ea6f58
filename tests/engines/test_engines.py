"""Exports, as other people's programs read them."""
import json
import os
import re
from pathlib import Path

import numpy as np

from support.engines import EngineTest, on_black
from support.heights import hill
from support.meshes import NOISY_HILL, noisy_hill
from support.program import DATA, ROOT, sets
from support.worlds import World, ball, encode

HERE = Path(__file__).parent
DEMO = ROOT / "assets" / "demo.svg"
WIDTH, HEIGHT, X, Y, ZOOM = 960, 540, 800, 560, 0.9
MAPPING = sets({"border.width": 48, "fill.tile": 320})
UNSHADED = "--set", "export.shade=false"

# Draws on an opaque black canvas, which leaves the colours premultiplied.
LOVE_MAIN = f"""
function love.errorhandler(message) io.stderr:write(message) os.exit(1) end
function love.load()
  local level = require("terrain")("levels/hills.json")
  local canvas = love.graphics.newCanvas({WIDTH}, {HEIGHT})
  canvas:renderTo(function()
    love.graphics.clear(0, 0, 0, 1)
    love.graphics.translate({WIDTH / 2}, {HEIGHT / 2})
    love.graphics.scale({ZOOM})
    love.graphics.translate({-X}, {-Y})
    level.draw()
  end)
  local file = io.open("love.png", "wb")
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
  love.event.quit()
end
"""
LOVE_CONF = "function love.conf(t) t.modules.audio = false end"


class Engines(EngineTest):
    def check_like_ours(self, name: str, theirs: np.ndarray, floor: float, *words: str,
                        level: Path = DEMO) -> None:
        view = sets({"view": "albedo", "camera.center": f"{X},{Y}", "camera.zoom": ZOOM})
        ours = self.render(level, *MAPPING, *view, *words, size=f"{WIDTH}x{HEIGHT}")
        self.assertTrue(0.2 < (ours[..., 3] > 0).mean() < 0.9)
        self.check_psnr(name, on_black(ours), on_black(theirs), floor)

    def test_glbs_pass_the_khronos_validator(self) -> None:
        empty = self.put("empty.json", [[[0, 0], [1, 1], [2, 2]]])
        self.put("odd \"size\".png", np.full((32, 64, 4), 99))
        for level, *words in ([DEMO], [DEMO, "--set", "theme=pixel"], [empty],
                              [self.put("hill.json", noisy_hill(8000)), *sets(NOISY_HILL)],
                              [DEMO, *sets({"export.backdrop": "true", "export.convex": "true"})],
                              [DEMO, "--set", "export.show_collision=true"],
                              [DATA / "outlines" / "far-from-origin.json"],
                              [DEMO, "--set", "export.skew=0.02", "--grass", "odd \"size\".png"],
                              [DEMO, *sets({"filter": "nearest", "export.split_repeats": "true",
                                            "export.scale": 0.01}), *UNSHADED]):
            with self.subTest(level.name, words=words):
                self.check_valid(level, *words)

    def test_glbs_of_worlds_pass_the_khronos_validator(self) -> None:
        random = np.random.default_rng(1)
        noise = World(*random.integers(0, 256, (2, 32, 32, 32), np.uint8), (2 ** 23, 0, -100000))
        for source, *words in ([DATA / "version-1.swvox", "--set", "export.scale=0.01"],
                               [self.put("hills.png", random.integers(90, 120, (40, 50)))],
                               [self.put("noise.swvox", encode(noise))],
                               [self.put("air.swvox", encode(ball((-9, 0, 0), 1)))]):
            with self.subTest(source.name):
                self.check_valid(source, *words)

    def test_so_do_their_other_kinds(self) -> None:
        hills = self.put("hills.png", (65535 * hill(50)).astype(np.uint16))
        for words in (["export.texturing=tiles"], ["export.texturing=tiles", "export.error=0"],
                      ["plants=true", "export.compress=true"],
                      ["plants=true", "export.levels=1", "export.collider=1"]):
            with self.subTest(words):
                self.check_valid(hills, "--set=export.resolution=2",
                                 *(f"--set={word}" for word in words))
        for name in "lod1", "collision":
            self.validate(f"mesh-{name}.glb")

    def test_blender_welds_a_world_into_a_solid(self) -> None:
        world = ball((31.3, 32.6, 30.9), 14, origin=(-20, 50, 7))
        world.material[28:] = 2
        self.put("ball.swvox", encode(world))
        for file in "ball.glb", "ball.obj":
            with self.subTest(file):
                self.sward("convert", "ball.swvox", file, "--set=export.scale=0.5",
                           "--set=export.error=0.03")
                said = self.outside("blender", "--background", "--python-exit-code", 1, "--python",
                                    HERE / "blender_measure.py", "--", file, PATH=os.defpath)
                found = json.loads(re.findall("^found (.*)", said, re.M)[0])
                self.assertEqual(found["open_edges"], 0)
                self.assertAlmostEqual(found["volume"] / (4 / 3 * np.pi * 7 ** 3), 1, delta=0.01)
                self.assertAlmostEqual(found["top"], (50 + 32.6 + 14) / 2, delta=0.05)

    def test_blender_draws_a_glb_as_we_do(self) -> None:
        self.sward("convert", DEMO, "hills.glb", *MAPPING, *UNSHADED)
        self.outside("blender", "--background", "--python-exit-code", 1, "--python",
                     HERE / "blender_render.py", "--", "hills.glb", self.folder / "blender.png",
                     WIDTH, HEIGHT, X, Y, ZOOM, PATH=os.defpath)  # where it looks for its Python
        self.check_like_ours("Blender", self.picture("blender.png"), 34)

    def export_for_love(self, *words: str, level: Path = DEMO) -> Path:
        loader, = re.findall(r"```lua\n(.*?)```", (ROOT / "docs/export.md").read_text(), re.S)
        self.put("game/terrain.lua", loader)
        self.put("game/main.lua", LOVE_MAIN)
        self.put("game/conf.lua", LOVE_CONF)
        file = self.put("game/levels/hills.json", "")
        self.sward("convert", level, file, *MAPPING, *UNSHADED, *words)
        return file

    def draw_in_love(self) -> np.ndarray:
        self.outside("xvfb-run", "--auto-servernum", "love", "game")
        return self.picture("love.png")

    def test_the_documented_love_loader_draws_as_we_do(self) -> None:
        for theme in "meadow", "snow", "desert", "cave":
            words = "--set", f"theme={theme}"
            self.assertIn('"decoration"', self.export_for_love(*words).read_text())
            self.check_like_ours(f"LÖVE, {theme}", self.draw_in_love(), 40, *words)

    def test_love_draws_a_level_that_is_split_and_rounded(self) -> None:
        level = self.put("hill.json", (3 * np.array(noisy_hill(8000)) + (0, 2900)).tolist())
        exported = self.export_for_love(level=level).read_text()
        self.assertGreater(exported.count('"part":"grass"'), 1)
        self.check_like_ours("LÖVE, a noisy hill", self.draw_in_love(), 40, level=level)

    def test_the_love_loader_applies_colours(self) -> None:
        file, tint = self.export_for_love(), [255, 128, 51, 255]
        plain = self.draw_in_love()
        mesh = json.loads(file.read_text())
        for batch in mesh["batches"]:
            batch["colors"] = tint * (len(batch["positions"]) // 2)
        file.write_text(json.dumps(mesh))
        np.testing.assert_allclose(self.draw_in_love(), plain * tint / 255, atol=3)
