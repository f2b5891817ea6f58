"""What Mesa's compilers for small GPUs make of each variant of each shader."""
import re
import subprocess
from dataclasses import dataclass
from typing import Optional, Sequence

from emulation import BUILD, ROOT, on_gpu

GPUS = {"vc4": "Raspberry Pi 0 to 3", "v3d": "Raspberry Pi 4", "lima": "Mali-400 and 450"}
RENDERERS = {"vc4": "VC4", "v3d": "V3D", "lima": "Mali4"}
NO_REGISTERS = "Failed to register allocate"
TIME_LIMIT = 1200


class CompilerError(Exception):
    """The compiler could not be run, which says nothing about any shader."""


@dataclass(frozen=True)
class Stage:
    instructions: int
    threads: Optional[int]  # each of these is None where the driver does not give it
    spills: Optional[int]
    cycles: Optional[int]


@dataclass(frozen=True)
class Variant:
    shader: str  # as in "voxel/ground"
    number: int  # as shader_variant() counts
    defines: dict[str, str]
    vertex: Optional[Stage]
    fragment: Optional[Stage]
    failure: str  # empty if it can be drawn with

    @classmethod
    def from_json(cls, fields: dict) -> "Variant":
        stages = {name: fields[name] and Stage(**fields[name]) for name in ("vertex", "fragment")}
        return cls(**{**fields, **stages})

    @property
    def name(self) -> str:
        words = [name if name.startswith(("VIEW_", "LOW_")) else f"{name}={value}"
                 for name, value in self.defines.items()]
        return " ".join([self.shader, *words])

    @property
    def spills(self) -> int:
        return sum(stage.spills or 0 for stage in (self.vertex, self.fragment) if stage)


def read_stage(log: str, stage: str) -> Optional[Stage]:
    """The last report is the one for the draw: earlier ones are guesses, made at the link."""
    reports = re.findall(rf"^MESA_SHADER_{stage} shader: (.*)", log, re.M)
    if not reports:
        return None

    def number(pattern: str) -> Optional[int]:
        found = re.search(pattern, reports[-1])
        return int(found[1]) if found else None
    return Stage(number(r"(\d+) inst"), number(r"(\d+) threads"), number(r"(\d+):\d+ spills"),
                 number(r"(\d+) estimated-cycles"))


def read_variant(log: str) -> Variant:
    """`log` is what draw_variants and the driver printed, from one "variant: " to the next."""
    shader, *defines = log.split("\n", 1)[0].split()
    vertex, fragment = read_stage(log, "VERTEX"), read_stage(log, "FRAGMENT")
    if refusal := re.search(r"^refused: (.*)", log, re.M):
        failure = refusal[1]
    elif NO_REGISTERS in log.partition("\ndrawing\n")[2]:
        failure = "the driver cannot allocate its registers"
    else:
        failure = "" if vertex and fragment else "the driver made no code for it"
    if failure:
        vertex = fragment = None
    return Variant(shader, int(re.search(r"^number: (\d+)", log, re.M)[1]),
                   dict(define.split("=") for define in defines), vertex, fragment, failure)


def compile_variants(gpu: str, own_folder: str = "", words: Sequence[str] = ()) -> list[Variant]:
    """The variants whose names have all the words. `own_folder` is as for --shaders."""
    command = [*on_gpu(gpu, VC4_DEBUG="shaderdb"), BUILD / "arm64" / "draw_variants",
               ROOT / "shaders", own_folder, *words]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                          errors="replace", timeout=TIME_LIMIT)
    opening, *logs = re.split(r"^variant: ", done.stderr, flags=re.M)
    if done.returncode or f"renderer: {RENDERERS[gpu]}" not in opening:
        place = f"at {logs[-1].splitlines()[0]}" if logs else "at the start"
        raise CompilerError(f"{gpu}'s driver failed {place}:\n{done.stderr[-1000:]}")
    return [read_variant(log) for log in logs]
