/* The camera and the settings, which the page brings back on the next visit. */
#include "app/web/page.h"
#include "app/window/internal.h"

/* Unsaved work is kept as a document, which then holds its own look and art. */
static bool is_preference(web_page *p, const setting *s, bool of_scene) {
    const bool is_of_document = s->flags & (SETTING_OF_LOOK | SETTING_OF_FILE);
    if (!of_scene || !is_of_document)
        return !of_scene && !is_of_document && s->scenes;
    document *d = viewer_scene(&p->viewer)->document;
    if (!d || !(s->scenes & scene_bit(p->bench.current)))
        return false;
    if (s->flags & SETTING_OF_FILE)
        return !viewer_is_unsaved(&p->viewer);
    return s->flags & SETTING_OF_CAMERA || !d->type->stores_look ||
           (d->file.is_demo && !viewer_is_unsaved(&p->viewer));
}

/* Edits change what the camera's home would frame, so unsaved work keeps even that. */
const char *web_preferences(web_page *p, bool of_scene) {
    const settings *all = &p->workspace.settings;
    const uint32_t position = SETTING_OF_CAMERA | SETTING_AUTO;
    const bool pins_camera =
        of_scene && viewer_scene(&p->viewer)->is_framed && viewer_is_unsaved(&p->viewer);
    page_begin_text(p);
    for (const setting *s = all->items; s < SWARD_END(*all); s++) {
        const bool is_pinned = pins_camera && (s->flags & position) == position;
        if (!(s->is_set || is_pinned) || !is_preference(p, s, of_scene))
            continue;
        if (s->is_set && s->is_from_start)
            sward_buffer_format(&p->long_text, "%s\n", s->name);
        else
            sward_buffer_format(&p->long_text, "%s %s\n", s->name,
                                setting_format(s, setting_get(s)).text);
    }
    return page_end_text(p);
}

void web_prefer(web_page *p, bool of_scene, const char *name, const char *value) {
    setting *s = settings_find(&p->workspace.settings, name);
    setting_value parsed;
    sward_error ignored;
    if (s && is_preference(p, s, of_scene) && !(s->is_set && s->is_from_start) &&
        setting_parse(s, value, &parsed, &ignored))
        setting_put(s, parsed);
    p->viewer.wants_frame = true;
}

const char *web_document_stem(web_page *p) {
    const document *d = viewer_scene(&p->viewer)->document;
    problem_set(&p->text, "%s", d ? document_stem(d).text : "");
    return p->text.text;
}

bool web_save_remembered(web_page *p) {
    const bool is_changed = p->viewer.remembered.is_changed;
    remembered_save(&p->viewer.remembered);
    return is_changed;
}
