/* What the user types. After a first byte of '>' the input is the console's lines, after '$' it is
 * a command line with a word on each line, and otherwise it is a settings file. */
#include <unistd.h>

#include "../app/all_settings.h"
#include "app/window/internal.h"
#include "core/sky_names.h"
#include "files.h"
#include "scenes/voxel/tile_name.h"
#include "settings/settings_file.h"

enum { MOST_WORDS = 32, PIPE_SIZE = 4096 };

static void make_settings(settings *all) {
    const setting colour = {"u_sky_top", SETTING_COLOR, 4, .max = 1, .scenes = 1};
    REQUIRE(register_settings(all) && settings_declare(all, &colour));
}

/* Whatever was set must be saved, over the old file too, and come back the same. */
static void save_and_load(const settings *all) {
    problem why = {0};
    settings again;
    make_settings(&again);
    if (!settings_save(all, "a.settings", &why) || !settings_load(&again, "a.settings", &why))
        broken(why.text, __FILE__, __LINE__);
    for (size_t i = 0; i < all->count; i++) {
        const setting *s = &all->items[i];
        REQUIRE(s->is_set == again.items[i].is_set);
        for (int32_t k = 0; s->is_set && k < s->count; k++)
            REQUIRE(s->value.n[k] == again.items[i].value.n[k]);
    }
    settings_destroy(&again);
}

static void fuzz_file(const uint8_t *data, size_t size) {
    problem why = {0};
    settings all;
    make_settings(&all);
    files_put(0, data, size);
    if (explained(settings_load(&all, "a.settings", &why), &why))
        save_and_load(&all);
    else
        explained(settings_save(&all, "a.settings", &why), &why);
    settings_destroy(&all);
}

/* All commands are split alike, but the others need a window. So they are made unknown. */
static void obey_if_harmless(viewer *v, char *line) {
    char *word = line + strspn(line, " \t");
    if (*word && strncmp(word, "set", 3) != 0 && strncmp(word, "get", 3) != 0 && *word != '#')
        *word = '?';
    viewer_obey(v, line);
}

static void fuzz_console(const uint8_t *data, size_t size) {
    int ends[2];
    size = size < PIPE_SIZE ? size : PIPE_SIZE;
    REQUIRE(pipe(ends) == 0 && write(ends[1], data, size) == (ssize_t)size);
    REQUIRE(dup2(ends[0], STDIN_FILENO) == STDIN_FILENO && !close(ends[0]) && !close(ends[1]));
    workspace ws = {0};
    workbench bench = {&ws, .context.settings = &ws.settings};
    viewer v = {.bench = &bench};
    make_settings(&ws.settings);
    for (char line[CONSOLE_LINE_SIZE]; !v.console.has_ended || v.console.count;)
        if (console_take_line(&v.console, line))
            obey_if_harmless(&v, line);
    save_and_load(&ws.settings);
    settings_destroy(&ws.settings);
}

static void read_file_name(const char *name) {
    char label[16];
    tile_name readings[MOST_READINGS];
    const size_t count = tile_name_read(name, readings);
    const path *stem = &readings[count - 1].material;
    REQUIRE(count <= MOST_READINGS && readings->proof == BY_NAME);
    REQUIRE(tile_name_shared_length(&readings->material, stem) <= strlen(stem->text));
    tile_name_label(stem->text, label, sizeof label);
    sky_is_named_as_face(name);
    const int order = path_compare_naturally(name, stem->text);
    REQUIRE((order > 0) == (path_compare_naturally(stem->text, name) < 0));
}

static void fuzz_command_line(sward_cursor input) {
    sward_buffer text = take_text(&input);
    char *words[MOST_WORDS + 1] = {text.items};
    int count = 1;
    for (char *at = text.items; count < MOST_WORDS && (at = strchr(at, '\n'));) {
        *at++ = '\0';
        words[count++] = at;
    }
    problem why = {0};
    options o;
    if (explained(options_parse(count, words, &o, &why), &why))
        for (size_t i = 0; i < o.word_count; i++)
            read_file_name(o.words[i]);
    options_destroy(&o);
    sward_buffer_destroy(&text);
}

void fuzz(const uint8_t *data, size_t size) {
    if (size && data[0] == '>')
        fuzz_console(data + 1, size - 1);
    else if (size && data[0] == '$')
        fuzz_command_line(sward_cursor_over(data, size));
    else
        fuzz_file(data, size);
    files_clear();
}
