"""Running make and other tools as one who installs sward would."""
import hashlib
import os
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
