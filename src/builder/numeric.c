// Requires the capabilities for the 8-, 16- and 64-bit numbers that live instructions use.
//
// A module that only loads, stores and converts narrow numbers needs just a storage capability,
// which more devices have than the arithmetic one (SPV_KHR_16bit_storage, SPV_KHR_8bit_storage).
#include "builder/internal.h"

enum {
    NARROW_TYPES = GLSPV_ID_CONTAINS_INT8 | GLSPV_ID_CONTAINS_INT16 | GLSPV_ID_CONTAINS_FLOAT16
};

// A float with an encoding has one capability for all its uses.
static const struct {
    uint16_t encoding, capability;
} encodings[] = {
    {SpvFPEncodingBFloat16KHR, SpvCapabilityBFloat16TypeKHR},
    {SpvFPEncodingFloat8E5M2EXT, SpvCapabilityFloat8EXT},
    {SpvFPEncodingFloat8E4M3EXT, SpvCapabilityFloat8EXT},
    {SpvFPEncodingFloat4E2M1EXT, SpvCapabilityFloat4EXT},
    {SpvFPEncodingFloat6E3M2EXT, SpvCapabilityFloat6EXT},
    {SpvFPEncodingFloat6E2M3EXT, SpvCapabilityFloat6EXT},
    {SpvFPEncodingFloat8UnsignedE8M0EXT, SpvCapabilityFloat8UnsignedE8M0EXT},
    {SpvFPEncodingMXInt8EXT, SpvCapabilityMXInt8EXT},
};

static const struct narrow_storage {
    uint32_t storage;
    uint32_t bits8, bits16; // capabilities; 0 where the arithmetic one is required
} storages[] = {
    {SpvStorageClassStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
     SpvCapabilityStorageBuffer16BitAccess},
    {SpvStorageClassPhysicalStorageBuffer, SpvCapabilityStorageBuffer8BitAccess,
     SpvCapabilityStorageBuffer16BitAccess},
    {SpvStorageClassShaderRecordBufferKHR, SpvCapabilityStorageBuffer8BitAccess,
     SpvCapabilityStorageBuffer16BitAccess},
    {SpvStorageClassUniform, SpvCapabilityUniformAndStorageBuffer8BitAccess,
     SpvCapabilityUniformAndStorageBuffer16BitAccess},
    {SpvStorageClassPushConstant, SpvCapabilityStoragePushConstant8,
     SpvCapabilityStoragePushConstant16},
    {SpvStorageClassInput, 0, SpvCapabilityStorageInputOutput16},
    {SpvStorageClassOutput, 0, SpvCapabilityStorageInputOutput16},
};

static void require_arithmetic(struct glspv_builder *builder, uint32_t contents)
{
    if (contents & GLSPV_ID_CONTAINS_INT8)
        glspv_require_capability(builder, SpvCapabilityInt8);
    if (contents & GLSPV_ID_CONTAINS_INT16)
        glspv_require_capability(builder, SpvCapabilityInt16);
    if (contents & GLSPV_ID_CONTAINS_FLOAT16)
        glspv_require_capability(builder, SpvCapabilityFloat16);
}

static bool is_decorated(const struct glspv_builder *builder, glspv_id type, uint32_t decoration)
{
    while (glspv_get_instruction(builder, type)->op == SpvOpTypeArray ||
           glspv_get_instruction(builder, type)->op == SpvOpTypeRuntimeArray)
        type = glspv_get_operand(builder, type, 0);
    const glspv_instruction_list *annotations = &builder->sections[GLSPV_SECTION_DECORATIONS];
    for (uint32_t i = 0; i < annotations->count; i++) {
        const struct glspv_instruction *annotation = annotations->items[i];
        if (annotation->op == SpvOpDecorate && annotation->operands[0] == type &&
            annotation->operands[1] == decoration)
            return true;
    }
    return false;
}

static struct narrow_storage get_storage_capabilities(const struct glspv_builder *builder,
                                                      uint32_t storage, glspv_id pointee)
{
    struct narrow_storage capabilities = {};
    for (size_t i = 0; i < GLSPV_COUNT(storages); i++)
        if (storages[i].storage == storage)
            capabilities = storages[i];
    if (storage == SpvStorageClassUniform &&
        is_decorated(builder, pointee, SpvDecorationBufferBlock))
        capabilities.bits16 = SpvCapabilityStorageBuffer16BitAccess;
    if (storage == SpvStorageClassWorkgroup && is_decorated(builder, pointee, SpvDecorationBlock)) {
        capabilities.bits8 = SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR;
        capabilities.bits16 = SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR;
    }
    return capabilities;
}

