/* How a number lies along its slider. */
#ifndef UI_SLIDER_H
#define UI_SLIDER_H

#include "settings/setting.h"

/* False if its range is too wide to slide over, so that it can only be typed. */
bool slider_suits(const setting *s);

/* 0 at the left end to 1 at the right. */
double slider_share(const setting *s, double value);

/* The value there, rounded to one that a person would type. */
double slider_value(const setting *s, double share);

#endif
