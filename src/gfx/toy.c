#include "gfx/toy.h"

#include <ctype.h>
#include <string.h>

#define TOKEN(token) (int)(token).length, (token).text

static const char *const samplers[] = {"iChannel0", "iChannel1", "iChannel2",   "iChannel3",
                                       "u_scene",   "u_depth",   "u_tex0",      "u_tex1",
                                       "u_tex2",    "u_tex3",    "u_backbuffer"};

static const struct {
    const char *type, *name, *suffix;
} uniforms[] = {
    {"vec3", "iResolution", ""},
    {"float", "iTime", ""},
    {"float", "iGlobalTime", ""},
    {"float", "iTimeDelta", ""},
    {"float", "iFrameRate", ""},
    {"int", "iFrame", ""},
    {"vec4", "iMouse", ""},
    {"vec4", "iDate", ""},
    {"float", "iSampleRate", ""},
    {"float", "iChannelTime", "[4]"},
    {"vec3", "iChannelResolution", "[4]"},
    {"float", "u_time", ""},
    {"float", "u_delta", ""},
    {"int", "u_frame", ""},
    {"vec4", "u_date", ""},
    {"vec2", "u_resolution", ""},
    {"vec2", "u_mouse", ""},
    {"vec2", "u_pointer", ""},
    {"bool", "u_has_depth", ""},
    {"vec2", "u_tex0Resolution", ""},
    {"vec2", "u_tex1Resolution", ""},
    {"vec2", "u_tex2Resolution", ""},
    {"vec2", "u_tex3Resolution", ""},
};

bool gfx_source_mentions(const gfx_source *source, const char *name) {
    gfx_lexer lexer = gfx_source_lexer(source);
    if (!strstr(lexer.at, name))
        return false;
    gfx_token token = gfx_next_token(&lexer);
    while (token.length && !gfx_token_is(token, name))
        token = gfx_next_token(&lexer);
    return token.length > 0;
}

const gfx_declaration *gfx_source_declaration(const gfx_source *source, const char *name) {
    for (size_t i = 0; i < source->declarations.count; i++)
        if (gfx_token_is(source->declarations.items[i].name, name))
            return &source->declarations.items[i];
    return NULL;
}

const char *gfx_toy_sampler(size_t n) {
    return n < SWARD_COUNT(samplers) ? samplers[n] : NULL;
}

bool gfx_toy_implies(const gfx_source *source, const char *name) {
    return !gfx_source_declaration(source, name) && gfx_source_mentions(source, name);
}

/* A macro may hide the declaration of either. */
static bool has_own_main(const gfx_source *source) {
    return gfx_source_declaration(source, "main") ||
           (!gfx_source_mentions(source, "mainImage") && gfx_source_mentions(source, "main"));
}

bool gfx_toy_check(const gfx_source *source, problem *why) {
    if (has_own_main(source) || gfx_source_mentions(source, "mainImage"))
        return true;
    return PROBLEM(why,
                   "%s:1: a fragment shader needs a main() or a mainImage(), and this has none",
                   source->files.items[0].text);
}

/* Inputs and outputs. The prelude declares them, so that either dialect's words will do. */

enum { MOST_PORTS = 16 };

typedef struct ports {
    gfx_declaration items[MOST_PORTS + 1];
    size_t count;
} ports;

static bool is_port(const gfx_declaration *d) {
    return !d->is_array && (d->storage == GFX_INPUT
                                ? gfx_token_in(d->type, "float vec2 vec3 vec4")
                                : d->storage == GFX_OUTPUT && gfx_token_in(d->type, "vec3 vec4"));
}

