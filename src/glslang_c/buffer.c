#include "glslang_c/buffer.h"

#include "glslang_c/abi.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void glspv_append_buffer_bytes(struct buffer *buffer, const void *bytes, size_t size)
{
    buffer->failed |= size > SIZE_MAX / 4 - buffer->size;
    if (buffer->failed)
        return;
    if (!buffer->data || buffer->size + size >= buffer->capacity) {
        size_t capacity = 2 * buffer->size + size + 1;
        void *data = realloc(buffer->data, capacity);
        buffer->failed = !data;
        if (!data)
            return;
        buffer->data = data;
        buffer->capacity = capacity;
    }
    char *end = (char *)buffer->data + buffer->size;
    if (size)
        memcpy(end, bytes, size);
    end[size] = '\0';
    buffer->size += size;
}

void glspv_append_buffer_text(struct buffer *buffer, const char *text)
{
    glspv_append_buffer_bytes(buffer, text, strlen(text));
}

void glspv_append_buffer_number(struct buffer *buffer, long long number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", number);
    glspv_append_buffer_text(buffer, digits);
}

void glspv_set_buffer_text(struct buffer *buffer, const char *text)
{
    struct buffer copy = {}; // `text` may point into `buffer`
    if (text)
        glspv_append_buffer_text(&copy, text);
    free(buffer->data);
    *buffer = copy;
}

void glspv_free_buffer(struct buffer *buffer)
{
    glspv_set_buffer_text(buffer, nullptr);
}

size_t glspv_count_line_breaks(const char *text)
{
    size_t count = 0;
    for (; text && (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

bool glspv_log_error(struct buffer *log, const char *format, ...)
{
    char message[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    glspv_append_buffer_text(log, "ERROR: ");
    glspv_append_buffer_text(log, message);
    glspv_append_buffer_text(log, "\n");
    return false;
}

static void log_location(struct buffer *log, const struct glspv_diagnostic *diagnostic,
                         int messages)
{
    glspv_append_buffer_text(log,
                             strcmp(diagnostic->file, MAIN_SOURCE) == 0 ? "0" : diagnostic->file);
    glspv_append_buffer_text(log, ":");
    glspv_append_buffer_number(log, diagnostic->line);
    if (messages & GLSLANG_SHOW_COLUMNS) {
        glspv_append_buffer_text(log, ":");
        glspv_append_buffer_number(log, diagnostic->column);
    }
    glspv_append_buffer_text(log, ": ");
}

bool glspv_log_result(struct buffer *log, const struct glspv_result *result, int messages)
{
    static const char *const labels[] = {"ERROR: ", "WARNING: ", "NOTE: "};
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const struct glspv_diagnostic *diagnostic = result->diagnostics[i];
        glspv_append_buffer_text(log, labels[diagnostic->severity]);
        if (diagnostic->file)
            log_location(log, diagnostic, messages);
        glspv_append_buffer_text(log, diagnostic->message);
        glspv_append_buffer_text(log, "\n");
    }
    return result->status == GLSPV_OK;
}

const char *glspv_get_log_text(const struct buffer *log)
{
    return log->failed ? "ERROR: out of memory\n" : log->data ? log->data : "";
}

const char *glspv_get_debug_log_text(int messages)
{
    return messages & (GLSLANG_PRINT_TREE | GLSLANG_PRINT_BUILT_INS)
               ? "WARNING: glspv prints no syntax tree and no table of built-ins\n"
               : "";
}
