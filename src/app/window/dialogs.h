/* The window's menus and modal dialogs. While one is open it takes all the input, and the scene and
 * the console go on. */
#ifndef APP_WINDOW_DIALOGS_H
#define APP_WINDOW_DIALOGS_H

#include "platform/listing.h"
#include "ui/dialog.h"

struct viewer;

enum { MOST_DIALOGS = 4, MOST_CHOICES = 32 };

/* Questions */

typedef struct reply {
    size_t choice;    /* among the question's choices, and then its buttons */
    const char *text; /* of its field */
    size_t tag;
    const char *file;
} reply;

/* Its texts are copied, and any may be null. It gets a Cancel button, which answers nothing. */
typedef struct question {
    const char *title, *text;
    const char *choices[MOST_CHOICES], *details[MOST_CHOICES]; /* a list, and notes beside it */
    const char *in_use;                         /* the choice that is marked, or null */
    const char *buttons[UI_DIALOG_BUTTONS - 1]; /* the first is the usual answer */
    const char *field, *typed; /* a text field's label, which must be a literal, and its text */
    void (*answer)(struct viewer *v, const reply *r); /* called once it has closed */
    size_t tag;                                       /* these two come back in the reply */
    const char *file;
} question;

void viewer_ask(struct viewer *v, const question *q);

/* Choosing a file */

typedef enum pick_kind {
    PICK_ANY_FILE, /* as a document, whose content tells what it is */
    PICK_IMAGE,
    PICK_FOLDER,
    PICK_IMAGE_OR_FOLDER,
    PICK_DESTINATION, /* a name to write to, with the extension of `start`; it asks before replacing
                       */
} pick_kind;

/* Its texts are copied. */
typedef struct file_question {
    const char *title;
    pick_kind kind;
    void (*take)(struct viewer *v, const char *file, size_t tag); /* not called on a cancel */
    size_t tag;
    const char *start; /* a file or folder to begin at; null for where the user last was */
} file_question;

/* browser.c. It opens the file browser, or else calls the `picker` below, which answers with the
 * second whenever it can. There a destination is only a name to type. */
void viewer_pick_file(struct viewer *v, const file_question *q);
void viewer_file_picked(struct viewer *v, const char *file);

void viewer_ask_to_replace(struct viewer *v, const char *file,
                           void (*on_yes)(struct viewer *v, const reply *r));

/* The real name of the folder that the browser would begin in. */
path viewer_first_folder(const struct viewer *v, const char *start);

typedef struct browser {
    file_question asked; /* without its texts */
    char extension[16];
    path folder;
    listing *listing;
    SWARD_ARRAY(uint32_t) shown; /* of its files */
    bool is_filtered;
    char typed[UI_FIELD_SIZE]; /* when it was */
} browser;

/* The stack */

typedef struct dialog dialog;

typedef struct dialog_type {
    void (*row)(struct viewer *v, const dialog *d, size_t index, ui_row *row);

    /* It is never told of its last button, Cancel, which closes it. */
    void (*choose)(struct viewer *v, dialog *d, ui_target target);

    /* These may be null. The first brings the uppermost up to date, after each event and step. */
    void (*follow)(struct viewer *v, dialog *d);
    void (*close)(struct viewer *v);
} dialog_type;

struct dialog {
    const dialog_type *type;
    ui_dialog ui;

    /* Of a question. */
    struct {
        char label[80], detail[80];
        bool is_in_use;
    } choices[MOST_CHOICES];
    void (*answer)(struct viewer *v, const reply *r);
    size_t tag;
    path file;
};

/* Zeroed has none open. */
typedef struct dialogs {
    dialog open[MOST_DIALOGS]; /* only the last is seen */
    size_t count;
    browser browser;
    void (*picker)(struct viewer *v, const file_question *q); /* the page's, or null */
    void (*show_recent)(struct viewer *v); /* likewise, in place of the list of recent files */
    path fence; /* a folder that the browser never leaves; empty for none */

    bool has_finger;
    SDL_FingerID finger;
    bool is_unread; /* the last click changed what lies under the pointer */
    float clicked[2];
} dialogs;

/* dialogs.c. Gives one to fill in, with a Cancel button after these; or null if too many are open.
 * The list, which may be null, ends with a null. */
dialog *viewer_push_dialog(struct viewer *v, const dialog_type *type, const char *title,
                           const char *const *buttons);
void viewer_pop_dialog(struct viewer *v);
void viewer_close_dialogs(struct viewer *v);

/* The text field that has the keyboard, or null. */
ui_field *viewer_field(struct viewer *v);

/* False if there is no dialog, or the event is not one of input. */
bool viewer_give_dialog(struct viewer *v, const SDL_Event *event);
void viewer_follow_dialog(struct viewer *v);

/* `top` is where a menu hangs from. */
void viewer_draw_dialog(struct viewer *v, float top);

#endif
