"""What the garden costs a Pi 3 at low quality."""
import os

import numpy as np

from support.pi import garden_variants
from support.program import ProgramTest

BUDGET = 130  # fragment instructions a pixel of the model


class ModelCost(ProgramTest):
    def test_the_default_view_is_within_the_budget(self) -> None:
        costs, pixels = zip(*sorted((variant.fragment.instructions, count)
                                    for variant, count in garden_variants(self, "1280x720")))
        self.assertGreater(sum(pixels), 200000)
        average = np.average(costs, weights=pixels)
        figures = f"the garden on vc4: {average:.1f} instructions a pixel, from " + ", ".join(
            f"{count / sum(pixels):.1%} at {cost}" for cost, count in zip(costs, pixels))
        if "SWARD_FIGURES" in os.environ:
            print(figures)
        self.assertLessEqual(average, BUDGET, figures)
