// A growable byte buffer for strings, logs, lists and modules. Empty when zero-initialized.
#ifndef GLSPV_GLSLANG_C_BUFFER_H
#define GLSPV_GLSLANG_C_BUFFER_H

#include <glspv/glspv.h>

// The library's name for an unnamed source. glslang's logs print it as 0.
#define MAIN_SOURCE "<source>"

struct buffer {
    void *data; // null-terminated; NULL until the first append, even of zero bytes
    size_t size, capacity;
    bool failed; // an allocation failed, and further appends are ignored
};

// Iterates over the items of a buffer that contains an array.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments make a declaration
#define BUFFER_EACH(type, item, buffer)                                                            \
    for (type *item = (buffer).data; item && (char *)item < (char *)(buffer).data + (buffer).size; \
         item++)
// NOLINTEND(bugprone-macro-parentheses)

void glspv_append_buffer_bytes(struct buffer *buffer, const void *bytes, size_t size);
void glspv_append_buffer_text(struct buffer *buffer, const char *text);
void glspv_append_buffer_number(struct buffer *buffer, long long number);

// Replaces the contents. NULL leaves the buffer without data.
void glspv_set_buffer_text(struct buffer *buffer, const char *text);

void glspv_free_buffer(struct buffer *buffer);

// A NULL `text` is treated as empty.
size_t glspv_count_line_breaks(const char *text);

// Logs use glslang's format, since applications parse them: "ERROR: 0:12: message".

// Appends an error of at most 255 bytes to `log`. Always returns false, for the caller to return.
[[gnu::format(printf, 2, 3)]] bool glspv_log_error(struct buffer *log, const char *format, ...);

// Appends the diagnostics of `result`, formatted according to `messages`, and returns whether its
// status is GLSPV_OK.
bool glspv_log_result(struct buffer *log, const struct glspv_result *result, int messages);

const char *glspv_get_log_text(const struct buffer *log);

// Returns the debug log text for the flags in `messages`.
const char *glspv_get_debug_log_text(int messages);

#endif
