// Matching of a program's stages, and assignment of locations and bindings. Every function with a
// `program` parameter requires the usage of its globals. src/api/lower.c defines the order.
#ifndef GLSPV_LINK_LINK_H
#define GLSPV_LINK_LINK_H

#include "tree/program.h"

// The rules that determine whether two stages' declarations match.
enum glspv_matching_rules {
    // An input may read a subset of an output. Uniforms that share a name but each have an explicit
    // binding may be different resources.
    GLSPV_MATCH_AS_VULKAN,
    // An input has the shape of its output, and uniforms that share a name are one uniform.
    GLSPV_MATCH_AS_GL,
};

// numbering.c, for a stage that is compiled alone.

// Assigns the locations and bindings that glslc would.
void glspv_assign_glslc_locations_and_bindings(struct glspv_unit *unit);

// Then sets the binding of each remaining unbound descriptor to 0, as glslc does.
void glspv_default_bindings_to_zero(struct glspv_unit *unit);

// Applies the option `default_sets` to `unit`. Linked stages require this too.
void glspv_apply_default_sets(const struct glspv_unit *unit);

// Applies the option `uniform_locations` to `unit`, before any location is assigned.
void glspv_apply_uniform_locations(const struct glspv_unit *unit);

// locations.c

// Assigns locations to the vertex inputs and the fragment outputs.
void glspv_assign_external_locations(struct glspv_program *program);

// subroutines.c

// Assigns locations to the subroutine uniforms, and converts the active ones to loose uniforms.
void glspv_link_subroutines(struct glspv_program *program);

// feedback.c. Each function sets `program->feedback`.

// Lists the values that the source's xfb_ qualifiers capture, without modifying the tree.
void glspv_list_captures(struct glspv_program *program);

// Also makes the stage write those values, before the epilogue converts them for Vulkan.
void glspv_capture_qualified_outputs(struct glspv_program *program);

// Like glspv_capture_qualified_outputs(), but without xfb_ qualifiers captures the varyings in the
// link options.
void glspv_capture_outputs(struct glspv_program *program);

// varyings.c

// Matches the varyings between stages, removes unused ones, and assigns locations.
void glspv_link_varyings(struct glspv_program *program, enum glspv_matching_rules rules);

// default_blocks.c

// Makes the default blocks that the parser creates under the relaxed Vulkan rules have the same
// members in every stage.
void glspv_merge_default_blocks(struct glspv_program *program);

// Renames the default blocks as the options specify. They are then indistinguishable from other
// blocks.
void glspv_rename_default_blocks(const struct glspv_unit *unit);

// uniforms.c

// Matches the stages' uniforms by name, without modifying the tree.
struct glspv_uniforms *glspv_gather_uniforms(struct glspv_program *program,
                                             enum glspv_matching_rules rules);

// Reports an error if the explicit locations of `program->declared` uniforms overlap.
void glspv_check_uniform_locations(struct glspv_program *program);

// Assigns each used declared uniform a location for glGetUniformLocation(). Modules do not contain
// it.
void glspv_assign_active_uniform_locations(struct glspv_program *program);

// For an OpenGL target: assigns each declared uniform a location, in every stage's module.
void glspv_assign_uniform_locations(struct glspv_program *program);

// Assigns each descriptor of `program->bound` a binding, the same in every stage.
void glspv_bind_uniforms(struct glspv_program *program);

// locations.c: returns the last of the `count` `bindings` that names `variable`, or NULL.
const struct glspv_location_binding *
glspv_find_location_binding(const struct glspv_variable *variable,
                            const struct glspv_location_binding *bindings, size_t count);

#endif
