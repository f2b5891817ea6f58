#include "platform/ownership.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/name.h"
#include "platform/process.h"

/* What follows the folder in the file's name, or null if it is not there. Both are real names. */
static const char *name_below(const path *file, const path *folder) {
    size_t length = strlen(folder->text);
    length -= length && folder->text[length - 1] == '/'; /* a root */
    if (!file->text[0] || !folder->text[0] || strncmp(file->text, folder->text, length) != 0)
        return NULL;
    const char *rest = file->text + length;
    return *rest == '/' ? rest + 1 : *rest ? NULL : rest;
}

bool file_is_under(const char *file, const char *folder) {
    const path real_file = file_real_name(file);
    const path real_folder = file_real_name(folder);
    return name_below(&real_file, &real_folder) != NULL;
}

/* HOME may have been pointed elsewhere, and the account's own folder is still private. */
static bool is_home_or_above(const char *folder) {
    const path homes[2] = {process_home(), process_account_home()};
    return !*path_name(folder) || file_is_under(homes[0].text, folder) ||
           file_is_under(homes[1].text, folder);
}

static bool starts_with_art_folder(const char *name) {
    static const char *const usual[] = {"art",      "assets", "gfx",      "graphics", "images",
                                        "img",      "maps",   "sprites",  "tex",      "texture",
                                        "textures", "tiles",  "tilesets", "materials"};
    const size_t length = strcspn(name, "/");
    for (size_t i = 0; name[length] && i < SWARD_COUNT(usual); i++)
        if (strlen(usual[i]) == length && sward_same_in_any_case(name, usual[i], length))
            return true;
    return false;
}

bool document_owns_image(const char *document, const char *image) {
    const path real_image = file_real_name(image);
    const path named_folder = path_folder(document);
    const path folder = file_real_name(named_folder.text);
    const path roots[] = {folder, folder.text[0] ? path_folder(folder.text) : folder,
                          file_real_name(".")};
    for (size_t i = 0; i < SWARD_COUNT(roots); i++) {
        const char *below = name_below(&real_image, &roots[i]);
        if (below && (!is_home_or_above(roots[i].text) || starts_with_art_folder(below)))
            return true;
    }
    return false;
}
