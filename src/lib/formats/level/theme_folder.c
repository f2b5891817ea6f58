#include "lib/formats/level/theme_folder.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/formats/settings_text.h"
#include "lib/formats/text.h"

/* Names */

/* What a name says of its file. */
typedef struct meaning {
    sward_item_kind kind;
    char item[SWARD_ITEM_NAME_SIZE];
    uint32_t which; /* 0 for any variant */
} meaning;

/* In lower case, with a hyphen between words and before a number. */
static sward_name plain_name(const char *name, size_t length) {
    sward_name plain = {""};
    size_t count = 0;
    bool is_apart = false;
    for (size_t i = 0; i < length && count + 2 < SWARD_ITEM_NAME_SIZE; i++) {
        const uint8_t c = (uint8_t)name[i];
        if (c < 0x80 && !isalnum(c)) {
            is_apart = true;
            continue;
        }
        if (count && (is_apart || (isdigit(c) && !isdigit((uint8_t)plain.text[count - 1]))))
            plain.text[count++] = '-';
        plain.text[count++] = sward_lower(name[i]);
        is_apart = false;
    }
    return sward_name_of(plain.text);
}

/* If the text starts with one of these words, gives the rest after its hyphen. Otherwise null. */
static const char *after_word(const char *text, const char *words) {
    for (size_t length; (length = strcspn(words, "|")); words += length + (words[length] != '\0'))
        if (!strncmp(text, words, length) && (!text[length] || text[length] == '-'))
            return text + length + (text[length] != '\0');
    return NULL;
}

static bool is_word(const char *text, const char *words) {
    const char *rest = after_word(text, words);
    return rest && !*rest;
}

static void drop_number(char *name) {
    char *hyphen = strrchr(name, '-');
    if (hyphen && hyphen[1] && !hyphen[1 + strspn(hyphen + 1, "0123456789")])
        *hyphen = '\0';
}

/* Takes the piece's name off the end. */
static uint32_t take_piece(char *name) {
    static const char *const endings[] = {"cap-right|right-cap|cap", "cap-left|left-cap",
                                          "outer-corner|corner-outer|outer|corner",
                                          "inner-corner|corner-inner|inner"};
    for (char *at = name; at; at = strchr(at, '-') ? strchr(at, '-') + 1 : NULL) {
        for (uint32_t i = 0; i < SWARD_COUNT(endings); i++) {
            if (is_word(at, endings[i])) {
                at[at > name ? -1 : 0] = '\0';
                return SWARD_ITEM_CAP + i;
            }
        }
    }
    return 0;
}

static meaning meaning_of(const char *text, size_t length) {
    static const char *const usual[][2] = {{"fill", "fill|soil|dirt|ground"},
                                           {"grass", "grass|top"},
                                           {"rock", "rock|side|wall"},
                                           {"roots", "roots|bottom|ceiling"}};
    sward_name name = plain_name(text, length);
    meaning m = {SWARD_ITEM_BACKDROP, "backdrop-0", 0};
    const char *rest = after_word(name.text, "backdrop|background|bg|parallax");
    if (rest)
        snprintf(m.item, sizeof m.item, "backdrop-%.38s", *rest ? rest : "1");
    if (rest || !strcmp(name.text, "sky"))
        return m;
    drop_number(name.text);
    const char *hanging = after_word(name.text, "hang|hanging");
    rest = hanging ? hanging : after_word(name.text, "decor|decoration|deco");
    if (rest) {
        m.kind = SWARD_ITEM_DECORATION;
        snprintf(m.item, sizeof m.item, "%s-%.40s", hanging ? "hang" : "decor",
                 *rest ? rest : "thing");
        return m;
    }
    m.which = take_piece(name.text);
    snprintf(m.item, sizeof m.item, "%.47s", name.text[0] || !m.which ? name.text : "grass");
    for (size_t i = 0; i < SWARD_COUNT(usual); i++)
        if (is_word(name.text, usual[i][1]))
            snprintf(m.item, sizeof m.item, "%s", usual[i][0]);
    m.kind = !strcmp(m.item, "fill") ? SWARD_ITEM_FILL : SWARD_ITEM_STRIP;
    return m;
}

