#include "core/texture_export.h"

#include <math.h>
#include <stdio.h>

#include "core/output.h"
#include "lib/base/name.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "lib/texture/bleed.h"
#include "lib/texture/normal_map.h"
#include "platform/threads.h"

/* What was read. The texture is zeroed if it was a plain image. */
typedef struct original {
    const char *file;
    sward_texture texture;
    sward_image faces[SWARD_CUBE_FACES];
    int32_t face_count;
} original;

bool texture_export_is_name(const char *file) {
    return path_has_any_extension(file, (const char *const[]){".pvr", ".ktx", ".png", NULL});
}

sward_encode_options texture_export_options(const workspace *ws) {
    const settings *all = &ws->settings;
    const char *format = argument_of(ws->arguments, &OPT_FORMAT);
    const bool repeats = settings_index(all, &SET_ENCODE_WRAP) == WRAP_REPEAT;

    return (sward_encode_options){.format = format ? sward_format_named(format) : SWARD_PVRTC_4BPP,
                                  .has_mips = settings_index(all, &SET_ENCODE_MIPS) != 0,
                                  .is_data = settings_index(all, &SET_ENCODE_DATA) != 0,
                                  .wrap = {repeats, repeats},
                                  .is_best =
                                      settings_index(all, &SET_ENCODE_QUALITY) == ENCODE_BEST,
                                  .tasks = threads_tasks()};
}

static bool are_opaque(const sward_image *faces, int32_t face_count) {
    for (int32_t face = 0; face < face_count; face++)
        if (!sward_image_is_opaque(&faces[face]))
            return false;
    return true;
}

static void give_notice_of_size(const sward_image *face, const sward_texture *texture,
                                const char *file) {
    const int width = (int)texture->width;
    const int height = (int)texture->height;
    if (width != face->width || height != face->height)
        notice("%s: resampled from %dx%d to %dx%d, since PVRTC's sides are powers of two", file,
               (int)face->width, (int)face->height, width, height);
    if (sward_format_is_pvrtc(texture->format) && width != height)
        notice("%s: %dx%d is legal PVRTC, but Apple's drivers want it square", file, width, height);
    if (width != sward_power_of_two(width) || height != sward_power_of_two(height))
        notice("%s: ES2 cannot repeat or mipmap %dx%d, whose sides are not both powers of two",
               file, width, height);
}

static void give_notice_of_alpha(bool is_opaque, sward_texture_format format, const char *file) {
    if (!is_opaque && !sward_format_holds_alpha(format))
        notice("%s: %s has no alpha, so the image's is lost", file, sward_format_name(format));
    if (is_opaque && format == SWARD_A8)
        notice("%s: a8 keeps only alpha, and the image is opaque; l8 would keep its greys", file);
}

/* Leaves the line open. */
static void print_shape(const sward_texture *texture, const char *file) {
    path shown = path_of(file);
    sward_make_printable(shown.text);
    printf("%s: %s, %dx%d%s, %d level%s, ", shown.text, sward_format_name(texture->format),
           (int)texture->width, (int)texture->height, texture->face_count > 1 ? " cube" : "",
           (int)texture->level_count, texture->level_count > 1 ? "s" : "");
}

static bool append_file(const sward_texture *texture, const char *file, sward_buffer *out,
                        problem *why) {
    sward_error error;
    sward_bytes bytes;
    if (!(path_has_extension(file, ".ktx") ? sward_texture_write_ktx(texture, &bytes, &error)
                                           : sward_texture_write_pvr(texture, &bytes, &error)))
        return PROBLEM_IN_FILE(why, file, &error);
    sward_buffer_add(out, bytes.data, bytes.size);
    sward_bytes_destroy(&bytes);
    return !out->failed || PROBLEM_MEMORY(why);
}

bool texture_export_encode(const workspace *ws, const sward_image *faces, int32_t face_count,
                           const sward_encode_options *how, const char *file, sward_buffer *out,
                           problem *why) {
    sward_encode_options shown = *how;
    const sward_progress progress = progress_step(ws->progress, "Encoding");
    shown.progress = progress.report;
    shown.user = progress.user;
    sward_texture texture;
    sward_error error;
    double psnr = 0;
    const bool encoded = sward_texture_encode(faces, face_count, &shown, &texture, &psnr, &error);
    if (ws->progress)
        progress_end(ws->progress);
    if (!encoded)
        return PROBLEM_IN_FILE(why, file, &error);
    const bool appended = append_file(&texture, file, out, why);
    if (appended) {
        give_notice_of_size(faces, &texture, file);
        give_notice_of_alpha(are_opaque(faces, face_count), texture.format, file);
        print_shape(&texture, file);
        printf("PSNR %.2f dB%s\n", psnr, isinf(psnr) ? " (lossless)" : "");
    }
    sward_texture_destroy(&texture);
    return appended;
}

