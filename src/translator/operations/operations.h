// Operators, constructors and built-in functions.
#ifndef GLSPV_TRANSLATOR_OPERATIONS_OPERATIONS_H
#define GLSPV_TRANSLATOR_OPERATIONS_OPERATIONS_H

#include "translator/state.h"

// operations.c

glspv_expression_handler glspv_translate_operation;

// instructions.c

// The operations of a family share one handler, in operations.c.
enum glspv_operation_family {
    GLSPV_FAMILY_NONE,        // not translatable
    GLSPV_FAMILY_CALCULATION, // a function of its operands' values
    GLSPV_FAMILY_LOGICAL,
    GLSPV_FAMILY_LENGTH,
    GLSPV_FAMILY_NONUNIFORM,
    GLSPV_FAMILY_TWO_RESULTS,
    GLSPV_FAMILY_INTEGER_DOT,
    GLSPV_FAMILY_INTERPOLATION,
    GLSPV_FAMILY_DEMOTION,
    GLSPV_FAMILY_MESH_TASKS,
    GLSPV_FAMILY_BARRIER,
    GLSPV_FAMILY_ATOMIC,
    GLSPV_FAMILY_SAMPLING,
    GLSPV_FAMILY_IMAGE_QUERY,
    GLSPV_FAMILY_IMAGE_READ,
    GLSPV_FAMILY_IMAGE_ACCESS,
    GLSPV_FAMILY_SUBGROUP,
    GLSPV_FAMILY_RAY,
    GLSPV_FAMILY_COOPERATIVE,
    GLSPV_FAMILY_TENSOR,
    GLSPV_FAMILY_IMAGE_PROCESSING,
    GLSPV_FAMILY_CLOCK,
    GLSPV_FAMILY_PRINTF,
    GLSPV_FAMILY_ABORT,
    GLSPV_FAMILY_INTRINSIC,
    GLSPV_FAMILY_COUNT,
};

enum {
    GLSPV_OPCODE_SPLAT = 1,           // scalar operands are splatted to vectors
    GLSPV_OPCODE_PINNED = 2,          // must not be moved
    GLSPV_OPCODE_SIDE_EFFECT = 4,     // has side effects
    GLSPV_OPCODE_TERMINATOR = 8,      // terminates its block
    GLSPV_OPCODE_PER_COMPONENT = 16,  // the first operand must be a scalar
    GLSPV_OPCODE_SCOPED = 32,         // the first operand is the subgroup scope
    GLSPV_OPCODE_REDUCTION = 64,      // the next operand is a group operation
    GLSPV_OPCODE_COMMITTED = 128,     // the second operand, a bool, becomes a constant integer
    GLSPV_OPCODE_OPERATOR = 256,      // applies to matrices per column; cheap on vectors
    GLSPV_OPCODE_DERIVATIVE = 1024,   // defined only for 32-bit floats in SPIR-V
    GLSPV_OPCODE_KHR_SUBGROUP = 2048, // from GL_KHR_shader_subgroup
    GLSPV_OPCODE_WITH_HELPERS = 4096, // helper invocations participate regardless of the options
};

struct glspv_opcode_info {
    uint16_t real, sint, uint, boolean; // the opcode by operand type, or 0
    uint16_t capability;
    uint8_t set; // of extended instructions, or 0
    uint16_t traits;
    uint8_t family;
};

// Returns the entry for `op`. Its opcodes are all 0 unless `op` is a single instruction.
const struct glspv_opcode_info *glspv_get_opcode_info(enum glspv_op op);

// Emit the single instruction of `info`, or of `op`, for operands of type `scalar`.
glspv_id glspv_emit_opcode(struct glspv_translator *translator,
                           const struct glspv_opcode_info *info, enum glspv_scalar scalar,
                           glspv_id type, struct glspv_operands operands);
glspv_id glspv_emit_operation(struct glspv_translator *translator, enum glspv_op op,
                              enum glspv_scalar scalar, glspv_id type,
                              struct glspv_operands operands);

// arithmetic.c

// Emits `node`, a pure function of the values `operands`. `node` supplies their types.
glspv_id glspv_emit_calculation(struct glspv_translator *translator, const struct glspv_node *node,
                                struct glspv_operands operands);
glspv_id glspv_emit_equality(struct glspv_translator *translator, const struct glspv_type *type,
                             glspv_id x, glspv_id y);
glspv_expression_handler glspv_translate_two_results, glspv_translate_integer_dot;

// construct.c

glspv_id glspv_construct_value(struct glspv_translator *translator, const struct glspv_node *node,
                               struct glspv_operands arguments);

// textures.c and images.c

// Returns `image`, re-emitting an OpSampledImage in the current block if necessary.
glspv_id glspv_localize_image(struct glspv_translator *translator, glspv_id image);

// Like glspv_localize_image(), but returns the image without its sampler.
glspv_id glspv_extract_image(struct glspv_translator *translator, glspv_id image);
glspv_id glspv_combine_sampler(struct glspv_translator *translator,
                               const struct glspv_type *combined_type, glspv_id image,
                               glspv_id sampler);

// Stores the texel of the sparse `result` in `texel`, and returns the residency code.
glspv_id glspv_unpack_sparse_result(struct glspv_translator *translator, glspv_id result,
                                    const struct glspv_lvalue *texel);
glspv_expression_handler glspv_translate_sampling, glspv_translate_image_query,
    glspv_translate_image_access, glspv_translate_image_read;

// Returns the variable, element or parameter from which `image`, with or without a sampler, was
// loaded.
glspv_id glspv_find_image_source(const struct glspv_translator *translator, glspv_id image);

// image_processing.c

glspv_expression_handler glspv_translate_image_processing;
void glspv_check_processed_textures(struct glspv_translator *translator); // after the sweep

// subgroups.c and partitions.c

glspv_expression_handler glspv_translate_subgroup;

// Emits the subgroup operation `op`, in the variant that `flags` selects.
glspv_id glspv_emit_subgroup_operation(struct glspv_translator *translator, enum glspv_op op,
                                       uint32_t flags, enum glspv_scalar scalar, glspv_id type,
                                       struct glspv_operands operands);

// Emulates a partitioned subgroup operation on a device that does not support it.
glspv_id glspv_emulate_partitioned_operation(struct glspv_translator *translator,
                                             const struct glspv_node *node,
                                             struct glspv_operands operands);

// cooperative.c

glspv_expression_handler glspv_translate_cooperative;

// Converts the cooperative matrix `value` to another component type or use. `decoration` may be 0.
glspv_id glspv_convert_matrix(struct glspv_translator *translator, glspv_id value,
                              const struct glspv_type *from, const struct glspv_type *to,
                              uint32_t decoration);

// abort.c, atomics.c, barriers.c, fragment.c, rays.c, tensors.c and intrinsics.c

glspv_expression_handler glspv_translate_atomic, glspv_translate_barrier,
    glspv_translate_interpolation, glspv_translate_demotion, glspv_translate_ray,
    glspv_translate_mesh_tasks, glspv_translate_tensor, glspv_translate_intrinsic,
    glspv_translate_printf, glspv_translate_abort;

// Returns the number of an atomic function's arguments that precede its scope and semantics.
uint32_t glspv_count_atomic_operands(const struct glspv_node *node);

#endif
