// The protocol's basic structures as JSON.
#include "lsp/server.h"

#include <stdarg.h>

json_t *lsp_fail(struct lsp_server *server, enum lsp_error_code code, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    json_decref(server->error);
    server->error = json_pack("{s:i, s:o}", "code", code, "message", lsp_encode_string(message));
    return nullptr;
}

json_t *lsp_encode_string(const char *text)
{
    json_t *value = json_string(text);
    if (value)
        return value;
    char *ascii = lsp_copy_string(text);
    for (char *c = ascii; *c; c++)
        if (*c & 0x80)
            *c = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

static json_t *encode_position(struct glspv_position position)
{
    return json_pack("{s:I, s:I}", "line", (json_int_t)position.line, "character",
                     (json_int_t)position.character);
}

json_t *lsp_encode_range(struct glspv_range range)
{
    return json_pack("{s:o, s:o}", "start", encode_position(range.start), "end",
                     encode_position(range.end));
}

json_t *lsp_encode_uri(const struct lsp_server *server, const char *path)
{
    const struct lsp_document *document = lsp_find_document(server, path);
    if (document)
        return json_string(document->uri);
    char *uri = lsp_convert_path_to_uri(path);
    json_t *value = json_string(uri);
    free(uri);
    return value;
}

json_t *lsp_encode_location(const struct lsp_server *server, struct glspv_range range)
{
    return json_pack("{s:o, s:o}", "uri", lsp_encode_uri(server, range.file), "range",
                     lsp_encode_range(range));
}

bool lsp_decode_position(json_t *value, struct glspv_position *position)
{
    json_int_t line = 0, character = 0;
    bool is_valid = json_unpack(value, "{s:I, s:I}", "line", &line, "character", &character) == 0 &&
                    line >= 0 && line <= UINT32_MAX && character >= 0 && character <= UINT32_MAX;
    *position = (struct glspv_position){(uint32_t)line, (uint32_t)character};
    return is_valid;
}

size_t lsp_count_code_units(const struct lsp_server *server, const char *text, size_t size)
{
    if (server->encoding == GLSPV_ENCODING_UTF8)
        return size;
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += ((text[i] & 0xc0) != 0x80) +
                 (server->encoding == GLSPV_ENCODING_UTF16 && (unsigned char)text[i] >= 0xf0);
    return count;
}

json_t *lsp_get_value(json_t *object, const char *path)
{
    for (size_t length; *path; path += length + (path[length] == '.')) {
        length = strcspn(path, ".");
        object = json_object_getn(object, path, length);
    }
    return object;
}
