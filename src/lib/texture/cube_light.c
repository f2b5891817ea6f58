/* The light that a sky box gives. */
#include "lib/base/scalar.h"
#include "lib/texture/cube_sampling.h"

enum {
    PATCHES_A_SIDE = 8,
    PATCHES = SWARD_CUBE_FACES * PATCHES_A_SIDE * PATCHES_A_SIDE,
    SAMPLES_A_SIDE = 16, /* of a patch */
    BLURRED_SIDE = 32,
    HALF_ROUGH_SQUARINGS = 4, /* of the cosine, which narrow its lobe to about 17 degrees */
};

/* A part of the sky that is small enough to light from one direction. */
typedef struct patch {
    sward_vec3 direction, light;
    float solid_angle;
} patch;

static sward_vec3 mean_light(const sward_light_table *table, const sward_image *face,
                             int32_t column, int32_t row) {
    const int32_t halves = 2 * PATCHES_A_SIDE * SAMPLES_A_SIDE;
    sward_vec3 sum = {0};
    for (int32_t j = row * SAMPLES_A_SIDE; j < (row + 1) * SAMPLES_A_SIDE; j++) {
        for (int32_t i = column * SAMPLES_A_SIDE; i < (column + 1) * SAMPLES_A_SIDE; i++) {
            const uint8_t *texel = sward_image_at(face, (2 * i + 1) * face->width / halves,
                                                  (2 * j + 1) * face->height / halves);
            sum = sward_vec3_add(sum, sward_light_read(table, texel));
        }
    }
    return sward_vec3_scale(sum, 1.0F / (SAMPLES_A_SIDE * SAMPLES_A_SIDE));
}

static void find_patches(const sward_light_table *table, const sward_cube *cube,
                         patch patches[PATCHES]) {
    for (int32_t i = 0; i < PATCHES; i++) {
        const int32_t column = i % PATCHES_A_SIDE;
        const int32_t row = i / PATCHES_A_SIDE % PATCHES_A_SIDE;
        const int32_t face = i / (PATCHES_A_SIDE * PATCHES_A_SIDE);
        const sward_vec3 towards = sward_cube_direction((sward_cube_place){
            face, ((float)column + 0.5F) / PATCHES_A_SIDE, ((float)row + 0.5F) / PATCHES_A_SIDE});
        const float distance = sward_vec3_length(towards);
        patches[i] =
            (patch){sward_vec3_unit(towards), mean_light(table, &cube->faces[face], column, row),
                    1 / (distance * distance * distance)};
    }
}

/* The mean light round a unit vector, weighted by a power of the cosine. */
SWARD_INLINE sward_vec3 gather(const patch patches[PATCHES], sward_vec3 axis, int32_t squarings) {
    /* The powers of a smaller one count for nothing, and are slow when they underflow. */
    const float least_cosine = squarings ? 0.5F : 0;
    sward_vec3 sum = {0};
    float total = 0;
    for (int32_t i = 0; i < PATCHES; i++) {
        float weight = sward_vec3_dot(patches[i].direction, axis);
        if (weight <= least_cosine)
            continue;
        for (int32_t k = 0; k < squarings; k++)
            weight *= weight;
        weight *= patches[i].solid_angle;
        sum = sward_vec3_add(sum, sward_vec3_scale(patches[i].light, weight));
        total += weight;
    }
    return sward_vec3_scale(sum, 1 / total);
}

bool sward_cube_blur(const sward_cube *cube, sward_cube *blurred, sward_error *error) {
    if (!sward_cube_create(BLURRED_SIDE, blurred, error))
        return false;
    sward_light_table table;
    patch patches[PATCHES];
    sward_light_table_fill(&table);
    find_patches(&table, cube, patches);
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        for (int32_t y = 0; y < BLURRED_SIDE; y++) {
            for (int32_t x = 0; x < BLURRED_SIDE; x++) {
                /* The outermost texels look along the very edge, as the next face's do. */
                const sward_vec3 axis = sward_vec3_unit(sward_cube_direction((sward_cube_place){
                    face, (float)x / (BLURRED_SIDE - 1), (float)y / (BLURRED_SIDE - 1)}));
                sward_light_write(&table, gather(patches, axis, HALF_ROUGH_SQUARINGS),
                                  sward_image_at(&blurred->faces[face], x, y));
            }
        }
    }
    return true;
}

void sward_cube_ambient(const sward_cube *cube, sward_vec3 ambient[SWARD_CUBE_FACES]) {
    static const sward_vec3 axes[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                      {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    sward_light_table table;
    patch patches[PATCHES];
    sward_light_table_fill(&table);
    find_patches(&table, cube, patches);
    for (int32_t i = 0; i < SWARD_CUBE_FACES; i++)
        ambient[i] = gather(patches, axes[i], 0);
}

/* Beyond the ball's rim is what the rim shows: the sky straight behind it. */
static sward_vec3 reflected_in_ball(float x, float y) {
    const float z_squared = sward_clampf(1 - x * x - y * y, 0, 1);
    const float z = sqrtf(z_squared);
    return (sward_vec3){2 * z * x, 2 * z * y, 2 * z_squared - 1};
}

bool sward_cube_sphere_map(const sward_cube *cube, int32_t side, sward_image *map,
                           sward_error *error) {
    if (!sward_image_create(side, side, map, error))
        return false;
    sward_light_table table;
    sward_light_table_fill(&table);
    for (int32_t y = 0; y < side; y++) {
        for (int32_t x = 0; x < side; x++) {
            const sward_cube_place place = sward_cube_place_of(reflected_in_ball(
                (float)(2 * x + 1) / (float)side - 1, 1 - (float)(2 * y + 1) / (float)side));
            sward_light_write(
                &table,
                sward_light_sample(&table, &cube->faces[place.face], place.u, place.v, false),
                sward_image_at(map, x, y));
        }
    }
    return true;
}
