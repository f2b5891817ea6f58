"""A world's default export: its triangles against Delatin's, its error, and its memory."""
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from bench.heightmap import hills, measure, report, seconds
from support.gltf_oracle import Scene
from support.heights import crags
from support.program import SWARD
from support.surfaces import top_heights

SIDE, ERROR = 512, 0.25
MAPS = ("crags 1", 1, 64), ("crags 3", 3, 96)  # a seed, and the height of white


def race(folder: Path, name: str, seed: int, white: float) -> list[bool]:
    """Our count has the slab's walls and underside too, which Delatin does not make."""
    pixels = np.round(65535 * crags(SIDE, seed)).astype(np.uint16)
    heights = pixels / 65535 * white
    Image.fromarray(pixels).save(folder / "map.png")
    heights.astype("<f4").tofile(folder / "map.f32")
    theirs = int(subprocess.check_output([
        "node", Path(__file__).with_name("delatin.mjs"),
        Path(SWARD).parent / "npm/node_modules/delatin/index.js", folder / "map.f32", str(SIDE),
        str(ERROR)]))
    measure("convert", folder / "map.png", folder / "map.glb", "--set", f"heightmap.height={white}")
    triangles = Scene(folder / "map.glb").all_corners().reshape(-1, 3, 3)
    misses = abs(top_heights(triangles, heights.shape) - heights) / ERROR
    return [report(f"export, {name}: triangles / Delatin's", f"{len(triangles)} / {theirs}",
                   len(triangles) / theirs, 1.2),
            report(f"export, {name}: heights past the error", "%", 100 * (misses > 1).mean(), 1),
            report(f"export, {name}: the greatest miss", "errors", misses.max(), 2)]


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        met = [each for row in MAPS for each in race(folder, *row)]
        usage = measure("convert", hills(folder, 4097), folder / "large.glb")
        size = (folder / "large.glb").stat().st_size / 1e6
        met.append(report("export, 4097: peak memory", f"MB; {seconds(usage):.0f} s, {size:.0f} MB",
                          usage.ru_maxrss / 1024, 1000))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
