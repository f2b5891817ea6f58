"""Running make and other tools as one who installs sward would."""
import hashlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from support.program import BUILD, ROOT, Environment, environment

# What the make that runs the tests would otherwise hand down.
INHERITED = {"MAKEFLAGS", "MFLAGS", "MAKELEVEL", "MAKEOVERRIDES", "BUILD", "PREFIX", "DESTDIR",
             "ONLY", "SUITES", "SOURCE_DATE_EPOCH"}

# Each character here is special to a shell, make, sed, roff or a desktop entry.
AWKWARD = "Zoë's \"games\" & #tools"

DATE = 1700000000
GIT = {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1",
       **{f"GIT_{role}_{part}": value for role in ("AUTHOR", "COMMITTER") for part, value in
          (("NAME", "test"), ("EMAIL", "test@example.invalid"), ("DATE", f"{DATE} +0000"))}}

# The library's manual, with the entry page first.
PAGES = [ROOT / "docs/library.md", *sorted(ROOT.glob("docs/library-*.md"))]


def attempt(*words: Any, cwd: Path = Path("/"), env: Environment = None,
            **options: Any) -> subprocess.CompletedProcess:
    plain = {name: value for name, value in environment().items()
             if name not in INHERITED and not name.startswith("GIT_")}
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    return subprocess.run(list(map(str, words)), cwd=cwd, capture_output=True, text=True,
                          env={**plain, "AUTO_INSTALL": "0", **(env or {})}, timeout=900, **options)


def run(*words: Any, **options: Any) -> str:
    """What it printed. It must succeed."""
    done = attempt(*words, **options)
    if done.returncode:
        raise AssertionError(f"{words} gave {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def make(goal: str, *words: str, cwd: Path = ROOT, **options: Any) -> str:
    """In the checkout, this uses the build that is under test."""
    build = [f"BUILD={os.environ.get('BUILD', BUILD.name)}"] if cwd == ROOT else []
    return run("make", goal, *build, *words, cwd=cwd, **options)


def content(folder: Path) -> dict[str, str]:
    """Every name under the folder, with what it is."""
    def describe(path: Path) -> str:
        if path.is_symlink():
            return f"link to {os.readlink(path)}"
        return "folder" if path.is_dir() else hashlib.sha256(path.read_bytes()).hexdigest()
    return {str(path.relative_to(folder)): describe(path) for path in folder.rglob("*")}


def commit_checkout(origin: Path) -> str:
    """The URL of a new repository of the sources as they are now, committed or not."""
    shutil.copytree(ROOT, origin, ignore=lambda folder, names: [
        name for name in names if Path(folder, name) in (BUILD, ROOT / "build", ROOT / ".git")])
    for words in (["init", "--initial-branch", "main"], ["add", "--all"],
                  ["commit", "--message", "Sources"]):
        run("git", "-c", "core.compression=0", *words, cwd=origin, env=GIT)
    return origin.as_uri()


def public_functions() -> set[str]:
    code = "".join(header.read_text() for header in ROOT.glob("src/lib/include/sward/*.h"))
    return set(re.findall(r"(?m)^(?!typedef)(?:\w[^(\n]*?\b)??(sward_\w+)\(",
                          re.sub(r"(?s)/\*.*?\*/", "", code)))


def symbols(*words: object) -> set[str]:
    lines = map(str.split, run("nm", "--defined-only", "--extern-only", *words).splitlines())
    return {line[2] for line in lines if len(line) == 3}


def exported(library: Path) -> set[str]:
    return symbols("--dynamic", library)


def needed(program: Path) -> set[str]:
    """The shared libraries that it names, less "lib" and ".so"."""
    return set(re.findall(r"NEEDED.*\[lib(.*)\.so", run("readelf", "--dynamic", program)))


class InstalledTest(unittest.TestCase):
    """Its tests share one install of the build, in `prefix`."""
    prefix_name = "prefix"
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="sward-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name) / cls.prefix_name
        make("install", f"PREFIX={cls.prefix}")
