#include "platform/listing.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { NAMES_A_STEP = 256 };

/* Pipes and devices are left out, since reading one may never end. */
static step_result read_some(void *data) {
    listing *l = data;
    l->stream = l->stream ? l->stream : opendir(l->folder.text);
    if (!l->stream)
        return step_done_if(
            PROBLEM(&l->job.why, "This folder cannot be opened: %s", strerror(errno)));
    for (size_t i = 0; i < NAMES_A_STEP; i++) {
        const struct dirent *entry = readdir(l->stream);
        struct stat facts;
        if (!entry)
            return STEP_DONE;
        if (entry->d_name[0] == '.' || fstatat(dirfd(l->stream), entry->d_name, &facts, 0) != 0 ||
            !(S_ISREG(facts.st_mode) || S_ISDIR(facts.st_mode)))
            continue;
        sward_buffer_add(&l->names, entry->d_name, strlen(entry->d_name) + 1);
        if (l->names.failed || !SWARD_PUSH(l->files, (listed_file){NULL, (uint64_t)facts.st_size,
                                                                   S_ISDIR(facts.st_mode)}))
            return step_done_if(PROBLEM_MEMORY(&l->job.why));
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
    if (l->stream)
        closedir(l->stream);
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
