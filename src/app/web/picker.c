/* Where the window would show its file browser or its recent files, the page is asked instead. */
#include <stddef.h>

#include "app/web/page.h"
#include "app/window/internal.h"

static web_page *page_of(viewer *v) {
    return (web_page *)((char *)v - offsetof(web_page, viewer));
}

static void take_source(viewer *v, const reply *r) {
    page_of(v)->wish = r->choice ? WISH_ART_FOLDER : (web_wish)r->tag;
}

/* A browser's picker gives files or else a folder, and some phones' only files. */
static void pick(viewer *v, const file_question *q) {
    web_page *p = page_of(v);
    const bool opens = q->tag == ANY_SCENE;
    problem_set(&p->wish_title, "%s", q->title);
    if (q->kind == PICK_ANY_FILE)
        p->wish = opens ? WISH_DOCUMENT : WISH_ART_FILE;
    else if (q->kind == PICK_IMAGE)
        p->wish = WISH_IMAGE;
    else if (opens)
        p->wish = WISH_DOCUMENT_FOLDER;
    else
        viewer_ask(
            v, &(question){q->title, .choices = {"Images, or a ZIP", "A folder"},
                           .answer = take_source,
                           .tag = q->kind == PICK_FOLDER ? WISH_IMAGES_AS_FOLDER : WISH_IMAGES});
}

static void show_recent(viewer *v) {
    page_of(v)->wish = WISH_KEPT;
}

void picker_install(web_page *p) {
    p->viewer.dialogs.picker = pick;
    p->viewer.dialogs.show_recent = show_recent;
}

web_wish web_take_wish(web_page *p) {
    const web_wish wish = p->wish;
    p->wish = WISH_NONE;
    return wish;
}

const char *web_wish_title(const web_page *p) {
    return p->wish_title.text;
}

web_offer web_answer(web_page *p, const char *file) {
    p->workspace.news_is_bad = p->viewer.message_is_bad = false;
    viewer_file_picked(&p->viewer, file);
    const bool is_refused = p->workspace.news_is_bad || p->viewer.message_is_bad;
    viewer_serve(&p->viewer);
    return is_refused ? OFFER_REFUSED : OFFER_TAKEN;
}

void web_drop(web_page *p, const char *file) {
    viewer_drop_file(&p->viewer, file);
    viewer_serve(&p->viewer);
}

bool web_is_over_slot(web_page *p) {
    const panel *settings_panel = &p->viewer.panel;
    return panel_target_at(settings_panel, settings_panel->x, settings_panel->y).slot != NULL;
}

void web_ask_use(web_page *p, const char *file) {
    viewer_ask_use(&p->viewer, file);
}
