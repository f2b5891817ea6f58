#include "app/cli/commands.h"
#include "core/output.h"
#include "scenes/terrain/theme/save.h"

bool command_theme(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)o;
    sward_theme t;
    const bool copied = theme_read(ws, files[0], false, &t, why) &&
                        (output_allow(ws, t.folder.text) || PROBLEM_MEMORY(why)) &&
                        theme_save(ws, &t, "", files[1], why);
    sward_theme_destroy(&t);
    if (copied)
        answer("The theme is in %s. To paint over it live: sward --set theme=%s%s", files[1],
               setting_names_path(settings_find(&ws->settings, "theme"), files[1]) ? "" : "./",
               files[1]);
    return copied;
}
