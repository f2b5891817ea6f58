#include "core/texture_export.h"

#include <limits.h>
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
    const sward_buffer *content;
    sward_texture texture;
    sward_texture_notes notes;
    sward_image *images; /* each layer's faces */
    int32_t face_count, image_count;
    sward_raster deep; /* its one image, if that has 16 bits and is to be EAC */
} original;

bool texture_export_is_name(const char *file) {
    return path_has_any_extension(file,
                                  (const char *const[]){".pvr", ".ktx", ".ktx2", ".png", NULL});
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

static bool are_all(bool (*is_so)(const sward_image *), const sward_image *images, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (!is_so(&images[i]))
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
    if (texture->format <= SWARD_A8 &&
        (width != sward_power_of_two(width) || height != sward_power_of_two(height)))
        notice("%s: ES2 cannot repeat or mipmap %dx%d, whose sides are not both powers of two",
               file, width, height);
}

static void give_notice_of_channels(const sward_image *images, int32_t count,
                                    sward_texture_format format, const char *file) {
    const bool is_opaque = are_all(sward_image_is_opaque, images, count);
    const sward_format_traits *traits = sward_traits_of(format);
    if (!is_opaque && !traits->holds_alpha)
        notice("%s: %s has no alpha, so the image's is lost", file, traits->name);
    if (is_opaque && format == SWARD_A8)
        notice("%s: a8 keeps only alpha, and the image is opaque; l8 would keep its greys", file);
    if (traits->colours == 1 && !are_all(sward_is_height_map, images, count))
        notice("%s: %s keeps only red, and the image is not grey", file, traits->name);
    if (traits->colours == 2 && !are_all(sward_is_normal_map, images, count))
        notice("%s: %s keeps only red and green", file, traits->name);
}

/* Leaves the line open. */
static void print_shape(const sward_texture *texture, const char *file) {
    path shown = path_of(file);
    sward_make_printable(shown.text);
    printf("%s: %s%s, %dx%d%s, ", shown.text, sward_format_name(texture->format),
           texture->colour_space == SWARD_SPACE_SRGB     ? " (sRGB)"
           : texture->colour_space == SWARD_SPACE_LINEAR ? " (linear)"
                                                         : "",
           (int)texture->width, (int)texture->height, texture->face_count > 1 ? " cube" : "");
    if (texture->layer_count > 1)
        printf("%d layers, ", (int)texture->layer_count);
    printf("%d level%s, ", (int)texture->level_count, texture->level_count > 1 ? "s" : "");
}

static bool is_ktx2(const char *file) {
    return path_has_extension(file, ".ktx2");
}

static bool append_file(const sward_texture *texture, sward_supercompression packing,
                        const char *file, sward_buffer *out, problem *why) {
    sward_error error;
    const bool appended = is_ktx2(file) ? sward_ktx2_write(texture, packing, out, &error)
                          : path_has_extension(file, ".ktx")
                              ? sward_ktx_write(texture, out, &error)
                              : sward_pvr_write(texture, out, &error);
    return appended || PROBLEM_IN_FILE(why, file, &error);
}

/* `deep` may be null. */
static bool encode(const workspace *ws, const sward_image *images, int32_t face_count,
                   const sward_raster *deep, const sward_encode_options *how,
                   sward_supercompression packing, const char *file, sward_buffer *out,
                   problem *why) {
    sward_encode_options shown = *how;
    const sward_progress progress = progress_step(ws->progress, "Encoding");
    shown.progress = progress.report;
    shown.user = progress.user;
    sward_texture texture;
    sward_error error;
    double psnr = 0;
    const bool encoded = sward_texture_encode(images, face_count, &shown, &texture, &psnr, &error);
    if (encoded && deep)
        psnr = sward_texture_encode_deep(
            deep, &(sward_effort){.is_best = how->is_best, .tasks = how->tasks}, &texture);
    if (ws->progress)
        progress_end(ws->progress);
    if (!encoded)
        return PROBLEM_IN_FILE(why, file, &error);
    const bool appended = append_file(&texture, packing, file, out, why);
    if (appended) {
        give_notice_of_size(images, &texture, file);
        give_notice_of_channels(images, face_count * sward_texture_layers(&texture), texture.format,
                                file);
        print_shape(&texture, file);
        printf("PSNR %.2f dB%s\n", psnr, isinf(psnr) ? " (lossless)" : "");
    }
    sward_texture_destroy(&texture);
    return appended;
}

bool texture_export_encode(const workspace *ws, const sward_image *faces, int32_t face_count,
                           const sward_encode_options *how, const char *file, sward_buffer *out,
                           problem *why) {
    return encode(ws, faces, face_count, NULL, how, SWARD_NO_SUPERCOMPRESSION, file, out, why);
}

static bool read_original(const workspace *ws, original *o, problem *why) {
    const sward_buffer *content = o->content;
    const bool is_image =
        sward_texture_container(content->items, content->count) == SWARD_NO_CONTAINER;
    const bool flips = settings_flip(&ws->settings);
    sward_error error;
    if (!is_image &&
        !(sward_texture_inspect(content->items, content->count, flips, &o->texture, &o->notes,
                                &error) &&
          sward_texture_read(content->items, content->count, flips, &o->texture, &error)))
        return PROBLEM_IN_FILE(why, o->file, &error);
    o->face_count = is_image ? 1 : o->texture.face_count;
    const int32_t count = o->face_count * sward_texture_layers(&o->texture);
    o->images = sward_alloc((size_t)count, sizeof *o->images);
    if (!o->images)
        return PROBLEM_MEMORY(why);
    o->image_count = count;
    return !is_image || sward_image_read(content->items, content->count, o->images, &error) ||
           PROBLEM_IN_FILE(why, o->file, &error);
}

static bool decode_images(original *o, problem *why) {
    const sward_texture_format format = o->texture.format;
    sward_astc_coder coder = {0};
    sward_error error;
    bool decoded = true;
    if (!sward_format_is_compressed(format) && sward_layout_of(format)->bits[0] > CHAR_BIT &&
        !o->deep.samples)
        notice("%s: its channels are rounded from 16 bits to 8", o->file);
    for (int32_t i = 0; decoded && o->texture.face_count && i < o->image_count; i++)
        decoded = sward_texture_decode_with(&coder, &o->texture, i / o->face_count,
                                            i % o->face_count, 0, &o->images[i], &error);
    sward_astc_coder_destroy(&coder);
    return decoded || PROBLEM_IN_FILE(why, o->file, &error);
}

/* Whether it has been set, and to this. */
static bool is_set_to(const settings *all, setting_id id, bool value) {
    return settings_at(all, id)->is_set && (settings_index(all, id) != 0) == value;
}

/* To PNG */

static bool name_png(const original *o, int32_t index, const char *file, path *name, problem *why) {
    static const char *const suffixes[SWARD_CUBE_FACES] = {"_px", "_nx", "_py",
                                                           "_ny", "_pz", "_nz"};
    const path stem = path_stem(file);
    char layer[sizeof "_-2147483648"] = "";
    if (o->texture.layer_count > 1)
        snprintf(layer, sizeof layer, "_%d", (int)(index / o->face_count));
    return snprintf(name->text, PATH_SIZE, "%s%s%s%s", stem.text, layer,
                    o->face_count > 1 ? suffixes[index % SWARD_CUBE_FACES] : "",
                    path_extension(file)) < PATH_SIZE ||
           PROBLEM(why, "%s: the path is too long", file);
}

/* What is tagged linear is far more often data than light, and data must not be changed. */
static void settle_linear_colours(const settings *all, original *o) {
    if (is_set_to(all, &SET_ENCODE_DATA, false))
        for (int32_t i = 0; i < o->image_count; i++)
            sward_texture_adapt(&o->texture, SWARD_FOR_COLOUR, &o->images[i]);
    else if (!is_set_to(all, &SET_ENCODE_DATA, true) &&
             sward_texture_has_linear_colours(&o->texture) && !sward_is_normal_map(o->images))
        notice("%s: it is tagged linear, and its numbers are kept as they are; if they are "
               "colours, encode.data=false makes them sRGB",
               o->file);
}

static bool write_pngs(workspace *ws, original *o, const char *file, problem *why) {
    const size_t count = (size_t)o->image_count;
    file_output *outputs = sward_alloc(count, sizeof *outputs);
    sward_buffer *pngs = sward_alloc(count, sizeof *pngs);
    bool written = (outputs && pngs) || PROBLEM_MEMORY(why);
    if (argument_of(ws->arguments, &OPT_FORMAT))
        notice("%s: a PNG is always rgba8888, so --format is ignored", file);
    settle_linear_colours(&ws->settings, o);
    for (int32_t i = 0; written && i < o->image_count; i++) {
        outputs[i].content = &pngs[i];
        written = name_png(o, i, file, &outputs[i].name, why) &&
                  (sward_png_write(&o->images[i], &pngs[i], NULL) || PROBLEM_MEMORY(why));
    }
    written = written && output_write_all(ws, outputs, count, why);
    for (size_t i = 0; pngs && i < count; i++)
        sward_buffer_destroy(&pngs[i]);
    sward_free(pngs);
    sward_free(outputs);
    return written;
}

/* To PVR and KTX */

/* A texture keeps its own levels, unless encode.mips is set and asks for others. */
static int32_t levels_wanted(const settings *all, const sward_texture *texture) {
    if (!settings_at(all, &SET_ENCODE_MIPS)->is_set)
        return texture->level_count;
    return settings_index(all, &SET_ENCODE_MIPS)
               ? sward_level_count(texture->width, texture->height)
               : 1;
}

static sward_texture_format usual_format(const original *o, const char *file) {
    const bool is_opaque = are_all(sward_image_is_opaque, o->images, o->image_count);
    if (o->texture.swizzle[0]) /* its images have been swizzled, and may need any channel */
        return SWARD_RGBA8888;
    if (o->texture.face_count)
        return o->texture.format;
    if (is_ktx2(file))
        return is_opaque ? SWARD_ETC2 : SWARD_ETC2_ALPHA;
    if (!path_has_extension(file, ".ktx"))
        return SWARD_PVRTC_4BPP;
    return is_opaque ? SWARD_ETC1 : SWARD_RGBA8888;
}

/* ES2's formats in its containers state none, since it has no sRGB. */
static sward_colour_space usual_space(const sward_encode_options *how, const char *file) {
    if (!is_ktx2(file) && how->format <= SWARD_A8)
        return SWARD_SPACE_UNSTATED;
    const bool is_data =
        how->is_data || sward_format_is_for_data(how->format) || how->format == SWARD_A8;
    return is_data ? SWARD_SPACE_LINEAR : SWARD_SPACE_SRGB;
}

static sward_colour_space space_wanted(const settings *all, sward_colour_space usual) {
    if (is_set_to(all, &SET_ENCODE_SRGB, true))
        return SWARD_SPACE_SRGB;
    if (usual == SWARD_SPACE_SRGB && is_set_to(all, &SET_ENCODE_DATA, true))
        return SWARD_SPACE_LINEAR;
    return usual == SWARD_SPACE_SRGB && is_set_to(all, &SET_ENCODE_SRGB, false)
               ? SWARD_SPACE_UNSTATED
               : usual;
}

static sward_supercompression packing_wanted(const settings *all, const original *o) {
    return settings_at(all, &SET_ENCODE_SUPERCOMPRESSION)->is_set
               ? (sward_supercompression)settings_index(all, &SET_ENCODE_SUPERCOMPRESSION)
               : o->notes.supercompression;
}

/* EAC holds 11 bits a channel, which is more than an image does. */
static bool read_deep(original *o, problem *why) {
    const sward_texture *t = &o->texture;
    sward_error error;
    if (t->face_count && (o->image_count > 1 || !sward_texture_is_deep(t) || t->swizzle[0])) {
        if (sward_traits_of(t->format)->family == SWARD_FAMILY_EAC)
            notice("%s: its channels are rounded from 11 bits to 8", o->file);
        return true;
    }
    if (t->face_count
            ? !sward_texture_decode_deep(t, &o->deep, &error)
            : !sward_raster_read(o->content->items, o->content->count, false, &o->deep, &error))
        return PROBLEM_IN_FILE(why, o->file, &error);
    const sward_raster *r = &o->deep;
    if (r->type == SWARD_SHORTS && !r->is_signed && !r->is_survey && !r->is_premultiplied)
        return true;
    if (r->type != SWARD_BYTES)
        notice("%s: its channels are rounded to 8 bits; a 16-bit PNG's would be kept", o->file);
    sward_raster_destroy(&o->deep);
    return true;
}

/* Normals that have only red and green would lie flat in a format that has blue too. */
static void restore_blue(original *o) {
    enum { BLUE = 2 };
    if (sward_traits_of(o->texture.format)->colours != 2 || o->texture.swizzle[0])
        return;
    for (sward_image *image = o->images; image < o->images + o->image_count; image++) {
        sward_normal_map_restore_blue(image);
        if (!sward_is_normal_map(image))
            for (size_t at = BLUE; at < sward_image_bytes(image); at += 4)
                image->pixels[at] = 0;
    }
}

static bool encode_again(const workspace *ws, original *o, bool turns, const char *file,
                         sward_buffer *out, problem *why) {
    const settings *all = &ws->settings;
    sward_encode_options how = texture_export_options(ws);
    const bool is_eac =
        sward_traits_of(argument_of(ws->arguments, &OPT_FORMAT) ? how.format : o->texture.format)
            ->family == SWARD_FAMILY_EAC;
    if ((is_eac && !read_deep(o, why)) || !decode_images(o, why))
        return false;
    restore_blue(o);
    how.format = argument_of(ws->arguments, &OPT_FORMAT) ? how.format : usual_format(o, file);
    how.layer_count = o->texture.layer_count;
    /* A game's UVs count on the order of the texels. */
    how.is_bottom_up = o->texture.is_bottom_up && !turns;
    how.is_right_to_left = o->texture.is_right_to_left && !turns;
    if (turns)
        notice("%s: encoded again, since KTX 2 wants a cube's faces stored from the top left",
               file);
    if (!settings_at(all, &SET_ENCODE_DATA)->is_set && o->face_count == 1 &&
        (how.has_mips || usual_space(&how, file) == SWARD_SPACE_SRGB) &&
        are_all(sward_is_normal_map, o->images, o->image_count)) {
        how.is_data = true;
        notice("%s: taken for a normal map, so its mips are filtered as plain numbers; the setting "
               "encode.data decides that",
               o->file);
    }
    const bool keeps_space = o->texture.face_count && !sward_format_is_for_data(how.format);
    how.colour_space =
        space_wanted(all, keeps_space ? o->texture.colour_space : usual_space(&how, file));
    return encode(ws, o->images, o->face_count, o->deep.samples ? &o->deep : NULL, &how,
                  packing_wanted(all, o), file, out, why);
}

static bool make_file(const workspace *ws, original *o, const char *file, sward_buffer *out,
                      problem *why) {
    const settings *all = &ws->settings;
    sward_texture copy = o->texture;
    copy.level_count = levels_wanted(all, &o->texture);
    copy.colour_space = space_wanted(all, copy.colour_space);
    if (!is_ktx2(file) && settings_at(all, &SET_ENCODE_SUPERCOMPRESSION)->is_set &&
        packing_wanted(all, o) != SWARD_NO_SUPERCOMPRESSION)
        notice("%s: only a .ktx2 is supercompressed, so encode.supercompression is ignored", file);
    const bool turns = is_ktx2(file) && !sward_ktx2_takes_orientation(&copy);
    if (!copy.face_count || turns || argument_of(ws->arguments, &OPT_FORMAT) ||
        copy.level_count > o->texture.level_count)
        return encode_again(ws, o, turns, file, out, why);
    if (!append_file(&copy, packing_wanted(all, o), file, out, why))
        return false;
    if (is_ktx2(file) && copy.colour_space == SWARD_SPACE_UNSTATED &&
        !settings_at(all, &SET_ENCODE_SRGB)->is_set)
        notice("%s: other programs will take it for linear, since %s is not tagged sRGB; if it is "
               "colour, set encode.srgb=true",
               file, o->file);
    print_shape(&copy, file);
    puts("copied without loss");
    return true;
}

bool texture_export(workspace *ws, const char *source, const sward_buffer *content,
                    const char *file, problem *why) {
    original o = {.file = source, .content = content};
    sward_buffer out = {0};
    const bool exported =
        read_original(ws, &o, why) &&
        (path_has_extension(file, ".png")
             ? decode_images(&o, why) && write_pngs(ws, &o, file, why)
             : output_check(ws, file, why) && make_file(ws, &o, file, &out, why) &&
                   output_write(ws, file, &out, why));
    for (int32_t i = 0; i < o.image_count; i++)
        sward_image_destroy(&o.images[i]);
    sward_free(o.images);
    sward_raster_destroy(&o.deep);
    sward_texture_destroy(&o.texture);
    sward_buffer_destroy(&out);
    return exported;
}
