/* A theme's folder: the names of its files, one on a line, and after a form feed its theme.txt. */
#include "../app/all_settings.h"
#include "files.h"
#include "scenes/terrain/theme/theme.h"

static void require_sound_item(const sward_theme *t, const sward_theme_item *item) {
    REQUIRE(item->files[0] && sward_theme_find(t, item->name) == item);
    for (uint32_t which = 0; which < SWARD_ITEM_FILES; which++) {
        REQUIRE(item->files[which] <= t->files.count);
        REQUIRE(!which || which >= SWARD_ITEM_CAP || !item->files[which] || item->files[which - 1]);
    }
    for (sward_item_property i = 0; i < SWARD_ITEM_PROPERTIES; i++)
        REQUIRE(isfinite(sward_item_number(item, i, 0)) &&
                sward_item_number(item, i, 0) >= sward_min(0, sward_item_properties[i].type.min));
}

void fuzz(const uint8_t *data, size_t size) {
    const uint8_t *feed = size ? memchr(data, '\f', size) : NULL;
    const size_t listed = feed ? (size_t)(feed - data) : size;
    files_put(FAKE_LISTING, data, listed);
    if (feed)
        files_put(0, feed + 1, size - listed - 1);
    workspace ws = {0};
    problem why = {0};
    sward_theme t;
    REQUIRE(register_settings(&ws.settings));
    if (explained(theme_read(&ws, FAKE_FOLDER, size % 8 == 0, &t, &why), &why))
        for (size_t i = 0; i < t.items.count; i++)
            require_sound_item(&t, &t.items.items[i]);
    sward_theme_destroy(&t);
    workspace_destroy(&ws);
    files_clear();
}
