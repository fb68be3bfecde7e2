// Folds extracts, inserts, shuffles and constructs. Each looks through the instructions that made
// its operands, so that `vec4(a.xy, b).yx` is one shuffle of `a`, and what lay between them is
// dead.
#include "optimizer/fold.h"

// How far to look back. A bound keeps a long chain of inserts from taking quadratic time.
enum { MAX_STEPS = 16 };

// A scalar, or one component of a vector.
struct component {
    glspv_id id;
    uint32_t index;
    bool is_scalar;
};

static bool is_construct(const struct glspv_instruction *instruction)
{
    return instruction->op == SpvOpCompositeConstruct ||
           instruction->op == SpvOpConstantComposite ||
           instruction->op == SpvOpSpecConstantComposite;
}

static uint32_t get_value_size(const struct glspv_builder *builder, glspv_id value)
{
    return glspv_get_vector_size(builder, glspv_get_type_id(builder, value));
}

// Returns component `index` of the concatenation of scalars and vectors.
static struct component select_component(const struct glspv_builder *builder,
                                         const glspv_id *values, uint32_t index)
{
    uint32_t size;
    for (; index >= (size = get_value_size(builder, *values)); values++)
        index -= size;
    return (struct component){*values, index, size == 1};
}

// A scalar that was extracted from a vector is traced to that vector.
static struct component trace_component(const struct glspv_builder *builder,
                                        struct component component)
{
    for (int step = 0; step < MAX_STEPS; step++) {
        const struct glspv_instruction *source = glspv_get_instruction(builder, component.id);
        const uint32_t *operands = source->operands;
        if (source->is_annotated || source->op == SpvOpSpecConstantComposite)
            break;
        if (component.is_scalar) {
            if (source->op == SpvOpCompositeExtract && get_value_size(builder, operands[0]) > 1)
                component = (struct component){operands[0], operands[1], false};
            break;
        }
        if (is_construct(source))
            component = select_component(builder, operands, component.index);
        else if (source->op == SpvOpVectorShuffle)
            component = select_component(builder, operands, operands[2 + component.index]);
        else if (source->op != SpvOpCompositeInsert)
            break;
        else if (operands[2] == component.index)
            component = (struct component){operands[0], 0, true};
        else
            component.id = operands[1];
    }
    return component;
}

static glspv_id extract_component(struct glspv_value_table *table, struct component component)
{
    if (component.is_scalar)
        return component.id;
    const struct glspv_builder *builder = table->builder;
    return glspv_number_operation(
        table, SpvOpCompositeExtract,
        glspv_get_constituent_type(builder, glspv_get_type_id(builder, component.id), 0),
        GLSPV_OPS(component.id, GLSPV_LITERAL(component.index)));
}

// Returns one shuffle, if the components come from at most two vectors; or else 0.
static glspv_id shuffle_components(struct glspv_value_table *table, glspv_id type,
                                   const struct component *components, uint32_t count)
{
    const struct glspv_builder *builder = table->builder;
    glspv_id vectors[2] = {components[0].id};
    glspv_operand operands[6];
    bool is_identity = glspv_get_type_id(builder, vectors[0]) == type;
    for (uint32_t i = 0; i < count; i++) {
        bool is_second = components[i].id != vectors[0];
        if (components[i].is_scalar || (is_second && vectors[1] && vectors[1] != components[i].id))
            return 0;
        vectors[is_second] = components[i].id;
        uint32_t index =
            components[i].index + (is_second ? get_value_size(builder, vectors[0]) : 0);
        operands[2 + i] = GLSPV_LITERAL(index);
        is_identity &= index == i;
    }
    operands[0] = vectors[0];
    operands[1] = vectors[vectors[1] != 0];
    return is_identity ? vectors[0]
                       : glspv_number_operation(table, SpvOpVectorShuffle, type,
                                                (struct glspv_operands){operands, 2 + count, 0});
}

// A composite of specialization constants stays in its function (builder/composites.c).
static glspv_id construct_composite(struct glspv_value_table *table, glspv_id type,
                                    struct glspv_operands constituents)
{
    struct glspv_builder *builder = table->builder;
    for (uint32_t i = 0; i < constituents.count; i++)
        if (!glspv_is_constant_id(builder, constituents.items[i]) ||
            glspv_is_spec_constant_id(builder, constituents.items[i]))
            return glspv_number_operation(table, SpvOpCompositeConstruct, type, constituents);
    return glspv_intern_composite(builder, type, constituents);
}

