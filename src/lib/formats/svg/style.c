#include "lib/formats/svg/style.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/number.h"

typedef sward_svg_span span;

#define BLANKS " \t\r\n"

enum { BY_TYPE, BY_CLASS, BY_ID, KINDS };
enum { SKIMMED_BYTES = 64 }; /* of a tag, that are passed over in the time that one is read */

static span span_of(const char *text) {
    return (span){text, text ? text + strlen(text) : NULL};
}

static span trim(span text) {
    while (text.at < text.end && strchr(BLANKS, *text.at))
        text.at++;
    while (text.at < text.end && strchr(BLANKS, text.end[-1]))
        text.end--;
    return text;
}

/* Takes what comes before the first of `stops`, and the stop, off the front of `text`. */
static span take_until(span *text, const char *stops) {
    span head = {text->at, text->at};
    while (head.end < text->end && !strchr(stops, *head.end))
        head.end++;
    text->at = head.end < text->end ? head.end + 1 : text->end;
    return trim(head);
}

static bool same_text(span a, span b) {
    return a.end - a.at == b.end - b.at &&
           (a.at == a.end || !memcmp(a.at, b.at, (size_t)(a.end - a.at)));
}

static bool is_word(span text, const char *word) {
    return same_text(text, span_of(word));
}

static bool is_zero(span value) {
    double number = 1;
    return sward_number_read(&value.at, value.end, &number) && number <= 0;
}

static bool is_clear_colour(span value) {
    const ptrdiff_t length = value.end - value.at;
    if (*value.at == '#')
        return (length == 5 && value.end[-1] == '0') ||
               (length == 9 && !memcmp(value.end - 2, "00", 2));
    const bool has_slash = memchr(value.at, '/', (size_t)length) != NULL;
    for (int32_t skipped = has_slash ? 2 : 0; skipped < 3; skipped++) /* to the alpha of rgba() */
        take_until(&value, has_slash ? "/" : ",");
    return is_zero(trim(value));
}

static bool paints(span value) {
    return !is_word(value, "none") && !is_word(value, "transparent") && !is_clear_colour(value);
}

static bool is_black(span value) {
    static const char *const spellings[] = {"black",        "#000",         "#000000",
                                            "rgb(0,0,0)",   "rgb(0, 0, 0)", "rgb(0%, 0%, 0%)",
                                            "rgb(0%,0%,0%)"};
    for (size_t i = 0; i < SWARD_COUNT(spellings); i++)
        if (is_word(value, spellings[i]))
            return true;
    return false;
}

static void set_property(sward_svg_style *style, span name, span value) {
    value = take_until(&value, "!");
    if (value.at == value.end || is_word(value, "inherit"))
        return;
    if (is_word(name, "fill"))
        style->is_lit = !is_black(value);
    if (is_word(name, "fill"))
        style->no_fill = !paints(value);
    else if (is_word(name, "stroke"))
        style->has_stroke = paints(value);
    else if (is_word(name, "stroke-opacity"))
        style->clear_stroke = is_zero(value);
    else if (is_word(name, "transform"))
        style->transform = value;
    else if (is_word(name, "fill-opacity"))
        style->clear_fill = is_zero(value);
    else if (is_word(name, "fill-rule"))
        style->is_even_odd = is_word(value, "evenodd");
    else if (is_word(name, "visibility"))
        style->is_invisible = !is_word(value, "visible");
    else if (is_word(name, "display"))
        style->not_displayed = is_word(value, "none");
    else if (is_word(name, "opacity"))
        style->is_clear = is_zero(value);
    else if (is_word(name, "clip-rule"))
        style->clips_even_odd = is_word(value, "evenodd");
    else if (is_word(name, "mask-type"))
        style->masks_by_alpha = is_word(value, "alpha");
    else if (is_word(name, "clip-path"))
        style->clip_path = is_word(value, "none") ? span_of(NULL) : value;
    else if (is_word(name, "mask"))
        style->mask = is_word(value, "none") ? span_of(NULL) : value;
}

static void declare(sward_svg_style *style, span declarations) {
    while (declarations.at < declarations.end) {
        span value = take_until(&declarations, ";");
        const span name = take_until(&value, ":");
        set_property(style, name, value);
    }
}

static bool has_word(const char *words, span word) {
    for (span rest = span_of(words); rest.at < rest.end;)
        if (same_text(take_until(&rest, BLANKS), word))
            return true;
    return false;
}

