#include "app/export.h"

#include "app/bundle.h"
#include "lib/formats/glb_write.h"
#include "lib/formats/image_file.h"
#include "lib/formats/mesh_json.h"
#include "lib/formats/obj_write.h"
#include "scenes/output.h"

typedef struct mesh_files {
    bundle files;
    const char *level;
    sward_flat_mesh mesh;  /* the caller's, but for copies of the batches that name the PNGs */
    sward_named_png *pngs; /* views of the bundle's parts */
    size_t png_count;
} mesh_files;

bool export_is_mesh_name(const char *file) {
    return path_has_extension(file, ".json") || path_has_extension(file, ".obj") ||
           path_has_extension(file, ".glb");
}

static bool make_png(workbench *w, const char *level, const sward_flat_batch *batch,
                     sward_buffer *png, problem *why) {
    sward_buffer content;
    watcher_add(&w->stage.watcher, batch->texture, TAG_INPUT);
    if (!output_may_include(&w->stage, level, batch->texture, why) ||
        !file_read(batch->texture, &content, why))
        return false;
    sward_image image;
    sward_error error;
    bool made = sward_image_read_flipped(content.items, content.count, stage_flips(&w->stage),
                                         &image, &error);
    if (made && batch->part == SWARD_FILL)
        sward_image_make_opaque(&image);
    else if (made)
        made = sward_image_bleed(&image, sward_flat_wrap(batch), &error);
    made = made && sward_png_write(&image, png, &error);
    sward_image_destroy(&image);
    sward_buffer_destroy(&content);
    return made || PROBLEM_IN_FILE(why, batch->texture, &error);
}

/* One image makes different PNGs as a fill, a strip and a cap. */
static bool share_png(const sward_flat_batch *a, const sward_flat_batch *b) {
    const sward_wrap wraps[2] = {sward_flat_wrap(a), sward_flat_wrap(b)};
    return wraps[0].repeats_u == wraps[1].repeats_u && wraps[0].repeats_v == wraps[1].repeats_v &&
           file_is_same(a->texture, b->texture);
}

static bool make_pngs(workbench *w, const sward_flat_mesh *mesh, mesh_files *m, problem *why) {
    const sward_flat_batch *originals = mesh->batches.items;
    sward_flat_batch *copies = m->mesh.batches.items;
    for (size_t i = 0; i < mesh->batches.count; i++) {
        size_t first = 0;
        while (first < i && !share_png(&originals[first], &originals[i]))
            first++;
        copies[i] = originals[i];
        if (first < i) {
            copies[i].texture = copies[first].texture;
            continue;
        }
        bundle_part *png = bundle_add(&m->files, originals[i].texture, ".png");
        if (!png)
            return PROBLEM_MEMORY(why);
        if (!make_png(w, m->level, &originals[i], &png->content, why))
            return false;
        copies[i].texture = png->name;
        m->pngs[m->png_count++] = (sward_named_png){png->name, png->content};
    }
    return true;
}

static bool encode(mesh_files *m, const export_options *how, sward_error *error) {
    bundle *b = &m->files;
    if (path_has_extension(b->file, ".glb")) {
        const sward_glb_options glb = {how->scale, how->is_nearest, m->pngs, m->png_count};
        return sward_glb_write(&m->mesh, &glb, &b->content, error);
    }
    if (path_has_extension(b->file, ".json"))
        return sward_mesh_json_write(&m->mesh, how->scale, &b->content, error);
    bundle_part *mtl = bundle_add(b, NULL, ".mtl");
    return (mtl || SWARD_FAIL_MEMORY(error)) && sward_mtl_write(&m->mesh, &mtl->content, error) &&
           sward_obj_write(&m->mesh, how->scale, mtl->name, &b->content, error);
}

bool export_mesh(workbench *w, const sward_flat_mesh *mesh, const export_options *how,
                 const char *file, problem *why) {
    const size_t count = mesh->batches.count;
    mesh_files m = {.files = {.file = file}, .level = how->level, .mesh = *mesh};
    m.mesh.batches.items = sward_alloc(count, sizeof *m.mesh.batches.items);
    m.pngs = sward_alloc(count, sizeof *m.pngs);
    sward_error error;
    const bool exported =
        ((m.mesh.batches.items && m.pngs) || PROBLEM_MEMORY(why)) && make_pngs(w, mesh, &m, why) &&
        (encode(&m, how, &error) || PROBLEM_IN_FILE(why, file, &error)) &&
        (path_has_extension(file, ".glb") ? output_write(&w->stage, file, &m.files.content, why)
                                          : bundle_write(w, &m.files, why));
    sward_free(m.pngs);
    sward_free(m.mesh.batches.items);
    bundle_destroy(&m.files);
    return exported;
}
