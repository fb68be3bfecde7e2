// Loads and stores, and the conversion between a value's type and its layout in memory.
#include "builder/internal.h"

static glspv_id get_pointee(const struct glspv_builder *builder, glspv_id pointer)
{
    return glspv_get_pointee_type(builder, glspv_get_type_id(builder, pointer));
}

// OpCopyLogical accepts types that differ only in their decorations, so not a bool and its uint.
static bool can_copy_logically(const struct glspv_builder *builder, glspv_id from, glspv_id to)
{
    uint8_t contents = glspv_get_contents(builder, from) | glspv_get_contents(builder, to);
    return builder->version >= GLSPV_SPIRV(4) && !(contents & GLSPV_ID_CONTAINS_BOOL);
}

void glspv_count_expansion(struct glspv_builder *builder, uint32_t constituent_count)
{
    enum { INSTRUCTIONS_PER_CONSTITUENT = 4 }; // approximately
    uint32_t limit = builder->ctx->limits.object_scalars / INSTRUCTIONS_PER_CONSTITUENT;
    builder->expanded_constituent_count += constituent_count;
    if (builder->expanded_constituent_count > limit)
        glspv_raise_error(
            builder->ctx, builder->state.loc,
            "copies and comparisons of structs and arrays exceed the limit of %u elements", limit);
}

// Any value but 0 is true.
static glspv_id convert_bool(struct glspv_builder *builder, glspv_id value, glspv_id type)
{
    if (glspv_get_contents(builder, type) & GLSPV_ID_CONTAINS_BOOL) {
        glspv_id zero = glspv_intern_zero(builder, glspv_get_type_id(builder, value));
        return glspv_emit_pure(builder, SpvOpINotEqual, type, GLSPV_OPS(value, zero));
    }
    glspv_id one = glspv_is_long_vector_id(builder, type)
                       ? glspv_emit_replicate(builder, glspv_intern_uint(builder, 1), type)
                       : glspv_intern_constant(builder, type, 1);
    return glspv_emit_select(builder, value, one, glspv_intern_zero(builder, type));
}

glspv_id glspv_emit_logical_copy(struct glspv_builder *builder, glspv_id value, glspv_id type)
{
    const struct glspv_instruction *source = glspv_get_instruction(builder, value);
    if (source->type != type && source->op == SpvOpCopyLogical)
        source = glspv_get_instruction(builder, source->operands[0]);
    if (source->type == type)
        return source->id;
    if (glspv_is_scalar_or_vector_id(builder, type) || glspv_is_long_vector_id(builder, type))
        return convert_bool(builder, source->id, type);
    if (source->op == SpvOpConstantNull)
        return glspv_intern_zero(builder, type);
    // For `block.s = S(a, b)`, the block's type is constructed from `a` and `b` directly.
    if (source->op != SpvOpCompositeConstruct && source->op != SpvOpConstantComposite &&
        can_copy_logically(builder, source->type, type))
        return glspv_emit_pure(builder, SpvOpCopyLogical, type, GLSPV_OPS(source->id));
    uint32_t count = glspv_get_constituent_count(builder, type);
    if (count != glspv_get_constituent_count(builder, source->type) ||
        (!count && glspv_get_opcode(builder, type) != SpvOpTypeStruct))
        glspv_raise_error(
            builder->ctx, builder->state.loc,
            "cannot copy between array types whose lengths are not known to be equal");
    glspv_count_expansion(builder, count);
    struct glspv_operands constituents = {GLSPV_NEW(builder->ctx, glspv_operand, count), count, 0};
    for (uint32_t i = 0; i < count; i++)
        constituents.items[i] =
            glspv_emit_logical_copy(builder, glspv_emit_extract(builder, source->id, i),
                                    glspv_get_constituent_type(builder, type, i));
    return glspv_emit_construct(builder, type, constituents);
}

