// Linked into the program, in place of emscripten's own functions of these names.
mergeInto(LibraryManager.library, {
  // A third pixel to the point would more than double the work, for little that can be seen.
  emscripten_get_device_pixel_ratio: function () {
    return Math.min(devicePixelRatio, 2);
  },
});
