#include "lib/texture/cube.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"
#include "lib/texture/cube_sampling.h"

/* Where the faces are in a picture that is a grid of square cells. */
typedef struct net {
    int32_t columns, rows;
    struct {
        int32_t column, row;
        bool is_upside_down;
    } cells[SWARD_CUBE_FACES];
} net;

static const net nets[] = {
    {4,
     3,
     {{2, 1, false}, {0, 1, false}, {1, 0, false}, {1, 2, false}, {1, 1, false}, {3, 1, false}}},
    {3,
     4,
     {{2, 1, false}, {0, 1, false}, {1, 0, false}, {1, 2, false}, {1, 1, false}, {1, 3, true}}},
    {6,
     1,
     {{0, 0, false}, {1, 0, false}, {2, 0, false}, {3, 0, false}, {4, 0, false}, {5, 0, false}}},
    {1,
     6,
     {{0, 0, false}, {0, 1, false}, {0, 2, false}, {0, 3, false}, {0, 4, false}, {0, 5, false}}},
};

bool sward_cube_create(int32_t side, sward_cube *cube, sward_error *error) {
    *cube = (sward_cube){0};
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        if (!sward_image_create(side, side, &cube->faces[face], error)) {
            sward_cube_destroy(cube);
            return false;
        }
    }
    return true;
}

void sward_cube_destroy(sward_cube *cube) {
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
        sward_image_destroy(&cube->faces[face]);
}

static bool fold(const sward_image *picture, const net *n, sward_cube *cube, sward_error *error) {
    const int32_t side = picture->width / n->columns;
    if (!sward_cube_create(side, cube, error))
        return false;
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        for (int32_t y = 0; y < side; y++)
            memcpy(sward_image_at(&cube->faces[face], 0, y),
                   sward_image_at(picture, n->cells[face].column * side,
                                  n->cells[face].row * side + y),
                   (size_t)side * 4);
        if (n->cells[face].is_upside_down)
            sward_cube_turn_face(&cube->faces[face], 2);
    }
    return true;
}

/* Its middle is ahead, along the world's -z. */
static bool unwrap(const sward_image *panorama, sward_cube *cube, sward_error *error) {
    const int32_t side = (panorama->height + 1) / 2;
    if (!sward_cube_create(side, cube, error))
        return false;
    sward_light_table table;
    sward_light_table_fill(&table);
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        for (int32_t y = 0; y < side; y++) {
            for (int32_t x = 0; x < side; x++) {
                const sward_vec3 d = sward_cube_direction((sward_cube_place){
                    face, ((float)x + 0.5F) / (float)side, ((float)y + 0.5F) / (float)side});
                const float u = 0.5F + atan2f(d.x, -d.z) / (float)(2 * SWARD_PI);
                const float v = atan2f(sqrtf(d.x * d.x + d.z * d.z), d.y) / (float)SWARD_PI;
                sward_light_write(&table, sward_light_sample(&table, panorama, u, v, true),
                                  sward_image_at(&cube->faces[face], x, y));
            }
        }
    }
    return true;
}

bool sward_cube_from_picture(const sward_image *picture, sward_cube *cube, sward_error *error) {
    *cube = (sward_cube){0};
    for (size_t i = 0; i < SWARD_COUNT(nets); i++)
        if (picture->width * nets[i].rows == picture->height * nets[i].columns)
            return fold(picture, &nets[i], cube, error);
    if (picture->width / 2 == picture->height)
        return unwrap(picture, cube, error);
    return SWARD_FAIL(error,
                      "it is %dx%d, but a sky in one picture is a cross (4:3 or 3:4), a strip (6:1 "
                      "or 1:6) or a panorama (2:1)",
                      picture->width, picture->height);
}

static void resize_face(const sward_light_table *table, const sward_image *from, sward_image *to) {
    const int32_t taps = (from->width + to->width - 1) / to->width; /* each way, in a new texel */
    const float step = 1 / (float)(to->width * taps);
    for (int32_t y = 0; y < to->height; y++) {
        for (int32_t x = 0; x < to->width; x++) {
            double sum[3] = {0};
            for (int32_t i = 0; i < taps * taps; i++) {
                const int32_t tap[2] = {x * taps + i % taps, y * taps + i / taps};
                const sward_vec3 light =
                    sward_light_sample(table, from, ((float)tap[0] + 0.5F) * step,
                                       ((float)tap[1] + 0.5F) * step, false);
                sum[0] += light.x;
                sum[1] += light.y;
                sum[2] += light.z;
            }
            const sward_vec3 total = {(float)sum[0], (float)sum[1], (float)sum[2]};
            sward_light_write(table, sward_vec3_scale(total, 1 / (float)(taps * taps)),
                              sward_image_at(to, x, y));
        }
    }
}

bool sward_cube_resize(sward_cube *cube, int32_t side, sward_error *error) {
    sward_cube resized;
    if (cube->faces[0].width == side)
        return true;
    if (!sward_cube_create(side, &resized, error))
        return false;
    sward_light_table table;
    sward_light_table_fill(&table);
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
        resize_face(&table, &cube->faces[face], &resized.faces[face]);
    sward_cube_destroy(cube);
    *cube = resized;
    return true;
}
