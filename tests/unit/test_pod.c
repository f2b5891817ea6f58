/* POD out and in again, whole, cut short, damaged, and short of memory. */
#include "support.h"

#include "lib/formats/image/texture_file.h"
#include "lib/formats/model/pod/marker.h"
#include "lib/formats/model/pod/pod.h"
#include "lib/model/shapes.h"
#include "sward/memory.h"

/* Every texture is this one, stored the way up that `user` says. */
static bool read_texture(void *user, const char *name, sward_side_kind kind,
                         sward_side_file *file) {
    uint8_t texels[] = {200, 100, 50, 255, 0, 0, 0, 0};
    const sward_texture texture = {
        SWARD_RGBA8888,      1, 2, 1, 1, .has_alpha = true, .is_bottom_up = *(const bool *)user,
        .levels = {{texels}}};
    (void)name;
    (void)kind;
    sward_pvr_write(&texture, &file->content, NULL);
    return true;
}

static sward_model_material rich_material(void) {
    sward_model_material m = {"rich",
                              {0.5F, 0.25F, 0.002F, 0.75F},
                              {3, 2, 1},
                              0.3F,
                              0.6F,
                              1.5F,
                              0.8F,
                              SWARD_MASKED,
                              0.4F,
                              true,
                              .is_unlit = true};
    for (uint32_t kind = 0; kind < SWARD_MAPS; kind++) {
        m.maps[kind] = sward_map_of(kind % 2);
        m.maps[kind].wrap[kind % 2] = kind % 3;
        m.maps[kind].is_nearest = kind == SWARD_EMISSION_MAP;
    }
    return m;
}

/* A cube that holds a spot, and a node that holds two cameras. */
static bool build(const sward_model_host *host, sward_model *model, sward_error *error) {
    const sward_transform pose = sward_transform_compose(
        (sward_vec3){1, 2, 3}, (float[4]){1, 2, 3, 4}, (sward_vec3){1, 1, 1});
    sward_primitive cube;
    bool built = sward_solid_build(SWARD_CUBE, &cube);
    cube.material = 0;
    built =
        built && sward_model_add_mesh(model, "cube", &cube) == 0 &&
        sward_model_load_image(model, host, "a.pvr") == 0 &&
        sward_model_load_image(model, host, "b.pvr") == 1 &&
        SWARD_PUSH(model->materials, rich_material()) &&
        SWARD_PUSH(model->nodes, (sward_model_node){"box", SWARD_NONE, 0, .local = pose}) &&
        SWARD_PUSH(model->nodes, (sward_model_node){"rig", 0, SWARD_NONE, .local = pose}) &&
        SWARD_PUSH(model->lights,
                   (sward_light){"spot", 0, SWARD_SPOT, {1, 0.5F, 0}, 40, 0.2F, .outer = 0.6F}) &&
        SWARD_PUSH(model->cameras, (sward_camera){"endless", 1, 0.7F, .near = 0.5F}) &&
        SWARD_PUSH(model->cameras, (sward_camera){"flat", 1, 0, 3, .far = 50});
    return built ? sward_model_finish(model, error) : SWARD_FAIL_MEMORY(error);
}

typedef struct trip {
    bool flips_v;
    sward_model_host host;
    sward_model before, after;
    sward_buffer file;
} trip;

static bool travel(trip *t, sward_error *error) {
    t->host = (sward_model_host){.read = read_texture, .user = &t->flips_v};
    sward_pod_options options = {.flips_v = t->flips_v};
    const bool arrived =
        build(&t->host, &t->before, error) &&
        (sward_pod_list_textures(&t->before, &options.textures) || SWARD_FAIL_MEMORY(error)) &&
        sward_pod_write(&t->before, &options, &t->file, error) &&
        sward_pod_read(t->file.items, t->file.count, &t->host, &t->after, error);
    sward_free(options.textures.items);
    return arrived;
}

static void trip_destroy(trip *t) {
    sward_model_destroy(&t->before);
    sward_model_destroy(&t->after);
    sward_buffer_destroy(&t->file);
}

static void check_floats(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++)
        CHECK_NEAR(a[i], b[i], 1e-5);
}

static void check_materials(const sward_model_material *a, const sward_model_material *b) {
    assert_string_equal(a->name, b->name);
    check_floats(a->colour, b->colour, 4);
    check_floats(a->emission, b->emission, 3);
    CHECK(a->roughness == b->roughness && a->metal == b->metal && a->bump == b->bump &&
          a->occlusion == b->occlusion && a->alpha_mode == b->alpha_mode &&
          a->cutoff == b->cutoff && a->is_double_sided == b->is_double_sided &&
          a->is_unlit == b->is_unlit);
    for (size_t kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *x = &a->maps[kind];
        const sward_map *y = &b->maps[kind];
        CHECK(x->image == y->image && x->uv_set == y->uv_set && x->wrap[0] == y->wrap[0] &&
              x->wrap[1] == y->wrap[1] && x->is_nearest == y->is_nearest);
        check_floats(x->transform[1], y->transform[1], 3);
    }
}

static void check_poses(const trip *t, uint32_t before, uint32_t after) {
    float matrices[2][16];
    sward_transform_store(&t->before.nodes.items[before].world, matrices[0]);
    sward_transform_store(&t->after.nodes.items[after].world, matrices[1]);
    check_floats(matrices[0], matrices[1], 16);
}

