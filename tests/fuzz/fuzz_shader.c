/* Shaders' includes and hints, and a driver's log. The input is the log, the shader a.glsl, and its
 * includes b and c, with zeros between them. */
#include "files.h"
#include "settings/hints.h"

/* A default must be one that the user could have typed. */
static void require_sound_hint(const setting *s) {
    REQUIRE(s->name[0] && s->count >= 1 && s->count <= (int32_t)SWARD_COUNT(s->initial.n));
    const setting_text text = setting_format(s, s->initial);
    sward_error error = {0};
    setting_value value;
    SUCCEEDS(setting_parse(s, text.text, &value, &error), &error);
}

static void use_hints(const gfx_source *source) {
    problem why = {0};
    settings found = {0};
    settings all = {0};
    if (explained(hints_read(source, 1, &found, &why), &why)) {
        for (size_t i = 0; i < found.count; i++) {
            require_sound_hint(&found.items[i]);
            REQUIRE(settings_declare(&all, &found.items[i]));
            setting *declared = settings_find(&all, found.items[i].name);
            setting_put(declared, setting_get(declared));
        }
    }
    settings_destroy(&all);
    settings_destroy(&found);
}

static void use_source(const gfx_source *source, int32_t es, const char *log) {
    size_t lines = 0;
    for (size_t i = 0; i < source->text.count; i++) {
        REQUIRE((uint8_t)source->text.items[i] <= '~');
        lines += source->text.items[i] == '\n';
    }
    REQUIRE(lines == source->lines.count);
    sward_buffer text = {0};
    problem why = {0};
    const size_t prelude_lines = gfx_source_assemble(source, es, GFX_FRAGMENT, "", &text);
    gfx_source_explain(source, log[0] == 'l' ? 0 : prelude_lines, log, &why);
    explained(false, &why);
    sward_buffer_destroy(&text);
    use_hints(source);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    sward_buffer log = take_text(&input);
    for (size_t i = 0; i < FAKE_FILES; i++) {
        sward_buffer text = take_text(&input);
        files_put(i, text.items, text.count);
        sward_buffer_destroy(&text);
    }
    const gfx_search_path search_path = {.folders = {"mine", "stock"}};
    problem why = {0};
    gfx_source source;
    if (explained(gfx_source_read(&search_path, "scene/a.glsl", &source, &why), &why))
        use_source(&source, 2 + (int32_t)(size % 2), log.items);
    gfx_source_destroy(&source);
    sward_buffer_destroy(&log);
    files_clear();
}
