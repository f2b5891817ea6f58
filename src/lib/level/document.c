#include "lib/level/document.h"

#include <stdio.h>
#include <string.h>

uint32_t sward_document_style(sward_document *document, const char *name) {
    sward_style fresh = {.measures = {-1, -1, -1, -1}};
    snprintf(fresh.name, sizeof fresh.name, "%s", name);
    for (uint32_t i = 0; i < document->styles.count; i++)
        if (!strcmp(document->styles.items[i].name, fresh.name))
            return i;
    return document->styles.count < SWARD_MAX_STYLES && SWARD_PUSH(document->styles, fresh)
               ? (uint32_t)document->styles.count - 1
               : SWARD_NONE;
}

bool sward_style_set_image(sward_style *style, sward_texture_slot slot, const char *name) {
    char *copy = name ? sward_alloc_copy(name, strlen(name) + 1, 1) : NULL;
    if (name && !copy)
        return false;
    sward_free(style->images[slot]);
    style->images[slot] = copy;
    return true;
}

void sward_document_destroy(sward_document *document) {
    sward_splines_destroy(&document->splines);
    for (size_t i = 0; i < document->styles.count; i++)
        for (sward_texture_slot slot = 0; slot < SWARD_TEXTURE_SLOTS; slot++)
            sward_free(document->styles.items[i].images[slot]);
    sward_free(document->styles.items);
    sward_look_destroy(&document->look);
    sward_free(document->layers.items);
    *document = (sward_document){0};
}
