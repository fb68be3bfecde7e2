// Encodes the live instructions as words.
#include "builder/internal.h"

enum { MAX_BOUND = 0x3fffff, HEADER_WORD_COUNT = 5, DECORATION_WORD_COUNT = 3 };

// The high half would be a tool's id in Khronos's registry, where 0 is for those without one.
enum { GENERATOR = 1 };

// The words that precede the operands: an opcode, a type and a result, or a name's target and
// member. An instruction may write as many past its end, which the next one overwrites.
enum { MAX_PREFIX_WORD_COUNT = 3 };

struct writer {
    struct glspv_builder *builder;
    uint32_t *module_ids; // by the builder's id
    uint32_t bound;
    size_t word_count; // an upper bound
    glspv_instruction_list decorated_values;
};

// Each function that takes `next` writes from there on, and returns the end of what it wrote.

static uint32_t encode_opcode(uint32_t op, size_t word_count)
{
    return (uint32_t)word_count << SpvWordCountShift | op;
}

// Has no branch, since literals and ids alternate unpredictably. The id 0 maps to 0.
static uint32_t encode_operand(const uint32_t *module_ids, uint32_t operand, bool is_literal)
{
    uint32_t literal = operand & (0 - (uint32_t)is_literal);
    return module_ids[operand ^ literal] | literal;
}

// Returns the position of the operands.
static GLSPV_INLINE uint32_t *write_prefix(const uint32_t *module_ids,
                                           const struct glspv_instruction *instruction, uint32_t op,
                                           uint32_t operand_count, uint32_t *next)
{
    size_t result_index = 1 + (instruction->type != 0),
           size = result_index + instruction->has_result;
    uint32_t type = module_ids[instruction->type], result = module_ids[instruction->id];
    next[0] = encode_opcode(op, size + operand_count);
    next[1] = type;
    next[result_index] = result;
    return next + size;
}

static uint32_t *write_long_or_raw(const uint32_t *module_ids,
                                   const struct glspv_instruction *instruction, uint32_t *next)
{
    bool is_raw = instruction->op == GLSPV_IR_RAW && instruction->is_local;
    next = write_prefix(module_ids, instruction,
                        is_raw ? instruction->operands[0] & SpvOpCodeMask : instruction->op,
                        instruction->operand_count - is_raw, next);
    for (uint32_t i = is_raw; i < instruction->operand_count; i++)
        *next++ =
            encode_operand(module_ids, instruction->operands[i], glspv_is_literal(instruction, i));
    return next;
}

static GLSPV_INLINE uint32_t *write_instruction(const uint32_t *module_ids,
                                                const struct glspv_instruction *instruction,
                                                uint32_t *next)
{
    uint32_t count = instruction->operand_count, literal_bits = instruction->literal_mask;
    if (count > GLSPV_INLINE_MASK_BITS || instruction->op == GLSPV_IR_RAW)
        return write_long_or_raw(module_ids, instruction, next);
    next = write_prefix(module_ids, instruction, instruction->op, count, next);
    size_t i = 0;
    do {
        next[i] = encode_operand(module_ids, instruction->operands[i], literal_bits & 1);
        next[i + 1] = encode_operand(module_ids, instruction->operands[i + 1], literal_bits & 2);
        literal_bits >>= 2;
    } while ((i += 2) < count);
    return next + count;
}

static uint32_t *write_live_instructions(const struct writer *writer,
                                         struct glspv_instruction *const *items, uint32_t count,
                                         uint32_t *next)
{
    const uint32_t *module_ids = writer->module_ids;
    for (uint32_t i = 0; i < count; i++)
        if (items[i]->is_live)
            next = write_instruction(module_ids, items[i], next);
    return next;
}

static uint32_t *write_string(const char *text, size_t length, uint32_t *next)
{
    for (; length >= sizeof *next; length -= sizeof *next, text += sizeof *next)
        *next++ = glspv_pack_string_word(text);
    *next++ = glspv_pack_string_end(text, length);
    return next;
}

static uint32_t *write_requirements(const struct glspv_builder *builder, uint32_t *next)
{
    for (uint32_t i = 0; i < builder->capabilities.count; i++) {
        *next++ = encode_opcode(SpvOpCapability, 2);
        *next++ = builder->capabilities.items[i].capability;
    }
    for (uint32_t i = 0; i < builder->extensions.count; i++) {
        const char *name = builder->extensions.items[i].extension;
        uint32_t *start = next;
        next = write_string(name, strlen(name), next + 1);
        *start = encode_opcode(SpvOpExtension, (size_t)(next - start));
    }
    return next;
}

static uint32_t *write_names(const struct writer *writer, uint32_t *next)
{
    const struct glspv_builder *builder = writer->builder;
    for (uint32_t i = 0; i < builder->names.count; i++) {
        const struct glspv_name *name = &builder->names.items[i];
        if (!glspv_get_instruction(builder, name->target)->is_live)
            continue;
        bool is_member = name->member != GLSPV_NO_MEMBER;
        uint32_t *start = next;
        start[1] = writer->module_ids[name->target];
        start[2] = (uint32_t)name->member;
        next = write_string(name->text, name->length, start + 2 + is_member);
        *start = encode_opcode(is_member ? SpvOpMemberName : SpvOpName, (size_t)(next - start));
    }
    return next;
}

