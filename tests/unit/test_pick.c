/* sward/pick.h, against trying every triangle of every instance. */
#include "lib/base/scalar.h"
#include "rays.h"

enum { VERTICES = 240, TRIANGLES = 200, WIDTH = 5, HEIGHT = 3, ROW = 4 * WIDTH + 3 };
enum { INSTANCES = 40, MOST_HITS = 256 };

typedef struct vertex {
    float uv[2];
    uint32_t colour;
    sward_vec3 position;
} vertex;

/* What a game would keep. */
typedef struct model {
    vertex vertices[VERTICES];
    uint16_t indices[3 * TRIANGLES];
    uint8_t pixels[ROW * HEIGHT];
    sward_pick_material material;
    sward_pick_mesh *mesh;
} model;

static void scatter(model *m, uint32_t seed) {
    sward_vec3 centre = {0};
    for (size_t i = 0; i < VERTICES; i++) {
        centre = i % 6 ? centre : random_point(&seed, 1);
        m->vertices[i].position = sward_vec3_add(centre, random_point(&seed, 0.4F));
    }
}

static sward_pick_geometry geometry_of(const model *m) {
    return (sward_pick_geometry){&m->vertices->position.x,
                                 sizeof(vertex),
                                 m->vertices->uv,
                                 sizeof(vertex),
                                 VERTICES,
                                 m->indices,
                                 NULL,
                                 SWARD_COUNT(m->indices)};
}

/* Fans of five triangles over six vertices, with UVs far outside the image. */
static void fill_model(model *m, uint32_t seed) {
    *m = (model){.material = sward_pick_material_defaults()};
    m->material.texture = (sward_pick_texture){m->pixels, WIDTH, HEIGHT, ROW, {0}};
    scatter(m, seed);
    for (size_t i = 0; i < (size_t)2 * VERTICES; i++)
        m->vertices[i / 2].uv[i % 2] = 5 * random_share(&seed) - 2;
    for (size_t i = 0; i < TRIANGLES; i++) {
        const size_t hub = i / 5 * 6;
        const uint16_t corners[3] = {hub, hub + 1 + i % 5, hub + 1 + (i + 1) % 5};
        memcpy(m->indices + 3 * i, corners, sizeof corners);
    }
    for (size_t i = 0; i < sizeof m->pixels; i++)
        m->pixels[i] = 256 * random_share(&seed);
}

static void make_model(model *m, uint32_t seed) {
    fill_model(m, seed);
    const sward_pick_geometry geometry = geometry_of(m);
    CHECK(sward_pick_mesh_create(&geometry, &m->material, &m->mesh, NULL));
}

/* As OpenGL ES defines them. */
static int32_t wrapped(sward_wrap_mode mode, double coordinate, int32_t size) {
    const double fraction = coordinate - floor(coordinate);
    const bool is_odd = fmod(floor(coordinate), 2) != 0;
    const double within = mode == SWARD_WRAP_CLAMP              ? coordinate
                          : mode == SWARD_WRAP_MIRROR && is_odd ? 1 - fraction
                                                                : fraction;
    return (int32_t)sward_clamp(floor(within * size), 0, size - 1);
}

/* Either one model's own mesh, or a scene. An instance's `id` is its model's index. */
typedef struct world {
    const model *models;
    const sward_pick_instance *instances;
    size_t count;
    const sward_pick_scene *scene;
    const sward_pick_filter *filter;
} world;

typedef struct answer {
    sward_pick_hit hits[MOST_HITS];
    size_t count;
    bool is_doubtful; /* so near an edge, or another hit, that rounding decides */
} answer;

