#include "platform/listing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES_A_STEP = 256 };

static bool add(listing *l, const char *name, uint64_t size, bool is_folder) {
    sward_buffer_add(&l->names, name, strlen(name) + 1);
    return (!l->names.failed && SWARD_PUSH(l->files, (listed_file){NULL, size, is_folder})) ||
           PROBLEM_MEMORY(&l->job.why);
}

static bool add_drives(listing *l) {
    uint32_t drives = *path_name(l->folder.text) ? 0 : disk_drives();
    for (char name[] = "A:/"; drives; drives >>= 1, name[0]++)
        if (drives & 1 && strcmp(name, l->folder.text) != 0 && !add(l, name, 0, true))
            return false;
    return true;
}

/* Pipes and devices are left out, since reading one may never end. */
static step_result read_some(void *data) {
    listing *l = data;
    l->stream = l->stream ? l->stream : disk_list(l->folder.text);
    if (!l->stream)
        return step_done_if(
            PROBLEM(&l->job.why, "This folder cannot be opened: %s", disk_cause(errno)));
    for (size_t i = 0; i < NAMES_A_STEP; i++) {
        path name;
        bool is_hidden = false;
        disk_facts facts;
        if (!disk_list_next(l->stream, &name, &is_hidden))
            return step_done_if(add_drives(l));
        const path whole = path_join(l->folder.text, name.text);
        if (is_hidden || disk_facts_of(whole.text, &facts) ||
            (facts.kind != DISK_PLAIN && facts.kind != DISK_FOLDER))
            continue;
        if (!add(l, name.text, facts.stamp.size, facts.kind == DISK_FOLDER))
            return STEP_FAILED;
    }
    return STEP_AGAIN;
}

static int compare(const void *first, const void *second) {
    const listed_file *a = first;
    const listed_file *b = second;
    if (a->is_folder != b->is_folder)
        return a->is_folder ? -1 : 1;
    const int order = path_compare_naturally(a->name, b->name);
    return order ? order : strcmp(a->name, b->name);
}

static step_result sort(void *data) {
    listing *l = data;
    const char *name = l->names.items;
    for (size_t i = 0; i < l->files.count; i++, name += strlen(name) + 1)
        l->files.items[i].name = name;
    if (l->files.count)
        qsort(l->files.items, l->files.count, sizeof *l->files.items, compare);
    return STEP_DONE;
}

static void destroy(void *data) {
    listing *l = data;
    disk_list_end(l->stream);
    sward_free(l->files.items);
    sward_buffer_destroy(&l->names);
}

listing *listing_start(const char *folder, job_queue *jobs) {
    static const job_type type = {
        sizeof(listing), {{ON_WORKER, read_some}, {ON_WORKER, sort}}, destroy};
    listing *l = job_create(&type);
    if (l) {
        l->folder = path_of(folder);
        job_start(&l->job, jobs);
    }
    return l;
}
