// Assigns each variable its l-value: a constant, a parameter or an OpVariable.
#include "translator/debug/debug.h"
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

#include <string.h>

static const uint16_t storage_classes[GLSPV_STORAGE_COUNT] = {
    [GLSPV_STORAGE_LOCAL] = SpvStorageClassFunction,
    [GLSPV_STORAGE_PARAMETER] = SpvStorageClassFunction,
    [GLSPV_STORAGE_GLOBAL] = SpvStorageClassPrivate,
    [GLSPV_STORAGE_INPUT] = SpvStorageClassInput,
    [GLSPV_STORAGE_OUTPUT] = SpvStorageClassOutput,
    [GLSPV_STORAGE_UNIFORM] = SpvStorageClassUniform,
    [GLSPV_STORAGE_BUFFER] = SpvStorageClassUniform,
    [GLSPV_STORAGE_PUSH_CONSTANT] = SpvStorageClassPushConstant,
    [GLSPV_STORAGE_SHARED] = SpvStorageClassWorkgroup,
    [GLSPV_STORAGE_TASK_PAYLOAD] = SpvStorageClassTaskPayloadWorkgroupEXT,
    [GLSPV_STORAGE_RAY_PAYLOAD] = SpvStorageClassRayPayloadKHR,
    [GLSPV_STORAGE_RAY_PAYLOAD_IN] = SpvStorageClassIncomingRayPayloadKHR,
    [GLSPV_STORAGE_HIT_ATTRIBUTE] = SpvStorageClassHitAttributeKHR,
    [GLSPV_STORAGE_CALLABLE_DATA] = SpvStorageClassCallableDataKHR,
    [GLSPV_STORAGE_CALLABLE_DATA_IN] = SpvStorageClassIncomingCallableDataKHR,
    [GLSPV_STORAGE_SHADER_RECORD] = SpvStorageClassShaderRecordBufferKHR,
    [GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE] = SpvStorageClassHitObjectAttributeNV,
    [GLSPV_STORAGE_TILE_IMAGE] = SpvStorageClassTileImageEXT,
    [GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT] = SpvStorageClassHitObjectAttributeEXT,
};

static uint32_t get_storage_class(struct glspv_translator *translator,
                                  const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (qualifiers->storage == GLSPV_STORAGE_INTRINSIC)
        return (uint32_t)qualifiers->intrinsic_storage;
    if (qualifiers->resource_layout && qualifiers->resource_layout->tile) {
        glspv_require_capability(translator->builder, SpvCapabilityTileShadingQCOM);
        return SpvStorageClassTileAttachmentQCOM;
    }
    if (qualifiers->storage == GLSPV_STORAGE_UNIFORM && !type->block)
        return type->kind == GLSPV_TYPE_ATOMIC_COUNTER ? SpvStorageClassAtomicCounter
                                                       : SpvStorageClassUniformConstant;
    if (qualifiers->storage == GLSPV_STORAGE_BUFFER && glspv_has_storage_buffers(translator)) {
        glspv_require_spirv_extension(translator->builder, "SPV_KHR_storage_buffer_storage_class");
        return SpvStorageClassStorageBuffer;
    }
    if (qualifiers->storage == GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE)
        glspv_require_capability(translator->builder, SpvCapabilityShaderInvocationReorderNV);
    if (qualifiers->storage == GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT)
        glspv_require_capability(translator->builder, SpvCapabilityShaderInvocationReorderEXT);
    return storage_classes[qualifiers->storage];
}

glspv_id glspv_declare_global_variable(struct glspv_translator *translator, uint32_t storage,
                                       glspv_id type, glspv_id initializer)
{
    struct glspv_operands operands = GLSPV_OPS(GLSPV_LITERAL(storage), initializer);
    operands.count = initializer ? 2 : 1;
    glspv_id id = glspv_add_spirv_global(
        translator->builder, SpvOpVariable,
        glspv_intern_pointer_type(translator->builder, storage, type), operands);
    GLSPV_PUSH(translator->ctx, translator->globals, id);
    glspv_check_spirv_limit(translator->builder, translator->globals.count, 65535,
                            "global variables");
    return id;
}

