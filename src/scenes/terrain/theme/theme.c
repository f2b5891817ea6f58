#include "scenes/terrain/theme/theme.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "scenes/terrain/settings.h"
#include "settings/settings_file.h"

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
        plain.text[count++] = (char)tolower(c);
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

/* Items */

bool theme_may_preset(const setting *s, const settings *all) {
    return s->flags & SETTING_OF_LOOK && s->scenes & settings_at(all, &SET_THEME)->scenes &&
           !(s->flags & (SETTING_OF_CAMERA | SETTING_OFF_PANEL)) && s->kind != SETTING_FILE &&
           (!s->definition || s->definition == &SET_FILTER ||
            after_word(plain_name(s->name, strlen(s->name)).text, "border|fill|decor|theme"));
}

/* Reading */

typedef struct reader {
    sward_theme *theme;
    const settings *settings;
    size_t lines;
} reader;

static bool take_file(sward_theme *t, meaning m, const char *file, sward_error *error) {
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
        notice("%s: not used: '%s' may have at most %d variants", file, item->name,
               SWARD_MAX_VARIANTS);
    else
        notice("%s: not used: the theme's %s is %s", file, name.text,
               sward_item_file(t, item, end - 1));
    return true;
}

static bool take_preset(reader *r, const setting *s, const char *text, sward_error *error) {
    sward_preset preset = {.count = s->count};
    const sward_value_type type = setting_type(s);
    memcpy(preset.name, s->name, sizeof preset.name);
    if (!theme_may_preset(s, r->settings))
        return SWARD_FAIL(error, "a theme cannot set %s", s->name);
    if (sward_theme_preset(r->theme, s->name))
        return SWARD_FAIL(error, "%s is given twice", s->name);
    return sward_value_parse(&type, text, preset.value, error) &&
           (SWARD_PUSH(r->theme->presets, preset) || SWARD_FAIL_MEMORY(error));
}

static bool take_property(sward_theme *t, const char *name, const char *dot, const char *text,
                          sward_error *error) {
    const meaning m = meaning_of(name, (size_t)(dot - name));
    problem known = {0};
    for (uint32_t i = 0; i < SWARD_ITEM_PROPERTIES; i++) {
        const sward_value_type *property = &sward_item_properties[i].type;
        if (!(sward_item_properties[i].kinds >> m.kind & 1))
            continue;
        problem_append(&known, "%s%s", known.text[0] ? ", " : "", property->name);
        if (strcasecmp(dot + 1, property->name) != 0)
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

static bool take_line(void *user, const settings_line *line, sward_error *error) {
    reader *r = user;
    const setting *s = settings_find(r->settings, line->name);
    const char *dot = strrchr(line->name, '.');
    if (++r->lines > SWARD_MAX_THEME_FILES)
        return SWARD_FAIL(error, "a theme may have at most %d lines", SWARD_MAX_THEME_FILES);
    if (s && s->definition != &SET_BACKDROP)
        return take_preset(r, s, line->value, error);
    if (dot)
        return take_property(r->theme, line->name, dot, line->value, error);
    if (!strncmp(line->name, "u_", 2)) {
        notice("%s:%zu: passing over '%s', which no shader offers", line->file, line->number,
               line->name);
        return true;
    }
    if (!path_is_image(line->value)) {
        const spelling meant = settings_spell(r->settings, line->name);
        return SWARD_FAIL(error, "'%s' is not a setting%s, and '%.80s' is not the name of an image",
                          line->name, meant.advice, line->value);
    }
    path file = path_join(line->value[0] == '/' ? "" : r->theme->folder.text, line->value);
    for (char *at = file.text + strlen(file.text) - strlen(line->value);
         strlen(file.text) >= strlen(line->value) && (at = strchr(at, '\\'));)
        *at = '/';
    return take_file(r->theme, meaning_of(line->name, strlen(line->name)), file.text, error);
}

static bool read_text(workspace *ws, sward_theme *t, const path_list *names, problem *why) {
    const path *name = names->items;
    while (name < SWARD_END(*names) && strcasecmp(name->text, THEME_TEXT) != 0)
        name++;
    if (name == SWARD_END(*names))
        return true;
    const path file = path_join(t->folder.text, name->text);
    sward_buffer content;
    dependencies_add(&ws->read, file.text);
    if (!file_read_text(file.text, &content, why))
        return false;
    const bool read =
        settings_read_lines(file.text, &content, take_line, &(reader){t, &ws->settings, 0}, why);
    sward_buffer_destroy(&content);
    return read;
}

/* An image that the text has named, or the painter's own file beside the PNG that was made of it.
 */
static bool is_spoken_for(const sward_theme *t, size_t named, const char *file) {
    for (size_t i = 0; i < named; i++)
        if (file_is_same(t->files.items[i].text, file))
            return true;
    problem png;
    problem_set(&png, "%s.png", path_stem(file).text);
    return !path_has_extension(file, ".png") && file_exists(png.text);
}

static bool read_images(sward_theme *t, const path_list *names, bool all_are_backdrop,
                        problem *why) {
    const size_t named = t->files.count;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i].text;
        const path file = path_join(t->folder.text, name);
        if (path_is_foreign_image(name) && !is_spoken_for(t, 0, file.text))
            notice("%s: " PATH_FOREIGN_IMAGE, file.text);
        if (!path_is_image(name) || is_spoken_for(t, named, file.text))
            continue;
        meaning m = meaning_of(name, (size_t)(path_extension(name) - name));
        if (all_are_backdrop) {
            m = (meaning){.kind = SWARD_ITEM_BACKDROP};
            snprintf(m.item, sizeof m.item, "backdrop-%zu", i);
        }
        sward_error error;
        if (!take_file(t, m, file.text, &error))
            return PROBLEM_IN_FILE(why, t->folder.text, &error);
    }
    return true;
}

