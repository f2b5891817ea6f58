#include "gfx/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool gfx_token_is(gfx_token token, const char *word) {
    return !strncmp(token.text, word, token.length) && !word[token.length];
}

bool gfx_token_in(gfx_token token, const char *words) {
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == token.length && !strncmp(words, token.text, length))
            return true;
    }
    return false;
}

static void skip_blanks(gfx_lexer *l) {
    for (bool in_comment = false; *l->at; l->at++) {
        const bool continues = !strncmp(l->at, "\\\n", 2);
        if (continues || *l->at == '\n') {
            l->at += continues;
            l->line++;
            l->in_directive &= continues || in_comment;
        } else if (!strncmp(l->at, in_comment ? "*/" : "/*", 2)) {
            in_comment = !in_comment;
            l->at++;
        } else if (!in_comment && !strncmp(l->at, "//", 2)) {
            l->at += strcspn(l->at, "\n") - 1;
        } else if (!in_comment && (uint8_t)*l->at > ' ') {
            return;
        }
    }
}

static size_t token_length(const char *at) {
    const bool is_number =
        isdigit((unsigned char)at[0]) || (at[0] == '.' && isdigit((unsigned char)at[1]));
    const size_t length = strspn(at, is_number ? GFX_NAME_LETTERS "." : GFX_NAME_LETTERS);
    return length ? length : *at != '\0';
}

gfx_token gfx_next_token(gfx_lexer *lexer) {
    for (;;) {
        skip_blanks(lexer);
        const gfx_token token = {lexer->at, (uint32_t)token_length(lexer->at), lexer->line};
        lexer->at += token.length;
        lexer->in_directive |= *token.text == '#';
        if (!token.length || lexer->lines[token.line].presence != GFX_ABSENT)
            return token;
    }
}

/* Declarations */

typedef struct scanner {
    gfx_lexer lexer;
    gfx_token token;
    gfx_declarations *found;
    bool has_room;
} scanner;

static void advance(scanner *s) {
    do
        s->token = gfx_next_token(&s->lexer);
    while (s->token.length && s->lexer.in_directive);
}

static bool is_name(gfx_token token) {
    return isalpha((unsigned char)*token.text) || *token.text == '_';
}

/* To the first of these marks that is in no brackets. A `uniform` stops it too, since macros may
 * have hidden a bracket. */
static void skip_to(scanner *s, const char *marks) {
    for (size_t depth = 0; s->token.length && !gfx_token_is(s->token, "uniform"); advance(s)) {
        if (!depth && strchr(marks, *s->token.text))
            return;
        depth += strchr("([{", *s->token.text) != NULL;
        depth -= depth && strchr(")]}", *s->token.text);
    }
}

static void skip_brackets(scanner *s, const char *closing) {
    advance(s);
    skip_to(s, closing);
    if (*s->token.text == *closing)
        advance(s);
}

static gfx_storage storage_of(gfx_token word, gfx_storage so_far) {
    return gfx_token_is(word, "uniform")      ? GFX_UNIFORM
           : gfx_token_is(word, "const")      ? GFX_CONSTANT
           : gfx_token_in(word, "in varying") ? GFX_INPUT
           : gfx_token_is(word, "out")        ? GFX_OUTPUT
           : gfx_token_is(word, "precision")  ? GFX_PRECISION
                                              : so_far;
}

static void add(scanner *s, gfx_declaration d) {
    s->has_room &= s->found->count > SWARD_SHADER_MAX_GLOBALS || SWARD_PUSH(*s->found, d);
}

/* From just after the first name. */
static void scan_declarators(scanner *s, gfx_declaration d) {
    const size_t first = s->found->count;
    while (is_name(d.name)) {
        d.is_array = *s->token.text == '[';
        d.length = d.is_array ? (uint32_t)strtoul(s->token.text + 1, NULL, 10) : 0;
        if (d.is_array)
            skip_brackets(s, "]");
        d.has_value = *s->token.text == '=';
        add(s, d);
        skip_to(s, ",;");
        if (*s->token.text != ',')
            break;
        advance(s);
        d.name = s->token;
        advance(s);
    }
    for (size_t i = first; i < s->found->count; i++)
        s->found->items[i].end = s->token.text + (*s->token.text == ';');
}

static void scan_statement(scanner *s) {
    gfx_declaration d = {.type = {"", 0, 0}, .name = {"", 0, 0}, .start = s->token.text};
    while (is_name(s->token)) {
        const gfx_token word = s->token;
        advance(s);
        if (gfx_token_is(word, "layout") && *s->token.text == '(') {
            skip_brackets(s, ")");
            continue;
        }
        d.storage = storage_of(word, d.storage);
        d.type = d.name;
        d.name = word;
    }
    const char mark = *s->token.text;
    if (mark == '(' && d.type.length) {
        d.storage = GFX_FUNCTION;
        d.end = s->token.text + 1;
        add(s, d);
    }
    if (mark == '(' || mark == '{')
        skip_brackets(s, mark == '(' ? ")" : "}");
    else if (d.type.length)
        scan_declarators(s, d);
    else
        advance(s);
}

bool gfx_find_declarations(gfx_lexer lexer, gfx_declarations *found) {
    scanner s = {lexer, .found = found, .has_room = true};
    for (advance(&s); s.token.length && s.has_room;)
        scan_statement(&s);
    return s.has_room;
}
