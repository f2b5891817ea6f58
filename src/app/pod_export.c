#include "app/pod_export.h"

#ifdef SWARD_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>
#endif

#include "app/bundle.h"
#include "app/texture_export.h"
#include "lib/formats/pod/pod.h"
#include "scenes/model/release.h"
#include "scenes/output.h"

#ifdef SWARD_HAS_MESHOPTIMIZER
/* Equal vertices are joined first, since a cache knows them only by their indices. */
static bool order_for_cache(sward_primitive *p) {
    struct meshopt_Stream streams[SWARD_ATTRIBUTES];
    size_t count = 0;
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        const size_t size = sward_attribute_width(a) * sizeof(float);
        if (p->attributes[a])
            streams[count++] = (struct meshopt_Stream){p->attributes[a], size, size};
    }
    uint32_t *joined = sward_alloc_raw(p->index_count, sizeof *joined);
    if (!joined)
        return false;
    meshopt_generateShadowIndexBufferMulti(joined, p->indices, p->index_count, p->vertex_count,
                                           streams, count);
    meshopt_optimizeVertexCache(p->indices, joined, p->index_count, p->vertex_count);
    sward_free(joined);
    return true;
}
#endif

static bool encode_texture(const workbench *w, const sward_image *pixels,
                           const sward_pod_texture *texture, bool flips_v, bundle_part *part,
                           problem *why) {
    sward_image image = *pixels;
    image.pixels = sward_alloc_copy(pixels->pixels, sward_image_bytes(pixels), 1);
    if (!image.pixels)
        return PROBLEM_MEMORY(why);
    if (texture->use != SWARD_POD_COLOUR_AND_ALPHA)
        sward_image_make_opaque(&image);
    sward_encode_options how = texture_export_options(w);
    how.is_bottom_up = flips_v;
    how.is_data = texture->use == SWARD_POD_DATA;
    if (!w->stage.settings.items[SET_ENCODE_WRAP].is_set)
        how.wrap = (sward_wrap){texture->wrap[0] == SWARD_WRAP_REPEAT,
                                texture->wrap[1] == SWARD_WRAP_REPEAT};
    const bool encoded = texture_export_encode(&image, 1, &how, part->name, &part->content, why);
    sward_image_destroy(&image);
    return encoded;
}

/* A missing one keeps its name, so that it can still be found later. */
static bool add_textures(const workbench *w, const sward_model *model, sward_pod_options *how,
                         bundle *b, problem *why) {
    for (size_t i = 0; i < how->textures.count; i++) {
        sward_pod_texture *texture = &how->textures.items[i];
        const sward_model_image *image = &model->images.items[texture->image];
        if (sward_image_is_stand_in(image))
            continue;
        bundle_part *part = bundle_add(b, image->name, ".pvr");
        if (!part)
            return PROBLEM_MEMORY(why);
        texture->name = part->name;
        if (!encode_texture(w, &image->pixels, texture, how->flips_v, part, why))
            return false;
    }
    return true;
}

static bool release_textures(stage *s, const sward_model *model, const sward_pod_textures *textures,
                             problem *why) {
    bool *is_used = sward_alloc(model->images.count, sizeof *is_used);
    for (size_t i = 0; is_used && i < textures->count; i++)
        is_used[textures->items[i].image] = true;
    const bool released = (is_used || PROBLEM_MEMORY(why)) && release_model(s, model, is_used, why);
    sward_free(is_used);
    return released;
}

bool pod_export(workbench *w, const sward_model *model, const char *file, problem *why) {
    sward_pod_options how = {.flips_v = settings_index(&w->stage.settings, SET_POD_FLIP_V) != 0};
#ifdef SWARD_HAS_MESHOPTIMIZER
    how.order = order_for_cache;
#endif
    bundle b = {.file = file};
    sward_error error;
    const bool exported =
        output_check(&w->stage, file, why) &&
        (sward_pod_list_textures(model, &how.textures) || PROBLEM_MEMORY(why)) &&
        release_textures(&w->stage, model, &how.textures, why) &&
        add_textures(w, model, &how, &b, why) &&
        (sward_pod_write(model, &how, &b.content, &error) || PROBLEM_IN_FILE(why, file, &error)) &&
        bundle_write(w, &b, why);
    sward_free(how.textures.items);
    bundle_destroy(&b);
    return exported;
}