static bool find_texel(const model *m, const crossing *c, sward_pick_hit *hit, answer *a) {
    const sward_pick_material *material = &m->material;
    double own[2] = {0};
    for (size_t i = 0; i < 6; i++)
        own[i % 2] += c->weights[i / 2] *
                      m->vertices[m->indices[(size_t)3 * hit->triangle + i / 2]].uv[i % 2];
    for (size_t i = 0; i < 2; i++) {
        const float *row = material->uv_transform[i];
        const double uv = row[0] * own[0] + row[1] * own[1] + row[2];
        const int32_t size = i ? HEIGHT : WIDTH;
        hit->uv[i] = uv;
        hit->texel[i] = wrapped(material->texture.wrap[i], uv, size);
        a->is_doubtful |= fabs(remainder(uv * size, 1)) < 5e-3;
    }
    memcpy(hit->rgba, &m->pixels[hit->texel[1] * ROW + hit->texel[0] * 4], 4);
    return hit->rgba[3] / 255.0 >= material->alpha_cutoff;
}

static void try_instance(const world *w, uint32_t index, const sward_ray *ray, answer *a) {
    const sward_pick_instance *instance = &w->instances[index];
    const model *m = &w->models[instance->id];
    const sward_transform t = sward_transform_of(instance->matrix);
    const bool mirrors = sward_vec3_dot(sward_vec3_cross(t.x, t.y), t.z) < 0;
    sward_vec3 placed[VERTICES];
    for (size_t i = 0; i < VERTICES; i++)
        placed[i] = sward_transform_point(&t, m->vertices[i].position);
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        const uint16_t *corners = &m->indices[(size_t)3 * i];
        crossing c;
        if (!crosses(ray,
                     (sward_vec3[]){placed[corners[0]], placed[corners[1]], placed[corners[2]]},
                     &c))
            continue;
        sward_pick_hit hit = {index, instance->id, i, c.distance,
                              .is_front = c.is_front != mirrors};
        for (size_t k = 0; k < 3; k++) {
            hit.barycentrics[k] = c.weights[k];
            hit.normal[k] = mirrors ? -c.normal[k] : c.normal[k];
            hit.position[k] = ray->origin[k] + ray->direction[k] * c.distance;
            a->is_doubtful |= c.weights[k] < 1e-4;
        }
        const bool is_culled = (m->material.cull == SWARD_PICK_CULL_BACK && !hit.is_front) ||
                               (m->material.cull == SWARD_PICK_CULL_FRONT && hit.is_front);
        if (is_culled || !find_texel(m, &c, &hit, a) || (w->filter && i % 3))
            continue;
        size_t at = a->count++;
        CHECK(at < MOST_HITS);
        for (; at && a->hits[at - 1].distance > hit.distance; at--)
            a->hits[at] = a->hits[at - 1];
        a->hits[at] = hit;
    }
}

static void check_hit(const sward_pick_hit *hit, const sward_pick_hit *wanted) {
    CHECK(hit->instance == wanted->instance && hit->id == wanted->id);
    CHECK(hit->triangle == wanted->triangle && hit->is_front == wanted->is_front);
    CHECK_NEAR(hit->distance, wanted->distance, 1e-4);
    for (size_t i = 0; i < 3; i++) {
        CHECK_NEAR(hit->barycentrics[i], wanted->barycentrics[i], 2e-3);
        CHECK_NEAR(hit->position[i], wanted->position[i], 1e-3);
        CHECK_NEAR(hit->normal[i], wanted->normal[i], 1e-3);
    }
    CHECK(hit->has_uv && hit->has_texel);
    for (size_t i = 0; i < 2; i++) {
        CHECK_NEAR(hit->uv[i], wanted->uv[i], 5e-3);
        CHECK(hit->texel[i] == wanted->texel[i]);
    }
    assert_memory_equal(hit->rgba, wanted->rgba, 4);
}

