// For Emscripten's linker: the imports of web.h, which package/compiler.js provides as `host`.
addToLibrary({
    glspv_host_resolve_include: function (name, includer, angled) { Module['host']['include'](name, includer, angled); },
    glspv_host_open_container: function (key, array) { Module['host']['open'](key, array); },
    glspv_host_close_container: function () { Module['host']['close'](); },
    glspv_host_add_number: function (key, number) { Module['host']['number'](key, number); },
    glspv_host_add_flag: function (key, flag) { Module['host']['flag'](key, flag); },
    glspv_host_add_text: function (key, text) { Module['host']['text'](key, text); },
    glspv_host_add_hex: function (key, bytes, count) { Module['host']['hex'](key, bytes, count); },
    glspv_host_add_words: function (key, words, count) { Module['host']['words'](key, words, count); },
    glspv_host_add_range: function (key, file, line, column, endLine, endColumn) {
        Module['host']['range'](key, file, line, column, endLine, endColumn);
    },
});
