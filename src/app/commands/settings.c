#include "app/commands/commands.h"
#include "app/facts.h"
#include "lib/formats/json_text.h"

static const char *scene_of(const setting *s) {
    const bool in_terrain = s->shaders & SHADERS_OF_TERRAIN;
    const bool in_voxel = s->shaders & SHADERS_OF_VOXEL;
    const bool in_model = s->shaders & SHADERS_OF_MODEL;
    static const char *const names[] = {"all",   "terrain",        "voxel",        "terrain, voxel",
                                        "model", "terrain, model", "voxel, model", "all"};
    return names[in_terrain + 2 * in_voxel + 4 * in_model];
}

static void describe(const setting *s, facts *f) {
    const setting_text range = setting_range(s);
    const setting_text initial =
        s->flags & SETTING_AUTO ? (setting_text){"auto"} : setting_format(s, s->initial);
    if (!f->as_json) {
        sward_buffer_format(&f->text, "%s (%s): %s, %s, default %s\n    %s\n", s->name, scene_of(s),
                            setting_type_name(s), range.text, initial.text, s->meaning);
        return;
    }
    sward_json_comma(&f->text);
    sward_buffer_text(&f->text, "{");
    facts_text(f, "name", s->name);
    facts_text(f, "scene", scene_of(s));
    facts_text(f, "type", setting_type_name(s));
    facts_text(f, "range", range.text);
    facts_text(f, "default", initial.text);
    facts_text(f, "meaning", s->meaning);
    sward_buffer_text(&f->text, "}");
}

bool command_settings(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)files;
    const settings *all = &w->stage.settings;
    facts f = facts_start(o->as_json);
    sward_buffer_text(&f.text, o->as_json ? "\"settings\":[" : "");
    for (size_t i = 0; i < all->count; i++)
        describe(&all->items[i], &f);
    sward_buffer_text(&f.text, o->as_json ? "]" : "");
    return facts_finish(&f, !stage_problem(&w->stage, 0, true), why);
}