// Returns the narrow types whose declaration this has made legal.
static uint32_t require_storage(struct glspv_builder *builder, glspv_id pointer)
{
    glspv_id pointee = glspv_get_pointee_type(builder, pointer);
    uint32_t contents = glspv_get_contents(builder, pointee) & NARROW_TYPES;
    if (!contents)
        return 0;
    struct narrow_storage capabilities =
        get_storage_capabilities(builder, glspv_get_operand(builder, pointer, 0), pointee);
    uint32_t covered = 0;
    if (contents & GLSPV_ID_CONTAINS_INT8 && capabilities.bits8) {
        glspv_require_capability(builder, capabilities.bits8);
        covered |= GLSPV_ID_CONTAINS_INT8;
    }
    if (contents & ~GLSPV_ID_CONTAINS_INT8 && capabilities.bits16) {
        glspv_require_capability(builder, capabilities.bits16);
        covered |= GLSPV_ID_CONTAINS_INT16 | GLSPV_ID_CONTAINS_FLOAT16;
    }
    // For a shader record, Vulkan requires the storage capability and SPIR-V the arithmetic one.
    if (capabilities.storage == SpvStorageClassShaderRecordBufferKHR)
        covered = 0;
    require_arithmetic(builder, contents & ~covered);
    return covered;
}

static bool is_move_or_conversion(const struct glspv_builder *builder,
                                  const struct glspv_instruction *instruction)
{
    glspv_id type = instruction->op == SpvOpStore
                        ? glspv_get_type_id(builder, instruction->operands[1])
                        : instruction->type;
    bool is_move = instruction->op == SpvOpLoad || instruction->op == SpvOpStore ||
                   instruction->op == SpvOpCopyObject ||
                   (instruction->op >= SpvOpUConvert && instruction->op <= SpvOpFConvert);
    return is_move &&
           glspv_is_scalar_or_vector_id(builder, glspv_get_scalar_type_id(builder, type));
}

static void require_value_capabilities(struct glspv_builder *builder,
                                       const struct glspv_instruction *instruction)
{
    uint32_t contents = glspv_get_contents(builder, instruction->type);
    if (instruction->op == SpvOpUntypedAccessChainKHR) // a heap has no storage capabilities
        contents |= glspv_get_contents(builder, instruction->operands[0]);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        if (!glspv_is_literal(instruction, i))
            contents |=
                glspv_get_contents(builder, glspv_get_type_id(builder, instruction->operands[i]));
    if (contents & NARROW_TYPES && !is_move_or_conversion(builder, instruction))
        require_arithmetic(builder, contents);
}

// Returns the narrow types that are declared.
static uint32_t require_wide_types(struct glspv_builder *builder)
{
    uint32_t narrow_types = 0;
    const glspv_instruction_list *globals = &builder->sections[GLSPV_SECTION_GLOBALS];
    for (uint32_t k = 0; k < globals->count; k++) {
        const struct glspv_instruction *instruction = globals->items[k];
        if (!instruction->is_live ||
            (instruction->op != SpvOpTypeInt && instruction->op != SpvOpTypeFloat))
            continue;
        narrow_types |= instruction->contents;
        builder->state.loc = instruction->loc;
        for (size_t i = 0; instruction->op == SpvOpTypeFloat && instruction->operand_count > 1 &&
                           i < GLSPV_COUNT(encodings);
             i++)
            if (encodings[i].encoding == instruction->operands[1])
                glspv_require_capability(builder, encodings[i].capability);
        if (instruction->operands[0] == 64)
            glspv_require_capability(builder, instruction->op == SpvOpTypeInt
                                                  ? SpvCapabilityInt64
                                                  : SpvCapabilityFloat64);
    }
    return narrow_types;
}

// A long vector of a fixed length is written as any other vector is, unless a cooperative vector
// may share its type. Nothing is built from it after this.
static void finalize_long_vectors(struct glspv_builder *builder)
{
    const glspv_instruction_list *globals = &builder->sections[GLSPV_SECTION_GLOBALS];
    for (uint32_t i = 0; i < globals->count; i++) {
        struct glspv_instruction *instruction = globals->items[i];
        uint32_t count = instruction->op == SpvOpTypeVectorIdEXT
                             ? glspv_get_constituent_count(builder, instruction->id)
                             : 0;
        if (count) {
            instruction->op = SpvOpTypeVector;
            instruction->operands[1] = count;
            instruction->literal_mask = 1 << 1;
        }
    }
}

void glspv_require_numeric_types(struct glspv_builder *builder)
{
    struct glspv_emit_state state = builder->state;
    uint32_t narrow_types = require_wide_types(builder);
    uint32_t covered = 0;
    for (uint32_t id = 1; narrow_types && id < builder->instructions.count; id++) {
        const struct glspv_instruction *instruction = builder->instructions.items[id];
        if (!instruction->is_live)
            continue;
        builder->state.loc = instruction->loc;
        if (instruction->op == SpvOpVariable || instruction->op == SpvOpBufferPointerEXT)
            covered |= require_storage(builder, instruction->type);
        else if (instruction->op == SpvOpTypePointer &&
                 instruction->operands[0] == SpvStorageClassPhysicalStorageBuffer)
            covered |= require_storage(builder, id);
        else
            require_value_capabilities(builder, instruction);
    }
    builder->state = state;
    require_arithmetic(builder, narrow_types & ~covered);
    if (glspv_has_capability(builder, SpvCapabilityLongVectorEXT) &&
        !glspv_has_capability(builder, SpvCapabilityCooperativeVectorNV))
        finalize_long_vectors(builder);
}
