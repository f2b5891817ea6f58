#include "app/export.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "app/output.h"
#include "lib/formats/glb_write.h"
#include "lib/formats/image_file.h"
#include "lib/formats/mesh_json.h"
#include "lib/formats/obj_write.h"

/* Two stems and a number must fit in the 255 bytes that file systems allow. */
enum { STEM_SIZE = 112 };

typedef struct stem {
    char text[STEM_SIZE];
} stem;

/* All is made in memory before anything is written. */
typedef struct bundle {
    const char *file;
    sward_flat_mesh mesh; /* the caller's, but for copies of the batches that name the PNGs */
    path *names;          /* by PNG */
    sward_named_png *pngs;
    size_t png_count;
    path mtl_name; /* empty unless there is one */
    sward_buffer mtl, content;
} bundle;

bool export_is_mesh_name(const char *file) {
    return path_has_extension(file, ".json") || path_has_extension(file, ".obj") ||
           path_has_extension(file, ".glb");
}

/* With '_' for whatever a shell, a URL or an MTL file could take for syntax. */
static stem stem_of(const char *file) {
    const char *name = path_name(file);
    size_t length = (size_t)(path_extension(name) - name);
    if (length >= STEM_SIZE)
        for (length = STEM_SIZE - 1; length && ((uint8_t)name[length] & 0xc0) == 0x80;)
            length--; /* to the start of a UTF-8 character */
    stem out = {"_"};
    for (size_t i = 0; i < length; i++) {
        const uint8_t c = (uint8_t)name[i];
        out.text[i] = (char)(c >= 0x80 || isalnum(c) || (i && strchr("-.", c)) ? name[i] : '_');
    }
    return out;
}

path export_mtl_name(const char *file) {
    const stem own = stem_of(file);
    path name;
    snprintf(name.text, sizeof name.text, "%s.mtl", own.text);
    return name;
}

/* Some file systems ignore case. */
static bool is_taken(const bundle *b, const char *name) {
    for (size_t i = 0; i < b->png_count; i++)
        if (!strcasecmp(b->pngs[i].name, name))
            return true;
    return false;
}

static path free_png_name(const bundle *b, const char *image) {
    const stem first = stem_of(b->file);
    const stem second = stem_of(image);
    path name;
    snprintf(name.text, sizeof name.text, "%s-%s.png", first.text, second.text);
    for (size_t number = 2; is_taken(b, name.text); number++)
        snprintf(name.text, sizeof name.text, "%s-%s-%zu.png", first.text, second.text, number);
    return name;
}

static bool make_png(workbench *w, const sward_flat_batch *batch, sward_buffer *png, problem *why) {
    sward_buffer content;
    watcher_add(&w->stage.watcher, batch->texture, TAG_INPUT);
    if (!file_read(batch->texture, &content, why))
        return false;
    sward_image image;
    sward_error error;
    bool made = sward_image_read(content.items, content.count, &image, &error);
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

static bool make_pngs(workbench *w, const sward_flat_mesh *mesh, bundle *b, problem *why) {
    const sward_flat_batch *originals = mesh->batches.items;
    sward_flat_batch *copies = b->mesh.batches.items;
    for (size_t i = 0; i < mesh->batches.count; i++) {
        size_t first = 0;
        while (first < i && !share_png(&originals[first], &originals[i]))
            first++;
        copies[i] = originals[i];
        if (first < i) {
            copies[i].texture = copies[first].texture;
            continue;
        }
        sward_named_png *png = &b->pngs[b->png_count];
        b->names[b->png_count] = free_png_name(b, originals[i].texture);
        png->name = copies[i].texture = b->names[b->png_count++].text;
        if (!make_png(w, &originals[i], &png->content, why))
            return false;
    }
    return true;
}

static bool encode(bundle *b, const export_options *how, sward_error *error) {
    if (path_has_extension(b->file, ".glb")) {
        const sward_glb_options glb = {how->scale, how->is_nearest, b->pngs, b->png_count};
        return sward_glb_write(&b->mesh, &glb, &b->content, error);
    }
    if (path_has_extension(b->file, ".json"))
        return sward_mesh_json_write(&b->mesh, how->scale, &b->content, error);
    b->mtl_name = export_mtl_name(b->file);
    return sward_mtl_write(&b->mesh, &b->mtl, error) &&
           sward_obj_write(&b->mesh, how->scale, b->mtl_name.text, &b->content, error);
}

bool export_beside(const workbench *w, const char *file, const char *name,
                   const sward_buffer *content, problem *why) {
    const path folder = path_folder(file);
    const path side = path_join(path_name(file) == file ? "" : folder.text, name);
    if (strcmp(path_name(side.text), name) != 0)
        return PROBLEM(why, "%s: the path is too long to put %s beside it", file, name);
    return content ? output_write(w, side.text, content, why) : output_check(w, side.text, why);
}

static bool put_side_files(const workbench *w, const bundle *b, bool writes, problem *why) {
    if (path_has_extension(b->file, ".glb"))
        return true;
    for (size_t i = 0; i < b->png_count; i++)
        if (!export_beside(w, b->file, b->pngs[i].name, writes ? &b->pngs[i].content : NULL, why))
            return false;
    return !b->mtl_name.text[0] ||
           export_beside(w, b->file, b->mtl_name.text, writes ? &b->mtl : NULL, why);
}

static void bundle_destroy(bundle *b) {
    for (size_t i = 0; i < b->png_count; i++)
        sward_buffer_destroy(&b->pngs[i].content);
    sward_free(b->pngs);
    sward_free(b->names);
    sward_free(b->mesh.batches.items);
    sward_buffer_destroy(&b->mtl);
    sward_buffer_destroy(&b->content);
}

bool export_mesh(workbench *w, const sward_flat_mesh *mesh, const export_options *how,
                 const char *file, problem *why) {
    const size_t count = mesh->batches.count;
    bundle b = {.file = file, .mesh = *mesh};
    b.mesh.batches.items = sward_alloc(count, sizeof *b.mesh.batches.items);
    b.names = sward_alloc(count, sizeof *b.names);
    b.pngs = sward_alloc(count, sizeof *b.pngs);
    sward_error error;
    /* The mesh goes last, so that a game that watches it finds its textures there. */
    const bool exported = ((b.mesh.batches.items && b.names && b.pngs) || PROBLEM_MEMORY(why)) &&
                          make_pngs(w, mesh, &b, why) &&
                          (encode(&b, how, &error) || PROBLEM_IN_FILE(why, file, &error)) &&
                          output_check(w, file, why) && put_side_files(w, &b, false, why) &&
                          put_side_files(w, &b, true, why) &&
                          output_write(w, file, &b.content, why);
    bundle_destroy(&b);
    return exported;
}
