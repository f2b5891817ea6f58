#include "lib/formats/image/atlas_json.h"

#include "lib/base/alloc.h"
#include "lib/formats/json_text.h"

static void write_numbers(sward_buffer *out, const double *values, size_t count) {
    sward_json_comma(out);
    sward_buffer_text(out, "[");
    for (size_t i = 0; i < count; i++)
        sward_json_number(out, values[i]);
    sward_buffer_text(out, "]");
}

static void write_rect(sward_buffer *out, sward_atlas_rect rect) {
    const double values[] = {rect.x, rect.y, rect.width, rect.height};
    write_numbers(out, values, SWARD_COUNT(values));
}

static void write_member(sward_buffer *out, const char *key, int32_t value) {
    sward_json_key(out, key);
    sward_json_number(out, value);
}

static void write_layout(sward_buffer *out, const sward_atlas_layout *layout) {
    write_member(out, "width", layout->width);
    write_member(out, "height", layout->height);
    write_member(out, "tile_size", layout->tile_size);
    write_member(out, "level_count", layout->last_level + 1);
    write_member(out, "columns", layout->columns);
    write_member(out, "probe_step", layout->probe_step);
}

static void write_uniforms(sward_buffer *out, const sward_atlas_layout *layout) {
    const sward_atlas_numbers uniforms = sward_atlas_numbers_of(layout);
    sward_json_key(out, "u_atlas_cells");
    write_numbers(out, uniforms.cells, SWARD_COUNT(uniforms.cells));
    sward_json_key(out, "u_atlas_texel");
    write_numbers(out, uniforms.texel, SWARD_COUNT(uniforms.texel));
    sward_json_key(out, "u_atlas_tile");
    write_numbers(out, uniforms.tile, SWARD_COUNT(uniforms.tile));
}

static void write_tile(sward_buffer *out, const sward_atlas_layout *layout, int32_t tile,
                       const char *name) {
    sward_buffer_text(out, "{\"name\":");
    sward_json_string(out, name);
    write_member(out, "index", tile);
    sward_json_key(out, "cell");
    write_rect(out, sward_atlas_cell(layout, tile));
    sward_buffer_text(out, ",\"levels\":[");
    for (int32_t level = 0; level <= layout->last_level; level++)
        write_rect(out, sward_atlas_level(layout, tile, level));
    sward_buffer_text(out, "]}");
}

bool sward_atlas_json_write(const sward_atlas_layout *layout, const sward_atlas_names *names,
                            sward_buffer *out, sward_error *error) {
    sward_buffer_text(out, "{\"version\":1,\"image\":");
    sward_json_string(out, names->image);
    sward_buffer_text(out, ",\n");
    write_layout(out, layout);
    sward_buffer_text(out, ",\n\"uniforms\":{");
    write_uniforms(out, layout);
    sward_buffer_text(out, "},\n\"tiles\":[");
    for (int32_t tile = 0; tile < names->tile_count; tile++) {
        sward_buffer_text(out, tile ? ",\n" : "\n");
        write_tile(out, layout, tile, names->tiles[tile]);
    }
    sward_buffer_text(out, "]}\n");
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
