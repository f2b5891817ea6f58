/* ray_timer TRIANGLES makes a bumpy torus, and reads the names of jobs from stdin: build, camera or
 * random. It does each with Embree and then with sward/pick.h, and prints their milliseconds, the
 * rays, Embree's hits, and the rays on which the two disagree. */
#include <embree3/rtcore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/base/space.h"
#include "sward/pick.h"

#include "../tools/require.h"
#include "processor_time.h"

enum { VIEW_SIDE = 512, RAYS = VIEW_SIDE * VIEW_SIDE };

#define TUBE_RADIUS 0.4
#define BUMP_HEIGHT 0.03
#define SAME_DISTANCE 1e-4F

typedef struct timer {
    float *positions;
    uint32_t *indices;
    size_t vertex_count, triangle_count;
    RTCDevice device;
    RTCScene scene;
    sward_pick_mesh *mesh;
    sward_ray rays[RAYS];
    float distances[2][RAYS]; /* Embree's and ours; 0 for a miss */
} timer;

static void make_torus(timer *t, double triangles) {
    const uint32_t round_tube = (uint32_t)ceil(sqrt(triangles) / 2);
    const uint32_t round_ring = 2 * round_tube;
    t->vertex_count = (size_t)round_ring * round_tube;
    t->triangle_count = 2 * t->vertex_count;
    t->positions = sward_alloc(t->vertex_count + 1, 3 * sizeof(float)); /* Embree reads past them */
    t->indices = sward_alloc(t->triangle_count + 1, 3 * sizeof(uint32_t));
    REQUIRE(t->positions && t->indices);
    for (uint32_t i = 0; i < t->vertex_count; i++) {
        const uint32_t ring = i / round_tube;
        const double u = 2 * SWARD_PI * ring / round_ring;
        const double v = 2 * SWARD_PI * (i % round_tube) / round_tube;
        const double radius = TUBE_RADIUS + BUMP_HEIGHT * sin(23 * u) * sin(17 * v);
        const double out = 1 + radius * cos(v);
        sward_vec3_store((sward_vec3){out * cos(u), radius * sin(v), out * sin(u)},
                         t->positions + (size_t)3 * i);
        const uint32_t beside = ring * round_tube + (i + 1) % round_tube;
        const uint32_t next = (i + round_tube) % t->vertex_count;
        const uint32_t quad[] = {i,    beside, next,
                                 next, beside, (beside + round_tube) % t->vertex_count};
        memcpy(t->indices + SWARD_COUNT(quad) * i, quad, sizeof quad);
    }
}

static void build_peer(timer *t) {
    t->scene = rtcNewScene(t->device);
    RTCGeometry mesh = rtcNewGeometry(t->device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, t->positions, 0,
                               3 * sizeof(float), t->vertex_count);
    rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, t->indices, 0,
                               3 * sizeof(uint32_t), t->triangle_count);
    rtcCommitGeometry(mesh);
    rtcAttachGeometry(t->scene, mesh);
    rtcReleaseGeometry(mesh);
    rtcCommitScene(t->scene);
}

static void time_build(timer *t) {
    if (t->scene)
        rtcReleaseScene(t->scene);
    sward_pick_mesh_destroy(t->mesh);
    const sward_pick_geometry geometry = {.positions = t->positions,
                                          .vertex_count = t->vertex_count,
                                          .indices32 = t->indices,
                                          .index_count = 3 * t->triangle_count};
    const double start = processor_milliseconds();
    build_peer(t);
    const double middle = processor_milliseconds();
    sward_pick_mesh_create(&geometry, NULL, &t->mesh, NULL);
    const double end = processor_milliseconds();
    REQUIRE(t->mesh && rtcGetDeviceError(t->device) == RTC_ERROR_NONE);
    printf("%f %f 0 0 0\n", middle - start, end - middle);
}

static sward_ray ray_of(sward_vec3 origin, sward_vec3 direction) {
    const sward_vec3 unit = sward_vec3_unit(direction);
    return (sward_ray){{origin.x, origin.y, origin.z}, {unit.x, unit.y, unit.z}, 0, INFINITY};
}

static void make_camera_rays(timer *t) {
    const sward_transform eye =
        sward_transform_looking((sward_vec3){0, 2, 2.5F}, (sward_vec3){0}, (sward_vec3){0, 1, 0});
    for (size_t i = 0; i < RAYS; i++) {
        const size_t row = i / VIEW_SIDE;
        const sward_vec3 own = {(i % VIEW_SIDE + 0.5F) / VIEW_SIDE - 0.5F,
                                0.5F - (row + 0.5F) / VIEW_SIDE, -1};
        t->rays[i] = ray_of(eye.origin, sward_transform_vector(&eye, own));
    }
}

static sward_vec3 random_point(uint32_t *seed) {
    float xyz[3];
    for (size_t i = 0; i < 3; i++)
        xyz[i] = sward_hash(++*seed) * 2.0 / UINT32_MAX - 1;
    return sward_vec3_of(xyz);
}

/* From all round the torus to anywhere in its box. */
static void make_random_rays(timer *t) {
    uint32_t seed = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const sward_vec3 origin = sward_vec3_scale(sward_vec3_unit(random_point(&seed)), 3);
        const sward_vec3 p = random_point(&seed);
        const sward_vec3 target = {p.x * (1 + TUBE_RADIUS), p.y * TUBE_RADIUS,
                                   p.z * (1 + TUBE_RADIUS)};
        t->rays[i] = ray_of(origin, sward_vec3_sub(target, origin));
    }
}

static float cast_peer(const timer *t, const sward_ray *ray) {
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    struct RTCRayHit cast;
    cast.ray = (struct RTCRay){.org_x = ray->origin[0],
                               .org_y = ray->origin[1],
                               .org_z = ray->origin[2],
                               .dir_x = ray->direction[0],
                               .dir_y = ray->direction[1],
                               .dir_z = ray->direction[2],
                               .tfar = ray->max_distance,
                               .mask = UINT32_MAX};
    cast.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(t->scene, &context, &cast);
    return cast.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : cast.ray.tfar;
}

static void time_rays(timer *t, void (*make_rays)(timer *)) {
    REQUIRE(t->mesh);
    make_rays(t);
    const double start = processor_milliseconds();
    for (size_t i = 0; i < RAYS; i++)
        t->distances[0][i] = cast_peer(t, &t->rays[i]);
    const double middle = processor_milliseconds();
    for (size_t i = 0; i < RAYS; i++) {
        sward_pick_hit hit;
        t->distances[1][i] =
            sward_pick_mesh_nearest(t->mesh, &t->rays[i], NULL, &hit) ? hit.distance : 0;
    }
    const double end = processor_milliseconds();
    size_t hits = 0;
    size_t disagreements = 0;
    for (size_t i = 0; i < RAYS; i++) {
        hits += t->distances[0][i] > 0;
        disagreements += fabsf(t->distances[0][i] - t->distances[1][i]) > SAME_DISTANCE;
    }
    printf("%f %f %d %zu %zu\n", middle - start, end - middle, RAYS, hits, disagreements);
}

int main(int argc, char **argv) {
    static timer t;
    REQUIRE(argc == 2);
    make_torus(&t, strtod(argv[1], NULL));
    t.device = rtcNewDevice("threads=1");
    REQUIRE(t.device);
    for (char job[16]; scanf("%15s", job) == 1; fflush(stdout)) {
        if (!strcmp(job, "build"))
            time_build(&t);
        else
            time_rays(&t, strcmp(job, "camera") ? make_random_rays : make_camera_rays);
    }
    return EXIT_SUCCESS;
}
