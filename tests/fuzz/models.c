#include "models.h"

#include "lib/formats/model/gltf/gltf.h"
#include "lib/formats/model/obj.h"
#include "lib/formats/model/pod/pod.h"
#include "lib/model/survey.h"
#include "lib/model/tangents.h"

enum { MOST_PARTS_WRITTEN = 64 };

static bool read_side_file(void *user, const char *name, sward_side_kind kind,
                           sward_side_file *file) {
    sward_buffer *content = &file->content;
    const sward_cursor *binary = user;
    if (name[0] == 'x')
        return false;
    if (binary && kind != SWARD_SIDE_IMAGE)
        sward_buffer_add(content, binary->bytes + binary->at, sward_cursor_left(binary));
    else
        sward_buffer_text(content, strlen(name) % 2 ? "P2 2 2 3 0 1 2 3" : "P3 1 1 3 0 1 3");
    fit_tightly(content);
    return true;
}

static void take_warning(void *user, const char *text) {
    (void)user;
    REQUIRE(strlen(text) > 0);
}

/* These stand in for the libraries, so that the input decides what comes out of them. */
static bool repeat_bytes(const void *data, size_t size, const sward_meshopt_stream *stream,
                         void *out) {
    for (size_t i = 0; size && i < (size_t)stream->count * stream->stride; i++)
        ((uint8_t *)out)[i] = ((const uint8_t *)data)[i % size];
    return size > 0;
}

static bool copy_to_each(const void *data, size_t size, uint64_t most, sward_draco_array *arrays,
                         size_t count, sward_error *error) {
    for (size_t i = 0; size <= most && i < count; i++)
        sward_buffer_add(&arrays[i].values, data, size);
    return size <= most || SWARD_FAIL(error, "it is too large");
}

sward_model_host host_with(sward_cursor *binary) {
    return (sward_model_host){
        read_side_file, take_warning, binary, false, {repeat_bytes, copy_to_each}};
}

static void require_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        REQUIRE(isfinite(values[i]));
}

static void require_sound_primitive(const sward_model *model, const sward_primitive *p) {
    REQUIRE(p->material < model->materials.count && p->index_count % 3 == 0);
    for (size_t i = 0; i < p->index_count; i++)
        REQUIRE(p->indices[i] < p->vertex_count);
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
        if (p->attributes[a])
            require_finite(p->attributes[a], p->vertex_count * sward_attribute_width(a));
}

void require_sound_material(const sward_model *model, const sward_model_material *m) {
    require_finite(m->colour, 4);
    require_finite(m->emission, 3);
    require_finite((float[]){m->roughness, m->metal, m->bump, m->occlusion, m->cutoff}, 5);
    REQUIRE(m->alpha_mode <= SWARD_BLENDED);
    for (const sward_map *map = m->maps; map < m->maps + SWARD_MAPS; map++) {
        if (map->image == SWARD_NONE)
            continue;
        REQUIRE(map->image < model->images.count && map->uv_set < SWARD_UV_SETS);
        REQUIRE(map->wrap[0] <= SWARD_WRAP_MIRROR && map->wrap[1] <= SWARD_WRAP_MIRROR);
        require_finite(map->transform[0], 3);
        require_finite(map->transform[1], 3);
    }
}

void require_sound_views(const sward_model *model) {
    for (size_t i = 0; i < model->cameras.count; i++) {
        const sward_camera *c = &model->cameras.items[i];
        REQUIRE(c->node < model->nodes.count);
        require_finite((float[]){c->fov, c->half_height, c->near, c->far}, 4);
    }
    for (size_t i = 0; i < model->lights.count; i++) {
        const sward_light *l = &model->lights.items[i];
        REQUIRE(l->node < model->nodes.count && l->kind <= SWARD_SPOT);
        require_finite(l->colour, 3);
        require_finite((float[]){l->strength, l->inner, l->outer}, 3);
    }
}

