#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "app/cli/commands.h"
#include "app/clip.h"
#include "app/setup.h"
#include "platform/process.h"
#include "platform/spelling.h"
#include "platform/terminal.h"
#include "scenes/model/settings.h"
#include "sward/version.h"

typedef struct command_spec {
    const char *name, *arguments, *meaning;
    size_t fewest_files, most_files;
    command *run;
} command_spec;

/* The first has no name. */
static const command_spec commands[] = {
    {"", "[FILE]", "open the window: a level, heightmap, world, model, texture or shader", 0, 1,
     command_window},
    {"render", "[FILE] -o OUT.png", "draw one frame, or with --frames a clip; needs no display", 0,
     1, command_render},
    {"convert", "IN OUT",
     "to .sward, .swvox, .json, .obj, .glb, .tscn, .theme, .pod, .pvr, .ktx, .ktx2 or .png", 2, 2,
     command_convert},
    {"atlas", "TILE... -o OUT.png", "pack images or folders of them; also writes OUT.atlas.json", 1,
     SIZE_MAX, command_atlas},
    {"pick", "[MODEL] --ray|--pixel", "the triangle, UV and texel under a ray or a pixel", 0, 1,
     command_pick},
    {"layout", "[MODEL] -o OUT", "the UV layout, as .png, .tga or .svg", 0, 1, command_layout},
    {"info", "[FILE]", "facts of a file, or of the GL driver", 0, 1, command_info},
    {"settings", "", "list every setting", 0, 0, command_settings},
    {"shaders", "DIR", "copy the stock shaders there, for --shaders", 1, 1, command_shaders},
    {"theme", "NAME DIR", "copy a stock theme there, for --set theme=DIR", 2, 2, command_theme},
    {"check", "[TOY]", "compile every shader, or this one, in both dialects", 0, 1, command_check},
    {"bench", "[FILE]", "frame times, draws and triangles", 0, 1, command_bench},
};

static void print_help(void) {
    puts("sward: a workbench for terrain texturing on OpenGL ES 2 and 3\n");
    for (size_t i = 0; i < SWARD_COUNT(commands); i++) {
        char usage[48];
        snprintf(usage, sizeof usage, "%s%s%s", commands[i].name, i ? " " : "",
                 commands[i].arguments);
        printf("  sward %-28s%s\n", usage, commands[i].meaning);
    }
    puts("");
    options_print();
}

/* Options that would otherwise be passed over in silence. */
static bool check_options(const command_spec *spec, const options *o, const char *const files[2],
                          problem *why) {
    static const char *const encoded[] = {".pvr", ".ktx", ".ktx2", ".pod", NULL};
    if (spec->run == command_pick ? o->has_ray == o->has_pixel
                                  : o->has_ray || o->has_pixel || o->wants_all)
        return PROBLEM(why,
                       "usage: sward pick [MODEL] --ray OX,OY,OZ,DX,DY,DZ | --pixel X,Y [--all]");
    if (o->has_pixel &&
        (o->pixel[0] < 0 || o->pixel[1] < 0 || o->pixel[0] >= o->width || o->pixel[1] >= o->height))
        return PROBLEM(why, "sward: that pixel is outside a picture of %dx%d; --size sets that",
                       (int)o->width, (int)o->height);
    if ((o->fps > 0 || o->wants_turntable) && spec->run != command_window &&
        !(spec->run == command_render && o->frames))
        return PROBLEM(why, "sward: --fps and --turntable are for `render --frames N`");
    if (o->wants_turntable && spec->run == command_window)
        return PROBLEM(why, "sward: --turntable is for `render --frames N`");
    if (o->wants_watch && spec->run != command_convert)
        return PROBLEM(why, "sward: --watch is for convert; the window always watches its files");
    if (argument_of(&o->arguments, &OPT_REGION) && !argument_of(&o->arguments, &OPT_MASK))
        return PROBLEM(why, "sward: --region names a colour of a --mask, and there is none");
    if (argument_of(&o->arguments, &OPT_FORMAT) && spec->run == command_convert &&
        !path_has_any_extension(files[1], encoded))
        return PROBLEM(why, "sward: --format is for writing .pvr, .ktx, .ktx2 or .pod");
    return true;
}