/* Takes one name off the front of a compound selector, such as path.rock#big. */
static span take_name(span *compound, size_t *kind) {
    *kind = *compound->at == '.' ? BY_CLASS : *compound->at == '#' ? BY_ID : BY_TYPE;
    span name = {compound->at + (*kind != BY_TYPE), compound->at + 1};
    while (name.end < compound->end && *name.end != '.' && *name.end != '#')
        name.end++;
    compound->at = name.end;
    return name;
}

/* Takes the last compound off a selector, reading `a > b` as `a b`. */
static span take_last(span *selector) {
    span last = {selector->end, selector->end};
    while (last.at > selector->at && !strchr(BLANKS ">", last.at[-1]))
        last.at--;
    selector->end = last.at;
    while (selector->end > selector->at && strchr(BLANKS ">", selector->end[-1]))
        selector->end--;
    return last;
}

static size_t length_of(span text) {
    return (size_t)(text.end - text.at);
}

static const char *names_of(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node,
                            size_t kind) {
    const char *names = kind == BY_TYPE
                            ? sward_xml_name(xml, node)
                            : sward_xml_attribute(xml, node, kind == BY_ID ? "id" : "class");
    sheet->work += 1 + sward_xml_tag_size(xml, node) / SKIMMED_BYTES + (names ? strlen(names) : 0);
    return names;
}

static bool matches_compound(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node,
                             span compound) {
    sheet->work += length_of(compound);
    while (compound.at < compound.end) {
        const bool is_any = *compound.at == '*';
        size_t kind = 0;
        const span name = take_name(&compound, &kind);
        if (sheet->work > SWARD_MAX_CSS_BYTES ||
            (!is_any && !has_word(names_of(xml, sheet, node, kind), name)))
            return false;
    }
    return true;
}

static bool matches(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node, span selector) {
    for (bool is_subject = true; selector.at < selector.end; is_subject = false) {
        const span last = take_last(&selector);
        while (node != SWARD_NONE && !matches_compound(xml, sheet, node, last))
            node = is_subject ? SWARD_NONE : xml->nodes.items[node].parent;
        if (node == SWARD_NONE)
            return false;
        node = xml->nodes.items[node].parent;
    }
    return true;
}

static uint32_t specificity(span selector) {
    uint32_t sum = 0;
    for (const char *at = selector.at; at < selector.end; at++) {
        const bool starts_word = at == selector.at || strchr(BLANKS ">", at[-1]);
        sum += *at == '#' ? 1U << 16 : *at == '.' ? 1U << 8 : starts_word && *at > '>';
    }
    return sum;
}

static void blank_comments(char *text) {
    for (char *start = strstr(text, "/*"); start; start = strstr(start, "/*")) {
        const char *end = strstr(start + 2, "*/");
        memset(start, ' ', end ? (size_t)(end + 2 - start) : strlen(start));
    }
}

static span take_block(span *text) {
    const char *start = text->at;
    for (size_t depth = 1; text->at < text->end; text->at++) {
        depth += (size_t)(*text->at == '{') - (size_t)(*text->at == '}');
        if (!depth)
            return (span){start, text->at++};
    }
    return (span){start, text->end};
}

static bool add_rules(sward_svg_sheet *sheet, span text) {
    while (text.at < text.end) {
        span selectors = take_until(&text, "{;");
        if (text.at[-1] == ';') /* a statement such as @import */
            continue;
        const span declarations = take_block(&text);
        while (selectors.at < selectors.end && *selectors.at != '@') {
            const span selector = take_until(&selectors, ",");
            if (selector.at < selector.end &&
                !SWARD_PUSH(sheet->rules, (sward_svg_rule){selector, declarations,
                                                           .specificity = specificity(selector)}))
                return false;
        }
    }
    return true;
}

static uint32_t chain_length(const sward_svg_sheet *sheet, uint32_t last) {
    return last == SWARD_NONE ? 0 : sheet->rules.items[last].chain_length;
}

