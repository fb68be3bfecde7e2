// Copies a module, instruction by instruction, with these changes:
//
// - An input gets the location and the component of its matching output.
// - An unmatched input becomes a zero-initialized private variable. GL leaves its value
//   undefined, but Vulkan forbids it (VUID-RuntimeSpirv-OpEntryPoint-08743). A private
//   16-bit variable requires the capability of its arithmetic.
// - A stage that precedes another has no transform feedback and no output corrections.
#include "binary/patch_interface.h"

#include <glspv/spirv_reader.h>
#include <spirv/unified1/spirv.h>

enum { MAX_BOUND = 0x400000 };

// The information recorded for one SPIR-V id.
struct id {
    bool has_location, patch;
    bool is_last_stage_constant; // the constant GLSPV_GL_LAST_STAGE_ID
    bool is_unmatched;           // an unmatched input, or a pointer derived from one
    uint8_t small_types;         // in a type, as GLSPV_SMALL_* bits
    uint32_t location, component;
    uint32_t pointee, private_pointer_type; // of a pointer type
    const struct glspv_resource *output;    // of an input
};

struct patcher {
    struct glspv_context *ctx;
    const struct glspv_module *module;
    const struct glspv_interface_patch *interface_patch;
    struct id *ids;
    uint32_t old_bound, bound;
    uint8_t private_small_types, arithmetic_small_types; // GLSPV_SMALL_* bits
    GLSPV_LIST(uint32_t) words;
};

static void require_valid_module(const struct patcher *patcher, bool condition)
{
    if (!condition)
        glspv_fail_with_status(patcher->ctx, GLSPV_ERROR_OPTIONS,
                               "the 'words' of the %s stage are not a valid SPIR-V module",
                               glspv_stage_name(patcher->module->stage));
}

static uint32_t get_word(const struct patcher *patcher,
                         const struct glspv_spirv_reader *instruction, uint32_t index)
{
    require_valid_module(patcher, index < instruction->word_count);
    return instruction->words[index];
}

static struct id *get_id_info(const struct patcher *patcher,
                              const struct glspv_spirv_reader *instruction, uint32_t index)
{
    require_valid_module(patcher, get_word(patcher, instruction, index) < patcher->old_bound);
    return &patcher->ids[instruction->words[index]];
}

static void visit_instructions(struct patcher *patcher,
                               void (*visit)(struct patcher *, const struct glspv_spirv_reader *))
{
    struct glspv_spirv_reader reader =
        glspv_init_spirv_reader(patcher->module->words, patcher->module->word_count);
    while (glspv_read_spirv_instruction(&reader))
        visit(patcher, &reader);
    require_valid_module(patcher, !reader.malformed);
}

static bool derives_pointer(uint32_t op)
{
    return op == SpvOpAccessChain || op == SpvOpInBoundsAccessChain || op == SpvOpCopyObject;
}

static void record_decoration(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    struct id *id = get_id_info(patcher, instruction, 1);
    uint32_t decoration = get_word(patcher, instruction, 2);
    id->has_location |= decoration == SpvDecorationLocation;
    id->patch |= decoration == SpvDecorationPatch;
    if (decoration == SpvDecorationLocation)
        id->location = get_word(patcher, instruction, 3);
    else if (decoration == SpvDecorationComponent)
        id->component = get_word(patcher, instruction, 3);
    else if (decoration == SpvDecorationSpecId)
        id->is_last_stage_constant = get_word(patcher, instruction, 3) == GLSPV_GL_LAST_STAGE_ID;
}

// Marks the result of `instruction` for conversion to a Private pointer.
static void mark_unmatched(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    struct id *type = get_id_info(patcher, instruction, 1);
    get_id_info(patcher, instruction, 2)->is_unmatched = true;
    if (!type->private_pointer_type)
        type->private_pointer_type = patcher->bound++;
}

static void record_input(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    struct id *id = get_id_info(patcher, instruction, 2);
    for (size_t i = 0; id->has_location && i < patcher->interface_patch->connection_count; i++) {
        const struct glspv_connection *connection = &patcher->interface_patch->connections[i];
        const struct glspv_resource *input = connection->input;
        if ((uint32_t)input->location != id->location ||
            (uint32_t)input->component != id->component || input->patch != id->patch)
            continue;
        id->output = connection->output;
        if (!id->output) {
            mark_unmatched(patcher, instruction);
            patcher->private_small_types |= get_id_info(patcher, instruction, 1)->small_types;
        }
    }
}