struct glspv_lvalue glspv_create_temporary_lvalue(struct glspv_translator *translator,
                                                  const struct glspv_type *type)
{
    glspv_id pointer =
        glspv_add_local_variable(translator->builder, glspv_get_logical_type(translator, type), 0);
    return glspv_make_memory_lvalue(translator, type, pointer);
}

static bool has_builtin_members(const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    return type->block && type->count && type->members[0].qualifiers.builtin;
}

static bool lacks_location(const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (type->block && (!type->count || type->members[0].qualifiers.location != GLSPV_UNSET ||
                        type->members[0].qualifiers.decorations))
        return false;
    return (qualifiers->storage == GLSPV_STORAGE_INPUT ||
            qualifiers->storage == GLSPV_STORAGE_OUTPUT) &&
           qualifiers->location == GLSPV_UNSET && !qualifiers->builtin &&
           !has_builtin_members(variable) && !(qualifiers->flags & GLSPV_PER_TASK) &&
           !qualifiers->decorations;
}

// Rejects declarations that the target does not support, such as `uniform float x;` for Vulkan
// without --gl.
static void check_declaration(struct glspv_translator *translator,
                              const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    const struct glspv_loc *loc = translator->builder->state.loc;
    const char *name = type->block ? type->name : variable->name;
    if (lacks_location(variable))
        glspv_raise_error(translator->ctx, loc,
                          "'%s' requires a location; add a layout qualifier, or compile with "
                          "-fauto-map-locations",
                          name);
    if (type->block && glspv_type_contains_opaque(type))
        glspv_raise_error(translator->ctx, loc,
                          "SPIR-V does not allow samplers or images in block '%s'", name);
    enum glspv_storage storage = variable->qualifiers.storage;
    if ((storage == GLSPV_STORAGE_INPUT || storage == GLSPV_STORAGE_OUTPUT) &&
        type->kind == GLSPV_TYPE_REFERENCE)
        glspv_raise_error(
            translator->ctx, loc,
            "Vulkan cannot pass the reference '%s' between stages; pass it as a uvec2", name);
    if (!translator->vulkan ||
        (storage != GLSPV_STORAGE_UNIFORM && storage != GLSPV_STORAGE_BUFFER))
        return;
    if (variable->type->kind == GLSPV_TYPE_ARRAY && variable->type->element != type &&
        glspv_has_set_and_binding(type))
        glspv_raise_error(translator->ctx, loc,
                          "Vulkan does not support arrays of arrays of descriptors; flatten '%s', "
                          "or compile with --gl",
                          name);
    if (!glspv_has_set_and_binding(type))
        glspv_raise_error(translator->ctx, loc,
                          "Vulkan does not support uniforms of type '%s' outside blocks; compile "
                          "'%s' with --gl or --target-env=opengl",
                          glspv_get_type_name(translator->ctx, type), name);
}

// Returns the constant that `variable` starts as although the source doesn't initialize it, or 0.
static glspv_id get_implicit_zero(struct glspv_translator *translator,
                                  const struct glspv_variable *variable, glspv_id type)
{
    if (!translator->zeroes_variables || variable->is_initialized ||
        !glspv_is_private_storage(variable->qualifiers.storage))
        return 0;
    glspv_id zero = glspv_intern_zero(translator->builder, type);
    return glspv_is_constant_id(translator->builder, zero) ? zero : 0;
}

void glspv_store_implicit_zero(struct glspv_translator *translator,
                               const struct glspv_variable *variable,
                               const struct glspv_lvalue *lvalue)
{
    glspv_id zero = get_implicit_zero(translator, variable, lvalue->stored_type);
    if (zero)
        glspv_write_variable(translator->builder, lvalue->base, zero);
}

static glspv_id get_initial_value(struct glspv_translator *translator,
                                  const struct glspv_variable *variable, glspv_id type)
{
    if (variable->initializer)
        return glspv_translate_constant_expression(translator, variable->initializer);
    if (!(variable->qualifiers.flags & GLSPV_ZERO_INITIALIZED))
        return get_implicit_zero(translator, variable, type);
    if (variable->qualifiers.storage == GLSPV_STORAGE_SHARED)
        glspv_require_vulkan_feature(translator, "shaderZeroInitializeWorkgroupMemory");
    return glspv_intern_global(translator->builder, SpvOpConstantNull, type, GLSPV_NO_OPS);
}