static bool check_ray(const world *w, const sward_ray *ray, sward_pick_hits *list) {
    static answer a;
    a.count = a.is_doubtful = 0;
    for (uint32_t i = 0; i < w->count; i++)
        if (w->instances[i].mesh)
            try_instance(w, i, ray, &a);
    for (size_t i = 1; i < a.count; i++)
        a.is_doubtful |= a.hits[i].distance - a.hits[i - 1].distance < 1e-5;
    if (a.is_doubtful)
        return false;
    const sward_pick_mesh *mesh = w->models->mesh;
    sward_pick_hit hit = {.triangle = TRIANGLES};
    CHECK((w->scene ? sward_pick_scene_nearest(w->scene, ray, w->filter, &hit)
                    : sward_pick_mesh_nearest(mesh, ray, w->filter, &hit)) == (a.count > 0));
    CHECK((w->scene ? sward_pick_scene_any(w->scene, ray, w->filter)
                    : sward_pick_mesh_any(mesh, ray, w->filter)) == (a.count > 0));
    CHECK(w->scene ? sward_pick_scene_all(w->scene, ray, w->filter, list, NULL)
                   : sward_pick_mesh_all(mesh, ray, w->filter, list, NULL));
    CHECK(list->count == a.count && (a.count || hit.triangle == TRIANGLES));
    for (size_t i = 0; i < a.count; i++)
        check_hit(&list->hits[i], &a.hits[i]);
    if (a.count)
        check_hit(&hit, a.hits);
    return a.count > 0;
}

static void check_world(const world *w, float reach) {
    enum { RAYS = 200 };
    sward_pick_hits list = {0};
    uint32_t seed = 11;
    size_t hit_count = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const sward_vec3 origin = random_point(&seed, 2 * reach);
        sward_ray ray = ray_to(origin, random_point(&seed, reach));
        ray.min_distance = i % 5 ? 0 : i % 2 ? 0.6F : -INFINITY;
        ray.max_distance = i % 4 ? INFINITY : 1;
        hit_count += check_ray(w, &ray, &list);
    }
    CHECK(hit_count > RAYS / 20);
    sward_pick_hits_destroy(&list);
    CHECK(!list.hits && !list.count && !list.capacity);
}

static void check_model(const model *m, const sward_pick_filter *filter) {
    const sward_pick_instance alone = sward_pick_instance_defaults(m->mesh);
    check_world(&(world){m, &alone, 1, NULL, filter}, 1);
}

TEST(every_wrap_cutoff_and_culled_side) {
    model m;
    make_model(&m, 1);
    for (uint32_t i = 0; i < 27; i++) {
        m.material.texture.wrap[0] = i % 3;
        m.material.texture.wrap[1] = i / 3 % 3;
        m.material.cull = i / 9;
        m.material.alpha_cutoff = i % 4 * 0.17F;
        if (i == 13)
            memcpy(m.material.uv_transform, (float[]){0.5F, 0.25F, 3, 0, -1, 1}, sizeof(float[6]));
        CHECK(sward_pick_mesh_set_material(m.mesh, &m.material, NULL));
        check_model(&m, NULL);
    }
    for (size_t i = 0; i < sizeof m.pixels; i++)
        m.pixels[i] ^= UINT8_MAX; /* paint shows at once */
    check_model(&m, NULL);
    sward_pick_mesh_destroy(m.mesh);
}

static bool takes_a_third(void *user, const sward_pick_hit *hit) {
    (void)user;
    CHECK(hit->has_texel && hit->rgba[3] >= 128);
    return hit->triangle % 3 == 0;
}

static const sward_pick_filter A_THIRD = {takes_a_third, NULL};

TEST(a_filter_lets_a_ray_go_on) {
    model m;
    make_model(&m, 2);
    check_model(&m, &A_THIRD);
    sward_pick_mesh_destroy(m.mesh);
}

