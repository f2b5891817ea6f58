"""A world's exported surface, read from OBJ or GLB as docs/worlds.md describes them."""
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from support.models import Glb, read_mtl, statements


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
        _, welded = np.unique(self.positions.reshape(-1, 3), axis=0, return_inverse=True)
        start = welded.reshape(-1, 3).astype(np.int64)
        end = np.roll(start, -1, axis=1)
        edges = np.unique(start << 32 | end)
        return len(edges) == start.size > 0 and np.array_equal(edges, np.unique(end << 32 | start))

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
