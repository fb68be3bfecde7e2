// The state shared by the reflection passes.
#ifndef GLSPV_REFLECT_REFLECTOR_H
#define GLSPV_REFLECT_REFLECTOR_H

#include "reflect/resources.h"
#include "tree/program.h"

// A block and its index in the reflection.
struct glspv_listed_block {
    struct glspv_block block;
    int32_t index;
};

struct glspv_reflector {
    struct glspv_context *ctx;
    const struct glspv_program *program;
    struct glspv_reflection *result;
    bool from_gl;

    struct glspv_map slots; // by set and binding
    GLSPV_LIST(const struct glspv_block *) blocks;
    glspv_resource_list uniforms, buffer_variables, inputs, outputs, feedback, subroutine_uniforms;
    GLSPV_LIST(const struct glspv_subroutine *) subroutines;

    const struct glspv_uniform *current; // the uniform being listed
    struct glspv_map counter_buffers;    // by GL binding
    struct glspv_map default_members;    // by name
    struct glspv_map buffer_types;       // the set of those already listed
    uint8_t *default_bytes;
};

// descriptors.c runs first, since the other passes refer to its list.
void glspv_reflect_descriptors(struct glspv_reflector *reflector);

// Returns the index of `uniform` in the descriptor list, or -1 if it is NULL or has no descriptor.
int32_t glspv_get_descriptor_index(const struct glspv_reflector *reflector,
                                   const struct glspv_uniform *uniform);

// uniforms.c. Subroutines come after the uniforms, as they are stored in the default block.
void glspv_reflect_uniforms(struct glspv_reflector *reflector);
void glspv_reflect_subroutines(struct glspv_reflector *reflector, const struct glspv_unit *unit);
void glspv_omit_zero_initial_data(struct glspv_reflector *reflector); // for GLSPV_REFLECTION_TREE
struct glspv_listed_block *glspv_list_block(struct glspv_reflector *reflector, const char *name,
                                            enum glspv_block_kind kind,
                                            const struct glspv_uniform *bound);

// stage_io.c: the inputs or outputs that the source declares, and the built-in ones that it uses.
void glspv_reflect_stage_io(struct glspv_reflector *reflector, struct glspv_shader *shader,
                            enum glspv_storage storage);
void glspv_reflect_feedback(struct glspv_reflector *reflector);

// The struct members that each stage accesses, and the reference types in the stages' code.
struct glspv_member_usage {
    struct glspv_map structs; // by name; each value is a map from member names to stage masks
    GLSPV_LIST(const struct glspv_type *) references;
};

// member_usage.c
void glspv_collect_member_usage(struct glspv_member_usage *usage,
                                const struct glspv_shader *shader);
uint32_t glspv_get_member_stages(const struct glspv_member_usage *usage,
                                 const struct glspv_type *type, uint32_t member_index);

// types.c: the type tree.
void glspv_reflect_type_tree(struct glspv_reflector *reflector);

#endif