/* The arrays are gone before any ray is cast. */
TEST(every_layout_of_arrays_is_the_same_mesh) {
    enum { CORNERS = 3 * TRIANGLES, ODD_STRIDE = 21 };
    model m;
    fill_model(&m, 3);
    for (size_t layout = 0; layout < 4; layout++) {
        const bool is_indexed = layout & 1;
        const bool is_packed = layout & 2;
        const size_t count = is_indexed ? VERTICES : CORNERS;
        const size_t strides[2] = {is_packed ? 12 : ODD_STRIDE, is_packed ? 8 : ODD_STRIDE};
        char *bytes = malloc(count * (is_packed ? 20 : ODD_STRIDE));
        uint32_t *indices = malloc(CORNERS * sizeof *indices);
        CHECK(bytes && indices);
        char *uvs = bytes + (is_packed ? 12 * count : 13);
        for (size_t i = 0; i < count; i++) {
            const vertex *v = &m.vertices[is_indexed ? i : m.indices[i]];
            memcpy(bytes + i * strides[0], &v->position, 12);
            memcpy(uvs + i * strides[1], v->uv, 8);
        }
        for (size_t i = 0; i < CORNERS; i++)
            indices[i] = m.indices[i];
        const size_t stride = is_packed ? 0 : ODD_STRIDE;
        const sward_pick_geometry geometry = {(void *)bytes,
                                              stride,
                                              (void *)uvs,
                                              stride,
                                              count,
                                              NULL,
                                              is_indexed ? indices : NULL,
                                              is_indexed ? CORNERS : 0};
        CHECK(sward_pick_mesh_create(&geometry, &m.material, &m.mesh, NULL));
        free(bytes);
        free(indices);
        check_model(&m, NULL);
        sward_pick_mesh_destroy(m.mesh);
    }
}

static void deform(model *m, uint32_t seed) {
    scatter(m, seed);
    for (size_t i = 0; i < VERTICES; i++)
        m->vertices[i].position.x *= 2;
    CHECK(sward_pick_mesh_refit(m->mesh, &m->vertices->position.x, sizeof(vertex), VERTICES, NULL));
}

TEST(a_refitted_mesh_is_where_its_vertices_are) {
    model m;
    make_model(&m, 4);
    for (uint32_t seed = 100; seed < 103; seed++) {
        deform(&m, seed);
        check_model(&m, NULL);
    }
    sward_pick_mesh_destroy(m.mesh);
}

/* Some are empty, some mirror, and some are flat. */
static sward_pick_instance random_instance(const model models[2], size_t i, uint32_t *seed) {
    sward_pick_instance instance = {i % 7 == 6 ? NULL : models[i % 2].mesh, .id = i % 2};
    const sward_vec3 axis = random_point(seed, 1);
    const sward_vec3 scale = {i % 3 ? 1 : -0.7F, 0.5F + random_share(seed), i % 16 == 5 ? 0 : 1};
    const sward_transform t = sward_transform_compose(
        random_point(seed, 3), (float[]){axis.x, axis.y, axis.z, 0.5F}, scale);
    sward_transform_store(&t, instance.matrix);
    return instance;
}

TEST(instances_move_come_go_and_deform_without_allocating) {
    static model models[2];
    make_model(&models[0], 5);
    make_model(&models[1], 6);
    models[1].material.cull = SWARD_PICK_CULL_BACK;
    CHECK(sward_pick_mesh_set_material(models[1].mesh, &models[1].material, NULL));
    sward_pick_instance instances[INSTANCES];
    uint32_t seed = 7;
    for (size_t i = 0; i < INSTANCES; i++)
        instances[i] = random_instance(models, i, &seed);
    sward_pick_scene *scene;
    CHECK(sward_pick_scene_create(instances, INSTANCES, &scene, NULL));
    world w = {models, instances, INSTANCES, scene, NULL};
    check_world(&w, 3);

    ledger counts = {0};
    ledger_use(&counts);
    for (size_t i = 0; i < INSTANCES; i += 1 + i % 2) {
        instances[i] = random_instance(models, i + 1, &seed);
        CHECK(sward_pick_scene_set(scene, i, &instances[i], NULL));
    }
    ledger_use(NULL);
    check_world(&w, 3);

    ledger_use(&counts);
    deform(&models[0], 8);
    sward_pick_scene_refit(scene);
    const sward_ray ray = ray_to((sward_vec3){9, 9, 9}, (sward_vec3){0});
    sward_pick_hit hit;
    CHECK(sward_pick_scene_nearest(scene, &ray, NULL, &hit) ==
          sward_pick_scene_any(scene, &ray, NULL));
    ledger_use(NULL);
    CHECK(counts.calls == 0);
    check_world(&w, 3);
    w.filter = &A_THIRD;
    check_world(&w, 3);
    sward_pick_scene_destroy(scene);
    sward_pick_mesh_destroy(models[0].mesh);
    sward_pick_mesh_destroy(models[1].mesh);
}

