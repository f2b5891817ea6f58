/* The .sward file: a whole document as versioned JSON. docs/levels.md describes it. */
#ifndef SWARD_FORMATS_LEVEL_SWARD_FILE_H
#define SWARD_FORMATS_LEVEL_SWARD_FILE_H

#include "lib/formats/json_tree.h"
#include "lib/level/document.h"

enum { SWARD_FILE_VERSION = 2 };

/* Appends everything but the layers, so that it reads back exactly. Check `out->failed`. */
void sward_document_write(const sward_document *document, sward_buffer *out);

/* `document` starts with only its default style, and is added to even if this fails. */
bool sward_file_read(const sward_json_tree *json, sward_document *document);

static inline const char *sward_measure_name(sward_measure measure) {
    static const char *const names[SWARD_MEASURES] = {
        "border.width", "border.repeat", "border.outset", "fill.tile", "border.corners"};
    return names[measure];
}

static inline const char *sward_style_file_name(uint32_t which) {
    return which < SWARD_TEXTURE_SLOTS ? sward_texture_slot_name(which) : "theme";
}

static inline const char *sward_edge_name(sward_texture_slot slot) {
    return slot == SWARD_FILL ? "bare" : sward_texture_slot_name(slot);
}

static inline const char *sward_rule_name(sward_fill_rule rule) {
    return rule == SWARD_NONZERO ? "nonzero" : "evenodd";
}

#endif
