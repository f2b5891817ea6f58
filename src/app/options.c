#include "app/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/number.h"
#include "lib/texture/texture.h"
#include "platform/file.h"
#include "platform/spelling.h"
#include "scenes/list.h"

typedef enum option_id {
    OUTPUT,
    SCENE,
    SIZE,
    FULLSCREEN,
    ES,
    API,
    TIME,
    FRAMES,
    FPS,
    TURNTABLE,
    SET,
    SETTINGS,
    RAY,
    PIXEL,
    ALL,
    WATCH,
    JSON,
    VERSION,
    HELP,
    OPTION_COUNT
} option_id;

static const option table[OPTION_COUNT] = {
    [OUTPUT] =
        {"-o", "OUT.png",
         .meaning =
             "the picture, atlas or layout to write; for the window, only if there is no display"},
    [SCENE] = {"--scene", "NAME",
               .meaning = "terrain, voxel, model or toy; by default the file decides"},
    [SIZE] = {"--size", "WxH", .meaning = "of the window or picture; 1280x720 by default"},
    [FULLSCREEN] = {"--fullscreen", NULL, .meaning = "fill the screen"},
    [ES] = {"--es", "2|3",
            .meaning = "the OpenGL ES features to use; by default the best there is"},
    [API] = {"--api", "es|gl", .meaning = "by default ES, and desktop GL where there is none"},
    [TIME] = {"--time", "SECONDS", .meaning = "fix the clock"},
    [FRAMES] = {"--frames", "N",
                .meaning = "quit after N frames; render them to clip.gif or f%03d.png"},
    [FPS] = {"--fps", "F", .meaning = "frames a second in a clip; 30 by default"},
    [TURNTABLE] = {"--turntable", NULL, .meaning = "circle a 3D scene once in a clip"},
    [SET] = {"--set", "NAME=VALUE", .meaning = "any of `sward settings`; repeatable"},
    [SETTINGS] = {"--settings", "FILE",
                  .meaning = "load a saved file, before any --set; Save then updates it"},
    [RAY] = {"--ray", "OX,OY,OZ,DX,DY,DZ", .meaning = "pick along this ray, in the world"},
    [PIXEL] = {"--pixel", "X,Y", .meaning = "pick what `render` draws at this pixel"},
    [ALL] = {"--all", NULL, .meaning = "list every hit, nearest first"},
    [WATCH] = {"--watch", NULL, .meaning = "convert again whenever an input is saved"},
    [JSON] = {"--json", NULL,
              .meaning = "one JSON object on stdout, for info, pick, settings and bench"},
    [VERSION] = {"--version", NULL, .meaning = "show the version"},
    [HELP] = {"--help", NULL, .meaning = "show this"},
};

static const option *const shared[] = {&OPT_SHADERS, &OPT_POST, &OPT_LAYER, &OPT_FORMAT,
                                       &OPT_ALLOW};

/* The program's own, then those that scenes share, and then each scene's. Null past the last. */
static const option *option_at(size_t n) {
    if (n < OPTION_COUNT)
        return &table[n];
    n -= OPTION_COUNT;
    if (n < SWARD_COUNT(shared))
        return shared[n];
    n -= SWARD_COUNT(shared);
    for (size_t i = 0; i < scene_count; i++)
        for (const option *const *each = scene_types[i]->options; each && *each; each++)
            if (n-- == 0)
                return *each;
    return NULL;
}

