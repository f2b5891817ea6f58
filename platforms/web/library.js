// Linked into the program, in place of emscripten's own functions, and of those that mk/web.mk renames.
mergeInto(LibraryManager.library, {
  // A third pixel to the point would more than double the work, for little that can be seen.
  emscripten_get_device_pixel_ratio: function () {
    return Math.min(devicePixelRatio, 2);
  },

  // The browser has the tables of iconv and utf8proc already, and they would add 170 KB to the download.
  $textDecoders: [],
  browser_iconv_open__deps: ["$textDecoders"],
  browser_iconv_open: function (to, from) {
    const name = UTF8ToString(from);
    const decode = (bytes) => {
      const words = new Uint32Array((name === "UTF-32BE" ? bytes.slice().reverse() : bytes.slice()).buffer);
      if (name === "UTF-32BE") words.reverse();
      return String.fromCodePoint(...words.map((code) => (code > 0x10ffff ? 0xfffd : code)));
    };
    return textDecoders.push(name.startsWith("UTF-32") ? { decode } : new TextDecoder(name, { ignoreBOM: true }));
  },
  browser_iconv__deps: ["$textDecoders"],
  browser_iconv: function (converter, from, left, to, room) {
    const start = HEAPU32[from >> 2];
    const count = Math.min(HEAPU32[left >> 2], HEAPU32[room >> 2] >> 2);
    const stream = count < HEAPU32[left >> 2];
    const text = textDecoders[converter - 1].decode(HEAPU8.subarray(start, start + count), { stream });
    const { written } = new TextEncoder().encodeInto(text, HEAPU8.subarray(HEAPU32[to >> 2]));
    HEAPU32[from >> 2] += count;
    HEAPU32[left >> 2] -= count;
    HEAPU32[to >> 2] += written;
    HEAPU32[room >> 2] -= written;
    return 0;
  },
  browser_iconv_close__deps: ["$textDecoders"],
  browser_iconv_close: function () {
    textDecoders.pop();
    return 0;
  },

  // With the one set of options that sward asks for: in lower case, and with no accents.
  browser_decompose_char: function (code, parts, room) {
    const letters = [...String.fromCodePoint(code).toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")];
    HEAP32.set(letters.slice(0, room).map((letter) => letter.codePointAt(0)), parts >> 2);
    return letters.length;
  },
});
