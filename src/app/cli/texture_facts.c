#include "app/cli/texture_facts.h"

#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "lib/formats/sniff.h"

static const char *const container_names[] = {[SWARD_PVR_2] = "v2",
                                              [SWARD_PVR_3] = "v3",
                                              [SWARD_KTX_1] = "ktx1",
                                              [SWARD_KTX_2] = "ktx2",
                                              [SWARD_BARE_ASTC] = "astc"};
static const char *const supercompression_names[] = {
    [SWARD_NO_SUPERCOMPRESSION] = "none", [SWARD_ZSTD] = "zstd", [SWARD_ZLIB] = "zlib"};

static void describe(const char *container, const sward_texture *texture, facts *f) {
    facts_text(f, "kind", "texture");
    facts_text(f, "container", container);
    facts_text(f, "format", sward_format_name(texture->format));
    facts_number(f, "width", texture->width);
    facts_number(f, "height", texture->height);
    facts_number(f, "faces", texture->face_count);
    facts_number(f, "levels", texture->level_count);
}

static bool describe_image(const sward_buffer *content, facts *f, sward_error *error) {
    sward_image image;
    if (!sward_image_read(content->items, content->count, &image, error))
        return false;
    const sward_texture plain = {.format = SWARD_RGBA8888,
                                 .width = image.width,
                                 .height = image.height,
                                 .face_count = 1,
                                 .level_count = 1};
    describe(sward_sniff(content->items, content->count).name, &plain, f);
    sward_image_destroy(&image);
    return true;
}

bool texture_facts(const char *file, const sward_buffer *content, bool flips, facts *f,
                   problem *why) {
    const sward_container container = sward_texture_container(content->items, content->count);
    sward_texture texture;
    sward_texture_notes notes;
    sward_error error;
    if (container == SWARD_NO_CONTAINER)
        return describe_image(content, f, &error) || PROBLEM_IN_FILE(why, file, &error);
    if (!sward_texture_inspect(content->items, content->count, flips, &texture, &notes, &error) ||
        !sward_texture_read(content->items, content->count, flips, &texture, &error))
        return PROBLEM_IN_FILE(why, file, &error);
    describe(container_names[container], &texture, f);
    facts_number(f, "layers", sward_texture_layers(&texture));
    facts_text(f, "color_space", sward_colour_space_name(texture.colour_space));
    facts_truth(f, "states_orientation", notes.states_orientation);
    facts_truth(f, "bottom_up", texture.is_bottom_up);
    facts_truth(f, "right_to_left", texture.is_right_to_left);
    facts_text(f, "swizzle", texture.swizzle[0] ? texture.swizzle : "rgba");
    facts_text(f, "supercompression", supercompression_names[notes.supercompression]);
    facts_truth(f, "premultiplied", texture.is_premultiplied);
    facts_number(f, "bytes", (double)sward_texture_bytes(&texture));
    sward_texture_destroy(&texture);
    return true;
}
