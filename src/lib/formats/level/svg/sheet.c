#include "lib/formats/level/svg/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/limits.h"

typedef sward_svg_span span;

enum { KINDS = SWARD_CSS_ID + 1 };

static void blank_comments(char *text) {
    for (char *start = strstr(text, "/*"); start; start = strstr(start, "/*")) {
        const char *end = strstr(start + 2, "*/");
        memset(start, ' ', end ? (size_t)(end + 2 - start) : strlen(start));
    }
}

/* From its opening brace. */
static span take_block(char **at) {
    const char *start = ++*at;
    for (size_t depth = 1; **at; ++*at) {
        depth += (size_t)(**at == '{') - (size_t)(**at == '}');
        if (!depth)
            return (span){start, (*at)++};
    }
    return (span){start, *at};
}

static bool is_for_any_screen(span prelude) {
    if (!sward_svg_take(&prelude, "@media"))
        return false;
    while (prelude.at < prelude.end) {
        const span medium = sward_svg_take_until(&prelude, ",");
        if (sward_svg_is_word(medium, "all") || sward_svg_is_word(medium, "screen"))
            return true;
    }
    return false;
}

/* The rules of a block that always applies are read as if they stood outside it. */
static bool add_rules(sward_svg_sheet *sheet, char *at) {
    while (*(at += strspn(at, SWARD_SVG_BLANKS "};"))) {
        const char *start = at;
        const uint32_t last = *at == '@' ? SWARD_NONE : sward_css_read(&sheet->selectors, &at);
        at += strcspn(at, "{;");
        if (*at != '{' || (*start == '@' && is_for_any_screen((span){start, at}))) {
            at += *at != '\0';
            continue;
        }
        const span declarations = take_block(&at);
        for (uint32_t i = last; i != SWARD_NONE; i = sheet->selectors.parts.items[i].alternative)
            if (!SWARD_PUSH(sheet->rules, (sward_svg_rule){i, .declarations = declarations}))
                return false;
    }
    return !sheet->selectors.failed;
}

static uint32_t chain_length(const sward_svg_sheet *sheet, uint32_t last) {
    return last == SWARD_NONE ? 0 : sheet->rules.items[last].chain_length;
}

/* Under whichever of its names has the fewest rules so far; with none, under the type `*`. */
static bool file_rule(sward_svg_sheet *sheet, uint32_t index) {
    sward_svg_rule *rule = &sheet->rules.items[index];
    sward_lookup *chosen = &sheet->chains[0][SWARD_CSS_TYPE];
    span key = sward_svg_scan("*");
    uint32_t fewest = UINT32_MAX;
    char combinator = 0; /* that follows the part */
    for (uint32_t i = rule->selector; i != SWARD_NONE; i = sheet->selectors.parts.items[i].before) {
        const sward_css_part *part = &sheet->selectors.parts.items[i];
        if (part->test == SWARD_CSS_COMBINATOR)
            combinator = part->sign;
        if (part->test > SWARD_CSS_ID || combinator == '+' || combinator == '~')
            continue;
        sward_lookup *chains = &sheet->chains[combinator != 0][part->test];
        const uint32_t length =
            chain_length(sheet, sward_lookup_get(chains, part->name.at,
                                                 (size_t)(part->name.end - part->name.at)));
        if (length < fewest) {
            fewest = length;
            chosen = chains;
            key = part->name;
        }
    }
    uint32_t *last = sward_lookup_add(chosen, key.at, (size_t)(key.end - key.at));
    if (!last)
        return false;
    rule->next = *last;
    rule->chain_length = chain_length(sheet, *last) + 1;
    *last = index;
    return true;
}

bool sward_svg_sheet_read(sward_xml *xml, sward_svg_sheet *sheet) {
    sheet->selectors.xml = xml;
    for (uint32_t node = 0; node < xml->nodes.count; node++) {
        char *text = xml->nodes.items[node].text.items;
        if (!text || strcmp(sward_xml_name(xml, node), "style") != 0)
            continue;
        blank_comments(text);
        if (!add_rules(sheet, text))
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
    sward_css_destroy(&sheet->selectors);
    sward_free(sheet->rules.items);
    sward_free(sheet->matched);
    *sheet = (sward_svg_sheet){0};
}

/* Notes each match as a number that sorts from the weakest rule to the strongest. */
static void try_chains(sward_svg_sheet *sheet, uint32_t node, const sward_lookup *chains,
                       const char *names) {
    for (span rest = sward_svg_scan(names ? names : ""); rest.at < rest.end;) {
        const span name = sward_svg_take_until(&rest, SWARD_SVG_BLANKS);
        for (uint32_t i = sward_lookup_get(chains, name.at, (size_t)(name.end - name.at));
             i != SWARD_NONE && sheet->rules.items[i].tried_in != sheet->searches;
             i = sheet->rules.items[i].next) {
            sward_svg_rule *rule = &sheet->rules.items[i];
            rule->tried_in = sheet->searches;
            if (sward_css_matches(&sheet->selectors, node, rule->selector))
                sheet->matched[sheet->matched_count++] =
                    (uint64_t)sheet->selectors.parts.items[rule->selector].specificity << 32 | i;
        }
    }
}

static int compare_matches(const void *first, const void *second) {
    const uint64_t a = *(const uint64_t *)first;
    const uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

size_t sward_svg_sheet_match(sward_svg_sheet *sheet, uint32_t node) {
    if (!sheet->rules.count || sheet->selectors.work > SWARD_MAX_CSS_BYTES)
        return 0;
    sheet->searches++;
    sheet->matched_count = 0;
    try_chains(sheet, node, &sheet->chains[0][SWARD_CSS_TYPE], "*");
    for (uint32_t named = node; named != SWARD_NONE;
         named = sheet->selectors.xml->nodes.items[named].parent) {
        const sward_lookup *chains = sheet->chains[named != node];
        for (sward_css_test kind = 0; kind <= SWARD_CSS_ID; kind++)
            if (chains[kind].count)
                try_chains(sheet, node, &chains[kind],
                           sward_css_names(&sheet->selectors, named, kind));
    }
    qsort(sheet->matched, sheet->matched_count, sizeof *sheet->matched, compare_matches);
    return sheet->matched_count;
}

sward_svg_span sward_svg_sheet_matched(sward_svg_sheet *sheet, size_t nth) {
    const span declarations = sheet->rules.items[(uint32_t)sheet->matched[nth]].declarations;
    sheet->selectors.work += (size_t)(declarations.end - declarations.at);
    return sheet->selectors.work <= SWARD_MAX_CSS_BYTES ? declarations : sward_svg_scan("");
}
