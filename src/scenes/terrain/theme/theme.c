#include "scenes/terrain/theme/theme.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "scenes/terrain/settings.h"
#include "settings/settings_file.h"

enum {
    FILLS = 1 << ITEM_FILL,
    STRIPS = 1 << ITEM_STRIP,
    DECORATIONS = 1 << ITEM_DECORATION,
    BACKDROPS = 1 << ITEM_BACKDROP
};

const setting item_properties[ITEM_PROPERTIES] = {
    [ITEM_SLOPES] = {"slopes", SETTING_NUMBER, 2, 0, 180, .scenes = STRIPS | DECORATIONS,
                     .meaning = "from and to, in degrees; a wall is 90, and a ceiling 180"},
    [ITEM_FACING] = {"facing", A_CHOICE("left|both|right"), .scenes = STRIPS,
                     .meaning = "left, right or both"},
    [ITEM_LAYER] = {"layer", AN_INTEGER(1, SWARD_MAX_STRIP_LAYERS, 1), .scenes = STRIPS,
                    .meaning = "2 to 4 lie over the first"},
    [ITEM_OUTSET] = {"outset", A_NUMBER(0, 1, 0), .scenes = STRIPS,
                     .meaning = "the share of it that lies outside the outline"},
    [ITEM_SWAY] = {"sway", A_NUMBER(0, 4, 0), .scenes = STRIPS, .meaning = "1 bends like grass"},
    [ITEM_SCALE] = {"scale", A_NUMBER(0, 100, 1), .scenes = FILLS | STRIPS | DECORATIONS,
                    .meaning = "the size of its texels, over the grass's"},
    [ITEM_SPACING] = {"spacing", A_NUMBER(0, 1e4, 0), .scenes = DECORATIONS,
                      .meaning = "in widths of the grass; 0 is only placed by hand"},
    [ITEM_POSE] = {"pose", A_CHOICE(SWARD_POSE_NAMES), .scenes = DECORATIONS,
                   .meaning = "stands, hangs, or tilts with the ground"},
    [ITEM_FRONT] = {"front", A_TOGGLE(0), .scenes = DECORATIONS,
                    .meaning = "true puts it in front of the strips"},
    [ITEM_SINK] = {"sink", A_NUMBER(0, 0.5, 0), .scenes = DECORATIONS,
                   .meaning = "the share of its height that is in the ground"},
    [ITEM_VARIETY] = {"variety", A_NUMBER(0, 0.9, 0), .scenes = DECORATIONS,
                      .meaning = "the share by which each may be smaller"},
    [ITEM_TOP] = {"top", A_NUMBER(-4, 4, 0), .scenes = BACKDROPS,
                  .meaning = "in heights of the window, from its top"},
    [ITEM_HEIGHT] = {"height", A_NUMBER(0.01, 8, 1), .scenes = BACKDROPS, .meaning = "likewise"},
    [ITEM_WIDTH] = {"width", A_NUMBER(0.05, 100, 1), .scenes = BACKDROPS,
                    .meaning = "of one repeat, likewise"},
    [ITEM_PARALLAX] = {"parallax", A_NUMBER(0, 2, 0), .scenes = BACKDROPS,
                       .meaning = "how much of the camera's movement it follows"},
    [ITEM_DRIFT] = {"drift", A_NUMBER(-1, 1, 0), .scenes = BACKDROPS,
                    .meaning = "heights of the window a second"},
};

/* Names */

static const char *const piece_names[] = {"cap", "cap-left", "outer", "inner"};

sward_name item_file_name(const theme_item *item, uint32_t which) {
    sward_name name;
    if (which >= ITEM_CAP)
        snprintf(name.text, sizeof name.text, "%s-%s", item->name, piece_names[which - ITEM_CAP]);
    else if (which)
        snprintf(name.text, sizeof name.text, "%s-%d", item->name, (int)which + 1);
    else
        snprintf(name.text, sizeof name.text, "%s", item->name);
    return name;
}

