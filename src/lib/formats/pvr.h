/* The first number in a PVR 3 file. */
#ifndef SWARD_FORMATS_PVR_H
#define SWARD_FORMATS_PVR_H

enum { SWARD_PVR_MAGIC = 0x03525650, SWARD_PVR_SWAPPED_MAGIC = 0x50565203 };

#endif
