#include "app/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/number.h"

enum { MAX_SIDE = 16384 };

typedef enum option_id {
    OUTPUT,
    SCENE,
    SIZE,
    FULLSCREEN,
    ES,
    TIME,
    FRAMES,
    SET,
    SETTINGS,
    SHADERS,
    LAYER,
    FILL, /* these six are in the order of sward_part */
    ROOTS,
    ROCK,
    GRASS,
    PLATFORM,
    CAP,
    TILES,
    MATERIAL_MAP,
    JSON,
    HELP,
    OPTION_COUNT
} option_id;

static const struct {
    const char *name, *value, *meaning;
} table[OPTION_COUNT] = {
    [OUTPUT] = {"-o", "OUT.png",
                "the picture or atlas to write; for the window, only if there is no display"},
    [SCENE] = {"--scene", "NAME", "terrain or voxel; by default the file decides"},
    [SIZE] = {"--size", "WxH", "of the window or picture; 1280x720 by default"},
    [FULLSCREEN] = {"--fullscreen", NULL, "fill the screen"},
    [ES] = {"--es", "2|3", "the OpenGL ES features to use; by default the best there is"},
    [TIME] = {"--time", "SECONDS", "fix the clock"},
    [FRAMES] = {"--frames", "N", "quit after N frames"},
    [SET] = {"--set", "NAME=VALUE", "any of `sward settings`; repeatable"},
    [SETTINGS] = {"--settings", "FILE",
                  "load a saved file, before any --set; Save then updates it"},
    [SHADERS] = {"--shaders", "DIR", "files here replace the stock shaders of the same name"},
    [LAYER] = {"--layer", "NAME", "take only this SVG or Tiled layer; repeatable; '*' takes all"},
    [FILL] = {"--fill", "IMAGE", "the fill's texture"},
    [ROOTS] = {"--roots", "IMAGE", "the border of undersides"},
    [ROCK] = {"--rock", "IMAGE", "the border of walls"},
    [GRASS] = {"--grass", "IMAGE", "the border on top; alone, it goes all the way round"},
    [PLATFORM] = {"--platform", "IMAGE", "the strip along open paths"},
    [CAP] = {"--cap", "IMAGE", "the right-hand end of grass and platforms"},
    [TILES] = {"--tiles", "DIR", "voxel materials 0, 1, ... in natural order of name"},
    [MATERIAL_MAP] = {"--material-map", "IMAGE", "with a heightmap: each grey level is a material"},
    [JSON] = {"--json", NULL, "one JSON object on stdout, for info, settings and bench"},
    [HELP] = {"--help", NULL, "show this"},
};

void options_print(void) {
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        char usage[32];
        snprintf(usage, sizeof usage, "%s %s", table[i].name, table[i].value ? table[i].value : "");
        printf("  %-22s%s\n", usage, table[i].meaning);
    }
}

/* Reads a whole number in a range, up to the character `stop`, and moves past that. */
static bool read_whole(const char **text, char stop, int32_t low, int32_t high, int32_t *value) {
    double number = 0;
    if (!sward_number_read(text, *text + strlen(*text), &number) || **text != stop ||
        number < low || number > high || number != floor(number))
        return false;
    *text += stop != '\0';
    *value = (int32_t)number;
    return true;
}

static const char **text_slot(options *o, option_id id) {
    const char **const slots[OPTION_COUNT] = {
        [OUTPUT] = &o->output,          [SCENE] = &o->scene,
        [SETTINGS] = &o->settings_file, [SHADERS] = &o->inputs.shaders,

        [TILES] = &o->inputs.tiles,     [MATERIAL_MAP] = &o->inputs.material_map};
    return id >= FILL && id <= CAP ? &o->inputs.images[id - FILL] : slots[id];
}

/* False if the value is not of the option's form. */
static bool take_value(options *o, option_id id, const char *value) {
    switch (id) {
    case SIZE:
        return read_whole(&value, 'x', 1, MAX_SIDE, &o->width) &&
               read_whole(&value, '\0', 1, MAX_SIDE, &o->height);
    case ES:
        return read_whole(&value, '\0', 2, 3, &o->es);
    case FRAMES:
        return read_whole(&value, '\0', 1, INT32_MAX, &o->frames);
    case TIME:
        o->has_time = true;
        return sward_number_read(&value, value + strlen(value), &o->time) && !*value &&
               fabs(o->time) <= 1e9;
    case SET:
        o->assignments.items[o->assignments.count++] = value;
        return strchr(value, '=') != NULL;
    case LAYER:
        o->layers.items[o->layers.count++] = value;
        return true;
    default:
        *text_slot(o, id) = value;
        return *value != '\0';
    }
}

/* Takes `--name value` or `--name=value`, and moves *argv to the last word used. */
static bool take_option(options *o, char *const **argv, problem *why) {
    const char *word = !strcmp(**argv, "-h") ? table[HELP].name : **argv;
    const size_t length = strcspn(word, "=");
    option_id id = 0;
    while (id < OPTION_COUNT &&
           (strlen(table[id].name) != length || strncmp(word, table[id].name, length) != 0))
        id++;
    if (id == OPTION_COUNT)
        return PROBLEM(why, "sward: there is no option %.*s", (int)length, word);
    if (!table[id].value) {
        *(id == FULLSCREEN ? &o->is_fullscreen : id == JSON ? &o->as_json : &o->wants_help) = true;
        return !word[length] || PROBLEM(why, "sward: %s takes no value", table[id].name);
    }
    const char *value = word[length] ? word + length + 1 : *++*argv;
    if (!value)
        return PROBLEM(why, "sward: %s needs %s after it", table[id].name, table[id].value);
    return take_value(o, id, value) ||
           PROBLEM(why, "sward: %s takes %s%s, not '%s'", table[id].name, table[id].value,
                   id == SIZE     ? ", each from 1 to 16384"
                   : id == FRAMES ? ", from 1"
                                  : "",
                   value);
}

bool options_parse(int argc, char *const *argv, options *o, problem *why) {
    *o = (options){.width = 1280, .height = 720};
    o->words = sward_alloc((size_t)argc + 2, sizeof *o->words);
    if (!o->words || !SWARD_RESERVE(o->layers, (size_t)argc) ||
        !SWARD_RESERVE(o->assignments, (size_t)argc))
        return PROBLEM_MEMORY(why);
    bool takes_options = true;
    while (argc > 0 && *++argv) {
        if (takes_options && !strcmp(*argv, "--"))
            takes_options = false;
        else if (takes_options && **argv == '-') {
            if (!take_option(o, &argv, why))
                return false;
        } else
            o->words[o->word_count++] = *argv;
    }
    o->inputs.layers = o->layers.items;
    o->inputs.layer_count = o->layers.count;
    return true;
}

void options_destroy(options *o) {
    sward_free(o->words);
    sward_free(o->layers.items);
    sward_free(o->assignments.items);
    *o = (options){0};
}