static void require_sound(const sward_model *model) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        REQUIRE(node->parent == SWARD_NONE || node->parent < i);
        REQUIRE(node->mesh == SWARD_NONE || node->mesh < model->meshes.count);
    }
    for (size_t i = 0; i < model->meshes.count; i++)
        REQUIRE(model->meshes.items[i].first + model->meshes.items[i].count <=
                model->primitives.count);
    for (size_t i = 0; i < model->primitives.count; i++)
        require_sound_primitive(model, &model->primitives.items[i]);
    for (size_t i = 0; i < model->materials.count; i++)
        require_sound_material(model, &model->materials.items[i]);
    for (size_t i = 0; i < model->images.count; i++)
        REQUIRE(model->images.items[i].pixels.pixels);
    require_sound_views(model);
}

static bool write_pod(const sward_model *model, sward_buffer *out, sward_error *error) {
    sward_pod_options options = {.flips_v = true};
    REQUIRE(sward_pod_list_textures(model, &options.textures));
    const bool written = sward_pod_write(model, &options, out, error);
    sward_free(options.textures.items);
    return written;
}

/* A writer may refuse a model, but what it writes must open. */
static void write_back(const sward_model *model,
                       bool (*write)(const sward_model *, sward_buffer *, sward_error *),
                       model_reader *read) {
    const sward_model_host host = host_with(NULL);
    sward_error error = {0};
    sward_buffer file = {0};
    sward_model again;
    if (outcome(write(model, &file, &error), &error) &&
        SUCCEEDS(read(file.items, file.count, &host, &again, &error), &error)) {
        REQUIRE(again.triangle_count == model->triangle_count);
        sward_model_destroy(&again);
    }
    sward_buffer_destroy(&file);
}

static void write_obj(const sward_model *model) {
    const char *names[MOST_PARTS_WRITTEN];
    for (size_t i = 0; i < model->images.count; i++)
        names[i] = "image.png";
    sward_error error = {0};
    sward_buffer obj = {0};
    sward_buffer mtl = {0};
    sward_obj_writer writer = {model, names, &obj, .mtl = &mtl};
    sward_obj_write_start(&writer, "a.mtl");
    outcome(sward_model_obj_check_size(model, &error) && sward_obj_write_end(&writer, &error),
            &error);
    sward_obj_writer_destroy(&writer);
    sward_buffer_destroy(&obj);
    sward_buffer_destroy(&mtl);
}

/* As the model scene does before it draws and picks. */
static void prepare(const sward_model *model, sward_primitive *p) {
    const sward_pick_geometry geometry = {.positions = p->attributes[SWARD_POSITION],
                                          .vertex_count = p->vertex_count,
                                          .indices32 = p->indices,
                                          .index_count = p->index_count};
    sward_pick_mesh *mesh;
    const sward_ray ray = {{0.25F, 0.25F, 4}, {0, 0, -1}, 0, INFINITY};
    sward_pick_hit hit;
    if (sward_pick_mesh_create(&geometry, NULL, &mesh, NULL) &&
        sward_pick_mesh_nearest(mesh, &ray, NULL, &hit))
        REQUIRE(hit.triangle < p->index_count / 3);
    sward_pick_mesh_destroy(mesh);
    if (sward_primitive_give_normals(p) && p->attributes[SWARD_UV])
        sward_primitive_make_tangents(p, 0);
    require_sound_primitive(model, p);
}

static bool is_small(const sward_model *model) {
    size_t parts = model->triangle_count + model->nodes.count + model->images.count;
    for (size_t i = 0; i < model->primitives.count; i++)
        parts += model->primitives.items[i].vertex_count / 8;
    return parts <= MOST_PARTS_WRITTEN;
}

void fuzz_model(model_reader *read, const void *data, size_t size, const sward_model_host *host) {
    refuse_large_blocks();
    sward_error error = {0};
    sward_model model;
    if (!outcome(read(data, size, host, &model, &error), &error))
        return;
    require_sound(&model);
    if (is_small(&model)) {
        sward_survey survey;
        sward_survey_model(&model, &survey);
        sward_survey_destroy(&survey);
        write_back(&model, sward_model_glb_write, sward_gltf_read);
        write_back(&model, write_pod, sward_pod_read);
        write_obj(&model);
        for (size_t i = 0; i < model.primitives.count; i++)
            prepare(&model, &model.primitives.items[i]);
    }
    sward_model_destroy(&model);
}
