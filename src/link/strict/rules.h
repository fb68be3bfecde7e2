// Internal declarations of the strict link.
#ifndef GLSPV_LINK_STRICT_RULES_H
#define GLSPV_LINK_STRICT_RULES_H

#include "link/strict/strict.h"
#include "tree/layout.h"

// declarations.c

// The language whose rules a link follows: that of the newest source.
struct glspv_link_language {
    int version;
    bool es;
};

struct glspv_link_language glspv_get_link_language(const struct glspv_program *program);

// Returns whether the source references the variable anywhere, even in a function that is never
// called.
static inline bool glspv_is_statically_used(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->usage_flags & GLSPV_USAGE_STATICALLY_USED;
}

// Returns the name of `variable`, or of its block.
const char *glspv_get_declared_name(const struct glspv_variable *variable);

// One stage's declaration of a variable or of a block's member.
struct glspv_declaration {
    const struct glspv_shader *shader;
    const char *name;
    const struct glspv_type *type;
    struct glspv_qualifiers qualifiers;
    struct glspv_loc loc;
};

// The type of an input or output excludes any per-vertex dimension.
struct glspv_declaration glspv_get_variable_declaration(const struct glspv_shader *shader,
                                                        const struct glspv_variable *variable);

// Returns member `index` of the block or struct `outer`, with its inherited flags.
struct glspv_declaration glspv_get_member_declaration(const struct glspv_declaration *outer,
                                                      uint32_t index);

// Unless `matches` is true, reports the error "'name' has different WHAT in the ... stages".
void glspv_require_same(const struct glspv_declaration *first,
                        const struct glspv_declaration *second, bool matches, const char *what);

// Adds to `names` the interface names that the variables of `shader` with `storage` declare.
// Reports an error if a name already denotes another entity.
void glspv_register_interface_names(struct glspv_map *names, const struct glspv_shader *shader,
                                    enum glspv_storage storage);

// limits.c

// The running count of one resource, checked against the GL limit named by `limit`.
struct glspv_resource_counter {
    struct glspv_context *ctx;
    const char *owner; // "the vertex stage"
    const char *unit;  // "uniform components"
    const char *limit; // "MaxVertexUniformComponents"
    uint64_t max_count, count;
};

struct glspv_limit_checker {
    struct glspv_context *ctx;
    struct glspv_program *program;
    struct glspv_link_language language;
    const struct glspv_resource_limit *limits;
};

// Returns a counter for `shader`, or for the program if `shader` is NULL. A "%s" in `limit` is
// replaced by the stage name that GL's limits use.
struct glspv_resource_counter glspv_make_resource_counter(const struct glspv_limit_checker *checker,
                                                          const struct glspv_shader *shader,
                                                          const char *limit, const char *unit);

// Sets the limit of `components` to four times that of `vectors`.
void glspv_set_limit_from_vectors(struct glspv_resource_counter *components,
                                  struct glspv_resource_counter vectors);

// Adds `amount` to `counter`, and reports an error at `loc` if that exceeds its limit.
void glspv_add_resource_count(struct glspv_resource_counter *counter, uint64_t amount,
                              const struct glspv_loc *loc);

// Like glspv_add_resource_count(), but does not accumulate: `counter` is passed by value.
void glspv_check_resource_count(struct glspv_resource_counter counter, uint64_t amount,
                                const struct glspv_loc *loc);

// Returns whether the source declares `variable` with `storage`, and reachable code uses it.
bool glspv_is_active_variable(struct glspv_shader *shader, const struct glspv_variable *variable,
                              enum glspv_storage storage);

// uniform_limits.c and varying_limits.c

void glspv_check_uniform_limits(const struct glspv_limit_checker *checker);
void glspv_check_varying_limits(const struct glspv_limit_checker *checker);

// registers.c

// Variables to be packed into rows of four components, as ESSL 1.00 counts them.
struct glspv_register_packer {
    struct glspv_resource_counter rows;
    uint64_t components;
    GLSPV_LIST(struct glspv_rectangle) rectangles;
};

void glspv_add_registers(struct glspv_register_packer *registers, const struct glspv_type *type,
                         const struct glspv_loc *loc);

// Reports an error at the first variable that does not fit.
void glspv_pack_registers(struct glspv_register_packer *registers);

#endif
