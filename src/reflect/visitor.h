// Walks a reflection by its schema, as the values of the JSON in docs/reflection.md.
#ifndef GLSPV_REFLECT_VISITOR_H
#define GLSPV_REFLECT_VISITOR_H

#include <glspv/glspv.h>

// Each callback adds a value to the innermost open object, or with a NULL `key` to the innermost
// open array.
struct glspv_reflection_visitor {
    void (*open_container)(void *user, const char *key, bool is_array);
    void (*close_container)(void *user, bool is_array);
    void (*add_number)(void *user, const char *key, int64_t number);
    void (*add_bool)(void *user, const char *key, bool value);
    void (*add_string)(void *user, const char *key, const char *text);
    void (*add_hex_string)(void *user, const char *key, const void *bytes, size_t size);
    void *user;
};

// Adds `reflection` as one object under `key`.
void glspv_visit_reflection(const struct glspv_reflection_visitor *visitor, const char *key,
                            const struct glspv_reflection *reflection);

#endif