static ports ports_of(const gfx_source *source) {
    ports found = {0};
    for (size_t i = 0; i < source->declarations.count && found.count < MOST_PORTS; i++) {
        const gfx_declaration *d = &source->declarations.items[i];
        bool is_new = is_port(d);
        for (size_t k = 0; is_new && k < found.count; k++)
            is_new = found.items[k].name.length != d->name.length ||
                     strncmp(found.items[k].name.text, d->name.text, d->name.length) != 0;
        if (is_new)
            found.items[found.count++] = *d;
    }
    if (gfx_toy_implies(source, "v_texcoord"))
        found.items[found.count++] =
            (gfx_declaration){GFX_INPUT,
                              {"vec2", strlen("vec2"), 0},
                              .name = {"v_texcoord", strlen("v_texcoord"), 0}};
    return found;
}

/* What a square that fills the window would have there. */
static const char *value_of_input(const gfx_declaration *input) {
    if (gfx_token_is(input->name, "fragCoord"))
        return "vec4((0.5 + 0.5 * a_position) * sward_size, 0.0, 1.0)";
    if (gfx_token_in(input->name, "v_position v_pos vPosition surfacePosition"))
        return "vec4(a_position, 0.0, 1.0)";
    if (gfx_token_in(input->name, "v_normal vNormal"))
        return "vec4(0.0, 0.0, 1.0, 0.0)";
    return gfx_token_in(input->name, "v_color vColor fragColor")
               ? "vec4(1.0)"
               : "vec4(0.5 + 0.5 * a_position, 0.0, 1.0)";
}

static void add_vertex_stage(const ports *all, bool is_es3, sward_buffer *out) {
    sward_buffer_format(out, "%s vec2 a_position;\nuniform vec2 sward_size;\n",
                        is_es3 ? "in" : "attribute");
    for (const gfx_declaration *d = all->items; d < SWARD_END(*all); d++)
        if (d->storage == GFX_INPUT)
            sward_buffer_format(out, "%s %.*s %.*s;\n", is_es3 ? "out" : "varying", TOKEN(d->type),
                                TOKEN(d->name));
    sward_buffer_text(out, "void main() {\ngl_Position = vec4(a_position, 0.0, 1.0);\n");
    for (const gfx_declaration *d = all->items; d < SWARD_END(*all); d++)
        if (d->storage == GFX_INPUT)
            sward_buffer_format(out, "%.*s = %.*s(%s);\n", TOKEN(d->name), TOKEN(d->type),
                                value_of_input(d));
    sward_buffer_text(out, "}\n");
}

/* The prelude */

#define IF_HAS(extension) "#ifdef " extension "\n#extension " extension " : enable\n#endif\n"

#define ES2_EXTENSIONS IF_HAS("GL_OES_standard_derivatives") IF_HAS("GL_EXT_shader_texture_lod")

/* Null where a dialect has no such macro. */
static const struct {
    const char *name, *es2, *es3;
} macros[] = {
    {"FRAGMENT", "1", "1"},
    {"ES3", NULL, "1"},
    {"HW_PERFORMANCE", "0", "1"},
    {"texture2D", NULL, "texture"},
    {"textureCube", NULL, "texture"},
    {"texture2DProj", NULL, "textureProj"},
    {"texture2DLod", NULL, "textureLod"},
    {"textureCubeLod", NULL, "textureLod"},
    {"texture2DLodEXT", NULL, "textureLod"},
    {"textureCubeLodEXT", NULL, "textureLod"},
    {"texture2DGradEXT", NULL, "textureGrad"},
};

static bool defines_macro(const gfx_source *source, const char *name) {
    gfx_lexer lexer = gfx_source_lexer(source);
    if (!strstr(lexer.at, name))
        return false;
    for (gfx_token token = gfx_next_token(&lexer); token.length; token = gfx_next_token(&lexer))
        if (lexer.in_directive && gfx_token_is(token, "define") &&
            gfx_token_is(gfx_next_token(&lexer), name))
            return true;
    return false;
}

static void add_macros(const gfx_source *source, int32_t version, sward_buffer *out) {
    sward_buffer_text(out, version == 100   ? ES2_EXTENSIONS
                           : version != 310 ? ""
                                            : IF_HAS("GL_EXT_shader_implicit_conversions"));
    for (size_t i = 0; i < SWARD_COUNT(macros); i++) {
        const char *value = version > 100 ? macros[i].es3 : macros[i].es2;
        if (value && !defines_macro(source, macros[i].name))
            sward_buffer_format(out, "#define %s %s\n", macros[i].name, value);
    }
}

