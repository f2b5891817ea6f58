#include "app/bundle.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "scenes/output.h"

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

static bool list_outputs(const bundle *b, file_output *outputs, problem *why) {
    for (const bundle_part *part = b->parts; part; part = part->next) {
        const path side = path_of_part(b, part);
        if (strcmp(path_name(side.text), part->name) != 0)
            return PROBLEM(why, "%s: the path is too long to put %s beside it", b->file,
                           part->name);
        *outputs++ = (file_output){side, &part->content};
    }
    *outputs = (file_output){path_of(b->file), &b->content};
    return true;
}

bool bundle_write(const workbench *w, const bundle *b, problem *why) {
    size_t count = 1;
    for (const bundle_part *part = b->parts; part; part = part->next)
        count++;
    file_output *outputs = sward_alloc(count, sizeof *outputs);
    const bool written = (outputs || PROBLEM_MEMORY(why)) && list_outputs(b, outputs, why) &&
                         output_write_all(&w->stage, outputs, count, why);
    sward_free(outputs);
    return written;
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
