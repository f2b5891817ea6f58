"""The cart game, played from scripts."""
import numpy as np

from support.games import GameTest, State, game
from support.program import STRICT_ES2, psnr

VIEW_HEIGHT, BLAST_RADIUS, FLAG_X = 860, 92, 5400
# Drives up to the rock on a stalk, and shoots the stalk away.
FELLING = "hold D; wait 70; release D; wait 90; point 0.2 0.04; tap mouse-left"
# Drives on and fires ahead, sweeping the cannon so that no lip of a crater is spared.
CHARGE = "hold D; hold mouse-left;" + "".join(
    f"point 0.4 {y}; wait 28; print;" for y in (-0.1, 0, -0.2, 0.3, -0.05)) * 25


def around(picture: np.ndarray, state: State, x: float, y: float, reach: float) -> np.ndarray:
    """The pixels of a square of the level."""
    height, width, _ = picture.shape
    scale = height / VIEW_HEIGHT
    left = round(width / 2 + (x - reach - state["camera_x"]) * scale)
    top = round(height / 2 + (y - reach - state["camera_y"]) * scale)
    side = round(2 * reach * scale)
    assert 0 <= left <= width - side and 0 <= top <= height - side, "it is out of view"
    return picture[top:top + side, left:left + side]


def share(kind: str, pixels: np.ndarray) -> float:
    red, green, blue = np.moveaxis(pixels, -1, 0)
    return np.mean({"grass": (green > red + 15) & (green > blue + 40),
                    "soil": (red > green + 10) & (green > blue) & (red < 170),
                    "paint": (red > 150) & (red > 2.8 * green) & (red > 2.8 * blue),
                    "fire": (red > 240) & (green > 100) & (blue < 130),
                    "air": blue > 130}[kind])


class Cart(GameTest):
    program = game("cart")

    def test_the_cart_stands_on_the_meadow_on_strict_es2_too(self) -> None:
        state, = self.play("wait 120; print; screenshot usual.bmp")
        self.assertEqual((state["clock"], state["pieces"]), (0, 0))
        self.assertLess(abs(state["x"]), 2)
        self.assertAlmostEqual(state["y"], -52, delta=4)
        picture = self.screenshot("usual.bmp")
        for kind, x, y, least in (("paint", 0, -50, 0.4), ("grass", -200, -3, 0.7),
                                  ("soil", 0, 150, 0.9), ("air", -300, -560, 1)):
            self.assertGreaterEqual(share(kind, around(picture, state, x, y, 10)), least, kind)
        self.play("wait 120; screenshot strict.bmp", env=STRICT_ES2)
        self.assertGreater(psnr(picture, self.screenshot("strict.bmp")), 40)

    def test_a_crater_is_scorched_and_then_grows_grass(self) -> None:
        states = self.play("wait 120; point -0.11 0.22; print; screenshot 0.bmp; tap mouse-left;"
                           "wait 16; print; screenshot 1.bmp; wait 70; print; screenshot 2.bmp;"
                           "wait 240; print; screenshot 3.bmp", env=STRICT_ES2)
        whole, blast, scorched, healed = states
        self.assertEqual((healed["shots"], healed["craters"]), (1, 1))
        self.assertLess(blast["x"], whole["x"] - 10)  # the recoil

        def shares(kind: str, y: float, reach: float) -> list[float]:
            return [share(kind, around(self.screenshot(f"{i}.bmp"), state, healed["crater_x"],
                                       healed["crater_y"] + y, reach))
                    for i, state in enumerate(states)]
        self.assertGreater(shares("fire", 0, 60)[1], 0.2)
        soil = shares("soil", 50, 12)
        self.assertEqual((soil[0] > 0.8, soil[3] < 0.1), (True, True), soil)
        grass = shares("grass", BLAST_RADIUS, 14)
        self.assertEqual((grass[0], grass[2] < 0.05, grass[3] > 0.5), (0, True, True), grass)

    def test_a_piece_that_breaks_loose_falls_and_comes_to_rest(self) -> None:
        states = self.play(f"{FELLING}; wait 30; print; wait 600; print; screenshot after.bmp;"
                           "wait 30; print; tap R; print")
        loose, fallen, resting, again = states
        self.assertEqual((loose["pieces"], resting["pieces"]), (1, 1))
        self.assertLess(loose["piece1_y"], -250)
        self.assertTrue(-200 < fallen["piece1_y"] < 50, fallen)
        self.assertAlmostEqual(resting["piece1_y"], fallen["piece1_y"], delta=2)
        picture = self.screenshot("after.bmp")
        self.assertGreater(share("air", around(picture, fallen, 1100, -340, 20)), 0.9)
        self.assertGreater(share("soil", around(picture, fallen, fallen["piece1_x"],
                                                fallen["piece1_y"], 20)), 0.7)
        self.assertEqual([again[name] for name in ("x", "pieces", "craters", "clock")], [0] * 4)

    def test_driving_alone_does_not_get_there(self) -> None:
        farthest = max(state["x"] for state in self.play("hold D;" + "wait 10; print;" * 200))
        self.assertTrue(900 < farthest < 3100, farthest)

    def test_blasting_through_the_hill_reaches_the_flag(self) -> None:
        # It drives blind, and one run in eight sticks in a crater. Which does is chaotic.
        for run_up in range(5):
            charge = f"hold D; wait {10 * run_up}; {CHARGE}"
            states = self.play(charge)
            if any(state["won"] for state in states):
                break
        turns = [state["won"] for state in states].index(1) + 1
        self.assertTrue(all(state["y"] > -350 for state in states[:turns] if state["x"] > 3100))
        script = ";print;".join(charge.split("; print;")[:turns])
        *_, won, later, anew = self.play(
            f"{script}; print; release D; release mouse-left; wait 60; print; screenshot won.bmp;"
            "tap R; wait 60; print; screenshot next.bmp", env=STRICT_ES2)
        self.assertEqual(won, states[turns - 1])
        self.assertGreater(won["x"], FLAG_X - 100)
        self.assertGreater(won["craters"], 10)
        self.assertEqual(later["clock"], won["clock"])
        flag = around(self.screenshot("won.bmp"), later, FLAG_X + 50, later["flag_y"] - 140, 26)
        self.assertGreater(share("paint", flag), 0.2)
        self.assertEqual((anew["won"], anew["clock"]), (0, 0))
        desert = self.screenshot("next.bmp")
        self.assertLess(share("grass", around(desert, anew, -200, -3, 10)), 0.2)
