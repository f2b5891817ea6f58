#include "lib/level/art_layout.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define DEPTH_IN_TILES 0.45
#define USUAL_SPACING 6 /* times a decoration's size */
#define USUAL_SINK 0.03
#define USUAL_VARIETY 0.2

enum { OPAQUE = 128 };

_Static_assert((int)SWARD_ART_PLATFORM == (int)SWARD_PLATFORM, "a strip's role is its slot");

/* Parts */

typedef struct strip {
    const sward_theme_item *item; /* the grass's, for a platform that has no image */
    sward_texture_slot slot;      /* SWARD_FILL for any other strip */
    uint32_t layer;
    double rank;
    uint32_t parts[SWARD_ITEM_FILES]; /* 0 for none */
} strip;

typedef struct plan {
    const sward_level_images *images;
    const sward_style_images *art;
    strip strips[SWARD_MAX_STRIPS]; /* in the order that they are drawn */
    uint32_t strip_count, sprite_parts[2];
    sward_style_parts *parts;
} plan;

static const sward_level_image *image_of(const plan *p, const sward_theme_item *item,
                                         uint32_t which) {
    const uint32_t place = item ? p->art->images[item - p->art->theme.items.items][which] : 0;
    return place ? &p->images->list.items[place - 1] : NULL;
}

static sward_texture_slot slot_named(const char *name) {
    sward_texture_slot slot = SWARD_PLATFORM;
    while (slot != SWARD_FILL && strcmp(name, sward_texture_slot_name(slot)) != 0)
        slot--;
    return slot;
}

/* Within a layer the steeper lie beneath, and platforms on top. */
static void add_strip(plan *p, const sward_theme_item *item, sward_texture_slot slot) {
    static const double usual_slopes[SWARD_CAP] = {0, 150, 90, 28, -1};
    const double *slopes = item->values[SWARD_ITEM_SLOPES];
    const strip fresh = {item, slot,
                         slot ? 0 : (uint32_t)sward_item_number(item, SWARD_ITEM_LAYER, 1) - 1,
                         .rank = sward_item_has(item, SWARD_ITEM_SLOPES) && slot != SWARD_PLATFORM
                                     ? -(slopes[0] + slopes[1]) / 2
                                     : -usual_slopes[slot]};
    uint32_t at = p->strip_count++;
    for (; at && (p->strips[at - 1].layer != fresh.layer ? p->strips[at - 1].layer > fresh.layer
                                                         : p->strips[at - 1].rank > fresh.rank);
         at--)
        p->strips[at] = p->strips[at - 1];
    p->strips[at] = fresh;
}

static uint32_t add_part(const plan *p, sward_style_part part) {
    p->parts->items[p->parts->count] = part;
    return p->parts->count++;
}

static void add_strip_parts(const plan *p, strip *s, uint32_t first, uint32_t end) {
    static const float usual_sway[SWARD_CAP] = {0, 0.6F, 0, 1, 1};
    for (uint32_t which = first; which < end; which++) {
        const sward_level_image *image = image_of(p, s->item, which);
        if (!image)
            continue;
        const bool is_own = sward_style_owns(p->art, s->item, 0);
        const double sway =
            sward_item_number(s->item, SWARD_ITEM_SWAY, is_own ? usual_sway[s->slot] : 0);
        s->parts[which] = add_part(
            p, (sward_style_part){
                   image,
                   which >= SWARD_ITEM_CAP ? SWARD_ART_CAP
                   : s->slot               ? (sward_art_role)s->slot
                                           : SWARD_ART_GRASS,
                   s->slot == SWARD_PLATFORM && which < SWARD_ITEM_CAP ? "platform" : s->item->name,
                   which, which < SWARD_ITEM_CAP ? (float)sway : 0});
    }
}

/* A platform has the grass's caps, unless it has its own, so those come after both. */
static void add_strips(plan *p) {
    strip *grass = NULL;
    for (strip *s = p->strips; s < p->strips + p->strip_count; s++) {
        const bool is_borrowed = grass && s->item == grass->item;
        grass = s->slot == SWARD_GRASS ? s : grass;
        add_strip_parts(p, s, 0, s == grass || is_borrowed ? SWARD_ITEM_CAP : SWARD_ITEM_FILES);
        if (s->slot != SWARD_PLATFORM || !grass)
            continue;
        add_strip_parts(p, grass, SWARD_ITEM_CAP, SWARD_ITEM_FILES);
        if (!s->parts[SWARD_ITEM_CAP] && !s->parts[SWARD_ITEM_CAP_LEFT])
            memcpy(&s->parts[SWARD_ITEM_CAP], &grass->parts[SWARD_ITEM_CAP], 2 * sizeof *s->parts);
    }
}

