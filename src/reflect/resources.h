// Enumerates the resource entries that OpenGL lists for a variable (OpenGL 4.6, 7.3.1.1).
#ifndef GLSPV_REFLECT_RESOURCES_H
#define GLSPV_REFLECT_RESOURCES_H

#include "tree/interface.h"

typedef GLSPV_LIST(const struct glspv_resource *) glspv_resource_list;

struct glspv_resource_enumerator {
    struct glspv_context *ctx;
    glspv_resource_list *list;
    bool io;            // count locations as for an input, not a uniform
    bool first_element; // list only element 0 of an array of aggregates
    struct glspv_layout layout;

    // The template for each entry. Its location and texture unit advance as entries consume them.
    struct glspv_resource next;

    // Returns the descriptor index of the opaque objects at `path`. The callback may be NULL.
    int32_t (*descriptor)(void *user, const char *path);
    void *user;
};

// Returns the public enumerator for `scalar`.
enum glspv_component_type glspv_get_component_type(enum glspv_scalar scalar);

// Returns an entry whose optional members are all -1 (not applicable).
struct glspv_resource glspv_make_empty_resource(uint32_t stages);

// Sets the members of `resource` that describe `type`, which must not have members.
void glspv_describe_type(struct glspv_context *ctx, struct glspv_resource *resource,
                         const struct glspv_type *type);

// Sets the members of `resource` that `qualifiers` determines. With `varying`, that includes the
// interpolation.
void glspv_describe_qualifiers(struct glspv_resource *resource,
                               const struct glspv_qualifiers *qualifiers, bool varying);

// Lists a variable or a block member. `stored` is `type` without its opaque members, as laid out in
// memory at `offset`, or NULL.
void glspv_list_resources(struct glspv_resource_enumerator *enumerator, const char *name,
                          const struct glspv_type *type, const struct glspv_type *stored,
                          uint64_t offset);

// Writes the constant `scalars` of `type` to `bytes` with `layout`. Returns a pointer past the
// scalars consumed.
const uint64_t *glspv_store_constant(struct glspv_context *ctx, uint8_t *bytes,
                                     const struct glspv_type *type, struct glspv_layout layout,
                                     const uint64_t *scalars);

#endif
