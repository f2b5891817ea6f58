#include "scenes/voxel/texture_set.h"

#include <SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/texture/normal_map.h"

typedef enum looks { NOT_SEEN, IN_COLOUR, GREY, LIKE_NORMALS, NO_MEMORY } looks;

typedef struct found_image {
    path file;
    tile_name name;
    looks looks;
    bool is_settled, is_used;
} found_image;

/* The images of one material. */
typedef struct group {
    found_image *items;
    size_t count;
} group;

/* One way to read an image's name. */
typedef struct claim {
    tile_name name;
    found_image *image;
} claim;

/* Those that name one material. */
typedef struct claims {
    claim *items;
    size_t count;
} claims;

/* One that cannot be read has its error if it is drawn. */
static looks look_at(found_image *image) {
    if (image->looks)
        return image->looks;
    sward_buffer content = {0};
    sward_image pixels = {0};
    sward_error error = {0};
    problem why;
    if (!file_read(image->file.text, &content, &why) ||
        !sward_image_read_for(SWARD_FOR_NORMALS, content.items, content.count, false, &pixels,
                              &error))
        image->looks =
            content.failed || !strcmp(error.cause, SWARD_NO_MEMORY) ? NO_MEMORY : IN_COLOUR;
    else
        image->looks = sward_is_height_map(&pixels)   ? GREY
                       : sward_is_normal_map(&pixels) ? LIKE_NORMALS
                                                      : IN_COLOUR;
    sward_image_destroy(&pixels);
    sward_buffer_destroy(&content);
    return image->looks;
}

/* Names that are in doubt */

static bool is_open(const claim *c, tile_map map) {
    return !c->image->is_settled && c->name.map == map;
}

static void grant(claim *c) {
    c->image->name = c->name;
    c->image->is_settled = true;
}

/* One that says so, or else the only one that may be. Several, as in wall_a and wall_b, are each a
 * material. */
static claim *find_colour(claims all) {
    claim *bare = NULL;
    claim *guesses[2] = {NULL, NULL}; /* in colour; grey */
    size_t counts[2] = {0, 0};
    for (claim *c = all.items; c < SWARD_END(all); c++) {
        if (is_open(c, MAP_COLOUR) && c->name.proof == BY_NAME && !c->name.is_bare)
            return c;
        bare = is_open(c, MAP_COLOUR) && c->name.is_bare ? c : bare;
    }
    for (claim *c = all.items; !bare && c < SWARD_END(all); c++) {
        if (!is_open(c, MAP_COLOUR) || look_at(c->image) == LIKE_NORMALS)
            continue;
        const bool is_grey = look_at(c->image) == GREY;
        counts[is_grey] += !guesses[is_grey] || guesses[is_grey]->name.face == c->name.face;
        guesses[is_grey] = c;
    }
    const size_t kind = counts[0] ? 0 : 1;
    return bare ? bare : counts[kind] == 1 ? guesses[kind] : NULL;
}

static bool holds(const claim *c, const claim *colour, bool has_normals) {
    const bool is_set = has_normals && !colour->name.is_bare;
    if (c->name.proof <= BY_COMPANY)
        return true;
    if (c->name.map == MAP_NORMAL)
        return look_at(c->image) == LIKE_NORMALS;
    if (c->name.map == MAP_PREVIEW)
        return c->name.proof == BY_PIXELS || is_set;
    if (c->name.proof == BY_SET)
        return has_normals && look_at(c->image) == GREY;
    return (is_set && c->name.map == MAP_OTHER) || look_at(c->image) == GREY;
}