/* A unit square that faces +z, as many times over as asked. */
static sward_pick_mesh *squares(size_t count) {
    static const float corners[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0};
    uint16_t indices[6 * 32];
    for (size_t i = 0; i < 6 * count; i++)
        indices[i] = (uint16_t[]){0, 1, 2, 0, 2, 3}[i % 6];
    sward_pick_mesh *mesh;
    CHECK(sward_pick_mesh_create(&(sward_pick_geometry){corners, .vertex_count = 4,
                                                        .indices16 = indices,
                                                        .index_count = 6 * count},
                                 NULL, &mesh, NULL));
    return mesh;
}

static sward_ray down_at(float x, float y) {
    return (sward_ray){{x, y, 2}, {0, 0, -1}, 0, INFINITY};
}

TEST(a_tie_goes_to_the_later_instance_and_the_earlier_triangle) {
    sward_pick_mesh *mesh = squares(32);
    sward_pick_instance instances[INSTANCES];
    for (size_t i = 0; i < INSTANCES; i++)
        instances[i] = sward_pick_instance_defaults(mesh);
    const sward_ray ray = down_at(0.25F, 0.75F);
    for (size_t count = 1; count <= INSTANCES; count++) {
        instances[count - 1].matrix[10] = count % 3; /* flat, or not */
        sward_pick_scene *scene;
        sward_pick_hit hit;
        CHECK(sward_pick_scene_create(instances, count, &scene, NULL));
        CHECK(sward_pick_scene_nearest(scene, &ray, NULL, &hit));
        CHECK(hit.instance == count - 1 && hit.triangle == 1 && hit.distance == 2);
        CHECK(hit.is_front && hit.normal[2] == 1 && !hit.has_uv && !hit.has_texel);
        sward_pick_scene_destroy(scene);
    }
    sward_pick_mesh_destroy(mesh);
}

static size_t count_hits(const sward_pick_instance *instances, size_t count, sward_ray ray) {
    sward_pick_scene *scene;
    sward_pick_hits list = {0};
    CHECK(sward_pick_scene_create(instances, count, &scene, NULL));
    CHECK(sward_pick_scene_all(scene, &ray, NULL, &list, NULL));
    const size_t found = list.count;
    CHECK(sward_pick_scene_any(scene, &ray, NULL) == (found > 0));
    sward_pick_hits_destroy(&list);
    sward_pick_scene_destroy(scene);
    return found;
}

TEST(an_edge_is_listed_once_for_each_object) {
    sward_pick_mesh *mesh = squares(1);
    sward_pick_instance pair[2] = {sward_pick_instance_defaults(mesh),
                                   sward_pick_instance_defaults(mesh)};
    pair[1].matrix[12] = 1;
    CHECK(count_hits(pair, 2, down_at(0.5F, 0.5F)) == 1);
    CHECK(count_hits(pair, 2, (sward_ray){{0.5F, 0.5F, 2}, {0, 0, 1}, -9, 9}) == 1);
    CHECK(count_hits(pair, 2, down_at(1, 1)) == 1);
    pair[1].id = 1;
    CHECK(count_hits(pair, 2, down_at(1, 1)) == 2);
    sward_pick_mesh_destroy(mesh);
}