static void add_sprites(plan *p, bool is_in_front) {
    if (p->art->sheet)
        p->sprite_parts[is_in_front] = add_part(
            p, (sward_style_part){&p->images->list.items[p->art->sheet - 1], SWARD_ART_DECORATIONS,
                                  .item = is_in_front ? "front" : "behind"});
}

static void make_plan(plan *p, const sward_level_images *images, uint32_t style,
                      sward_style_parts *parts) {
    const sward_theme *t = &images->styles[style]->theme;
    p->images = images;
    p->art = images->styles[style];
    p->parts = parts;
    p->strip_count = parts->count = p->sprite_parts[0] = p->sprite_parts[1] = 0;
    for (const sward_theme_item *item = t->items.items; item < SWARD_END(t->items); item++)
        if (item->kind == SWARD_ITEM_STRIP)
            add_strip(p, item, slot_named(item->name));
    if (sward_theme_find(t, "grass") && !sward_theme_find(t, "platform"))
        add_strip(p, sward_theme_find(t, "grass"), SWARD_PLATFORM);
    const sward_level_image *fill = image_of(p, sward_theme_find(t, "fill"), 0);
    assert(fill); /* the stock soil stands in for none */
    add_part(p, (sward_style_part){fill, .item = "fill"});
    add_sprites(p, false);
    add_strips(p);
    add_sprites(p, true);
}

void sward_layout_parts(const sward_level_images *images, uint32_t style,
                        sward_style_parts *parts) {
    plan p;
    make_plan(&p, images, style, parts);
}

/* Params */

typedef struct measurer {
    const plan *plan;
    const sward_art_settings *settings;
    const sward_style *style;
    double width, outset, stretch;
} measurer;

static const double *preset_of(const sward_theme *t, uint32_t id) {
    return sward_theme_preset(t, sward_art_definitions[id].type.name);
}

static double within_range(uint32_t id, double value) {
    return sward_clamp(value, sward_art_definitions[id].type.min,
                       sward_art_definitions[id].type.max);
}

/* A style's own theme stands in for the level's. */
static double number_of(const measurer *m, uint32_t id) {
    const sward_style_images *art = m->plan->art;
    const sward_art_setting *s = &m->settings->of[id];
    const double *preset = art->has_own_theme ? preset_of(&art->theme, id) : NULL;
    return preset ? *preset : art->has_own_theme && !s->is_given ? s->initial : s->value;
}

static double measure(const measurer *m, sward_measure which) {
    const double own = m->style->measures[which];
    return own >= 0 ? within_range(which, own) : number_of(m, which);
}

bool sward_level_image_is_nearest(const sward_level_image *image, const sward_art_settings *all) {
    const sward_art_setting *filter = &all->of[SWARD_IS_NEAREST];
    return image->filter == SWARD_FILTER_OF_PIXEL_ART ||
           (filter->value != 0 && (image->filter == SWARD_FILTER_OF_LEVEL || filter->is_given));
}

static double aspect_of(const sward_level_image *image) {
    return (double)image->pixels.width / image->pixels.height;
}

/* The images of one artist have one size of texel. A strip among another's is as wide as those. */
static double texel_of(const sward_style_images *art, const sward_theme_item *item,
                       const sward_level_image *image, double width) {
    const double texels = art->texels[sward_style_owns(art, item, 0)];
    return sward_item_number(item, SWARD_ITEM_SCALE, 1) * width /
           (texels > 0 ? texels : image->pixels.height);
}

/* How much of it is clear at its end, on the row that lies on the outline. */
static double clear_share(const sward_level_image *cap, double outset, bool ends_on_left) {
    const sward_image *pixels = &cap->pixels;
    const int32_t y = sward_clampi((int32_t)(outset * pixels->height), 0, pixels->height - 1);
    int32_t count = 0;
    while (count < pixels->width &&
           sward_image_at(pixels, ends_on_left ? count : pixels->width - 1 - count, y)[3] < OPAQUE)
        count++;
    return count < pixels->width ? (double)count / pixels->width : 0;
}

static sward_edge_image edge_image(const measurer *m, uint32_t part, double width) {
    return (sward_edge_image){
        part,
        .length = part ? m->stretch * width * aspect_of(m->plan->parts->items[part].image) : 0};
}

