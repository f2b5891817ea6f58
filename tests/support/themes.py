"""Levels and art for the tests of themes, corners and decorations."""
import numpy as np

from support import tiled

STOCK = "meadow", "snow", "desert", "cave", "pixel"
CORNER_MODES = "round", "mitre", "square"
ANGLES = range(15, 346, 30)
CELLS = """
##..........................######
##......######..............######
##..................###.........##
##...........#......###.........##
####.........#..........####....##
####......####..........####....##
#######...#######.....############
##########################...#####
######....################...#####
######....##......########...#####
##################################"""


def tile_map() -> str:
    cells = [[int(cell == "#") for cell in row] for row in CELLS.split()]
    return tiled.tmx(tiled.whole_map(tiled.tiles("ground", cells)))


def sector(angle: float, turn: float = 0, centre: tuple = (0, 0), radius: float = 150) -> list:
    """Ground with a corner of that angle at the centre. With no turn, it is level to the left."""
    rim = np.radians(turn + 180 - np.linspace(0, angle, int(angle) // 30 + 2))
    return (centre + np.r_[[[0, 0]], radius * np.c_[np.cos(rim), np.sin(rim)]]).round(6).tolist()


def corner_sheet() -> list:
    return [sector(angle, turn, (330 * (i % 6), 330 * (i // 6 * 2 + row)))
            for i, angle in enumerate(ANGLES) for row, turn in enumerate((0, 40))]


def plain(width: int, height: int, colour: tuple = (200, 200, 200)) -> np.ndarray:
    return np.full((height, width, 4), (*colour, 255))


def level(*shapes: object, **members: object) -> dict:
    """A shape may be just its ring."""
    return {"format": "sward", "version": 2, "settings": {"border.width": 16}, **members,
            "shapes": [each if isinstance(each, dict) else {"rings": [each]} for each in shapes]}