static void record_small_types(struct patcher *patcher,
                               const struct glspv_spirv_reader *instruction)
{
    switch (instruction->opcode) {
    case SpvOpCapability:
        patcher->arithmetic_small_types |=
            get_word(patcher, instruction, 1) == SpvCapabilityFloat16 ? GLSPV_SMALL_FLOAT16
            : get_word(patcher, instruction, 1) == SpvCapabilityInt16 ? GLSPV_SMALL_INT16
                                                                      : 0;
        break;
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        if (get_word(patcher, instruction, 2) == 16)
            get_id_info(patcher, instruction, 1)->small_types =
                instruction->opcode == SpvOpTypeInt ? GLSPV_SMALL_INT16 : GLSPV_SMALL_FLOAT16;
        break;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
        get_id_info(patcher, instruction, 1)->small_types =
            get_id_info(patcher, instruction, 2)->small_types;
        break;
    case SpvOpTypeStruct:
        for (uint32_t i = 2; i < instruction->word_count; i++)
            get_id_info(patcher, instruction, 1)->small_types |=
                get_id_info(patcher, instruction, i)->small_types;
        break;
    case SpvOpTypePointer:
        get_id_info(patcher, instruction, 1)->small_types =
            get_id_info(patcher, instruction, 3)->small_types;
        break;
    default:
        break;
    }
}

static void record_instruction(struct patcher *patcher,
                               const struct glspv_spirv_reader *instruction)
{
    record_small_types(patcher, instruction);
    if (instruction->opcode == SpvOpDecorate)
        record_decoration(patcher, instruction);
    else if (instruction->opcode == SpvOpTypePointer)
        get_id_info(patcher, instruction, 1)->pointee = get_word(patcher, instruction, 3);
    else if (instruction->opcode == SpvOpVariable &&
             get_word(patcher, instruction, 3) == SpvStorageClassInput)
        record_input(patcher, instruction);
    else if (derives_pointer(instruction->opcode) &&
             get_id_info(patcher, instruction, 3)->is_unmatched)
        mark_unmatched(patcher, instruction);
}

