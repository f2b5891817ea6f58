#include "import/mtl.h"

#include <stdio.h>
#include <string.h>

#include "lib/formats/text.h"

#define BLENDER_MARK "# Blender"
#define SWARD_MARK "# Colours are in linear light."
#define MOST_SHININESS 1000.0F

enum { ILLUM_UNLIT = 0, ILLUM_MIRROR = 3, ILLUM_GLASS = 6 };

obj_author obj_author_of(const sward_buffer *text) {
    return !strncmp(text->items, BLENDER_MARK, strlen(BLENDER_MARK)) ? OBJ_BY_BLENDER
           : !strncmp(text->items, SWARD_MARK, strlen(SWARD_MARK))   ? OBJ_BY_SWARD
                                                                     : OBJ_BY_ANYONE;
}

static bool add_file(mtl_library *library, sward_buffer text) {
    if (!sward_text_decode_in_place(&text) || !SWARD_PUSH(library->files, text)) {
        sward_buffer_destroy(&text);
        return false;
    }
    const obj_author author = obj_author_of(&text);
    line_reader lines = lines_of(&text);
    for (span line; lines_next(&lines, &line);) {
        if (!span_is(span_take_word(&line), "newmtl"))
            continue;
        const path name = span_name(line);
        uint32_t *index = sward_lookup_add(&library->by_name, name.text, strlen(name.text));
        if (!index || !SWARD_PUSH(library->entries, (mtl_entry){lines, author}))
            return false;
        *index = (uint32_t)library->entries.count - 1;
    }
    return true;
}

typedef struct library_reader {
    const char *file;
    const sward_model_host *host;
    mtl_library *library;
    bool has_memory;
    sward_lookup found; /* whether each name that was tried is a file */
} library_reader;

/* Each name is read once, however often it is given. */
static bool try_file(library_reader *r, const char *name) {
    uint32_t *is_found = sward_lookup_add(&r->found, name, strlen(name));
    r->has_memory &= is_found != NULL;
    if (!is_found || *is_found != SWARD_NONE)
        return is_found && *is_found;
    sward_side_file file;
    *is_found = sward_host_read(r->host, name, SWARD_SIDE_MATERIALS, &file);
    if (*is_found)
        r->has_memory &= add_file(r->library, file.content);
    return *is_found;
}

/* The line is one name with spaces in it, or several names. Failing those, the files may have been
 * renamed together. */
static void read_named(library_reader *r, span line) {
    const path whole = span_name(line);
    if (try_file(r, whole.text))
        return;
    bool is_found = false;
    for (span word; strchr(whole.text, ' ') && span_length(word = span_take_word(&line));) {
        const path name = span_name(word);
        is_found |= path_has_extension(name.text, ".mtl") && try_file(r, name.text);
    }
    path own;
    snprintf(own.text, sizeof own.text, "%.1000s.mtl", path_stem(path_name(r->file)).text);
    if (is_found || (strcmp(own.text, whole.text) != 0 && try_file(r, own.text)))
        return;
    r->library->lacks_a_file = true;
    sward_host_warn(r->host, "the materials are plain, since '%s' was not found",
                    sward_name_of(whole.text).text);
}

bool mtl_library_read(const char *file, const sward_buffer *obj, const sward_model_host *host,
                      mtl_library *library) {
    library_reader r = {file, host, library, .has_memory = true};
    line_reader lines = lines_of(obj);
    path previous = path_of(NULL); /* some files name it again for each object */
    for (span line; r.has_memory && lines_next(&lines, &line);) {
        if (!span_is(span_take_word(&line), "mtllib"))
            continue;
        const path name = span_name(line);
        if (strcmp(name.text, previous.text) != 0)
            read_named(&r, line);
        previous = name;
    }
    sward_lookup_destroy(&r.found);
    return r.has_memory;
}

void mtl_library_destroy(mtl_library *library) {
    for (size_t i = 0; i < library->files.count; i++)
        sward_buffer_destroy(&library->files.items[i]);
    sward_free(library->files.items);
    sward_free(library->entries.items);
    sward_lookup_destroy(&library->by_name);
    *library = (mtl_library){0};
}

