#include "scenes/model/snapshot.h"

#include <string.h>

#include "core/output.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/model/gltf/container.h"
#include "lib/formats/model/model_image.h"
#include "scenes/model/permission.h"

/* All that goes into the file. */
typedef struct model_copy {
    model_share share;
    path file;
    SWARD_ARRAY(stamp) remapped; /* the last mark of each image that needs new UVs */
    sward_buffer withheld;       /* the sources that the user has not allowed */
    bool is_recovery;
    size_t compressed; /* images */
} model_copy;

/* The nth of the files that a save takes from, which may be null. False past the last. */
static bool find_source(const model_asset *asset, size_t n, const char **source) {
    const sward_model *model = &asset->model;
    const size_t of_images = model->images.count * SWARD_IMAGE_SOURCES;
    if (n < of_images) {
        *source = model->images.items[n / SWARD_IMAGE_SOURCES].sources[n % SWARD_IMAGE_SOURCES];
        return true;
    }
    n -= of_images;
    *source = n < model->sources.count
                  ? model->sources.items[n]
                  : sward_gltf_original_source(asset->original, n - model->sources.count);
    return *source != NULL;
}

bool model_may_save(const model_asset *asset, workspace *ws, problem *why) {
    const char *source;
    for (size_t n = 0; find_source(asset, n, &source); n++)
        if (source && !output_may_include(ws, asset->model.path, source, why))
            return false;
    return true;
}

/* `baked` stays zeroed if no UVs are needed. */
static bool remap(const model_copy *copy, sward_model *baked, sward_error *error) {
    const sward_model *model = &copy->share.model;
    bool *is_chosen = sward_alloc(model->materials.count, sizeof *is_chosen);
    bool made = is_chosen || SWARD_FAIL_MEMORY(error);
    *baked = (sward_model){0};
    for (size_t i = 0; made && i < copy->remapped.count; i++) {
        const stamp *last = &copy->remapped.items[i];
        for (size_t k = 0; k < model->materials.count; k++)
            is_chosen[k] = model->materials.items[k].maps[SWARD_COLOUR_MAP].image == last->image;
        sward_model before = *baked;
        made = sward_model_bake_some(i ? &before : model, &last->uvs, is_chosen, baked, error);
        sward_model_destroy(&before);
    }
    sward_free(is_chosen);
    return made;
}

static bool is_for_lack_of_memory(const sward_error *error) {
    return strstr(error->cause, SWARD_NO_MEMORY) != NULL;
}

/* `is_whole` is set if nothing that the model's reader left out has been lost. */
static bool write_glb(model_copy *copy, sward_buffer *out, bool *is_whole, sward_error *error) {
    sward_model baked;
    /* UVs that overflow were never shown, and must not cost the user their marks. */
    bool written = remap(copy, &baked, error) || !is_for_lack_of_memory(error);
    const sward_model *model = baked.is_derived ? &baked : &copy->share.model;
    *is_whole = written && copy->share.asset->original &&
                sward_gltf_rewrite(copy->share.asset->original, model, out, error);
    if (written && !*is_whole)
        written = !(copy->share.asset->original && is_for_lack_of_memory(error)) &&
                  sward_model_glb_write(model, out, error);
    sward_model_destroy(&baked);
    if (written)
        sward_glb_add_chunk(out, SWARD_GLB_SOURCES_CHUNK, &copy->withheld);
    return written && (!out->failed || SWARD_FAIL_MEMORY(error));
}

/* A large image takes seconds to compress well, so a recovery copy does it quickly, and once for
 * each state that it is in. */
static bool compress_quickly(sward_model_image *image, ready_png *ready, sward_error *error) {
    if (sward_model_image_is(image, "PNG") || sward_model_image_is(image, "JPEG"))
        return true;
    image->png = &ready->png;
    if (ready->png.count && ready->last_mark == image->last_mark)
        return true;
    sward_buffer_destroy(&ready->png);
    ready->last_mark = image->last_mark;
    if (sward_png_write_quickly(&image->pixels, &ready->png, error))
        return true;
    sward_buffer_destroy(&ready->png);
    return false;
}

static step_result write_copy(void *data, sward_buffer *out, progress_meter *progress,
                              sward_error *error) {
    model_copy *copy = data;
    const sward_model *model = &copy->share.model;
    const size_t next = copy->compressed++;
    if (copy->is_recovery && next < model->images.count)
        return compress_quickly(&model->images.items[next], &copy->share.asset->pngs.items[next],
                                error)
                   ? STEP_AGAIN
                   : STEP_FAILED;
    bool is_whole = false;
    progress_step(progress, "Writing the model");
    if (!write_glb(copy, out, &is_whole, error))
        return STEP_FAILED;
    if (!is_whole && !copy->is_recovery)
        tell_of_losses(NULL, copy->file.text, &model->left_out);
    return STEP_DONE;
}

static void destroy_copy(void *data) {
    model_copy *copy = data;
    model_share_end(&copy->share);
    sward_free(copy->remapped.items);
    sward_buffer_destroy(&copy->withheld);
    sward_free(copy);
}

static bool fill_copy(model_copy *copy, model_asset *asset, const stamps *marks,
                      const workspace *ws) {
    const sward_model *model = &asset->model;
    const char *source;
    for (size_t n = 0; find_source(asset, n, &source); n++)
        if (source && !output_is_allowed(ws, model->path, source))
            sward_buffer_add(&copy->withheld, source, strlen(source) + 1);
    for (size_t i = 0; i < marks->done; i++) {
        const stamp *each = &marks->list.items[i];
        if (each->mark.seed == model->images.items[each->image].last_mark &&
            (each->uvs.generates || each->uvs.reboxes) && !SWARD_PUSH(copy->remapped, *each))
            return false;
    }
    while (copy->is_recovery && asset->pngs.count < model->images.count)
        if (!SWARD_PUSH(asset->pngs, (ready_png){0}))
            return false;
    return model_share_begin(&copy->share, asset) && !copy->withheld.failed;
}

bool model_snapshot(model_asset *asset, const stamps *marks, const workspace *ws, const char *file,
                    bool is_recovery, snapshot *out) {
    model_copy *copy = sward_alloc(1, sizeof *copy);
    if (!copy)
        return false;
    copy->file = path_of(file);
    copy->is_recovery = is_recovery;
    if (!fill_copy(copy, asset, marks, ws)) {
        destroy_copy(copy);
        return false;
    }
    *out = (snapshot){copy, write_copy, destroy_copy, NULL};
    return true;
}
