// Emits instructions into the current function.
#include "builder/internal.h"

// RelaxedPrecision applies to 32-bit numbers, and to what is sampled from an image.
void glspv_relax_precision(const struct glspv_builder *builder,
                           struct glspv_instruction *instruction)
{
    const struct glspv_instruction *scalar =
        glspv_get_instruction(builder, glspv_get_scalar_type_id(builder, instruction->type));
    if (scalar->op == SpvOpTypeInt || scalar->op == SpvOpTypeFloat
            ? scalar->operands[0] == 32
            : instruction->op == SpvOpLoad && scalar->contents & GLSPV_ID_CONTAINS_OPAQUE)
        instruction->decorations = GLSPV_DECORATION_RELAXED_PRECISION;
}

struct glspv_instruction *glspv_create_local(struct glspv_builder *builder,
                                             enum glspv_ir_behavior behavior, uint32_t op,
                                             glspv_id type, struct glspv_operands operands)
{
    return glspv_create_local_inline(builder, behavior, op, type, operands);
}

void glspv_update_position(struct glspv_builder *builder)
{
    const struct glspv_loc *loc = builder->state.loc, *previous = builder->current.position.loc;
    bool is_new_scope = !previous || builder->current.position.scope != builder->state.scope;
    if (!loc || !loc->file || !glspv_is_reachable(builder) ||
        (!is_new_scope && loc->line == previous->line && loc->file == previous->file))
        return;
    builder->current.position = builder->state;
    builder->emit_position(builder->position_user_data, is_new_scope);
}

struct glspv_instruction *glspv_emit_local(struct glspv_builder *builder,
                                           enum glspv_ir_behavior behavior, uint32_t op,
                                           glspv_id type, struct glspv_operands operands)
{
    return glspv_emit_local_inline(builder, behavior, op, type, operands);
}

struct glspv_instruction *glspv_emit_phi(struct glspv_builder *builder, glspv_id type,
                                         struct glspv_operands operands, uint8_t decorations)
{
    struct glspv_instruction *phi =
        glspv_create_local(builder, GLSPV_BEHAVIOR_ORDERED, SpvOpPhi, type, operands);
    phi->decorations = decorations & GLSPV_DECORATION_RELAXED_PRECISION;
    builder->current.function->has_phis = true;
    glspv_append_instruction(builder, phi);
    return phi;
}

// A loop's test and its end lead to the merge only if they have a condition.
void glspv_remove_unreachable_inputs(const struct glspv_builder *builder,
                                     struct glspv_instruction *phi)
{
    if (glspv_is_header_phi(builder, phi))
        return;
    uint32_t count = 0, old_count = phi->operand_count;
    for (uint32_t i = 0; i < old_count; i += 2) {
        const struct glspv_instruction *source =
            glspv_get_instruction(builder, phi->operands[i + 1]);
        bool is_conditional = source->op == GLSPV_IR_LOOP_TEST || source->op == GLSPV_IR_END_LOOP;
        if (!source->is_edge || (is_conditional && !source->operand_count))
            continue;
        phi->operands[count++] = phi->operands[i];
        phi->operands[count++] = source->id;
    }
    phi->operand_count = (uint16_t)count;
    if (count > GLSPV_INLINE_MASK_BITS) // the rest of the literal mask has moved
        memset(phi->operands + count, 0, (count / 32 + 1) * sizeof *phi->operands);
}

glspv_id glspv_get_unique_phi_value(const struct glspv_builder *builder,
                                    const struct glspv_instruction *phi)
{
    glspv_id unique = 0;
    for (uint32_t i = 0; i < phi->operand_count; i += 2) {
        glspv_id value = glspv_resolve_id(builder, phi->operands[i]);
        if (value == phi->id || value == unique)
            continue;
        if (unique)
            return 0;
        unique = value;
    }
    return unique;
}

