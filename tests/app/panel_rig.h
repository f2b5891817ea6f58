/* Finding the panel's controls, as a user would. */
#ifndef TESTS_APP_PANEL_RIG_H
#define TESTS_APP_PANEL_RIG_H

#include "touch.h"

/* Opens the panel, and scrolls it until all of that control is in sight. */
ui_control reach(rig *r, const char *label);

/* Reaches it, and then taps or clicks it, as the panel is laid out for fingers or a mouse. */
void use(rig *r, const char *label);

void type_text(rig *r, const char *text);

/* Drags a file onto that control. */
void drop_on(rig *r, const char *label, const char *file);

#endif
