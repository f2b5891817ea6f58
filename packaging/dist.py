"""Packs the sources in the working directory. The same sources and date give the same bytes."""
import argparse
import gzip
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

# For where there is no git to ask.
SOURCES = (".ci", ".clang-format", ".clang-tidy", ".gitignore", "CHANGELOG.md", "CMakeLists.txt",
           "LICENSE", "Makefile", "README.md", "assets", "docs", "examples", "mk", "packaging",
           "platforms", "shaders", "src", "tests", "third_party")


def has_git() -> bool:
    """A tarball that was unpacked inside some other repository has none."""
    return Path(".git").exists() and shutil.which("git") is not None


def git(*words: str) -> str:
    return os.fsdecode(subprocess.check_output(["git", *words]))


def source_files() -> list[str]:
    if has_git():
        found = [Path(name) for name in git("ls-files", "-z").split("\0")]
    else:
        found = [path for top in map(Path, SOURCES) for path in (top, *top.rglob("*"))
                 if "__pycache__" not in path.parts]
    return sorted({str(path) for path in found if path.is_file()})


def source_date() -> int:
    """Every file of an unpacked tarball has the date that it was made with."""
    if os.environ.get("SOURCE_DATE_EPOCH"):
        return int(os.environ["SOURCE_DATE_EPOCH"])
    if has_git():
        return int(git("log", "-1", "--no-show-signature", "--format=%ct"))
    return int(Path("Makefile").stat().st_mtime)


def pack(archive: tarfile.TarFile, folder: str) -> None:
    date = source_date()
    for name in source_files():
        facts = os.stat(name)
        member = tarfile.TarInfo(f"{folder}/{name}")
        member.size, member.mtime = facts.st_size, date
        member.mode = 0o755 if facts.st_mode & 0o100 else 0o644
        with open(name, "rb") as content:
            archive.addfile(member, content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tarball", type=Path, help="NAME.tar.gz, which unpacks as NAME/")
    tarball = parser.parse_args().tarball
    tarball.parent.mkdir(parents=True, exist_ok=True)
    partial = tarball.with_suffix(".partial")
    with open(partial, "wb") as file, gzip.GzipFile("", "wb", 6, file, mtime=0) as packed:
        with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as archive:
            pack(archive, tarball.name.removesuffix(".tar.gz"))
    partial.replace(tarball)
    print(f"Wrote {tarball}")


if __name__ == "__main__":
    main()
