#include "work.h"

#include <stdio.h>
#include <unistd.h>

#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"

enum { SMALL_SIDE = 8 };

const char *const small_work[SCENE_COUNT] = {"level.sward", "hill.pgm", "model.gltf"};

void put_model(const char *file, const char *texture) {
    char text[1024];
    snprintf(
        text, sizeof text,
        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},"
        "\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%s\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
        "\"uri\":"
        "\"data:application/"
        "octet-stream;base64,AACAvwAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}",
        texture);
    put_file(file, text);
    put_file(texture, "P2 1 1 255 200\n");
}

static void copy_small(const char *from, const char *to, const sward_buffer *png) {
    path_list names = {0};
    problem why;
    CHECK(folder_list(from, &names, &why) && folder_create(to, &why));
    for (size_t i = 0; i < names.count; i++) {
        const path source = path_join(from, names.items[i].text);
        const path copy = path_join(to, names.items[i].text);
        if (file_is_folder(source.text)) {
            copy_small(source.text, copy.text, png);
        } else if (path_has_extension(source.text, ".png")) {
            FILE *file = fopen(copy.text, "wb");
            CHECK(file && fwrite(png->items, png->count, 1, file) && !fclose(file));
        } else {
            CHECK(symlink(source.text, copy.text) == 0);
        }
    }
    sward_free(names.items);
}

void put_small_work(void) {
    uint8_t pixels[SMALL_SIDE * SMALL_SIDE * 4];
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)i;
    sward_buffer png = {0};
    CHECK(sward_png_write(&(sward_image){pixels, SMALL_SIDE, SMALL_SIDE}, &png, NULL));
    const path assets = path_join(getenv("SWARD_DATA"), "assets");
    const path shaders = path_join(getenv("SWARD_DATA"), "shaders");
    copy_small(assets.text, "stock/assets", &png);
    sward_buffer_destroy(&png);
    CHECK(symlink(shaders.text, "stock/shaders") == 0 && setenv("SWARD_DATA", "stock", 1) == 0);

    put_file(small_work[SCENE_TERRAIN],
             "{\"format\":\"sward\",\"version\":1,\"settings\":{\"border.width\":8},"
             "\"shapes\":[{\"rings\":[[[0,0],[160,0],[160,90],[0,90]]]}]}");
    sward_buffer hill = {0};
    sward_buffer_text(&hill, "P2 12 12 255\n");
    for (int32_t i = 0; i < 12 * 12;
         i++) /* a dig spares its rim, and so the framing that is saved */
        sward_buffer_format(&hill, "%d ",
                            145 + 5 * (abs(2 * (i % 12) - 11) + abs(2 * (i / 12) - 11)));
    put_file(small_work[SCENE_VOXEL], hill.items);
    sward_buffer_destroy(&hill);
    put_model(small_work[SCENE_MODEL], "skin.pgm");
}

void coarsen_terrain(rig *r) {
    settings *all = &r->workspace.settings;
    settings_put(all, &SET_FILL_TILE, (setting_value){{128}});
    settings_put(all, &SET_FILL_DEPTH, (setting_value){{400}});
    settings_put(all, &SET_BORDER_REPEAT, (setting_value){{100}});
    /* As from the command line, or they would give way to the next document. */
    settings_at(all, &SET_FILL_TILE)->is_from_start =
        settings_at(all, &SET_FILL_DEPTH)->is_from_start =
            settings_at(all, &SET_BORDER_REPEAT)->is_from_start = true;
}

void edit_work(rig *r) {
    viewer *v = &r->viewer;
    const viewport *s = &r->bench.context.viewport;
    const SDL_Keycode tool = r->bench.current == SCENE_MODEL ? SDLK_b : SDLK_x;
    viewer_edit_key(v, &(SDL_KeyboardEvent){.keysym.sym = tool});
    viewer_move_pointer(v, ((float)s->width - s->covered.right) / 2,
                        ((float)s->height + s->covered.top - s->covered.bottom) / 2);
    viewer_edit_touch(v, EDIT_PRESS);
    viewer_edit_touch(v, EDIT_RELEASE);
}

static uint64_t hash_of(sward_buffer *content) {
    uint64_t hash = 0;
    for (size_t i = 0; i < content->count; i++)
        hash = sward_mix_key(hash, (uint8_t)content->items[i]);
    sward_buffer_destroy(content);
    return hash;
}

uint64_t work_hash(rig *r, size_t id) {
    document *d = r->bench.slots[id].scene.document;
    sward_buffer content = {0};
    problem why;
    if (d)
        CHECK(document_write(d, &r->workspace, "here", &content, &why));
    return hash_of(&content);
}

uint64_t file_hash(const char *file) {
    sward_buffer content;
    problem why;
    return file_read(file, &content, &why) ? hash_of(&content) : 0;
}

bool work_is_unsaved(rig *r, size_t id) {
    return document_is_unsaved(r->bench.slots[id].scene.document, &r->workspace);
}

bool take_rescues(uint64_t hash) {
    path_list names = {0};
    problem why;
    bool is_found = false;
    CHECK(folder_list(".", &names, &why));
    for (size_t i = 0; i < names.count; i++) {
        if (strstr(names.items[i].text, "-unsaved")) {
            is_found |= file_hash(names.items[i].text) == hash;
            CHECK(remove(names.items[i].text) == 0);
        }
    }
    sward_free(names.items);
    return is_found;
}
