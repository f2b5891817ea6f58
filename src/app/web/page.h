/* What the web page calls. The page owns the loop and the files, so nothing here waits or watches.
 * mk/web.mk exports every function whose name starts with web_. */
#ifndef APP_WEB_PAGE_H
#define APP_WEB_PAGE_H

#include "app/window/viewer.h"

typedef struct web_page {
    options options;
    workspace workspace;
    workbench bench;
    viewer viewer;
    problem text; /* the last that was returned */
} web_page;

/* page.c. `words` is a command line, each word ending with a newline; it must outlive the page.
 * Prints why and returns null if it cannot start. */
web_page *web_start(char *words, bool is_for_fingers);
void web_step(web_page *p);

/* Whether a job is under way. The page waits for this before and after it opens or obeys. */
bool web_is_busy(const web_page *p);
void web_obey(web_page *p, char *line);
void web_set_hidden(web_page *p, bool is_hidden);
void web_set_context_lost(web_page *p, bool is_lost);
void web_say(web_page *p, const char *text);
void web_complain(web_page *p, const char *text);
size_t web_scene(const web_page *p);

/* Sizes the overlay until the canvas is next touched, before which SDL knows of no touch screen. */
void web_suggest_touch(web_page *p, bool is_for_fingers);

/* The nth problem with a file or a shader, or "". */
const char *web_problem(web_page *p, size_t n);

/* side_files.c. Says that a file has been written or removed. */
void web_file_changed(web_page *p, const char *file);

/* The nth file or theme that the document names, there or not, less its folder; or "". Names may
 * repeat. */
const char *web_side_file(web_page *p, size_t id, size_t n);

/* Puts the visitor's files where a document expects them. True if it must be read again. */
bool side_files_link(const document *d, const workspace *ws);

/* themes.c. The nth stock theme that is in use but has not been fetched, or "". Names may repeat.
 */
const char *web_wanted_theme(const web_page *p, size_t n);

/* originals.c. An export is held until the page releases it, or cancels it. */
bool web_is_export_held(const web_page *p);
void web_release_export(web_page *p, bool may_go_on);

/* The nth stock file that the scene on show has read, or "". Names may repeat. */
const char *web_stock_file(const web_page *p, size_t n);

/* documents.c. `is_unsaved` is for work that web_write_document() wrote. `id` is the scene to open
 * it in, or -1 for its content to pick one. */
void web_open(web_page *p, const char *file, bool is_unsaved, int32_t id);

/* Gives the editor a theme's folder, or an image for the slot that it has open. It says why it
 * refuses one. */
typedef enum web_offer { OFFER_UNWANTED, OFFER_TAKEN, OFFER_REFUSED } web_offer;
web_offer web_offer_art(web_page *p, const char *file);

/* These three return what is wrong with the file, which has then changed nothing; or else "". The
 * first is for when the opening has ended. */
const char *web_open_failure(const web_page *p);
const char *web_check_image(web_page *p, const char *file);
const char *web_load_settings(web_page *p, const char *file);

/* While a scene awaits a kept document, its demo is not built. */
void web_set_awaited(web_page *p, size_t id, bool is_awaited);

/* Changes whenever the document is read from other content, or saved as that. */
uint32_t web_document_key(web_page *p, size_t id);

/* Changes whenever the scene's document does, or is saved. */
uint32_t web_document_state(web_page *p, size_t id);
bool web_is_unsaved(web_page *p, size_t id);

/* The file that it was read from, or "" for a demo. */
const char *web_document_file(const web_page *p, size_t id);

/* Writes it to `file` without counting it saved. Returns the name that it should be opened by, or
 * else complains and returns "". */
const char *web_write_document(web_page *p, size_t id, const char *file);

#endif
