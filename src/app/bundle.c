#include "app/bundle.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"
#include "scenes/output.h"

/* Two stems and a number must fit in the 255 bytes that file systems allow. */
enum { STEM_SIZE = 112 };

typedef struct stem {
    char text[STEM_SIZE];
} stem;

/* With '_' for whatever could be taken for syntax. */
static stem stem_of(const char *file) {
    path printable = path_of(path_name(file));
    sward_make_printable(printable.text);
    const char *name = printable.text;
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

/* How often the name was asked for before, or SWARD_NONE when memory runs out. Some file systems
 * ignore case. */
static uint32_t ask_for(bundle *b, const char *name) {
    char lower[BUNDLE_NAME_SIZE];
    size_t length = 0;
    for (; name[length]; length++)
        lower[length] = (char)tolower((unsigned char)name[length]);
    uint32_t *times = sward_lookup_add(&b->names, lower, length);
    if (!times)
        return SWARD_NONE;
    *times = *times == SWARD_NONE ? 0 : *times + 1;
    return *times;
}

static bool choose_name(bundle *b, const char *source, const char *extension,
                        char name[BUNDLE_NAME_SIZE]) {
    const char *after_backslash = source ? strrchr(source, '\\') : NULL;
    const stem first = stem_of(b->file);
    const stem second =
        source ? stem_of(after_backslash ? after_backslash + 1 : source) : (stem){""};
    char both[2 * STEM_SIZE];
    snprintf(both, sizeof both, "%s%s%s", first.text, source ? "-" : "", second.text);
    for (;;) {
        snprintf(name, BUNDLE_NAME_SIZE, "%s%s", both, extension);
        uint32_t times = ask_for(b, name);
        if (times && times != SWARD_NONE) {
            snprintf(name, BUNDLE_NAME_SIZE, "%s-%lu%s", both, (unsigned long)times + 1, extension);
            times = ask_for(b, name);
        }
        if (!times || times == SWARD_NONE)
            return !times;
    }
}

bundle_part *bundle_add(bundle *b, const char *source, const char *extension) {
    bundle_part *part = sward_alloc(1, sizeof *part);
    if (!part || !choose_name(b, source, extension, part->name)) {
        sward_free(part);
        return NULL;
    }
    *(b->last ? &b->last->next : &b->parts) = part;
    return b->last = part;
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
        *outputs++ = (file_output){side, .content = &part->content};
    }
    *outputs = (file_output){path_of(b->file), .content = &b->content};
    return true;
}

bool bundle_write(workbench *w, const bundle *b, problem *why) {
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
    b->last = NULL;
    sward_lookup_destroy(&b->names);
    sward_buffer_destroy(&b->content);
}