// Any static use of such an input enables sample shading (GLSL 4.60, 4.3.4 and 7.1.5).
static bool is_per_sample(const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    uint32_t flags = qualifiers->flags;
    for (uint32_t i = 0; type->block && i < type->count; i++)
        flags |= type->members[i].qualifiers.flags;
    return flags & GLSPV_SAMPLE || qualifiers->builtin == GLSPV_BUILTIN_SAMPLE_ID ||
           qualifiers->builtin == GLSPV_BUILTIN_SAMPLE_POSITION;
}

// Optimization removes unused resources and inputs.
static bool is_kept_unused(const struct glspv_translator *translator,
                           const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    if (!glspv_is_builtin_optimizer_enabled(translator->options) ||
        qualifiers->flags & GLSPV_PASSTHROUGH ||
        (is_per_sample(variable) && translator->variable_infos[variable->index].is_used))
        return glspv_is_interface_storage(qualifiers->storage);
    if (qualifiers->storage == GLSPV_STORAGE_UNIFORM || qualifiers->storage == GLSPV_STORAGE_BUFFER)
        return translator->options->preserve_bindings;
    return glspv_is_interface_storage(qualifiers->storage) &&
           qualifiers->storage != GLSPV_STORAGE_INPUT &&
           qualifiers->storage != GLSPV_STORAGE_PUSH_CONSTANT &&
           qualifiers->storage != GLSPV_STORAGE_SHARED;
}

// GL's buffers and images may overlap unless they are `restrict` (GLSL 4.60, 4.10), while SPIR-V's
// must be decorated to overlap (SPIR-V 1.6, 2.18.2).
static bool is_aliased_gl_resource(const struct glspv_translator *translator,
                                   const struct glspv_variable *variable)
{
    if (translator->ctx->options.dialect != GLSPV_DIALECT_GL ||
        variable->qualifiers.flags & GLSPV_RESTRICT)
        return false;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM)
        return type->kind == GLSPV_TYPE_IMAGE && type->image.kind == GLSPV_IMAGE_STORAGE;
    for (uint32_t i = 0; variable->qualifiers.storage == GLSPV_STORAGE_BUFFER && i < type->count;
         i++)
        if (!(type->members[i].qualifiers.flags & GLSPV_RESTRICT))
            return true;
    return false;
}

struct glspv_lvalue glspv_declare_variable(struct glspv_translator *translator,
                                           const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    check_declaration(translator, variable);
    uint32_t storage = get_storage_class(translator, variable);
    glspv_id type = glspv_get_variable_type_id(translator, variable->type, qualifiers);
    glspv_id initializer = get_initial_value(translator, variable, type);
    glspv_id id = storage == SpvStorageClassFunction
                      ? glspv_add_local_variable(translator->builder, type, initializer)
                      : glspv_declare_global_variable(translator, storage, type, initializer);
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, variable->name);
    glspv_decorate_variable(translator, id, variable);
    if (qualifiers->storage == GLSPV_STORAGE_SHARED &&
        glspv_get_innermost_type(variable->type)->block) {
        glspv_require_capability(translator->builder,
                                 SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
        // all shared blocks start at offset 0
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER, SpvDecorationAliased);
    }
    if (is_aliased_gl_resource(translator, variable))
        glspv_add_decoration(translator->builder, id, GLSPV_NO_MEMBER, SpvDecorationAliased);
    if (glspv_get_instruction(translator->builder, type)->op == SpvOpTypeRuntimeArray)
        glspv_require_capability(translator->builder, SpvCapabilityRuntimeDescriptorArray);
    if (is_kept_unused(translator, variable))
        glspv_keep_alive(translator->builder, id);
    glspv_emit_debug_variable(translator, variable, id);

    struct glspv_lvalue lvalue = glspv_make_memory_lvalue(translator, variable->type, id);
    lvalue.flags = qualifiers->flags |
                   (qualifiers->storage == GLSPV_STORAGE_SHARED ? GLSPV_WORKGROUP_COHERENT : 0);
    // In `nonuniformEXT int i` the value varies between invocations, and the pointer to it doesn't.
    lvalue.flags &= ~(uint32_t)GLSPV_NONUNIFORM;
    lvalue.builtin = qualifiers->builtin;
    lvalue.constant = qualifiers->storage == GLSPV_STORAGE_INPUT ||
                      qualifiers->storage == GLSPV_STORAGE_UNIFORM ||
                      qualifiers->storage == GLSPV_STORAGE_PUSH_CONSTANT;
    return lvalue;
}

