#include "lib/formats/svg/style.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/number.h"

typedef sward_svg_span span;

#define BLANKS " \t\r\n"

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

/* Matches one compound selector, such as path.rock#big. */
static bool matches_compound(const sward_xml *xml, uint32_t node, span selector) {
    while (selector.at < selector.end) {
        const char kind = *selector.at;
        span name = {selector.at + (kind == '.' || kind == '#'), selector.at + 1};
        while (name.end < selector.end && *name.end != '.' && *name.end != '#')
            name.end++;
        const char *words = kind == '.'   ? sward_xml_attribute(xml, node, "class")
                            : kind == '#' ? sward_xml_attribute(xml, node, "id")
                                          : sward_xml_name(xml, node);
        if (kind != '*' && !has_word(words, name))
            return false;
        selector.at = name.end;
    }
    return true;
}

/* Reads the selector from its end, taking `a > b` as `a b`. */
static bool matches(const sward_xml *xml, uint32_t node, span selector) {
    for (bool is_subject = true; selector.at < selector.end; is_subject = false) {
        span last = {selector.end, selector.end};
        while (last.at > selector.at && !strchr(BLANKS ">", last.at[-1]))
            last.at--;
        while (node != SWARD_NONE && !matches_compound(xml, node, last))
            node = is_subject ? SWARD_NONE : xml->nodes.items[node].parent;
        if (node == SWARD_NONE)
            return false;
        node = xml->nodes.items[node].parent;
        selector.end = last.at;
        while (selector.end > selector.at && strchr(BLANKS ">", selector.end[-1]))
            selector.end--;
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
                !SWARD_PUSH(*sheet,
                            (sward_svg_rule){selector, declarations, specificity(selector)}))
                return false;
        }
    }
    return true;
}

static void sort_by_strength(sward_svg_sheet *sheet) {
    for (size_t i = 1; i < sheet->count; i++) {
        const sward_svg_rule rule = sheet->items[i];
        size_t at = i;
        for (; at && sheet->items[at - 1].specificity > rule.specificity; at--)
            sheet->items[at] = sheet->items[at - 1];
        sheet->items[at] = rule;
    }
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
    sort_by_strength(sheet);
    return true;
}

sward_svg_style sward_svg_style_of(const sward_xml *xml, const sward_svg_sheet *sheet,
                                   uint32_t node, sward_svg_style parent) {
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
    for (size_t i = 0; i < sheet->count; i++)
        if (matches(xml, node, sheet->items[i].selector))
            declare(&style, sheet->items[i].declarations);
    declare(&style, span_of(sward_xml_attribute(xml, node, "style")));
    return style;
}
