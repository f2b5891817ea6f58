"""The mesher against VTK's Flying Edges with normals, one thread each. Each figure is a median of
ratios of processor time, from runs that were made back to back on one core."""
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter
from vtkmodules.util.numpy_support import numpy_to_vtk
from vtkmodules.vtkCommonCore import vtkSMPTools
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkFiltersCore import vtkFlyingEdges3D

from support.program import BUILD, SHARED

WORKLOADS = SHARED / "tools/workloads.py"
RUNS, DABS, RUNS_A_DAB = 41, 40, 7
# Having freed large arrays, this process keeps its pages, so the peer never waits for the kernel to
# clear new ones. These make glibc do the same for the timer.
KEEP_PAGES = {"MALLOC_TRIM_THRESHOLD_": str(64 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}
Voxels = NDArray[np.uint8]


class Run(NamedTuple):
    milliseconds: float
    triangles: float
    mixed: float = 0
    chunks: float = 0


class Mesher:
    def __init__(self, folder: Path, density: Voxels, material: Voxels) -> None:
        file = folder / "voxels"
        np.stack([density, material]).tofile(file)
        self.program = subprocess.Popen(
            [BUILD / "tests/bench/voxel_timer", str(len(density)), file], text=True, bufsize=1,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | KEEP_PAGES)

    def run(self, job: str) -> Run:
        self.program.stdin.write(job + "\n")
        return Run(*map(float, self.program.stdout.readline().split()))

    def close(self) -> None:
        self.program.communicate()


class FlyingEdges:
    def __init__(self, density: Voxels | NDArray[np.float32]) -> None:
        image = vtkImageData()
        image.SetDimensions(*density.shape)
        image.GetPointData().SetScalars(numpy_to_vtk(density.ravel(), deep=True))
        self.filter = vtkFlyingEdges3D()
        self.filter.SetInputData(image)
        self.filter.SetValue(0, 127.5)
        self.filter.ComputeNormalsOn()
        self.filter.ComputeScalarsOff()

    def run(self) -> Run:
        self.filter.GetOutput().ReleaseData()
        self.filter.Modified()
        start = time.thread_time()
        self.filter.Update()
        return Run(1000 * (time.thread_time() - start), self.filter.GetOutput().GetNumberOfPolys())


def workload(folder: Path, kind: str, side: int) -> Voxels:
    file = folder / "density"
    subprocess.run([sys.executable, WORKLOADS, kind, str(side), file], check=True)
    return np.fromfile(file, np.uint8).reshape(side, side, side)


def patches(side: int) -> Voxels:
    """Four materials, each where its own smooth noise is the highest."""
    noise = np.random.default_rng(1).normal(size=(4, side, side, side)).astype(np.float32)
    smooth = gaussian_filter(noise, (0, 5, 5, 5), mode="wrap")
    return smooth.argmax(axis=0).astype(np.uint8)


def report(name: str, detail: str, speed: float, target: float) -> bool:
    met = speed >= target
    print(f"{name:32}{detail:56}{speed:6.1f} times as fast, at least {target:<3g}"
          f"{'' if met else 'MISSED'}", flush=True)
    return met


def race(mesher: Mesher, peer: FlyingEdges, job: str, runs: int) -> tuple[float, Run, Run]:
    """Returns how many times as fast the mesher is, and the median run of each."""
    theirs, ours = zip(*[(peer.run(), mesher.run(job)) for _ in range(runs)])
    speed = median(b.milliseconds / a.milliseconds for a, b in zip(ours, theirs))
    return speed, sorted(ours)[runs // 2], sorted(theirs)[runs // 2]


def race_volume(name: str, mesher: Mesher, density: Voxels, target: float) -> bool:
    speed, ours, theirs = race(mesher, FlyingEdges(density), "volume", RUNS)
    # Whole chunks have one more layer of cells than the peer is timed on.
    same_cells = FlyingEdges(np.pad(density, (0, 1), "edge")).run()
    assert abs(ours.triangles / same_cells.triangles - 1) < 0.01
    assert ours.triangles >= theirs.triangles
    detail = (f"{ours.milliseconds:.3f} / {theirs.milliseconds:.3f} ms, "
              f"{ours.triangles:.0f} / {theirs.triangles:.0f} triangles")
    if ours.mixed:
        detail += f", {ours.mixed / ours.triangles:.0%} mixed"
    return report(name, detail, speed, target)


def race_grids(name: str, mesher: Mesher, density: Voxels) -> list[bool]:
    """sward/voxel.h on the same array as the peer, to one welded mesh of floats."""
    met = []
    for job, values, target in ("bytes", density, 2), ("floats", density.astype(np.float32), 1):
        speed, ours, theirs = race(mesher, FlyingEdges(values), job, RUNS)
        assert abs(ours.triangles / theirs.triangles - 1) < 0.01
        detail = (f"{ours.milliseconds:.3f} / {theirs.milliseconds:.3f} ms, "
                  f"{ours.triangles:.0f} / {theirs.triangles:.0f} triangles")
        met.append(report(f"{name}, array of {job}", detail, speed, target))
    return met


def race_dabs(name: str, mesher: Mesher, density: Voxels) -> list[bool]:
    peer = FlyingEdges(density)
    dabs = sorted(race(mesher, peer, f"dab{seed}", RUNS_A_DAB) for seed in range(DABS))
    assert any(ours.chunks == 8 for _, ours, _ in dabs)
    return [report(f"dab, {name}, {rank} of {DABS}",
                   f"{ours.milliseconds:.3f} / {theirs.milliseconds:.3f} ms, "
                   f"{ours.chunks:.0f} chunks", speed, 20)
            for rank, (speed, ours, theirs) in (("median", dabs[DABS // 2]), ("worst", dabs[0]))]


def race_workload(folder: Path, kind: str, material: Voxels) -> list[bool]:
    side = len(material)
    density = workload(folder, kind, side)
    met = []
    for name, ids, target in ("1 material", 0 * material, 3), ("4 materials", material, 2):
        mesher = Mesher(folder, density, ids)
        met.append(race_volume(f"{kind} {side}, {name}", mesher, density, target))
        if not ids.any():
            met += race_grids(f"{kind} {side}", mesher, density)
        if (kind, side) == ("ground", 128):
            met += race_dabs(name, mesher, density)
        mesher.close()
    return met


def main() -> int:
    if not WORKLOADS.exists():
        print(f"Skipped the mesher's benchmarks: there is no {WORKLOADS}")
        return 0
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    vtkSMPTools.SetBackend("Sequential")
    assert vtkSMPTools.GetEstimatedNumberOfThreads() == 1
    material = patches(128)
    met = []
    with tempfile.TemporaryDirectory() as name:
        for kind in "ground", "caves":
            for side in 32, 64, 128:
                met += race_workload(Path(name), kind, material[:side, :side, :side])
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
