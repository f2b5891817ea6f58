"""The fuzz targets, and how one is run."""
import json
import os
import re
import resource
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

from fuzz.seeds import seeds_of
from support.program import BUILD, ROOT

HERE = Path(__file__).parent


@dataclass
class Target:
    program: str  # is made from fuzz_PROGRAM.c
    test_runs: int
    sources: str = ""  # patterns of files, whose short strings make its dictionary
    forms: tuple[str, ...] = ("%s",)  # in which they go into it
    longest: int = 8192


JSON, XML = ('"%s"', '"%s":1,'), ("%s", ' %s="1"', "<%s/>")
TARGETS = {
    "art": Target("art", 3000, "lib/formats/level/[at]*_*.c lib/level/art_layout.c", longest=2048),
    "edits": Target("edits", 400, longest=160),
    "gltf": Target("gltf", 8000, "lib/formats/model/gltf/*.c", JSON),
    "ground": Target("ground", 2500, longest=256),
    "heights": Target("heights", 5000, longest=2048),
    "image": Target("image", 8000),
    "import": Target("import", 8000, "import/collada*.c import/mtl.c import/fbx.c", XML),
    "level": Target("level", 6000, "lib/formats/level/sward_*", JSON),
    "mask": Target("mask", 8000, longest=512),
    "pod": Target("pod", 8000),
    "settings": Target("settings", 8000, "settings/setting*.c app/options.c scenes/*/*_name*.c"),
    "shader": Target("shader", 8000, "gfx/conditions.c gfx/dialect.c gfx/source.c gfx/tokens.c "
                     "gfx/toy.c settings/hints.c settings/sampler_hints.c"),
    "svg": Target("level", 6000, "lib/formats/level/svg/*.c", XML),
    "text": Target("text", 8000, longest=1024),
    "texture": Target("texture", 8000),
    "theme": Target("theme", 6000, "lib/formats/level/theme_*.c lib/level/theme.c", longest=2048),
    "tiled": Target("level", 6000, "lib/formats/level/tiled/*", JSON + XML),
    "world": Target("world", 8000),
}
C_STRING = r'"((?:[^"\\\n]|\\.)*)"'
# Stack traces of allocations and a long quarantine halve the speed. A replay has them.
QUICK_ASAN = "malloc_context_size=0:quarantine_size_mb=16:handle_abort=1"


@dataclass
class Run:
    log: str
    is_clean: bool
    seconds: float

    def last(self, pattern: str) -> int:
        return int((re.findall(pattern, self.log) or [0])[-1])

    @property
    def runs(self) -> int:
        return self.last(r"number_of_executed_units: (\d+)")

    @property
    def edges(self) -> int:
        return self.last(r" cov: (\d+)")


def findings_folder(name: str) -> Path:
    return BUILD / "findings" / name


def kept_findings(name: str) -> list[bytes]:
    return [file.read_bytes() for file in sorted(HERE.glob(f"findings/{name}/*"))]


def dictionary(target: Target) -> str:
    files = [file for pattern in target.sources.split() for file in (ROOT / "src").glob(pattern)]
    strings = {text for file in files for text in re.findall(C_STRING, file.read_text())}
    words = sorted(text for text in strings if re.fullmatch(r"[-#.:@\w]{1,40}", text, re.A))
    return "".join(json.dumps(form % word) + "\n" for word in words for form in target.forms)


def run(name: str, corpus: Path, *flags: str, cpu_seconds: Optional[int] = None) -> Run:
    """Starts from `corpus`, the seeds and the kept findings, and adds to the first."""
    def limit_cpu() -> None:
        if cpu_seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, resource.RLIM_INFINITY))

    for folder in corpus, findings_folder(name):
        folder.mkdir(parents=True, exist_ok=True)
    target = TARGETS[name]
    with tempfile.TemporaryDirectory(prefix="sward-fuzz-") as scratch:
        seeds = Path(scratch, "seeds")
        seeds.mkdir()
        for i, seed in enumerate([*seeds_of(name), *kept_findings(name)]):
            (seeds / f"{i:03}").write_bytes(seed)
        if target.sources:
            Path(scratch, "words").write_text(dictionary(target))
            flags += ("-dict=words",)
        before = sum(os.times()[2:4])
        done = subprocess.run(
            [BUILD / "tests/fuzz" / f"fuzz_{target.program}", "-timeout=20", "-print_final_stats=1",
             f"-max_len={target.longest}", "-reload=0", "-detect_leaks=0",
             "-close_fd_mask=3", f"-artifact_prefix={findings_folder(name)}/", *flags,
             corpus, seeds],
            cwd=scratch, env={"ASAN_OPTIONS": QUICK_ASAN, **os.environ}, preexec_fn=limit_cpu,
            stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    return Run(done.stderr, done.returncode == 0, sum(os.times()[2:4]) - before)


def ending(log: str) -> str:
    """What follows libFuzzer's last line of progress."""
    return re.split(r"^#\d+\s.*\n", log, flags=re.M)[-1][-6000:]
