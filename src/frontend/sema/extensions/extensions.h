// Semantic analysis of extensions that have their own types or syntax, and of the GL dialect.
#ifndef GLSPV_FRONTEND_SEMA_EXTENSIONS_EXTENSIONS_H
#define GLSPV_FRONTEND_SEMA_EXTENSIONS_EXTENSIONS_H

#include "frontend/sema/declarations/declarations.h"

// cooperative_calls.c: built-in functions whose parameter types are deduced from the arguments.

// May set the result type of `node`.
void glspv_check_generic_call(struct glspv_sema *sema, const struct glspv_token *name,
                              const struct glspv_signature *signature, struct glspv_node *node);

// Builds a reference to the function `name`, which must be an argument of one of these built-ins.
struct glspv_node *glspv_build_function_reference(struct glspv_sema *sema,
                                                  const struct glspv_token *name);
void glspv_check_function_references(struct glspv_sema *sema); // after the last source

// extended_bindings.c: descriptor heaps, push constant banks and tile attachments.

void glspv_apply_resource_layout(struct glspv_sema *sema, struct glspv_qualifiers *qualifiers,
                                 const struct glspv_layout_item *item,
                                 enum glspv_resource_layout_qualifier layout);

// Checks a variable or a block that has an extended binding layout.
void glspv_check_resource_layout(struct glspv_sema *sema, const struct glspv_token *name,
                                 const struct glspv_qualifiers *qualifiers,
                                 const struct glspv_type *type);

// Applies the qualifiers of a heap block, a `buffer_type` block or a block in a heap.
void glspv_begin_heap_block(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                            struct glspv_type *block);

void glspv_check_heap_member(struct glspv_sema *sema, const struct glspv_token *name,
                             const struct glspv_type *block, uint32_t index);

// geometry_shader4.c

static inline bool glspv_is_geometry_shader4(const struct glspv_sema *sema)
{
    return glspv_is_stage_in(sema, GEOM) && glspv_is_extension_enabled(sema, ARB_geometry_shader4);
}

// Each takes from the link options what the source has not declared: the input primitive, or all
// three parameters.
void glspv_apply_geometry_input(struct glspv_sema *sema);
void glspv_apply_geometry_parameters(struct glspv_sema *sema);

// Declares gl_VerticesIn or an array such as gl_PositionIn. Returns NULL for another `name`.
struct glspv_symbol *glspv_declare_geometry_symbol(struct glspv_sema *sema,
                                                   const struct glspv_token *name);

// Returns true if `name` is gl_TexCoordIn or gl_ClipDistanceIn, whose inner size `type` sets.
bool glspv_redeclare_geometry_input(struct glspv_sema *sema,
                                    const struct glspv_specifiers *specifiers,
                                    const struct glspv_token *name, const struct glspv_type *type,
                                    bool initialized);

// pixel_local.c: checks a stage that enables GL_ANGLE_shader_pixel_local_storage, after its last
// source.
void glspv_check_pixel_local_storage(struct glspv_sema *sema);

// parameterized_types.c

// Builds `coopmat<T, ...>` or another type with angle brackets. `component` is NULL if `family` has
// no type parameter.
const struct glspv_type *
glspv_build_parameterized_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               enum glspv_type_family family, const struct glspv_type *component,
                               struct glspv_node **parameters, uint32_t count);

// Returns the value of type parameter `index`, or its default if it is a specialization constant.
int64_t glspv_get_type_parameter(struct glspv_sema *sema, const struct glspv_type *type,
                                 uint32_t index);

// references.c: `+`, `-`, `+=` and `-=` on a buffer reference. Each returns NULL for other operand
// types.

struct glspv_node *glspv_build_reference_arithmetic(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    enum glspv_op op, struct glspv_node *left,
                                                    struct glspv_node *right);
struct glspv_node *glspv_build_reference_assignment(struct glspv_sema *sema,
                                                    const struct glspv_token *loc_token,
                                                    enum glspv_op op, struct glspv_node *target,
                                                    struct glspv_node *value);

