#include "app/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "io/file.h"
#include "io/spelling.h"
#include "lib/base/limits.h"
#include "lib/base/number.h"
#include "lib/texture/texture.h"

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
    TEXTURE,
    BUMP,
    SKYBOX,
    MASK,
    REGION,
    RAY,
    PIXEL,
    ALL,
    FORMAT,
    ALLOW,
    JSON,
    VERSION,
    HELP,
    OPTION_COUNT
} option_id;

static const struct {
    const char *name, *value, *meaning;
} table[OPTION_COUNT] = {
    [OUTPUT] =
        {"-o", "OUT.png",
         "the picture, atlas or layout to write; for the window, only if there is no display"},
    [SCENE] = {"--scene", "NAME", "terrain, voxel or model; by default the file decides"},
    [SIZE] = {"--size", "WxH", "of the window or picture; 1280x720 by default"},
    [FULLSCREEN] = {"--fullscreen", NULL, "fill the screen"},
    [ES] = {"--es", "2|3", "the OpenGL ES features to use; by default the best there is"},
    [TIME] = {"--time", "SECONDS", "fix the clock"},
    [FRAMES] = {"--frames", "N", "quit after N frames"},
    [SET] = {"--set", "NAME=VALUE", "any of `sward settings`; repeatable"},
    [SETTINGS] = {"--settings", "FILE",
                  "load a saved file, before any --set; Save then updates it"},
    [SHADERS] = {"--shaders", "DIR", "files here replace the stock shaders of the same name"},
    [LAYER] = {"--layer", "NAME",
               "only this SVG or Tiled layer, or part of a layout; repeatable; '*' takes all"},
    [FILL] = {"--fill", "IMAGE", "the fill's texture"},
    [ROOTS] = {"--roots", "IMAGE", "the border of undersides"},
    [ROCK] = {"--rock", "IMAGE", "the border of walls"},
    [GRASS] = {"--grass", "IMAGE", "the border on top; alone, it goes all the way round"},
    [PLATFORM] = {"--platform", "IMAGE", "the strip along open paths"},
    [CAP] = {"--cap", "IMAGE", "the right-hand end of grass and platforms"},
    [TILES] = {"--tiles", "DIR", "voxel materials 0, 1, ... in natural order of name"},
    [MATERIAL_MAP] = {"--material-map", "IMAGE", "with a heightmap: each grey level is a material"},
    [TEXTURE] = {"--texture", "IMAGE", "the colour map of a model, or of a built-in shape"},
    [BUMP] = {"--bump", "IMAGE", "its normal map, or a grey height map"},
    [SKYBOX] = {"--skybox", "FILE",
                "a cross, a panorama, a cube texture, or a folder of six images"},
    [MASK] = {"--mask", "IMAGE", "lies as the colour map does; a pick tells its colour there"},
    [REGION] = {"--region", "NAME=#RRGGBB", "names a colour of the mask; repeatable"},
    [RAY] = {"--ray", "OX,OY,OZ,DX,DY,DZ", "pick along this ray, in the world"},
    [PIXEL] = {"--pixel", "X,Y", "pick what `render` draws at this pixel"},
    [ALL] = {"--all", NULL, "list every hit, nearest first"},
    [FORMAT] = {"--format", "NAME",
                "of a written texture: pvrtc-4bpp, pvrtc-2bpp, etc1, rgba8888, ..."},
    [ALLOW] = {"--allow", "PATH",
               "export this image, or this folder's, from outside the file's own; repeatable"},
    [JSON] = {"--json", NULL, "one JSON object on stdout, for info, pick, settings and bench"},
    [VERSION] = {"--version", NULL, "show the version"},
    [HELP] = {"--help", NULL, "show this"},
};

