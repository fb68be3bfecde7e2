#include "support/json_writer.h"

#include <stdlib.h>
#include <string.h>

static bool grow_text(struct glspv_json_writer *writer, size_t size)
{
    size_t capacity = writer->length + writer->length / 2 + size + 4096;
    bool can_grow = !writer->has_failed && size < SIZE_MAX / 4 && writer->length < SIZE_MAX / 4;
    char *text = can_grow ? realloc(writer->text, capacity) : nullptr;
    if (!text) {
        writer->has_failed = true;
        return false;
    }
    writer->text = text;
    writer->capacity = capacity;
    return true;
}

// Appends `size` uninitialized bytes, and returns them; NULL if allocation fails.
static inline char *extend_text(struct glspv_json_writer *writer, size_t size)
{
    if (size >= writer->capacity - writer->length && !grow_text(writer, size))
        return nullptr;
    writer->length += size;
    return writer->text + writer->length - size;
}

static inline void write_bytes(const char *bytes, size_t size, void *user)
{
    char *destination = extend_text(user, size);
    if (destination)
        memcpy(destination, bytes, size);
}

int glspv_json_append_bytes(const char *bytes, size_t size, void *writer)
{
    write_bytes(bytes, size, writer);
    return 0;
}

static inline void write_text(struct glspv_json_writer *writer, const char *text)
{
    write_bytes(text, strlen(text), writer);
}

static void start_line(struct glspv_json_writer *writer)
{
    size_t indentation = 2 * (size_t)writer->depth;
    char *line = extend_text(writer, 1 + indentation);
    if (line) {
        line[0] = '\n';
        memset(line + 1, ' ', indentation);
    }
}

void glspv_json_start_value(struct glspv_json_writer *writer, const char *key)
{
    if (writer->needs_comma)
        write_text(writer, ",");
    if (writer->depth)
        start_line(writer);
    writer->needs_comma = true;
    if (!key)
        return;
    write_text(writer, "\"");
    write_text(writer, key);
    write_text(writer, "\": ");
}

void glspv_json_open_container(void *user, const char *key, bool is_array)
{
    struct glspv_json_writer *writer = user;
    glspv_json_start_value(writer, key);
    write_text(writer, is_array ? "[" : "{");
    writer->depth++;
    writer->needs_comma = false;
}

void glspv_json_close_container(void *user, bool is_array)
{
    struct glspv_json_writer *writer = user;
    writer->depth--;
    if (writer->needs_comma)
        start_line(writer);
    write_text(writer, is_array ? "]" : "}");
    writer->needs_comma = true;
}

void glspv_json_add_number(void *user, const char *key, int64_t number)
{
    char text[sizeof "-9223372036854775808"], *end = text + sizeof text, *start = end;
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--start = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    if (number < 0)
        *--start = '-';
    glspv_json_start_value(user, key);
    write_bytes(start, (size_t)(end - start), user);
}

void glspv_json_add_bool(void *user, const char *key, bool value)
{
    glspv_json_start_value(user, key);
    write_text(user, value ? "true" : "false");
}

bool glspv_json_try_add_unescaped_string(struct glspv_json_writer *writer, const char *key,
                                         const char *text)
{
    const char *end = text;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (*end)
        return false;
    glspv_json_start_value(writer, key);
    write_text(writer, "\"");
    write_bytes(text, (size_t)(end - text), writer);
    write_text(writer, "\"");
    return true;
}

char *glspv_json_finish_text(struct glspv_json_writer *writer)
{
    write_bytes("\n", sizeof "\n", writer);
    if (!writer->has_failed)
        return writer->text;
    free(writer->text);
    return nullptr;
}