// Emits a load or a store with memory operands.
static struct glspv_instruction *emit_with_memory_operands(struct glspv_builder *builder,
                                                           enum glspv_ir_behavior behavior,
                                                           uint32_t op, glspv_id type,
                                                           struct glspv_operands operands,
                                                           struct glspv_operands memory_operands)
{
    glspv_push_operands(builder, &operands, memory_operands);
    return glspv_emit_local(builder, behavior, op, type, operands);
}

static glspv_id emit_load_instruction(struct glspv_builder *builder, glspv_id type,
                                      glspv_id pointer, struct glspv_memory_access access)
{
    static const enum glspv_ir_behavior behaviors[] = {
        [GLSPV_MEMORY_ORDINARY] = GLSPV_BEHAVIOR_ORDERED,
        [GLSPV_MEMORY_CONSTANT] = GLSPV_BEHAVIOR_PURE,
        [GLSPV_MEMORY_COHERENT] = GLSPV_BEHAVIOR_ORDERED,
        [GLSPV_MEMORY_VOLATILE] = GLSPV_BEHAVIOR_EFFECT,
    };
    enum glspv_ir_behavior behavior = behaviors[access.kind];
    struct glspv_instruction *load =
        access.operands.count
            ? emit_with_memory_operands(builder, behavior, SpvOpLoad, type, GLSPV_OPS(pointer),
                                        access.operands)
            : glspv_emit_local_inline(builder, behavior, SpvOpLoad, type, GLSPV_OPS(pointer));
    load->is_coherent = access.kind >= GLSPV_MEMORY_COHERENT;
    return load->id;
}

static void emit_store_instruction(struct glspv_builder *builder, glspv_id pointer, glspv_id value,
                                   struct glspv_memory_access access)
{
    struct glspv_instruction *store =
        access.operands.count
            ? emit_with_memory_operands(builder, GLSPV_BEHAVIOR_EFFECT, SpvOpStore, 0,
                                        GLSPV_OPS(pointer, value), access.operands)
            : glspv_emit_local_inline(builder, GLSPV_BEHAVIOR_EFFECT, SpvOpStore, 0,
                                      GLSPV_OPS(pointer, value));
    store->is_coherent = access.kind >= GLSPV_MEMORY_COHERENT;
}

glspv_id glspv_read_variable(struct glspv_builder *builder, glspv_id variable)
{
    return emit_load_instruction(builder, get_pointee(builder, variable), variable,
                                 (struct glspv_memory_access){});
}

void glspv_write_variable(struct glspv_builder *builder, glspv_id variable, glspv_id value)
{
    emit_store_instruction(builder, variable, value, (struct glspv_memory_access){});
}

// One side of a copy.
struct memory_location {
    glspv_id pointer;
    struct glspv_memory_access access;
};

// Returns the size in bytes of the largest scalar in `type`.
static uint32_t get_scalar_alignment(struct glspv_builder *builder, glspv_id type)
{
    const struct glspv_instruction *definition = glspv_get_instruction(builder, type);
    if (definition->op == SpvOpTypeInt || definition->op == SpvOpTypeFloat)
        return (definition->operands[0] + 7) / 8;
    if (definition->op == SpvOpTypePointer)
        return sizeof(uint64_t);
    uint32_t count = definition->op == SpvOpTypeStruct ? definition->operand_count : 1;
    glspv_count_expansion(builder, count - 1);
    uint32_t alignment = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member_alignment = get_scalar_alignment(builder, definition->operands[i]);
        alignment = member_alignment > alignment ? member_alignment : alignment;
    }
    return alignment;
}

