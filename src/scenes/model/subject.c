#include "scenes/model/subject.h"

#include "import/model_file.h"

static void note_file(void *user, const char *name) {
    watcher_add(&((stage *)user)->watcher, name, stage_tag(PART_MODEL));
}

static void warn(void *user, const char *text) {
    stage_tell(user, false, "%s", text);
}

bool subject_bake_file(stage *s, const char *file, const sward_buffer *content, sward_model *model,
                       problem *why) {
    return model_file_read(file, content, &(model_reading){note_file, warn, s, stage_flips(s)},
                           model, why);
}
