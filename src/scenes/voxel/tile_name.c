#include "scenes/voxel/tile_name.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"

#define SEPARATORS "_-. "
#define DIGITS "0123456789"

#define DATA                                                                                 \
    "roughness ambient_occlusion occlusion ao arm orm metalness metallic specular spec "     \
    "glossiness smoothness opacity emission emissive cavity translucency refl transparency " \
    "curvature mask_map rgh rma mra mrao rmo ormh ordp aorm maods"
#define PACKAGING "1k 2k 3k 4k 6k 8k 12k 16k jpg png tif exr webp 8bit 16bit var1 var2 var3"

typedef struct suffixes {
    const char *words; /* the first match wins, and "_" is any separator or none */
    tile_map map;
    tile_proof proof;
    bool is_inverted;
    tile_map in_alpha;
} suffixes;

static const suffixes all_suffixes[] = {
    {"normal_dx normal_directx nor_dx nrm_dx", MAP_NORMAL, .is_inverted = true},
    {"normal_gl normal_ogl normal_opengl nor_gl normal_map normal normals nor nrm nrm16",
     .map = MAP_NORMAL},
    {DATA, .map = MAP_OTHER},
    {"height height_map displacement displace disp disp16 bump bump16 bump_map", .map = MAP_HEIGHT},
    {"depth_map", MAP_HEIGHT, .is_inverted = true},
    {"preview thumbnail thumb", .map = MAP_PREVIEW},
    {"base_color base_colour color colour col albedo alb diffuse diff color_map base_map",
     .map = MAP_COLOUR},
    {"mask bottom ord orh mro rmh mrh mads mas rmah", MAP_OTHER, .proof = BY_COMPANY},
    {"norm nmap nml nm nr n", MAP_NORMAL, .proof = BY_PIXELS},
    {"nh", MAP_NORMAL, BY_PIXELS, .in_alpha = MAP_HEIGHT},
    {"rough metal gloss alpha occ mtl met smooth mr rm r m s g o e", MAP_OTHER, .proof = BY_PIXELS},
    {"hgt ht dsp h", MAP_HEIGHT, .proof = BY_PIXELS},
    {"depth", MAP_HEIGHT, BY_PIXELS, .is_inverted = true},
    {"base dif clr bc ah ch a b c d", MAP_COLOUR, .proof = BY_PIXELS},
    {"b d", MAP_HEIGHT, .proof = BY_SET},
    {"a c", MAP_OTHER, .proof = BY_SET},
    {"render sphere cube flat sample screenshot", MAP_PREVIEW, .proof = BY_SET}};

static bool is_separator(char letter) {
    return letter && strchr(SEPARATORS, letter);
}

/* Where the text's end spells the word, or null. */
static char *find_ending(char *text, const char *word, size_t length) {
    char *at = text + strlen(text);
    for (size_t i = length; i-- > 0;) {
        if (word[i] == '_')
            at -= at > text && is_separator(at[-1]);
        else if (at == text || word[i] != tolower((uint8_t) * --at))
            return NULL;
    }
    return at;
}

/* A single letter needs a stem, and to be joined, a change of case or a digit before it. */
static bool is_suffix(const char *text, const char *at, bool may_join) {
    if (at == text || is_separator(at[-1]))
        return at > text || at[1];
    return may_join && at - text > 1 &&
           (at[1] || isdigit((uint8_t)at[-1]) ||
            (islower((uint8_t)at[-1]) && isupper((uint8_t)*at)));
}

static void end_at(const char *text, char *end) {
    while (end > text && is_separator(end[-1]))
        end--;
    *end = '\0';
}

/* Takes one of the words off the stem, if it ends with any. */
static bool take(path *stem, const char *words, bool may_join) {
    for (const char *word = words; *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        char *at = find_ending(stem->text, word, length);
        if (at && is_suffix(stem->text, at, may_join)) {
            end_at(stem->text, at);
            return true;
        }
        word += length;
    }
    return false;
}

/* The face, size and format can come on either side of the map's suffix. */
static void take_qualifiers(tile_name *name) {
    for (;;) {
        if (name->face == FACE_ANY && take(&name->material, "top", false))
            name->face = FACE_TOP;
        else if (name->face == FACE_ANY && take(&name->material, "side", false))
            name->face = FACE_SIDE;
        else if (!take(&name->material, PACKAGING, false))
            return;
    }
}

static bool take_map(tile_name *name, const suffixes *kind, bool may_join) {
    if (!take(&name->material, kind->words, may_join))
        return false;
    name->in_alpha = name->is_bare ? kind->in_alpha : name->map;
    name->map = kind->map;
    name->is_inverted = kind->is_inverted;
    name->is_bare = false;
    take_qualifiers(name);
    return true;
}

static bool take_plain_map(tile_name *name, bool may_join) {
    for (size_t i = 0; i < SWARD_COUNT(all_suffixes); i++)
        if (all_suffixes[i].proof == BY_NAME && take_map(name, &all_suffixes[i], may_join))
            return true;
    return false;
}

/* A packed map is named for its colours, and then for what else it has. */
static bool take_packed(tile_name *name, bool may_join) {
    for (size_t i = 0; i < SWARD_COUNT(all_suffixes); i++) {
        tile_name packed = *name;
        const bool is_data = all_suffixes[i].map == MAP_HEIGHT || all_suffixes[i].map == MAP_OTHER;
        if (is_data && all_suffixes[i].proof != BY_SET &&
            take_map(&packed, &all_suffixes[i], true) && take_plain_map(&packed, may_join)) {
            while (packed.map == MAP_OTHER &&
                   take_map(&packed, &(suffixes){DATA, .map = MAP_OTHER}, true))
                continue;
            *name = packed;
            return true;
        }
    }
    return false;
}

