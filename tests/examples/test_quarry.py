"""Quarry, played from start to finish by a script that is written as the game answers."""
import math
import subprocess

import numpy as np

from support.games import GameTest, State, game
from support.program import STRICT_ES2, environment

RADIANS_A_PIXEL = 0.0025
WIDTH, HEIGHT = 640, 360
DOWN = -1.57


def bearing(s: State) -> float:
    return math.atan2(s["goal_x"] - s["x"], s["z"] - s["goal_z"])


def away(s: State) -> float:
    """From the next goal, on the map."""
    return math.hypot(s["goal_x"] - s["x"], s["goal_z"] - s["z"])


def slope(s: State) -> float:
    return math.atan2(s["goal_y"] - s["y"], away(s))


def part(picture: np.ndarray, x: float, y: float, reach: float) -> np.ndarray:
    """The pixels round a place, all in window heights from the middle."""
    column, row, half = WIDTH / 2 + x * HEIGHT, (0.5 + y) * HEIGHT, reach * HEIGHT
    return picture[round(row - half):round(row + half),
                   round(column - half):round(column + half)].reshape(-1, 3)


def gem_lights(picture: np.ndarray) -> list[bool]:
    colours = [part(picture, x, 0.435, 0.005).mean(axis=0) for x in (-0.21, -0.161, -0.112)]
    return [colour.max() > 160 for colour in colours]


class Quarry(GameTest):
    program = game("quarry")

    def setUp(self) -> None:
        super().setUp()
        self.process = self.enterContext(subprocess.Popen(
            [self.program, "--size", f"{WIDTH}x{HEIGHT}", "--script", "-"], cwd=self.folder,
            env=environment(STRICT_ES2), text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.do("wait 10")

    def tearDown(self) -> None:
        self.process.communicate()
        self.assertEqual(self.process.returncode, 0)

    def do(self, script: str) -> State:
        assert self.process.stdin and self.process.stdout
        print(*script.split("; "), "print", sep="\n", file=self.process.stdin, flush=True)
        words = (word.split("=") for word in self.process.stdout.readline().split())
        self.state = {name: float(value) for name, value in words}
        return self.state

    def face(self, yaw: float, pitch: float) -> State:
        turn = (yaw - self.state["yaw"], self.state["pitch"] - pitch)
        return self.do(f"move {turn[0] / RADIANS_A_PIXEL} {turn[1] / RADIANS_A_PIXEL}; wait 1")

    def see(self, name: str) -> np.ndarray:
        self.do(f"screenshot {name}.bmp")
        return self.screenshot(f"{name}.bmp")

    def approach(self, distance: float) -> None:
        """Walks towards the goal, and tunnels up through whatever is in the way."""
        for _ in range(100):
            before = self.face(bearing(self.state), 0.3)
            if away(before) < distance:
                return
            if away(self.do("hold W; wait 10; release W")) > away(before) - 0.5:
                self.face(before["yaw"], 0.3 if self.state["aim"] else -0.3)
                self.do("tap mouse-left; hold Space; hold W; wait 20; release Space; release W")
        self.fail(f"stuck at {self.state}")

    def dig_up_gem(self) -> None:
        found = self.state["gems"]
        self.approach(9)
        for _ in range(30):
            self.face(bearing(self.state), slope(self.state))
            if self.do("tap mouse-left; hold W; wait 10; release W")["gems"] > found:
                return
        self.fail(f"no gem at {self.state}")

    def build_up_to(self, height: float) -> None:
        self.face(self.state["yaw"], DOWN)
        while self.state["y"] < height:
            bag = self.do("wait 30")["bag"]
            self.assertEqual(self.do("tap mouse-right; wait 10")["bag"], bag - 1)

    def test_walking_jumping_digging_and_building(self) -> None:
        start = self.state
        self.assertEqual((start["standing"], start["coarsest"]), (1, 4))
        self.assertGreater(self.do("tap Space; wait 20")["y"], start["y"] + 3)
        self.assertAlmostEqual(self.do("wait 40")["y"], start["y"], delta=0.1)
        there = self.do("hold D; wait 30; release D; wait 10")
        self.assertAlmostEqual(there["x"] - start["x"], 7.5 * math.cos(start["yaw"]), delta=0.3)
        self.assertAlmostEqual(there["z"] - start["z"], 7.5 * math.sin(start["yaw"]), delta=0.3)

        aim = self.face(there["yaw"] + math.pi, -0.6)["aim"]
        red, green, blue = part(self.see("grass"), 0, 0, 0.06).mean(axis=0)
        self.assertGreater(green, max(red, blue) + 10)
        self.assertEqual(self.do("tap mouse-right; wait 10")["aim"], aim, "the bag is empty")
        dug = self.do("tap mouse-left; wait 70")
        self.assertEqual(dug["bag"], 2)
        self.assertAlmostEqual(dug["aim"], aim + 2.6, delta=0.3)
        red, green, blue = part(self.see("hole"), 0, 0.03, 0.03).mean(axis=0)
        self.assertGreater(red, max(green, blue))
        built = self.do("tap mouse-right; wait 10; tap mouse-right; wait 70")
        self.assertEqual(built["bag"], 0)
        self.assertAlmostEqual(built["aim"], aim - 2.6, delta=0.3)
        self.assertLess(np.ptp(part(self.see("built"), 0, 0, 0.06).mean(axis=0)), 30, "grey stone")

    def test_the_game_can_be_won(self) -> None:
        self.face(bearing(self.state), 0)
        first = self.see("first")
        beam, sky = (part(first, x, -0.2, 0.004).mean(axis=0) for x in (0, 0.1))
        self.assertGreater(sky[2], sky[0] + 30)
        self.assertGreater(beam[0], beam[1] + 40)
        self.assertEqual(gem_lights(first), [False] * 3)

        self.dig_up_gem()
        self.assertEqual(gem_lights(self.see("one")), [True, False, False])
        self.dig_up_gem()
        self.dig_up_gem()
        self.approach(16)
        self.assertLess(self.state["y"], self.state["goal_y"] - 15, "it is out of reach on foot")
        self.build_up_to(self.state["goal_y"] + 3)
        self.assertEqual(self.state["score"], 0)
        self.face(bearing(self.state), -0.2)
        self.see("top")
        score = self.do("hold W; tap Space; wait 64; release W; wait 20")["score"]
        self.assertTrue(10 < score < 90, self.state)
        last = self.see("last")
        self.assertEqual(gem_lights(last), [True] * 3)
        red, _, blue = part(last, 0.186, 0.44, 0.02).T
        self.assertGreater(np.count_nonzero(red > blue + 100), 10, "the clock is gold")
        self.assertEqual(self.do("wait 60")["score"], score)