// The operands of OpDecorateId must precede its target.
static void declare_decoration_operands(struct glspv_translator *translator,
                                        const struct glspv_intrinsic *decoration)
{
    for (; decoration; decoration = decoration->next) {
        for (uint32_t i = 0; i < decoration->count; i++) {
            const struct glspv_node *node = decoration->operands[i];
            if (glspv_is_descriptor_operand(node)) {
                glspv_id id = glspv_get_variable_lvalue(translator, node->variable).base;
                translator->variable_infos[node->variable->index].descriptor_id = id;
                glspv_keep_alive(translator->builder, id);
            } else if (decoration->forms[i] == GLSPV_OPERAND_VALUE) {
                translator->evaluate(translator, node);
            }
        }
    }
}

void glspv_bind_pointer_parameter(struct glspv_translator *translator,
                                  const struct glspv_variable *parameter, glspv_id pointer)
{
    glspv_emit_debug_name(translator, pointer, GLSPV_NO_MEMBER, parameter->name);
    declare_decoration_operands(translator, parameter->qualifiers.decorations);
    glspv_decorate_variable(translator, pointer, parameter);
    glspv_emit_debug_variable(translator, parameter, pointer);
    struct glspv_lvalue lvalue = glspv_make_memory_lvalue(translator, parameter->type, pointer);
    lvalue.flags = parameter->qualifiers.flags & GLSPV_ACCESS_QUALIFIERS;
    glspv_set_variable_lvalue(translator, parameter, lvalue);
    if ((parameter->qualifiers.flags & (GLSPV_IN | GLSPV_OUT)) == GLSPV_OUT)
        glspv_store_implicit_zero(translator, parameter, &lvalue);
}

static glspv_id declare_specialization_constant(struct glspv_translator *translator,
                                                const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    if (qualifiers->builtin == GLSPV_BUILTIN_WORKGROUP_SIZE)
        return glspv_get_workgroup_size(translator);
    if (!variable->initializer)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "constant '%s' has no initializer", variable->name);
    if (qualifiers->constant_id == GLSPV_UNSET)
        return glspv_translate_preferring_constant(translator, variable->initializer);
    if (variable->initializer->kind != GLSPV_NODE_CONSTANT)
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "the default value of '%s' cannot depend on other specialization constants",
            variable->name);
    glspv_id id = glspv_add_spec_constant(
        translator->builder, glspv_get_logical_type(translator, variable->type),
        variable->initializer->scalars[0], (uint32_t)qualifiers->constant_id);
    // As in glslc, a built-in constant is in the module only if it is used.
    if (!glspv_is_builtin_optimizer_enabled(translator->options) &&
        strncmp(variable->name, "gl_", 3) != 0)
        glspv_keep_alive(translator->builder, id);
    glspv_emit_debug_name(translator, id, GLSPV_NO_MEMBER, variable->name);
    glspv_decorate_intrinsics(translator, id, GLSPV_NO_MEMBER, qualifiers->decorations);
    return id;
}