void options_print(void) {
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        char usage[32];
        snprintf(usage, sizeof usage, "%s %s", table[i].name, table[i].value ? table[i].value : "");
        printf("  %-25s%s\n", usage, table[i].meaning);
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

/* Reads exactly `count` numbers with commas between them. */
static bool read_numbers(const char *text, size_t count, double *numbers) {
    const char *end = text + strlen(text);
    for (size_t i = 0; i < count; i++) {
        text += strspn(text, " ");
        if (!sward_number_read(&text, end, &numbers[i]) || fabs(numbers[i]) > 1e30 ||
            *text++ != (i + 1 < count ? ',' : '\0'))
            return false;
    }
    return true;
}

static bool is_region(const char *text) {
    const char *colour = strrchr(text, '=');
    return colour && colour != text && colour[1] == '#' && strlen(colour + 2) == 6 &&
           strspn(colour + 2, "0123456789abcdefABCDEF") == 6;
}

static const char **text_slot(options *o, option_id id) {
    const char **const slots[OPTION_COUNT] = {
        [OUTPUT] = &o->output,          [SCENE] = &o->scene,
        [SETTINGS] = &o->settings_file, [SHADERS] = &o->inputs.shaders,

        [TILES] = &o->inputs.tiles,     [MATERIAL_MAP] = &o->inputs.material_map,
        [TEXTURE] = &o->inputs.texture, [BUMP] = &o->inputs.bump,
        [SKYBOX] = &o->inputs.skybox,   [MASK] = &o->inputs.mask};
    return id >= FILL && id <= CAP ? &o->inputs.images[id - FILL] : slots[id];
}

/* False if the value is not of the option's form. */
static bool take_value(options *o, option_id id, const char *value) {
    switch (id) {
    case SIZE:
        o->has_size = true;
        return read_whole(&value, 'x', 1, SWARD_FRAME_MAX_SIDE, &o->width) &&
               read_whole(&value, '\0', 1, SWARD_FRAME_MAX_SIDE, &o->height);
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
    case ALLOW:
        o->allowed.items[o->allowed.count++] = value;
        return *value != '\0';
    case REGION:
        o->regions.items[o->regions.count++] = value;
        return is_region(value);
    case RAY:
        o->has_ray = true;
        return read_numbers(value, 6, o->ray) &&
               (o->ray[3] != 0 || o->ray[4] != 0 || o->ray[5] != 0);
    case PIXEL:
        o->has_pixel = true;
        return read_numbers(value, 2, o->pixel);
    case FORMAT:
        o->inputs.format = value;
        return sward_format_named(value) != SWARD_FORMATS;
    default:
        *text_slot(o, id) = value;
        return *value != '\0';
    }
}

static bool refuse_option(const char *word, size_t length, problem *why) {
    const char *name = word + strspn(word, "-");
    if (memchr(word, '.', length) || !strncmp(name, "u_", 2))
        return PROBLEM(why, "sward: there is no option %.*s; a setting is given as --set %s%s",
                       (int)length, word, name, word[length] ? "" : "=VALUE");
    spelling meant = spelling_of(word, length);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        spelling_try(&meant, table[i].name);
    return PROBLEM(why, "sward: there is no option %.*s%s", (int)length, word, meant.advice);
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
        return refuse_option(word, length, why);
    bool *const switches[OPTION_COUNT] = {[FULLSCREEN] = &o->is_fullscreen,
                                          [ALL] = &o->wants_all,
                                          [JSON] = &o->as_json,
                                          [VERSION] = &o->wants_version,
                                          [HELP] = &o->wants_help};
    if (switches[id]) {
        *switches[id] = true;
        return !word[length] || PROBLEM(why, "sward: %s takes no value", table[id].name);
    }
    const char *value = word[length] ? word + length + 1 : *++*argv;
    if (!value)
        return PROBLEM(why, "sward: %s needs %s after it", table[id].name, table[id].value);
    return take_value(o, id, value) ||
           PROBLEM(why, "sward: %s takes %s%s, not '%s'", table[id].name, table[id].value,
                   id == SIZE     ? ", each from 1 to 16384"
                   : id == FRAMES ? ", from 1"
                   : id == RAY    ? ", with a direction that is not zero"
                   : id == FORMAT ? ", one of " SWARD_FORMAT_NAMES
                                  : "",
                   value);
}

bool options_parse(int argc, char *const *argv, options *o, problem *why) {
    *o = (options){.width = 1280, .height = 720};
    o->words = sward_alloc((size_t)argc + 2, sizeof *o->words);
    if (!o->words || !SWARD_RESERVE(o->layers, (size_t)argc) ||
        !SWARD_RESERVE(o->regions, (size_t)argc) || !SWARD_RESERVE(o->assignments, (size_t)argc) ||
        !SWARD_RESERVE(o->allowed, (size_t)argc))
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
    o->wants_help |= o->word_count && !strcmp(o->words[0], "help") && !file_exists("help");
    o->inputs.layers = o->layers.items;
    o->inputs.layer_count = o->layers.count;
    o->inputs.regions = o->regions.items;
    o->inputs.region_count = o->regions.count;
    return true;
}

void options_destroy(options *o) {
    sward_free(o->words);
    sward_free(o->layers.items);
    sward_free(o->regions.items);
    sward_free(o->allowed.items);
    sward_free(o->assignments.items);
    *o = (options){0};
}
