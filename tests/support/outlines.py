"""Seeded random outlines of the kinds that break borders. Each is a list of rings."""
from typing import Callable, Iterator

import numpy as np

Random = np.random.Generator


def crossing(random: Random) -> list:
    return [random.uniform(0, 300, (random.integers(4, 14), 2)).tolist()
            for _ in range(random.integers(1, 3))]


def spiky(random: Random) -> list:
    count = random.integers(5, 50)
    angles = np.sort(random.uniform(0, 2 * np.pi, count))
    radii = 5 + 200 * random.random(count) ** 2
    return [np.c_[radii * np.cos(angles), radii * np.sin(angles)].tolist()]


def on_a_grid(random: Random) -> list:
    """Points repeat, touch edges and fall in line, and gaps are whole widths of 16."""
    step = random.choice([8, 16, 32])
    return [(step * random.integers(0, 7, (random.integers(4, 12), 2))).tolist()
            for _ in range(random.integers(1, 4))]


def blocks(random: Random) -> list:
    corners = 16 * random.integers(0, 9, (random.integers(2, 8), 4))
    return [[[a, b], [c + 16, b], [c + 16, d + 16], [a, d + 16]]
            for a, b, c, d in corners.tolist()]


KINDS: list[Callable[[Random], list]] = [crossing, spiky, on_a_grid, blocks]


def random_outlines(count: int, first_seed: int = 0) -> Iterator[tuple[str, list]]:
    for seed in range(first_seed, first_seed + count):
        kind = KINDS[seed % len(KINDS)]
        yield f"{kind.__name__} {seed}", kind(np.random.default_rng(seed))
