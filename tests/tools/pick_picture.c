/* Takes the arguments of `sward render`, and makes the picture by picking each pixel, with no GL.
 * A miss is clear, and a hit with no texel has an alpha of 1. */
#include <string.h>

#include "lib/formats/image/image_file.h"
#include "program.h"
#include "scenes/model/render_model.h"

static bool pick_all(render_model *e, settings *all, sward_image *image, problem *why) {
    const viewport picture = {.width = image->width, .height = image->height};
    render_model_suggest(e, &e->framing, all, &picture);
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (!render_model_pick_at(e, all, &picture, (float)x + 0.5F, (float)y + 0.5F, false,
                                      why))
                return false;
            const sward_spot *spot = e->picks.count ? &e->picks.items->spot : NULL;
            if (spot)
                memcpy(sward_image_at(image, x, y),
                       spot->has_texel ? spot->rgba : (uint8_t[4]){0, 0, 0, 1}, 4);
        }
    }
    return true;
}

static bool run(workspace *ws, const options *o, const char *const files[2], problem *why) {
    model_document *m = command_open_model(ws, files[0], why);
    render_model model = {0};
    sward_image image = {0};
    sward_buffer png = {0};
    const bool done = m && render_model_of(&model, m, ws, why) &&
                      sward_image_create(o->width, o->height, &image, NULL) &&
                      pick_all(&model, &ws->settings, &image, why) &&
                      sward_png_write(&image, &png, NULL) && file_write(o->output, &png, why);
    sward_buffer_destroy(&png);
    sward_image_destroy(&image);
    render_model_destroy(&model);
    command_close(ws, (document *)m);
    return done;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, false, run);
}
