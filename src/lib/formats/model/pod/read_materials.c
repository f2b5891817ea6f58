/* A POD file's materials and their textures. Those that sward wrote say exactly what they are, and
 * for the rest it is worked out from what POD has. */
#include "lib/formats/image/texture_file.h"
#include "lib/formats/model/pod/conventions.h"
#include "lib/formats/model/pod/reader.h"
#include "lib/formats/sniff.h"

/* Compression leaves the alpha of a cut-out this far from clear or solid. */
enum { ALPHA_SLACK = 32 };

typedef enum coverage { UNKNOWN, SOLID, CUT_OUT, TRANSLUCENT } coverage;

/* What is known of one of the file's textures. It is loaded when first used. */
typedef struct texture {
    bool is_loaded;
    bool flips_v; /* the file's v = 0 is the picture's bottom */
    bool flips_u; /* and u = 0 its right */
    uint32_t image;
    coverage coverage;
} texture;

typedef struct library {
    pod_reader *reader;
    texture *textures;
} library;

void sward_pod_read_colour(pod_file *file, const pod_element *parent, pod_tag tag, float rgb[3]) {
    /* Far past any real colour, but still finite as light. */
    const float brightest = 1e9F;
    if (sward_pod_reals(file, parent, tag, 0, rgb, 3))
        for (size_t c = 0; c < 3; c++)
            rgb[c] = pod_colour_to_linear(fminf(rgb[c], brightest));
}

/* A GPU's texture is uploaded as it is stored, so u and v start at its first texel. */
static bool find_orientation(const pod_reader *r, texture *t) {
    const sward_buffer *file = &r->model->images.items[t->image].file;
    t->flips_v = !r->v_is_down;
    if (!file->count || sward_sniff(file->items, file->count).kind != SWARD_CONTENT_TEXTURE)
        return true;
    sward_texture stored;
    const bool read =
        sward_texture_read(file->items, file->count, r->host->flips_textures, &stored, NULL);
    t->flips_v = stored.is_bottom_up;
    t->flips_u = stored.is_right_to_left;
    sward_texture_destroy(&stored);
    return read;
}

/* Null for none. Old exporters leave any index where they mean none. */
static texture *use_texture(const library *l, uint32_t index) {
    pod_reader *r = l->reader;
    if (index >= r->textures.count || r->file.failed)
        return NULL;
    texture *t = &l->textures[index];
    if (t->is_loaded)
        return t;
    const char *name = sward_pod_text(&r->file, &r->textures.items[index], POD_TEXTURE_NAME);
    if (!name[0])
        return NULL;
    t->image = sward_model_load_image(r->model, r->host, name);
    t->is_loaded = (t->image != SWARD_NONE && find_orientation(r, t)) || POD_FAIL_MEMORY(&r->file);
    return t->is_loaded ? t : NULL;
}

static texture *use_named(const library *l, const pod_element *material, pod_tag tag) {
    return use_texture(l, sward_pod_whole(&l->reader->file, material, tag, SWARD_NONE));
}

/* The meshes' UVs suit the first texture, and one that is stored the other way up is turned over.
 * Returns whether they are flipped. */
static bool attach_textures(const pod_reader *r, texture *const textures[SWARD_MAPS],
                            sward_model_material *m) {
    const texture *first = NULL;
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        if (!textures[kind])
            continue;
        first = first ? first : textures[kind];
        m->maps[kind].image = textures[kind]->image;
        if (textures[kind]->flips_u) {
            m->maps[kind].transform[0][0] = -1;
            m->maps[kind].transform[0][2] = 1;
        }
        if (textures[kind]->flips_v != first->flips_v) {
            m->maps[kind].transform[1][1] = -1;
            m->maps[kind].transform[1][2] = 1;
        }
    }
    return first ? first->flips_v : !r->v_is_down;
}

static sward_wrap_mode wrap_mode_of(uint32_t word) {
    return word <= SWARD_WRAP_MIRROR ? (sward_wrap_mode)word : SWARD_WRAP_REPEAT;
}

