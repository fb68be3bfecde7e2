// Arena-allocated string builders, and string predicates.
#ifndef GLSPV_SUPPORT_TEXT_H
#define GLSPV_SUPPORT_TEXT_H

#include "support/context.h"

#ifdef __cplusplus
extern "C" {
#endif

static inline bool glspv_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// A zeroed string is empty. `items` is NUL-terminated after the first append.
typedef GLSPV_LIST(char) glspv_string;

// Appends `size` bytes, which the caller must write, and returns the first.
static inline char *glspv_extend_string(struct glspv_context *ctx, glspv_string *string,
                                        size_t size)
{
    while (string->capacity - string->count <= size)
        string->items = (char *)glspv_grow_array(ctx, string->items, &string->capacity, 1);
    string->count += (uint32_t)size;
    return string->items + string->count - size;
}

void glspv_append_bytes(struct glspv_context *ctx, glspv_string *string, const char *bytes,
                        size_t size);
void glspv_append_string(struct glspv_context *ctx, glspv_string *string, const char *text);
void glspv_append_format(struct glspv_context *ctx, glspv_string *string, const char *format, ...)
    GLSPV_PRINTF(3, 4);

#ifdef __cplusplus
}
#endif

#endif
