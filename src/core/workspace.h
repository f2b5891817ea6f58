/* What a document is read and written with: the settings, the command line, and the rules for the
 * user's files. It has no device and no watcher. Each job works on a copy of its own. */
#ifndef CORE_WORKSPACE_H
#define CORE_WORKSPACE_H

#include "core/arguments.h"
#include "core/common_settings.h"
#include "core/shader_library.h"
#include "lib/texture/texture.h"
#include "platform/job.h"

/* The layers of a level that were ticked in the window, so that they outlast a reload. */
typedef struct chosen_layers {
    path file;        /* empty for none */
    char names[4096]; /* each ends in a zero */
    size_t count;
} chosen_layers;

typedef struct workspace {
    settings settings;
    const arguments *arguments;
    chosen_layers layers;
    path assets;

    /* These three are null in a copy. */
    shader_library *shaders;
    struct passes *passes;
    struct scene_look *look; /* the one that the settings show, or null */

    progress_meter *progress; /* its job's, or null */
    dependencies read;        /* the files that were read through it */

    dependencies inputs; /* no output replaces these, nor those that were read */
    dependencies in_use; /* nor these: the open documents', as of workspace_protect() */
    path_list allowed;   /* the real names of images and folders that the user has named */
    bool only_saves;     /* a document that it opens is never drawn or exported */
    bool is_web_page;    /* whose files are all kept or downloaded already, so need no backups */
    path withheld;       /* the image that the last output was refused for */

    problem news; /* for the window to show once, and clear */
    bool news_is_bad;
} workspace;

/* False when memory runs out. Destroy the copy either way. */
bool workspace_copy(const workspace *ws, workspace *copy);

/* Takes over what a copy has to tell the user. */
void workspace_take_news(workspace *ws, const workspace *copy);

/* Its shaders are not its own. */
void workspace_destroy(workspace *ws);

/* Prints something that the user must know, and keeps it as the news. */
void workspace_tell(workspace *ws, bool is_bad, const char *format, ...) SWARD_PRINTF(3);

/* The file that a setting names if it has been set, or else the one that an option does. Null for
 * none. It lasts until the settings change. */
const char *workspace_file(const workspace *ws, setting_id id, const option *o);

/* These read a file, and add it to `read`. All but the first remark on a texture, as below. */
bool workspace_read_quietly(workspace *ws, const char *name, sward_buffer *content, problem *why);
bool workspace_read(workspace *ws, const char *name, sward_buffer *content, problem *why);
bool workspace_read_image(workspace *ws, const char *name, sward_image *image, problem *why);

/* The same for an image of numbers, such as a mask, and not of colours. */
bool workspace_read_data(workspace *ws, const char *name, sward_image *image, problem *why);

/* If the file is a PVR or KTX, tells the user that its orientation was assumed, unless texture.flip
 * has been set, and that an array's other layers are passed over, if `uses_one_layer`. */
void workspace_remark_on_texture(workspace *ws, const char *name, const sward_buffer *content,
                                 bool uses_one_layer);

/* Hands over `read`, and starts it afresh. */
dependencies workspace_take_files(workspace *ws);

/* The first starts `in_use` again from the shaders' files, and the second adds to it. */
void workspace_protect_shaders(workspace *ws);
void workspace_protect(workspace *ws, const dependencies *files);

/* The start of every job that works with settings or files. */
typedef struct scene_job {
    job job;
    workspace workspace;
    problem warning;           /* a problem that it got round, for its resource to keep */
    struct resource *resource; /* that it makes, or null */
} scene_job;

/* Zeroed but for its `scene_job`. Null when memory runs out. */
void *scene_job_create(const job_type *type, const workspace *ws);

/* The same for one that writes files, which is told of the inputs too. */
void *output_job_create(const job_type *type, const workspace *ws);

#endif