/* ES3's lookups, where ES2 has them under another name. */
static const struct {
    const char *name, *code;
} lookups[] = {
    {"texture", "vec4 texture(sampler2D s, vec2 p) { return texture2D(s, p); }\n"
                "vec4 texture(sampler2D s, vec2 p, float b) { return texture2D(s, p, b); }\n"
                "vec4 texture(samplerCube s, vec3 p) { return textureCube(s, p); }\n"
                "vec4 texture(samplerCube s, vec3 p, float b) { return textureCube(s, p, b); }\n"},
    {"textureLod",
     "#ifdef GL_EXT_shader_texture_lod\n"
     "vec4 textureLod(sampler2D s, vec2 p, float l) { return texture2DLodEXT(s, p, l); }\n"
     "vec4 textureLod(samplerCube s, vec3 p, float l) { return textureCubeLodEXT(s, p, l); }\n"
     "#endif\n"},
};

static void add_declarations(const gfx_source *source, gfx_dialect dialect, const ports *all,
                             sward_buffer *out) {
    for (size_t i = 0; i < SWARD_COUNT(uniforms); i++)
        if (gfx_toy_implies(source, uniforms[i].name))
            sward_buffer_format(out, "uniform %s %s%s;\n", uniforms[i].type, uniforms[i].name,
                                uniforms[i].suffix);
    for (size_t i = 0; i < SWARD_COUNT(samplers); i++)
        if (gfx_toy_implies(source, samplers[i]))
            sward_buffer_format(out, "uniform sampler%s %s;\n",
                                dialect.cube_channels >> i & 1 ? "Cube" : "2D", samplers[i]);
    for (size_t i = 0; dialect.version == 100 && i < SWARD_COUNT(lookups); i++)
        if (gfx_toy_implies(source, lookups[i].name))
            sward_buffer_text(out, lookups[i].code);
    for (const gfx_declaration *d = all->items; d < SWARD_END(*all); d++) {
        if (d->storage == GFX_INPUT)
            sward_buffer_format(out, "%s %.*s %.*s;\n", dialect.version > 100 ? "in" : "varying",
                                TOKEN(d->type), TOKEN(d->name));
        else
            sward_buffer_format(out, "%.*s %.*s = %.*s(0.0);\n", TOKEN(d->type), TOKEN(d->name),
                                TOKEN(d->type));
    }
}

/* It comes before the toy's own macros, which may have names as short as `a`. The toy has written
 * one of the colours, and the rest are zero. */
static void add_main(const ports *all, bool is_es3, sward_buffer *out) {
    sward_buffer_format(out,
                        "%suniform bool sward_keeps_alpha;\n"
                        "vec4 sward_colour = vec4(0.0);\n"
                        "vec4 sward_datum[1];\n"
                        "void sward_run(vec2 sward_pixel);\n"
                        "void main() {\n"
                        "sward_datum[0] = vec4(0.0);\n"
                        "sward_run(gl_FragCoord.xy);\n"
                        "sward_colour += sward_datum[0];\n",
                        is_es3 ? "out vec4 sward_output;\n" : "");
    const gfx_declaration *d = all->items;
    while (d < SWARD_END(*all) && d->storage != GFX_OUTPUT)
        d++;
    if (d < SWARD_END(*all))
        sward_buffer_format(out, "sward_colour += vec4(%.*s%s);\n", TOKEN(d->name),
                            gfx_token_is(d->type, "vec3") ? ", 1.0" : "");
    sward_buffer_format(out,
                        "%s = vec4(sward_colour.rgb, "
                        "sward_keeps_alpha ? sward_colour.a : 1.0);\n"
                        "}\n"
                        "#define main sward_main\n",
                        is_es3 ? "sward_output" : "gl_FragColor");
}

