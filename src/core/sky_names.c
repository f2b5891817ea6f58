#include "core/sky_names.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <string.h>

#include "platform/file.h"

enum { AXIS_SCHEMES = 8 };

/* A set may mix them, as one with an "up" and a "bottom" does. */
static const char *const schemes[][SWARD_CUBE_FACES] = {
    {"px", "nx", "py", "ny", "pz", "nz"},
    {"posx", "negx", "posy", "negy", "posz", "negz"},
    {"pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"},
    {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"},
    {"xp", "xn", "yp", "yn", "zp", "zn"},
    {"positivex", "negativex", "positivey", "negativey", "positivez", "negativez"},
    {"positive_x", "negative_x", "positive_y", "negative_y", "positive_z", "negative_z"},
    {"+x", "-x", "+y", "-y", "+z", "-z"},
    {"right", "left", "top", "bottom", "front", "back"},
    {"right", "left", "up", "down", "front", "back"},
    {"rt", "lf", "up", "dn", "ft", "bk"},
};

/* A file's name, as what comes before and after the word for its face. */
typedef struct face_name {
    path before, after;
    size_t scheme;
    int32_t face; /* -1 if there is no such word */
} face_name;

/* Only digits and marks may follow the word. The last and longest one counts. */
static face_name parse(const char *file) {
    const path stem = path_stem(path_name(file));
    size_t end = strlen(stem.text);
    while (end > 0 && !isalpha((unsigned char)stem.text[end - 1]))
        end--;
    face_name name = {.before = stem, .after = path_of(stem.text + end), .face = -1};
    size_t longest = 0;
    for (size_t scheme = 0; scheme < SWARD_COUNT(schemes); scheme++) {
        for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
            const size_t length = strlen(schemes[scheme][face]);
            if (length > longest && length <= end &&
                !SDL_strncasecmp(stem.text + end - length, schemes[scheme][face], length)) {
                longest = length;
                name.scheme = scheme;
                name.face = face;
            }
        }
    }
    name.before.text[end - longest] = '\0';
    return name;
}

bool sky_is_named_as_face(const char *file) {
    return parse(file).face >= 0;
}

static bool is_picture(const char *file) {
    return path_is_image(file);
}

/* Finds the set that a file belongs to, and counts it. Where a face comes in several formats, the
 * file's own is taken. */
static int32_t gather(const char *folder, const path_list *list, const char *file,
                      sky_faces *faces) {
    const face_name wanted = parse(file);
    int32_t count = 0;
    *faces = (sky_faces){.is_by_axis = wanted.scheme < AXIS_SCHEMES};
    for (size_t i = 0; wanted.face >= 0 && i < list->count; i++) {
        const char *other = list->items[i].text;
        const face_name name = parse(other);
        const bool is_same_format = path_has_extension(other, path_extension(file));
        if (name.face < 0 || !(is_same_format || is_picture(other)) ||
            SDL_strcasecmp(name.before.text, wanted.before.text) != 0 ||
            strcmp(name.after.text, wanted.after.text) != 0)
            continue;
        path *found = &faces->files[name.face];
        count += !found->text[0];
        if (!found->text[0] || is_same_format)
            *found = path_join(folder, other);
    }
    return count;
}

/* A file of the fullest set, and of those the first by name; or null. */
static const char *choose(const char *folder, const path_list *list) {
    const char *chosen = NULL;
    int32_t most = 0;
    for (size_t i = 0; i < list->count; i++) {
        const char *file = list->items[i].text;
        sky_faces faces;
        const int32_t count = is_picture(file) ? gather(folder, list, file, &faces) : 0;
        if (count > most || (chosen && count == most && path_compare_naturally(file, chosen) < 0)) {
            chosen = file;
            most = count;
        }
    }
    return chosen;
}

static bool check_complete(const char *name, const char *file, const sky_faces *faces,
                           problem *why) {
    face_name known = parse(file);
    /* A word that schemes share is read as the first one's, so the latest scheme is the set's. */
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++) {
        const size_t scheme = parse(faces->files[face].text).scheme;
        known.scheme = scheme > known.scheme ? scheme : known.scheme;
    }
    for (int32_t face = 0; face < SWARD_CUBE_FACES; face++)
        if (!faces->files[face].text[0])
            return PROBLEM(why, "%s: a sky box has six faces, but there is no %s%s%s%s", name,
                           known.before.text, schemes[known.scheme][face], known.after.text,
                           path_extension(file));
    return true;
}

bool sky_find_faces(const char *name, sky_faces *faces, problem *why) {
    const bool is_folder = file_is_folder(name);
    const path folder = is_folder ? path_of(name) : path_folder(name);
    path_list list = {0};
    bool found = folder_list(folder.text, &list, why);
    const char *file = is_folder ? choose(folder.text, &list) : path_name(name);
    if (found && !file)
        found = PROBLEM(why,
                        "%s: no picture there is named as a face of a sky box, such as px.png, "
                        "posx.png, right.png or sky_rt.png",
                        name);
    if (found) {
        gather(folder.text, &list, file, faces);
        found = check_complete(name, file, faces, why);
    }
    sward_free(list.items);
    return found;
}