void options_print(void) {
    const option *each = NULL;
    for (size_t i = 0; (each = option_at(i)); i++) {
        char usage[32];
        snprintf(usage, sizeof usage, "%s %s", each->name, each->value ? each->value : "");
        printf("  %-25s%s\n", usage, each->meaning);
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

/* False if the value is not of the option's form. */
static bool take_value(options *o, option_id id, const char *value) {
    switch (id) {
    case SIZE:
        o->has_size = true;
        return read_whole(&value, 'x', 1, SWARD_FRAME_MAX_SIDE, &o->width) &&
               read_whole(&value, '\0', 1, SWARD_FRAME_MAX_SIDE, &o->height);
    case ES:
        return read_whole(&value, '\0', 2, 3, &o->es);
    case API:
        o->api = (gfx_api)(GFX_ES + sward_choice_find("es|gl", value));
        return o->api != GFX_ANY_API;
    case FRAMES:
        return read_whole(&value, '\0', 1, INT32_MAX, &o->frames);
    case TIME:
        o->has_time = true;
        return sward_number_read(&value, value + strlen(value), &o->time) && !*value &&
               fabs(o->time) <= 1e9;
    case FPS:
        return read_numbers(value, 1, &o->fps) && o->fps >= 0.01 && o->fps <= 1000;
    case SET:
        o->assignments.items[o->assignments.count++] = value;
        return strchr(value, '=') != NULL;
    case RAY:
        o->has_ray = true;
        return read_numbers(value, 6, o->ray) &&
               (o->ray[3] != 0 || o->ray[4] != 0 || o->ray[5] != 0);
    case PIXEL:
        o->has_pixel = true;
        return read_numbers(value, 2, o->pixel);
    default:
        *(id == OUTPUT ? &o->output : id == SCENE ? &o->scene : &o->settings_file) = value;
        return *value != '\0';
    }
}

static bool take_argument(options *o, const option *named, const char *value) {
    o->arguments.items[o->arguments.count++] = (option_value){named, value};
    return named->is_valid ? named->is_valid(value) : *value != '\0';
}

static bool refuse_option(const char *word, size_t length, problem *why) {
    const char *name = word + strspn(word, "-");
    if (memchr(word, '.', length) || !strncmp(name, "u_", 2))
        return PROBLEM(why, "sward: there is no option %.*s; a setting is given as --set %s%s",
                       (int)length, word, name, word[length] ? "" : "=VALUE");
    spelling meant = spelling_of(word, length);
    for (size_t i = 0; option_at(i); i++)
        spelling_try(&meant, option_at(i)->name);
    return PROBLEM(why, "sward: there is no option %.*s%s", (int)length, word, meant.advice);
}

/* Takes `--name value` or `--name=value`, and moves *argv to the last word used. */
static bool take_option(options *o, char *const **argv, problem *why) {
    const char *word = !strcmp(**argv, "-h") ? table[HELP].name : **argv;
    const size_t length = strcspn(word, "=");
    const option *named = NULL;
    size_t id = 0;
    while ((named = option_at(id)) &&
           (strlen(named->name) != length || strncmp(word, named->name, length) != 0))
        id++;
    if (!named)
        return refuse_option(word, length, why);
    bool *const switches[OPTION_COUNT] = {
        [FULLSCREEN] = &o->is_fullscreen, [ALL] = &o->wants_all, [TURNTABLE] = &o->wants_turntable,
        [WATCH] = &o->wants_watch,        [JSON] = &o->as_json,  [VERSION] = &o->wants_version,
        [HELP] = &o->wants_help};
    if (id < OPTION_COUNT && switches[id]) {
        *switches[id] = true;
        return !word[length] || PROBLEM(why, "sward: %s takes no value", named->name);
    }
    const char *value = word[length] ? word + length + 1 : *++*argv;
    if (!value)
        return PROBLEM(why, "sward: %s needs %s after it", named->name, named->value);
    return (id < OPTION_COUNT ? take_value(o, (option_id)id, value)
                              : take_argument(o, named, value)) ||
           PROBLEM(why, "sward: %s takes %s%s, not '%s'", named->name, named->value,
                   id == SIZE             ? ", each from 1 to 16384"
                   : id == FRAMES         ? ", from 1"
                   : id == FPS            ? ", from 0.01 to 1000"
                   : id == RAY            ? ", with a direction that is not zero"
                   : named == &OPT_FORMAT ? ", one of " SWARD_FORMAT_NAMES
                                          : "",
                   value);
}

bool options_parse(int argc, char *const *argv, options *o, problem *why) {
    *o = (options){.width = 1280, .height = 720};
    o->words = sward_alloc((size_t)argc + 2, sizeof *o->words);
    if (!o->words || !SWARD_RESERVE(o->arguments, (size_t)argc) ||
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
    o->wants_help |= o->word_count && !strcmp(o->words[0], "help") && !file_exists("help");
    return true;
}

void options_destroy(options *o) {
    sward_free(o->words);
    sward_free(o->arguments.items);
    sward_free(o->assignments.items);
    *o = (options){0};
}
