/* What the web page calls. The page owns the loop and the files, so nothing here waits or watches.
 * mk/web.mk exports every function whose name starts with web_. */
#ifndef APP_WEB_PAGE_H
#define APP_WEB_PAGE_H

#include "app/window/viewer.h"

/* What the page is to show: a picker, or the list of what is kept. controls.js has the same order.
 */
typedef enum web_wish {
    WISH_NONE,
    WISH_DOCUMENT,
    WISH_DOCUMENT_FOLDER,
    WISH_ART_FILE, /* this and the next four are answered */
    WISH_IMAGE,
    WISH_IMAGES, /* several make a folder */
    WISH_IMAGES_AS_FOLDER,
    WISH_ART_FOLDER,
    WISH_KEPT,
} web_wish;

typedef struct web_page {
    options options;
    workspace workspace;
    workbench bench;
    viewer viewer;
    web_wish wish;
    problem wish_title;
    problem text;           /* the last that was returned */
    sward_buffer long_text; /* or this, where it has many lines */
} web_page;

static inline void page_begin_text(web_page *p) {
    p->long_text.count = 0;
    p->long_text.failed = false;
}

static inline const char *page_end_text(web_page *p) {
    sward_buffer_add(&p->long_text, "", 1);
    return p->long_text.failed ? "" : p->long_text.items;
}

/* page.c. `words` is a command line, each word ending with a newline; it must outlive the page.
 * Prints why and returns null if it cannot start. */
web_page *web_start(char *words, bool is_for_fingers);
void web_step(web_page *p);

/* Gives them time beyond a step's own slice, and draws nothing. */
void web_run_jobs(web_page *p, int32_t milliseconds);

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

/* The nth file or theme that the document names, there or not; or "". Names may repeat. */
const char *web_side_file(web_page *p, size_t id, size_t n);

/* Puts the visitor's files where a document expects them. True if it must be read again. */
bool side_files_link(const document *d, const workspace *ws);

/* The same for the toy on show, whose files are known only once it has asked for them. */
void side_files_follow_toy(web_page *p);

/* themes.c. The nth stock theme that is in use but has not been fetched, or "". Names may repeat.
 */
const char *web_wanted_theme(const web_page *p, size_t n);

/* originals.c. An export or a screenshot is held until the page releases it, or cancels it. */
typedef enum web_output { OUTPUT_NONE, OUTPUT_EXPORT, OUTPUT_SCREENSHOT } web_output;
web_output web_held_output(const web_page *p);
void web_release_output(web_page *p, bool may_go_on);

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

/* For a toy whose code the page has changed. */
void web_mark_unsaved(web_page *p, size_t id);

/* The file that it was read from, or "" for a demo. */
const char *web_document_file(const web_page *p, size_t id);

/* Writes it to `file` without counting it saved. Returns the name that it should be opened by, or
 * else complains and returns "". */
const char *web_write_document(web_page *p, size_t id, const char *file);

/* As the document's type has them; "" for none. The second is for the scene on show. */
const char *web_list_edits(web_page *p, size_t id);
bool web_redo_edits(web_page *p, const char *text);

/* picker.c. The page asks for the wish after each step, and answers with one file or folder. */
void picker_install(web_page *p);
web_wish web_take_wish(web_page *p);
const char *web_wish_title(const web_page *p);
web_offer web_answer(web_page *p, const char *file);

/* For an image or a folder: as in the window, it goes to the slot under the pointer; or the visitor
 * is asked what it is for. */
bool web_is_over_slot(web_page *p);
void web_drop(web_page *p, const char *file);
void web_ask_use(web_page *p, const char *file);

/* preferences.c. The settings that the visitor has made and no document keeps: those of the scene
 * on show, or else the rest. Each is a line of its name, a space and its value; one that the
 * address gave has only its name. */
const char *web_preferences(web_page *p, bool of_scene);

/* Passes over one that does not apply, or that the address gave. */
void web_prefer(web_page *p, bool of_scene, const char *name, const char *value);

/* The name of the document on show, less its extension, even of a demo; "" while there is none. */
const char *web_document_stem(web_page *p);

/* Writes what the window remembers to its file, and is true, if that has changed. */
bool web_save_remembered(web_page *p);

/* controls.c. A line for each, as the console's `controls` prints. They change only with a frame.
 */
const char *web_controls(web_page *p);
uint32_t web_frame_count(const web_page *p);
const char *web_message(const web_page *p);

/* The text field that has the keyboard. The first is null if there is none. */
const char *web_field(web_page *p);
void web_set_field(web_page *p, const char *text);

#endif