static void check_lights_and_cameras(const trip *t) {
    CHECK(t->after.lights.count == 1 && t->after.cameras.count == 2);
    const sward_light *a = t->before.lights.items;
    const sward_light *b = t->after.lights.items;
    CHECK(a->kind == b->kind && a->strength == b->strength && a->inner == b->inner &&
          a->outer == b->outer);
    check_floats(a->colour, b->colour, 3);
    check_poses(t, a->node, b->node);
    for (size_t i = 0; i < 2; i++) {
        const sward_camera *x = &t->before.cameras.items[i];
        const sward_camera *y = &t->after.cameras.items[i];
        assert_string_equal(x->name, y->name);
        CHECK(x->fov == y->fov && x->half_height == y->half_height && x->near == y->near &&
              x->far == y->far);
        check_poses(t, x->node, y->node);
    }
}

TEST(a_model_comes_back_the_same_either_way_up) {
    for (int32_t flips_v = 0; flips_v < 2; flips_v++) {
        trip t = {.flips_v = flips_v};
        CHECK(travel(&t, NULL) && t.after.primitives.count == 1);
        check_materials(t.before.materials.items, t.after.materials.items);
        check_lights_and_cameras(&t);
        assert_string_equal(t.after.meshes.items->name, "cube");
        const sward_primitive *a = t.before.primitives.items;
        const sward_primitive *b = t.after.primitives.items;
        CHECK(a->index_count == b->index_count && b->attributes[SWARD_TANGENT]);
        for (sward_attribute k = 0; k < SWARD_ATTRIBUTES; k++)
            for (size_t i = 0; a->attributes[k] && i < a->index_count; i++)
                check_floats(sward_primitive_corner(a, k, i), sward_primitive_corner(b, k, i),
                             sward_attribute_width(k));

        sward_model bare;
        CHECK(sward_pod_read(t.file.items, t.file.count, &(sward_model_host){0}, &bare, NULL));
        check_floats(bare.primitives.items->attributes[SWARD_UV], b->attributes[SWARD_UV],
                     2 * b->vertex_count);
        sward_model_destroy(&bare);
        trip_destroy(&t);
    }
}

/* From memory of just that size, so that a sanitizer sees any read past it. */
static bool read_copy(const trip *t, size_t size, sward_error *error) {
    void *copy = sward_alloc_copy(t->file.items, size, 1);
    sward_model model;
    const bool read = sward_pod_read(copy, size, &t->host, &model, error);
    CHECK(read || !model.nodes.items);
    sward_model_destroy(&model);
    sward_free(copy);
    return read;
}

TEST(a_file_cut_anywhere_is_refused_with_its_byte) {
    trip t = {0};
    CHECK(travel(&t, NULL));
    for (size_t size = 0; size < t.file.count; size++) {
        sward_error error;
        CHECK(!read_copy(&t, size, &error));
        CHECK_HAS(error.place, "byte ");
        CHECK_HAS(error.cause, "cut short");
    }
    trip_destroy(&t);
}

static void *allocate_modestly(void *user, void *block, size_t size) {
    (void)user;
    CHECK(size < 1 << 16);
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

/* Damage to the tag of sward's own surface also sends the material down the path of other files. */
TEST(no_damaged_byte_causes_a_crash_or_a_large_allocation) {
    trip t = {0};
    size_t refusals = 0;
    sward_set_allocator(allocate_modestly, NULL);
    CHECK(travel(&t, NULL));
    for (size_t at = 0; at < t.file.count; at++) {
        const char old = t.file.items[at];
        for (int32_t way = 0; way < 2; way++) {
            t.file.items[at] = (char)(way ? old + 1 : old ^ INT8_MAX);
            refusals += !read_copy(&t, t.file.count, NULL);
        }
        t.file.items[at] = old;
    }
    CHECK(refusals > t.file.count / 4);
    trip_destroy(&t);
    sward_set_allocator(NULL, NULL);
}

static bool travel_once(sward_error *error) {
    trip t = {0};
    const bool arrived = travel(&t, error);
    trip_destroy(&t);
    return arrived;
}

/* A material as other programs write it, with an opacity texture to merge and a bump texture. */
static bool read_foreign(sward_error *error) {
    sward_buffer file = {0};
    sward_pod_put_text(&file, POD_VERSION, POD_VERSION_TEXT);
    sward_pod_begin(&file, POD_SCENE, 0);
    sward_pod_put_whole(&file, POD_TEXTURE_COUNT, 2);
    sward_pod_put_whole(&file, POD_MATERIAL_COUNT, 1);
    for (size_t i = 0; i < 2; i++) {
        sward_pod_begin(&file, POD_TEXTURE, 0);
        sward_pod_put_text(&file, POD_TEXTURE_NAME, i ? "a" : "b");
        sward_pod_end(&file, POD_TEXTURE);
    }
    sward_pod_begin(&file, POD_MATERIAL, 0);
    sward_pod_put_whole(&file, POD_DIFFUSE_TEXTURE, 0);
    sward_pod_put_whole(&file, POD_OPACITY_TEXTURE, 1);
    sward_pod_put_whole(&file, POD_BUMP_TEXTURE, 1);
    sward_pod_end(&file, POD_MATERIAL);
    sward_pod_end(&file, POD_SCENE);
    const sward_model_host host = {.read = read_texture, .user = &(bool){false}};
    sward_model model = {0};
    const bool read = file.failed ? SWARD_FAIL_MEMORY(error)
                                  : sward_pod_read(file.items, file.count, &host, &model, error);
    sward_model_destroy(&model);
    sward_buffer_destroy(&file);
    return read;
}

TEST(running_out_of_memory_is_an_error) {
    fail_each_allocation(travel_once);
    fail_each_allocation(read_foreign);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_comes_back_the_same_either_way_up),
        cmocka_unit_test(a_file_cut_anywhere_is_refused_with_its_byte),
        cmocka_unit_test(no_damaged_byte_causes_a_crash_or_a_large_allocation),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