static void lay_caps(const measurer *m, const strip *s, sward_edge_material *material) {
    for (int32_t end = 0; end < 2; end++) {
        const uint32_t own = s->parts[end == SWARD_HEAD ? SWARD_ITEM_CAP_LEFT : SWARD_ITEM_CAP];
        const uint32_t part =
            own ? own : s->parts[end == SWARD_HEAD ? SWARD_ITEM_CAP : SWARD_ITEM_CAP_LEFT];
        sward_edge_image *cap = &material->caps[end];
        *cap = edge_image(m, part, material->width);
        cap->is_mirrored = !own;
        if (part)
            cap->clear = cap->length * clear_share(m->plan->parts->items[part].image,
                                                   material->outset, (end == SWARD_HEAD) == !!own);
    }
}

static sward_edge_material material_of(const measurer *m, const strip *s) {
    const sward_level_image *first = m->plan->parts->items[s->parts[0]].image;
    sward_edge_material material = {
        {s->item->values[SWARD_ITEM_SLOPES][0], s->item->values[SWARD_ITEM_SLOPES][1]},
        (int32_t)sward_item_number(s->item, SWARD_ITEM_FACING, 1) - 1,
        s->layer,
        first->pixels.height * texel_of(m->plan->art, s->item, first, m->width),
        .outset = sward_item_number(s->item, SWARD_ITEM_OUTSET, m->outset)};
    material.solid[SWARD_OUTSIDE] =
        material.width * sward_max(material.outset - first->solid[0], 0);
    material.solid[SWARD_INSIDE] = material.width * sward_max(first->solid[1] - material.outset, 0);
    for (uint32_t i = 0; i < SWARD_MAX_VARIANTS && s->parts[i]; i++)
        material.variants[material.variant_count++] = edge_image(m, s->parts[i], material.width);
    lay_caps(m, s, &material);
    material.corners[SWARD_CONVEX] = edge_image(m, s->parts[SWARD_ITEM_OUTER], material.width);
    material.corners[SWARD_CONCAVE] = edge_image(m, s->parts[SWARD_ITEM_INNER], material.width);
    return material;
}

/* A slot with no strip wears the next gentler one's, which then has its slopes too. */
static void share_slopes(const measurer *m, sward_style_params *params) {
    const plan *p = m->plan;
    const bool by_slope = number_of(m, SWARD_BY_SLOPE) != 0;
    const double rock = number_of(m, SWARD_ROCK_FROM);
    const double limits[SWARD_CAP] = {180, sward_max(number_of(m, SWARD_ROOTS_FROM), rock), rock, 0,
                                      -1};
    memset(params->by_slot, SWARD_NO_MATERIAL, sizeof params->by_slot);
    for (uint32_t i = 0; i < p->strip_count; i++)
        if (p->strips[i].slot)
            params->by_slot[p->strips[i].slot] = (uint8_t)i;
    for (sward_texture_slot slot = SWARD_GRASS; slot != SWARD_FILL; slot--) {
        const bool has_own = params->by_slot[slot] != SWARD_NO_MATERIAL;
        if (!has_own && slot != SWARD_GRASS)
            params->by_slot[slot] = params->by_slot[slot + 1];
        const uint8_t i = params->by_slot[slot];
        if (i == SWARD_NO_MATERIAL || sward_item_has(p->strips[i].item, SWARD_ITEM_SLOPES))
            continue;
        params->materials[i].slopes[0] = has_own ? limits[slot] : params->materials[i].slopes[0];
        params->materials[i].slopes[1] = limits[slot - 1];
    }
    for (uint32_t i = 0; i < p->strip_count; i++) {
        double *slopes = params->materials[i].slopes;
        const bool is_empty = slopes[0] == slopes[1] && slopes[0] > 0;
        if (!by_slope && p->strips[i].slot == SWARD_GRASS)
            memcpy(slopes, (double[2]){0, 180}, 2 * sizeof *slopes);
        else if (!by_slope || is_empty || p->strips[i].slot == SWARD_PLATFORM)
            slopes[0] = slopes[1] = -1;
    }
}

