"""Fills the folder that a Windows user extracts, and packs it as FOLDER-windows.zip."""
import argparse
import re
import shutil
from pathlib import Path

OWN = "assets", "shaders", "docs", "README.md", "CHANGELOG.md", "LICENSE"
DLLS = {"exif": "libexif.dll", "assimp": "libassimp.dll", "tiff": "libtiff.dll",
        "webp": "libwebpdemux.dll", "iconv": "libiconv-2.dll"}
# What is compiled in from installed packages, and not from sources.
INSTALLED = {"cglm": "libcglm-dev", "glad": "python3-glad", "inter": "fonts-inter",
             "dejavu": "fonts-dejavu-core", "mingw-w64": "mingw-w64-common",
             "gcc": "gcc-mingw-w64-base", "utfcpp": "libutfcpp-dev"}


def write_text(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", newline="\r\n")


def add_licences(folder: Path, sources: list[Path]) -> None:
    folder.mkdir()
    files = {name: Path("/usr/share/doc", package, "copyright")
             for name, package in INSTALLED.items()}
    files.update({source.name: source / "debian/copyright" for source in sources})
    for name, file in files.items():
        text = file.read_text(encoding="utf-8")
        write_text(folder / f"{name}.txt", text)
        # Debian leaves out the text of the commonest licences.
        for common in Path("/usr/share/common-licenses").iterdir():
            if re.search(rf"common-licenses/{re.escape(common.name)}(?![-\w]|\.\d)", text):
                write_text(folder / f"{common.name}.txt", common.read_text(encoding="utf-8"))
    newest = [(source / "debian/changelog").read_text(encoding="utf-8").split()[:2]
              for source in sources]
    write_text(folder / "sources.txt", "".join(f"{name} {version}\n" for name, version in newest))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="to make, beside the programs")
    parser.add_argument("cache", type=Path)
    parser.add_argument("libraries", nargs="+")
    arguments = parser.parse_args()
    folder, cache = arguments.folder, arguments.cache
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    dlls = [cache / "root/bin" / DLLS[name]
            for name in [*arguments.libraries, "iconv"] if name in DLLS]
    for file in *map(Path, OWN), folder.parent / "sward.exe", folder.parent / "sward.com", *dlls:
        (shutil.copytree if file.is_dir() else shutil.copy2)(file, folder / file.name)
    write_text(folder / "README.txt", Path(__file__).with_name("README.txt").read_text())
    add_licences(folder / "licences", [cache / "sources" / name for name in arguments.libraries])
    write_text(folder / "licences/libiconv.txt",
               "GNU libiconv 1.14, as conda-forge's m2w64-libiconv\n\n" +
               (cache / "root/libiconv.txt").read_text())
    shutil.make_archive(f"{folder}-windows", "zip", folder.parent, folder.name)


if __name__ == "__main__":
    main()
