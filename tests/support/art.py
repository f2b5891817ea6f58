"""The editor's Art swatches on the web page, on a screen where each list of them takes one row."""
import numpy as np

from support.kept import KeptTest

WIDE = 1000, 360
THEMES = "meadow", "snow", "desert", "cave", "pixel"


class ArtTest(KeptTest):
    def open_slot(self, target: str) -> None:
        self.press_keys("F2")
        self.tap_controls("Images", target)

    def swatch_colours(self, row: tuple) -> np.ndarray:
        """The mean of each one's lower half."""
        picture = self.shown()[..., :3]
        corners = [(round(each["left"]) + 8, round(each["at"][1]))
                   for each in map(self.control, row)]
        return np.array([picture[y:y + 16, x:x + 28].mean(axis=(0, 1)) for x, y in corners])