static void settle_material(claims all) {
    static const tile_map order[] = {MAP_NORMAL, MAP_HEIGHT, MAP_OTHER, MAP_PREVIEW};
    const claim *colour = all.count > 1 ? find_colour(all) : NULL;
    bool has_maps = false;
    bool has_normals = false;
    for (size_t i = 0; colour && i < SWARD_COUNT(order); i++) {
        for (claim *c = all.items; c < SWARD_END(all); c++) {
            if (is_open(c, order[i]) && c->image != colour->image &&
                holds(c, colour, has_normals)) {
                grant(c);
                has_maps = true;
                has_normals |= order[i] == MAP_NORMAL;
            }
        }
    }
    for (claim *c = all.items; has_maps && c < SWARD_END(all); c++)
        if (is_open(c, MAP_COLOUR) &&
            (c == colour || c->name.proof == BY_NAME || c->name.face != colour->name.face))
            grant(c);
}

/* The longest stem is first. */
static int compare_claims(const void *first, const void *second) {
    const claim *a = first;
    const claim *b = second;
    const int order = SDL_strcasecmp(b->name.material.text, a->name.material.text);
    return order ? order : strcmp(a->image->file.text, b->image->file.text);
}

static bool share_material(const tile_name *a, const tile_name *b) {
    return !SDL_strcasecmp(a->material.text, b->material.text);
}

static bool settle_names(group images) {
    SWARD_ARRAY(claim) all = {0};
    bool has_room = true;
    for (size_t i = 0; has_room && i < images.count; i++) {
        tile_name readings[MOST_READINGS];
        const size_t count = tile_name_read(images.items[i].file.text, readings);
        images.items[i].name = readings[0];
        for (size_t k = 0; has_room && k < count; k++)
            has_room = SWARD_PUSH(all, ((claim){readings[k], &images.items[i]}));
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_claims);
    for (size_t first = 0; first < all.count;) {
        claims alike = {&all.items[first], 1};
        while (first + alike.count < all.count &&
               share_material(&alike.items->name, &alike.items[alike.count].name))
            alike.count++;
        settle_material(alike);
        first += alike.count;
    }
    sward_free(all.items);
    return has_room;
}

/* A suffix that no list has is judged by the pixels, if another file has the rest of the name. */
static void settle_unknown(group images, found_image *image) {
    const found_image *owner = NULL;
    size_t longest = 0;
    for (const found_image *other = images.items; other < SWARD_END(images); other++) {
        const size_t length = tile_name_shared_length(&image->name.material, &other->name.material);
        if (length > longest && other->name.map == MAP_COLOUR) {
            owner = other;
            longest = length;
        }
    }
    if (!owner)
        return;
    const bool is_of_set =
        owner->is_settled && !owner->name.is_bare && !owner->name.material.text[longest];
    if (look_at(image) == LIKE_NORMALS || (is_of_set && look_at(image) == GREY))
        image->name =
            (tile_name){owner->name.material, image->name.face,
                        .map = look_at(image) == GREY ? MAP_OTHER : MAP_NORMAL, .is_bare = true};
}

/* Grouping */

static bool is_second_choice(const found_image *image) {
    return image->name.is_bare || image->name.is_inverted;
}

/* By material, and within one the better of two candidates for a map first. */
static int compare_images(const void *first, const void *second) {
    const found_image *a = first;
    const found_image *b = second;
    const int orders[] = {path_compare_naturally(a->name.material.text, b->name.material.text),
                          SDL_strcasecmp(a->name.material.text, b->name.material.text),
                          is_second_choice(a) - is_second_choice(b)};
    for (size_t i = 0; i < SWARD_COUNT(orders); i++)
        if (orders[i])
            return orders[i];
    /* One of these beside its source is the worse of the two, and a KTX 2 is often Basis. */
    static const char *const encoded[] = {".ktx2", ".astc", NULL};
    const int is_later = path_has_any_extension(a->file.text, encoded) -
                         path_has_any_extension(b->file.text, encoded);
    return is_later ? is_later : strcmp(a->file.text, b->file.text);
}

static found_image *find(group g, tile_face face, tile_map map) {
    for (size_t i = 0; i < g.count; i++)
        if (g.items[i].name.face == face && g.items[i].name.map == map)
            return &g.items[i];
    return NULL;
}

