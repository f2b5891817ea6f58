/* The user's files and work, as the page opens and keeps them. */
#include "app/web/page.h"
#include "app/window/internal.h"
#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"
#include "settings/settings_file.h"

void web_open(web_page *p, const char *file, bool is_unsaved, int32_t id) {
    p->viewer.loader.failure = (problem){0};
    viewer_request(&p->viewer,
                   (request){REQUEST_OPEN, id < 0 ? 0 : (size_t)id, path_of(file), .is_quiet = true,
                             .is_unsaved = is_unsaved, .has_scene = id >= 0});
}

web_offer web_offer_art(web_page *p, const char *file) {
    scene *s = viewer_scene(&p->viewer);
    document *d = s->document;
    if (viewer_is_locked(&p->viewer) || !s->type->editor->take_file)
        return OFFER_UNWANTED;
    look_note(&d->look, &p->workspace);
    const uint64_t bare = d->look.key;
    p->workspace.news_is_bad = false;
    p->viewer.wants_frame = true;
    if (!s->type->editor->take_file(s, &p->bench.context, file))
        return OFFER_UNWANTED;
    if (p->workspace.news_is_bad)
        return OFFER_REFUSED;
    if (d->file.is_demo && !d->is_dressed) {
        d->is_dressed = true;
        d->saved_state = document_state_from(d, 0, bare);
    }
    viewer_serve(&p->viewer);
    return OFFER_TAKEN;
}

const char *web_open_failure(const web_page *p) {
    return p->viewer.loader.failure.text;
}

const char *web_check_image(web_page *p, const char *file) {
    sward_buffer content;
    sward_image image = {0};
    sward_error error;
    const bool is_read =
        file_read(file, &content, &p->text) &&
        (sward_image_read_flipped(content.items, content.count, false, &image, &error) ||
         PROBLEM_IN_FILE(&p->text, file, &error));
    sward_image_destroy(&image);
    sward_buffer_destroy(&content);
    return is_read ? "" : p->text.text;
}

const char *web_load_settings(web_page *p, const char *file) {
    if (!settings_load(&p->workspace.settings, file, &p->text))
        return p->text.text;
    viewer_say(&p->viewer, "Loaded %s", file);
    return "";
}

void web_set_awaited(web_page *p, size_t id, bool is_awaited) {
    uint32_t *scenes = &p->viewer.without_demo;
    *scenes = is_awaited ? *scenes | scene_bit(id) : *scenes & ~scene_bit(id);
    p->viewer.wants_frame = true;
}

uint32_t web_document_key(web_page *p, size_t id) {
    const document *d = p->bench.slots[id].scene.document;
    return d ? (uint32_t)(d->file.content_key ^ d->file.content_key >> 32) : 0;
}

uint32_t web_document_state(web_page *p, size_t id) {
    document *d = p->bench.slots[id].scene.document;
    return d ? (uint32_t)sward_mix_key(sward_mix_key(d->file.content_key, d->saved_state),
                                       document_state(d, &p->workspace))
             : 0;
}

bool web_is_unsaved(web_page *p, size_t id) {
    return document_is_unsaved(p->bench.slots[id].scene.document, &p->workspace);
}

void web_mark_unsaved(web_page *p, size_t id) {
    document *d = p->bench.slots[id].scene.document;
    if (!document_is_unsaved(d, &p->workspace))
        d->saved_state = ~document_state(d, &p->workspace);
    p->viewer.wants_frame = true;
}

const char *web_document_file(const web_page *p, size_t id) {
    return workbench_file(&p->bench, id);
}

const char *web_list_edits(web_page *p, size_t id) {
    const document *d = p->bench.slots[id].scene.document;
    page_begin_text(p);
    return d->type->list_edits && d->type->list_edits(d, &p->workspace, &p->long_text)
               ? page_end_text(p)
               : "";
}

bool web_redo_edits(web_page *p, const char *text) {
    document *d = viewer_scene(&p->viewer)->document;
    p->viewer.wants_frame = true;
    return d && d->type->redo_edits && d->type->redo_edits(d, text);
}

const char *web_write_document(web_page *p, size_t id, const char *file) {
    document *d = p->bench.slots[id].scene.document;
    const path stem = document_stem(d);
    sward_buffer content = {0};
    problem why;
    const bool written =
        document_write(d, &p->workspace, file, &content, &why) && file_write(file, &content, &why);
    sward_buffer_destroy(&content);
    if (!written)
        viewer_complain(&p->viewer, &why);
    if (d->type->is_toy && !d->file.is_demo)
        problem_set(&p->text, "%s", d->file.name.text);
    else
        problem_set(&p->text, "%s%s", stem.text, d->type->extension);
    return written ? p->text.text : "";
}
