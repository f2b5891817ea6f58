/* Writes a PVR's or a KTX's levels to stdout as upright RGBA, each face of each layer with all
 * its levels. */
#include <stdio.h>
#include <stdlib.h>

#include "lib/formats/image/texture_file.h"
#include "platform/file.h"

static bool print_levels(const sward_texture *texture, sward_error *error) {
    const int32_t faces = texture->face_count;
    for (int32_t i = 0; i < faces * sward_texture_layers(texture); i++) {
        for (int32_t level = 0; level < texture->level_count; level++) {
            sward_image image;
            if (!sward_texture_decode_layer(texture, i / faces, i % faces, level, &image, error))
                return false;
            fwrite(image.pixels, 1, sward_image_bytes(&image), stdout);
            sward_image_destroy(&image);
        }
    }
    return true;
}

static bool print_file(const char *file, problem *why) {
    sward_buffer content;
    sward_texture texture;
    sward_error error;
    if (!file_read(file, &content, why))
        return false;
    const bool printed =
        sward_texture_read(content.items, content.count, false, &texture, &error) &&
        print_levels(&texture, &error);
    sward_texture_destroy(&texture);
    sward_buffer_destroy(&content);
    return printed || PROBLEM_IN_FILE(why, file, &error);
}

int main(int argc, char **argv) {
    problem why;
    if (argc == 2 ? print_file(argv[1], &why) : PROBLEM(&why, "usage: decode_levels FILE"))
        return EXIT_SUCCESS;
    problem_print(&why);
    return EXIT_FAILURE;
}
