/* A level's art, read by the library. The input is a level, the names in any folder, one on a line,
 * and any theme.txt, with a zero after each. Every other file is a small picture. */
#include "lib/level/art.h"
#include "support.h"

typedef struct disk {
    sward_buffer listing, text;
} disk;

/* A name that starts with 'x' is missing. The others choose their picture's shape. */
static bool read_file(void *user, const char *file, sward_reply *reply) {
    static const char *const pictures[] = {"P2 1 1 9 9\n", "P2 3 1 9 1 2 3\n", "P2 1 2 9 4 5\n"};
    const disk *d = user;
    if (sward_path_has_extension(file, ".txt"))
        return sward_reply_bytes(reply, d->text.items, d->text.count);
    const char *picture = pictures[strlen(file) % SWARD_COUNT(pictures)];
    return sward_path_name(file)[0] != 'x' && sward_reply_bytes(reply, picture, strlen(picture));
}

static bool list_folder(void *user, const char *folder, sward_reply *reply) {
    const disk *d = user;
    for (const char *line = d->listing.items; line && *line; line += strspn(line, "\n")) {
        sward_path name = sward_path_of(line);
        name.text[strcspn(name.text, "\n")] = '\0';
        (void)sward_reply_name(reply, name.text);
        line += strcspn(line, "\n");
    }
    return sward_path_name(folder)[0] != 'x';
}

static bool is_size(double value) {
    return isfinite(value) && value > 0;
}

static void require_sound_style(const sward_art *art, uint32_t index, size_t part_count) {
    const sward_style_params *p = sward_art_params(art, index);
    REQUIRE(is_size(p->width) && is_size(p->tile.x) && is_size(p->tile.y) && is_size(p->depth));
    REQUIRE(sward_art_part_image(art, index, 0)->wrap.repeats_v);
    for (const sward_edge_material *m = p->materials; m < p->materials + p->material_count; m++) {
        REQUIRE(is_size(m->width) && m->variant_count && m->layer < SWARD_MAX_STRIP_LAYERS);
        for (uint32_t i = 0; i < m->variant_count; i++)
            REQUIRE(m->variants[i].part < part_count && is_size(m->variants[i].length));
    }
    for (const sward_sprite *s = p->sprites; s < p->sprites + p->sprite_count; s++)
        REQUIRE(is_size(s->size.x) && is_size(s->size.y) && s->spacing >= 0);
}

static void require_sound(const sward_art *art) {
    size_t image_count = 0;
    size_t count = 0;
    const sward_art_image *images = sward_art_images(art, &image_count);
    for (size_t i = 0; i < image_count; i++)
        REQUIRE(sward_image_check(&images[i].image, NULL));
    const sward_art_style *styles = sward_art_styles(art, &count);
    REQUIRE(count && styles[0].part_count);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t k = 0; k < styles[i].part_count; k++)
            REQUIRE(styles[i].parts[k].image < image_count);
        if (styles[i].part_count)
            require_sound_style(art, i, styles[i].part_count);
    }
    const sward_art_backdrop *layers = sward_art_backdrops(art, &count);
    for (size_t i = 0; i < count; i++)
        REQUIRE(layers[i].image < image_count && is_size(layers[i].width));
}

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    sward_buffer level = take_text(&input);
    disk d = {.listing = take_text(&input)};
    d.text = take_text(&input);
    sward_art_options options = sward_art_defaults();
    options.reader = (sward_reader){read_file, list_folder, &d};
    sward_error error = {"", ""};
    refuse_large_blocks();
    sward_art *art =
        level.count ? sward_art_read_level(level.items, level.count, "a", "stock", &options, &error)
                    : sward_art_read_theme("mine", "stock", &options, &error);
    if (outcome(art != NULL, &error))
        require_sound(art);
    sward_art_destroy(art);
    sward_buffer_destroy(&level);
    sward_buffer_destroy(&d.listing);
    sward_buffer_destroy(&d.text);
}