/* The toy's own text. No line moves. */

typedef struct rewriter {
    const gfx_source *source;
    const char *at; /* in its text: all before has been dealt with */
    sward_buffer *out;
    int32_t deferred;
} rewriter;

static void copy_to(rewriter *r, const char *end) {
    sward_buffer_add(r->out, r->at, (size_t)(end - r->at));
    r->at = end;
}

static void drop_to(rewriter *r, const char *end) {
    for (; r->at < end; r->at++)
        if (*r->at == '\n')
            sward_buffer_text(r->out, "\n");
}

/* `float a = x, b;` becomes `float a, b; void f() { a = x, b; }`. */
static void defer(rewriter *r, const gfx_declaration *first) {
    const gfx_declaration *end = first;
    bool has_value = false;
    for (; end < SWARD_END(r->source->declarations) && end->start == first->start; end++) {
        if (end->is_array)
            return;
        has_value |= end->has_value;
    }
    if (!has_value || r->source->lines.items[first->name.line].presence != GFX_PRESENT)
        return;
    copy_to(r, first->name.text);
    for (const gfx_declaration *d = first; d < end; d++)
        sward_buffer_format(r->out, "%.*s%c", TOKEN(d->name), d + 1 < end ? ',' : ';');
    sward_buffer_format(r->out, " void sward_global_%d() { ", (int)r->deferred++);
    copy_to(r, first->end);
    sward_buffer_text(r->out, " }");
}

/* Only desktop GLSL lets a uniform have a value. One that we set loses it, and another is a global.
 */
static void settle_uniform(rewriter *r, const gfx_declaration *d) {
    bool is_set = false;
    for (size_t i = 0; i < SWARD_COUNT(uniforms); i++)
        is_set |= gfx_token_is(d->name, uniforms[i].name);
    if (is_set && !d->is_array) {
        copy_to(r, d->name.text + d->name.length);
        drop_to(r, d->end);
        sward_buffer_text(r->out, ";");
    } else {
        copy_to(r, d->start);
        drop_to(r, d->type.text);
    }
}

/* Toys are written where every float is fine, whatever precision they ask for, and where
 * mainImage()'s colour starts as zero. */
static void rewrite(rewriter *r, const gfx_declaration *d, gfx_dialect dialect) {
    if (is_port(d) || (d->storage == GFX_PRECISION && gfx_token_in(d->name, "float int"))) {
        copy_to(r, d->start);
        drop_to(r, d->end);
    } else if (d->storage == GFX_FUNCTION && gfx_token_is(d->name, "mainImage")) {
        const char *first = d->end + strspn(d->end, " \t\n");
        copy_to(r, first);
        if (!strncmp(first, "out", 3) && isspace((unsigned char)first[3]))
            sward_buffer_text(r->out, "in");
    } else if (d->storage == GFX_UNIFORM && d->has_value) {
        settle_uniform(r, d);
    } else if (d->storage == GFX_GLOBAL && dialect.defers_globals) {
        defer(r, d);
    }
}

/* The names are of one length. A macro would not do, since a toy may define the same one. */
static void rename_all(char *text, const char *name, const char *ours) {
    for (char *at = strstr(text, name); at; at = strstr(at, name))
        for (size_t i = 0; ours[i]; i++)
            *at++ = ours[i];
}

/* GLSL ES 1.00 has no 1.5f. */
static void drop_suffixes(char *text) {
    for (char *at = text; *at; at++) {
        if (*at != '.')
            continue;
        char *suffix = at + 1 + strspn(at + 1, "0123456789");
        char *start = at;
        while (start > text && isdigit((unsigned char)start[-1]))
            start--;
        const bool follows_name = start > text && strchr(GFX_NAME_LETTERS, start[-1]);
        if (*suffix == 'f' && suffix - start > 1 && !follows_name &&
            !strspn(suffix + 1, GFX_NAME_LETTERS))
            *suffix = ' ';
    }
}

