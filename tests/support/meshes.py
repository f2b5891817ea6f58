"""Judging an exported mesh, with GEOS and librsvg as the oracles."""
import io
import re
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw
from shapely.geometry import LineString, MultiPolygon, Polygon
from shapely.ops import polygonize, unary_union

from support.program import ProgramTest

NOISY_HILL = {"border.width": 16, "border.repeat": 64}


def noisy_hill(count: int) -> list:
    """A level like the benchmarks', with a bend at every point."""
    x = np.arange(count - 2) * 4.0
    y = 600 + 200 * np.sin(x / 310) + 80 * np.sin(x / 97 + 1) + 25 * np.sin(x / 23 + 2)
    y += np.random.default_rng(1).uniform(-3, 3, len(x))
    return [[*np.c_[x, -y].tolist(), [x[-1], 0], [0, 0]]]


def batch_corners(batch: dict, key: str = "positions") -> np.ndarray:
    """Of shape (triangles, 3, 2), or (triangles, 3, 4) for colours."""
    values = np.reshape(batch[key], (len(batch["positions"]) // 2, -1))
    return values[np.reshape(batch["indices"], (-1, 3))]


def corners(mesh: dict, role: str, key: str = "positions") -> np.ndarray:
    """Of all the batches that have the role, in the shape (triangles, 3, 2)."""
    found = [batch_corners(batch, key) for batch in mesh["batches"] if batch["role"] == role]
    return np.concatenate([np.empty((0, 3, 2)), *found])


def areas(triangles: np.ndarray) -> np.ndarray:
    a, b = triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]
    return (a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) / 2


def union(triangles: np.ndarray) -> MultiPolygon:
    snapped = np.round(triangles * 2 ** 20) / 2 ** 20  # GEOS trips on corners a few bits apart
    return unary_union([Polygon(t) for t in snapped[np.abs(areas(snapped)) > 2 ** -30]])


def even_odd(rings: list) -> MultiPolygon:
    """The faces that the rings go round an odd number of times."""
    loops = [np.array([*ring, ring[0]], float) for ring in rings]

    def turns(face: Polygon) -> int:
        rays = ((loop - face.representative_point().coords[0]) @ (1, 1j) for loop in loops)
        return round(sum(np.angle(ray[1:] * ray[:-1].conj()).sum() for ray in rays) / (2 * np.pi))

    lines = unary_union([LineString(loop) for loop in loops])
    faces = polygonize(getattr(lines, "geoms", [lines]))
    return unary_union([face for face in faces if turns(face) % 2])


def check_against_rsvg(test: ProgramTest, svg: Path) -> float:
    """Asserts 98% intersection over union and that no island is missing. Returns the share."""
    text = svg.read_text()
    left, top, width, height = map(float, re.search(r'viewBox="([^"]*)"', text)[1].split())
    scale = 3000 / width
    size = (3000, round(height * scale))
    no_strokes = test.put("no-strokes.css", "* { stroke: none !important }")
    png = subprocess.run(["rsvg-convert", "-w", str(size[0]), "-h", str(size[1]), "-s", no_strokes,
                          svg], check=True, capture_output=True).stdout
    theirs = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))[..., 3] > 127

    drawing = Image.new("1", size)
    pen = ImageDraw.Draw(drawing)
    mesh = test.convert(svg, "--layer", "*", "--set", "export.shade=false", *test.small_art())
    for triangle in (corners(mesh, "fill") - (left, top)) * scale:
        pen.polygon([tuple(point) for point in triangle], fill=1)
    ours = np.asarray(drawing)

    share = (ours & theirs).sum() / (ours | theirs).sum()
    test.assertGreater(share, 0.98)
    missing = theirs & ~ours  # slivers along the edges, unless an island is gone
    test.assertFalse((missing[2:, 1:-1] & missing[:-2, 1:-1] & missing[1:-1, 2:] &
                      missing[1:-1, :-2] & missing[1:-1, 1:-1]).any())
    return share
