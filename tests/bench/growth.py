"""How CPU time and peak memory grow with each kind of input: a run at ten times the usual size,
over a run at the usual size, each less what the same command takes on an input of size 1. In step
is 10, and quadratic is 100. Words on the command line pick rows by name."""
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Callable, NamedTuple

from support import bulk
from support.imports import has_assimp
from support.program import SWARD, environment

RUNS = 3
MOST_TIME, MOST_MEMORY = 20, 15
# A difference under these, or under a quarter of the start, is noise.
LEAST_SECONDS, LEAST_MEGABYTES = 0.02, 2

# A child's peak memory starts from its parent's, so the parent is a bare interpreter.
METER = """import os, sys
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=[
    (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]), 0)
print(used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)
sys.exit(status != 0)"""


class Row(NamedTuple):
    make: Callable[[int], bulk.Files]
    usual: int
    command: str = "convert {} out.sward"


PICTURE = "render {} --size 64x64 -o out.png"
MESH = "convert {} out.glb"
LEVEL_MESH = MESH + " --set export.skew=0"
ROWS = [Row(bulk.svg_elements, 10000), Row(bulk.svg_layers, 5000), Row(bulk.svg_classes, 2000),
        Row(bulk.svg_uses, 5000), Row(bulk.svg_curves, 1000), Row(bulk.tmx_objects, 5000),
        Row(bulk.tiled_json_layers, 5000), Row(bulk.rings, 1000, LEVEL_MESH),
        Row(bulk.nested_rings, 500, LEVEL_MESH), Row(bulk.level_paths, 3000, LEVEL_MESH),
        Row(bulk.narrow_gaps, 500, LEVEL_MESH),
        Row(bulk.level_settings, 5000), Row(bulk.gltf_nodes, 10000, MESH),
        Row(bulk.gltf_chain, 10000, "convert {} out.pod"),
        Row(bulk.gltf_materials, 2000, "convert {} out.obj"), Row(bulk.gltf_images, 1000, MESH),
        Row(bulk.gltf_images, 500, "convert {} out.obj"), Row(bulk.gltf_materials, 10000, PICTURE),
        Row(bulk.gltf_nodes, 10000, "pick {} --ray 0,0,1,0,0,-1"),
        Row(bulk.gltf_materials, 2000, "layout {} -o out.svg"),
        Row(bulk.gltf_images, 1000, "info {}"), Row(bulk.obj_faces, 20000, MESH),
        Row(bulk.obj_objects, 2000, MESH), Row(bulk.obj_materials, 300, MESH),
        Row(bulk.obj_missing_textures, 200, "info {}"), Row(bulk.collada_nodes, 2000, MESH),
        Row(bulk.obj_textures, 500, "info {}"), Row(bulk.stacked_rings, 10000, "info {}"),
        Row(bulk.hatching, 3000), Row(bulk.pod_meshes, 2000, "convert {} out.pod"),
        Row(bulk.settings_lines, 50000, "info {} --settings a.settings"),
        Row(bulk.shader_includes, 100, "settings --shaders shaders"),
        Row(bulk.heightmap, 256 * 256, "convert {} out.swvox"), Row(bulk.world_chunks, 50, MESH)]


def cost(row: Row, count: int) -> tuple[float, float]:
    """The least seconds and megabytes of a few runs."""
    with tempfile.TemporaryDirectory() as folder:
        files = row.make(count)
        for name, content in files.items():
            file = Path(folder, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        words = row.command.format(next(iter(files))).split()
        runs = []
        for _ in range(RUNS):
            done = subprocess.run([sys.executable, "-SIc", METER, SWARD, *words], cwd=folder,
                                  env=environment(), capture_output=True, text=True,
                                  stdin=subprocess.DEVNULL)
            assert done.returncode == 0, f"{words}: {done.stderr[-500:]}"
            runs.append([float(word) for word in done.stdout.split()])
    seconds, megabytes = map(min, zip(*runs))
    return seconds, megabytes


def name_of(row: Row) -> str:
    words = row.command.split()
    return " ".join([row.make.__name__, words[2][3:] if words[0] == "convert" else words[0]])


def measure(row: Row) -> bool:
    if row.make.__name__.startswith(("obj", "collada")) and not has_assimp():
        print(f"{name_of(row):30}skipped: sward was built without assimp")
        return True
    start, usual, large = (cost(row, count) for count in (1, row.usual, 10 * row.usual))
    time, memory = ((large[i] - start[i]) / max(usual[i] - start[i], least, start[i] / 4)
                    for i, least in enumerate((LEAST_SECONDS, LEAST_MEGABYTES)))
    met = time <= MOST_TIME and memory <= MOST_MEMORY
    print(f"{name_of(row):30}{row.usual:7}{usual[0]:7.2f}{large[0]:7.2f}{time:7.1f}"
          f"{usual[1]:7.0f}{large[1]:7.0f}{memory:7.1f}{'' if met else '  MISSED'}", flush=True)
    return met


def main() -> int:
    print(f"growth: at most {MOST_TIME} in time and {MOST_MEMORY} in memory")
    print(f"{'':30}  usual   s 1x  s 10x  ratio  MB 1x MB 10x  ratio")
    rows = [row for row in ROWS if any(word in name_of(row) for word in sys.argv[1:] or [""])]
    return not all([measure(row) for row in rows])


if __name__ == "__main__":
    sys.exit(main())
