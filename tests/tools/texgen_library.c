/* What sward_texgen_apply() makes of vertices. It reads and writes as texgen_oracle.c does. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "sward/texgen.h"

int main(void) {
    for (int32_t head[2]; fread(head, sizeof head, 1, stdin) == 1;) {
        sward_texgen texgen = {.mode = (sward_texgen_mode)head[0]};
        const size_t count = (size_t)head[1];
        float(*vertices)[6] = calloc(count, sizeof *vertices);
        float(*made)[4] = calloc(count, sizeof *made);
        size_t written = 0;
        if (vertices && made && fread(texgen.planes, sizeof texgen.planes, 1, stdin) == 1 &&
            fread(texgen.matrix, sizeof texgen.matrix, 1, stdin) == 1 &&
            fread(vertices, sizeof *vertices, count, stdin) == count) {
            sward_texgen_apply(&texgen, count, *vertices, sizeof *vertices, *vertices + 3,
                               sizeof *vertices, *made, sizeof *made, 4);
            written = fwrite(made, sizeof *made, count, stdout);
        }
        free(vertices);
        free(made);
        if (written != count)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
