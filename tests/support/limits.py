"""The limits as the source has them, and running sward with little memory and time."""
import re
import resource
from typing import Any

from support.bulk import Files
from support.program import ROOT, ProgramTest


def read_limits() -> dict[str, int]:
    text = "".join((ROOT / "src/lib" / name).read_text()
                   for name in ("base/limits.h", "include/sward/shape.h"))
    found = re.findall(r"^(?: +|#define )SWARD_(\w+) (?:= )?([\de]+)(?: << (\d+))?", text, re.M)
    return {name: int(float(value)) << int(shift or 0) for name, value, shift in found}


LIMITS = read_limits()


class ConfinedTest(ProgramTest):
    def confined(self, *words: Any, status: int, gigabytes: int = 1, seconds: int = 5,
                 **options: Any) -> str:
        """Under `ulimit -v` and `ulimit -t`. Gives what it said on stderr."""
        def confine() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (gigabytes << 30,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)

        few_threads = {"MALLOC_ARENA_MAX": "2", "LP_NUM_THREADS": "2"}  # each takes address space
        return self.sward(*words, status=status, preexec_fn=confine, env=few_threads,
                          **options).stderr

    def put_all(self, files: Files) -> str:
        for name, content in files.items():
            self.put(name, content)
        return next(iter(files))

    def refused(self, pattern: str, files: Files, command: str = "info {}", status: int = 1,
                **options: Any) -> None:
        words = command.format(self.put_all(files) if files else "").split()
        with self.subTest(words=words, pattern=pattern):
            self.assertRegex(self.confined(*words, status=status, **options), pattern)
            self.assertFalse(list(self.folder.glob("out*")))
