/* A game that adopts its user's locale, and then reads the level on stdin and writes it again.
 * stdout: 0.5 as the locale prints it, and then the level as .sward. */
#include <locale.h>
#include <stdio.h>

#include "lib/formats/level/level.h"
#include "lib/formats/level/sward_file.h"

int main(void) {
    static char text[1 << 16];
    const size_t size = fread(text, 1, sizeof text, stdin);
    const sward_level_options options = sward_level_defaults();
    sward_document document;
    sward_buffer out = {0};
    sward_error error = {"", "the locale is not there"};
    if (!setlocale(LC_ALL, "") || !sward_document_read(text, size, &options, &document, &error)) {
        fprintf(stderr, "%s\n", error.cause);
        return 1;
    }
    sward_document_write(&document, &out);
    printf("%.1f\n%s", 0.5, out.failed ? "" : out.items);
    sward_buffer_destroy(&out);
    sward_document_destroy(&document);
    return 0;
}
