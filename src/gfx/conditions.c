#include "gfx/conditions.h"

#include <stdlib.h>
#include <string.h>

#include "gfx/tokens.h"
#include "lib/base/scalar.h"

enum { MOST_MACROS = 4096, DEEPEST_EXPRESSION = 32 };

typedef struct number {
    bool is_known;
    int64_t value; /* within 32 bits, so that no operator overflows */
} number;

typedef struct parser {
    const gfx_conditions *conditions;
    const char *at;
    int32_t depth;
    bool has_failed;
} parser;

const char *gfx_after_directive(const char *line, const char *word) {
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    return strncmp(line, word, strlen(word)) ? NULL : line + strlen(word);
}

/* Macros */

static gfx_token take_name(const char **at) {
    *at += strspn(*at, " \t");
    const gfx_token name = {*at, (uint32_t)strspn(*at, GFX_NAME_LETTERS), 0};
    *at += name.length;
    return name;
}

static uint64_t hash_of(gfx_token name) {
    uint64_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = sward_mix_key(hash, (uint8_t)name.text[i]);
    return hash;
}

static gfx_macro *find_macro(const gfx_conditions *c, gfx_token name) {
    const uint64_t hash = hash_of(name);
    for (size_t i = 0; i < c->macros.count; i++)
        if (c->macros.items[i].name == hash)
            return &c->macros.items[i];
    return NULL;
}

static gfx_macro macro_named(const gfx_conditions *c, gfx_token name) {
    static const char *const varying[] = {"GL_",     "__",  "BUFFER_",        "DOUBLE_BUFFER_",
                                          "texture", "ES3", "HW_PERFORMANCE", "POSTPROCESSING"};
    const gfx_macro *known = find_macro(c, name);
    if (known)
        return *known;
    if (gfx_token_in(name, c->is_toy ? "FINE FRAGMENT" : "FINE"))
        return (gfx_macro){.defined = GFX_PRESENT};
    bool may_be_defined = !c->is_toy || c->has_missed;
    for (size_t i = 0; i < SWARD_COUNT(varying); i++)
        may_be_defined |= !strncmp(name.text, varying[i], strlen(varying[i]));
    return (gfx_macro){.defined = may_be_defined ? GFX_MAYBE : GFX_ABSENT};
}

/* Expressions */

static number known(int64_t value) {
    return (number){value >= INT32_MIN && value <= INT32_MAX, (int32_t)value};
}

static number truth_of(gfx_presence defined) {
    return (number){defined != GFX_MAYBE, defined == GFX_PRESENT};
}

static bool take(parser *p, const char *mark) {
    p->at += strspn(p->at, " \t");
    const bool is_there = !strncmp(p->at, mark, strlen(mark));
    p->at += is_there ? strlen(mark) : 0;
    return is_there;
}

static number read_expression(parser *p, int32_t least_rank);

static number read_operand(parser *p) {
    if (take(p, "(")) {
        const number inside = read_expression(p, 0);
        p->has_failed |= !take(p, ")");
        return inside;
    }
    const bool negates = take(p, "!");
    if (negates || take(p, "-")) {
        const number n = read_expression(p, INT32_MAX);
        return n.is_known ? known(negates ? !n.value : -n.value) : n;
    }
    const gfx_token word = take_name(&p->at);
    if (gfx_token_is(word, "defined")) {
        const bool has_brackets = take(p, "(");
        const gfx_macro macro = macro_named(p->conditions, take_name(&p->at));
        p->has_failed |= has_brackets && !take(p, ")");
        return truth_of(macro.defined);
    }
    p->has_failed |= !word.length;
    if (word.length && strchr("0123456789", word.text[0]))
        return known(strtoll(word.text, NULL, 0));
    const gfx_macro macro = macro_named(p->conditions, word);
    return (number){macro.has_value, macro.value};
}

static const struct {
    const char *mark;
    int32_t rank;
} operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<=", 4}, {">=", 4},
                 {"<", 4},  {">", 4},  {"+", 5},  {"-", 5},  {"*", 6}};

static number apply(size_t which, number a, number b) {
    const bool decides = which == 0; /* the value of one side that settles || or && */
    if (which < 2 &&
        ((a.is_known && (a.value != 0) == decides) || (b.is_known && (b.value != 0) == decides)))
        return known(decides);
    const int64_t x = a.value;
    const int64_t y = b.value;
    const int64_t results[] = {0,       1,       x == y, x != y, x <= y, x >= y,
                               (x < y), (x > y), x + y,  x - y,  x * y};
    return a.is_known && b.is_known ? known(results[which]) : (number){0};
}