/* In rock_normal_02 the number belongs to the stem. */
static bool take_numbered(tile_name *name) {
    char *text = name->material.text;
    char *number = text + strlen(text);
    while (number > text && isdigit((uint8_t)number[-1]))
        number--;
    tile_name rest = *name;
    end_at(rest.material.text, rest.material.text + (number - text));
    if (!*number || !take_plain_map(&rest, false))
        return false;
    const size_t length = strlen(rest.material.text);
    snprintf(rest.material.text + length, PATH_SIZE - length, "_%s", number);
    *name = rest;
    return true;
}

/* As in normal_rock.png and normals/rock.png. */
static bool take_leading(tile_name *name, path *folder) {
    const size_t length = strcspn(name->material.text, SEPARATORS);
    const char *rest =
        name->material.text + length + strspn(name->material.text + length, SEPARATORS);
    for (int32_t is_folder = !*rest; is_folder < 2; is_folder++) {
        tile_name word = *name;
        word.material.text[length] = '\0';
        word.material = is_folder ? path_of(path_name(folder->text)) : word.material;
        if (take_plain_map(&word, false) && !word.material.text[0]) {
            word.material = is_folder ? name->material : path_of(rest);
            *folder = is_folder ? path_folder(folder->text) : *folder;
            *name = word;
            return true;
        }
    }
    return false;
}

static tile_name stem_of(const char *file) {
    tile_name name = {path_stem(path_name(file)), FACE_ANY, .is_bare = true};
    take_qualifiers(&name);
    return name;
}

static tile_name placed(tile_name name, const path *folder, tile_proof proof) {
    name.material = name.material.text[0] ? path_join(folder->text, name.material.text) : *folder;
    name.proof = proof;
    return name;
}

static tile_name read_plainly(tile_name name, const path *folder) {
    path last = path_of(path_name(folder->text));
    tile_name packed = name;
    if (take_packed(&packed, false) && packed.map != MAP_OTHER)
        return packed;
    if (!take_plain_map(&name, false) && !take_numbered(&name) && name.is_bare &&
        take(&last, "preview previews thumbs thumbnails", false) && !last.text[0])
        return (tile_name){name.material, FACE_ANY, .map = MAP_PREVIEW};
    return name;
}

size_t tile_name_read(const char *file, tile_name readings[MOST_READINGS]) {
    path folder = path_folder(file);
    const tile_name stem = stem_of(file);
    size_t count = 0;
    readings[count++] = placed(read_plainly(stem, &folder), &folder, BY_NAME);
    tile_name name = stem;
    if (take_packed(&name, true))
        readings[count++] = placed(name, &folder, name.map == MAP_OTHER ? BY_COMPANY : BY_PIXELS);
    if (!readings->is_bare)
        return count;
    for (size_t i = 0; i < SWARD_COUNT(all_suffixes) && count < MOST_READINGS - 1; i++) {
        const suffixes *kind = &all_suffixes[i];
        for (int32_t joins = 0; joins < 2; joins++) {
            name = stem;
            if (take_map(&name, kind, joins)) {
                readings[count++] = placed(
                    name, &folder, joins && kind->proof < BY_PIXELS ? BY_PIXELS : kind->proof);
                break;
            }
        }
    }
    name = stem;
    if (take_leading(&name, &folder))
        readings[count++] = placed(name, &folder, BY_PIXELS);
    return count;
}

bool tile_names_share_stem(const char *file, const char *other) {
    tile_name readings[2][MOST_READINGS];
    const size_t counts[2] = {tile_name_read(file, readings[0]),
                              tile_name_read(other, readings[1])};
    for (size_t i = 0; i < counts[0] * counts[1]; i++)
        if (!SDL_strcasecmp(readings[0][i % counts[0]].material.text,
                            readings[1][i / counts[0]].material.text))
            return true;
    return false;
}

size_t tile_name_shared_length(const path *material, const path *other) {
    size_t shared = 0;
    while (other->text[shared] &&
           tolower((uint8_t)material->text[shared]) == tolower((uint8_t)other->text[shared]))
        shared++;
    const size_t start = (size_t)(path_name(material->text) - material->text);
    while (shared > start && other->text[shared] && !is_separator(other->text[shared - 1]))
        shared--;
    const char *word = material->text + shared + strspn(material->text + shared, SEPARATORS);
    const bool is_word = isalpha((uint8_t)*word) && !strpbrk(word, SEPARATORS);
    return shared > start && is_word && !strpbrk(other->text + shared, SEPARATORS "/") ? shared : 0;
}

static bool continues_a_character(char byte) {
    return (uint8_t)byte >> 6 == 2; /* in UTF-8 */
}

void tile_name_label(const char *stem, char *label, size_t size) {
    const char *after_number = stem + strspn(stem, DIGITS);
    const char *word = after_number + strspn(after_number, SEPARATORS);
    const char *text = word > after_number && *word ? word : stem;
    size_t length = strnlen(text, size - 1);
    while (length && continues_a_character(text[length]))
        length--;
    memcpy(label, text, length);
    label[length] = '\0';
    for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_'))
        *gap = ' ';
}