static bool read_own(const library *l, const pod_element *element,
                     const float surface[POD_SURFACE_REALS], sward_model_material *m) {
    pod_file *file = &l->reader->file;
    const uint32_t flags = sward_pod_whole(file, element, POD_OWN_FLAGS, 0);
    const uint32_t alpha_mode = sward_pod_whole(file, element, POD_OWN_ALPHA_MODE, SWARD_OPAQUE);
    m->roughness = sward_clampf(surface[POD_ROUGHNESS], 0, 1);
    m->metal = sward_clampf(surface[POD_METAL], 0, 1);
    m->bump = surface[POD_BUMP];
    m->occlusion = sward_clampf(surface[POD_OCCLUSION], 0, 1);
    m->cutoff = surface[POD_CUTOFF];
    m->alpha_mode = alpha_mode <= SWARD_BLENDED ? (sward_alpha_mode)alpha_mode : SWARD_OPAQUE;
    m->is_double_sided = flags & POD_IS_DOUBLE_SIDED;
    m->is_unlit = flags & POD_IS_UNLIT;
    sward_pod_reals(file, element, POD_OWN_EMISSION, 0, m->emission, 3);

    uint32_t words[SWARD_MAPS * POD_MAP_WORDS];
    texture *textures[SWARD_MAPS] = {0};
    const bool has_maps = sward_pod_wholes(file, element, POD_OWN_MAPS, words, SWARD_COUNT(words));
    for (size_t kind = 0; has_maps && kind < SWARD_MAPS; kind++) {
        const uint32_t *map = words + kind * POD_MAP_WORDS;
        textures[kind] = use_texture(l, map[POD_MAP_TEXTURE]);
        m->maps[kind].uv_set = map[POD_MAP_UV_SET] < SWARD_UV_SETS ? map[POD_MAP_UV_SET] : 0;
        m->maps[kind].wrap[0] = wrap_mode_of(map[POD_MAP_WRAP_U]);
        m->maps[kind].wrap[1] = wrap_mode_of(map[POD_MAP_WRAP_V]);
        m->maps[kind].is_nearest = map[POD_MAP_IS_NEAREST];
    }
    return attach_textures(l->reader, textures, m);
}

static coverage coverage_of(const sward_model *model, texture *t) {
    if (t->coverage != UNKNOWN)
        return t->coverage;
    const sward_image *image = &model->images.items[t->image].pixels;
    size_t clear = 0;
    size_t partial = 0;
    for (size_t at = 3; at < sward_image_bytes(image); at += 4) {
        clear += image->pixels[at] < ALPHA_SLACK;
        partial += image->pixels[at] >= ALPHA_SLACK && image->pixels[at] <= UINT8_MAX - ALPHA_SLACK;
    }
    return t->coverage = partial > clear ? TRANSLUCENT : clear ? CUT_OUT : SOLID;
}

/* The colours of `colour`, or white, under the alpha of `mask`, or its grey if it has none. */
static bool merge_opacity(pod_reader *r, const texture *colour, texture *mask, texture *merged) {
    const sward_model_image *from = &r->model->images.items[(colour ? colour : mask)->image];
    const sward_image *shares = &r->model->images.items[mask->image].pixels;
    const size_t channel = coverage_of(r->model, mask) == SOLID ? 1 : 3;
    *merged = (texture){.is_loaded = true,
                        .flips_v = (colour ? colour : mask)->flips_v,
                        .flips_u = (colour ? colour : mask)->flips_u};
    sward_image image;
    if (!sward_image_create(from->pixels.width, from->pixels.height, &image, NULL))
        return POD_FAIL_MEMORY(&r->file);
    for (int32_t y = 0; y < image.height; y++) {
        const int32_t row = (merged->flips_v == mask->flips_v ? y : image.height - 1 - y) *
                            shares->height / image.height;
        for (int32_t x = 0; x < image.width; x++) {
            uint8_t *pixel = sward_image_at(&image, x, y);
            for (size_t c = 0; c < 3; c++)
                pixel[c] = colour ? sward_image_at(&from->pixels, x, y)[c] : UINT8_MAX;
            pixel[3] = sward_image_at(shares, x * shares->width / image.width, row)[channel];
        }
    }
    sward_buffer name = {0};
    sward_buffer_format(&name, "%s-masked.png", from->name);
    if (name.failed)
        sward_image_destroy(&image);
    merged->image =
        sward_model_take_derived_image(r->model, name.failed ? "" : name.items, &image,
                                       colour ? colour->image : SWARD_NONE, mask->image);
    sward_buffer_destroy(&name);
    return merged->image != SWARD_NONE || POD_FAIL_MEMORY(&r->file);
}