/* Reading */

typedef struct reader {
    sward_theme *theme;
    const sward_theme_host *host;
    SWARD_ARRAY(const char *) names; /* of the folder's files, in order */
    size_t lines;
    sward_file_error *why; /* its file is the one in hand */
} reader;

SWARD_PRINTF(2) static void tell(const reader *r, const char *format, ...) {
    char text[3 * SWARD_PATH_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    r->host->notice(r->host->reader.user, text);
}

static bool take_file(const reader *r, meaning m, const char *file, sward_error *error) {
    sward_theme *t = r->theme;
    if (t->files.count == SWARD_MAX_THEME_FILES)
        return SWARD_FAIL(error, "a theme may have at most %d images", SWARD_MAX_THEME_FILES);
    sward_theme_item *item = sward_theme_add_item(t, m.kind, m.item);
    if (!item)
        return SWARD_FAIL_MEMORY(error);
    const uint32_t end = m.which || m.kind == SWARD_ITEM_FILL || m.kind == SWARD_ITEM_BACKDROP
                             ? m.which + 1
                             : SWARD_MAX_VARIANTS;
    while (m.which < end && item->files[m.which])
        m.which++;
    if (m.which < end)
        return sward_theme_add_file(t, item, m.which, file) || SWARD_FAIL_MEMORY(error);
    const sward_name name = sward_item_file_name(item, end - 1);
    if (end == SWARD_MAX_VARIANTS)
        tell(r, "%s: not used: '%s' may have at most %d variants", file, item->name,
             SWARD_MAX_VARIANTS);
    else
        tell(r, "%s: not used: the theme's %s is %s", file, name.text,
             sward_item_file(t, item, end - 1));
    return true;
}

static bool take_preset(sward_theme *t, const sward_settings_line *line,
                        const sward_value_type *type, sward_error *error) {
    sward_preset preset = {.count = type->count};
    memcpy(preset.name, line->name, sizeof preset.name);
    if (sward_theme_preset(t, line->name))
        return SWARD_FAIL(error, "%s is given twice", line->name);
    return sward_value_parse(type, line->value, preset.value, error) &&
           (SWARD_PUSH(t->presets, preset) || SWARD_FAIL_MEMORY(error));
}

static bool take_property(sward_theme *t, const char *name, const char *dot, const char *text,
                          sward_error *error) {
    const meaning m = meaning_of(name, (size_t)(dot - name));
    sward_name known = {""};
    for (uint32_t i = 0; i < SWARD_ITEM_PROPERTIES; i++) {
        const sward_value_type *property = &sward_item_properties[i].type;
        if (!(sward_item_properties[i].kinds >> m.kind & 1))
            continue;
        const size_t used = strlen(known.text);
        snprintf(known.text + used, sizeof known.text - used, "%s%s", used ? ", " : "",
                 property->name);
        if (!sward_same_in_any_case(dot + 1, property->name, SIZE_MAX))
            continue;
        double value[4];
        if (!sward_value_parse(property, text, value, error))
            return false;
        sward_theme_item *item = sward_theme_add_item(t, m.kind, m.item);
        return item ? sward_item_give(item, i, value, error) : SWARD_FAIL_MEMORY(error);
    }
    return SWARD_FAIL(error, "'%s' is not a setting, and '%s' has only %.160s", name, m.item,
                      known.text);
}

static bool take_line(void *user, const sward_settings_line *line, sward_error *error) {
    reader *r = user;
    const sward_theme_host *host = r->host;
    const char *dot = strrchr(line->name, '.');
    if (++r->lines > SWARD_MAX_THEME_FILES)
        return SWARD_FAIL(error, "a theme may have at most %d lines", SWARD_MAX_THEME_FILES);
    sward_value_type type;
    const sward_setting_answer answer =
        host->find_setting(host->reader.user, line->name, line->value, &type);
    if (answer == SWARD_THEME_MAY_NOT_SET)
        return SWARD_FAIL(error, "a theme cannot set %s", line->name);
    if (answer == SWARD_THEME_MAY_SET)
        return take_preset(r->theme, line, &type, error);
    if (dot)
        return take_property(r->theme, line->name, dot, line->value, error);
    if (!strncmp(line->name, "u_", 2)) {
        tell(r, "%s:%zu: passing over '%s', which no shader offers", r->why->file.text,
             line->number, line->name);
        return true;
    }
    if (!sward_path_is_image(line->value)) {
        const sward_name advice =
            host->advise ? host->advise(host->reader.user, line->name) : (sward_name){""};
        return SWARD_FAIL(error, "'%s' is not a setting%s, and '%.80s' is not the name of an image",
                          line->name, advice.text, line->value);
    }
    sward_path file = sward_path_from(r->theme->folder.text, line->value);
    for (char *at = file.text + strlen(file.text) - strlen(line->value);
         strlen(file.text) >= strlen(line->value) && (at = strchr(at, '\\'));)
        *at = '/';
    return take_file(r, meaning_of(line->name, strlen(line->name)), file.text, error);
}

static bool read_text(reader *r) {
    const char *const *name = r->names.items;
    while (name < SWARD_END(r->names) && !sward_same_in_any_case(*name, SWARD_THEME_TEXT, SIZE_MAX))
        name++;
    if (name == SWARD_END(r->names))
        return true;
    sward_error *error = &r->why->error;
    sward_reply text;
    r->why->file = sward_path_join(r->theme->folder.text, *name);
    const bool is_read = (sward_reader_read(&r->host->reader, NULL, r->why->file.text, &text) ||
                          sward_reply_fail(&text, "it cannot be read", error)) &&
                         (sward_text_decode_in_place(&text.content) || SWARD_FAIL_MEMORY(error)) &&
                         sward_settings_read(&text.content, take_line, r, error);
    sward_buffer_destroy(&text.content);
    if (is_read)
        r->why->file = r->theme->folder;
    return is_read;
}

/* Names that differ only in their extensions come together, and no two are equal. */
static int compare_names(const void *first, const void *second) {
    const char *a = *(const char *const *)first;
    const char *b = *(const char *const *)second;
    int order = sward_path_compare_naturally(sward_path_stem(a).text, sward_path_stem(b).text);
    order = order ? order : sward_path_compare_naturally(a, b);
    return order ? order : strcmp(a, b);
}

/* An image that the text has named, or the painter's own file beside the PNG that was made of it.
 */
static bool is_spoken_for(const reader *r, size_t named, const char *name) {
    const sward_path file = sward_path_join(r->theme->folder.text, name);
    for (size_t i = 0; i < named; i++)
        if (r->host->is_same_file(r->host->reader.user, r->theme->files.items[i].text, file.text))
            return true;
    char png[SWARD_PATH_SIZE + sizeof ".png"];
    snprintf(png, sizeof png, "%s.png", sward_path_stem(name).text);
    return !sward_path_has_extension(name, ".png") &&
           bsearch((const void *)&(const char *){png}, (const void *)r->names.items, r->names.count,
                   sizeof *r->names.items, compare_names);
}

static bool read_images(const reader *r, bool all_are_backdrop) {
    const sward_theme *t = r->theme;
    const size_t named = t->files.count;
    for (size_t i = 0; i < r->names.count; i++) {
        const char *name = r->names.items[i];
        const sward_path file = sward_path_join(t->folder.text, name);
        if (sward_path_is_foreign_image(name) && !is_spoken_for(r, 0, name))
            tell(r, "%s: " SWARD_PATH_FOREIGN_IMAGE, file.text);
        if (!sward_path_is_image(name) || is_spoken_for(r, named, name))
            continue;
        meaning m = meaning_of(name, (size_t)(sward_path_extension(name) - name));
        if (all_are_backdrop) {
            m = (meaning){.kind = SWARD_ITEM_BACKDROP};
            snprintf(m.item, sizeof m.item, "backdrop-%zu", i);
        }
        if (!take_file(r, m, file.text, &r->why->error))
            return false;
    }
    return true;
}

static bool is_usable(const sward_theme_item *item) {
    return item->files[0] &&
           (item->kind != SWARD_ITEM_STRIP || sward_item_has(item, SWARD_ITEM_SLOPES) ||
            is_word(item->name, "grass|rock|roots|platform"));
}

static void drop_unusable(const reader *r, bool is_quiet) {
    sward_theme *t = r->theme;
    size_t kept = 0;
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        if (is_usable(item))
            t->items.items[kept++] = *item;
        else if (!is_quiet && item->files[0])
            tell(r,
                 "%s: not used: give it a name such as fill, grass, rock, roots or decor-%s, or "
                 "give '%s.slopes' in " SWARD_THEME_TEXT,
                 sward_item_file(t, item, 0), item->name, item->name);
        else if (!is_quiet)
            tell(r, "%s: there is no image for '%s'", t->folder.text, item->name);
    }
    t->items.count = kept;
}

