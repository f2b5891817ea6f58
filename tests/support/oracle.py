"""What GL itself makes of a repeating, mipmapped texture, from tests/tools/plane_oracle.c."""
import subprocess

import numpy as np

from support.program import BUILD, environment


def draw_repeating(tile: np.ndarray, corners: list, width: int, height: int) -> np.ndarray:
    """Each of the quad's four corners is its place in clip space, and then its UV."""
    data = np.int32((width, height, len(tile))).tobytes() + np.float32(corners).tobytes()
    while tile.size:
        data += tile.astype(np.uint8).tobytes()
        half = len(tile) // 2
        tile = (tile[:2 * half, :2 * half].reshape(half, 2, half, 2, 4).sum(axis=(1, 3)) + 2) // 4
    pixels = subprocess.run([BUILD / "tests/tools/plane_oracle"], input=data, check=True,
                            stdout=subprocess.PIPE,
                            env=environment({"SDL_VIDEODRIVER": "offscreen"})).stdout
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)[::-1].astype(int)