// `member` is ignored for an array.
static struct memory_location select_constituent(struct glspv_builder *builder,
                                                 struct memory_location whole, glspv_id index,
                                                 uint32_t member)
{
    glspv_id type =
        glspv_get_constituent_type(builder, get_pointee(builder, whole.pointer), member);
    glspv_id pointer_type =
        glspv_intern_pointer_type(builder, glspv_get_pointer_storage(builder, whole.pointer), type);
    struct glspv_instruction *chain =
        glspv_emit_local(builder, GLSPV_BEHAVIOR_PURE, SpvOpAccessChain, pointer_type,
                         GLSPV_OPS(whole.pointer, index));
    chain->decorations =
        glspv_get_instruction(builder, whole.pointer)->decorations & GLSPV_DECORATION_NONUNIFORM;
    struct memory_location constituent = {chain->id, {.kind = whole.access.kind}};
    struct glspv_operands *operands = &constituent.access.operands;
    glspv_push_operands(builder, operands, whole.access.operands);
    if (operands->count && operands->items[0] & SpvMemoryAccessAlignedMask)
        operands->items[1] = GLSPV_LITERAL(get_scalar_alignment(builder, type));
    return constituent;
}

static void copy_constituents(struct glspv_builder *builder, struct memory_location to,
                              struct memory_location from)
{
    const struct glspv_instruction *type =
        glspv_get_instruction(builder, get_pointee(builder, from.pointer));
    if (!(type->contents & GLSPV_ID_CONTAINS_LONG_ARRAY)) {
        glspv_id value = emit_load_instruction(builder, type->id, from.pointer, from.access);
        value = glspv_emit_logical_copy(builder, value, get_pointee(builder, to.pointer));
        emit_store_instruction(builder, to.pointer, value, to.access);
    } else if (type->op == SpvOpTypeArray) {

        struct glspv_counted_loop loop = glspv_begin_counted_loop(builder, type->operands[1]);
        to = select_constituent(builder, to, loop.index, 0);
        copy_constituents(builder, to, select_constituent(builder, from, loop.index, 0));
        glspv_end_counted_loop(builder, loop);
    } else {
        assert(type->op == SpvOpTypeStruct);
        glspv_count_expansion(builder, type->operand_count);
        for (uint32_t i = 0; i < type->operand_count; i++) {
            glspv_id index = glspv_intern_int(builder, (int32_t)i);
            struct memory_location member = select_constituent(builder, to, index, i);
            copy_constituents(builder, member, select_constituent(builder, from, index, i));
        }
    }
}

// Returns true if the conversion goes through a variable, with a loop for each long array.
static bool requires_copy_loop(const struct glspv_builder *builder, glspv_id from, glspv_id to)
{
    return from != to && glspv_get_contents(builder, from) & GLSPV_ID_CONTAINS_LONG_ARRAY &&
           !can_copy_logically(builder, from, to);
}

static glspv_id load_and_convert(struct glspv_builder *builder, glspv_id type, glspv_id pointer,
                                 struct glspv_memory_access access)
{
    glspv_id pointee = get_pointee(builder, pointer);
    if (!requires_copy_loop(builder, pointee, type))
        return glspv_emit_logical_copy(
            builder, emit_load_instruction(builder, pointee, pointer, access), type);
    glspv_id copy = glspv_add_local_variable(builder, type, 0);
    copy_constituents(builder, (struct memory_location){.pointer = copy},
                      (struct memory_location){pointer, access});
    return glspv_read_variable(builder, copy);
}

glspv_id glspv_emit_spirv_load(struct glspv_builder *builder, glspv_id pointee, glspv_id type,
                               glspv_id pointer, struct glspv_memory_access access)
{
    if (pointee == type)
        return emit_load_instruction(builder, type, pointer, access);
    if (!(glspv_get_contents(builder, type) & GLSPV_ID_CONTAINS_ARRAY) ||
        glspv_get_opcode(builder, glspv_get_type_id(builder, pointer)) != SpvOpTypePointer)
        return glspv_emit_logical_copy(
            builder, emit_load_instruction(builder, pointee, pointer, access), type);
    builder->current.function->has_converting_loads = true;
    builder->current.block_start = builder->instructions.count;
    return emit_load_instruction(builder, type, pointer, access);
}

