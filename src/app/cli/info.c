#include "app/cli/commands.h"
#include "app/cli/texture_facts.h"
#include "lib/formats/world/height_file.h"
#include "scenes/list.h"

static bool describe_driver(const options *o, facts *f, problem *why) {
    gfx_device gfx = {0};
    if (!gfx_open(
            &gfx,
            &(gfx_options){o->width, o->height, o->es, .wants_multisampling = true, .api = o->api},
            why))
        return false;
    const gfx_caps *caps = &gfx.caps;
    facts_number(f, "es", caps->es);
    facts_text(f, "api", caps->is_desktop ? "gl" : "es");
    facts_text(f, "version", caps->version);
    facts_text(f, "renderer", caps->renderer);
    facts_text(f, "vendor", caps->vendor);
    facts_text(f, "video_driver", caps->video_driver);
    facts_number(f, "max_texture_size", caps->max_texture_size);
    facts_truth(f, "etc1", caps->has_etc1);
    facts_truth(f, "etc2", caps->has_etc2);
    facts_truth(f, "astc", caps->has_astc);
    facts_truth(f, "pvrtc", caps->has_pvrtc);
    facts_number(f, "samples", caps->samples);
    facts_number(f, "color_bits", caps->colour_bits);
    facts_number(f, "depth_bits", caps->depth_bits);
    gfx_close(&gfx);
    return true;
}

static bool describe_content(workspace *ws, const options *o, const char *file,
                             const sward_buffer *content, facts *f, problem *why) {
    const sward_content found = document_sniff(file, content);
    size_t id = command_tracing_scene(o, found);
    workspace_remark_on_texture(ws, file, content, id < scene_count);
    if (id == scene_count &&
        (found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_TEXTURE) &&
        !sward_raw_sample_sizes(file, content->items, content->count))
        return texture_facts(file, content, settings_flip(&ws->settings), f, why);
    document *d = id < scene_count || scene_for_file(file, found, content, &id, why)
                      ? command_open(ws, id, file, content, why)
                      : NULL;
    const bool described = d && scene_types[id]->exports->describe(d, ws, f, why);
    command_close(ws, d);
    return described;
}

bool command_info(workspace *ws, const options *o, const char *const files[2], problem *why) {
    facts f = facts_start(o->as_json);
    sward_buffer content = {0};
    const bool described = files[0] ? file_read(files[0], &content, why) &&
                                          describe_content(ws, o, files[0], &content, &f, why)
                                    : describe_driver(o, &f, why);
    sward_buffer_destroy(&content);
    return facts_finish(&f, described, why);
}
