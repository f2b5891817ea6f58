/* What people call settings, and the groups that they are shown in. */
#ifndef SETTINGS_LABELS_H
#define SETTINGS_LABELS_H

#include "settings/setting.h"

/* One with no name is a heading, whose group runs to the next. A list ends with a zeroed one. */
typedef struct setting_entry {
    const char *label, *name;
} setting_entry;

typedef struct label_text {
    char text[128];
} label_text;

/* Null if the list, which may be null, lacks that name. */
const setting_entry *setting_entry_named(const setting_entry *entries, const char *name);

/* The list's label, or else one that is made from its name. */
label_text setting_label(const setting_entry *entries, const setting *s);

/* "u_rimLight2" and "fx.rim_light_2" give "Rim light 2". */
label_text label_from_name(const char *name);

#endif
