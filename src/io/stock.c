#include "io/stock.h"

#include <SDL.h>
#include <stdlib.h>

#include "io/file.h"

static bool holds_stock(const char *folder, path *root) {
    const path shaders = path_join(folder, "shaders/terrain");
    const path assets = path_join(folder, "assets/tiles");
    char *plain =
        file_is_folder(shaders.text) && file_is_folder(assets.text) ? realpath(folder, NULL) : NULL;
    *root = path_of(plain);
    free(plain);
    return root->text[0] != '\0';
}

bool stock_find(path *root, problem *why) {
    const char *given = getenv("SWARD_DATA");
    if (given && *given)
        return holds_stock(given, root) ||
               PROBLEM(why, "%s: SWARD_DATA names a folder without assets/ and shaders/", given);

    static const char *const places[] = {".", "..", "../share/sward", "../..", "../../.."};
    char *base = SDL_GetBasePath();
    bool found = false;
    for (size_t i = 0; base && !found && i < SWARD_COUNT(places); i++) {
        const path folder = path_join(base, places[i]);
        found = holds_stock(folder.text, root);
    }
    SDL_free(base);
    return found || holds_stock(".", root) ||
           PROBLEM(why, "sward: cannot find assets/ and shaders/ near the program; set SWARD_DATA "
                        "to the folder that holds them");
}
