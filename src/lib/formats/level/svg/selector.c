#include "lib/formats/level/svg/selector.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/limits.h"

typedef sward_svg_span span;

enum { SKIMMED_BYTES = 64 }; /* of a tag, that are passed over in the time that one is read */
enum { ID_WEIGHT = 1 << 20, CLASS_WEIGHT = 1 << 10, LONGEST_STEP = 1 << 24 };

struct sward_css_place {
    uint32_t previous, index;
};

/* Reading */

typedef struct reader {
    sward_css_selectors *all;
    char *at;
    uint32_t depth; /* of brackets and combinators, which matching recurses through */
} reader;

static uint32_t read_list(reader *r);

static bool skip_blanks(reader *r) {
    const size_t count = strspn(r->at, SWARD_SVG_BLANKS);
    r->at += count;
    return count > 0;
}

static bool take(reader *r, char mark) {
    const bool is_there = *r->at == mark;
    r->at += is_there;
    return is_there;
}

/* Up to `quote`, or with none to the end of an identifier. An escape past ASCII is not matched. */
static span read_name(reader *r, char quote) {
    char *out = r->at;
    const char *start = out;
    while (*r->at && (quote ? *r->at != quote
                            : !strchr(SWARD_SVG_BLANKS "!\"#$%&'()*+,./:;<=>?@[]^`{|}~", *r->at))) {
        const size_t digits = *r->at == '\\' ? strspn(r->at + 1, "0123456789abcdefABCDEF") : 0;
        if (digits) {
            char hex[7] = "";
            memcpy(hex, r->at + 1, digits < sizeof hex ? digits : sizeof hex - 1);
            r->at += 1 + strlen(hex);
            take(r, ' ');
            *out++ = (char)sward_clamp((double)strtol(hex, NULL, 16), 1, INT8_MAX);
        } else {
            r->at += *r->at == '\\' && r->at[1];
            *out++ = *r->at++;
        }
    }
    return (span){start, out};
}

/* The tree's names have no namespace. */
static span read_local_name(reader *r) {
    span name = take(r, '*') ? sward_svg_scan("*") : read_name(r, 0);
    if (r->at[0] == '|' && r->at[1] != '=' && take(r, '|'))
        name = take(r, '*') ? sward_svg_scan("*") : read_name(r, 0);
    const char *colon = memchr(name.at, ':', (size_t)(name.end - name.at));
    return (span){colon ? colon + 1 : name.at, name.end};
}

static bool read_attribute(reader *r, sward_css_part *part) {
    skip_blanks(r);
    *part = (sward_css_part){SWARD_CSS_ATTRIBUTE, .name = read_local_name(r)};
    skip_blanks(r);
    if (take(r, ']'))
        return true;
    part->sign = (char)(*r->at && strchr("~|^$*", *r->at) ? *r->at++ : '=');
    if (!take(r, '='))
        return false;
    skip_blanks(r);
    const char quote = (char)(*r->at == '"' || *r->at == '\'' ? *r->at++ : 0);
    part->value = read_name(r, quote);
    r->at += quote && *r->at;
    skip_blanks(r);
    part->ignores_case = sward_svg_is_word(read_name(r, 0), "i");
    skip_blanks(r);
    return take(r, ']');
}

static bool read_formula(reader *r, sward_css_part *part) {
    span text = {r->at, r->at + strcspn(r->at, "){")};
    r->at += text.end - text.at;
    double step = 0;
    double offset = 0;
    if (sward_svg_take(&text, "even")) {
        step = 2;
    } else if (sward_svg_take(&text, "odd")) {
        step = 2;
        offset = 1;
    } else {
        const bool has_number = sward_svg_number(&text, &offset);
        const double sign =
            !has_number && !sward_svg_take(&text, "+") && sward_svg_take(&text, "-") ? -1 : 1;
        if (sward_svg_take(&text, "n")) {
            step = has_number ? offset : sign;
            const bool is_less = !sward_svg_take(&text, "+") && sward_svg_take(&text, "-");
            offset = sward_svg_number(&text, &offset) ? (is_less ? -offset : offset) : 0;
        }
    }
    part->step = (int32_t)sward_clamp(step, -LONGEST_STEP, LONGEST_STEP);
    part->offset = (int32_t)sward_clamp(offset, -LONGEST_STEP, LONGEST_STEP);
    return !sward_svg_more(&text) && take(r, ')');
}

static bool read_alternatives(reader *r, span name, sward_css_part *part, uint32_t *weight) {
    *part = (sward_css_part){sward_svg_is_word(name, "not") ? SWARD_CSS_NOT : SWARD_CSS_IS,
                             .list = read_list(r)};
    *weight = 0;
    for (uint32_t i = part->list; i != SWARD_NONE && !sward_svg_is_word(name, "where");
         i = r->all->parts.items[i].alternative)
        *weight = r->all->parts.items[i].specificity > *weight ? r->all->parts.items[i].specificity
                                                               : *weight;
    return part->list != SWARD_NONE && take(r, ')');
}