/* The diffuse texture, with the opacity texture in its alpha. */
static texture *use_colour(const library *l, const pod_element *element, texture *merged) {
    const sward_model *model = l->reader->model;
    texture *colour = use_named(l, element, POD_DIFFUSE_TEXTURE);
    texture *mask = use_named(l, element, POD_OPACITY_TEXTURE);
    const bool merges = mask && !model->images.items[mask->image].is_missing &&
                        (!colour || (colour->image != mask->image &&
                                     !model->images.items[colour->image].is_missing));
    return merges && merge_opacity(l->reader, colour, mask, merged) ? merged : colour;
}

static bool read_foreign(const library *l, const pod_element *element, sward_model_material *m) {
    pod_reader *r = l->reader;
    texture merged;
    texture *textures[SWARD_MAPS] = {0};
    textures[SWARD_COLOUR_MAP] = use_colour(l, element, &merged);
    textures[SWARD_NORMAL_MAP] = use_named(l, element, POD_BUMP_TEXTURE);
    textures[SWARD_EMISSION_MAP] = use_named(l, element, POD_EMISSIVE_TEXTURE);
    const bool flips_v = attach_textures(r, textures, m);
    uint32_t *normals = &m->maps[SWARD_NORMAL_MAP].image;
    if (*normals != SWARD_NONE &&
        (*normals = sward_model_bump_image(r->model, *normals)) == SWARD_NONE)
        (void)POD_FAIL_MEMORY(&r->file);

    /* In the modellers that make these files a texture takes the place of its colour. */
    for (size_t c = 0; c < 3; c++) {
        m->colour[c] = textures[SWARD_COLOUR_MAP] ? 1 : m->colour[c];
        m->emission[c] = textures[SWARD_EMISSION_MAP] ? 1 : 0;
    }
    float specular[3] = {0};
    sward_pod_read_colour(&r->file, element, POD_SPECULAR, specular);
    if (specular[0] + specular[1] + specular[2] > 0)
        m->roughness = pod_roughness_of(sward_pod_real(&r->file, element, POD_SHININESS, 0));

    const coverage cover =
        textures[SWARD_COLOUR_MAP] ? coverage_of(r->model, textures[SWARD_COLOUR_MAP]) : SOLID;
    const bool blends =
        sward_pod_whole(&r->file, element, POD_MATERIAL_FLAGS, 0) & POD_MATERIAL_BLENDS;
    m->alpha_mode = blends || m->colour[3] < 1 || cover == TRANSLUCENT ? SWARD_BLENDED
                    : cover == CUT_OUT                                 ? SWARD_MASKED
                                                                       : SWARD_OPAQUE;
    m->is_double_sided = cover == CUT_OUT;
    return flips_v;
}

static bool read_material(const library *l, uint32_t index) {
    pod_reader *r = l->reader;
    const pod_element *element = &r->materials.items[index];
    sward_model_material m = sward_model_material_defaults();
    m.name = sward_model_string(r->model, sward_pod_text(&r->file, element, POD_MATERIAL_NAME));
    sward_pod_read_colour(&r->file, element, POD_DIFFUSE, m.colour);
    m.colour[3] = sward_clampf(sward_pod_real(&r->file, element, POD_OPACITY, 1), 0, 1);
    float surface[POD_SURFACE_REALS];
    r->materials_flip_v[index] =
        sward_pod_reals(&r->file, element, POD_OWN_SURFACE, 0, surface, POD_SURFACE_REALS)
            ? read_own(l, element, surface, &m)
            : read_foreign(l, element, &m);
    return !r->file.failed && (SWARD_PUSH(r->model->materials, m) || POD_FAIL_MEMORY(&r->file));
}

bool sward_pod_read_materials(pod_reader *r) {
    const library l = {r, sward_alloc(r->textures.count, sizeof(texture))};
    r->materials_flip_v = sward_alloc(r->materials.count, sizeof *r->materials_flip_v);
    bool read = (l.textures && r->materials_flip_v) || POD_FAIL_MEMORY(&r->file);
    for (uint32_t i = 0; read && i < r->materials.count; i++)
        read = read_material(&l, i);
    sward_free(l.textures);
    return read;
}
