/* A Collada file's own elements, for what assimp loses or gets wrong: names, cameras, spots, sides,
 * samplers, UV sets, and geometry with no material. Elements are nodes of `xml`, and SWARD_NONE
 * gives SWARD_NONE. */
#ifndef IMPORT_COLLADA_H
#define IMPORT_COLLADA_H

#include "import/look.h"
#include "import/name_index.h"
#include "lib/formats/xml.h"

typedef struct collada {
    sward_xml xml;
    name_index ids;
    name_index materials;     /* by id, which is assimp's order */
    name_index material_uses; /* each <instance_material>, by its material's id */
    name_index nodes;         /* by name */
    uint32_t scene;
} collada;

/* Refuses what would crash assimp or exhaust memory. Destroy it whether or not this succeeds. */
bool collada_read(const sward_buffer *text, collada *c, sward_error *error);
void collada_destroy(collada *c);

/* Appends the file without the blanks before an element's first number, where assimp stumbles, and
 * with no input given twice. */
bool collada_tidy(const collada *c, const sward_buffer *text, sward_buffer *tidy,
                  sward_error *error);

/* The first child, the next sibling, or the first descendant, that has the tag. */
uint32_t collada_child(const collada *c, uint32_t element, const char *tag);
uint32_t collada_next(const collada *c, uint32_t element, const char *tag);
uint32_t collada_within(const collada *c, uint32_t element, const char *tag);

/* What an instance's URL refers to. */
uint32_t collada_target(const collada *c, uint32_t instance);

/* The element's name if it has one, or else `otherwise`. */
const char *collada_name(const collada *c, uint32_t element, const char *otherwise);

/* The numbers in the first descendant with the tag. Those that it lacks keep their values. */
void collada_numbers(const collada *c, uint32_t element, const char *tag, float *values,
                     size_t count);

/* Gives a whole name, sides, wrap modes, filters and UV sets to what assimp made of its material
 * `index`. */
void collada_mend_look(const collada *c, uint32_t index, sward_model *model, look *to);

/* Adds the cameras and lights of a <node> to the model's `node`. False when memory runs out. */
bool collada_add_views(const collada *c, uint32_t element, uint32_t node, sward_model *model);

#endif
