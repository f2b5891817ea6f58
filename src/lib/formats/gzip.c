#include "lib/formats/gzip.h"

#include <limits.h>
#include <stdint.h>

#include "lib/formats/zlib_memory.h"

enum { EITHER_WRAPPER = 32, PIECE = 1 << 14 };

bool sward_inflate(const void *data, size_t size, const char *noun, size_t most, sward_buffer *out,
                   sward_error *error) {
    *out = (sward_buffer){0};
    z_stream stream = SWARD_Z_STREAM;
    stream.next_in = data;
    stream.avail_in = size < UINT_MAX ? (uInt)size : UINT_MAX;
    int status = inflateInit2(&stream, MAX_WBITS + EITHER_WRAPPER);
    while (status == Z_OK && !out->failed && out->count <= most) {
        uint8_t piece[PIECE];
        stream.next_out = piece;
        stream.avail_out = PIECE;
        status = inflate(&stream, Z_NO_FLUSH);
        sward_buffer_add(out, piece, PIECE - stream.avail_out);
    }
    const size_t reached = stream.total_in;
    inflateEnd(&stream);
    if (out->failed || status == Z_MEM_ERROR)
        return SWARD_FAIL_MEMORY(error);
    if (out->count > most)
        return SWARD_FAIL_AT_BYTE(error, reached, "the %s data unpacks to over %zu bytes", noun,
                                  most);
    return status == Z_STREAM_END ||
           SWARD_FAIL_AT_BYTE(error, reached, "the %s data %s", noun,
                              status == Z_BUF_ERROR ? "ends early" : "is damaged");
}