static void add_own_text(const gfx_source *source, gfx_dialect dialect, sward_buffer *out) {
    const size_t start = out->count;
    rewriter r = {source, source->text.items, out, 0};
    for (size_t i = 0; i < source->declarations.count; i++)
        if (source->declarations.items[i].start >= r.at)
            rewrite(&r, &source->declarations.items[i], dialect);
    copy_to(&r, SWARD_END(source->text));
    if (out->failed)
        return;
    rename_all(out->items + start, "gl_FragColor", "sward_colour");
    rename_all(out->items + start, "gl_FragData", "sward_datum");
    if (dialect.version == 100)
        drop_suffixes(out->items + start);
    sward_buffer_text(out, "\nvoid sward_run(vec2 sward_pixel) {\n");
    for (int32_t i = 0; i < r.deferred; i++)
        sward_buffer_format(out, "sward_global_%d();\n", (int)i);
    sward_buffer_text(out, has_own_main(source) ? "main();\n}\n"
                                                : "mainImage(sward_colour, sward_pixel);\n}\n");
}

size_t gfx_toy_assemble(const gfx_source *source, gfx_dialect dialect, gfx_stage stage,
                        const char *defines, sward_buffer *out) {
    const size_t start = out->count;
    const bool is_es3 = dialect.version > 100;
    const ports all = ports_of(source);
    gfx_source_begin(dialect.version, out);
    if (stage == GFX_VERTEX) {
        add_vertex_stage(&all, is_es3, out);
        return SIZE_MAX;
    }
    add_macros(source, dialect.version, out);
    sward_buffer_text(out, defines);
    sward_buffer_add(out, source->extensions.items, source->extensions.count);
    if (dialect.version != GFX_DESKTOP_GLSL)
        sward_buffer_text(out, "precision FINE float;\nprecision FINE int;\n"
                               "precision FINE sampler2D;\nprecision FINE samplerCube;\n");
    add_declarations(source, dialect, &all, out);
    add_main(&all, is_es3, out);
    const size_t lines = out->failed ? 0 : gfx_count_lines(out->items + start, out->count - start);
    add_own_text(source, dialect, out);
    return lines;
}

/* What ES2 lacks */

static bool is_es3_operator(gfx_token token, char before) {
    const char mark = token.text[0];
    const bool is_doubled = token.text[1] == mark || before == mark;
    return mark == '%' || mark == '~' || (strchr("&|^", mark) && !is_doubled) ||
           (strchr("<>", mark) && is_doubled) || (mark == ']' && token.text[1] == '(');
}

bool gfx_toy_needs_es3(const gfx_source *source, const char *log) {
    static const char *const signs[] = {"3.00", "1.30", "(int, int", "(int)", "Loop index"};
    static const char *const words =
        "uint uvec2 uvec3 uvec4 switch mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3 sampler3D";
    static const char *const functions[] = {
        "texelFetch",     "textureSize",   "textureLod",  "textureGrad",  "textureOffset", "dFdx",
        "dFdy",           "fwidth",        "round",       "roundEven",    "trunc",         "modf",
        "sinh",           "cosh",          "tanh",        "asinh",        "acosh",         "atanh",
        "inverse",        "transpose",     "determinant", "outerProduct", "isnan",         "isinf",
        "floatBitsToInt", "intBitsToFloat"};
    bool needs = source->version > 120;
    for (size_t i = 0; i < SWARD_COUNT(signs); i++)
        needs |= strstr(log, signs[i]) != NULL;
    for (size_t i = 0; i < SWARD_COUNT(functions); i++)
        needs |= strstr(log, functions[i]) && gfx_toy_implies(source, functions[i]);
    gfx_lexer lexer = gfx_source_lexer(source);
    for (gfx_token token = gfx_next_token(&lexer); token.length && !needs;
         token = gfx_next_token(&lexer))
        needs =
            gfx_token_in(token, words) || (!lexer.in_directive && token.text > source->text.items &&
                                           is_es3_operator(token, token.text[-1]));
    return needs;
}
