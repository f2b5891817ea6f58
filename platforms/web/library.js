// Linked into the program, in place of emscripten's own functions, and of those that mk/web.mk renames.
mergeInto(LibraryManager.library, {
  // A third pixel to the point would more than double the work, for little that can be seen.
  emscripten_get_device_pixel_ratio: function () {
    return Math.min(devicePixelRatio, 2);
  },

  // The browser has the tables of utf8proc already, and they would add to the download.
  // With the one set of options that sward asks for: in lower case, and with no accents.
  browser_decompose_char: function (code, parts, room) {
    const letters = [...String.fromCodePoint(code).toLowerCase().normalize("NFD").replace(/\p{M}/gu, "")];
    HEAP32.set(letters.slice(0, room).map((letter) => letter.codePointAt(0)), parts >> 2);
    return letters.length;
  },
});