typedef struct material_reader {
    look *look;
    sward_losses *left_out;
    obj_author author;
    float ambient, illumination, roughness, metal, opacity, transparency; /* NAN until given */
    span maps[LOOK_LAYERS];
} material_reader;

static size_t take_numbers(span *line, float *values, size_t most) {
    size_t count = 0;
    while (count < most && span_take_number(line, &values[count]))
        count++;
    return count;
}

static void take_colour(span *line, float colour[3]) {
    if (take_numbers(line, colour, 3) == 1)
        colour[1] = colour[2] = colour[0];
}

static void note_map(material_reader *r, span keyword, span line) {
    static const struct {
        const char *keyword;
        look_layer layer;
        bool is_only_blenders;
    } maps[] = {
        {"map_Kd", LOOK_COLOUR, false},    {"map_d", LOOK_OPACITY, false},
        {"map_Ke", LOOK_EMISSION, false},  {"map_emissive", LOOK_EMISSION, false},
        {"map_Bump", LOOK_BUMP, false},    {"bump", LOOK_BUMP, false},
        {"norm", LOOK_BUMP, false},        {"map_Kn", LOOK_BUMP, false},
        {"map_Pr", LOOK_ROUGHNESS, false}, {"map_Ns", LOOK_ROUGHNESS, true},
        {"map_Pm", LOOK_METAL, false},     {"map_refl", LOOK_METAL, true},
        {"refl", LOOK_METAL, true},
    };
    for (size_t i = 0; i < SWARD_COUNT(maps); i++)
        if (span_is(keyword, maps[i].keyword) &&
            (r->author == OBJ_BY_BLENDER || !maps[i].is_only_blenders)) {
            r->maps[maps[i].layer] = line;
            return;
        }
    const span prefix = {keyword.at, span_length(keyword) > 4 ? keyword.at + 4 : keyword.at};
    if (span_is(prefix, "map_") || span_is(keyword, "disp") || span_is(keyword, "decal") ||
        span_is(keyword, "refl"))
        sward_losses_add(r->left_out, "%s maps", sward_name_of(span_name(keyword).text).text);
}

/* A grey one is what roughness gives anyway. */
static void note_specular(material_reader *r, span line) {
    float colour[3] = {0};
    take_colour(&line, colour);
    sward_losses_add_if(r->left_out, colour[0] != colour[1] || colour[1] != colour[2],
                        "specular colours");
}

static void read_statement(material_reader *r, span keyword, span line) {
    sward_model_material *material = &r->look->material;
    const struct {
        const char *keyword;
        float *value;
    } numbers[] = {{"Ka", &r->ambient}, {"illum", &r->illumination}, {"Pr", &r->roughness},
                   {"Pm", &r->metal},   {"d", &r->opacity},          {"Tr", &r->transparency}};
    for (size_t i = 0; i < SWARD_COUNT(numbers); i++)
        if (span_is(keyword, numbers[i].keyword))
            span_take_number(&line, numbers[i].value);
    float shininess = 0;
    if (span_is(keyword, "Kd"))
        take_colour(&line, material->colour);
    else if (span_is(keyword, "Ke"))
        take_colour(&line, material->emission);
    else if (span_is(keyword, "Ks"))
        note_specular(r, line);
    else if (span_is(keyword, "Ns") && span_take_number(&line, &shininess))
        material->roughness = 1 - sqrtf(fmaxf(shininess, 0) / MOST_SHININESS);
    else
        note_map(r, keyword, line);
}

