"""Each fuzzer, on its kept findings and its seeds and then for a fixed count of mutations."""
import tempfile
import unittest
from pathlib import Path

from fuzz.targets import TARGETS, ending, kept_findings, run


class Targets(unittest.TestCase):
    def check(self, name: str) -> None:
        runs = TARGETS[name].test_runs
        with tempfile.TemporaryDirectory(prefix="sward-test-") as corpus:
            done = run(name, Path(corpus), "-seed=1", f"-runs={runs}")
        self.assertTrue(done.is_clean, ending(done.log))
        self.assertGreaterEqual(done.runs, max(runs, len(kept_findings(name))))


for each in TARGETS:
    setattr(Targets, f"test_{each}", lambda self, name=each: self.check(name))
