#include "platform/path.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

path path_of(const char *text) {
    path out;
    snprintf(out.text, sizeof out.text, "%s", text ? text : "");
    return out;
}

path path_join(const char *folder, const char *name) {
    path out = path_of(folder);
    const size_t length = strlen(out.text);
    const bool needs_slash = length && out.text[length - 1] != '/';
    snprintf(out.text + length, sizeof out.text - length, "%s%s", needs_slash ? "/" : "", name);
    return out;
}

path path_folder(const char *text) {
    path out = path_of(text);
    char *slash = strrchr(out.text, '/');
    if (!slash)
        return path_of(".");
    slash[slash == out.text] = '\0';
    return out;
}

const char *path_name(const char *text) {
    const char *slash = strrchr(text, '/');
    return slash ? slash + 1 : text;
}

const char *path_extension(const char *text) {
    const char *dot = strrchr(path_name(text), '.');
    return dot ? dot : text + strlen(text);
}

path path_stem(const char *text) {
    path out = path_of(text);
    out.text[path_extension(out.text) - out.text] = '\0';
    return out;
}

bool path_has_extension(const char *text, const char *extension) {
    return !strcasecmp(path_extension(text), extension);
}

bool path_has_any_extension(const char *text, const char *const *extensions) {
    while (*extensions && !path_has_extension(text, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool path_is_image(const char *text) {
    static const char *const extensions[] = {
        ".png", ".jpg", ".jpeg", ".bmp",  ".tga", ".gif",  ".psd", ".hdr",  ".pic", ".pnm", ".pgm",
        ".ppm", ".pvr", ".ktx",  ".jfif", ".jpe", ".webp", ".tif", ".tiff", ".exr", NULL};
    return path_has_any_extension(text, extensions);
}

bool path_is_foreign_image(const char *text) {
    static const char *const extensions[] = {".avif", ".dds",  ".heic", ".jp2",
                                             ".jxl",  ".ktx2", ".qoi",  NULL};
    return path_has_any_extension(text, extensions);
}

static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t a_digits = strspn(*a, "0123456789");
    const size_t b_digits = strspn(*b, "0123456789");
    if (a_digits != b_digits)
        return a_digits < b_digits ? -1 : 1;
    const int order = strncmp(*a, *b, a_digits);
    *a += a_digits;
    *b += b_digits;
    return order;
}

int path_compare_naturally(const char *a, const char *b) {
    while (*a || *b) {
        const int order = isdigit((unsigned char)*a) && isdigit((unsigned char)*b)
                              ? compare_numbers(&a, &b)
                              : tolower((unsigned char)*a++) - tolower((unsigned char)*b++);
        if (order)
            return order;
    }
    return 0;
}
