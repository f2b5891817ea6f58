"""Runs each fuzzer in turn for a while, from where its last run left off."""
import argparse
import sys

from fuzz.targets import TARGETS, ending, run
from support.program import BUILD


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, required=True, help="of CPU time, for each")
    parser.add_argument("--only", default="", help="the names of those to run")
    arguments = parser.parse_args()
    names = [name for name in TARGETS if name in arguments.only.split() or not arguments.only]
    if not names or arguments.seconds < 1:
        parser.error(f"give a second or more, and one of {', '.join(TARGETS)}")
    failures = 0
    for name in names:
        done = run(name, BUILD / "corpus" / name, cpu_seconds=arguments.seconds)
        print(f"{name:10} {'ok' if done.is_clean else 'FAIL':4} {done.seconds:6.1f} s of CPU,",
              f"{done.runs:9} runs, {done.edges:5} edges", flush=True)
        if not done.is_clean:
            print(ending(done.log), flush=True)
            failures += 1
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