/* A face borrows the colour that it lacks, and the other maps follow the colour. */
static found_image *choose(group g, tile_face face, tile_map map) {
    const tile_face lenders[] = {face, FACE_ANY, face == FACE_TOP ? FACE_SIDE : FACE_TOP};
    for (size_t i = 0; i < SWARD_COUNT(lenders); i++) {
        found_image *image = find(g, lenders[i], map);
        if (image)
            return image;
        if (find(g, lenders[i], MAP_COLOUR))
            break;
    }
    return find(g, FACE_ANY, MAP_COLOUR) ? NULL : find(g, FACE_ANY, map);
}

static material_files material_of(group g) {
    material_files material = {0};
    tile_name_label(path_name(g.items->name.material.text), material.name, sizeof material.name);
    for (tile_map map = 0; map < (tile_map)TILE_MAPS; map++) {
        found_image *const chosen[TILE_FACES] = {choose(g, FACE_TOP, map),
                                                 choose(g, FACE_SIDE, map)};
        material.has_own_side |= chosen[FACE_TOP] != chosen[FACE_SIDE];
        for (size_t face = 0; face < TILE_FACES; face++) {
            if (!chosen[face])
                continue;
            chosen[face]->is_used = true;
            material.faces[face].maps[map] = chosen[face]->file;
            material.faces[face].is_inverted[map] = chosen[face]->name.is_inverted;
            material.faces[face].in_alpha[map] = chosen[face]->name.in_alpha;
        }
    }
    return material;
}

static const char *why_unused(const found_image *image, bool has_colour) {
    if (image->name.map == MAP_PREVIEW)
        return "it is a preview";
    if (image->name.map == MAP_OTHER)
        return "only colour, height and normal maps are drawn, for a top and a side";
    return has_colour ? "its material has another file for that map"
                      : "its material has no colour map";
}

static bool add_material(material_list *list, group g) {
    const bool has_colour = choose(g, FACE_TOP, MAP_COLOUR) != NULL;
    if (has_colour && !SWARD_PUSH(*list, material_of(g)))
        return false;
    for (size_t i = 0; i < g.count; i++)
        if (!g.items[i].is_used)
            notice("%s: not used: %s", g.items[i].file.text, why_unused(&g.items[i], has_colour));
    return true;
}

/* A map's name alone does not cost a picture its number: its pixels must agree. */
static void keep_if_alone(group images, size_t index) {
    found_image *image = &images.items[index];
    const bool has_company =
        (index && share_material(&image->name, &image[-1].name)) ||
        (index + 1 < images.count && share_material(&image->name, &image[1].name));
    if (!has_company && image->name.map != MAP_COLOUR && image->name.map != MAP_PREVIEW &&
        look_at(image) == IN_COLOUR)
        image->name.map = MAP_COLOUR;
}

bool texture_sets_group(const path_list *files, material_list *list) {
    const group images = {sward_alloc(files->count + 1, sizeof(found_image)), files->count};
    for (size_t i = 0; images.items && i < images.count; i++)
        images.items[i].file = files->items[i];
    bool grouped = images.items && settle_names(images);
    for (size_t i = 0; grouped && i < images.count; i++)
        if (!images.items[i].is_settled && images.items[i].name.is_bare)
            settle_unknown(images, &images.items[i]);
    if (grouped)
        qsort(images.items, images.count, sizeof(found_image), compare_images);
    for (size_t i = 0; grouped && i < images.count; i++) {
        keep_if_alone(images, i);
        grouped = images.items[i].looks != NO_MEMORY;
    }
    for (size_t first = 0; grouped && first < images.count;) {
        group g = {&images.items[first], 1};
        while (first + g.count < images.count &&
               share_material(&g.items->name, &g.items[g.count].name))
            g.count++;
        grouped = add_material(list, g);
        first += g.count;
    }
    sward_free(images.items);
    return grouped;
}

material_files material_of_image(const path *file) {
    tile_name readings[MOST_READINGS];
    tile_name_read(file->text, readings);
    found_image image = {*file, .name = readings[0]};
    image.name.map = MAP_COLOUR;
    return material_of((group){&image, 1});
}
