#include "app/cli/commands.h"
#include "lib/formats/json_text.h"
#include "scenes/list.h"

static problem scenes_of(const setting *s) {
    problem names = {0};
    size_t count = 0;
    for (size_t id = 0; id < scene_count; id++)
        if (s->scenes & scene_bit(id))
            problem_append(&names, "%s%s", count++ ? ", " : "", scene_types[id]->name);
    return count && count < scene_count ? names : (problem){.text = "all"};
}

static void describe(const setting *s, facts *f) {
    const problem scenes = scenes_of(s);
    const setting_text range = setting_range(s);
    const setting_text initial =
        s->flags & SETTING_AUTO ? (setting_text){"auto"} : setting_format(s, s->initial);
    if (!f->as_json) {
        sward_buffer_format(&f->text, "%s (%s): %s, %s, default %s\n    %s\n", s->name, scenes.text,
                            setting_type_name(s), range.text, initial.text, s->meaning);
        return;
    }
    sward_json_comma(&f->text);
    sward_buffer_text(&f->text, "{");
    facts_text(f, "name", s->name);
    facts_text(f, "scene", scenes.text);
    facts_text(f, "type", setting_type_name(s));
    facts_text(f, "range", range.text);
    facts_text(f, "default", initial.text);
    facts_text(f, "meaning", s->meaning);
    sward_buffer_text(&f->text, "}");
}

bool command_settings(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)files;
    const settings *all = &ws->settings;
    facts f = facts_start(o->as_json);
    sward_buffer_text(&f.text, o->as_json ? "\"settings\":[" : "");
    for (size_t i = 0; i < all->count; i++)
        describe(&all->items[i], &f);
    sward_buffer_text(&f.text, o->as_json ? "]" : "");
    return facts_finish(&f, !shader_library_has_failed(ws->shaders), why);
}