static number read_expression(parser *p, int32_t least_rank) {
    p->has_failed |= ++p->depth > DEEPEST_EXPRESSION;
    number left = p->has_failed ? (number){0} : read_operand(p);
    for (size_t i = 0; !p->has_failed && i < SWARD_COUNT(operators);) {
        if (operators[i].rank > least_rank && take(p, operators[i].mark)) {
            left = apply(i, left, read_expression(p, operators[i].rank));
            i = 0;
        } else {
            i++;
        }
    }
    p->depth--;
    return left;
}

/* What it cannot read is left for the compiler. */
static number evaluate(const gfx_conditions *c, const char *text) {
    parser p = {c, text, 0, false};
    const number n = read_expression(&p, 0);
    const bool has_ended = take(&p, "//") || !*p.at;
    return has_ended && !p.has_failed ? n : (number){0};
}

/* Directives */

static gfx_presence presence_of(number n) {
    return !n.is_known ? GFX_MAYBE : n.value ? GFX_PRESENT : GFX_ABSENT;
}

static gfx_presence opposite(gfx_presence a) {
    return (gfx_presence)(GFX_ABSENT - a);
}

static gfx_presence both(gfx_presence a, gfx_presence b) {
    return a > b ? a : b;
}

static gfx_presence presence_at(const gfx_conditions *c, size_t depth) {
    if (depth > SWARD_COUNT(c->open))
        return both(c->open[SWARD_COUNT(c->open) - 1].branch, GFX_MAYBE);
    return depth ? c->open[depth - 1].branch : GFX_PRESENT;
}

gfx_presence gfx_conditions_now(const gfx_conditions *c) {
    return presence_at(c, c->depth);
}

static void enter_branch(gfx_conditions *c, gfx_presence test, bool is_first) {
    c->depth += is_first;
    if (!c->depth || c->depth > SWARD_COUNT(c->open))
        return;
    const size_t last = c->depth - 1;
    const gfx_presence untaken = is_first ? GFX_PRESENT : opposite(c->open[last].taken);
    c->open[last].branch = both(presence_at(c, last), both(untaken, test));
    c->open[last].taken = opposite(both(untaken, opposite(test)));
}

static void define(gfx_conditions *c, const char *rest, gfx_presence defined) {
    const gfx_token name = take_name(&rest);
    const gfx_presence now = gfx_conditions_now(c);
    if (now == GFX_ABSENT)
        return;
    const bool is_plain = now == GFX_PRESENT && defined == GFX_PRESENT && *rest != '(';
    /* A value that is more than a number may mean something else where it is used. */
    const char *after = rest + strspn(rest, " \t0123456789");
    const number n = is_plain && (!*after || *after == '/') ? evaluate(c, rest) : (number){0};
    const bool is_certain = now == GFX_PRESENT || macro_named(c, name).defined == defined;
    const gfx_macro fresh = {hash_of(name), is_certain ? defined : GFX_MAYBE, n.is_known, n.value};
    gfx_macro *old = find_macro(c, name);
    if (old)
        *old = fresh;
    else
        c->has_missed |= c->macros.count == MOST_MACROS || !SWARD_PUSH(c->macros, fresh);
}

void gfx_conditions_follow(gfx_conditions *c, const char *line) {
    const char *rest = gfx_after_directive(line, "");
    if (!rest)
        return;
    const gfx_token word = take_name(&rest);
    if (gfx_token_in(word, "ifdef ifndef")) {
        const gfx_presence defined = macro_named(c, take_name(&rest)).defined;
        enter_branch(c, gfx_token_is(word, "ifdef") ? defined : opposite(defined), true);
    } else if (gfx_token_in(word, "if elif")) {
        enter_branch(c, presence_of(evaluate(c, rest)), gfx_token_is(word, "if"));
    } else if (gfx_token_is(word, "else")) {
        enter_branch(c, GFX_PRESENT, false);
    } else if (gfx_token_is(word, "endif")) {
        c->depth -= c->depth > 0;
    } else if (gfx_token_in(word, "define undef")) {
        define(c, rest, gfx_token_is(word, "define") ? GFX_PRESENT : GFX_ABSENT);
    }
}

void gfx_conditions_destroy(gfx_conditions *c) {
    sward_free(c->macros.items);
    *c = (gfx_conditions){0};
}