/* What a name says of its file. */
typedef struct meaning {
    item_kind kind;
    char item[ITEM_NAME_SIZE];
    uint32_t which; /* 0 for any variant */
} meaning;

/* In lower case, with a hyphen between words and before a number. */
static sward_name plain_name(const char *name, size_t length) {
    sward_name plain = {""};
    size_t count = 0;
    bool is_apart = false;
    for (size_t i = 0; i < length && count + 2 < ITEM_NAME_SIZE; i++) {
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
                return ITEM_CAP + i;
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
    meaning m = {ITEM_BACKDROP, "backdrop-0", 0};
    const char *rest = after_word(name.text, "backdrop|background|bg|parallax");
    if (rest)
        snprintf(m.item, sizeof m.item, "backdrop-%.38s", *rest ? rest : "1");
    if (rest || !strcmp(name.text, "sky"))
        return m;
    drop_number(name.text);
    const char *hanging = after_word(name.text, "hang|hanging");
    rest = hanging ? hanging : after_word(name.text, "decor|decoration|deco");
    if (rest) {
        m.kind = ITEM_DECORATION;
        snprintf(m.item, sizeof m.item, "%s-%.40s", hanging ? "hang" : "decor",
                 *rest ? rest : "thing");
        return m;
    }
    m.which = take_piece(name.text);
    snprintf(m.item, sizeof m.item, "%.47s", name.text[0] || !m.which ? name.text : "grass");
    for (size_t i = 0; i < SWARD_COUNT(usual); i++)
        if (is_word(name.text, usual[i][1]))
            snprintf(m.item, sizeof m.item, "%s", usual[i][0]);
    m.kind = !strcmp(m.item, "fill") ? ITEM_FILL : ITEM_STRIP;
    return m;
}

/* Items */

theme_item *theme_find(const theme *t, const char *name) {
    for (theme_item *item = t->items.items; item < SWARD_END(t->items); item++)
        if (!strcmp(item->name, name))
            return item;
    return NULL;
}

const setting_value *theme_preset_of(const theme *t, const setting *s) {
    for (size_t i = 0; i < t->presets.count; i++)
        if (!strcmp(t->presets.items[i].name, s->name))
            return &t->presets.items[i].value;
    return NULL;
}

theme_item *theme_add_item(theme *t, item_kind kind, const char *name) {
    theme_item *known = theme_find(t, name);
    theme_item fresh = {.kind = kind};
    snprintf(fresh.name, sizeof fresh.name, "%s", name);
    return known ? known : SWARD_PUSH(t->items, fresh) ? &t->items.items[t->items.count - 1] : NULL;
}

bool theme_add_file(theme *t, theme_item *item, uint32_t which, const char *file) {
    if (!SWARD_PUSH(t->files, path_of(file)))
        return false;
    item->files[which] = (uint32_t)t->files.count;
    return true;
}

bool theme_may_preset(const setting *s, const settings *all) {
    return s->flags & SETTING_OF_LOOK && s->scenes & settings_at(all, &SET_THEME)->scenes &&
           !(s->flags & (SETTING_OF_CAMERA | SETTING_OFF_PANEL)) && s->kind != SETTING_FILE &&
           (!s->definition || s->definition == &SET_FILTER ||
            after_word(plain_name(s->name, strlen(s->name)).text, "border|fill|decor|theme"));
}

bool theme_copy(const theme *t, theme *copy) {
    *copy = (theme){t->folder, .is_stock = t->is_stock};
    bool copied = true;
    for (size_t i = 0; i < t->files.count; i++)
        copied = copied && SWARD_PUSH(copy->files, t->files.items[i]);
    for (size_t i = 0; i < t->items.count; i++)
        copied = copied && SWARD_PUSH(copy->items, t->items.items[i]);
    for (size_t i = 0; i < t->presets.count; i++)
        copied = copied && SWARD_PUSH(copy->presets, t->presets.items[i]);
    return copied;
}

void theme_destroy(theme *t) {
    sward_free(t->files.items);
    sward_free(t->items.items);
    sward_free(t->presets.items);
    *t = (theme){0};
}

/* Reading */

typedef struct reader {
    theme *theme;
    const settings *settings;
    size_t lines;
} reader;

static bool take_file(theme *t, meaning m, const char *file, sward_error *error) {
    if (t->files.count == SWARD_MAX_THEME_FILES)
        return SWARD_FAIL(error, "a theme may have at most %d images", SWARD_MAX_THEME_FILES);
    theme_item *item = theme_add_item(t, m.kind, m.item);
    if (!item)
        return SWARD_FAIL_MEMORY(error);
    const uint32_t end = m.which || m.kind == ITEM_FILL || m.kind == ITEM_BACKDROP
                             ? m.which + 1
                             : SWARD_MAX_VARIANTS;
    while (m.which < end && item->files[m.which])
        m.which++;
    if (m.which < end)
        return theme_add_file(t, item, m.which, file) || SWARD_FAIL_MEMORY(error);
    const sward_name name = item_file_name(item, end - 1);
    if (end == SWARD_MAX_VARIANTS)
        notice("%s: not used: '%s' may have at most %d variants", file, item->name,
               SWARD_MAX_VARIANTS);
    else
        notice("%s: not used: the theme's %s is %s", file, name.text, item_file(t, item, end - 1));
    return true;
}

static bool take_preset(reader *r, const setting *s, const char *text, sward_error *error) {
    theme_preset preset = {.name = ""};
    memcpy(preset.name, s->name, sizeof preset.name);
    if (!theme_may_preset(s, r->settings))
        return SWARD_FAIL(error, "a theme cannot set %s", s->name);
    if (theme_preset_of(r->theme, s))
        return SWARD_FAIL(error, "%s is given twice", s->name);
    return setting_parse(s, text, &preset.value, error) &&
           (SWARD_PUSH(r->theme->presets, preset) || SWARD_FAIL_MEMORY(error));
}

static bool take_property(theme *t, const char *name, const char *dot, const char *text,
                          sward_error *error) {
    const meaning m = meaning_of(name, (size_t)(dot - name));
    problem known = {0};
    for (uint32_t i = 0; i < ITEM_PROPERTIES; i++) {
        const setting *property = &item_properties[i];
        if (!(property->scenes >> m.kind & 1))
            continue;
        problem_append(&known, "%s%s", known.text[0] ? ", " : "", property->name);
        if (strcasecmp(dot + 1, property->name) != 0)
            continue;
        setting_value value;
        if (!setting_parse(property, text, &value, error))
            return false;
        if (i == ITEM_SLOPES && value.n[0] > value.n[1])
            return SWARD_FAIL(error, "slopes go from the gentler to the steeper, as in 30, 60");
        if (i == ITEM_SCALE && value.n[0] < 0.01 && m.kind != ITEM_FILL)
            return SWARD_FAIL(error, "scale takes a number from 0.01 to 100, not '%s'", text);
        theme_item *item = theme_add_item(t, m.kind, m.item);
        if (!item)
            return SWARD_FAIL_MEMORY(error);
        memcpy(item->values[i], value.n, sizeof item->values[i]);
        item->given |= 1U << i;
        return true;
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

static bool read_text(workspace *ws, theme *t, const path_list *names, problem *why) {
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
static bool is_spoken_for(const theme *t, size_t named, const char *file) {
    for (size_t i = 0; i < named; i++)
        if (file_is_same(t->files.items[i].text, file))
            return true;
    problem png;
    problem_set(&png, "%s.png", path_stem(file).text);
    return !path_has_extension(file, ".png") && file_exists(png.text);
}

static bool read_images(theme *t, const path_list *names, bool all_are_backdrop, problem *why) {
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
            m = (meaning){.kind = ITEM_BACKDROP};
            snprintf(m.item, sizeof m.item, "backdrop-%zu", i);
        }
        sward_error error;
        if (!take_file(t, m, file.text, &error))
            return PROBLEM_IN_FILE(why, t->folder.text, &error);
    }
    return true;
}

static bool is_usable(const theme_item *item) {
    return item->files[0] && (item->kind != ITEM_STRIP || item_has(item, ITEM_SLOPES) ||
                              is_word(item->name, "grass|rock|roots|platform"));
}

static void drop_unusable(theme *t, bool is_quiet) {
    size_t kept = 0;
    for (const theme_item *item = t->items.items; item < SWARD_END(t->items); item++) {
        if (is_usable(item))
            t->items.items[kept++] = *item;
        else if (!is_quiet && item->files[0])
            notice("%s: not used: give it a name such as fill, grass, rock, roots or decor-%s, or "
                   "give '%s.slopes' in " THEME_TEXT,
                   item_file(t, item, 0), item->name, item->name);
        else if (!is_quiet)
            notice("%s: there is no image for '%s'", t->folder.text, item->name);
    }
    t->items.count = kept;
}

static size_t count_of(const theme *t, item_kind kind) {
    size_t count = 0;
    for (const theme_item *item = t->items.items; item < SWARD_END(t->items); item++)
        for (size_t i = 0; item->kind == kind && i < SWARD_MAX_VARIANTS; i++)
            count += item->files[i] && (!i || kind == ITEM_DECORATION);
    return count;
}

static bool check_counts(const theme *t, problem *why) {
    static const struct {
        item_kind kind;
        int32_t most;
        const char *noun;
    } limits[] = {{ITEM_STRIP, SWARD_MAX_THEME_STRIPS, "strips"},
                  {ITEM_DECORATION, SWARD_MAX_DECORATIONS, "images of decorations"},
                  {ITEM_BACKDROP, SWARD_MAX_BACKDROPS, "layers of backdrop"}};
    for (size_t i = 0; i < SWARD_COUNT(limits); i++)
        if (count_of(t, limits[i].kind) > (size_t)limits[i].most)
            return PROBLEM(why, "%s: a theme may have at most %d %s", t->folder.text,
                           (int)limits[i].most, limits[i].noun);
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
    const theme_item *a = first;
    const theme_item *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind
                              : path_compare_naturally(a->name, b->name);
}

static bool read_folder(workspace *ws, theme *t, bool is_backdrop, problem *why) {
    path_list names = {0};
    bool read = folder_list(t->folder.text, &names, why);
    if (names.count)
        qsort(names.items, names.count, sizeof(path), compare_stems);
    read = read && read_text(ws, t, &names, why) && read_images(t, &names, false, why);
    if (read && is_backdrop && !count_of(t, ITEM_BACKDROP) && !count_of(t, ITEM_FILL)) {
        t->files.count = t->items.count = 0;
        read = read_images(t, &names, true, why);
    }
    sward_free(names.items);
    drop_unusable(t, is_backdrop || !read);
    if (t->items.count)
        qsort(t->items.items, t->items.count, sizeof(theme_item), compare_items);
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

bool theme_read(workspace *ws, const char *name, bool is_backdrop, theme *t, problem *why) {
    *t = (theme){theme_folder(ws, name), .is_stock = setting_find_choice(&SET_THEME, name) >= 0};
    dependencies_add(&ws->read, t->folder.text);
    if (file_is_folder(t->folder.text))
        return read_folder(ws, t, is_backdrop, why);
    if (is_backdrop && file_exists(name))
        return take_file(t, (meaning){ITEM_BACKDROP, "backdrop-1", 0}, name, NULL) ||
               PROBLEM_MEMORY(why);
    return PROBLEM(why, "%s: %s; a %s is one of %s, or a folder of images%s", t->folder.text,
                   file_exists(name) ? "this is not a folder" : "there is no such folder",
                   is_backdrop ? "backdrop" : "theme",
                   (is_backdrop ? &SET_BACKDROP : &SET_THEME)->choices,
                   is_backdrop ? ", or one image" : "");
}
