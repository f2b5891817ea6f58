#include "scenes/model/permission.h"

#include <stdio.h>
#include <string.h>

#include "core/output.h"

enum { LIST_SIZE = 440 }; /* so that it fits in a message with any path */

bool permission_for_image(workspace *ws, const sward_model *model, const sward_model_image *image,
                          problem *why) {
    for (size_t i = 0; i < SWARD_IMAGE_SOURCES && image->sources[i]; i++)
        if (!output_may_include(ws, model->path, image->sources[i], why))
            return false;
    return true;
}

bool permission_for_model(workspace *ws, const sward_model *model, const bool *is_written,
                          problem *why) {
    for (size_t i = 0; i < model->sources.count; i++)
        if (!output_may_include(ws, model->path, model->sources.items[i], why))
            return false;
    for (size_t i = 0; i < model->images.count; i++)
        if (is_written[i] && !permission_for_image(ws, model, &model->images.items[i], why))
            return false;
    return true;
}

void tell_of_losses(workspace *ws, const char *file, const sward_losses *losses) {
    for (const char *phrase = sward_losses_next(losses, NULL); phrase;) {
        char list[LIST_SIZE] = "";
        for (size_t used = 0; phrase && used + sizeof ", " + strlen(phrase) <= sizeof list;
             used = strlen(list)) {
            snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", phrase);
            phrase = sward_losses_next(losses, phrase);
        }
        if (ws)
            workspace_tell(ws, false, "%s: left out: %s", file, list);
        else
            notice("%s: left out: %s", file, list);
    }
}
