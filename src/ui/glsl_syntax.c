#include "ui/glsl_syntax.h"

#include <string.h>

#include "gfx/tokens.h"

#define DIGITS "0123456789"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define ENDINGS "\r\n"

static const char keywords[] =
    "attribute break case centroid const continue default discard do else flat for highp if in "
    "inout invariant layout lowp mediump out precision return smooth struct switch uniform varying "
    "while FINE";
static const char types[] =
    "void bool int uint float vec2 vec3 vec4 bvec2 bvec3 bvec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 "
    "mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 sampler2D "
    "sampler3D samplerCube sampler2DArray sampler2DShadow samplerCubeShadow sampler2DArrayShadow "
    "isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube "
    "usampler2DArray";

static bool is_one_of(char letter, const char *letters) {
    return letter && strchr(letters, letter);
}

static size_t word_length(const char *text) {
    return strspn(text, GFX_NAME_LETTERS);
}

static glsl_kind kind_of_word(const char *word, size_t length) {
    const gfx_token token = {word, (uint32_t)length, 0};
    if (gfx_token_in(token, keywords))
        return GLSL_KEYWORD;
    if (gfx_token_in(token, types))
        return GLSL_TYPE;
    if (gfx_token_in(token, "true false"))
        return GLSL_NUMBER;
    if (word[length + strspn(word + length, " \t")] == '(')
        return GLSL_FUNCTION;
    const bool is_input = !strncmp(word, "gl_", 3) ||
                          (is_one_of(word[0], "uav") && word[1] == '_') ||
                          (word[0] == 'i' && is_one_of(word[1], CAPITALS));
    return is_input ? GLSL_INPUT : GLSL_NAME;
}

static size_t number_length(const char *text) {
    const bool is_decimal = !is_one_of(text[1], "xX");
    size_t length = word_length(text);
    while (text[length] == '.' ||
           (is_decimal && is_one_of(text[length], "+-") && is_one_of(text[length - 1], "eE")))
        length += 1 + word_length(text + length + 1);
    return length;
}

static size_t comment_length(const char *text, size_t length, bool *in_comment) {
    while (text[length] && !is_one_of(text[length], ENDINGS) &&
           strncmp(text + length, "*/", 2) != 0)
        length++;
    *in_comment = text[length] != '*';
    return *in_comment ? length : length + 2;
}

glsl_token glsl_next_token(const char *text, bool *in_comment) {
    if (*in_comment || !strncmp(text, "/*", 2))
        return (glsl_token){GLSL_COMMENT, comment_length(text, *in_comment ? 0 : 2, in_comment)};
    if (!*text || is_one_of(*text, ENDINGS))
        return (glsl_token){GLSL_SIGN, 0};
    if (!strncmp(text, "//", 2))
        return (glsl_token){GLSL_COMMENT, strcspn(text, ENDINGS)};
    if (*text == '"') {
        const size_t length = 1 + strcspn(text + 1, "\"" ENDINGS);
        return (glsl_token){GLSL_STRING, length + (text[length] == '"')};
    }
    if (*text == '#') {
        const size_t length = 1 + strspn(text + 1, " \t");
        return (glsl_token){GLSL_DIRECTIVE, length + word_length(text + length)};
    }
    if (is_one_of(text[*text == '.'], DIGITS))
        return (glsl_token){GLSL_NUMBER, number_length(text)};
    size_t length = word_length(text);
    if (length)
        return (glsl_token){kind_of_word(text, length), length};
    for (length = 1; ((unsigned char)text[length] & 0xC0U) == 0x80U;)
        length++;
    return (glsl_token){GLSL_SIGN, length};
}

bool glsl_ends_in_comment(const char *line, bool in_comment) {
    for (size_t length = 1; length; line += length)
        length = glsl_next_token(line, &in_comment).length;
    return in_comment;
}
