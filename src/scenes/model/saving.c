#include "scenes/model/saving.h"

#include <string.h>

#include "lib/formats/glb_parts.h"
#include "lib/formats/image_file.h"
#include "lib/formats/model_image.h"
#include "scenes/model/release.h"
#include "scenes/output.h"

typedef struct ready_png {
    sward_buffer png;
    uint32_t last_mark;
} ready_png;

/* What a subject shares with its snapshots, of which there is one at a time. */
typedef struct saving_store {
    int32_t holders;
    SWARD_ARRAY(ready_png) pngs; /* by image */
    sward_model model;           /* these two, once the subject has gone */
    sward_gltf_original *original;
} saving_store;

/* All that goes into the file. */
typedef struct model_copy {
    sward_model model; /* the subject's own, but for a snapshot's array of images */
    const sward_gltf_original *original;
    SWARD_ARRAY(stamp) remapped; /* the last mark of each image that needs new UVs */
    sward_buffer withheld;       /* the sources that the user has not allowed */
    saving_store *store;         /* of a snapshot */
} model_copy;

/* The nth of the files that a save takes from, which may be null. False past the last. */
static bool find_source(const subject *j, size_t n, const char **source) {
    const sward_model *model = &j->model;
    const size_t of_images = model->images.count * SWARD_IMAGE_SOURCES;
    if (n < of_images) {
        *source = model->images.items[n / SWARD_IMAGE_SOURCES].sources[n % SWARD_IMAGE_SOURCES];
        return true;
    }
    n -= of_images;
    *source = n < model->sources.count
                  ? model->sources.items[n]
                  : sward_gltf_original_source(j->original, n - model->sources.count);
    return *source != NULL;
}

static bool may_save(const void *document, stage *s, problem *why) {
    const subject *j = document;
    const char *source;
    for (size_t n = 0; find_source(j, n, &source); n++)
        if (source && !output_may_include(s, j->model.path, source, why))
            return false;
    return true;
}

/* Destroy the copy whether or not this succeeds. */
static bool begin_copy(const subject *j, const stage *s, model_copy *copy) {
    *copy = (model_copy){j->model, .original = j->original};
    const char *source;
    for (size_t n = 0; find_source(j, n, &source); n++)
        if (source && !output_is_allowed(s, j->model.path, source))
            sward_buffer_add(&copy->withheld, source, strlen(source) + 1);
    for (const stamp *at = j->stamps.list.items; at && at < j->stamps.list.items + j->stamps.done;
         at++)
        if (at->mark.seed == j->model.images.items[at->image].last_mark &&
            (at->uvs.generates || at->uvs.reboxes) && !SWARD_PUSH(copy->remapped, *at))
            return false;
    return !copy->withheld.failed;
}

static void end_copy(model_copy *copy) {
    sward_free(copy->remapped.items);
    sward_buffer_destroy(&copy->withheld);
}

