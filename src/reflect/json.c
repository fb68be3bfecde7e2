// The reflection as JSON text. docs/reflection.md describes the format.
#include "reflect/visitor.h"
#include "support/json_strings.h"

static void add_hex_string(void *user, const char *key, const void *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    glspv_json_start_value(user, key);
    glspv_json_append_bytes("\"", 1, user);
    for (const uint8_t *byte = bytes; byte < (const uint8_t *)bytes + size; byte++)
        glspv_json_append_bytes((const char[]){digits[*byte >> 4], digits[*byte & 15]}, 2, user);
    glspv_json_append_bytes("\"", 1, user);
}

char *glspv_reflection_json(const struct glspv_reflection *reflection)
{
    if (!reflection)
        return nullptr;
    struct glspv_json_writer writer = {};
    struct glspv_reflection_visitor visitor = {glspv_json_open_container,
                                               glspv_json_close_container,
                                               glspv_json_add_number,
                                               glspv_json_add_bool,
                                               glspv_json_add_string,
                                               add_hex_string,
                                               &writer};
    glspv_visit_reflection(&visitor, nullptr, reflection);
    return glspv_json_finish_text(&writer);
}
