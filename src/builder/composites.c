// Extracts, shuffles and constructors. Those of constants yield constants.
#include "builder/internal.h"

static bool is_vector_value(const struct glspv_builder *builder, glspv_operand value)
{
    return glspv_get_opcode(builder, glspv_get_type_id(builder, value)) == SpvOpTypeVector;
}

static bool is_constant_composite(const struct glspv_builder *builder, glspv_id value)
{
    uint32_t op = glspv_get_opcode(builder, value);
    return op == SpvOpConstantComposite || op == SpvOpSpecConstantComposite;
}

glspv_id glspv_emit_extract(struct glspv_builder *builder, glspv_id composite, uint32_t index)
{
    const struct glspv_instruction *source = glspv_get_instruction(builder, composite);
    glspv_id type = glspv_get_constituent_type(builder, source->type, index);
    if (source->op == SpvOpConstantNull || source->op == SpvOpUndef)
        return glspv_intern_zero(builder, type);
    // SPIRV-Cross declares the constants of a specialized workgroup size only as that vector.
    bool is_specialized_vector = source->op == SpvOpSpecConstantComposite &&
                                 is_vector_value(builder, composite) &&
                                 glspv_is_spec_constant_id(builder, source->operands[index]);
    if ((is_constant_composite(builder, composite) || source->op == SpvOpCompositeConstruct) &&
        source->operand_count == glspv_get_constituent_count(builder, source->type) &&
        !is_specialized_vector)
        return source->operands[index];
    return glspv_emit_pure(builder, SpvOpCompositeExtract, type,
                           GLSPV_OPS(composite, GLSPV_LITERAL(index)));
}

// SPIRV-Cross, Tint and naga fail on OpSpecConstantComposite where glslang constructs in a
// function.
static glspv_id construct_from_constituents(struct glspv_builder *builder, glspv_id type,
                                            struct glspv_operands constituents)
{
    for (uint32_t i = 0; i < constituents.count; i++)
        if (!glspv_is_constant_id(builder, constituents.items[i]) ||
            (!builder->state.requires_constant &&
             glspv_is_spec_constant_id(builder, constituents.items[i])))
            return glspv_emit_local(builder, GLSPV_BEHAVIOR_PURE, SpvOpCompositeConstruct, type,
                                    constituents)
                ->id;
    return glspv_intern_composite(builder, type, constituents);
}

// A vector is constructed from scalars, as glslang does it. A constant requires that, and a 2016
// AMD driver crashes on a vector operand.
glspv_id glspv_emit_construct(struct glspv_builder *builder, glspv_id type,
                              struct glspv_operands constituents)
{
    uint32_t size = glspv_get_vector_size(builder, type);
    if (size == 1 || constituents.count == size)
        return construct_from_constituents(builder, type, constituents);
    glspv_operand scalars[4];
    uint32_t count = 0;
    bool was_specializing = builder->state.specializing;
    builder->state.specializing |= builder->state.requires_constant;
    for (uint32_t i = 0; i < constituents.count; i++) {
        glspv_id constituent = (glspv_id)constituents.items[i];
        uint32_t component_count =
            glspv_get_vector_size(builder, glspv_get_type_id(builder, constituent));
        assert(count + component_count <= size);
        for (uint32_t k = 0; k < component_count; k++)
            scalars[count++] =
                component_count == 1 ? constituent : glspv_emit_extract(builder, constituent, k);
    }
    builder->state.specializing = was_specializing;
    return construct_from_constituents(builder, type, (struct glspv_operands){scalars, count, 0});
}

static glspv_id extract_component(struct glspv_builder *builder, glspv_id first, glspv_id second,
                                  uint32_t component)
{
    uint32_t first_size = glspv_get_vector_size(builder, glspv_get_type_id(builder, first));
    glspv_id source = component < first_size ? first : second;
    if (!is_vector_value(builder, source))
        return source;
    return glspv_emit_extract(builder, source,
                              component < first_size ? component : component - first_size);
}

glspv_id glspv_emit_shuffle(struct glspv_builder *builder, glspv_id first, glspv_id second,
                            const uint8_t *components, uint32_t count)
{
    assert(count >= 1 && count <= 4);
    if (count == 1)
        return extract_component(builder, first, second, components[0]);
    glspv_id first_type = glspv_get_type_id(builder, first);
    glspv_id type =
        glspv_intern_vector_type(builder, glspv_get_scalar_type_id(builder, first_type), count);
    glspv_operand operands[6] = {first, second};
    bool is_identity = type == first_type;
    for (uint32_t i = 0; i < count; i++) {
        operands[2 + i] = GLSPV_LITERAL(components[i]);
        is_identity &= components[i] == i;
    }
    if (is_identity)
        return first;
    bool is_constant =
        is_constant_composite(builder, first) && is_constant_composite(builder, second);
    if (!is_constant && is_vector_value(builder, first) && is_vector_value(builder, second))
        return glspv_emit_pure(builder, SpvOpVectorShuffle, type,
                               (struct glspv_operands){operands, 2 + count, 0});
    for (uint32_t i = 0; i < count; i++)
        operands[i] = extract_component(builder, first, second, components[i]);
    return construct_from_constituents(builder, type, (struct glspv_operands){operands, count, 0});
}

glspv_id glspv_emit_splat(struct glspv_builder *builder, glspv_id value, uint32_t component_count)
{
    assert(component_count >= 1 && component_count <= 4);
    if (component_count == 1 || is_vector_value(builder, value))
        return value;
    glspv_operand copies[] = {value, value, value, value};
    return construct_from_constituents(
        builder,
        glspv_intern_vector_type(builder, glspv_get_type_id(builder, value), component_count),
        (struct glspv_operands){copies, component_count, 0});
}

glspv_id glspv_emit_replicate(struct glspv_builder *builder, glspv_id scalar, glspv_id vector_type)
{
    glspv_id type = glspv_intern_global(
        builder, SpvOpTypeVectorIdEXT, 0,
        GLSPV_OPS(glspv_get_type_id(builder, scalar), glspv_get_operand(builder, vector_type, 1)));
    uint64_t bits = 0;
    if (glspv_get_constant_bits(builder, scalar, &bits) && !bits)
        return glspv_intern_zero(builder, type);
    struct glspv_operands copies = {};
    while (copies.count < glspv_get_constituent_count(builder, type))
        glspv_push_operand(builder, &copies, scalar);
    if (copies.count)
        return construct_from_constituents(builder, type, copies);
    glspv_require_capability(builder, SpvCapabilityReplicatedCompositesEXT);
    return glspv_emit_pure(builder, SpvOpCompositeConstructReplicateEXT, type, GLSPV_OPS(scalar));
}