static uint32_t *write_decoration_bits(const struct writer *writer, uint32_t *next)
{
    for (uint32_t i = 0; i < writer->decorated_values.count; i++) {
        const struct glspv_instruction *value = writer->decorated_values.items[i];
        for (uint32_t bits = value->decorations; bits; bits &= bits - 1) {
            *next++ = encode_opcode(SpvOpDecorate, DECORATION_WORD_COUNT);
            *next++ = writer->module_ids[value->id];
            *next++ = glspv_bit_decorations[glspv_find_lowest_set_bit(bits)];
        }
    }
    return next;
}

// Declarations precede definitions (SPIR-V 2.4).
static uint32_t *write_functions(const struct writer *writer, bool are_defined, uint32_t *next)
{
    for (uint32_t i = 0; i < writer->builder->functions.count; i++) {
        const struct glspv_spirv_function *function = writer->builder->functions.items[i];
        if (!function->definition->is_live || (function->body.count != 0) != are_defined)
            continue;
        assert((!are_defined || function->body.items[0]->op == SpvOpLabel) &&
               "a function that is used other than by a call must be a root");
        next = write_live_instructions(writer, &function->definition, 1, next);
        next = write_live_instructions(writer, function->parameters.items,
                                       function->parameters.count, next);
        next = write_live_instructions(writer, function->body.items, function->body.count, next);
        *next++ = encode_opcode(SpvOpFunctionEnd, 1);
    }
    return next;
}

// Decorations and forward declarations are live if their targets are. The other instructions
// without a result always are.
static void mark_sections(struct glspv_builder *builder)
{
    for (int section = 0; section < GLSPV_SECTION_COUNT; section++) {
        for (uint32_t i = 0; i < builder->sections[section].count; i++) {
            struct glspv_instruction *instruction = builder->sections[section].items[i];
            if (!instruction->has_result)
                instruction->is_live =
                    section < GLSPV_SECTION_DECORATIONS ||
                    glspv_get_instruction(builder, instruction->operands[0])->is_live;
        }
    }
}

// An upper bound on the words that come from no instruction of the builder.
static size_t count_other_words(const struct glspv_builder *builder)
{
    size_t count = HEADER_WORD_COUNT + MAX_PREFIX_WORD_COUNT + builder->functions.count +
                   2 * (size_t)builder->capabilities.count;
    for (uint32_t i = 0; i < builder->extensions.count; i++)
        count += 2 + strlen(builder->extensions.items[i].extension) / sizeof(uint32_t);
    for (uint32_t i = 0; i < builder->names.count; i++)
        count += MAX_PREFIX_WORD_COUNT + 1 + builder->names.items[i].length / sizeof(uint32_t);
    return count;
}

static void assign_module_ids(struct writer *writer)
{
    struct glspv_builder *builder = writer->builder;
    struct glspv_instruction *const *instructions = builder->instructions.items;
    uint32_t id_count = builder->instructions.count, bound = 1;
    uint32_t *module_ids = glspv_alloc_unzeroed(builder->ctx, id_count * sizeof *module_ids);
    size_t word_count = count_other_words(builder);
    module_ids[0] = 0;
    for (uint32_t id = 1; id < id_count; id++) {
        struct glspv_instruction *instruction = instructions[id];
        module_ids[id] = bound;
        bound += instruction->is_live & instruction->has_result;
        word_count += instruction->is_live * (MAX_PREFIX_WORD_COUNT + instruction->operand_count);
        if (instruction->decorations && instruction->type && instruction->is_live) {
            GLSPV_PUSH(builder->ctx, writer->decorated_values, instruction);
            for (uint32_t bits = instruction->decorations; bits; bits &= bits - 1)
                word_count += DECORATION_WORD_COUNT;
        }
    }
    writer->module_ids = module_ids;
    writer->bound = bound;
    writer->word_count = word_count;
}

uint32_t *glspv_write_module(struct glspv_builder *builder, size_t *word_count)
{
    assert(!builder->current.function);
    mark_sections(builder);
    struct writer writer = {.builder = builder};
    assign_module_ids(&writer);
    uint32_t allowed_bound = builder->ctx->options.max_id_bound;
    glspv_check_spirv_limit(builder, writer.bound,
                            allowed_bound > MAX_BOUND ? allowed_bound : MAX_BOUND,
                            "ids in a module");

    uint32_t *words = glspv_alloc_unzeroed(
        builder->ctx, glspv_compute_array_size(sizeof(uint32_t), writer.word_count));
    const uint32_t header[HEADER_WORD_COUNT] = {SpvMagicNumber, builder->version, GENERATOR,
                                                writer.bound};
    memcpy(words, header, sizeof header);
    uint32_t *next = write_requirements(builder, words + HEADER_WORD_COUNT);
    for (int section = 0; section < GLSPV_SECTION_COUNT; section++) {
        const glspv_instruction_list *list = &builder->sections[section];
        if (section == GLSPV_SECTION_DECORATIONS)
            next = write_names(&writer, next);
        next = write_live_instructions(&writer, list->items, list->count, next);
        if (section == GLSPV_SECTION_DECORATIONS)
            next = write_decoration_bits(&writer, next);
    }
    next = write_functions(&writer, true, write_functions(&writer, false, next));
    *word_count = (size_t)(next - words);
    assert(*word_count + MAX_PREFIX_WORD_COUNT <= writer.word_count);
    return words;
}
