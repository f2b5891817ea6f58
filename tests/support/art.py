"""The editor's Art swatches on the web page, on a screen where each list of them takes one row."""
import numpy as np

from support.kept import KeptTest

WIDE = 1000, 360
SWATCH, BACK = 68, 48  # the widths of a swatch's button, and of the one before them
TARGETS = ("theme", "fill", "grass", "rock", "roots", "platform", "cap", "cap-left", "outer",
           "inner", "backdrop", "reference")
THEMES = "meadow", "snow", "desert", "cave", "pixel"


class ArtTest(KeptTest):
    def over_toolbar(self, right: float, up: float) -> tuple[int, int]:
        """From the middle of the canvas's foot."""
        box = self.box("canvas")
        return round(box["width"] / 2 + right), round(box["height"] - up)

    def place_of(self, name: str, row: tuple) -> tuple[int, int]:
        return self.over_toolbar(BACK / 2 + SWATCH * (row.index(name) - (len(row) - 1) / 2), 170)

    def open_slot(self, target: str) -> None:
        self.press_keys("F2")
        self.tap(*self.over_toolbar(56, 162))  # Images
        self.tap(*self.place_of(target, TARGETS))

    def press_save_theme(self) -> None:
        self.tap(*self.over_toolbar(0, 88))

    def swatch_colours(self, row: tuple) -> np.ndarray:
        """The mean of each one's lower half."""
        picture = self.shown()[..., :3]
        return np.array([picture[y:y + 20, x - 20:x + 20].mean(axis=(0, 1))
                         for x, y in (self.place_of(name, row) for name in row)])
