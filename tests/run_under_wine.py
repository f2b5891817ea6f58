"""Runs C tests as they were built for Windows, and then tests/windows, in one Wine session."""
import argparse
import os
import sys
from pathlib import Path

from run import run_suites
from support.program import ROOT
from support.wine import WINDOWS, session, windows_name, windows_root


def under_wine(source: Path) -> tuple[list, dict[str, str]]:
    return (["wine", WINDOWS / source.relative_to(ROOT).with_suffix(".exe")],
            {"SWARD_SCRATCH": windows_name(Path(os.environ["SWARD_SESSION"])),
             "WINEPATH": windows_name(windows_root() / "bin")})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the scripts with this in their name")
    parser.add_argument("sources", nargs="*")
    arguments = parser.parse_args()
    scripts = [script for script in sorted(ROOT.glob("tests/windows/test_*.py"))
               if arguments.only in f"windows/{script.name}"]
    with session():
        return run_suites({"programs": [ROOT / source for source in arguments.sources],
                           "window": scripts}, under_wine)


if __name__ == "__main__":
    sys.exit(main())
