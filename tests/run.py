"""Runs suites: the folders of tests/ that are named. Each holds cmocka programs or Python files."""
import argparse
import os
import re
import subprocess
import sys
import time
import unittest
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from io import StringIO
from itertools import repeat
from pathlib import Path
from typing import Callable

from support.program import BUILD, ROOT

# The tests draw few pixels with many shaders, so llvmpipe's optimiser costs more than it saves.
os.environ.setdefault("GALLIVM_PERF", "nopt")


# The command that runs a source's program, and what to add to its environment.
Launch = Callable[[Path], tuple[list, dict[str, str]]]


def natively(source: Path) -> tuple[list, dict[str, str]]:
    return [BUILD / source.relative_to(ROOT).with_suffix("")], {"SDL_VIDEODRIVER": "offscreen"}


def run_program(source: Path, launch: Launch) -> Counter:
    command, extra = launch(source)
    environment = {**os.environ, "CMOCKA_MESSAGE_OUTPUT": "stdout", **extra}
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", cwd=ROOT,
                          stdin=subprocess.DEVNULL, env=environment, timeout=1200)
    started = len(re.findall(r"^\[ RUN +\]", done.stdout, re.M))
    passed = len(re.findall(r"^\[ +OK \]", done.stdout, re.M))
    failed = max(started - passed, int(done.returncode != 0 or not started))
    if failed:
        print(done.stdout, done.stderr, sep="\n")
    return Counter(passed=passed, failed=failed)


def run_python(source: Path) -> Counter:
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromName(f"{source.parent.name}.{source.stem}").run(result)
    for test, trace in result.errors + result.failures:
        print(f"FAILED {test}\n{trace}")
    for test, reason in result.skipped:
        print(f"skipped {test}: {reason}")
    failed = len({getattr(test, "test_case", test) for test, _ in result.errors + result.failures})
    skipped = len(result.skipped)
    return Counter(passed=max(result.testsRun - failed - skipped, 0), failed=failed,
                   skipped=skipped)


def summary(counts: Counter) -> str:
    skipped = f", {counts['skipped']} skipped" if counts["skipped"] else ""
    return f"{counts['passed']} passed, {counts['failed']} failed{skipped}"


def run_file(source: Path, launch: Launch) -> tuple[Counter, str]:
    start, used = time.monotonic(), sum(os.times()[:4])
    with redirect_stdout(StringIO()) as output:
        counts = run_program(source, launch) if source.suffix == ".c" else run_python(source)
        name = f"{source.parent.name}/{source.name}"
        print(f"{name:36} {'FAIL' if counts['failed'] else 'ok':4}",
              f"{sum(counts.values()):3} tests {time.monotonic() - start:6.1f} s,",
              f"{sum(os.times()[:4]) - used:6.1f} s of CPU")
    return counts, output.getvalue()


def run_suites(suites: dict[str, list[Path]], launch: Launch = natively) -> int:
    total: Counter = Counter()
    failed_files = []
    for suite, sources in suites.items():
        # A click's meaning depends on its timing, so the window has the machine to itself.
        is_alone = suite in ("window", "console")
        with ProcessPoolExecutor(1 if is_alone else min(os.cpu_count() or 1, 4)) as pool:
            for source, (counts, output) in zip(sources,
                                                pool.map(run_file, sources, repeat(launch))):
                print(output, end="", flush=True)
                total += counts
                failed_files += [f"{source.parent.name}/{source.name}"] * bool(counts["failed"])
    if "SWARD_TALLY" in os.environ:
        with open(os.environ["SWARD_TALLY"], "a") as tally:
            print(total["passed"], total["failed"], total["skipped"], *failed_files, file=tally)
    print(summary(total))
    return int(total["failed"] > 0 or not total)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", default="", help="run the files with this in their name")
    parser.add_argument("suites", nargs="+")
    arguments = parser.parse_args()
    return run_suites({suite: [source for source in sorted((ROOT / "tests" / suite).glob("test_*"))
                               if arguments.only in f"{suite}/{source.name}"]
                       for suite in arguments.suites})


if __name__ == "__main__":
    sys.exit(main())
