// Changes the sets, bindings and locations of a compiled module. Only the instructions before the
// first function are read.
#include "support/context.h"

#include <glspv/spirv_reader.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>

enum { MAX_BOUND = 0x400000 };
enum { INPUT = 1 << GLSPV_REBIND_INPUT, OUTPUT = 1 << GLSPV_REBIND_OUTPUT };

// The information recorded for one SPIR-V id. `set` and `binding` are word offsets, or 0.
struct id {
    uint32_t set, binding;
    uint32_t inner; // the id of a pointer's pointee or an array's element
    // INPUT and OUTPUT bits of a variable, propagated to its pointee and element types
    uint32_t directions;
};

struct module {
    uint32_t *words;
    size_t word_count;
    struct id *ids;
    uint32_t bound;
    const struct glspv_rebinding *changes;
    size_t change_count;
};

// An id out of range gets the entry of id 0, which nothing else uses.
static struct id *get_id_info(const struct module *module, uint32_t id)
{
    return &module->ids[id < module->bound ? id : 0];
}

static void record_variable(const struct module *module, const uint32_t *words)
{
    uint32_t direction = words[3] == SpvStorageClassInput    ? INPUT
                         : words[3] == SpvStorageClassOutput ? OUTPUT
                                                             : 0;
    get_id_info(module, words[2])->directions = direction;
    for (struct id *type = get_id_info(module, words[1]); direction & ~type->directions;
         type = get_id_info(module, type->inner))
        type->directions |= direction;
}

static void record_instruction(const struct module *module, uint32_t offset, SpvOp op)
{
    const uint32_t *words = module->words + offset;
    if (op == SpvOpDecorate && words[2] == SpvDecorationDescriptorSet)
        get_id_info(module, words[1])->set = offset + 3;
    else if (op == SpvOpDecorate && words[2] == SpvDecorationBinding)
        get_id_info(module, words[1])->binding = offset + 3;
    else if (op == SpvOpTypePointer)
        get_id_info(module, words[1])->inner = words[3];
    else if (op == SpvOpTypeArray)
        get_id_info(module, words[1])->inner = words[2];
    else if (op == SpvOpVariable)
        record_variable(module, words);
}

static bool read_module(const struct module *module)
{
    struct glspv_spirv_reader reader = glspv_init_spirv_reader(module->words, module->word_count);
    while (glspv_read_spirv_instruction(&reader) && reader.opcode != SpvOpFunction)
        if (reader.word_count >= 4)
            record_instruction(module, (uint32_t)(reader.words - module->words),
                               (SpvOp)reader.opcode);
    return !reader.malformed;
}

static const struct glspv_rebinding *
find_change(const struct module *module, enum glspv_rebind_kind kind, uint32_t set, uint32_t from)
{
    for (size_t i = 0; i < module->change_count; i++) {
        const struct glspv_rebinding *change = &module->changes[i];
        if (change->kind == kind && change->from == from &&
            (kind != GLSPV_REBIND_DESCRIPTOR || change->from_set == set))
            return change;
    }
    return nullptr;
}

static uint32_t get_new_location(const struct module *module, enum glspv_rebind_kind kind,
                                 uint32_t location)
{
    const struct glspv_rebinding *change = find_change(module, kind, 0, location);
    return change ? change->to : location;
}

// Returns whether every location can be rebound, and rebinds them if `apply` is set.
static bool rebind_locations(const struct module *module, bool apply)
{
    struct glspv_spirv_reader reader = glspv_init_spirv_reader(module->words, module->word_count);
    while (glspv_read_spirv_instruction(&reader) && reader.opcode != SpvOpFunction) {
        uint32_t *words = module->words + (reader.words - module->words);
        uint32_t op = reader.opcode, length = reader.word_count;
        bool decorates =
            (op == SpvOpDecorate && length == 4) || (op == SpvOpMemberDecorate && length == 5);
        if (!decorates || words[length - 2] != SpvDecorationLocation)
            continue;
        uint32_t directions = get_id_info(module, words[1])->directions;
        uint32_t as_input = get_new_location(module, GLSPV_REBIND_INPUT, words[length - 1]);
        uint32_t as_output = get_new_location(module, GLSPV_REBIND_OUTPUT, words[length - 1]);
        if (directions == (INPUT | OUTPUT) && as_input != as_output)
            return false;
        if (apply && directions)
            words[length - 1] = directions & INPUT ? as_input : as_output;
    }
    return true;
}

static void rebind_descriptors(const struct module *module)
{
    uint32_t *words = module->words;
    for (const struct id *id = module->ids + 1; id < module->ids + module->bound; id++) {
        if (!id->binding)
            continue;
        const struct glspv_rebinding *change = find_change(
            module, GLSPV_REBIND_DESCRIPTOR, id->set ? words[id->set] : 0, words[id->binding]);
        if (change && id->set)
            words[id->set] = change->to_set;
        if (change)
            words[id->binding] = change->to;
    }
}

bool glspv_rebind(uint32_t *words, size_t word_count, const struct glspv_rebinding *changes,
                  size_t change_count)
{
    if (!words || (!changes && change_count) || word_count < GLSPV_SPIRV_HEADER_WORD_COUNT ||
        word_count > UINT32_MAX || words[0] != SpvMagicNumber || !words[GLSPV_SPIRV_BOUND_WORD] ||
        words[GLSPV_SPIRV_BOUND_WORD] > MAX_BOUND)
        return false;
    struct module module = {words,   word_count,  nullptr, words[GLSPV_SPIRV_BOUND_WORD],
                            changes, change_count};
    module.ids = calloc(module.bound, sizeof *module.ids);
    bool succeeded = module.ids && read_module(&module) && rebind_locations(&module, false);
    if (succeeded) {
        rebind_locations(&module, true);
        rebind_descriptors(&module);
    }
    free(module.ids);
    return succeeded;
}