// Makes the constants among `components` those of one constant vector of `type`, so that
// `vec4(v, 1.0)` is a shuffle. Returns false if another scalar remains.
static bool pack_constants(struct glspv_builder *builder, glspv_id type,
                           struct component *components, uint32_t count)
{
    glspv_operand constants[4];

    for (uint32_t i = 0; i < count; i++)
        if (components[i].is_scalar && glspv_get_opcode(builder, components[i].id) != SpvOpConstant)
            return false;
    glspv_id zero = glspv_intern_zero(builder, glspv_get_constituent_type(builder, type, 0));
    for (uint32_t i = 0; i < count; i++)
        constants[i] = components[i].is_scalar ? components[i].id : zero;
    glspv_id vector =
        glspv_intern_composite(builder, type, (struct glspv_operands){constants, count, 0});
    for (uint32_t i = 0; i < count; i++)
        if (components[i].is_scalar)
            components[i] = (struct component){vector, i, false};
    return true;
}

// Returns the vector of these components, or 0 if that takes more than `max_extract_count`
// extracts.
static glspv_id gather_components(struct glspv_value_table *table, glspv_id type,
                                  struct component *components, uint32_t max_extract_count)
{
    uint32_t count = glspv_get_vector_size(table->builder, type), extract_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        components[i] = trace_component(table->builder, components[i]);
        extract_count += !components[i].is_scalar;
    }
    struct component packed[4] = {};
    memcpy(packed, components, count * sizeof *components);
    bool may_shuffle = extract_count == count ||
                       (extract_count > 1 && pack_constants(table->builder, type, packed, count));
    glspv_id shuffle = may_shuffle ? shuffle_components(table, type, packed, count) : 0;
    if (shuffle || extract_count > max_extract_count)
        return shuffle;
    glspv_operand scalars[4];
    for (uint32_t i = 0; i < count; i++)
        scalars[i] = extract_component(table, components[i]);
    return construct_composite(table, type, (struct glspv_operands){scalars, count, 0});
}

// Returns the value that a series of inserts leaves at `index`, or 0. Advances `source` past those
// that insert elsewhere.
static glspv_id skip_inserts(const struct glspv_builder *builder,
                             const struct glspv_instruction **source, uint32_t index)
{
    for (int step = 0; step < MAX_STEPS && (*source)->op == SpvOpCompositeInsert; step++) {
        if ((*source)->operands[2] == index)
            return (*source)->operand_count == 3 ? (*source)->operands[0] : 0;
        *source = glspv_get_instruction(builder, (*source)->operands[1]);
    }
    return 0;
}

glspv_id glspv_fold_extract(struct glspv_value_table *table, glspv_id composite, uint32_t index)
{
    struct glspv_builder *builder = table->builder;
    if (get_value_size(builder, composite) > 1)
        return extract_component(
            table, trace_component(builder, (struct component){composite, index, false}));
    const struct glspv_instruction *source = glspv_get_instruction(builder, composite);
    glspv_id type = glspv_get_constituent_type(builder, source->type, index);
    glspv_id inserted = skip_inserts(builder, &source, index);
    if (inserted)
        return inserted;
    if (source->op == SpvOpConstantNull || source->op == SpvOpUndef)
        return glspv_intern_zero(builder, type);
    if (is_construct(source) &&
        source->operand_count == glspv_get_constituent_count(builder, source->type))
        return source->operands[index];
    if (source->op == SpvOpCopyLogical) {
        glspv_id part = glspv_fold_extract(table, source->operands[0], index);
        return glspv_get_type_id(builder, part) == type
                   ? part
                   : glspv_number_operation(table, SpvOpCopyLogical, type, GLSPV_OPS(part));
    }
    glspv_operand buffer[8];
    struct glspv_operands operands = {buffer, 0, GLSPV_COUNT(buffer)};
    if (source->op == SpvOpCompositeExtract) // lengthen its path
        glspv_push_instruction_operands(builder, &operands, source, 0);
    else
        glspv_push_operand(builder, &operands, source->id);
    glspv_push_operand(builder, &operands, GLSPV_LITERAL(index));
    return glspv_number_operation(table, SpvOpCompositeExtract, type, operands);
}

