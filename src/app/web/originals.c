/* The page's stock images are lossy, so an export waits until it has fetched the originals. A
 * screenshot waits until the canvas has its whole size. */
#include <string.h>

#include "app/web/page.h"
#include "app/window/internal.h"
#include "core/output.h"
#include "platform/names.h"

web_output web_held_output(const web_page *p) {
    return !p->viewer.service.is_held                           ? OUTPUT_NONE
           : p->viewer.requests.items[0].kind == REQUEST_EXPORT ? OUTPUT_EXPORT
                                                                : OUTPUT_SCREENSHOT;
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

/* It is only a download, so where an input has its name it takes another, as in a browser. */
static void avoid_inputs(web_page *p, request *r) {
    if (!strncmp(r->file.text, "./", 2))
        r->file = path_of(r->file.text + 2);
    const path wanted = r->file.text[0] || r->kind != REQUEST_EXPORT
                            ? r->file
                            : p->viewer.last_exports[p->bench.current];
    problem ignored;
    workbench_protect(&p->bench);
    if (wanted.text[0] && !output_check(&p->workspace, wanted.text, &ignored))
        r->file = file_free_name(path_stem(wanted.text).text, path_extension(wanted.text));
}

void web_release_output(web_page *p, bool may_go_on) {
    if (!p->viewer.service.is_held)
        return;
    avoid_inputs(p, p->viewer.requests.items);
    p->viewer.service.is_held = false;
    p->viewer.service.is_released = true;
    if (!may_go_on)
        viewer_cancel(&p->viewer);
}
