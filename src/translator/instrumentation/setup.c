// The instrumentation's state, helper functions and buffers.
#include "support/check_options.h"
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/memory/memory.h"

void glspv_begin_instrumentation(struct glspv_translator *translator)
{
    struct glspv_check_options options = glspv_get_check_options(translator->ctx);
    if (!options.checks && !options.robust && !options.flush_nan && !options.max_iterations)
        return;
    if (!options.reports_per_site)
        options.reports_per_site = 1;
    if (options.heap && options.heap_table_binding == options.report_binding)
        glspv_fail_with_status(
            translator->ctx, GLSPV_ERROR_OPTIONS,
            "the heap table and the report buffer require different bindings, but both use %u",
            options.report_binding);
    translator->checks = GLSPV_NEW(translator->ctx, struct glspv_instrumentation, 1);
    translator->checks->options = options;
    translator->zeroes_variables |= options.robust != 0;
    translator->reports = options.checks & GLSPV_CHECK_ALL;
    translator->checks->table.stage = translator->unit->stage;
    translator->variable_infos =
        GLSPV_NEW(translator->ctx, struct glspv_variable_info,
                  translator->unit->variable_count + GLSPV_MAX_PLACEHOLDER_COUNT);
}

glspv_id glspv_call_helper(struct glspv_translator *translator, struct glspv_helper_function helper,
                           glspv_id result, struct glspv_operands arguments)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands types = {};
    for (uint32_t i = 0; i < arguments.count; i++)
        glspv_push_operand(builder, &types, glspv_get_type_id(builder, arguments.items[i]));
    // only a map key; never emitted
    uint64_t signature = glspv_intern_global(builder, SpvOpTypeStruct, 0, types);
    void **slot = glspv_map_get_or_insert(translator->ctx, &translator->checks->helpers_by_key,
                                          signature << 32 | helper.variant, (uintptr_t)helper.body);
    if (!*slot) {
        helper.spirv_function = glspv_declare_spirv_function(
            builder, result ? result : glspv_intern_void_type(builder), types);
        for (uint32_t i = 0; i < arguments.count; i++)
            glspv_push_operand(builder, &helper.parameters,
                               glspv_get_parameter_id(helper.spirv_function, i));
        *slot = glspv_copy_bytes(translator->ctx, &helper, sizeof helper);
        GLSPV_PUSH(translator->ctx, translator->checks->helpers, *slot);
    }
    const struct glspv_helper_function *known = *slot;
    bool relaxed = builder->state.relaxed_precision;
    builder->state.relaxed_precision = false;
    glspv_id value = glspv_emit_call(builder, known->spirv_function, arguments);
    builder->state.relaxed_precision = relaxed;
    return value;
}

const char *glspv_finish_instrumentation(struct glspv_translator *translator)
{
    struct glspv_instrumentation *checks = translator->checks;
    if (translator->reports)
        checks->table.shader = glspv_hash_shader(translator->ctx, &checks->table);
    for (uint32_t i = 0; i < checks->helpers.count; i++) { // a body may add helpers
        const struct glspv_helper_function *helper = checks->helpers.items[i];
        glspv_emit_debug_name(translator, glspv_get_spirv_function_id(helper->spirv_function),
                              GLSPV_NO_MEMBER, helper->name);
        glspv_begin_spirv_function(translator->builder, helper->spirv_function);
        glspv_id result = helper->body(translator, helper);
        if (result)
            glspv_emit_terminator(translator->builder, SpvOpReturnValue, GLSPV_OPS(result));
        glspv_end_spirv_function(translator->builder);
    }
    return translator->reports ? glspv_write_sites(translator->ctx, &checks->table) : nullptr;
}

static void require_free_binding(struct glspv_translator *translator,
                                 const struct glspv_variable *buffer)
{
    for (uint32_t i = 0; i < translator->unit->globals.count; i++) {
        const struct glspv_variable *other = translator->unit->globals.items[i];
        const struct glspv_qualifiers *qualifiers = &other->qualifiers;
        bool may_conflict = qualifiers->storage == GLSPV_STORAGE_BUFFER ||
                            (translator->vulkan && qualifiers->storage == GLSPV_STORAGE_UNIFORM);
        int32_t set = qualifiers->set == GLSPV_UNSET ? 0 : qualifiers->set;
        int32_t binding = qualifiers->binding == GLSPV_UNSET ? 0 : qualifiers->binding;
        if (may_conflict && binding == buffer->qualifiers.binding &&
            (!translator->vulkan || set == buffer->qualifiers.set))
            glspv_raise_error(translator->ctx, other->loc.file ? &other->loc : nullptr,
                              "'%s' has set %d and binding %d, which the checks require for '%s'",
                              *other->name ? other->name
                                           : glspv_get_innermost_type(other->type)->name,
                              set, binding, buffer->name);
    }
}

// `layout(std430) buffer NAME { uint words[]; } NAME;`
static struct glspv_lvalue declare_buffer(struct glspv_translator *translator, const char *name,
                                          uint32_t binding, uint32_t flags)
{
    struct glspv_member *words = GLSPV_NEW(translator->ctx, struct glspv_member, 1);
    words->name = "words";
    words->type = glspv_create_array_type(translator->ctx, glspv_get_scalar_type(GLSPV_UINT), 0);
    words->qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_BUFFER);
    struct glspv_type *block = GLSPV_NEW(translator->ctx, struct glspv_type, 1);
    *block = (struct glspv_type){.kind = GLSPV_TYPE_STRUCT,
                                 .count = 1,
                                 .name = name,
                                 .members = words,
                                 .block = true,
                                 .packing = GLSPV_PACKING_STD430};
    struct glspv_variable *variable = GLSPV_NEW(translator->ctx, struct glspv_variable, 1);
    *variable =
        (struct glspv_variable){.name = name, .type = block, .qualifiers = words->qualifiers};
    variable->qualifiers.flags = flags;
    variable->qualifiers.set = (int32_t)translator->checks->options.report_set;
    variable->qualifiers.binding = (int32_t)binding;
    require_free_binding(translator, variable);
    return glspv_declare_variable(translator, variable);
}

struct glspv_lvalue glspv_get_word_buffer(struct glspv_translator *translator,
                                          struct glspv_lvalue *lvalue, const char *name,
                                          uint32_t binding, uint32_t flags)
{
    if (!lvalue->base) {
        *lvalue = declare_buffer(translator, name, binding, flags);
        glspv_select_member(translator, lvalue, 0);
    }
    return *lvalue;
}

const char *glspv_describe_expression(struct glspv_translator *translator,
                                      const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE)
        return node->variable->name;
    if (node->kind == GLSPV_NODE_INDEX)
        return glspv_format_string(translator->ctx, "%s[]",
                                   glspv_describe_expression(translator, node->operands->base));
    if (node->kind == GLSPV_NODE_SWIZZLE)
        return glspv_describe_expression(translator, node->operands->base);
    if (node->op == GLSPV_OP_NONUNIFORM ||
        (node->kind == GLSPV_NODE_CONSTRUCT && glspv_is_opaque(node->type)))
        return glspv_describe_expression(translator, node->operands->operand);
    if (node->kind != GLSPV_NODE_MEMBER)
        return glspv_get_type_name(translator->ctx, node->type);
    const struct glspv_type *base_type = node->operands->base->type;
    if (base_type->kind == GLSPV_TYPE_REFERENCE)
        base_type = base_type->element;
    const char *base = glspv_describe_expression(translator, node->operands->base);
    return glspv_format_string(translator->ctx, "%s%s%s", base, *base ? "." : "",
                               base_type->members[node->member].name);
}
