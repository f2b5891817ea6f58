/* The page's stock images are lossy, so an export waits until it has fetched the originals. */
#include <string.h>

#include "app/web/page.h"
#include "app/window/internal.h"

bool web_is_export_held(const web_page *p) {
    return p->viewer.service.is_held;
}

/* Not the document's source, since reading that again would put unsaved work aside. */
const char *web_stock_file(const web_page *p, size_t n) {
    const path stock = path_join(p->workspace.assets.text, "");
    const document *d = p->bench.slots[p->bench.current].scene.document;
    for (const resource *r = d ? d->resources : NULL; r; r = r->next)
        for (const dependency *each = r->files.files.items;
             r != &d->source && each < SWARD_END(r->files.files); each++)
            if (!strncmp(each->name.text, stock.text, strlen(stock.text)) && n-- == 0)
                return each->name.text;
    return "";
}

void web_release_export(web_page *p, bool may_go_on) {
    if (!web_is_export_held(p))
        return;
    p->viewer.service.is_held = false;
    p->viewer.service.is_released = true;
    if (!may_go_on)
        viewer_cancel(&p->viewer);
}
