"""stamp.py SOURCE PAGE   copies the page's own files, and ties all that PAGE has into one build

A file is asked for as NAME?DIGEST and is checked against that, so no cache mixes two builds. The
digests go in index.html, and those of the first download in worker.js too.
"""
import base64
import hashlib
import json
import shutil
import sys
from pathlib import Path

DIGITS = 16
PROGRAM = "sward.js", "sward.wasm", "sward.data"
FETCHED_LATER = "themes", "originals"
STAMPED = "index.html", "worker.js"


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def main(source: Path, page: Path) -> None:
    def digests(names: list[str]) -> dict[str, str]:
        return {name: hashlib.sha256((page / name).read_bytes()).hexdigest()[:DIGITS]
                for name in names}

    def integrity(name: str) -> str:
        digest = hashlib.sha256((page / name).read_bytes()).digest()
        return f"sha256-{base64.b64encode(digest).decode()}"

    def fill_in(name: str, values: dict[str, str]) -> None:
        text = (source / name).read_text()
        for mark, value in values.items():
            text = text.replace(f"@{mark}@", value)
        (page / name).write_text(text)

    own = sorted(file.name for file in source.iterdir() if file.name not in STAMPED)
    for file in page.iterdir():
        if file.is_file() and file.name not in PROGRAM:
            file.unlink()
    for name in own:
        shutil.copy(source / name, page)
    first = digests([*own, *PROGRAM])
    later = digests(sorted(file.relative_to(page).as_posix() for folder in FETCHED_LATER
                           for file in (page / folder).rglob("*") if file.is_file()))
    modules = {name: f"./{name}?{first[name]}" for name in own if name.endswith(".js")}
    fill_in("index.html", {
        **first,
        "IMPORTS": compact({"imports": {f"./{name}": url for name, url in modules.items()},
                            "integrity": {url: integrity(name) for name, url in modules.items()}}),
        "DIGESTS": compact({**digests(list(PROGRAM)), **later})})
    fill_in("worker.js", {"DIGESTS": compact({**first, **digests(["index.html"])})})


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