TEST(what_is_empty_hidden_or_huge) {
    sward_pick_mesh *meshes[2] = {squares(1), NULL};
    CHECK(sward_pick_mesh_create(&(sward_pick_geometry){0}, NULL, &meshes[1], NULL));
    const sward_ray ray = down_at(0, 0);
    CHECK(!sward_pick_mesh_any(meshes[1], &ray, NULL) && count_hits(NULL, 0, ray) == 0);
    sward_pick_instance some[] = {sward_pick_instance_defaults(meshes[1]),
                                  {0},
                                  sward_pick_instance_defaults(meshes[0]),
                                  sward_pick_instance_defaults(meshes[0])};
    some[2].matrix[0] = some[2].matrix[10] = 0;
    some[3].matrix[0] = some[3].matrix[5] = some[3].matrix[10] = 0;
    CHECK(count_hits(some, SWARD_COUNT(some), ray) == 0);
    some[3].matrix[0] = some[3].matrix[5] = some[3].matrix[10] = 1e30F;
    CHECK(count_hits(some, SWARD_COUNT(some), down_at(1e29F, 3e29F)) == 1);
    some[3].matrix[0] = some[3].matrix[12] = 3e38F;
    CHECK(count_hits(some, SWARD_COUNT(some), ray) == 0);
    sward_pick_mesh_destroy(meshes[0]);
    sward_pick_mesh_destroy(meshes[1]);
    sward_pick_mesh_destroy(NULL);
    sward_pick_scene_destroy(NULL);
    sward_pick_hits_destroy(&(sward_pick_hits){0});
}

/* A ray that only grazes an instance's box is rounded again on its way into the mesh. */
TEST(no_box_hides_an_instance) {
    sward_pick_mesh *mesh = squares(1);
    uint32_t seed = 9;
    size_t hit_count = 0;
    for (size_t i = 0; i < 4000; i++) {
        const sward_vec3 axis = random_point(&seed, i % 2);
        const sward_transform t = sward_transform_compose(
            random_point(&seed, i % 3 * 500), (float[]){axis.x, axis.y, axis.z, 1},
            (sward_vec3){0.3F, i % 5 ? 1.7F : 300, 1});
        sward_transform inverse;
        CHECK(sward_transform_invert(&t, &inverse));
        const sward_vec3 corner = sward_transform_point(&t, (sward_vec3){1, 1, 0});
        const sward_vec3 origin = sward_vec3_add(corner, random_point(&seed, i % 7 ? 1 : 1000));
        const sward_ray ray = ray_to(origin, corner);
        const sward_ray own =
            ray_along(sward_transform_vector(&inverse, sward_vec3_sub(origin, t.origin)),
                      sward_transform_vector(&inverse, sward_vec3_of(ray.direction)));
        sward_pick_instance instance = {.mesh = mesh};
        sward_transform_store(&t, instance.matrix);
        const size_t count = count_hits(&instance, 1, ray);
        CHECK((count > 0) == sward_pick_mesh_any(mesh, &own, NULL));
        hit_count += count;
    }
    CHECK(hit_count > 400);
    sward_pick_mesh_destroy(mesh);
}

TEST(a_texel_of_any_image) {
    const uint8_t pixels[2][3][4] = {{{0}}};
    sward_pick_texture t = {**pixels, 3, 2, 0, {SWARD_WRAP_MIRROR, SWARD_WRAP_REPEAT}};
    int32_t texel[2];
    CHECK(sward_pick_texel(&t, (float[]){1.1F, -0.1F}, texel) == pixels[1][2]);
    CHECK(texel[0] == 2 && texel[1] == 1);
    CHECK(sward_pick_texel(&t, (float[]){NAN, INFINITY}, NULL) == pixels[0][0]);
    CHECK(sward_pick_texel(&t, (float[]){3e38F, -3e38F}, NULL) == pixels[0][0]);
    t.width = 0;
    CHECK(!sward_pick_texel(&t, (float[]){0, 0}, NULL));
}

/* Makes one change to a sound model, which must then be refused. */
#define REFUSE(change, words)           \
    do {                                \
        fill_model(&m, 10);             \
        g = geometry_of(&m);            \
        change;                         \
        refuse(&g, &m.material, words); \
    } while (0)

