#include "scenes/voxel/tile_name.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS "_-. "
#define DIGITS "0123456789"

/* Lists of suffixes, in which the first match wins and "_" is any separator. */
#define COLOURS "base_color basecolor base_colour color colour col albedo alb diffuse diff"
#define HEIGHTS "height heightmap displacement displace disp bump"
#define OPENGL_NORMALS "normalgl normal_gl normal_ogl normal_opengl nor_gl normal normals nor nrm"
#define DIRECTX_NORMALS "normaldx normal_dx normal_directx nor_dx"
#define OTHERS                                                                              \
    "roughness ambientocclusion ambient_occlusion occlusion ao arm orm metalness metallic " \
    "specular spec glossiness smoothness opacity emission emissive cavity translucency refl"
#define DOUBTFUL_OTHERS "rough metal gloss mask alpha bottom"
#define PREVIEWS "preview thumbnail thumb"
#define PACKAGING "1k 2k 3k 4k 6k 8k 12k 16k jpg png"

static bool is_separator(char letter) {
    return letter && strchr(SEPARATORS, letter);
}

static bool ends_with_word(const char *text, const char *word, size_t length) {
    const size_t whole = strlen(text);
    if (whole < length || (whole > length && !is_separator(text[whole - length - 1])))
        return false;
    const char *tail = text + whole - length;
    for (size_t i = 0; i < length; i++)
        if (word[i] == '_' ? !is_separator(tail[i]) : word[i] != tolower((uint8_t)tail[i]))
            return false;
    return true;
}

/* Takes one of the suffixes off the stem, if it ends with any. */
static bool take(path *stem, const char *suffixes) {
    for (const char *word = suffixes; *word; word += *word == ' ') {
        const size_t length = strcspn(word, " ");
        if (ends_with_word(stem->text, word, length)) {
            size_t end = strlen(stem->text) - length;
            while (end && is_separator(stem->text[end - 1]))
                end--;
            stem->text[end] = '\0';
            return true;
        }
        word += length;
    }
    return false;
}

/* The face, size and format can come on either side of the map's suffix. */
static void take_qualifiers(tile_name *name) {
    for (;;) {
        if (name->face == FACE_ANY && take(&name->stem, "top"))
            name->face = FACE_TOP;
        else if (name->face == FACE_ANY && take(&name->stem, "side"))
            name->face = FACE_SIDE;
        else if (!take(&name->stem, PACKAGING))
            return;
    }
}

tile_name tile_name_parse_bare(const char *file) {
    tile_name name = {.stem = path_stem(file), .face = FACE_ANY, .is_bare = true};
    take_qualifiers(&name);
    return name;
}

tile_name tile_name_parse(const char *file) {
    tile_name name = tile_name_parse_bare(file);
    name.is_directx = take(&name.stem, DIRECTX_NORMALS);
    name.is_doubtful = !name.is_directx && take(&name.stem, DOUBTFUL_OTHERS);
    if (name.is_directx || (!name.is_doubtful && take(&name.stem, OPENGL_NORMALS)))
        name.map = MAP_NORMAL;
    else if (name.is_doubtful || take(&name.stem, OTHERS))
        name.map = MAP_OTHER;
    else if (take(&name.stem, HEIGHTS))
        name.map = MAP_HEIGHT;
    else if (take(&name.stem, PREVIEWS))
        name.map = MAP_PREVIEW;
    else if (!take(&name.stem, COLOURS))
        return name;
    name.is_bare = false;
    take_qualifiers(&name);
    return name;
}

bool tile_names_share_stem(const char *file, const char *other) {
    const tile_name names[] = {tile_name_parse(file), tile_name_parse_bare(file),
                               tile_name_parse(other)};
    return !strcasecmp(names[0].stem.text, names[2].stem.text) ||
           !strcasecmp(names[1].stem.text, names[2].stem.text);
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
