#include "platform/shared_library.h"

#include <SDL.h>
#include <string.h>

#include "platform/path.h"

bool shared_library_load(const char *folder, const char *name, const library_function *functions,
                         size_t count, const char *need, sward_error *error) {
    void *library = SDL_LoadObject(path_join(folder, name).text);
    if (!library)
        library = SDL_LoadObject(name);
    void *address = library;
    for (size_t i = 0; address && i < count; i++) {
        address = SDL_LoadFunction(library, functions[i].name);
        memcpy(functions[i].pointer, (const void *)&address, sizeof address);
    }
    return address || SWARD_FAIL(error, "%s, which did not load: %s", need, SDL_GetError());
}
