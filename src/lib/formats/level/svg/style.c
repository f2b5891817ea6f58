#include "lib/formats/level/svg/style.h"

#include <stddef.h>
#include <string.h>

typedef sward_svg_span span;

/* Each leaves the property alone if the value is bad. `words` are those of the table below. */
typedef void value_reader(span value, const char *words, void *property);

static void read_colour(span value, const char *words, void *property) {
    (void)words;
    sward_svg_read_colour(value, property);
}

static void read_opacity(span value, const char *words, void *property) {
    double number;
    (void)words;
    if (sward_svg_number(&value, &number))
        *(double *)property =
            sward_clamp(sward_svg_take(&value, "%") ? number / 100 : number, 0, 1);
}

static void read_limit(span value, const char *words, void *property) {
    double number;
    (void)words;
    if (sward_svg_number(&value, &number) && number >= 1)
        *(double *)property = number;
}

/* A percentage is kept as a negative share. */
static void read_width(span value, const char *words, void *property) {
    double width;
    (void)words;
    if (*value.at != '-' && sward_svg_take_length(&value, -1, &width) && !sward_svg_more(&value))
        *(double *)property = width;
}

static void read_text(span value, const char *words, void *property) {
    *(span *)property = sward_svg_is_word(value, words) ? (span){NULL, NULL} : value;
}

/* Which of the groups that '|' parts has the word, or -1. */
static int32_t find_word(span value, const char *words) {
    int32_t index = 0;
    for (span groups = sward_svg_scan(words); groups.at < groups.end; index++)
        for (span group = sward_svg_take_until(&groups, "|"); group.at < group.end;) {
            const span word = sward_svg_take_until(&group, " ");
            if (sward_svg_same_word(value, word) || *word.at == '*')
                return index;
        }
    return -1;
}

/* The first group is true, and the second false. */
static void read_flag(span value, const char *words, void *property) {
    if (find_word(value, words) >= 0)
        *(bool *)property = find_word(value, words) == 0;
}

static void read_join(span value, const char *words, void *property) {
    if (find_word(value, words) >= 0)
        *(sward_join *)property = (sward_join)find_word(value, words);
}

static void read_cap(span value, const char *words, void *property) {
    if (find_word(value, words) >= 0)
        *(sward_cap *)property = (sward_cap)find_word(value, words);
}

#define MEMBER(name) offsetof(sward_svg_style, name), sizeof((sward_svg_style *)NULL)->name

static const struct property {
    const char *name;
    size_t offset, size;
    value_reader *read;
    const char *words;
} properties[] = {
    {"fill", MEMBER(fill), read_colour, ""},
    {"stroke", MEMBER(stroke), read_colour, ""},
    {"color", MEMBER(current), read_colour, ""},
    {"fill-opacity", MEMBER(fill_opacity), read_opacity, ""},
    {"stroke-opacity", MEMBER(stroke_opacity), read_opacity, ""},
    {"stroke-width", MEMBER(pen.width), read_width, ""},
    {"stroke-miterlimit", MEMBER(pen.mitre_limit), read_limit, ""},
    {"stroke-linejoin", MEMBER(pen.join), read_join, "miter miter-clip arcs|round|bevel"},
    {"stroke-linecap", MEMBER(pen.cap), read_cap, "butt|round|square"},
    {"fill-rule", MEMBER(is_even_odd), read_flag, "evenodd|nonzero"},
    {"visibility", MEMBER(is_invisible), read_flag, "hidden collapse|visible"},
    {"clip-rule", MEMBER(clips_even_odd), read_flag, "evenodd|nonzero"},
    {"mask-type", MEMBER(masks_by_alpha), read_flag, "alpha|luminance"},
    {"opacity", MEMBER(opacity), read_opacity, ""},
    {"display", MEMBER(not_displayed), read_flag, "none|*"},
    {"vector-effect", MEMBER(has_fixed_width), read_flag, "non-scaling-stroke|none"},
    {"transform-box", MEMBER(turns_in_own_box), read_flag,
     "fill-box stroke-box content-box border-box|view-box"},
    {"transform", MEMBER(transform), read_text, "none"},
    {"transform-origin", MEMBER(origin), read_text, ""},
    {"clip-path", MEMBER(clip_path), read_text, "none"},
    {"mask", MEMBER(mask), read_text, "none"},
};

/* The properties from this one on are not inherited. */
#define FIRST_OWN offsetof(sward_svg_style, opacity)

typedef struct cascade {
    sward_svg_style style;
    const sward_svg_style *parent;
    bool wants_important, has_important;
} cascade;

sward_svg_style sward_svg_default_style(void) {
    return (sward_svg_style){.stroke = SWARD_SVG_NO_PAINT,
                             .fill_opacity = 1,
                             .stroke_opacity = 1,
                             .pen = {.width = 1, .mitre_limit = 4},
                             .opacity = 1};
}

static void set_property(cascade *c, const struct property *p, span value) {
    char *own = (char *)&c->style + p->offset;
    const bool is_unset = sward_svg_is_word(value, "unset") || sward_svg_is_word(value, "revert");
    if (sward_svg_is_word(value, "inherit") || (is_unset && p->offset < FIRST_OWN)) {
        memcpy(own, (const char *)c->parent + p->offset, p->size);
    } else if (is_unset || sward_svg_is_word(value, "initial")) {
        const sward_svg_style initial = sward_svg_default_style();
        memcpy(own, (const char *)&initial + p->offset, p->size);
    } else if (value.at < value.end) {
        p->read(value, p->words, own);
    }
}

/* What lies between comments at either end. */
static span without_comments(span text) {
    for (const char *at = text.at; at + 1 < text.end; at++) {
        if (at[0] == '*' && at[1] == '/')
            text.at = at + 2;
        if (at[0] == '/' && at[1] == '*' && sward_svg_more(&(span){text.at, at}))
            text.end = at;
    }
    return sward_svg_take_until(&text, "");
}

static void declare(cascade *c, span declarations) {
    while (declarations.at < declarations.end) {
        span rest = sward_svg_take_until(&declarations, ";");
        const span name = without_comments(sward_svg_take_until(&rest, ":"));
        const span value = without_comments(sward_svg_take_until(&rest, "!"));
        const bool is_important = sward_svg_take(&rest, "important");
        c->has_important |= is_important;
        for (size_t i = 0; is_important == c->wants_important && i < SWARD_COUNT(properties); i++)
            if (sward_svg_is_word(name, properties[i].name))
                set_property(c, &properties[i], value);
    }
}

sward_svg_style sward_svg_style_of(sward_svg_sheet *sheet, uint32_t node,
                                   const sward_svg_style *parent) {
    const sward_xml *xml = sheet->selectors.xml;
    cascade c = {sward_svg_default_style(), .parent = parent};
    memcpy(&c.style, parent, FIRST_OWN);
    for (size_t i = 0; i < SWARD_COUNT(properties); i++) {
        const char *value = sward_xml_attribute(xml, node, properties[i].name);
        span text = sward_svg_scan(value ? value : "");
        if (value)
            set_property(&c, &properties[i], sward_svg_take_until(&text, "!"));
    }
    const size_t count = sward_svg_sheet_match(sheet, node);
    const char *own = sward_xml_attribute(xml, node, "style");
    for (int32_t pass = 0; pass <= c.has_important; pass++) {
        c.wants_important = pass;
        for (size_t i = 0; i < count; i++)
            declare(&c, sward_svg_sheet_matched(sheet, i));
        declare(&c, sward_svg_scan(own ? own : ""));
    }
    return c.style;
}
