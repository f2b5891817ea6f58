/* The triangles of marching cubes (Lorensen and Cline, 1987) for each of a cell's 256 cases.
 *
 * Corner c of a cell is at (c & 1, c >> 1 & 1, c >> 2), and bit c of a case is set if it is solid.
 * An edge is named 3 * its lower corner + its axis. */
#ifndef SWARD_VOXEL_CASES_H
#define SWARD_VOXEL_CASES_H

#include <stdint.h>

enum { SWARD_CASES = 256, SWARD_EDGE_NAMES = 24 };

typedef struct sward_case {
    uint8_t count;     /* of edges: three a triangle */
    uint8_t edges[15]; /* anticlockwise as seen from the air */
} sward_case;

void sward_cases_generate(sward_case cases[SWARD_CASES]);

#endif