/* `baked` stays zeroed if no UVs are needed. */
static bool remap(const model_copy *copy, sward_model *baked, sward_error *error) {
    const sward_model *model = &copy->model;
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
static bool write_copy(model_copy *copy, sward_buffer *out, bool *is_whole, sward_error *error) {
    sward_model baked;
    /* UVs that overflow were never shown, and must not cost the user their marks. */
    bool written = remap(copy, &baked, error) || !is_for_lack_of_memory(error);
    const sward_model *model = baked.is_derived ? &baked : &copy->model;
    *is_whole = written && copy->original && sward_gltf_rewrite(copy->original, model, out, error);
    if (written && !*is_whole)
        written = !(copy->original && is_for_lack_of_memory(error)) &&
                  sward_model_glb_write(model, out, error);
    sward_model_destroy(&baked);
    if (written)
        sward_glb_add_chunk(out, SWARD_GLB_SOURCES_CHUNK, &copy->withheld);
    return written && (!out->failed || SWARD_FAIL_MEMORY(error));
}

static bool write_glb(const void *document, const stage *s, const char *file, sward_buffer *out,
                      problem *why) {
    const subject *j = document;
    model_copy copy;
    sward_error error;
    bool is_whole = false;
    const bool written = (begin_copy(j, s, &copy) || SWARD_FAIL_MEMORY(&error)) &&
                         write_copy(&copy, out, &is_whole, &error);
    end_copy(&copy);
    if (written && !is_whole)
        release_tell_losses(NULL, file, &j->model.left_out);
    return written || PROBLEM_IN_FILE(why, file, &error);
}

/* Snapshots. A large image takes seconds to compress well, so they do it quickly, and once for each
 * state that it is in. */

static bool write_snapshot(void *data, sward_buffer *out, sward_error *error) {
    model_copy *copy = data;
    for (size_t i = 0; i < copy->model.images.count; i++) {
        const sward_model_image *image = &copy->model.images.items[i];
        ready_png *ready = &copy->store->pngs.items[i];
        if (!image->pixels.pixels)
            continue;
        sward_buffer_destroy(&ready->png);
        ready->last_mark = image->last_mark;
        if (!sward_png_write_quickly(&image->pixels, &ready->png, error)) {
            sward_buffer_destroy(&ready->png);
            return false;
        }
    }
    bool is_whole;
    return write_copy(copy, out, &is_whole, error);
}

static void release_store(saving_store *store) {
    if (!store || --store->holders)
        return;
    for (size_t i = 0; i < store->pngs.count; i++)
        sward_buffer_destroy(&store->pngs.items[i].png);
    sward_free(store->pngs.items);
    sward_gltf_original_destroy(store->original);
    sward_model_destroy(&store->model);
    sward_free(store);
}

static void destroy_snapshot(void *data) {
    model_copy *copy = data;
    for (size_t i = 0; i < copy->model.images.count; i++)
        sward_free(copy->model.images.items[i].pixels.pixels);
    sward_free(copy->model.images.items);
    release_store(copy->store);
    end_copy(copy);
    sward_free(copy);
}

/* The copy has pixels only if they are still to be compressed. */
static bool copy_image(const sward_model_image *image, const ready_png *ready,
                       sward_model_image *copy) {
    *copy = *image;
    copy->pixels.pixels = NULL;
    if (sward_model_image_is(image, "PNG") || sward_model_image_is(image, "JPEG"))
        return true;
    copy->png = &ready->png;
    if (ready->png.count && ready->last_mark == image->last_mark)
        return true;
    copy->pixels.pixels =
        sward_alloc_copy(image->pixels.pixels, sward_image_bytes(&image->pixels), 1);
    return copy->pixels.pixels != NULL;
}

static bool make_store(subject *j) {
    if (!j->store && (j->store = sward_alloc(1, sizeof *j->store)))
        j->store->holders = 1;
    while (j->store && j->store->pngs.count < j->model.images.count)
        if (!SWARD_PUSH(j->store->pngs, (ready_png){0}))
            return false;
    return j->store != NULL;
}

static bool take_snapshot(void *document, const stage *s, const char *file, snapshot *out) {
    subject *j = document;
    (void)file;
    model_copy *copy = make_store(j) ? sward_alloc(1, sizeof *copy) : NULL;
    if (!copy)
        return false;
    bool made = begin_copy(j, s, copy);
    copy->store = j->store;
    j->store->holders++;
    sward_model *model = &copy->model;
    model->images.items = sward_alloc(j->model.images.count, sizeof *model->images.items);
    made &= model->images.items != NULL;
    for (model->images.count = 0; made && model->images.count < j->model.images.count;
         model->images.count++) {
        const size_t i = model->images.count;
        made = copy_image(&j->model.images.items[i], &j->store->pngs.items[i],
                          &model->images.items[i]);
    }
    *out = (snapshot){copy, write_snapshot, destroy_snapshot};
    if (!made)
        destroy_snapshot(copy);
    return made;
}

void saving_hand_over(subject *j) {
    if (!j->store)
        return;
    j->store->model = j->model;
    j->store->original = j->original;
    release_store(j->store);
    j->model = (sward_model){0};
    j->original = NULL;
    j->store = NULL;
}

keeping saving_keeping(subject *j) {
    return (keeping){
        ".glb", "model",  stamps_state(&j->stamps), j->stamps.list.count > 0, write_glb,
        j,      may_save, .snapshot = take_snapshot};
}