// The opcodes that OpSpecConstantOp accepts in a shader.
static bool can_specialize(const struct glspv_builder *builder, uint32_t op, glspv_id type)
{
    static const uint16_t ranges[][2] = {
        {SpvOpVectorShuffle, SpvOpVectorShuffle},
        {SpvOpCompositeExtract, SpvOpCompositeInsert},
        {SpvOpSConvert, SpvOpFConvert},
        {SpvOpSNegate, SpvOpSNegate},
        {SpvOpIAdd, SpvOpIAdd},
        {SpvOpISub, SpvOpISub},
        {SpvOpIMul, SpvOpIMul},
        {SpvOpUDiv, SpvOpSDiv},
        {SpvOpUMod, SpvOpSMod},
        {SpvOpLogicalEqual, SpvOpSLessThanEqual},
        {SpvOpShiftRightLogical, SpvOpNot},
    };
    // Mesa crashes on a specialized selection of aggregates, which nothing needs to be constant.
    if (op == SpvOpSelect && !glspv_is_scalar_or_vector_id(builder, type))
        return false;
    // SPIRV-Cross prints a specialized selection of floats as a conversion, which is not constant.
    if (op == SpvOpSelect && !builder->state.requires_constant &&
        glspv_get_opcode(builder, glspv_get_vector_size(builder, type) > 1
                                      ? glspv_get_constituent_type(builder, type, 0)
                                      : type) == SpvOpTypeFloat)
        return false;
    for (size_t i = 0; i < GLSPV_COUNT(ranges); i++)
        if (op >= ranges[i][0] && op <= ranges[i][1])
            return true;
    return op == SpvOpUConvert && builder->version >= GLSPV_SPIRV(4);
}

static bool are_all_constants(const struct glspv_builder *builder, struct glspv_operands operands)
{
    for (uint32_t i = 0; i < operands.count; i++)
        if (operands.items[i] <= UINT32_MAX && !glspv_is_constant_id(builder, operands.items[i]))
            return false;
    return true;
}

static glspv_id find_constant_result(struct glspv_builder *builder, uint32_t op, glspv_id type,
                                     struct glspv_operands operands)
{
    if (glspv_is_foldable_opcode(op) && (operands.count == 1 || operands.count == 2)) {
        glspv_id folded = glspv_fold_constants(builder, op, type, (glspv_id)operands.items[0],
                                               operands.count == 2 ? operands.items[1] : 0);
        if (folded)
            return folded;
    }
    if (!builder->state.specializing || !can_specialize(builder, op, type))
        return 0;
    struct glspv_operands specialized = GLSPV_OPS(GLSPV_LITERAL(op));
    glspv_push_operands(builder, &specialized, operands);
    return glspv_intern_global(builder, SpvOpSpecConstantOp, type, specialized);
}

glspv_id glspv_emit_pure(struct glspv_builder *builder, uint32_t op, glspv_id type,
                         struct glspv_operands operands)
{
    assert(type);
    glspv_id constant = are_all_constants(builder, operands)
                            ? find_constant_result(builder, op, type, operands)
                            : 0;
    return constant ? constant
                    : glspv_emit_local(builder, GLSPV_BEHAVIOR_PURE, op, type, operands)->id;
}

glspv_id glspv_emit_nonuniform(struct glspv_builder *builder, uint32_t op, glspv_id type,
                               struct glspv_operands operands)
{
    glspv_require_capability(builder, SpvCapabilityShaderNonUniform);
    struct glspv_instruction *instruction =
        glspv_emit_local(builder, GLSPV_BEHAVIOR_PURE, op, type, operands);
    instruction->decorations |= GLSPV_DECORATION_NONUNIFORM;
    return instruction->id;
}

glspv_id glspv_emit_ordered(struct glspv_builder *builder, uint32_t op, glspv_id type,
                            struct glspv_operands operands)
{
    return glspv_emit_local(builder, GLSPV_BEHAVIOR_ORDERED, op, type, operands)->id;
}

glspv_id glspv_emit_effect(struct glspv_builder *builder, uint32_t op, glspv_id type,
                           struct glspv_operands operands)
{
    glspv_id id = glspv_emit_local(builder, GLSPV_BEHAVIOR_EFFECT, op, type, operands)->id;
    return type ? id : 0;
}

glspv_id glspv_emit_raw(struct glspv_builder *builder, uint32_t op, glspv_id type,
                        struct glspv_operands operands)
{
    struct glspv_operands with_opcode = GLSPV_OPS(GLSPV_LITERAL(op));
    glspv_push_operands(builder, &with_opcode, operands);
    return glspv_emit_effect(builder, GLSPV_IR_RAW, type, with_opcode);
}

