/* How the library reports failure. It never prints and never exits. */
#ifndef SWARD_ERROR_H
#define SWARD_ERROR_H

#ifdef __cplusplus
extern "C" {
#endif

/* Filled in by a function that returns false, and meaningless after one that returns true. Pass
 * null to do without. Both are terminated strings, for people to read: their wording may change. */
typedef struct sward_error {
    char place[48];  /* "LINE:COLUMN", "byte N", "pixel X,Y", or empty */
    char cause[464]; /* one line of plain English */
} sward_error;

#ifdef __cplusplus
}
#endif
#endif