/* Under whichever of its names has the fewest rules so far; with none, under the type `*`. */
static bool file_rule(sward_svg_sheet *sheet, uint32_t index) {
    sward_svg_rule *rule = &sheet->rules.items[index];
    sward_lookup *chosen = &sheet->chains[0][BY_TYPE];
    span key = span_of("*");
    uint32_t fewest = UINT32_MAX;
    span rest = rule->selector;
    for (size_t is_ancestor = 0; rest.at < rest.end; is_ancestor = 1) {
        for (span compound = take_last(&rest); compound.at < compound.end;) {
            size_t kind = 0;
            const span name = take_name(&compound, &kind);
            sward_lookup *chains = &sheet->chains[is_ancestor][kind];
            const uint32_t length =
                chain_length(sheet, sward_lookup_get(chains, name.at, length_of(name)));
            if (length < fewest && (kind != BY_TYPE || *name.at != '*')) {
                fewest = length;
                chosen = chains;
                key = name;
            }
        }
    }
    uint32_t *last = sward_lookup_add(chosen, key.at, length_of(key));
    if (!last)
        return false;
    rule->next = *last;
    rule->chain_length = chain_length(sheet, *last) + 1;
    *last = index;
    return true;
}

bool sward_svg_sheet_read(sward_xml *xml, sward_svg_sheet *sheet) {
    for (uint32_t node = 0; node < xml->nodes.count; node++) {
        char *text = xml->nodes.items[node].text.items;
        if (!text || strcmp(sward_xml_name(xml, node), "style") != 0)
            continue;
        blank_comments(text);
        if (!add_rules(sheet, span_of(text)))
            return false;
    }
    for (uint32_t i = 0; i < sheet->rules.count; i++)
        if (!file_rule(sheet, i))
            return false;
    sheet->matched = sward_alloc_raw(sheet->rules.count, sizeof *sheet->matched);
    return sheet->matched != NULL;
}

void sward_svg_sheet_destroy(sward_svg_sheet *sheet) {
    for (size_t kind = 0; kind < KINDS; kind++) {
        sward_lookup_destroy(&sheet->chains[0][kind]);
        sward_lookup_destroy(&sheet->chains[1][kind]);
    }
    sward_free(sheet->rules.items);
    sward_free(sheet->matched);
    *sheet = (sward_svg_sheet){0};
}

/* Notes each match as a number that sorts from the weakest rule to the strongest. */
static void try_chains(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node,
                       const sward_lookup *chains, const char *names) {
    for (span rest = span_of(names); rest.at < rest.end;) {
        const span name = take_until(&rest, BLANKS);
        for (uint32_t i = sward_lookup_get(chains, name.at, length_of(name));
             i != SWARD_NONE && sheet->rules.items[i].tried_in != sheet->searches;
             i = sheet->rules.items[i].next) {
            sward_svg_rule *rule = &sheet->rules.items[i];
            rule->tried_in = sheet->searches;
            if (matches(xml, sheet, node, rule->selector))
                sheet->matched[sheet->matched_count++] = (uint64_t)rule->specificity << 32 | i;
        }
    }
}

static int compare_matches(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void apply_rules(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node,
                        sward_svg_style *style) {
    sheet->searches++;
    sheet->matched_count = 0;
    try_chains(xml, sheet, node, &sheet->chains[0][BY_TYPE], "*");
    for (uint32_t named = node; named != SWARD_NONE; named = xml->nodes.items[named].parent) {
        const sward_lookup *chains = sheet->chains[named != node];
        for (size_t kind = 0; kind < KINDS; kind++)
            if (chains[kind].count)
                try_chains(xml, sheet, node, &chains[kind], names_of(xml, sheet, named, kind));
    }
    qsort(sheet->matched, sheet->matched_count, sizeof *sheet->matched, compare_matches);
    for (size_t i = 0; i < sheet->matched_count && sheet->work <= SWARD_MAX_CSS_BYTES; i++) {
        const span declarations = sheet->rules.items[(uint32_t)sheet->matched[i]].declarations;
        sheet->work += length_of(declarations);
        declare(style, declarations);
    }
}

sward_svg_style sward_svg_style_of(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node,
                                   sward_svg_style parent) {
    static const char *const properties[] = {
        "fill",       "fill-opacity", "fill-rule", "stroke",    "stroke-opacity",
        "visibility", "display",      "opacity",   "clip-path", "mask",
        "transform",  "clip-rule",    "mask-type"};
    sward_svg_style style = parent;
    style.not_displayed = style.is_clear = false;
    style.transform = style.clip_path = style.mask = (span){NULL, NULL};
    for (size_t i = 0; i < SWARD_COUNT(properties); i++) {
        const char *value = sward_xml_attribute(xml, node, properties[i]);
        if (value)
            set_property(&style, span_of(properties[i]), span_of(value));
    }
    if (sheet->rules.count && sheet->work <= SWARD_MAX_CSS_BYTES)
        apply_rules(xml, sheet, node, &style);
    declare(&style, span_of(sward_xml_attribute(xml, node, "style")));
    return style;
}
