#include "lib/base/path.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/name.h"

#ifdef _WIN32
#define SLASHES "/\\"
#define HAS_DRIVES true
#else
#define SLASHES "/"
#define HAS_DRIVES false
#endif

static bool is_slash(char c) {
    return c == '/' || (HAS_DRIVES && c == '\\');
}

static void turn_slashes(char *text) {
    for (; HAS_DRIVES && *text; text++)
        if (is_slash(*text))
            *text = '/';
}

sward_path sward_path_of(const char *text) {
    sward_path out;
    snprintf(out.text, sizeof out.text, "%s", text ? text : "");
    turn_slashes(out.text);
    return out;
}

size_t sward_path_root_length(const char *text) {
    size_t length = 0;
    if (HAS_DRIVES && sward_lower(text[0]) >= 'a' && sward_lower(text[0]) <= 'z' &&
        text[1] == ':') {
        length = 2;
    } else if (HAS_DRIVES && is_slash(text[0]) && is_slash(text[1])) {
        length = 2 + strcspn(text + 2, SLASHES);
        length += text[length] ? 1 + strcspn(text + length + 1, SLASHES) : 0;
    }
    return length + is_slash(text[length]);
}

bool sward_path_has_folder(const char *text) {
    return sward_path_name(text) != text;
}

bool sward_path_is_cut(const sward_path *path) {
    return strlen(path->text) == SWARD_PATH_SIZE - 1;
}

sward_path sward_path_join(const char *folder, const char *name) {
    sward_path out = sward_path_of(folder);
    const size_t length = strlen(out.text);
    const bool is_bare_drive = length == 2 && sward_path_root_length(out.text) == 2;
    const bool needs_slash = length && out.text[length - 1] != '/' && !is_bare_drive;
    snprintf(out.text + length, sizeof out.text - length, "%s%s", needs_slash ? "/" : "", name);
    turn_slashes(out.text + length);
    return out;
}

sward_path sward_path_from(const char *folder, const char *name) {
    const size_t root = sward_path_root_length(name);
    if (root <= strlen("C:/"))
        return sward_path_join(root ? "" : folder, name);
    const sward_path whole[2] = {sward_path_join(name, ""), sward_path_join(folder, "")};
    if (!sward_same_in_any_case(whole[0].text, whole[1].text, root + !is_slash(name[root - 1])))
        return sward_path_join("(a share, which is not followed without a drive letter)", name + 2);
    return sward_path_of(name);
}

sward_path sward_path_tidy(const char *text) {
    const size_t root = sward_path_root_length(text);
    sward_path out = sward_path_of(text);
    if (root < sizeof out.text)
        out.text[root] = '\0';
    text += root;
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, SLASHES);
        sward_path part;
        snprintf(part.text, sizeof part.text, "%.*s", (int)length, text);
        const char *last = sward_path_name(out.text);
        const size_t start = (size_t)(last - out.text);
        if (!strcmp(part.text, "..") && *last && strcmp(last, "..") != 0)
            out.text[start > root ? start - 1 : start] = '\0';
        else if (length && strcmp(part.text, ".") != 0)
            out = sward_path_join(out.text, part.text);
    }
    return out.text[0] ? out : sward_path_of(".");
}

sward_path sward_path_folder(const char *text) {
    sward_path out = sward_path_of(text);
    const size_t start = (size_t)(sward_path_name(out.text) - out.text);
    if (!start)
        return sward_path_of(".");
    out.text[start > sward_path_root_length(out.text) ? start - 1 : start] = '\0';
    return out;
}

const char *sward_path_name(const char *text) {
    const char *start = text + sward_path_root_length(text);
    const char *name = start + strlen(start);
    while (name > start && !is_slash(name[-1]))
        name--;
    return name;
}

const char *sward_path_extension(const char *text) {
    const char *dot = strrchr(sward_path_name(text), '.');
    return dot ? dot : text + strlen(text);
}

sward_path sward_path_stem(const char *text) {
    sward_path out = sward_path_of(text);
    out.text[sward_path_extension(out.text) - out.text] = '\0';
    return out;
}

bool sward_path_has_extension(const char *text, const char *extension) {
    return sward_same_in_any_case(sward_path_extension(text), extension, SWARD_PATH_SIZE);
}

bool sward_path_has_any_extension(const char *text, const char *const *extensions) {
    while (*extensions && !sward_path_has_extension(text, *extensions))
        extensions++;
    return *extensions != NULL;
}

bool sward_path_is_image(const char *text) {
    static const char *const extensions[] = {".png", ".jpg",  ".jpeg", ".bmp",  ".tga", ".gif",
                                             ".psd", ".hdr",  ".pic",  ".pnm",  ".pgm", ".ppm",
                                             ".pvr", ".ktx",  ".ktx2", ".jfif", ".jpe", ".webp",
                                             ".tif", ".tiff", ".exr",  ".astc", NULL};
    return sward_path_has_any_extension(text, extensions);
}

bool sward_path_is_foreign_image(const char *text) {
    static const char *const extensions[] = {".avif", ".dds",   ".heic", ".jp2",
                                             ".jxl",  ".basis", ".qoi",  NULL};
    return sward_path_has_any_extension(text, extensions);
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

int sward_path_compare_naturally(const char *a, const char *b) {
    while (*a || *b) {
        const int order = isdigit((unsigned char)*a) && isdigit((unsigned char)*b)
                              ? compare_numbers(&a, &b)
                              : (unsigned char)sward_lower(*a++) - (unsigned char)sward_lower(*b++);
        if (order)
            return order;
    }
    return 0;
}
