/* The two sides of talking to a GLSL compiler: the prelude that goes in, and the log that comes
 * out. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gfx/source.h"

/* FINE is the precision for a uniform that both stages see: a Pi will not link one that differs. */
static const char *const precision = "#ifdef GL_FRAGMENT_PRECISION_HIGH\n"
                                     "#define FINE highp\n"
                                     "#else\n"
                                     "#define FINE mediump\n"
                                     "#endif\n";

/* By dialect and stage. The macros come before the shader's #extension lines, and the code after.
 */
static const struct {
    const char *macros, *code;
} preludes[2][GFX_STAGES] = {
    {{"#define VERTEX 1\n", "precision FINE int;\n"},
     {"#define FRAGMENT 1\n", "precision FINE int;\n"
                              "precision FINE float;\n"}},

    {{"#define ES3 1\n"
      "#define ATLAS_ARRAY 1\n"
      "#define VERTEX 1\n"
      "#define attribute in\n"
      "#define varying out\n"
      "#define texture2D texture\n",
      ""},
     {"#define ES3 1\n"
      "#define ATLAS_ARRAY 1\n"
      "#define FRAGMENT 1\n"
      "#define varying in\n"
      "#define texture2D texture\n"
      "#define textureCube texture\n"
      "#define gl_FragColor sward_frag_color\n",
      "precision highp int;\n"
      "precision highp float;\n"
      "out vec4 sward_frag_color;\n"}},
};

void gfx_source_begin(int32_t version, sward_buffer *out) {
    sward_buffer_format(out, "#version %d%s\n%s", (int)version,
                        version == 100 || version == GFX_DESKTOP_GLSL ? "" : " es",
                        version == GFX_DESKTOP_GLSL ? "#define FINE highp\n" : precision);
}

size_t gfx_count_lines(const char *text, size_t size) {
    size_t lines = 0;
    for (size_t i = 0; i < size; i++)
        lines += text[i] == '\n';
    return lines;
}

size_t gfx_source_assemble(const gfx_source *source, int32_t version, gfx_stage stage,
                           const char *defines, sward_buffer *out) {
    const size_t start = out->count;
    gfx_source_begin(version, out);
    sward_buffer_text(out, preludes[version > 100][stage].macros);
    sward_buffer_text(out, defines);
    sward_buffer_add(out, source->extensions.items, source->extensions.count);
    sward_buffer_text(out, preludes[version > 100][stage].code);
    /* Mesa may round the coordinates for a lowp sampler to half floats. */
    sward_buffer_text(out, "precision FINE sampler2D;\nprecision FINE samplerCube;\n");
    if (version == 300)
        sward_buffer_text(out, "precision mediump sampler2DArray;\n");
    const size_t lines = out->failed ? 0 : gfx_count_lines(out->items + start, out->count - start);
    sward_buffer_add(out, source->text.items, source->text.count);
    return lines;
}

static const char *first_error(const char *log) {
    for (const char *at = log, *line = log; *at; at++) {
        if (*at == '\n')
            line = at + 1;
        else if (!strncmp(at, "error", 5) || !strncmp(at, "ERROR", 5))
            return line;
    }
    return log;
}

static const char *skip_word(const char *text, const char *word) {
    return strncmp(text, word, strlen(word)) ? text : text + strlen(word);
}

/* Mesa writes "0:12(5): error: ", ANGLE and PowerVR "ERROR: 0:12: ", and NVIDIA "0(12) : error ".
 * Returns the line, or 0, and moves *text to the message. */
static size_t take_line_number(const char **text) {
    const char *at = skip_word(*text, "ERROR: ");
    size_t line = 0;
    if (at[0] == '0' && (at[1] == ':' || at[1] == '(')) {
        char *end = NULL;
        line = strtoul(at + 2, &end, 10);
        at = end + strcspn(end, ":\n");
        at += strspn(at, ": ");
    }
    *text = skip_word(skip_word(skip_word(at, "preprocessor "), "error: "), "#error ");
    return line;
}

static bool is_name_letter(char letter) {
    return isalnum((unsigned char)letter) || letter == '_';
}

/* A linker gives no line, but quotes a name: take the first line that has it. */
static size_t line_of_quoted_name(const gfx_source *source, const char *message) {
    const char *quote = strpbrk(message, "`'\"");
    char name[64] = "";
    for (size_t i = 0; quote && is_name_letter(quote[i + 1]) && i + 1 < sizeof name; i++)
        name[i] = quote[i + 1];
    const char *text = source->text.items;
    const char *at = name[0] ? strstr(text, name) : NULL;
    while (at && ((at > text && is_name_letter(at[-1])) || is_name_letter(at[strlen(name)])))
        at = strstr(at + 1, name);
    return at ? gfx_count_lines(text, (size_t)(at - text)) : 0;
}

/* The author has never seen what a prelude makes of a name, which is never shorter. */
static void name_as_written(char *message, const char *ours, const char *theirs) {
    for (char *at = strstr(message, ours); at; at = strstr(at, ours)) {
        const char *rest = at + strlen(ours);
        memmove(at + strlen(theirs), rest, strlen(rest) + 1);
        for (size_t i = 0; theirs[i]; i++)
            at[i] = theirs[i];
    }
}

size_t gfx_source_explain(const gfx_source *source, size_t prelude_lines, const char *log,
                          problem *why) {
    const char *text = first_error(log);
    const size_t number = take_line_number(&text);
    char message[512];
    snprintf(message, sizeof message, "%.*s", (int)strcspn(text, "\r\n"), text);
    name_as_written(message, "sward_frag_color", "gl_FragColor");
    name_as_written(message, "sward_colour", "gl_FragColor");
    name_as_written(message, "sward_datum", "gl_FragData");
    name_as_written(message, "sward_main", "main");
    const bool is_own = number > prelude_lines &&
                        (!source->is_toy || number - prelude_lines <= source->lines.count);
    const size_t line = is_own ? number - prelude_lines - 1 : line_of_quoted_name(source, message);
    gfx_source_blame(source, line,
                     message[0] ? message : "the driver refused this, and gave no reason", why);
    return line;
}
