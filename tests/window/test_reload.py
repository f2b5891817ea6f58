"""Files saved while the window is open."""
import time

import numpy as np

from support import tiled
from support.desktop import Desktop, WindowTest, flat_shader, wait_for
from support.program import STRICT_ES2, Environment, sets

SKY = (630, 2)  # clear of clouds and of the overlay
CARD = (14, 61)  # inside the overlay's first card
SHADER = "mine/terrain/sky.glsl"


class Shaders(WindowTest):
    def start(self, text: str = flat_shader(0, 0, 9), env: Environment = None) -> Desktop:
        self.put("square.json", [[[0, 0], [100, 0], [100, 100], [0, 100]]])
        self.shader = self.put(SHADER, text)
        return self.open("square.json", "--shaders", "mine", "--set", "camera.zoom=1", env=env)

    def test_saving_in_place(self) -> None:
        d = self.start()
        self.put(SHADER, flat_shader(10, 20, 30))
        d.wait_for_pixel(*SKY, (10, 20, 30))

    def test_saving_by_rename(self) -> None:
        d = self.start(env=STRICT_ES2)
        for red in 40, 50:
            self.put("mine/terrain/.swap", flat_shader(red, 0, 0)).rename(self.shader)
            d.wait_for_pixel(*SKY, (red, 0, 0))

    def test_saving_by_delete_then_create(self) -> None:
        d = self.start()
        self.shader.unlink()
        d.ask("stats")
        self.put(SHADER, flat_shader(0, 60, 0))
        d.wait_for_pixel(*SKY, (0, 60, 0))

    def test_a_half_written_file(self) -> None:
        d = self.start()
        text = flat_shader(70, 70, 0)
        with open(self.shader, "w") as file:
            file.write(text[:-30])
            file.flush()
            wait_for("the error", lambda: SHADER in d.errors())
            self.assertEqual(d.pixel(*SKY), (0, 0, 9))
            file.write(text[-30:])
        d.wait_for_pixel(*CARD, (70, 70, 0))

    def test_crlf_and_a_byte_order_mark(self) -> None:
        d = self.start()
        self.put(SHADER, "\ufeff" + flat_shader(0, 80, 80).replace("\n", "\r\n"))
        d.wait_for_pixel(*SKY, (0, 80, 80))

    def test_twenty_saves_in_a_second_end_on_the_last(self) -> None:
        d = self.start()
        for red in range(101, 121):
            self.put(SHADER, flat_shader(red, 0, 0))
            time.sleep(0.045)
        d.wait_for_pixel(*SKY, (120, 0, 0))

    def test_break_then_mend(self) -> None:
        self.put("mine/lib/tone.glsl", "const float TONE = 90.0;")
        d = self.start(flat_shader("TONE", 0, 200, '#include "lib/tone.glsl"'))
        d.wait_for_pixel(*CARD, (90, 0, 200))
        self.put("mine/lib/tone.glsl", "\n\nconst float TONE = oops;")
        wait_for("the error on the screen", lambda: d.pixel(*CARD)[2] < 60)
        self.assertIn("mine/lib/tone.glsl:3: ", d.errors())
        self.assertEqual(d.pixel(*SKY), (90, 0, 200))
        self.put("mine/lib/tone.glsl", "const float TONE = 91.0;")
        d.wait_for_pixel(*CARD, (91, 0, 200))

    def test_broken_at_the_start_gives_the_stock_shader(self) -> None:
        for broken in "nonsense", '#include "missing.glsl"':
            d = self.start(broken)
            stock = self.render("square.json", "--set", "camera.zoom=1", size="640x480")
            wait_for("the stock sky", lambda: np.allclose(d.pixel(*SKY), stock[2, 630, :3], atol=1))
            self.assertIn(SHADER + ":1: ", d.errors())
            self.put(SHADER, flat_shader(1, 2, 3))
            d.wait_for_pixel(*CARD, (1, 2, 3))
            d.close()

    def test_a_new_uniform_appears_and_keeps_its_value(self) -> None:
        d = self.start()
        hint = "uniform float u_red; // range 0 255, default 33"
        self.put(SHADER, flat_shader("u_red", 0, 0, hint))
        d.wait_for_pixel(*SKY, (33, 0, 0))
        d.tell("set u_red 44")
        d.wait_for_pixel(*SKY, (44, 0, 0))
        self.put(SHADER, flat_shader("u_red", 5, 0, hint))
        d.wait_for_pixel(*SKY, (44, 5, 0))

    def test_a_shader_reads_the_pointer(self) -> None:
        d = self.start(flat_shader("u_pointer.x", "u_pointer.y", 0, '#include "lib/frame.glsl"'))
        d.xdotool("mousemove", 100, 430)
        d.wait_for_pixel(*SKY, (100, 50, 0))