static bool is_usable(const sward_theme_item *item) {
    return item->files[0] &&
           (item->kind != SWARD_ITEM_STRIP || sward_item_has(item, SWARD_ITEM_SLOPES) ||
            is_word(item->name, "grass|rock|roots|platform"));
}

static void drop_unusable(sward_theme *t, bool is_quiet) {
    size_t kept = 0;
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        if (is_usable(item))
            t->items.items[kept++] = *item;
        else if (!is_quiet && item->files[0])
            notice("%s: not used: give it a name such as fill, grass, rock, roots or decor-%s, or "
                   "give '%s.slopes' in " THEME_TEXT,
                   sward_item_file(t, item, 0), item->name, item->name);
        else if (!is_quiet)
            notice("%s: there is no image for '%s'", t->folder.text, item->name);
    }
    t->items.count = kept;
}

static bool check_counts(const sward_theme *t, problem *why) {
    sward_error error;
    if (!sward_theme_check_counts(t, &error))
        return PROBLEM_IN_FILE(why, t->folder.text, &error);
    return t->items.count ||
           PROBLEM(why,
                   "%s: this is not a theme: it has no image with a name such as fill, grass, "
                   "decor-tree or backdrop-1",
                   t->folder.text);
}

static int compare_names(const void *a, const void *b) {
    return path_compare_naturally(((const path *)a)->text, ((const path *)b)->text);
}

static int compare_stems(const void *a, const void *b) {
    const path stems[2] = {path_stem(((const path *)a)->text), path_stem(((const path *)b)->text)};
    const int order = compare_names(stems, stems + 1);
    return order ? order : compare_names(a, b);
}

static int compare_items(const void *first, const void *second) {
    const sward_theme_item *a = first;
    const sward_theme_item *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : path_compare_naturally(a->name, b->name);
}

static bool read_folder(workspace *ws, sward_theme *t, bool is_backdrop, problem *why) {
    path_list names = {0};
    bool read = folder_list(t->folder.text, &names, why);
    if (names.count)
        qsort(names.items, names.count, sizeof(path), compare_stems);
    read = read && read_text(ws, t, &names, why) && read_images(t, &names, false, why);
    if (read && is_backdrop && !sward_theme_count(t, SWARD_ITEM_BACKDROP) &&
        !sward_theme_count(t, SWARD_ITEM_FILL)) {
        t->files.count = t->items.count = 0;
        read = read_images(t, &names, true, why);
    }
    sward_free(names.items);
    drop_unusable(t, is_backdrop || !read);
    if (t->items.count)
        qsort(t->items.items, t->items.count, sizeof(sward_theme_item), compare_items);
    return read && check_counts(t, why);
}

path theme_folder(const workspace *ws, const char *name) {
    const int32_t choice = setting_find_choice(&SET_THEME, name);
    const setting_text stock = setting_choice(&SET_THEME, choice);
    const path themes = path_join(ws->assets.text, "themes");
    return choice >= 0                                ? path_join(themes.text, stock.text)
           : !strcasecmp(path_name(name), THEME_TEXT) ? path_folder(name)
                                                      : path_of(name);
}

bool theme_read(workspace *ws, const char *name, bool is_backdrop, sward_theme *t, problem *why) {
    *t = (sward_theme){theme_folder(ws, name),
                       .is_stock = setting_find_choice(&SET_THEME, name) >= 0};
    dependencies_add(&ws->read, t->folder.text);
    if (file_is_folder(t->folder.text))
        return read_folder(ws, t, is_backdrop, why);
    if (is_backdrop && file_exists(name))
        return take_file(t, (meaning){SWARD_ITEM_BACKDROP, "backdrop-1", 0}, name, NULL) ||
               PROBLEM_MEMORY(why);
    return PROBLEM(why, "%s: %s; a %s is one of %s, or a folder of images%s", t->folder.text,
                   file_exists(name) ? "this is not a folder" : "there is no such folder",
                   is_backdrop ? "backdrop" : "theme",
                   (is_backdrop ? &SET_BACKDROP : &SET_THEME)->choices,
                   is_backdrop ? ", or one image" : "");
}