static struct glspv_lvalue declare_lvalue(struct glspv_translator *translator,
                                          const struct glspv_variable *variable)
{
    if (variable->qualifiers.storage == GLSPV_STORAGE_CONSTANT)
        return glspv_make_value_lvalue(translator, variable->type,
                                       declare_specialization_constant(translator, variable));
    if (variable->qualifiers.builtin && glspv_is_interface_storage(variable->qualifiers.storage))
        return glspv_get_builtin_lvalue(translator, variable);
    if (glspv_is_in_heap(&variable->qualifiers))
        return glspv_get_heap_lvalue(translator, variable);
    if (variable->qualifiers.flags & GLSPV_ZERO_INITIALIZED &&
        glspv_get_instruction(translator->builder,
                              glspv_get_logical_type(translator, variable->type))
                ->contents &
            GLSPV_ID_CONTAINS_POINTER)
        glspv_raise_error(
            translator->ctx, translator->builder->state.loc,
            "'%s' can't be initialized with '{}': SPIR-V has no null constant for a reference",
            variable->name);
    return glspv_declare_variable(translator, variable);
}

static void set_lvalue(struct glspv_translator *translator, const struct glspv_variable *variable,
                       struct glspv_lvalue *lvalue)
{
    struct glspv_variable_info *info = &translator->variable_infos[variable->index];
    info->lvalue = lvalue;
    info->specialization =
        glspv_is_local_storage(variable->qualifiers.storage) ? translator->specialization : nullptr;
}

void glspv_set_variable_lvalue(struct glspv_translator *translator,
                               const struct glspv_variable *variable, struct glspv_lvalue lvalue)
{
    struct glspv_lvalue *copy = GLSPV_NEW(translator->ctx, struct glspv_lvalue, 1);
    *copy = lvalue;
    set_lvalue(translator, variable, copy);
}

const struct glspv_lvalue *glspv_bind_variable(struct glspv_translator *translator,
                                               const struct glspv_variable *variable)
{
    struct glspv_emit_state outer_state = translator->builder->state;
    if (!glspv_is_local_storage(variable->qualifiers.storage) && !variable->qualifiers.builtin &&
        variable->loc.file)
        translator->builder->state.loc = &variable->loc;
    declare_decoration_operands(translator, variable->qualifiers.decorations);
    struct glspv_lvalue *lvalue = GLSPV_NEW(translator->ctx, struct glspv_lvalue, 1);
    *lvalue = declare_lvalue(translator, variable);
    translator->builder->state = outer_state;
    // A non-constant value is recomputed at each use.
    if (lvalue->kind != GLSPV_LVALUE_VALUE ||
        glspv_is_constant_id(translator->builder, lvalue->base))
        set_lvalue(translator, variable, lvalue);
    return lvalue;
}

// A redeclaration can add qualifiers to a built-in output that affect the pipeline even if it is
// unused.
static bool affects_pipeline(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->flags & (GLSPV_INVARIANT | GLSPV_PASSTHROUGH) ||
           qualifiers->xfb_offset != GLSPV_UNSET;
}

// Resources, inputs and outputs are declared even if unused. So are named constants, in order, so
// that in `const int b = a + 1, c = b + 1, ...` each finds its predecessor without recursion.
static bool is_always_declared(const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (!qualifiers->builtin && !has_builtin_members(variable))
        return !glspv_is_private_storage(qualifiers->storage) && !glspv_is_in_heap(qualifiers);
    for (uint32_t i = 0; type->block && i < type->count; i++)
        if (affects_pipeline(&type->members[i].qualifiers))
            return true;
    return affects_pipeline(qualifiers) && qualifiers->builtin != GLSPV_BUILTIN_LEGACY;
}

void glspv_declare_globals(struct glspv_translator *translator)
{
    for (uint32_t i = 0; i < translator->unit->globals.count; i++)
        if (is_always_declared(translator->unit->globals.items[i]))
            glspv_get_variable_lvalue(translator, translator->unit->globals.items[i]);
}

void glspv_declare_static_builtins(struct glspv_translator *translator)
{
    for (uint32_t i = 0; i < translator->unit->globals.count; i++) {
        const struct glspv_variable *variable = translator->unit->globals.items[i];
        if ((variable->qualifiers.builtin || has_builtin_members(variable)) &&
            translator->variable_infos[variable->index].is_used &&
            is_kept_unused(translator, variable))
            glspv_get_variable_lvalue(translator, variable);
    }
}