static bool read_original(const workspace *ws, const sward_buffer *content, original *o,
                          problem *why) {
    sward_error error;
    const bool read = sward_texture_container(content->items, content->count) == SWARD_NO_CONTAINER
                          ? sward_image_read(content->items, content->count, o->faces, &error)
                          : sward_texture_read(content->items, content->count,
                                               settings_flip(&ws->settings), &o->texture, &error);
    o->face_count = o->texture.face_count ? o->texture.face_count : 1;
    return read || PROBLEM_IN_FILE(why, o->file, &error);
}

static bool decode_faces(original *o, problem *why) {
    sward_error error;
    for (int32_t face = 0; face < o->texture.face_count; face++)
        if (!sward_texture_decode(&o->texture, face, 0, &o->faces[face], &error))
            return PROBLEM_IN_FILE(why, o->file, &error);
    return true;
}

static bool name_png(const char *file, int32_t face, int32_t face_count, path *name, problem *why) {
    static const char *const suffixes[SWARD_CUBE_FACES] = {"_px", "_nx", "_py",
                                                           "_ny", "_pz", "_nz"};
    const path stem = path_stem(file);
    return snprintf(name->text, PATH_SIZE, "%s%s%s", stem.text,
                    face_count > 1 ? suffixes[face] : "", path_extension(file)) < PATH_SIZE ||
           PROBLEM(why, "%s: the path is too long", file);
}

static bool write_pngs(workspace *ws, const original *o, const char *file, problem *why) {
    file_output outputs[SWARD_CUBE_FACES] = {0};
    sward_buffer pngs[SWARD_CUBE_FACES] = {0};
    bool written = true;
    if (argument_of(ws->arguments, &OPT_FORMAT))
        notice("%s: a PNG is always rgba8888, so --format is ignored", file);
    for (int32_t face = 0; written && face < o->face_count; face++) {
        outputs[face].content = &pngs[face];
        written = name_png(file, face, o->face_count, &outputs[face].name, why) &&
                  (sward_png_write(&o->faces[face], &pngs[face], NULL) || PROBLEM_MEMORY(why));
    }
    written = written && output_write_all(ws, outputs, (size_t)o->face_count, why);
    for (int32_t face = 0; face < o->face_count; face++)
        sward_buffer_destroy(&pngs[face]);
    return written;
}

/* A texture keeps its own levels, unless encode.mips is set and asks for others. */
static int32_t levels_wanted(const settings *all, const sward_texture *texture) {
    if (!settings_at(all, &SET_ENCODE_MIPS)->is_set)
        return texture->level_count;
    return settings_index(all, &SET_ENCODE_MIPS)
               ? sward_level_count(texture->width, texture->height)
               : 1;
}

static sward_texture_format usual_format(const original *o, const char *file) {
    if (o->texture.face_count)
        return o->texture.format;
    if (!path_has_extension(file, ".ktx"))
        return SWARD_PVRTC_4BPP;
    return are_opaque(o->faces, o->face_count) ? SWARD_ETC1 : SWARD_RGBA8888;
}

static bool make_file(const workspace *ws, original *o, const char *file, sward_buffer *out,
                      problem *why) {
    const bool has_format = argument_of(ws->arguments, &OPT_FORMAT) != NULL;
    sward_texture copy = o->texture;
    copy.level_count = levels_wanted(&ws->settings, &o->texture);
    if (copy.face_count && !has_format && copy.level_count <= o->texture.level_count) {
        print_shape(&copy, file);
        puts("copied without loss");
        return append_file(&copy, file, out, why);
    }
    if (!decode_faces(o, why))
        return false;
    sward_encode_options how = texture_export_options(ws);
    how.format = has_format ? how.format : usual_format(o, file);
    how.is_bottom_up = o->texture.is_bottom_up; /* a game's UVs count on the order of the rows */
    if (!settings_at(&ws->settings, &SET_ENCODE_DATA)->is_set && o->face_count == 1 &&
        how.has_mips && sward_is_normal_map(o->faces)) {
        how.is_data = true;
        notice("%s: taken for a normal map, so its mips are filtered as plain numbers; the setting "
               "encode.data decides that",
               o->file);
    }
    return texture_export_encode(ws, o->faces, o->face_count, &how, file, out, why);
}

bool texture_export(workspace *ws, const char *source, const sward_buffer *content,
                    const char *file, problem *why) {
    original o = {.file = source};
    sward_buffer out = {0};
    const bool exported =
        read_original(ws, content, &o, why) &&
        (path_has_extension(file, ".png")
             ? decode_faces(&o, why) && write_pngs(ws, &o, file, why)
             : output_check(ws, file, why) && make_file(ws, &o, file, &out, why) &&
                   output_write(ws, file, &out, why));
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++)
        sward_image_destroy(&o.faces[face]);
    sward_texture_destroy(&o.texture);
    sward_buffer_destroy(&out);
    return exported;
}