static sward_sprite sprite_of(const measurer *m, const sward_style_sprite *source) {
    const sward_style_images *art = m->plan->art;
    const sward_theme_item *item = &art->theme.items.items[source->item];
    const sward_level_image *sheet = &m->plan->images->list.items[art->sheet - 1];
    const sward_sheet_place place = source->place;
    const sward_point whole = {sheet->pixels.width, sheet->pixels.height};
    const sward_point size = {place.width, place.height};
    const sward_point corner = {place.x, place.y};
    const bool is_crisp = sward_level_image_is_nearest(sheet, m->settings);
    sward_sprite sprite = {
        .pose = sward_item_pose(item),
        .is_in_front = sward_item_number(item, SWARD_ITEM_FRONT, 0) != 0,
        .sink = sward_item_number(item, SWARD_ITEM_SINK, is_crisp ? 0 : USUAL_SINK),
        .variety = sward_item_number(item, SWARD_ITEM_VARIETY, is_crisp ? 0 : USUAL_VARIETY),
        .uv = {sward_over(corner, whole), sward_over(sward_add(corner, size), whole)},
        .size = sward_scale(size, place.scale * texel_of(art, item, sheet, m->width)),
        .foot = {source->foot[0], source->foot[1]}};
    const sward_name name = sward_item_file_name(item, source->which);
    snprintf(sprite.name, sizeof sprite.name, "%s", strchr(name.text, '-') + 1);
    const bool hangs = sprite.pose == SWARD_HANGS;
    sprite.slopes[0] = sward_item_number(item, SWARD_ITEM_SLOPES, hangs ? 150 : 0);
    sprite.slopes[1] = sward_item_has(item, SWARD_ITEM_SLOPES) ? item->values[SWARD_ITEM_SLOPES][1]
                       : hangs                                 ? 180
                                                               : 30;
    while (!source->which && sprite.variant_count < SWARD_MAX_VARIANTS &&
           item->files[sprite.variant_count])
        sprite.variant_count++;
    const double density = art->scatters ? number_of(m, SWARD_DENSITY) : 0;
    const double usual = USUAL_SPACING * sward_max(sprite.size.x, sprite.size.y) / m->width;
    sprite.spacing =
        density > 0 ? m->width * sward_item_number(item, SWARD_ITEM_SPACING, usual) / density : 0;
    return sprite;
}

/* 0 if the theme leaves it to the level. */
static double tile_of_theme(const sward_style_images *art, const sward_level_image *fill,
                            double width) {
    const sward_theme_item *item = sward_theme_find(&art->theme, "fill");
    return sward_style_owns(art, item, 0) ? 0
                                          : fill->pixels.width * texel_of(art, item, fill, width);
}

static double tile_of(const measurer *m) {
    const sward_style_images *art = m->plan->art;
    if (!art->has_own_theme || m->style->measures[SWARD_TILE] >= 0 ||
        preset_of(&art->theme, SWARD_TILE))
        return measure(m, SWARD_TILE);
    const double tile = tile_of_theme(art, m->plan->parts->items[0].image, m->width);
    return within_range(SWARD_TILE, tile > 0 ? tile : SWARD_TILE_IN_WIDTHS * m->width);
}

static sward_corner_mode corners_of(const measurer *m) {
    const sward_style_images *art = m->plan->art;
    if (m->style->measures[SWARD_CORNERS] >= 0)
        return (sward_corner_mode)m->style->measures[SWARD_CORNERS];
    if (!art->has_own_theme || preset_of(&art->theme, SWARD_CORNERS) ||
        m->settings->of[SWARD_CORNERS].is_given)
        return (sward_corner_mode)number_of(m, SWARD_CORNERS);
    return sward_level_image_is_nearest(m->plan->parts->items[0].image, m->settings)
               ? SWARD_MITRE_CORNERS
               : SWARD_ROUND_CORNERS;
}

void sward_layout_params(const sward_level_images *images, const sward_art_settings *all,
                         const sward_document *content, uint32_t style,
                         sward_style_params *params) {
    plan p;
    sward_style_parts parts;
    make_plan(&p, images, style, &parts);
    measurer m = {&p, all, &content->styles.items[style], .stretch = 1};
    m.width = measure(&m, SWARD_WIDTH);
    m.outset = measure(&m, SWARD_OUTSET);
    const sward_level_image *grass = sward_level_images_find(images, style, "grass", 0);
    if (grass && (m.style->measures[SWARD_REPEAT] >= 0 || all->of[SWARD_REPEAT].is_given ||
                  preset_of(&p.art->theme, SWARD_REPEAT)))
        m.stretch = measure(&m, SWARD_REPEAT) / (m.width * aspect_of(grass));
    params->width = m.width;
    params->tile.x = tile_of(&m);
    params->tile.y = params->tile.x / aspect_of(parts.items[0].image);
    params->depth = number_of(&m, SWARD_DEPTH);
    params->corners = corners_of(&m);
    params->seed = sward_hash((uint32_t)number_of(&m, SWARD_SEED));
    params->material_count = p.strip_count;
    for (uint32_t i = 0; i < p.strip_count; i++)
        params->materials[i] = material_of(&m, &p.strips[i]);
    share_slopes(&m, params);
    params->sprite_count = p.art->sprite_count;
    for (uint32_t i = 0; i < p.art->sprite_count; i++)
        params->sprites[i] = sprite_of(&m, &p.art->sprites[i]);
    memcpy(params->sprite_parts, p.sprite_parts, sizeof p.sprite_parts);
}

