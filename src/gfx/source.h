/* A shader's text with its includes spliced in, and where each line of it came from. No GL here.
 *
 * A shader is one file in GLSL ES 1.00, compiled once with VERTEX defined and once with FRAGMENT.
 * A short prelude makes it 3.00 on ES3. A toy has only the fragment stage; see gfx/toy.h. */
#ifndef GFX_SOURCE_H
#define GFX_SOURCE_H

#include "gfx/tokens.h"
#include "platform/file.h"

/* Zeroed is empty. */
typedef struct gfx_source {
    sward_buffer text;
    SWARD_ARRAY(gfx_line) lines;
    path_list files;         /* the first is the shader itself */
    sward_buffer extensions; /* its #extension lines, which must come before any code */
    gfx_declarations declarations;
    bool is_toy;
    int32_t version; /* from its own #version line, or 0 */
} gfx_source;

static inline gfx_lexer gfx_source_lexer(const gfx_source *source) {
    return (gfx_lexer){source->text.items ? source->text.items : "", source->lines.items, 0, false};
}

/* Unsaved text, which is read in place of a file. */
typedef struct gfx_draft {
    path file;
    sward_buffer text;
} gfx_draft;

typedef SWARD_ARRAY(gfx_draft) gfx_drafts;

/* By any name of the file. Null if it has none. */
gfx_draft *gfx_draft_of(const gfx_drafts *drafts, const char *file);

typedef struct gfx_search_path {
    const char *folders[2]; /* a name is looked for in each in turn; null or empty is skipped */
    /* Told of every file before it is looked for, whether or not it is there. May be null. */
    void (*will_read)(void *user, const char *name);
    void *user;
    gfx_drafts drafts;
    bool is_toy;
    const char
        *own_file; /* the shader, if it is in neither folder; its includes may lie beside it */
} gfx_search_path;

/* `name` is relative to the folders. `source` is zeroed on failure. */
bool gfx_source_read(const gfx_search_path *search_path, const char *name, gfx_source *source,
                     problem *why);
void gfx_source_destroy(gfx_source *source);

/* Sets "FILE:LINE: MESSAGE" and quotes the line, which counts from 0 in the spliced text. */
void gfx_source_blame(const gfx_source *source, size_t line, const char *message, problem *why);

enum { GFX_DESKTOP_GLSL = 330 };

typedef enum gfx_stage { GFX_VERTEX, GFX_FRAGMENT, GFX_STAGES } gfx_stage;

/* The #version line and what every prelude starts with. `version` is 100, 300, 310 or
 * GFX_DESKTOP_GLSL. */
void gfx_source_begin(int32_t version, sward_buffer *out);
size_t gfx_count_lines(const char *text, size_t size);

/* Appends what the compiler is given. Returns how many lines come before the source's own. */
size_t gfx_source_assemble(const gfx_source *source, int32_t version, gfx_stage stage,
                           const char *defines, sward_buffer *out);

/* Turns a compiler's log into a problem at the true file and line. Returns that line, as the
 * spliced text counts it. */
size_t gfx_source_explain(const gfx_source *source, size_t prelude_lines, const char *log,
                          problem *why);

#endif