static bool read_pseudo_class(reader *r, sward_css_part *part, uint32_t *weight) {
    take(r, ':');
    const span name = read_name(r, 0);
    span rest = name;
    const bool is_nth = sward_svg_take(&rest, "nth-");
    const bool is_only = sward_svg_take(&rest, "only-");
    *part = (sward_css_part){is_only ? SWARD_CSS_ONLY : SWARD_CSS_NTH,
                             .from_end = sward_svg_take(&rest, "last-"), .offset = 1};
    sward_svg_take(&rest, "first-");
    part->of_type = sward_svg_is_word(rest, "of-type");
    if (rest.at > name.at && (part->of_type || sward_svg_is_word(rest, "child")))
        return !is_nth || (take(r, '(') && read_formula(r, part));
    if (take(r, '('))
        return (sward_svg_is_word(name, "not") || sward_svg_is_word(name, "is") ||
                sward_svg_is_word(name, "where")) &&
               read_alternatives(r, name, part, weight);
    part->test = sward_svg_is_word(name, "root")    ? SWARD_CSS_ROOT
                 : sward_svg_is_word(name, "empty") ? SWARD_CSS_EMPTY
                                                    : SWARD_CSS_NEVER;
    return name.at < name.end;
}

static bool read_simple(reader *r, sward_css_part *part, uint32_t *weight) {
    *weight = CLASS_WEIGHT;
    if (take(r, '['))
        return read_attribute(r, part);
    if (take(r, ':'))
        return read_pseudo_class(r, part, weight);
    part->test = take(r, '.') ? SWARD_CSS_CLASS : take(r, '#') ? SWARD_CSS_ID : SWARD_CSS_TYPE;
    part->name = part->test == SWARD_CSS_TYPE ? read_local_name(r) : read_name(r, 0);
    part->test = sward_svg_is_word(part->name, "*") ? SWARD_CSS_ANY : part->test;
    *weight = part->test == SWARD_CSS_ID      ? ID_WEIGHT
              : part->test == SWARD_CSS_CLASS ? CLASS_WEIGHT
                                              : part->test == SWARD_CSS_TYPE;
    return part->name.at < part->name.end;
}

static bool add_part(reader *r, sward_css_part part, uint32_t *last) {
    part.before = *last;
    *last = (uint32_t)r->all->parts.count;
    r->all->failed |= !SWARD_PUSH(r->all->parts, part);
    return !r->all->failed;
}

static uint32_t read_selector(reader *r) {
    uint32_t last = SWARD_NONE;
    uint32_t specificity = 0;
    skip_blanks(r);
    for (r->depth++; r->depth <= SWARD_MAX_NESTING;) {
        sward_css_part part = {0};
        uint32_t weight;
        if (!read_simple(r, &part, &weight) || !add_part(r, part, &last))
            break;
        specificity += weight;
        const bool is_parted = skip_blanks(r);
        if (strchr(",){", *r->at)) {
            r->all->parts.items[last].specificity = specificity;
            return last;
        }
        const char sign = (char)(strchr(">+~", *r->at) ? *r->at++ : is_parted ? ' ' : 0);
        r->depth += sign != 0;
        skip_blanks(r);
        if (sign && !add_part(r, (sward_css_part){SWARD_CSS_COMBINATOR, .sign = sign}, &last))
            break;
    }
    return SWARD_NONE;
}

static uint32_t read_list(reader *r) {
    const uint32_t depth = r->depth;
    uint32_t last = SWARD_NONE;
    do {
        const uint32_t next = read_selector(r);
        r->depth = depth;
        if (next == SWARD_NONE)
            return next;
        r->all->parts.items[next].alternative = last;
        last = next;
    } while (take(r, ','));
    return last;
}

static void find_places(sward_css_selectors *all) {
    const sward_xml_node *nodes = all->xml->nodes.items;
    all->places = sward_alloc_raw(all->xml->nodes.count, sizeof *all->places);
    all->failed |= !all->places;
    for (uint32_t i = 0; all->places && i < all->xml->nodes.count; i++) {
        if (nodes[i].parent == SWARD_NONE || nodes[nodes[i].parent].first_child == i)
            all->places[i] = (struct sward_css_place){SWARD_NONE, 1};
        if (nodes[i].next != SWARD_NONE)
            all->places[nodes[i].next] = (struct sward_css_place){i, all->places[i].index + 1};
    }
}

uint32_t sward_css_read(sward_css_selectors *all, char **at) {
    if (!all->places)
        find_places(all);
    reader r = {all, *at, 0};
    const uint32_t last = read_list(&r);
    *at = r.at;
    return *r.at == '{' && !all->failed ? last : SWARD_NONE;
}

/* Matching */

static const char *note_reading(sward_css_selectors *all, uint32_t node, const char *text) {
    all->work += 1 + sward_xml_tag_size(all->xml, node) / SKIMMED_BYTES + (text ? strlen(text) : 0);
    return text;
}

const char *sward_css_names(sward_css_selectors *all, uint32_t node, sward_css_test kind) {
    return note_reading(
        all, node,
        kind == SWARD_CSS_TYPE
            ? sward_xml_name(all->xml, node)
            : sward_xml_attribute(all->xml, node, kind == SWARD_CSS_ID ? "id" : "class"));
}