/* Settings */

#define RANGED(name, kind, range) DEFINED(name, kind, range)
#define DEFINED(name, kind, least, most, usual) \
    { {name, SWARD_VALUE_##kind, 1, least, most, ""}, usual }

const sward_art_definition sward_art_definitions[SWARD_ART_SETTINGS] = {
    [SWARD_WIDTH] = RANGED("border.width", NUMBER, SWARD_WIDTH_RANGE),
    [SWARD_REPEAT] = RANGED("border.repeat", NUMBER, SWARD_REPEAT_RANGE),
    [SWARD_OUTSET] = RANGED("border.outset", NUMBER, SWARD_OUTSET_RANGE),
    [SWARD_TILE] = RANGED("fill.tile", NUMBER, SWARD_TILE_RANGE),
    [SWARD_CORNERS] = {{"border.corners", SWARD_VALUE_CHOICE, 1, 0, 2, SWARD_CORNER_NAMES}, 0},
    [SWARD_DEPTH] = RANGED("fill.depth", NUMBER, SWARD_DEPTH_RANGE),
    [SWARD_BY_SLOPE] = DEFINED("border.by_slope", TOGGLE, 0, 1, 1),
    [SWARD_ROCK_FROM] = RANGED("border.rock_from", NUMBER, SWARD_ROCK_FROM_RANGE),
    [SWARD_ROOTS_FROM] = RANGED("border.roots_from", NUMBER, SWARD_ROOTS_FROM_RANGE),
    [SWARD_SEED] = RANGED("theme.seed", INTEGER, SWARD_SEED_RANGE),
    [SWARD_DENSITY] = RANGED("decor.density", NUMBER, SWARD_DENSITY_RANGE),
    [SWARD_IS_NEAREST] = {{"filter", SWARD_VALUE_CHOICE, 1, 0, 1, "trilinear|nearest"}, 0}};

static void suggest(sward_art_settings *all, uint32_t id, double value) {
    sward_art_setting *s = &all->of[id];
    s->initial = within_range(id, value);
    if (!s->is_given && !s->has_preset)
        s->value = s->initial;
}

sward_art_settings sward_art_settings_usual(void) {
    sward_art_settings all = {0};
    for (uint32_t id = 0; id < SWARD_ART_SETTINGS; id++)
        suggest(&all, id, sward_art_definitions[id].usual);
    return all;
}

void sward_art_settings_preset(sward_art_settings *all, const sward_theme *t) {
    for (uint32_t id = 0; id < SWARD_ART_SETTINGS; id++) {
        const double *preset = preset_of(t, id);
        all->of[id].has_preset = preset != NULL;
        if (preset && !all->of[id].is_given)
            all->of[id].value = *preset;
    }
}

void sward_art_settings_fit(sward_art_settings *all, const sward_level_images *images, double width,
                            double tile) {
    const sward_style_images *art = images->styles[0];
    const sward_level_image *fill = sward_level_images_find(images, 0, "fill", 0);
    const sward_level_image *grass = sward_level_images_find(images, 0, "grass", 0);
    const bool is_nearest = all->of[SWARD_IS_NEAREST].value != 0;
    /* A theme's pixel art gets a texel that is the level's unit, or else a power of two of them. */
    if (is_nearest && all->of[SWARD_IS_NEAREST].has_preset && art->texels[1] == 0) {
        const double power = round(log2(width / art->texels[0]));
        width = art->texels[0] * exp2(power + (power < 0));
    }
    suggest(all, SWARD_WIDTH, width);
    width = all->of[SWARD_WIDTH].value;
    const double own_tile = art->has_own_theme ? 0 : tile_of_theme(art, fill, width);
    suggest(all, SWARD_TILE, own_tile > 0 ? own_tile : tile);
    suggest(all, SWARD_DEPTH, DEPTH_IN_TILES * tile);
    suggest(all, SWARD_REPEAT, grass ? width * aspect_of(grass) : width);
    suggest(all, SWARD_CORNERS, is_nearest ? SWARD_MITRE_CORNERS : SWARD_ROUND_CORNERS);
}
