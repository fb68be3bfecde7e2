// Declarations that only the builder's files share.
#ifndef GLSPV_BUILDER_INTERNAL_H
#define GLSPV_BUILDER_INTERNAL_H

#include "builder/create.h"

// Packs four bytes of a string (SPIR-V 2.2.1).
static inline uint32_t glspv_pack_string_word(const char *text)
{
    const uint8_t *bytes = (const uint8_t *)text;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// Packs the last 0 to 3 bytes with the terminator, without a loop whose end would be mispredicted.
static inline uint32_t glspv_pack_string_end(const char *text, size_t length)
{
    if (!length)
        return 0;
    const uint8_t *bytes = (const uint8_t *)text;
    return bytes[0] | bytes[length / 2] << length / 2 * 8 | bytes[length - 1] << (length - 1) * 8;
}

// Interns a global whose identity includes `array_stride`. Sets `is_new` if it was added.
glspv_id glspv_intern_with_stride(struct glspv_builder *builder, uint32_t op, glspv_id type,
                                  struct glspv_operands operands, uint32_t array_stride,
                                  bool *is_new);

uint8_t glspv_compute_type_contents(const struct glspv_builder *builder,
                                    const struct glspv_instruction *type);

// The steps of glspv_finish_functions().

// Returns false for the common opcodes that glspv_legalize_constant_operands() ignores.
static inline bool glspv_has_constant_rules(uint32_t op)
{
    return op == SpvOpAccessChain || op >= SpvOpUntypedAccessChainKHR;
}

void glspv_legalize_constant_operands(struct glspv_builder *builder,
                                      struct glspv_instruction *instruction);
void glspv_lower_to_blocks(struct glspv_builder *builder, struct glspv_spirv_function *function);
void glspv_require_numeric_types(struct glspv_builder *builder);

#endif
