#include "lib/formats/model/gltf/original.h"

#include <string.h>

#include "lib/formats/model/gltf/views.h"
#include "lib/formats/sniff.h"

const char *sward_gltf_media_type(const sward_buffer *image) {
    static const char *const types[][2] = {{"PNG", "image/png"},
                                           {"JPEG", "image/jpeg"},
                                           {"WebP", "image/webp"},
                                           {"AVIF", "image/avif"},
                                           {"DDS", "image/vnd-ms.dds"}};
    static const char ktx2[] = "\xabKTX 20";
    if (image->count >= sizeof ktx2 && !memcmp(image->items, ktx2, strlen(ktx2)))
        return "image/ktx2";
    const sward_content found = sward_sniff(image->items, image->count);
    for (size_t i = 0; i < SWARD_COUNT(types); i++)
        if (!strcmp(found.name, types[i][0]))
            return types[i][1];
    return NULL;
}

/* One that is missing, or is no image, stays a reference. */
static void load_side_image(sward_gltf *g, const sward_gltf_item *item, sward_gltf_original *o) {
    sward_gltf_value uri = sward_gltf_member(g, item->json, "uri", SWARD_JSON_STRING);
    if (item->made != SWARD_NONE || !uri || sward_gltf_is_data(sward_json_text(&g->tree, uri)))
        return;
    sward_buffer name = {0};
    sward_side_file file = {0};
    if (sward_gltf_decode_uri(g, uri, &name) &&
        sward_host_read(g->host, name.items, SWARD_SIDE_IMAGE, &file) &&
        sward_gltf_media_type(&file.content) && sward_gltf_spend(g, uri, file.content.count)) {
        o->side_images[item->index] = file.content;
        file.content = (sward_buffer){0};
        if (file.path && !SWARD_PUSH(o->sources, sward_model_string(g->model, file.path)))
            sward_gltf_blame(g, NULL, SWARD_NO_MEMORY);
    }
    sward_buffer_destroy(&file.content);
    sward_buffer_destroy(&name);
}

static void load_the_rest(sward_gltf *g, sward_gltf_original *o) {
    sward_cursor bytes;
    for (uint32_t i = 0; !g->failed && i < g->lists[SWARD_GLTF_VIEWS].count; i++) {
        const sward_gltf_item *view = &g->lists[SWARD_GLTF_VIEWS].items[i];
        if (sward_gltf_open_view(g, view, &bytes))
            sward_gltf_spend(g, view->json, sward_cursor_left(&bytes));
    }
    for (uint32_t i = 0; !g->failed && i < g->lists[SWARD_GLTF_IMAGES].count; i++)
        load_side_image(g, &g->lists[SWARD_GLTF_IMAGES].items[i], o);
}

bool sward_gltf_keep(sward_gltf *g, size_t size, sward_gltf_original **original) {
    const sward_model *model = g->model;
    const size_t binary_size = sward_cursor_left(&g->binary);
    sward_gltf_original *o = sward_alloc(1, sizeof *o);
    *original = NULL;
    if (!o)
        return false;
    o->text = sward_alloc_copy(g->tree.text, size, 1);
    o->binary =
        g->binary.bytes ? sward_alloc_copy(g->binary.bytes + g->binary.at, binary_size, 1) : NULL;
    o->materials =
        sward_alloc_copy(model->materials.items, model->materials.count, sizeof *o->materials);
    o->side_images = sward_alloc(g->lists[SWARD_GLTF_IMAGES].count, sizeof *o->side_images);
    bool has_memory = o->text && (o->binary || !g->binary.bytes) && o->materials && o->side_images;
    sward_error error = {0};
    g->tree.error = &error;
    if (has_memory)
        load_the_rest(g, o);
    has_memory &= !model->strings.failed && !strstr(error.cause, SWARD_NO_MEMORY);

    o->file = *g;
    o->file.tree.text = o->text;
    o->file.tree.error = NULL;
    o->file.binary = sward_cursor_over(o->binary, binary_size);
    o->file.host = NULL;
    o->file.model = NULL;
    *g = (sward_gltf){0};
    if (has_memory && !o->file.failed)
        *original = o;
    else
        sward_gltf_original_destroy(o);
    return has_memory;
}

const char *sward_gltf_original_source(const sward_gltf_original *original, size_t n) {
    return original && n < original->sources.count ? original->sources.items[n] : NULL;
}

void sward_gltf_original_destroy(sward_gltf_original *original) {
    if (!original)
        return;
    for (size_t i = 0; original->side_images && i < original->file.lists[SWARD_GLTF_IMAGES].count;
         i++)
        sward_buffer_destroy(&original->side_images[i]);
    sward_gltf_destroy(&original->file);
    sward_free(original->text);
    sward_free(original->binary);
    sward_free(original->materials);
    sward_free(original->side_images);
    sward_free((void *)original->sources.items);
    sward_free(original);
}