static glspv_id extract_path(struct glspv_value_table *table, glspv_id composite,
                             const uint32_t *path, uint32_t length)
{
    for (uint32_t i = 0; i < length; i++)
        composite = glspv_fold_extract(table, composite, path[i]);
    return composite;
}

// A small composite whose constituents are all known is constructed anew, so that filling one in
// piece by piece leaves one instruction.
static glspv_id fold_insert(struct glspv_value_table *table, glspv_id composite,
                            const uint32_t *path, uint32_t length, glspv_id part)
{
    struct glspv_builder *builder = table->builder;
    const struct glspv_instruction *source = glspv_get_instruction(builder, composite);
    uint32_t count = glspv_get_constituent_count(builder, source->type);
    if (get_value_size(builder, composite) > 1) {
        struct component components[4];
        for (uint32_t i = 0; i < count; i++)
            components[i] = (struct component){composite, i, false};
        components[path[0]] = (struct component){part, 0, true};
        return gather_components(table, source->type, components, is_construct(source) ? count : 0);
    }
    if ((!is_construct(source) && source->op != SpvOpConstantNull) || count > MAX_STEPS)
        return 0;
    glspv_operand constituents[MAX_STEPS];
    for (uint32_t i = 0; i < count; i++)
        constituents[i] = glspv_fold_extract(table, composite, i);
    assert(path[0] < count);
    if (length > 1)
        part = fold_insert(table, (glspv_id)constituents[path[0]], path + 1, length - 1, part);
    constituents[path[0]] = part;
    return part ? construct_composite(table, source->type,
                                      (struct glspv_operands){constituents, count, 0})
                : 0;
}

// Returns the composite that the operands were extracted from, if they are all of it and in order.
static glspv_id find_extracted_composite(struct glspv_value_table *table,
                                         const struct glspv_instruction *construct)
{
    const struct glspv_builder *builder = table->builder;
    const struct glspv_instruction *first = glspv_get_instruction(builder, construct->operands[0]);
    if (first->op != SpvOpCompositeExtract ||
        construct->operand_count != glspv_get_constituent_count(builder, construct->type))
        return 0;
    uint32_t last = first->operand_count - 1;
    for (uint32_t i = 0; i < construct->operand_count; i++) {
        const struct glspv_instruction *part =
            glspv_get_instruction(builder, construct->operands[i]);
        if (part->op != first->op || part->operand_count != first->operand_count ||
            part->operands[last] != i ||
            memcmp(part->operands, first->operands, last * sizeof *part->operands) != 0)
            return 0;
    }
    glspv_id whole = extract_path(table, first->operands[0], first->operands + 1, last - 1);
    return glspv_get_type_id(builder, whole) == construct->type ? whole : 0;
}

static glspv_id fold_aggregate_construct(struct glspv_value_table *table,
                                         const struct glspv_instruction *construct)
{
    glspv_id whole = construct->operand_count ? find_extracted_composite(table, construct) : 0;
    if (whole)
        return whole;
    glspv_operand buffer[MAX_STEPS];
    struct glspv_operands constituents = {buffer, 0, GLSPV_COUNT(buffer)};
    glspv_push_instruction_operands(table->builder, &constituents, construct, 0);
    return construct_composite(table, construct->type, constituents);
}

glspv_id glspv_fold_composite(struct glspv_value_table *table,
                              const struct glspv_instruction *instruction)
{
    const struct glspv_builder *builder = table->builder;
    const uint32_t *operands = instruction->operands;
    uint32_t count = instruction->operand_count,
             size = glspv_get_vector_size(builder, instruction->type);
    if (instruction->op == SpvOpCompositeExtract)
        return extract_path(table, operands[0], operands + 1, count - 1);
    if (instruction->op == SpvOpCompositeInsert)
        return fold_insert(table, operands[1], operands + 2, count - 2, operands[0]);
    bool is_shuffle = instruction->op == SpvOpVectorShuffle;
    if (size == 1)
        return is_shuffle ? 0 : fold_aggregate_construct(table, instruction);
    struct component components[4];
    for (uint32_t i = 0; i < size; i++)
        components[i] = select_component(builder, operands, is_shuffle ? operands[2 + i] : i);
    return gather_components(table, instruction->type, components, is_shuffle ? 0 : size);
}