static bool is_same(span a, span b, bool ignores_case) {
    return a.end - a.at == b.end - b.at &&
           (ignores_case ? sward_svg_same_word(a, b) : !memcmp(a.at, b.at, (size_t)(a.end - a.at)));
}

static bool has_word(const char *words, span word, bool ignores_case) {
    for (span rest = sward_svg_scan(words && word.at < word.end ? words : ""); rest.at < rest.end;)
        if (is_same(sward_svg_take_until(&rest, SWARD_SVG_BLANKS), word, ignores_case))
            return true;
    return false;
}

static bool has_attribute(sward_css_selectors *all, uint32_t node, const sward_css_part *part) {
    char name[64] = "";
    const size_t size = (size_t)(part->value.end - part->value.at);
    if (part->name.end - part->name.at < (ptrdiff_t)sizeof name)
        memcpy(name, part->name.at, (size_t)(part->name.end - part->name.at));
    const char *text = note_reading(all, node, sward_xml_attribute(all->xml, node, name));
    if (!text || !part->sign || part->sign == '~')
        return text && (!part->sign || has_word(text, part->value, part->ignores_case));
    const size_t length = strlen(text);
    const bool is_whole = part->sign == '=' || part->sign == '|';
    if (size > length || (!size && !is_whole) ||
        (is_whole && size < length && (part->sign == '=' || text[size] != '-')))
        return false;
    const size_t last = part->sign == '$' || part->sign == '*' ? length - size : 0;
    for (size_t at = part->sign == '$' ? last : 0;
         at <= last && (all->work += size) <= SWARD_MAX_CSS_BYTES; at++)
        if (is_same((span){text + at, text + at + size}, part->value, part->ignores_case))
            return true;
    return false;
}

/* From 1. */
static int64_t place_of(sward_css_selectors *all, uint32_t node, bool from_end, bool of_type) {
    const sward_xml_node *nodes = all->xml->nodes.items;
    const uint32_t last =
        nodes[node].parent == SWARD_NONE ? node : nodes[nodes[node].parent].last_child;
    if (!of_type)
        return from_end ? all->places[last].index - all->places[node].index + 1
                        : all->places[node].index;
    int64_t place = 0;
    for (uint32_t at = node; at != SWARD_NONE;
         at = from_end ? nodes[at].next : all->places[at].previous)
        place += !strcmp(sward_css_names(all, at, SWARD_CSS_TYPE), sward_xml_name(all->xml, node));
    return place;
}

static bool passes(sward_css_selectors *all, uint32_t node, const sward_css_part *part) {
    const sward_xml_node *element = &all->xml->nodes.items[node];
    if (part->test <= SWARD_CSS_ID)
        return has_word(sward_css_names(all, node, part->test), part->name, false);
    if (part->test == SWARD_CSS_ATTRIBUTE)
        return has_attribute(all, node, part);
    if (part->test == SWARD_CSS_ONLY)
        return place_of(all, node, false, part->of_type) == 1 &&
               place_of(all, node, true, part->of_type) == 1;
    if (part->test == SWARD_CSS_NTH) {
        const int64_t gap = place_of(all, node, part->from_end, part->of_type) - part->offset;
        return part->step ? gap % part->step == 0 && gap / part->step >= 0 : gap == 0;
    }
    if (part->test == SWARD_CSS_IS || part->test == SWARD_CSS_NOT) {
        uint32_t each = part->list;
        while (each != SWARD_NONE && !sward_css_matches(all, node, each))
            each = all->parts.items[each].alternative;
        return (each != SWARD_NONE) == (part->test == SWARD_CSS_IS);
    }
    return part->test == SWARD_CSS_ANY || (part->test == SWARD_CSS_ROOT && !node) ||
           (part->test == SWARD_CSS_EMPTY && element->first_child == SWARD_NONE &&
            !element->text.count);
}

bool sward_css_matches(sward_css_selectors *all, uint32_t node, uint32_t selector) {
    for (; selector != SWARD_NONE; selector = all->parts.items[selector].before) {
        const sward_css_part *part = &all->parts.items[selector];
        if (++all->work > SWARD_MAX_CSS_BYTES ||
            (part->test != SWARD_CSS_COMBINATOR && !passes(all, node, part)))
            return false;
        if (part->test != SWARD_CSS_COMBINATOR)
            continue;
        const bool goes_up = part->sign == ' ' || part->sign == '>';
        do {
            node = goes_up ? all->xml->nodes.items[node].parent : all->places[node].previous;
            if (node != SWARD_NONE && sward_css_matches(all, node, part->before))
                return true;
        } while (node != SWARD_NONE && (part->sign == ' ' || part->sign == '~') &&
                 all->work <= SWARD_MAX_CSS_BYTES);
        return false;
    }
    return true;
}

void sward_css_destroy(sward_css_selectors *all) {
    sward_free(all->parts.items);
    sward_free(all->places);
    *all = (sward_css_selectors){0};
}
