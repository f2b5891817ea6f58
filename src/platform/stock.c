#include "platform/stock.h"

#include <SDL.h>

#include "lib/base/alloc.h"
#include "platform/disk.h"
#include "platform/process.h"

/* By opening it, since the files in an app's package are in no folder that the system knows. */
static bool can_read(const char *folder, const char *name) {
    const path whole = path_join(folder, name);
    SDL_RWops *file = disk_open_stream(whole.text);
    if (file)
        SDL_RWclose(file);
    return file != NULL;
}

static bool holds_stock(const char *folder, path *root) {
    if (!can_read(folder, "shaders/lib/frame.glsl") || !can_read(folder, "assets/demo.svg"))
        return false;
    const path real = file_real_name(folder);
    *root = real.text[0] ? real : path_of(folder);
    return true;
}

bool stock_find(path *root, problem *why) {
    const path given = process_variable("SWARD_DATA");
    if (given.text[0])
        return holds_stock(given.text, root) ||
               PROBLEM(why, "%s: SWARD_DATA names a folder without assets/ and shaders/",
                       given.text);

    static const char *const places[] = {".", "..", "../share/sward", "../..", "../../.."};
    char *base = SDL_GetBasePath();
    bool found = false;
    for (size_t i = 0; base && !found && i < SWARD_COUNT(places); i++) {
        const path folder = path_join(base, places[i]);
        found = holds_stock(folder.text, root);
    }
    SDL_free(base);
    return found || holds_stock(".", root) || holds_stock("", root) ||
           PROBLEM(why, "sward: cannot find assets/ and shaders/ near the program; set SWARD_DATA "
                        "to the folder that holds them");
}
