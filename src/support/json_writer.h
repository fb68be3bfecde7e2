// Writes indented JSON value by value. A tree of Jansson's objects would take several times the
// time and memory, so Jansson only encodes the strings that need an escape or validation.
#ifndef GLSPV_SUPPORT_JSON_WRITER_H
#define GLSPV_SUPPORT_JSON_WRITER_H

#include <stddef.h>
#include <stdint.h>

// Empty when zeroed.
struct glspv_json_writer {
    char *text;
    size_t length, capacity;
    uint32_t depth;
    bool needs_comma; // the innermost open container has a value
    bool has_failed;
};

// `user` is a struct glspv_json_writer, so that these functions serve as callbacks. `key` needs no
// escapes, and is NULL for the root and for an array's element.
void glspv_json_open_container(void *user, const char *key, bool is_array);
void glspv_json_close_container(void *user, bool is_array);
void glspv_json_add_number(void *user, const char *key, int64_t number);
void glspv_json_add_bool(void *user, const char *key, bool value);

// Writes what precedes a value. The caller then appends the value's bytes. The second returns 0.
void glspv_json_start_value(struct glspv_json_writer *writer, const char *key);
int glspv_json_append_bytes(const char *bytes, size_t size, void *writer);

// Returns false, and writes nothing, unless `text` is ASCII that needs no escapes.
bool glspv_json_try_add_unescaped_string(struct glspv_json_writer *writer, const char *key,
                                         const char *text);

// Returns the text with a final newline, for free(). Returns NULL if an allocation failed or a
// string was not valid UTF-8.
char *glspv_json_finish_text(struct glspv_json_writer *writer);

#endif
