#include "import/leftovers.h"

#include <string.h>

#include "import/words.h"
#include "lib/formats/model/obj.h"

static void keep_copyright(sward_model *model, span text) {
    while (span_length(text) && (uint8_t)*text.at <= ' ')
        text.at++;
    while (span_length(text) && (uint8_t)text.end[-1] <= ' ')
        text.end--;
    sward_buffer copy = {0};
    sward_buffer_add(&copy, text.at, span_length(text));
    model->strings.failed |= copy.failed;
    if (copy.count && !model->copyright)
        model->copyright = sward_model_string(model, copy.items);
    sward_buffer_destroy(&copy);
}

static bool starts_with(span text, const char *start) {
    return span_length(text) >= strlen(start) &&
           span_is((span){text.at, text.at + strlen(start)}, start);
}

void leftovers_of_obj(const sward_buffer *text, sward_model *model) {
    sward_losses *losses = &model->left_out;
    line_reader lines = lines_of(text);
    for (span line; lines_next(&lines, &line);) {
        if (starts_with(line, SWARD_OBJ_COPYRIGHT))
            keep_copyright(model, (span){line.at + strlen(SWARD_OBJ_COPYRIGHT), line.end});
        else if (starts_with(line, "# Copyright"))
            keep_copyright(model, (span){line.at + 1, line.end});
        const span word = span_take_word(&line);
        const bool names = span_is(word, "o") || span_is(word, "g") || span_is(word, "usemtl");
        sward_losses_add_if(losses, span_is(word, "l") || span_is(word, "p"), "points and lines");
        sward_losses_add_if(losses, span_is(word, "cstype"), "curves and surfaces");
        if (names && span_length(line) > PATH_SIZE)
            sward_losses_add(losses, "all but the first %d bytes of a name", PATH_SIZE - 1);
    }
}

static bool is_tag(const collada *c, uint32_t element, const char *tag) {
    return element != SWARD_NONE && !strcmp(sward_xml_name(&c->xml, element), tag);
}

/* Exporters put an <extra> on nearly everything else, for their own settings. */
static void list_element_losses(const collada *c, uint32_t element, uint32_t parent,
                                sward_losses *losses) {
    static const struct {
        const char *parent, *tag, *phrase;
    } unread[] = {{"animation", "channel", "animations"},
                  {"controller", "skin", "skins"},
                  {"controller", "morph", "morph targets"},
                  {"geometry", "spline", "curves and surfaces"},
                  {"mesh", "lines", "points and lines"},
                  {"mesh", "linestrips", "points and lines"},
                  {"node", "extra", "extras"},
                  {"physics_model", "rigid_body", "physics"},
                  {"technique_common", "ambient", "ambient light"}};
    for (size_t i = 0; i < SWARD_COUNT(unread); i++)
        sward_losses_add_if(
            losses, is_tag(c, element, unread[i].tag) && is_tag(c, parent, unread[i].parent),
            unread[i].phrase);
    sward_losses_add_if(losses, is_tag(c, element, "visual_scene") && element != c->scene,
                        "other scenes");
    if (is_tag(c, element, "light")) {
        float linear = 0;
        collada_numbers(c, element, "linear_attenuation", &linear, 1);
        sward_losses_add_if(losses, linear != 0, "the attenuation of lights");
    }
}

void leftovers_of_collada(const collada *c, sward_model *model) {
    const uint32_t copyright = collada_within(c, collada_child(c, 0, "asset"), "copyright");
    const sward_buffer *text = copyright == SWARD_NONE ? NULL : &c->xml.nodes.items[copyright].text;
    if (text && text->count)
        keep_copyright(model, (span){text->items, SWARD_END(*text)});
    const sward_xml_node *nodes = c->xml.nodes.items;
    for (uint32_t i = 0; nodes && i < c->xml.nodes.count; i++)
        list_element_losses(c, i, nodes[i].parent, &model->left_out);
}
