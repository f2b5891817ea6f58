// What every shader can read.
#ifndef LIB_FRAME
#define LIB_FRAME

uniform FINE float u_time;      // seconds
uniform FINE vec2 u_resolution; // pixels
uniform FINE vec2 u_pointer;    // pixels from the bottom left, as gl_FragCoord is

const float TAU = 6.2831853;

#endif
