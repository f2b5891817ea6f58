"""Says whether each shader will run on a Raspberry Pi or an old phone, and at what cost."""
import argparse
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Optional

from compilers import GPUS, CompilerError, Variant, compile_variants
from emulation import ROOT

COLUMNS = ("vertex", "fragment", "threads", "cycles", "spills")

WIDEST_NAME = 64  # a longer one gets a line of its own


def row(name: str, width: int, cells: tuple) -> str:
    start = name if len(name) <= width else f"{name}\n  {'':{width}}"
    return f"  {start:{width}}" + "".join(f"{'-' if cell is None else cell:>9}" for cell in cells)


def table(gpu: str, variants: list[Variant]) -> str:
    width = min(max(len(variant.name) for variant in variants), WIDEST_NAME)
    lines = [f"{gpu} ({GPUS[gpu]}): instructions a vertex and a fragment", row("", width, COLUMNS)]
    for variant in variants:
        if variant.failure:
            lines.append(f"  {variant.name:{width}} FAILS: {variant.failure}")
            continue
        code = variant.fragment
        spills = None if code.spills is None else variant.spills
        lines.append(row(variant.name, width, (variant.vertex.instructions, code.instructions,
                                               code.threads, code.cycles, spills)))
    return "\n".join(lines)


def dearest(variants: list[Variant]) -> Optional[Variant]:
    return max(variants, key=lambda variant: variant.fragment.instructions, default=None)


def verdict(gpu: str, variants: list[Variant]) -> str:
    if failed := [variant for variant in variants if variant.failure]:
        shaders = ", ".join(dict.fromkeys(variant.shader for variant in failed))
        return (f"{GPUS[gpu]}: WILL NOT RUN. "
                f"{len(failed)} of {len(variants)} variants fail, in {shaders}.")
    lines = [f"{GPUS[gpu]}: will run. {len(variants)} of {len(variants)} variants compile."]
    if low := dearest([variant for variant in variants if "LOW_QUALITY" in variant.defines]):
        lines.append(f"The dearest at low quality is {low.name}, "
                     f"at {low.fragment.instructions} instructions a fragment.")
    if spilling := sum(variant.spills > 0 for variant in variants):
        lines.append(f"{spilling} of them spill registers to memory, which is slow.")
    return "\n  ".join(lines)


def check_folder(own: Path) -> None:
    """The wrong folder would get the stock shaders' verdict."""
    if own.is_file() and own.suffix.lower() in (".frag", ".glsl", ".fs", ".fsh"):
        return
    if not own.is_dir():
        sys.exit(f"{own}: there is no such folder or shader")
    stock = ROOT / "shaders"
    if not any((own / file.relative_to(stock)).is_file() for file in stock.rglob("*.glsl")):
        sys.exit(f"{own}: no file here replaces a stock shader, as {own}/terrain/sky.glsl would")


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shaders", default="", type=os.path.expanduser,
                        help="files here replace the stock shaders; or one toy or post pass")
    parser.add_argument("--gpus", nargs="+", choices=GPUS, default=list(GPUS))
    parser.add_argument("--only", default="", help="the variants whose names have these words")
    parser.add_argument("--json", type=Path, help="also write the counts to this file")
    arguments = parser.parse_args()
    if arguments.shaders:
        check_folder(Path(arguments.shaders))
    return arguments


def main() -> int:
    arguments = read_arguments()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(arguments.gpus, pool.map(
            lambda gpu: compile_variants(gpu, arguments.shaders, arguments.only.split()),
            arguments.gpus)))
    if not all(results.values()):
        sys.exit(f"No shader has a variant with '{arguments.only}' in its name.")
    for gpu, variants in results.items():
        print(table(gpu, variants), end="\n\n")
    for gpu, variants in results.items():
        print(verdict(gpu, variants))
    if arguments.json:
        counts = {gpu: [asdict(each) for each in variants] for gpu, variants in results.items()}
        arguments.json.write_text(json.dumps(counts, indent=1) + "\n")
    return int(any(variant.failure for variants in results.values() for variant in variants))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CompilerError, OSError) as error:
        sys.exit(str(error))
