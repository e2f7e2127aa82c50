// Linked into the engine: lends it the browser's Unicode tables.
mergeInto(LibraryManager.library, {
  /**
   * @param {number} text
   * @param {number} size
   */
  normalize_in_browser: function (text, size) {
    return allocateUTF8(UTF8ToString(text, size).normalize("NFC"));
  },
});