/* The window's first word is a file, unless it looks more like a mistaken command. */
static bool check_first_word(const char *word, size_t count, problem *why) {
    spelling meant = spelling_of(word, strlen(word));
    for (size_t i = 1; i < SWARD_COUNT(commands); i++)
        spelling_try(&meant, commands[i].name);
    if (meant.advice[0] && !file_exists(word))
        return PROBLEM(why, "sward: '%s' is not a command or a file%s", word, meant.advice);
    return count == 1 ||
           PROBLEM(why, "sward: '%s' is not a command, and the window opens only one file%s", word,
                   count <= 3 ? "; `sward convert IN OUT` makes one from another" : "");
}

static bool check_usage(const command_spec *spec, const options *o, const char *const files[2],
                        size_t count, problem *why) {
    if (spec == commands && count && !check_first_word(files[0], count, why))
        return false;
    const bool needs_output =
        spec->run == command_render || spec->run == command_atlas || spec->run == command_layout;
    if (count < spec->fewest_files || count > spec->most_files || (needs_output && !o->output))
        return PROBLEM(why, "usage: sward %s%s%s%s", spec->name, *spec->arguments ? " " : "",
                       spec->arguments,
                       spec->run == command_convert && o->output ? ", with no -o" : "");
    if (o->output && !needs_output && spec->run != command_window)
        return PROBLEM(why, "sward: %s takes no -o", spec->name);
    if (!check_options(spec, o, files, why))
        return false;
    if (spec->run == command_layout)
        return command_layout_check_name(o->output, why);
    if (spec->run == command_render && (o->frames || path_has_extension(o->output, ".gif")))
        return clip_check(o->output, why) &&
               (o->frames || PROBLEM(why, "%s: a clip needs --frames N", o->output));
    if (o->output && path_extension(o->output)[0] && !path_has_extension(o->output, ".png"))
        return PROBLEM(why, "%s: pictures are written as .png", o->output);
    return spec->run != command_convert || command_convert_check_names(files, why);
}

static int run(options *o, problem *why) {
    const command_spec *spec = commands;
    for (size_t i = 1; o->word_count && i < SWARD_COUNT(commands); i++)
        if (!strcmp(o->words[0], commands[i].name))
            spec = &commands[i];
    const size_t named = spec != commands;
    const char *const *files = o->words + named;
    if (!check_usage(spec, o, files, o->word_count - named, why))
        return EXIT_USAGE;

    workspace ws;
    o->arguments.file = files[0];
    if (o->wants_watch)
        return command_convert_watch(o, files, why);
    int status = setup_workspace(&ws, o, spec->run == command_window, why);
    if (status == EXIT_DONE && !spec->run(&ws, o, files, why))
        status = EXIT_FAILED;
    setup_destroy(&ws);
    return status;
}

static bool flush_results(problem *why) {
    const int fault = terminal_flush_results();
    return !fault ||
           PROBLEM(why, "sward: cannot write the results: %s",
                   fault == EIO ? "some were lost, as on a full disk" : disk_cause(fault));
}

int main(int argc, char **argv) {
    terminal_start();
    process_start(&argc, &argv);
    options o;
    problem why = {0};
    int status = options_parse(argc, argv, &o, &why) ? EXIT_DONE : EXIT_USAGE;
    if (status == EXIT_DONE && o.wants_help)
        print_help();
    else if (status == EXIT_DONE && o.wants_version)
        printf("sward %d.%d.%d\n", SWARD_VERSION_MAJOR, SWARD_VERSION_MINOR, SWARD_VERSION_PATCH);
    else if (status == EXIT_DONE)
        status = run(&o, &why);
    if (status == EXIT_DONE && !flush_results(&why))
        status = EXIT_FAILED;
    if (status != EXIT_DONE && why.text[0])
        problem_print(&why);
    if (status == EXIT_USAGE)
        notice("Try `sward --help`.");
    options_destroy(&o);
    SDL_Quit();
    if (status != EXIT_DONE)
        terminal_alert();
    return status;
}
