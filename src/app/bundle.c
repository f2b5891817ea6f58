#include "app/bundle.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "app/output.h"

/* Two stems and a number must fit in the 255 bytes that file systems allow. */
enum { STEM_SIZE = 112 };

typedef struct stem {
    char text[STEM_SIZE];
} stem;

/* With '_' for whatever could be taken for syntax. */
static stem stem_of(const char *file) {
    const char *name = path_name(file);
    size_t length = (size_t)(path_extension(name) - name);
    if (length >= STEM_SIZE)
        for (length = STEM_SIZE - 1; length && ((uint8_t)name[length] & 0xc0) == 0x80;)
            length--; /* to the start of a UTF-8 character */
    stem out = {"_"};
    for (size_t i = 0; i < length; i++) {
        const uint8_t c = (uint8_t)name[i];
        out.text[i] = (char)(c >= 0x80 || isalnum(c) || (i && strchr("-.", c)) ? name[i] : '_');
    }
    return out;
}

/* Some file systems ignore case. */
static bool is_taken(const bundle *b, const char *name) {
    for (const bundle_part *part = b->parts; part; part = part->next)
        if (!strcasecmp(part->name, name))
            return true;
    return false;
}

static void choose_name(const bundle *b, const char *source, const char *extension,
                        char name[BUNDLE_NAME_SIZE]) {
    const char *after_backslash = source ? strrchr(source, '\\') : NULL;
    const stem first = stem_of(b->file);
    const stem second =
        source ? stem_of(after_backslash ? after_backslash + 1 : source) : (stem){""};
    char both[2 * STEM_SIZE];
    snprintf(both, sizeof both, "%s%s%s", first.text, source ? "-" : "", second.text);
    snprintf(name, BUNDLE_NAME_SIZE, "%s%s", both, extension);
    for (size_t number = 2; is_taken(b, name); number++)
        snprintf(name, BUNDLE_NAME_SIZE, "%s-%zu%s", both, number, extension);
}

bundle_part *bundle_add(bundle *b, const char *source, const char *extension) {
    bundle_part *part = sward_alloc(1, sizeof *part);
    if (!part)
        return NULL;
    choose_name(b, source, extension, part->name);
    bundle_part **end = &b->parts;
    while (*end)
        end = &(*end)->next;
    return *end = part;
}

static path path_of_part(const bundle *b, const bundle_part *part) {
    const path folder = path_folder(b->file);
    return path_join(path_name(b->file) == b->file ? "" : folder.text, part->name);
}

static bool check_names(const workbench *w, const bundle *b, problem *why) {
    if (!output_check(w, b->file, why))
        return false;
    for (const bundle_part *part = b->parts; part; part = part->next) {
        const path side = path_of_part(b, part);
        if (strcmp(path_name(side.text), part->name) != 0)
            return PROBLEM(why, "%s: the path is too long to put %s beside it", b->file,
                           part->name);
        if (!output_check(w, side.text, why))
            return false;
    }
    return true;
}

bool bundle_write(const workbench *w, const bundle *b, problem *why) {
    if (!check_names(w, b, why))
        return false;
    for (const bundle_part *part = b->parts; part; part = part->next) {
        const path side = path_of_part(b, part);
        if (!output_write(w, side.text, &part->content, why))
            return false;
    }
    return output_write(w, b->file, &b->content, why);
}

void bundle_destroy(bundle *b) {
    while (b->parts) {
        bundle_part *part = b->parts;
        b->parts = part->next;
        sward_buffer_destroy(&part->content);
        sward_free(part);
    }
    sward_buffer_destroy(&b->content);
}
