#include "scenes/voxel/relief.h"

#include "lib/base/scalar.h"

#define FAINT_SHARE 0.15 /* of the way from black to white */
#define FAINT_VOXELS 10
#define USUAL_HEIGHT 64.0

static sward_height_reading reading_asked(const stage *s, const char *file,
                                          const sward_buffer *content) {
    const settings *all = &s->settings;
    return (sward_height_reading){
        (sward_height_encoding)settings_index(all, SET_HEIGHTMAP_ENCODING),
        {sward_raw_sample_sizes(file, content->items, content->count),
         settings_index(all, SET_HEIGHTMAP_WIDTH),
         (sward_byte_order)settings_index(all, SET_HEIGHTMAP_BYTE_ORDER)},
        .flips = stage_flips(s)};
}

static bool read_field(relief *r, stage *s, const char *file, problem *why) {
    const sward_height_reading asked = reading_asked(s, file, &r->content);
    sward_height_reading found = asked;
    sward_height_field field;
    sward_error error;
    if (!sward_height_file_read(r->content.items, r->content.count, &found, &field, &error))
        return PROBLEM_IN_FILE(why, file, &error);
    sward_height_field_destroy(&r->field);
    r->field = field;
    r->asked = asked;
    if (found.had_choice)
        stage_tell(
            s, false, "%s: read as %s; the setting heightmap.encoding chooses another", file,
            setting_choice(&s->settings.items[SET_HEIGHTMAP_ENCODING], (int32_t)found.encoding)
                .text);
    if (found.raw.sample_sizes)
        stage_tell(s, false,
                   "%s: read as %dx%d heights of %d bits%s; the settings heightmap.width and "
                   "heightmap.byte_order change that",
                   file, (int)field.width, (int)field.height, 8 * (int)found.raw.sample_sizes,
                   found.raw.sample_sizes == SWARD_BYTES ? ""
                   : found.raw.order == SWARD_BIG_ENDIAN ? ", big-endian"
                                                         : ", little-endian");
    return true;
}

bool relief_open(relief *r, stage *s, const char *file, const sward_buffer *content, problem *why) {
    *r = (relief){0};
    sward_buffer_add(&r->content, content->items, content->count);
    return (!r->content.failed || PROBLEM_MEMORY(why)) && read_field(r, s, file, why);
}

void relief_suggest(const relief *r, stage *s) {
    const double side = r->field.values ? sward_max(r->field.width, r->field.height) : USUAL_HEIGHT;
    settings_suggest(&s->settings, SET_HEIGHTMAP_HEIGHT,
                     (setting_value){{sward_min(sward_max(side / 2, side * side / USUAL_HEIGHT),
                                                USUAL_HEIGHT)}});
}

static void tell_of_scale(const relief *r, stage *s, const char *file,
                          const sward_height_report *report) {
    const double height = settings_number(&s->settings, SET_HEIGHTMAP_HEIGHT);
    const double span = report->high - report->low;
    if (report->holes)
        stage_tell(s, false, "%s: %zu pixels have no data, and are filled in from round them", file,
                   report->holes);
    if (r->field.white == 0 && span > 0)
        stage_tell(s, false,
                   "%s: its heights, from %g to %g, are scaled to %g voxels; the setting "
                   "heightmap.height changes that",
                   file, report->low, report->high, height);
    const double share = r->field.white > 0 && !settings_index(&s->settings, SET_HEIGHTMAP_STRETCH)
                             ? span / r->field.white
                             : 1;
    if (share > 0 && share < FAINT_SHARE && share * height < FAINT_VOXELS)
        stage_tell(s, false,
                   "%s: its greys are close together, so it rises only %.2g voxels; the setting "
                   "heightmap.stretch spreads them",
                   file, share * height);
}

bool relief_shape(relief *r, stage *s, const char *file, sward_grey_image *greys, problem *why) {
    const sward_height_reading now = reading_asked(s, file, &r->content);
    const bool is_current = now.encoding == r->asked.encoding &&
                            now.raw.width == r->asked.raw.width &&
                            now.raw.order == r->asked.raw.order;
    sward_height_report report;
    *greys = (sward_grey_image){0};
    if (!is_current && !read_field(r, s, file, why))
        return false;
    if (!sward_height_field_finish(&r->field, settings_index(&s->settings, SET_HEIGHTMAP_STRETCH),
                                   (float)settings_number(&s->settings, SET_HEIGHTMAP_HEIGHT),
                                   greys, &report))
        return PROBLEM_MEMORY(why);
    tell_of_scale(r, s, file, &report);
    return true;
}

void relief_destroy(relief *r) {
    sward_buffer_destroy(&r->content);
    sward_height_field_destroy(&r->field);
}
