"""The real window, by mouse and keyboard."""
import numpy as np

from support.desktop import Desktop, WindowTest, wait_for
from support.program import DIALECTS, sets

RED, BLACK = (255, 0, 0), (0, 0, 0)


class Window(WindowTest):
    def red_square(self) -> list:
        """It covers x from 220 to 420 and y from 140 to 340."""
        self.put("square.json", [[[0, 0], [100, 0], [100, 100], [0, 100]]])
        self.put("red.png", np.full((4, 4, 3), RED))
        return ["square.json", "--grass", "red.png", "--fill", "red.png",
                *sets({"view": "albedo", "border.outset": 0, "camera.zoom": 2})]

    def test_pan_zoom_resize_switch_and_quit(self) -> None:
        for name, env in DIALECTS.items():
            with self.subTest(name):
                d = self.open(*self.red_square(), env=env)
                d.wait_for_pixel(225, 145, RED)

                d.drag((300, 200), (400, 260))
                d.wait_for_pixel(515, 395, RED)
                self.assertEqual((d.pixel(315, 300), d.get("camera.center")), (BLACK, "0,20"))

                d.xdotool("mousemove", 320, 200, "click", 4)  # on the corner, which stays there
                d.wait_for_pixel(555, 435, RED)
                self.assertEqual([d.pixel(x, 202) for x in (318, 322, 562)], [BLACK, RED, BLACK])

                d.xdotool("windowsize", d.window, 900, 600)
                d.wait_for_pixel(685, 495, RED)
                self.assertEqual((d.pixel(448, 262), d.pixel(452, 262)), (BLACK, RED))

                d.xdotool("key", "2")
                wait_for("the island", lambda: d.pixel(450, 300) not in (RED, BLACK))
                self.assertEqual(d.xdotool("getwindowname", d.window), "sward - voxel\n")
                d.xdotool("key", "1")
                d.wait_for_pixel(685, 495, RED)

                d.xdotool("key", "ctrl+q")
                self.assertEqual(d.program.wait(60), 0)
                d.close()

    def test_orbit_and_fly(self) -> None:
        d = self.open(self.put("hill.png", np.full((32, 32), 40)))
        eye, target = d.numbers("camera.eye"), d.numbers("camera.target")
        d.drag((300, 200), (400, 220))
        wait_for("an orbit", lambda: (d.numbers("camera.eye") != eye).any())
        np.testing.assert_allclose(d.numbers("camera.target"), target, atol=1e-4)
        self.assertAlmostEqual(np.linalg.norm(d.numbers("camera.eye") - target),
                               np.linalg.norm(eye - target), 2)

        d.xdotool("key", "Home", "key", "c")
        wait_for("flight", lambda: d.get("camera.mode") == "fly")
        d.drag((300, 200), (400, 220))
        wait_for("a turn", lambda: (d.numbers("camera.target") != target).any())
        np.testing.assert_allclose(d.numbers("camera.eye"), eye, atol=1e-4)
        ahead = d.numbers("camera.target") - eye
        d.xdotool("keydown", "w")
        wait_for("a move ahead", lambda: (d.numbers("camera.eye") - eye) @ ahead > 50)

    def test_a_bad_file_leaves_the_scene(self) -> None:
        d = self.open(*self.red_square())
        d.wait_for_pixel(320, 240, RED)
        self.put("cut.svg", "<svg><pa")
        d.tell("open cut.svg")
        wait_for("the message on the screen", lambda: d.pixel(14, 61) != BLACK)
        self.assertIn("cut.svg:1:6: the file ends early", d.errors())
        self.assertEqual(d.pixel(320, 240), RED)

    def test_the_panel_at_two_scales(self) -> None:
        d = self.open(*self.red_square(), "--size", "1000x760")

        def place(label: str) -> tuple[int, int]:
            d.tell("controls")
            lines = list(iter(lambda: d.answers.get(timeout=60), "end of controls\n"))
            box, = (line.split("\t")[2] for line in lines
                    if line.startswith("panel\t") and line.endswith(f"\t{label}\n"))
            x, y, width, height = map(int, box.split())
            return x + width // 2, y + height // 2

        def click(label: str) -> None:
            d.do("mousemove", *place(label), "click", 1)

        d.do("key", "ctrl+f")
        d.do("type", "decor.dens")
        for scale in 2, 1:
            d.tell(f"set ui.scale {scale}")
            x, y = place("Decorations")
            d.drag((x, y), (999, y + 25))
            wait_for("the slider", lambda: d.get("decor.density") == "4")
            self.assertEqual(d.get("camera.center"), "50,50")
            click("Reset Decorations")
            self.assertEqual(d.get("decor.density"), "1")
        click("Show all")
        d.xdotool("mousemove", *place("Save settings"), "click", 1)
        self.assertEqual(d.answers.get(timeout=60), "saved sward.settings\n")
        click("Reset all")
        self.assertEqual(d.get("view"), "lit")
        click("Load settings")
        self.assertEqual(d.get("view"), "albedo")

    def test_keys_for_help_time_views_and_screenshots(self) -> None:
        d = self.open(*self.red_square())
        d.xdotool("key", "F1")
        wait_for("the keys", lambda: d.pixel(14, 300) != BLACK)
        d.xdotool("key", "F12")
        self.assertEqual(d.answers.get(timeout=60), "saved sward-1.png\n")
        self.assertEqual(self.picture("sward-1.png")[[240, 300], [320, 14]].tolist(),
                         [[255, 0, 0, 255], [0, 0, 0, 0]])
        d.xdotool("key", "period", "period", "period", "comma")
        wait_for("two steps of time", lambda: "at 0.033 s" in d.ask("stats"))
        d.xdotool("key", "space", "v")
        wait_for("time to run", lambda: "at 0.0" not in d.ask("stats"))
        wait_for("the next view", lambda: d.get("view") == "checker")

    def test_fullscreen(self) -> None:
        d = self.open(*self.red_square(), "--fullscreen")
        wait_for("the screen's size", lambda: "1024x768" in d.ask("stats"))
        d.xdotool("key", "F11")
        wait_for("the window's size", lambda: "640x480" in d.ask("stats"))

    def test_a_screen_of_16_bit_colour(self) -> None:
        d = Desktop(self.folder, *self.red_square(), "--size", "640x480", depth=16)
        self.addCleanup(d.close)
        d.attach()
        pixels = d.screen.reshape(768, -1).view("<u2")
        wait_for("the red square", lambda: (pixels[240, 225:415] == 0xF800).all())
