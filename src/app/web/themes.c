/* The stock themes that the page must fetch. A scene that misses one watches for its folder. */
#include <string.h>

#include "app/web/page.h"

static bool is_missing_theme(const path *themes, const char *file) {
    const path folder = path_folder(file);
    return !strcmp(folder.text, themes->text) && !file_exists(file);
}

const char *web_wanted_theme(const web_page *p, size_t n) {
    const path themes = path_join(p->workspace.assets.text, "themes");
    const document *d = p->bench.slots[p->bench.current].scene.document;
    for (const resource *r = d ? d->resources : NULL; r; r = r->next)
        for (const dependency *each = r->files.files.items; each < SWARD_END(r->files.files);
             each++)
            if (is_missing_theme(&themes, each->name.text) && n-- == 0)
                return path_name(each->name.text);
    return "";
}