static void refuse(const sward_pick_geometry *g, const sward_pick_material *m, const char *words) {
    sward_error error;
    sward_pick_mesh *mesh = (void *)&error;
    ledger counts = {0};
    ledger_use(&counts);
    CHECK(!sward_pick_mesh_create(g, m, &mesh, &error) &&
          !sward_pick_mesh_create(g, m, &mesh, NULL));
    ledger_use(NULL);
    CHECK(!mesh && counts.live == 0);
    CHECK_HAS(error.cause, words);
}

TEST(bad_meshes_are_refused) {
    model m;
    sward_pick_geometry g;
    REFUSE(m.vertices[7].position.z = NAN, "position of vertex 7 is not finite");
    REFUSE(m.vertices[VERTICES - 1].uv[1] = INFINITY, "UV of vertex 239");
    REFUSE(m.indices[4] = VERTICES, "index 4 is 240");
    REFUSE(g.positions = NULL, "positions are null");
    REFUSE(g.position_stride = 3, "stride of 3 bytes");
    REFUSE(g.uv_stride = SIZE_MAX / 2, "stride");
    REFUSE(g.vertex_count = SIZE_MAX, "stride");
    REFUSE(g.index_count = 4, "whole triangles");
    REFUSE(g.index_count = SIZE_MAX, "at most");
    REFUSE(g.indices16 = NULL, "both arrays are null");
    REFUSE(g.indices32 = &m.vertices->colour, "both 16-bit and 32-bit");
    REFUSE(g.uvs = NULL, "no UVs");
    REFUSE(m.material.texture.height = -1, "not 5 by -1");
    REFUSE(m.material.texture.width = 32769, "from 1 to 32768");
    REFUSE(m.material.texture.stride = WIDTH, "stride of 5 bytes");
    REFUSE(m.material.texture.stride = SIZE_MAX, "stride");
    REFUSE(m.material.texture.wrap[1] = 3, "wrap mode");
    REFUSE(m.material.cull = 3, "cull");
    REFUSE(m.material.alpha_cutoff = NAN, "cutoff");
    REFUSE(m.material.uv_transform[1][2] = NAN, "UV transform");
}

TEST(a_refused_change_changes_nothing) {
    model m;
    model other;
    make_model(&m, 12);
    fill_model(&other, 13);
    sward_error error;
    const float *positions = &other.vertices->position.x;
    CHECK(!sward_pick_mesh_refit(m.mesh, positions, sizeof(vertex), VERTICES - 1, &error));
    CHECK_HAS(error.cause, "has 240 vertices");
    other.vertices[VERTICES - 1].position.x = INFINITY;
    CHECK(!sward_pick_mesh_refit(m.mesh, positions, sizeof(vertex), VERTICES, &error));
    CHECK_HAS(error.cause, "vertex 239");
    other.material.texture.width = 0;
    CHECK(!sward_pick_mesh_set_material(m.mesh, &other.material, NULL));

    const sward_pick_instance sound = sward_pick_instance_defaults(m.mesh);
    sward_pick_instance bad = sound;
    sward_pick_scene *scene;
    bad.matrix[13] = NAN;
    CHECK(!sward_pick_scene_create(&bad, 1, &scene, &error) && !scene);
    CHECK_HAS(error.cause, "instance 0 is not finite");
    CHECK(!sward_pick_scene_create(NULL, 1, &scene, NULL));
    CHECK(!sward_pick_scene_create(&sound, SIZE_MAX, &scene, NULL));
    CHECK(sward_pick_scene_create(&sound, 1, &scene, NULL));
    CHECK(!sward_pick_scene_set(scene, 0, &bad, NULL) &&
          !sward_pick_scene_set(scene, 1, &sound, NULL));
    bad = sound;
    bad.matrix[3] = 5;
    CHECK(!sward_pick_scene_set(scene, 0, &bad, &error));
    CHECK_HAS(error.cause, "column by column");
    check_world(&(world){&m, &sound, 1, scene, NULL}, 1);
    sward_pick_scene_destroy(scene);
    sward_pick_mesh_destroy(m.mesh);
}

