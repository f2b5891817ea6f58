"""A world's exported surface, read from OBJ or GLB as docs/worlds.md describes them."""
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from support.models import Glb, read_mtl, statements

UNSIMPLIFIED = ("--set", "export.texturing=tiles", "--set", "export.error=0")


def welded_edges(triangles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each edge as a number, in order; then the same with each reversed."""
    _, welded = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)
    start = welded.reshape(-1, 3).astype(np.int64)
    end = np.roll(start, -1, axis=1)
    return np.sort(start << 32 | end, None), np.sort(end << 32 | start, None)


def top_heights(triangles: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """The greatest y of the triangles at each whole z and x from 0."""
    heights = np.full(shape, -np.inf)
    for a, b, c in triangles[np.cross(*(triangles[:, 1:] - triangles[:, :1]).swapaxes(0, 1))[:, 1]
                             > 1e-9]:
        low = np.maximum(np.ceil(np.min([a, b, c], 0)), 0).astype(int)
        end = np.minimum(np.floor(np.max([a, b, c], 0))[::-2] + 1, shape).astype(int)
        z, x = np.mgrid[low[2]:max(low[2], end[0]), low[0]:max(low[0], end[1])]
        weights = np.array([(q[2] - p[2]) * (x - p[0]) - (q[0] - p[0]) * (z - p[2])
                            for p, q in ((b, c), (c, a), (a, b))])
        weights /= weights.sum(0)
        y = np.tensordot([a[1], b[1], c[1]], weights, 1)
        heights[z, x] = np.maximum(heights[z, x], np.where(weights.min(0) > -1e-6, y, -np.inf))
    return heights


@dataclass
class Surface:
    """Each array is by triangle, corner and component. Colours are in linear light."""
    positions: np.ndarray
    normals: np.ndarray
    ids: np.ndarray
    weights: np.ndarray
    colours: np.ndarray

    def materials(self) -> np.ndarray:
        """The one with most weight, by triangle and corner."""
        return np.take_along_axis(self.ids, self.weights.argmax(-1)[..., None], -1)[..., 0]

    def is_closed(self) -> bool:
        """Once equal positions are welded, each edge is used once in each direction."""
        forth, back = welded_edges(self.positions)
        return len(np.unique(forth)) == len(forth) > 0 and np.array_equal(forth, back)

    def volume(self) -> float:
        """Positive if the triangles face outwards."""
        return np.linalg.det(self.positions - self.positions[0, 0]).sum() / 6


def read_glb_surface(file: Path) -> Surface:
    glb = Glb(file)
    return Surface(*(np.concatenate([glb.corners(node, name) for node in glb.nodes])[..., :3]
                     for name in ("POSITION", "NORMAL", "_MATERIAL_IDS", "_MATERIAL_WEIGHTS",
                                  "COLOR_0")))


def read_obj_surface(file: Path) -> Surface:
    lists: dict[str, list[list[str]]] = {"v": [], "vn": [], "#vm": []}
    faces, colours = [], []
    for keyword, *words in statements(file):
        if keyword in lists:
            lists[keyword].append(words)
        elif keyword == "mtllib":
            materials = read_mtl(file.with_name(*words))
        elif keyword == "usemtl":
            colour = materials[words[0]]["Kd"]
        elif keyword == "f":
            faces.append([word.split("//") for word in words])
            colours.append([colour] * 3)
    v, vn = np.moveaxis(np.array(faces, int) - 1, -1, 0)
    positions, normals, blends = (np.array(rows, float) for rows in lists.values())
    return Surface(positions[v], normals[vn], blends[v, :3], blends[v, 3:],
                   np.array(colours, float))


def read_surface(file: Path) -> Surface:
    return (read_glb_surface if file.suffix == ".glb" else read_obj_surface)(file)
