// The part of the JSON writer that requires Jansson, which is optional in a build.
#ifndef GLSPV_SUPPORT_JSON_STRINGS_H
#define GLSPV_SUPPORT_JSON_STRINGS_H

#include "support/json_writer.h"

#include <jansson.h>

static inline void glspv_json_add_string(void *user, const char *key, const char *text)
{
    struct glspv_json_writer *writer = user;
    if (text && glspv_json_try_add_unescaped_string(writer, key, text))
        return;
    glspv_json_start_value(writer, key);
    json_t *string = json_string(text);
    if (!string ||
        json_dump_callback(string, glspv_json_append_bytes, writer, JSON_ENCODE_ANY) != 0)
        writer->has_failed = true;
    json_decref(string);
}

#endif
