/* Shaders' includes and hints, toys, and a driver's log. The input is the log, the shader a.glsl,
 * and its includes b and c, with zeros between them. */
#include "files.h"
#include "gfx/toy.h"
#include "settings/hints.h"
#include "settings/sampler_hints.h"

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

static void use_source(const gfx_source *source, int32_t version, const char *log) {
    size_t lines = 0;
    for (size_t i = 0; i < source->text.count; i++) {
        REQUIRE((uint8_t)source->text.items[i] <= '~');
        lines += source->text.items[i] == '\n';
    }
    REQUIRE(lines == source->lines.count);
    sward_buffer text = {0};
    problem why = {0};
    const size_t prelude_lines = gfx_source_assemble(source, version, GFX_FRAGMENT, "", &text);
    gfx_source_explain(source, log[0] == 'l' ? 0 : prelude_lines, log, &why);
    explained(false, &why);
    sward_buffer_destroy(&text);
    use_hints(source);
}

static void use_samplers(const gfx_source *source) {
    problem why = {0};
    sampler_hints samplers = {0};
    settings found = {0};
    explained(
        sampler_hints_read(source, (sampler_rules){"u_own", 1, true}, &samplers, &found, &why),
        &why);
    REQUIRE(found.count <= samplers.count);
    settings_destroy(&found);
    sward_free(samplers.items);
}

/* However it is rewritten, no line of a toy moves. */
static void use_toy(const gfx_source *source, gfx_dialect dialect, const char *log) {
    sward_buffer text = {0};
    gfx_toy_assemble(source, dialect, GFX_VERTEX, "", &text);
    text.count = 0;
    const size_t prelude_lines = gfx_toy_assemble(source, dialect, GFX_FRAGMENT, "", &text);
    const char *end = text.items + text.count;
    while (strncmp(--end, "\nvoid sward_run(vec2 sward_pixel) {\n", 36) != 0)
        continue;
    REQUIRE(gfx_count_lines(text.items, (size_t)(end - text.items)) ==
            prelude_lines + source->lines.count);
    gfx_toy_needs_es3(source, log);
    sward_buffer_destroy(&text);
}

void fuzz(const uint8_t *data, size_t size) {
    sward_cursor input = sward_cursor_over(data, size);
    sward_buffer log = take_text(&input);
    for (size_t i = 0; i < FAKE_FILES; i++) {
        sward_buffer text = take_text(&input);
        files_put(i, text.items, text.count);
        sward_buffer_destroy(&text);
    }
    const gfx_search_path search_path = {.folders = {"mine", "stock"}, .is_toy = size & 2};
    problem why = {0};
    gfx_source source;
    if (explained(gfx_source_read(&search_path, "scene/a.glsl", &source, &why), &why)) {
        use_source(&source, size % 2 ? 300 : 100, log.items);
        use_samplers(&source);
        if (source.is_toy)
            use_toy(&source, (gfx_dialect){size % 2 ? 300 : 100, size & 4, 1}, log.items);
    }
    gfx_source_destroy(&source);
    sward_buffer_destroy(&log);
    files_clear();
}