// relaxed_vulkan.c: GL_EXT_vulkan_glsl_relaxed.

// Moves a loose uniform or an atomic counter into its implicit block. Returns true if it was moved.
bool glspv_move_uniform_to_block(struct glspv_sema *sema, const struct glspv_token *name,
                                 const struct glspv_qualifiers *qualifiers,
                                 const struct glspv_type *type, bool initialized);

// Applies the option `block_backings`.
void glspv_apply_block_backing(struct glspv_sema *sema, const char *block,
                               struct glspv_qualifiers *qualifiers);

// A counter is a uint in the tree, and an atomic_uint while a call is resolved.
void glspv_retype_as_atomic_counter(struct glspv_sema *sema, const struct glspv_token *function,
                                    struct glspv_node *argument);
void glspv_retype_counter_as_uint(struct glspv_node *argument);

// subroutines.c

struct glspv_subroutine_type {
    struct glspv_function_decl *prototype;
    struct glspv_function_decl *dispatcher; // its first parameter is the subroutine index
    GLSPV_LIST(struct glspv_subroutine_function *) functions;
};

// Declares a subroutine type or, if `specifiers` lists types, begins a subroutine definition.
void glspv_declare_subroutine(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                              const struct glspv_token *name, glspv_field_list parameters,
                              bool defines);

// `indices` is `uint` with the uniform's array dimensions.
void glspv_declare_subroutine_uniform(struct glspv_sema *sema,
                                      const struct glspv_specifiers *specifiers,
                                      const struct glspv_token *type_name,
                                      const struct glspv_token *name,
                                      const struct glspv_type *indices);

// Runs after the last source. Dispatcher functions are defined only if `is_whole_stage`.
void glspv_complete_subroutines(struct glspv_sema *sema, bool is_whole_stage);

// In calls.c. The first argument is the uniform's value.
struct glspv_node *glspv_build_subroutine_call(struct glspv_sema *sema,
                                               const struct glspv_token *name,
                                               const struct glspv_subroutine_type *type,
                                               struct glspv_node **arguments, uint32_t count);

// yuv.c

const struct glspv_type *glspv_get_yuv_standard_type(struct glspv_sema *sema,
                                                     const struct glspv_token *loc_token);
struct glspv_node *glspv_build_yuv_literal(struct glspv_sema *sema,
                                           const struct glspv_token *keyword);
bool glspv_is_yuv_function(const struct glspv_sema *sema, const struct glspv_token *name);
struct glspv_node *glspv_build_yuv_call(struct glspv_sema *sema, const struct glspv_token *name,
                                        struct glspv_node **arguments, uint32_t count);

// For a stage that has a `yuv` output.
void glspv_check_yuv_outputs(struct glspv_sema *sema);

// webgl.c: checks that apply only to WebGL.

// Fails if a private value, or all private variables together, exceed WebGL's size limits.
void glspv_check_webgl_private_memory(const struct glspv_sema *sema);

// Runs before the loop body is parsed. `start`, `condition` and `step` may be NULL, and are all
// NULL for `while` and `do`.
void glspv_check_webgl_loop(struct glspv_sema *sema, const struct glspv_token *loc_token,
                            const struct glspv_node *start, const struct glspv_node *condition,
                            const struct glspv_node *step);
void glspv_check_webgl_index(struct glspv_sema *sema, const struct glspv_token *loc_token,
                             const struct glspv_node *base, const struct glspv_node *index);
void glspv_check_webgl_struct(struct glspv_sema *sema, const struct glspv_token *loc_token,
                              const struct glspv_type *type);

// For the operands of `?:` and `,`.
void glspv_check_webgl_operand(struct glspv_sema *sema, const struct glspv_token *loc_token,
                               const struct glspv_type *type);

// Checks a non-constant global initializer in version 100.
void glspv_check_webgl_initializer(struct glspv_sema *sema, const struct glspv_token *name,
                                   const struct glspv_node *value);

#endif
