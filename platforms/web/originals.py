"""originals.py FROM ASSETS SERVED   serves the images that shrink.py has changed, for exports

FROM has the assets as they were painted, and ASSETS as shrink.py left them. ASSETS gets
originals.json, which has the size of each file in SERVED.
"""
import json
import shutil
import sys
from pathlib import Path

from PIL import Image


def seen_in(file: Path) -> bytes:
    return Image.open(file).convert("RGBA").convert("RGBa").tobytes()


def main(source: Path, assets: Path, served: Path) -> None:
    shutil.rmtree(served, ignore_errors=True)
    sizes = {}
    for file in sorted(source.rglob("*.png")):
        name = file.relative_to(source)
        if seen_in(file) != seen_in(assets / name):
            (served / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, served / name)
            sizes[name.as_posix()] = file.stat().st_size
    (assets / "originals.json").write_text(json.dumps(sizes))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
