// Linked into the engine: lets it hand text to the worker's CSV library.
mergeInto(LibraryManager.library, {
  /**
   * @param {number} text
   * @param {number} size
   * @param {number} separator
   */
  split_cells: function (text, size, separator) {
    return allocateUTF8(Module.splitCells(UTF8ToString(text, size), String.fromCharCode(separator)));
  },
});
