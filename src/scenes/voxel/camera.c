#include "scenes/voxel/camera.h"

#include "lib/base/scalar.h"
#include "lib/voxel/land.h"
#include "lib/voxel/mesher.h"
#include "scenes/voxel/settings.h"

#define SEA_REACH 30           /* sizes of the world: the haze has hidden it by then */
#define RANGE_IN_HEIGHTS 24    /* of the eye, where that is further than voxel.range */
#define HAZE_SIZE 0.3F         /* the size that an endless world has for the haze, of its range */
#define WIDEST_PICTURE 1536    /* pixels: a world keeps the detail that it would need to fill one */
#define TALLEST_LOW 720        /* rows, past which low quality gains no detail */
#define ISLAND_CLEARANCE 18.0F /* keeps its peak and its shore from under the controls */

enum { COARSEST = 10 };

/* A box of one voxel, if it has no ground. */
static void find_bounds(const sward_world *world, vec3 bounds[2]) {
    sward_voxel_box extent;
    sward_world_bounds(world, &extent);
    for (size_t i = 0; i < 3; i++) {
        bounds[0][i] = (float)extent.low[i] - 0.5F;
        bounds[1][i] = (float)sward_max(extent.end[i], extent.low[i] + 1) - 0.5F;
    }
    if (world->source && bounds[1][1] == floorf(world->source->highest) + 0.5F)
        bounds[1][1] = roundf(world->source->highest * SWARD_POSITION_STEPS) / SWARD_POSITION_STEPS;
}

/* Home */

static float height_at(const sward_source *source, float x, float z) {
    return source->type->height(source, (int32_t)x, (int32_t)z);
}

/* Looks north over the lowest ground that has the highest behind it, near the origin. */
static void find_viewpoint(const sward_source *source, vec3 eye, vec3 target) {
    enum { STEPS = 6, APART = 5 };
    const sward_world_land *land = sward_land_of(source);
    const float step = 140 * land->width;
    float best = -HUGE_VALF;
    for (int32_t i = 0; i < (2 * STEPS + 1) * (2 * STEPS + 1); i++) {
        const int32_t row = i / (2 * STEPS + 1) - STEPS;
        const float x = step * (float)(i % (2 * STEPS + 1) - STEPS);
        const float z = step * (float)row;
        const float far = height_at(source, x, z - APART * step);
        float near = 0;
        for (int32_t k = 0; k < APART - 1; k++)
            near = fmaxf(near, height_at(source, x, z - (float)k * step));
        if (far - 2 * near <= best)
            continue;
        best = far - 2 * near;
        glm_vec3_copy((vec3){x, near + 70 * land->height + far / 5, z}, eye);
        glm_vec3_copy((vec3){x, far * 0.5F, z - APART * step}, target);
    }
    for (int32_t i = 0; i < 9; i++)
        eye[1] = fmaxf(eye[1], 20 + height_at(source, eye[0] + 20 * (float)(i % 3 - 1),
                                              eye[2] + 20 * floorf((float)i / 3 - 1)));
}

voxel_home voxel_home_of(const sward_world *world, bool is_island) {
    const sward_world_land *land = sward_land_of(world->source);
    voxel_home home = {.kind = land ? HOME_ON_LAND : is_island ? HOME_ON_ISLAND : HOME_ON_BOX};
    if (land) {
        find_viewpoint(world->source, home.points[0], home.points[1]);
        home.land = sward_mix_key(land->kind + 1U, land->seed);
    } else if (!is_island) {
        find_bounds(world, home.points);
    }
    return home;
}

/* The island's own box has empty corners, so a cross-section of it is framed instead. */
void voxel_home_suggest(const voxel_home *home, settings *all, const viewport *picture) {
    vec3 box[2];
    memcpy(box, home->points, sizeof box);
    if (home->kind == HOME_ON_ISLAND) {
        const float more =
            viewport_free_area(picture, all, &SET_CAMERA_EYE, &SET_CAMERA_TARGET).size[1] < 1
                ? ISLAND_CLEARANCE
                : 0;
        camera3d_frame(all, picture, (vec3[2]){{21, -8 - more, 172}, {275, 50 + more, 172}},
                       (vec3){-0.2F, 0.2F, 1});
    } else if (home->kind == HOME_ON_BOX) {
        camera3d_frame(all, picture, box, (vec3){-0.3F, 0.55F, 1});
    } else {
        camera3d_aim(all, picture, box[0], box[1]);
    }
}

/* A frame */

voxel_camera voxel_camera_of(const sward_world *world, const settings *all,
                             const viewport *picture) {
    voxel_camera camera = {0};
    vec3 bounds[2];
    find_bounds(world, bounds);
    camera.size = glm_aabb_size(bounds);
    if (sward_source_is_endless(world->source)) {
        const setting_value eye = settings_value(all, &SET_CAMERA_EYE);
        camera.range =
            (float)sward_clamp(RANGE_IN_HEIGHTS * eye.n[1], settings_number(all, &SET_VOXEL_RANGE),
                               SET_VOXEL_RANGE.max);
        camera.size = HAZE_SIZE * camera.range;
        for (size_t i = 0; i < 4; i++)
            bounds[i % 2][i & 2] = (float)eye.n[i & 2] + (i % 2 ? camera.range : -camera.range);
    }
    const bool has_sea = settings_index(all, &SET_SEA);
    camera3d_compute(&camera.lens, all, picture, bounds, has_sea ? SEA_REACH * camera.size : 0,
                     has_sea ? (float)settings_number(all, &SET_SEA_LEVEL) : 0);
    return camera;
}

sward_cell voxel_camera_anchor(const voxel_camera *camera, const sward_world *world) {
    const float *anchor = camera->lens.anchor;
    return (sward_cell){(int32_t)anchor[0] - world->origin.x, (int32_t)anchor[1] - world->origin.y,
                        (int32_t)anchor[2] - world->origin.z};
}

sward_world_camera voxel_camera_detail(const voxel_camera *camera, const settings *all,
                                       const viewport *picture) {
    camera3d lens = camera->lens;
    const double pixels = settings_number(all, &SET_VOXEL_DETAIL);
    const double rows = sward_min(picture->height * settings_number(all, &SET_RENDER_SCALE),
                                  settings_are_low(all) ? TALLEST_LOW : HUGE_VAL);
    const double voxel_pixels = rows / (2 * glm_vec3_norm(lens.up)); /* at a range of 1 */
    const double widest_cell = camera->size * pixels / WIDEST_PICTURE;
    sward_world_camera view = {
        .detail_range =
            pixels > 0 ? (float)sward_max(2 * voxel_pixels / pixels, 2 * SWARD_CHUNK) : HUGE_VALF,
        .range = camera->range > 0 ? camera->range : HUGE_VALF,
        .coarsest = camera->range > 0
                        ? COARSEST
                        : (int32_t)sward_clamp(log2(sward_max(widest_cell, 1)) + 0.5, 0, COARSEST),
        .memory_bytes = (size_t)settings_index(all, &SET_VOXEL_MEMORY) << 20,
        .is_still = true};
    for (size_t i = 0; i < 3; i++)
        view.eye[i] = (double)lens.anchor[i] + lens.eye[i];
    for (size_t side = 0; side < 4; side++)
        glm_vec3_copy(lens.planes[side], view.sides[side]);
    return view;
}
