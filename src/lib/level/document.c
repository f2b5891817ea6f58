#include "lib/level/document.h"

#include <stdio.h>
#include <string.h>

uint32_t sward_document_style(sward_document *document, const char *name) {
    sward_style fresh = {.measures = {-1, -1, -1, -1, -1}};
    snprintf(fresh.name, sizeof fresh.name, "%s", name);
    for (uint32_t i = 0; i < document->styles.count; i++)
        if (!strcmp(document->styles.items[i].name, fresh.name))
            return i;
    return document->styles.count < SWARD_MAX_STYLES && SWARD_PUSH(document->styles, fresh)
               ? (uint32_t)document->styles.count - 1
               : SWARD_NONE;
}

bool sward_style_set_file(sward_style *style, uint32_t which, const char *name) {
    return sward_look_set_folder(sward_style_file(style, which), name);
}

bool sward_document_copy_art(const sward_document *from, sward_document *to) {
    for (size_t i = 0; i < from->styles.count; i++) {
        sward_style *style = &from->styles.items[i];
        if (sward_document_style(to, style->name) != i)
            return false;
        memcpy(to->styles.items[i].measures, style->measures, sizeof style->measures);
        for (uint32_t which = 0; which < SWARD_STYLE_FILES; which++)
            if (!sward_style_set_file(&to->styles.items[i], which, *sward_style_file(style, which)))
                return false;
    }
    for (size_t i = 0; i < from->placements.count; i++)
        if (!SWARD_PUSH(to->placements, from->placements.items[i]))
            return false;
    return true;
}

bool sward_document_copy_content(const sward_document *from, sward_document *to) {
    return sward_document_copy_art(from, to) && sward_splines_copy(&from->splines, &to->splines);
}

void sward_document_destroy(sward_document *document) {
    sward_splines_destroy(&document->splines);
    for (size_t i = 0; i < document->styles.count; i++)
        for (uint32_t which = 0; which < SWARD_STYLE_FILES; which++)
            sward_free(*sward_style_file(&document->styles.items[i], which));
    sward_free(document->placements.items);
    sward_free(document->styles.items);
    sward_look_destroy(&document->look);
    sward_free(document->layers.items);
    *document = (sward_document){0};
}

bool sward_placement_is_sound(const sward_placement *placement) {
    return memchr(placement->name, '\0', sizeof placement->name) && sward_in_range(placement->at) &&
           placement->scale <= SWARD_LARGEST_PLACED && placement->scale >= 1 / SWARD_LARGEST_PLACED;
}