glspv_id glspv_intern_glsl_std(struct glspv_builder *builder)
{
    if (!builder->glsl_std)
        builder->glsl_std = glspv_intern_import(builder, "GLSL.std.450");
    return builder->glsl_std;
}

glspv_id glspv_emit_glsl_std(struct glspv_builder *builder, uint32_t number, glspv_id type,
                             struct glspv_operands operands)
{
    glspv_operand buffer[8] = {glspv_intern_glsl_std(builder), GLSPV_LITERAL(number)};
    struct glspv_operands all = {buffer, 2, GLSPV_COUNT(buffer)};
    glspv_push_operands(builder, &all, operands);
    return glspv_emit_local(builder, GLSPV_BEHAVIOR_PURE, SpvOpExtInst, type, all)->id;
}

glspv_id glspv_emit_select(struct glspv_builder *builder, glspv_id condition, glspv_id if_true,
                           glspv_id if_false)
{
    glspv_id type = glspv_get_type_id(builder, if_true);
    uint64_t is_true = 0;
    if (glspv_get_constant_bits(builder, condition, &is_true))
        return is_true ? if_true : if_false;
    // Mesa applies the scalar condition of an OpSpecConstantOp to the first component alone.
    if (builder->version < GLSPV_SPIRV(4) || builder->state.specializing)
        condition = glspv_emit_splat(builder, condition, glspv_get_vector_size(builder, type));
    return glspv_emit_pure(builder, SpvOpSelect, type, GLSPV_OPS(condition, if_true, if_false));
}

glspv_id glspv_emit_call(struct glspv_builder *builder, struct glspv_spirv_function *callee,
                         struct glspv_operands arguments)
{
    assert(arguments.count == callee->parameters.count);
    glspv_operand buffer[8] = {callee->definition->id};
    struct glspv_operands operands = {buffer, 1, GLSPV_COUNT(buffer)};
    glspv_push_operands(builder, &operands, arguments);
    if (glspv_is_reachable(builder))
        GLSPV_PUSH(builder->ctx, builder->current.function->callees, callee);
    glspv_id call =
        glspv_emit_effect(builder, SpvOpFunctionCall, callee->definition->type, operands);
    builder->current.block_start = builder->instructions.count;
    return call;
}

glspv_id glspv_add_local_variable(struct glspv_builder *builder, glspv_id type,
                                  glspv_id initializer)
{
    assert(!initializer || glspv_is_constant_id(builder, initializer));
    struct glspv_operands operands = GLSPV_OPS(GLSPV_LITERAL(SpvStorageClassFunction), initializer);
    operands.count = initializer ? 2 : 1;
    struct glspv_instruction_header header = {
        .op = SpvOpVariable,
        .type = glspv_intern_pointer_type(builder, SpvStorageClassFunction, type),
        .is_local = true};
    struct glspv_instruction *variable = glspv_create_with_header(builder, header, operands);
    while (glspv_get_opcode(builder, type) == SpvOpTypeArray)
        type = glspv_get_operand(builder, type, 0);
    if (glspv_get_opcode(builder, type) ==
        SpvOpTypePointer) // SPIR-V 2.18.2 requires it or Restrict
        variable->decorations = GLSPV_DECORATION_ALIASED_POINTER;
    GLSPV_PUSH(builder->ctx, builder->current.function->variables, variable);
    return variable->id;
}

void glspv_mark_coherent_read(struct glspv_builder *builder)
{
    glspv_append_instruction(builder, glspv_create_local(builder, GLSPV_BEHAVIOR_ORDERED,
                                                         GLSPV_IR_COHERENT_READ, 0, GLSPV_NO_OPS));
}

void glspv_mark_precise(struct glspv_builder *builder, glspv_id value)
{
    if (!glspv_is_reachable(builder))
        return;
    GLSPV_PUSH(builder->ctx, builder->precise_roots, value);
    if (builder->current.conditionals.count)
        GLSPV_PUSH(builder->ctx, builder->precise_roots,
                   GLSPV_LAST(builder->current.conditionals).opener->id);
}
