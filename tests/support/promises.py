"""The defines with which the model's surface is told what a material does without."""
import re

import numpy as np

from support.program import ROOT, ProgramTest

PROMISES = re.findall(r"X\((\w+)\)", (ROOT / "src/scenes/model/material.h").read_text())
NAMES = ["CUTOUT", *PROMISES]


def put_deaf_shaders(test: ProgramTest, folder: str) -> None:
    """The stock ones, with other names in place of the promises."""
    for file in (ROOT / "shaders/model").glob("*.glsl"):
        test.put(f"{folder}/model/{file.name}",
                 re.sub(rf"\b({'|'.join(PROMISES)})\b", r"NEVER_\1", file.read_text()))


def pixels_by_defines(test: ProgramTest, *words: object, **options: object) -> dict[tuple, int]:
    """How many pixels of a picture the surface draws under each set of NAMES."""
    bits = "".join(f"#ifdef {name}\ngl_FragColor[{i // 8}] += {1 << i % 8}.0 / 255.0;\n#endif\n"
                   for i, name in enumerate([*NAMES, "FRAGMENT"]))
    test.put("probe/model/surface.glsl", "#define main stock_main\n" +
             (ROOT / "shaders/model/surface.glsl").read_text() +
             "#undef main\nvoid main() {\nstock_main();\n#ifdef FRAGMENT\n"
             f"gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);\n{bits}#endif\n}}\n")
    test.put("probe/model/sky.glsl", (ROOT / "shaders/model/sky.glsl").read_text().replace(
        "gl_FragColor = ", "gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0) + 0.0 * "))
    seen = test.render(*words, "--shaders=probe", **options)[..., :3] @ (1, 1 << 8, 1 << 16)
    return {tuple(name for i, name in enumerate(NAMES) if code >> i & 1): count
            for code, count in zip(*np.unique(seen[seen > 0], return_counts=True))}
