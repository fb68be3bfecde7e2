// Growable strings. Arena memory is zeroed, which provides the NUL terminator.
#include "support/text.h"

void glspv_append_bytes(struct glspv_context *ctx, glspv_string *string, const char *bytes,
                        size_t size)
{
    memcpy(glspv_extend_string(ctx, string, size), bytes, size);
}

void glspv_append_string(struct glspv_context *ctx, glspv_string *string, const char *text)
{
    glspv_append_bytes(ctx, string, text, strlen(text));
}

void glspv_append_format(struct glspv_context *ctx, glspv_string *string, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = glspv_vformat_string(ctx, format, arguments);
    va_end(arguments);
    glspv_append_string(ctx, string, text);
}