#define EMIT(patcher, op, ...)                                                                     \
    emit_instruction(patcher, op, (const uint32_t[]){__VA_ARGS__},                                 \
                     sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static void emit_instruction(struct patcher *patcher, uint32_t op, const uint32_t *operands,
                             size_t count)
{
    GLSPV_PUSH(patcher->ctx, patcher->words, (uint32_t)(count + 1) << SpvWordCountShift | op);
    for (size_t i = 0; i < count; i++)
        GLSPV_PUSH(patcher->ctx, patcher->words, operands[i]);
}

// Returns the copy, which stays valid until the next instruction is emitted.
static uint32_t *copy_instruction(struct patcher *patcher,
                                  const struct glspv_spirv_reader *instruction)
{
    emit_instruction(patcher, instruction->opcode, instruction->words + 1,
                     instruction->word_count - 1);
    return patcher->words.items + patcher->words.count - instruction->word_count;
}

// Before SPIR-V 1.4 an entry point lists only inputs and outputs.
static void write_entry_point(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    uint32_t *copy = copy_instruction(patcher, instruction);
    uint32_t length = 3;
    while (get_word(patcher, instruction, length++) >> 24) // the name
        continue;
    for (uint32_t i = length; i < instruction->word_count; i++)
        if (!get_id_info(patcher, instruction, i)->is_unmatched ||
            patcher->module->words[GLSPV_SPIRV_VERSION_WORD] >= GLSPV_SPIRV(4))
            copy[length++] = instruction->words[i];
    copy[0] = length << SpvWordCountShift | instruction->opcode;
    patcher->words.count -= instruction->word_count - length;
}

static void write_execution_mode(struct patcher *patcher,
                                 const struct glspv_spirv_reader *instruction)
{
    if (!patcher->interface_patch->has_next_stage ||
        get_word(patcher, instruction, 2) != SpvExecutionModeXfb)
        copy_instruction(patcher, instruction);
}

static void write_decoration(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    const struct id *id = get_id_info(patcher, instruction, 1);
    if (id->output && instruction->words[2] == SpvDecorationLocation) {
        EMIT(patcher, instruction->opcode, instruction->words[1], SpvDecorationLocation,
             (uint32_t)id->output->location);
        if (id->output->component > 0)
            EMIT(patcher, instruction->opcode, instruction->words[1], SpvDecorationComponent,
                 (uint32_t)id->output->component);
    } else if (!id->is_unmatched &&
               !(id->output && instruction->words[2] == SpvDecorationComponent)) {
        copy_instruction(patcher, instruction);
    }
}

static void write_pointer_type(struct patcher *patcher,
                               const struct glspv_spirv_reader *instruction)
{
    const struct id *type = get_id_info(patcher, instruction, 1);
    copy_instruction(patcher, instruction);
    if (type->private_pointer_type)
        EMIT(patcher, instruction->opcode, type->private_pointer_type, SpvStorageClassPrivate,
             type->pointee);
}

static void write_true_constant(struct patcher *patcher,
                                const struct glspv_spirv_reader *instruction)
{
    if (patcher->interface_patch->has_next_stage &&
        get_id_info(patcher, instruction, 2)->is_last_stage_constant)
        EMIT(patcher, SpvOpSpecConstantFalse, instruction->words[1], instruction->words[2]);
    else
        copy_instruction(patcher, instruction);
}

static void write_variable(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    if (!get_id_info(patcher, instruction, 2)->is_unmatched) {
        copy_instruction(patcher, instruction);
        return;
    }
    const struct id *type = get_id_info(patcher, instruction, 1);
    uint32_t zero = patcher->bound++;
    EMIT(patcher, SpvOpConstantNull, type->pointee, zero);
    EMIT(patcher, instruction->opcode, type->private_pointer_type, instruction->words[2],
         SpvStorageClassPrivate, zero);
}

// Only the interpolateAt...() instructions have an input pointer as their first operand.
static void write_extended_instruction(struct patcher *patcher,
                                       const struct glspv_spirv_reader *instruction)
{
    if (instruction->word_count > 5 && instruction->words[5] < patcher->old_bound &&
        get_id_info(patcher, instruction, 5)->is_unmatched)
        EMIT(patcher, SpvOpLoad, instruction->words[1], instruction->words[2],
             instruction->words[5]);
    else
        copy_instruction(patcher, instruction);
}

static const struct {
    uint32_t op;
    void (*write)(struct patcher *, const struct glspv_spirv_reader *);
} writers[] = {
    {SpvOpEntryPoint, write_entry_point},
    {SpvOpExecutionMode, write_execution_mode},
    {SpvOpDecorate, write_decoration},
    {SpvOpTypePointer, write_pointer_type},
    {SpvOpSpecConstantTrue, write_true_constant},
    {SpvOpVariable, write_variable},
    {SpvOpExtInst, write_extended_instruction},
};

static void write_instruction(struct patcher *patcher, const struct glspv_spirv_reader *instruction)
{
    for (size_t i = 0; i < GLSPV_COUNT(writers); i++) {
        if (writers[i].op == instruction->opcode) {
            writers[i].write(patcher, instruction);
            return;
        }
    }
    uint32_t *copy = copy_instruction(patcher, instruction);
    if (derives_pointer(instruction->opcode) && get_id_info(patcher, instruction, 2)->is_unmatched)
        copy[1] = get_id_info(patcher, instruction, 1)->private_pointer_type;
}

uint32_t glspv_patch_module_interface(struct glspv_context *ctx, struct glspv_module *module,
                                      const struct glspv_interface_patch *interface_patch)
{
    struct patcher patcher = {.ctx = ctx, .module = module, .interface_patch = interface_patch};
    require_valid_module(&patcher, module->word_count >= GLSPV_SPIRV_HEADER_WORD_COUNT &&
                                       module->words[0] == SpvMagicNumber &&
                                       module->words[GLSPV_SPIRV_BOUND_WORD] <= MAX_BOUND);
    patcher.old_bound = patcher.bound = module->words[GLSPV_SPIRV_BOUND_WORD];
    patcher.ids = GLSPV_NEW(ctx, struct id, patcher.bound);
    visit_instructions(&patcher, record_instruction);
    for (uint32_t i = 0; i < GLSPV_SPIRV_HEADER_WORD_COUNT; i++)
        GLSPV_PUSH(ctx, patcher.words, module->words[i]);
    uint32_t added_types = patcher.private_small_types & ~patcher.arithmetic_small_types;
    if (added_types & GLSPV_SMALL_FLOAT16)
        EMIT(&patcher, SpvOpCapability, SpvCapabilityFloat16);
    if (added_types & GLSPV_SMALL_INT16)
        EMIT(&patcher, SpvOpCapability, SpvCapabilityInt16);
    visit_instructions(&patcher, write_instruction);
    patcher.words.items[GLSPV_SPIRV_BOUND_WORD] = patcher.bound;
    module->words = patcher.words.items;
    module->word_count = patcher.words.count;
    module->text = nullptr;
    module->text_length = 0;
    return added_types;
}