/* Takes the options from the line, and leaves the file's name. */
static void take_options(span *line, sward_map *map, float *bump) {
    static const char *const with_a_word[] = {"-blendu",  "-blendv", "-cc",
                                              "-imfchan", "-type",   "-colorspace"};
    float scale[3] = {1, 1, 1};
    float move[3] = {0};
    float unused[3];
    for (span rest = *line, word; span_length(word = span_take_word(&rest)) && *word.at == '-';
         *line = rest) {
        float *values = span_is(word, "-s") ? scale : span_is(word, "-o") ? move : unused;
        size_t taken = span_is(word, "-bm") ? take_numbers(&rest, bump, 1)
                                            : take_numbers(&rest, values, SWARD_COUNT(unused));
        for (size_t i = 0; i < SWARD_COUNT(with_a_word); i++)
            if (span_is(word, with_a_word[i]))
                taken = span_length(span_take_word(&rest));
        if (span_is(word, "-clamp"))
            map->wrap[0] = map->wrap[1] =
                span_is(span_take_word(&rest), "on") ? SWARD_WRAP_CLAMP : SWARD_WRAP_REPEAT;
        else if (!taken)
            break;
    }
    look_place_map(map, scale, 0, move);
}

static bool load_maps(material_reader *r, const sward_model_host *host, sward_model *model) {
    for (look_layer i = 0; i < LOOK_LAYERS; i++) {
        float unused = 0;
        if (!r->maps[i].at)
            continue;
        take_options(&r->maps[i], &r->look->layers[i],
                     i == LOOK_BUMP ? &r->look->material.bump : &unused);
        const path name = span_name(r->maps[i]);
        if (name.text[0] && !look_load(r->look, i, name.text, host, model))
            return false;
    }
    return true;
}

static void settle(const material_reader *r, const sward_model_host *host) {
    sward_model_material *material = &r->look->material;
    float *colour = material->colour;
    float *emission = material->emission;

    /* Exporters leave a grey or a black that the picture was meant to replace. */
    const bool is_grey = colour[0] == colour[1] && colour[1] == colour[2];
    const bool is_replaced = r->author == OBJ_BY_BLENDER || (r->author == OBJ_BY_ANYONE && is_grey);
    if (r->look->layers[LOOK_COLOUR].image != SWARD_NONE && is_replaced)
        colour[0] = colour[1] = colour[2] = 1;
    if (r->look->layers[LOOK_EMISSION].image != SWARD_NONE && r->author != OBJ_BY_SWARD &&
        emission[0] + emission[1] + emission[2] <= 0)
        emission[0] = emission[1] = emission[2] = 1;

    /* Exporters disagree on which end is clear, and nobody means a material to be invisible. */
    colour[3] = !isnan(r->opacity) ? r->opacity : !isnan(r->transparency) ? 1 - r->transparency : 1;
    if (colour[3] <= 0 && r->author != OBJ_BY_SWARD) {
        colour[3] = 1;
        sward_host_warn(host, "the material '%s' is drawn solid, though its %s would hide it",
                        sward_name_of(material->name).text, isnan(r->opacity) ? "Tr" : "d");
    }
    material->is_unlit = r->author == OBJ_BY_SWARD && r->illumination == ILLUM_UNLIT;
    if (!isnan(r->roughness))
        material->roughness = r->roughness;
    if (!isnan(r->metal))
        material->metal = r->metal;
    else if (r->author == OBJ_BY_BLENDER && !isnan(r->ambient) &&
             (r->illumination == ILLUM_MIRROR || r->illumination == ILLUM_GLASS))
        material->metal = r->ambient;
}

bool mtl_look(const mtl_library *library, const char *name, const sward_model_host *host,
              sward_model *model, look *found) {
    *found = look_defaults();
    found->material.name = sward_model_string(model, name);
    const uint32_t index = sward_lookup_get(&library->by_name, name, strlen(name));
    const mtl_entry *entry = index == SWARD_NONE ? NULL : &library->entries.items[index];
    if (!entry) {
        if (library->files.count && !library->lacks_a_file && strcmp(name, "(null)") != 0)
            sward_host_warn(host, "the material '%s' is plain, since no MTL file has it",
                            sward_name_of(name).text);
        return true;
    }
    material_reader r = {found, &model->left_out, entry->author, NAN, NAN, NAN, NAN, NAN, NAN,
                         {{0}}};

    line_reader lines = entry->lines;
    for (span line, word;
         lines_next(&lines, &line) && !span_is(word = span_take_word(&line), "newmtl");)
        read_statement(&r, word, line);
    if (!load_maps(&r, host, model))
        return false;
    settle(&r, host);
    return true;
}