class OtherFiles(WindowTest):
    def test_a_level_and_its_texture_reload_under_the_same_camera(self) -> None:
        self.put("level.json", [[[0, 0], [100, 0], [100, 100], [0, 100]]])
        self.put("fill.png", np.full((4, 4, 3), 50))
        d = self.open("level.json", "--fill", "fill.png", "--set", "view=albedo")
        d.wait_for_pixel(320, 240, (50, 50, 50))
        camera = d.get("camera.center"), d.get("camera.zoom")
        self.put("fill.png", np.full((4, 4, 3), 90))
        d.wait_for_pixel(320, 240, (90, 90, 90))
        self.put("level.json", "[[[0,0],")
        wait_for("the error", lambda: "level.json:1:9: " in d.errors())
        self.assertEqual(d.pixel(320, 240), (90, 90, 90))
        self.put("level.json", [[[0, 0], [300, 0], [300, 100], [0, 100]]])
        d.wait_for_pixel(635, 240, (90, 90, 90))
        self.assertEqual((d.get("camera.center"), d.get("camera.zoom")), camera)

    def test_tiles_heightmap_and_material_map_reload(self) -> None:
        self.put("hill.png", np.zeros((20, 20)))
        self.put("map.png", np.zeros((20, 20)))
        self.put("tiles/b.png", np.full((4, 4, 3), 50))
        d = self.open("hill.png", "--tiles", "tiles", "--material-map", "map.png", *sets(
            {"view": "albedo", "camera.eye": "10,80,10", "camera.target": "10,0,10",
             "heightmap.height": 64}))
        d.wait_for_pixel(320, 240, (50, 50, 50))
        self.put("tiles/a.png", np.full((4, 4, 3), 60))
        d.wait_for_pixel(320, 240, (60, 60, 60))
        self.put("map.png", np.ones((20, 20)))
        d.wait_for_pixel(320, 240, (50, 50, 50))
        self.assertEqual(d.pixel(560, 20), (0, 0, 0))
        self.put("hill.png", np.full((20, 20), 255))
        d.wait_for_pixel(560, 20, (50, 50, 50))


class TileMaps(WindowTest):
    def test_tilesets_their_images_and_templates_are_watched(self) -> None:
        self.put("t.tj", {"object": {"width": 50, "height": 50}})
        self.put("a.tmj", tiled.whole_map(
            tiled.tiles("ground", [[1]]), tiled.objects("walls", {"template": "t.tj", "x": 200}),
            tilesets=[{"firstgid": 1, "source": "set.tsj"}], side=128))
        d = self.open("a.tmj",
                      *sets({"camera.center": "320,140", "camera.zoom": 1, "view": "albedo",
                             "border.width": 1}))
        empty = d.pixel(500, 300)

        def expect(*grounds: bool) -> None:
            wait_for(f"ground at {grounds}", lambda: grounds == tuple(
                d.pixel(x, y) != empty for x, y in ((64, 130), (64, 200), (280, 130))))

        expect(True, True, False)
        self.put("t.png", np.full((128, 128, 4), 255) * (np.arange(128) < 64)[:, None, None])
        self.put("set.tsj", tiled.tileset(128, image="t.png"))
        expect(True, False, False)
        self.put("t.png", np.full((128, 128, 4), 255) * (np.arange(128) > 64)[:, None, None])
        expect(False, True, False)
        self.put("t.tj", {"object": {"width": 99, "height": 50}})
        expect(False, True, True)