// SPIRV-Cross's HLSL cannot store a whole array in a buffer, and glslang stores the elements unless
// it has OpCopyLogical.
static bool is_stored_by_element(const struct glspv_builder *builder, glspv_id pointer,
                                 glspv_id value)
{
    glspv_id type = glspv_get_type_id(builder, value), pointee = get_pointee(builder, pointer);
    return glspv_get_opcode(builder, type) == SpvOpTypeArray &&
           !(glspv_get_contents(builder, type) & GLSPV_ID_CONTAINS_LONG_ARRAY) &&
           !can_copy_logically(builder, type, pointee) &&
           glspv_get_opcode(builder, glspv_get_type_id(builder, pointer)) == SpvOpTypePointer &&
           glspv_get_constituent_count(builder, type) ==
               glspv_get_constituent_count(builder, pointee);
}

void glspv_emit_spirv_store(struct glspv_builder *builder, glspv_id pointer, glspv_id value,
                            struct glspv_memory_access access)
{
    glspv_id type = glspv_get_type_id(builder, value), pointee = get_pointee(builder, pointer);
    if (type == pointee) {
        emit_store_instruction(builder, pointer, value, access);
        return;
    }
    if (is_stored_by_element(builder, pointer, value)) {
        glspv_count_expansion(builder, glspv_get_constituent_count(builder, type));

        for (uint32_t i = 0; i < glspv_get_constituent_count(builder, type); i++) {
            struct memory_location element =
                select_constituent(builder, (struct memory_location){pointer, access},
                                   glspv_intern_int(builder, (int32_t)i), 0);
            glspv_emit_spirv_store(builder, element.pointer, glspv_emit_extract(builder, value, i),
                                   element.access);
        }
        return;
    }

    if (!requires_copy_loop(builder, type, pointee) ||
        glspv_get_opcode(builder, value) == SpvOpConstantNull) {
        emit_store_instruction(builder, pointer, glspv_emit_logical_copy(builder, value, pointee),
                               access);
        return;
    }
    glspv_id copy = glspv_add_local_variable(builder, type, 0);
    glspv_write_variable(builder, copy, value);
    copy_constituents(builder, (struct memory_location){pointer, access},
                      (struct memory_location){.pointer = copy});
}

static bool is_converting_load(const struct glspv_builder *builder,
                               const struct glspv_instruction *load)
{
    if (load->op != SpvOpLoad)
        return false;
    const struct glspv_instruction *pointer_type =
        glspv_get_instruction(builder, glspv_get_type_id(builder, load->operands[0]));
    return pointer_type->op == SpvOpTypePointer && pointer_type->operands[1] != load->type;
}

static enum glspv_memory_kind get_memory_kind(const struct glspv_instruction *load)
{
    if (load->is_coherent)
        return load->behavior == GLSPV_BEHAVIOR_EFFECT ? GLSPV_MEMORY_VOLATILE
                                                       : GLSPV_MEMORY_COHERENT;
    return load->behavior == GLSPV_BEHAVIOR_PURE ? GLSPV_MEMORY_CONSTANT : GLSPV_MEMORY_ORDINARY;
}

bool glspv_expand_converting_loads(struct glspv_builder *builder,
                                   struct glspv_spirv_function *function)
{
    if (!function->has_converting_loads)
        return false;
    function->has_converting_loads = false;
    glspv_instruction_list body = glspv_begin_rewrite(builder, function);
    for (uint32_t i = 0; i < body.count; i++) {
        struct glspv_instruction *instruction = body.items[i];
        glspv_resolve_operands(builder, instruction);
        if (!is_converting_load(builder, instruction)) {
            glspv_append_instruction(builder, instruction);
            continue;
        }
        struct glspv_memory_access access = {.kind = get_memory_kind(instruction)};
        glspv_push_instruction_operands(builder, &access.operands, instruction, 1);
        builder->state.loc = instruction->loc;
        instruction->replacement =
            load_and_convert(builder, instruction->type, instruction->operands[0], access);
    }
    glspv_end_rewrite(builder);
    return true;
}
