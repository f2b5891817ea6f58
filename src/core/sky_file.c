#include "core/sky_file.h"

#include "core/sky_names.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "lib/formats/sniff.h"
#include "platform/file.h"

static bool load_faces(workspace *ws, const char *name, sward_cube *cube, problem *why) {
    sky_faces faces;
    if (!sky_find_faces(name, &faces, why))
        return false;
    for (int32_t i = 0; i < SWARD_CUBE_FACES; i++) {
        const char *file = faces.files[i].text;
        sward_image *face = &cube->faces[i];
        if (!workspace_read_image(ws, file, face, why))
            return false;
        if (face->width != face->height)
            return PROBLEM(why, "%s: it is %dx%d, but the faces of a sky box are square", file,
                           face->width, face->height);
        if (face->width != cube->faces[0].width)
            return PROBLEM(why, "%s: it is %dx%d, but %s is %dx%d; a sky box's faces are one size",
                           file, face->width, face->height, path_name(faces.files[0].text),
                           cube->faces[0].width, cube->faces[0].height);
    }
    if (!faces.is_by_axis)
        sward_cube_match_edges(cube);
    return true;
}

/* Gives the cube if the file holds one, and otherwise its picture. */
static bool decode(const sward_buffer *content, bool flips, sward_cube *cube, sward_image *picture,
                   sward_error *error) {
    if (sward_sniff(content->items, content->count).kind != SWARD_CONTENT_TEXTURE)
        return sward_image_read(content->items, content->count, picture, error);
    sward_texture texture;
    bool decoded = sward_texture_read(content->items, content->count, flips, &texture, error);
    sward_image *images = texture.face_count == SWARD_CUBE_FACES ? cube->faces : picture;
    for (int32_t face = 0; decoded && face < texture.face_count; face++) {
        decoded = sward_texture_decode(&texture, face, 0, &images[face], error);
        if (decoded)
            sward_texture_adapt(&texture, SWARD_FOR_COLOUR, &images[face]);
    }
    sward_texture_destroy(&texture);
    return decoded;
}

static bool load_file(workspace *ws, const char *file, sward_cube *cube, problem *why) {
    sward_buffer content;
    sward_image picture = {0};
    sward_error error;
    if (!workspace_read(ws, file, &content, why))
        return false;
    bool loaded = decode(&content, settings_flip(&ws->settings), cube, &picture, &error) ||
                  PROBLEM_IN_FILE(why, file, &error);
    sward_buffer_destroy(&content);
    if (loaded && picture.pixels)
        loaded = picture.width == picture.height && sky_is_named_as_face(file)
                     ? load_faces(ws, file, cube, why)
                     : sward_cube_from_picture(&picture, cube, &error) ||
                           PROBLEM_IN_FILE(why, file, &error);
    sward_image_destroy(&picture);
    return loaded;
}

static int32_t side_for(const sward_cube *cube, int32_t largest) {
    int32_t side = sward_power_of_two(cube->faces[0].width);
    while (side > largest && side > 1)
        side /= 2;
    return side;
}

bool sky_file_load(workspace *ws, const char *file, int32_t largest, sward_cube *cube,
                   problem *why) {
    const path name = file ? path_of(file) : path_join(ws->assets.text, "sky");
    sward_error error;
    *cube = (sward_cube){0};
    const bool loaded = (file_is_folder(name.text) ? load_faces(ws, name.text, cube, why)
                                                   : load_file(ws, name.text, cube, why)) &&
                        (sward_cube_resize(cube, side_for(cube, largest), &error) ||
                         PROBLEM_IN_FILE(why, name.text, &error));
    if (!loaded)
        sward_cube_destroy(cube);
    return loaded;
}
