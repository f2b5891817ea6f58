"""What the terrain scene costs a Pi 3: each shader's instructions, times the fragments it draws."""
import os

from support.pi import variants
from support.program import ROOT, ProgramTest
from support.themes import STOCK

BUDGET = 100  # instructions a screen pixel
SHADERS = "sky", "scenery", "fill", "border"
STEP = 25  # of red for each fragment, which is more than the background has


def probe(shader: str, is_counted: bool) -> str:
    """The stock shader, out of sight or else in one plane, where no fragment hides another. With
    no alpha, premultiplied blending adds."""
    place = "gl_Position.z = 0.0" if is_counted else "gl_Position = vec4(2.0, 2.0, 2.0, 1.0)"
    return ("#define main stock_main\n" + (ROOT / f"shaders/terrain/{shader}.glsl").read_text() +
            f"#undef main\n#ifdef VERTEX\nvoid main() {{ stock_main(); {place}; }}\n#else\n"
            f"void main() {{ gl_FragColor = vec4({STEP}.0 / 255.0, 0.0, 0.0, 0.0); }}\n#endif\n")


class TerrainCost(ProgramTest):
    def fragments_a_pixel(self, shader: str, theme: str) -> float:
        for each in SHADERS:
            self.put(f"probes/terrain/{each}.glsl", probe(each, each == shader))
        red = self.render("--shaders", "probes", "--set", "quality=low", "--es", 2,
                          "--set", f"theme={theme}", size="1280x720")[..., 0]
        self.assertTrue((STEP <= red.max() or shader == "sky") and red.max() < 255,
                        f"{shader} reaches {red.max()}")
        return (red // STEP).mean()

    def test_each_theme_at_low_quality_fits_vc4(self) -> None:
        """Hidden fragments count too, since vc4 tests depth early only without multisampling."""
        compiled = {each.shader: each for each in variants("vc4", "terrain/", "LOW_QUALITY")}
        self.assertEqual(set(compiled), {f"terrain/{shader}" for shader in SHADERS})
        for theme in STOCK:
            costs = {shader: (compiled[f"terrain/{shader}"].fragment.instructions,
                              self.fragments_a_pixel(shader, theme)) for shader in SHADERS}
            total = sum(instructions * share for instructions, share in costs.values())
            figures = f"{theme} on vc4: {total:.1f} instructions a pixel, from " + ", ".join(
                f"{shader} {count} x {share:.2f}" for shader, (count, share) in costs.items())
            if "SWARD_FIGURES" in os.environ:
                print(figures)
            self.assertGreaterEqual(sum(share for _, share in costs.values()), 1, figures)
            self.assertLessEqual(total, BUDGET, figures)
