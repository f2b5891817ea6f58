#include "sward/level.h"

#include "lib/base/fail.h"
#include "lib/formats/rings_json.h"
#include "lib/formats/sniff.h"
#include "lib/formats/svg/svg.h"
#include "lib/terrain/rings.h"

sward_level_options sward_level_defaults(void) {
    return (sward_level_options){0};
}

static bool read_rings(const void *data, size_t size, const sward_level_options *options,
                       sward_level *level, sward_error *error) {
    for (size_t i = 0; i < options->layer_count; i++)
        if (options->layers[i][0] != '*' || options->layers[i][1])
            return SWARD_FAIL(error, "no layer is named '%s': JSON rings have no layers",
                              options->layers[i]);
    level->shapes = sward_alloc(1, sizeof *level->shapes);
    if (!level->shapes)
        return SWARD_FAIL_MEMORY(error);
    level->shape_count = 1;
    level->shapes[0].rule = SWARD_EVEN_ODD;
    return sward_rings_json_read(data, size, &level->shapes[0].rings, error);
}

bool sward_level_read(const void *data, size_t size, const sward_level_options *options,
                      sward_level *level, sward_error *error) {
    *level = (sward_level){0};
    const sward_content content = sward_sniff(data, size);
    bool read = false;
    if (content.kind == SWARD_CONTENT_JSON)
        read = read_rings(data, size, options, level, error);
    else if (content.kind == SWARD_CONTENT_XML)
        read = sward_svg_read(data, size, options, level, error);
    else
        sward_refuse_content(content, "a level (SVG or JSON rings)", error);
    if (!read)
        sward_level_destroy(level);
    return read;
}

void sward_level_destroy(sward_level *level) {
    for (size_t i = 0; i < level->shape_count; i++)
        sward_rings_destroy(&level->shapes[i].rings);
    sward_free(level->shapes);
    *level = (sward_level){0};
}