static bool build_and_list(sward_error *error) {
    model m;
    fill_model(&m, 14);
    const sward_pick_geometry geometry = geometry_of(&m);
    const sward_ray ray =
        ray_to((sward_vec3){3, 3, 3},
               sward_vec3_scale(
                   sward_vec3_add(m.vertices[0].position,
                                  sward_vec3_add(m.vertices[1].position, m.vertices[2].position)),
                   1.0F / 3));
    sward_pick_scene *scene = NULL;
    sward_pick_hits list = {0};
    bool worked = sward_pick_mesh_create(&geometry, NULL, &m.mesh, error) &&
                  sward_pick_mesh_all(m.mesh, &ray, NULL, &list, error);
    const size_t each = list.count;
    sward_pick_instance instances[INSTANCES];
    for (size_t i = 0; i < INSTANCES; i++)
        instances[i] = sward_pick_instance_defaults(m.mesh);
    worked = worked && sward_pick_scene_create(instances, INSTANCES, &scene, error) &&
             sward_pick_scene_all(scene, &ray, NULL, &list, error);
    CHECK(worked ? each && list.count == each * INSTANCES : !scene || !list.count);
    sward_pick_hits_destroy(&list);
    sward_pick_scene_destroy(scene);
    sward_pick_mesh_destroy(m.mesh);
    return worked;
}

TEST(survives_running_out_of_memory) {
    fail_each_allocation(build_and_list);
}

static uint64_t mix_floats(uint64_t key, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        key = sward_mix_key(key, bits);
    }
    return key;
}

/* The tests above judge the hits. This holds every processor to the same bits of them. */
TEST(every_processor_gives_the_same_bits) {
    static model models[2];
    make_model(&models[0], 15);
    make_model(&models[1], 16);
    sward_pick_instance instances[INSTANCES];
    uint32_t seed = 17;
    for (size_t i = 0; i < INSTANCES; i++)
        instances[i] = random_instance(models, i, &seed);
    sward_pick_scene *scene;
    CHECK(sward_pick_scene_create(instances, INSTANCES, &scene, NULL));
    uint64_t key = 0;
    for (size_t i = 0; i < 3000; i++) {
        const sward_vec3 origin = random_point(&seed, 6);
        const sward_ray ray = ray_to(origin, random_point(&seed, 3));
        sward_pick_hit hit = {0};
        sward_pick_scene_nearest(scene, &ray, NULL, &hit);
        key = sward_mix_key(key, (uint64_t)hit.instance << 32 | hit.triangle);
        key = mix_floats(mix_floats(key, &hit.distance, 1), hit.barycentrics, 3);
        key = mix_floats(mix_floats(mix_floats(key, hit.position, 3), hit.normal, 3), hit.uv, 2);
    }
    assert_int_equal(key, UINT64_C(0x042197d7117e9c3b));
    sward_pick_scene_destroy(scene);
    sward_pick_mesh_destroy(models[0].mesh);
    sward_pick_mesh_destroy(models[1].mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wrap_cutoff_and_culled_side),
        cmocka_unit_test(a_filter_lets_a_ray_go_on),
        cmocka_unit_test(every_layout_of_arrays_is_the_same_mesh),
        cmocka_unit_test(a_refitted_mesh_is_where_its_vertices_are),
        cmocka_unit_test(instances_move_come_go_and_deform_without_allocating),
        cmocka_unit_test(a_tie_goes_to_the_later_instance_and_the_earlier_triangle),
        cmocka_unit_test(an_edge_is_listed_once_for_each_object),
        cmocka_unit_test(what_is_empty_hidden_or_huge),
        cmocka_unit_test(no_box_hides_an_instance),
        cmocka_unit_test(a_texel_of_any_image),
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(a_refused_change_changes_nothing),
        cmocka_unit_test(survives_running_out_of_memory),
        cmocka_unit_test(every_processor_gives_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
