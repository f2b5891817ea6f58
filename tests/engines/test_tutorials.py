"""The tutorials, followed word for word. With no display, the window saves a picture instead."""
import json
import os
import re
import shutil

import numpy as np
from PIL import Image

from support.engines import EngineTest
from support.program import BUILD, ROOT, psnr

# Plays ten seconds, and writes where the ball has been and what the last frame shows.
WATCHER = """
function love.errorhandler(message) io.stderr:write(message) os.exit(1) end
function love.run()
  love.load()
  for _ = 1, 600 do love.update(1 / 60) print(ball:getPosition()) end
  local canvas = love.graphics.newCanvas(640, 360)
  canvas:renderTo(love.draw)
  local file = io.open("love.png", "wb")
  file:write(canvas:newImageData():encode("png"):getString())
  file:close()
  return function() return 0 end
end
"""

WALKER = """
import { readFileSync } from "node:fs";
import { loadGround } from "./ground.mjs";
globalThis.self = globalThis;  // Node.js decodes no images, and the loader goes on without them
const { heightAt } = await loadGround(new Uint8Array(readFileSync("hills.glb")).buffer);
console.log(JSON.stringify(JSON.parse(process.argv[2]).map(([x, z]) => heightAt(x, z))));
"""


def blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


class Tutorials(EngineTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "docs/examples", self.folder, dirs_exist_ok=True)

    def type_in(self, commands: str) -> None:
        self.outside("sh", "-ec", commands, PATH=f"{BUILD}:{os.environ['PATH']}",
                     HOME=str(self.folder / "home"))

    def check_picture(self, file: str, shown: str) -> None:
        with Image.open(self.folder / file) as ours, \
                Image.open(ROOT / "docs/images" / shown) as theirs:
            small = (np.asarray(each.convert("RGB").resize((200, 112), Image.BOX), float)
                     for each in (ours, theirs))
            self.assertGreater(psnr(*small), 30)

    def test_a_level_goes_into_love(self) -> None:
        self.type_in("".join(blocks("tutorial-level.md", "sh")))
        self.check_picture("sward-1.png", "tutorial-level.jpg")
        self.put("game/terrain.lua", *blocks("export.md", "lua"))
        self.put("game/main.lua", blocks("tutorial-level.md", "lua")[0] + WATCHER)
        self.put("game/conf.lua", "function love.conf(t) t.modules.audio = false end")
        printed = self.outside("xvfb-run", "--auto-servernum", "love", "game")
        places = np.loadtxt(printed.split("\n"))
        # It rolls through the valley, whose floor is at (310, 220), and never falls through.
        np.testing.assert_allclose(places[places[:, 1].argmax()], (310, 210), atol=3)
        drawn = self.picture("love.png")
        self.assertEqual(drawn[40, 500, 3], 0)
        self.assertGreater(drawn[152, 150, 1], drawn[152, 150, 0] + 30)  # moss
        self.assertGreater(drawn[280, 150, 0], drawn[280, 150, 1] + 5)  # brick

    def test_a_heightmap_goes_into_three_js(self) -> None:
        self.type_in("".join(blocks("tutorial-heightmap.md", "sh")))
        self.check_picture("sward-1.png", "tutorial-heightmap.jpg")
        self.validate("hills.glb")
        self.put("ground.mjs", *blocks("tutorial-heightmap.md", "js"))
        (self.folder / "node_modules").symlink_to(BUILD / "npm/node_modules")
        columns = np.random.default_rng(1).integers(2, 158, (20, 2))
        found = self.outside("node", self.put("walk.mjs", WALKER),
                             json.dumps((0.5 * columns + 1e-3).tolist()))
        with Image.open(self.folder / "hills.png") as image:
            heights = np.asarray(image)[columns[:, 1], columns[:, 0]] / 65535
        np.testing.assert_allclose(json.loads(found), 0.5 * 56 * heights, atol=0.25)

    def test_a_first_shader_works(self) -> None:
        start, *rest = blocks("tutorial-shader.md", "sh")
        hint, use = blocks("tutorial-shader.md", "glsl")
        self.type_in(start)
        file = self.folder / "mine/terrain/fill.glsl"
        edited = re.sub(r"uniform sampler2D u_fill;\n", lambda m: m[0] + hint, file.read_text())
        file.write_text(re.sub(r"vec3 soil = .*\n", lambda line: line[0] + use, edited))
        self.type_in("".join(rest))
        self.check_picture("stripes.png", "tutorial-shader.jpg")
        self.assertTrue((self.render("--shaders=mine", "--set=u_stripes=0") == self.render()).all())
