/* The user's files and work, as the page opens and keeps them. */
#include <string.h>

#include "app/viewer/parts.h"
#include "app/web/page.h"
#include "lib/base/scalar.h"
#include "lib/formats/image_file.h"
#include "tweak/settings_file.h"

const char *web_open(web_page *p, const char *file, bool is_unsaved) {
    workbench *w = &p->bench;
    const scene_id before = w->current;
    viewer_edit_touch(&p->viewer, EDIT_RELEASE);
    if (!workbench_open(w, file, false, &p->text))
        return p->text.text;
    side_files_link(w); /* before they are looked for, and a model's after */
    viewer_show_opened(&p->viewer, before);
    side_files_link(w);
    if (is_unsaved && !strcmp(w->files[w->current].text, file)) {
        keeping now;
        keeper *k = workbench_keeper(w, w->current, &now);
        k->saved_state = ~now.state;
    }
    return "";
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
    if (!settings_load(&p->bench.stage.settings, file, &p->text))
        return p->text.text;
    viewer_say(&p->viewer, "Loaded %s", file);
    return "";
}

void web_set_awaited(web_page *p, scene_id id, bool is_awaited) {
    p->viewer.is_awaited[id] = is_awaited;
    p->viewer.wants_frame = true;
}

uint32_t web_document_key(web_page *p, scene_id id) {
    keeping now;
    return (uint32_t)workbench_keeper(&p->bench, id, &now)->content_key;
}

uint32_t web_document_state(web_page *p, scene_id id) {
    keeping now;
    const keeper *k = workbench_keeper(&p->bench, id, &now);
    return (uint32_t)sward_mix_key(sward_mix_key(k->content_key, k->saved_state), now.state);
}

bool web_is_unsaved(web_page *p, scene_id id) {
    keeping now;
    const keeper *k = workbench_keeper(&p->bench, id, &now);
    return keeper_is_unsaved(k, now.state);
}

const char *web_document_file(const web_page *p, scene_id id) {
    return p->bench.files[id].text;
}

const char *web_write_document(web_page *p, scene_id id, const char *file) {
    keeping now;
    const path stem = keeper_stem(workbench_keeper(&p->bench, id, &now), &now);
    sward_buffer content = {0};
    problem why;
    const bool written = now.write(now.document, &p->bench.stage, file, &content, &why) &&
                         file_write(file, &content, &why);
    sward_buffer_destroy(&content);
    if (!written)
        viewer_complain(&p->viewer, &why);
    problem_set(&p->text, "%s%s", stem.text, now.extension);
    return written ? p->text.text : "";
}
