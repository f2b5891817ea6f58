#include "import/side_files.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "platform/file.h"

#define FILE_SCHEME "file://"

/* Only a plain one, since reading a pipe or a device might never end. */
static path file_under(folder_index *index, const char *folder, const char *name) {
    path rest = path_of(name);
    path reached = path_of(folder);
    char *part = rest.text;
    for (char *slash; reached.text[0] && (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        if (*part && strcmp(part, ".") != 0)
            reached = folder_index_find(index, reached.text, part, file_is_folder);
    }
    return reached.text[0] ? folder_index_find(index, reached.text, part, file_is_plain) : reached;
}

/* With forward slashes, and without a URL's scheme, a drive, or Blender's // for the model's
 * folder. */
static path plain_name(const char *name) {
    if (!SDL_strncasecmp(name, FILE_SCHEME, strlen(FILE_SCHEME)))
        name += strlen(FILE_SCHEME);
    else if (!strncmp(name, "//", 2) || (isalpha((unsigned char)name[0]) && name[1] == ':'))
        name += 2;
    path plain = path_of(name);
    for (char *at = plain.text; (at = strchr(at, '\\'));)
        *at = '/';
    return plain;
}

static path percent_decoded(const char *name) {
    path decoded = {0};
    for (size_t length = 0; *name && length + 1 < sizeof decoded.text; length++) {
        if (name[0] == '%' && isxdigit((unsigned char)name[1]) &&
            isxdigit((unsigned char)name[2])) {
            decoded.text[length] = (char)strtol((char[]){name[1], name[2], '\0'}, NULL, 16);
            name += 3;
        } else {
            decoded.text[length] = *name++;
        }
    }
    return decoded;
}

/* The whole name, then less and less of its folders, then the bare name in the usual places. */
static path search(folder_index *index, const char *folder, const char *name) {
    static const char *const usual[] = {"textures", "texture",   "tex",        "images",
                                        "maps",     "materials", "../textures"};
    path found = file_under(index, name[0] == '/' ? "/" : folder, name);
    for (const char *tail = name; !found.text[0] && (tail = strchr(tail, '/'));)
        found = file_under(index, folder, ++tail);
    for (size_t i = 0; !found.text[0] && i < SWARD_COUNT(usual); i++) {
        const path moved = path_join(usual[i], path_name(name));
        found = file_under(index, folder, moved.text);
    }
    return found;
}

static path search_spellings(folder_index *index, const char *folder, const char *name) {
    const path plain = plain_name(name);
    const path found = search(index, folder, plain.text);
    if (found.text[0] || !strchr(name, '%'))
        return found;
    const path decoded = percent_decoded(name);
    const path plain_decoded = plain_name(decoded.text);
    return search(index, folder, plain_decoded.text);
}

static bool names_an_image(const char *name) {
    return path_is_image(name) || path_is_foreign_image(name);
}

/* A model often names the artist's picture when a converted one is what came with it. */
static path search_other_types(folder_index *index, const char *folder, const char *name) {
    static const char *const types[] = {".pvr", ".ktx", ".ktx2", ".png", ".jpg", ".jpeg",
                                        ".tga", ".bmp", ".webp", ".tif", ".exr", ".astc"};
    const path stem = path_stem(name);
    path found = path_of(NULL);
    for (size_t i = 0; !found.text[0] && i < SWARD_COUNT(types); i++) {
        path other = stem;
        strncat(other.text, types[i], sizeof other.text - strlen(stem.text) - 1);
        found = search_spellings(index, folder, other.text);
    }
    return found;
}

path side_file_find(folder_index *index, const char *model, const char *name) {
    const path folder = path_folder(model);
    const path exact = path_from(folder.text, name);
    if (file_is_plain(exact.text))
        return exact;
    const path found = search_spellings(index, folder.text, name);
    return found.text[0] || !names_an_image(name) ? found
                                                  : search_other_types(index, folder.text, name);
}
