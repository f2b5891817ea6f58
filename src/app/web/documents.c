/* The user's files and work, as the page opens and keeps them. */
#include <string.h>
#include <unistd.h>

#include "app/viewer/parts.h"
#include "app/web/page.h"
#include "lib/base/scalar.h"

/* A picker gives files without their folders, so art/grass.png is taken to be grass.png. */
static bool link_if_missing(const char *wanted) {
    const char *name = path_name(wanted);
    if (file_exists(wanted) || !file_exists(name) || path_has_extension(name, ".glsl"))
        return false;
    const path folder = path_folder(wanted);
    path here;
    problem ignored; /* it is then reported as missing */
    if (!getcwd(here.text, sizeof here.text) || !folder_create(folder.text, &ignored))
        return false;
    const path target = path_join(here.text, name);
    return symlink(target.text, wanted) == 0;
}

bool web_file_changed(web_page *p, const char *file) {
    const watcher *read = &p->bench.stage.watcher;
    uint32_t tags = 0;
    for (size_t i = 0; i < read->files.count; i++) {
        const char *name = read->files.items[i].name.text;
        if (link_if_missing(name) || !strcmp(name, file) || file_is_same(name, file))
            tags |= read->files.items[i].tags;
    }
    workbench_reload(&p->bench, tags);
    p->viewer.wants_frame = true;
    return (tags & ~TAG_INPUT) != 0;
}

void web_open(web_page *p, const char *file, bool is_unsaved) {
    workbench *w = &p->bench;
    viewer_open(&p->viewer, file);
    web_file_changed(p, "");
    if (is_unsaved && !strcmp(w->files[w->current].text, file)) {
        keeping now;
        keeper *k = workbench_keeper(w, w->current, &now);
        k->saved_state = ~now.state;
    }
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