static int compare_items(const void *first, const void *second) {
    const sward_theme_item *a = first;
    const sward_theme_item *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : sward_path_compare_naturally(a->name, b->name);
}

/* Hidden files are left out. */
static bool list_names(reader *r, sward_reply *listing) {
    if (!sward_reader_list(&r->host->reader, r->theme->folder.text, listing))
        return sward_reply_fail(listing, "there is no such folder", &r->why->error);
    for (const char *at = listing->content.items; at < SWARD_END(listing->content);
         at += strlen(at) + 1)
        if (*at && *at != '.' && !SWARD_PUSH(r->names, at))
            return SWARD_FAIL_MEMORY(&r->why->error);
    if (r->names.count)
        qsort((void *)r->names.items, r->names.count, sizeof *r->names.items, compare_names);
    return true;
}

bool sward_theme_read(sward_theme *t, bool is_backdrop, const sward_theme_host *host,
                      sward_file_error *why) {
    reader r = {t, host, .why = why};
    sward_reply listing;
    why->file = t->folder;
    bool read = list_names(&r, &listing) && read_text(&r) && read_images(&r, false);
    if (read && is_backdrop && !sward_theme_count(t, SWARD_ITEM_BACKDROP) &&
        !sward_theme_count(t, SWARD_ITEM_FILL)) {
        t->files.count = t->items.count = 0;
        read = read_images(&r, true);
    }
    sward_free((void *)r.names.items);
    sward_buffer_destroy(&listing.content);
    drop_unusable(&r, is_backdrop || !read);
    if (t->items.count)
        qsort(t->items.items, t->items.count, sizeof(sward_theme_item), compare_items);
    return read && sward_theme_check_counts(t, &why->error) &&
           (t->items.count ||
            SWARD_FAIL(&why->error, "this is not a theme: it has no image with a name such as "
                                    "fill, grass, decor-tree or backdrop-1"));
}

sward_theme sward_theme_named(const char *name, const char *assets) {
    const int32_t choice = sward_choice_find(SWARD_STOCK_THEMES, name);
    if (choice < 0)
        return (sward_theme){
            .folder = sward_same_in_any_case(sward_path_name(name), SWARD_THEME_TEXT, SIZE_MAX)
                          ? sward_path_folder(name)
                          : sward_path_of(name)};
    sward_path stock = sward_path_of(sward_choice_at(SWARD_STOCK_THEMES, choice));
    stock.text[strcspn(stock.text, "|")] = '\0';
    return (sward_theme){sward_path_join(sward_path_join(assets, "themes").text, stock.text),
                         .is_stock = true};
}

bool sward_theme_of_backdrop(sward_theme *t, const char *file) {
    sward_theme_item *item = sward_theme_add_item(t, SWARD_ITEM_BACKDROP, "backdrop-1");
    return item && sward_theme_add_file(t, item, 0, file);
}
