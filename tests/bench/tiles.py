"""Opening a large tile map, against one with a tenth of the cells."""
import sys
from statistics import median

from bench.growth import Row, cost
from bench.heightmap import report
from support import bulk

RUNS = 3


def main() -> int:
    row = Row(bulk.tile_caves, 632 ** 2, "info {}")
    pairs = [(cost(row, 2000 ** 2)[0], cost(row, row.usual)[0]) for _ in range(RUNS)]
    detail = " / ".join(f"{median(seconds):.2f}" for seconds in zip(*pairs)) + " s"
    return not report("tiles: 2000x2000 map / 632x632", detail,
                      median(large / small for large, small in pairs), 13)


if __name__ == "__main__":
    sys.exit(main())
