"""themes.py FROM ASSETS SERVED   moves the stock themes that the page fetches out of its assets

FROM has the assets as they were painted, and ASSETS as shrink.py left them. Each theme but the
default goes to SERVED/NAME. In its place ASSETS gets previews/NAME, a theme that is just enough for
a swatch, and themes.json, which has the size of each file to fetch.
"""
import json
import shutil
import sys
from pathlib import Path

from PIL import Image

from shrink import shrunk

DEFAULT_THEME = "meadow"

# By pattern, a height in pixels, and the most heights along it that a swatch shows.
PREVIEWED = {"fill.png": (96, 1), "grass.png": (48, 2), "backdrop-*.png": (32, 4)}


def write_preview(theme: Path, preview: Path) -> None:
    preview.mkdir(parents=True)
    shutil.copy(theme / "theme.txt", preview)
    for pattern, (height, aspect) in PREVIEWED.items():
        for file in theme.glob(pattern):
            image = Image.open(file).convert("RGBA")
            image = image.crop((0, 0, min(image.width, aspect * image.height), image.height))
            image.thumbnail((aspect * height, height))
            (preview / file.name).write_bytes(shrunk(image))


def main(source: Path, assets: Path, served: Path) -> None:
    shutil.rmtree(served, ignore_errors=True)
    served.mkdir(parents=True)
    sizes = {}
    for theme in sorted((assets / "themes").iterdir()):
        if theme.name != DEFAULT_THEME:
            write_preview(source / "themes" / theme.name, assets / "previews" / theme.name)
            sizes[theme.name] = {file.name: file.stat().st_size for file in sorted(theme.iterdir())}
            shutil.move(theme, served)
    (assets / "themes.json").write_text(json.dumps(sizes))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
