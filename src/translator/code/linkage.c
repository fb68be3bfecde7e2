// Functions that other modules call or define, under `no_link` and `keep_uncalled`. Their
// signatures and names are glslang's, as Mesa and existing libraries expect.
#include "translator/code/code.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"
#include "tree/visitor.h"

static glspv_id get_parameter_type(struct glspv_translator *translator,
                                   const struct glspv_variable *parameter)
{
    enum glspv_type_kind kind = glspv_get_innermost_type(parameter->type)->kind;
    bool is_descriptor = kind == GLSPV_TYPE_IMAGE || kind == GLSPV_TYPE_SAMPLER ||
                         kind == GLSPV_TYPE_ACCELERATION_STRUCTURE;
    enum glspv_passing_mode mode = glspv_get_passing_mode(translator, parameter);
    if (mode == GLSPV_PASS_OPAQUE && !is_descriptor)
        glspv_raise_error(translator->ctx, &parameter->loc,
                          "an exported or imported function cannot have a parameter of type '%s'",
                          glspv_get_type_name(translator->ctx, parameter->type));
    glspv_id type = glspv_get_logical_type(translator, parameter->type);
    uint32_t storage = is_descriptor ? SpvStorageClassUniformConstant : SpvStorageClassFunction;
    return mode == GLSPV_PASS_VALUE ? type
                                    : glspv_intern_pointer_type(translator->builder, storage, type);
}

static void decorate_linkage(struct glspv_translator *translator,
                             const struct glspv_function *function, glspv_id id)
{
    enum { MAX_INSTRUCTION_BYTES = 4 * 0xffff }; // a name that is cut here fails to be encoded
    const char *symbol =
        function->overloaded
            ? glspv_mangle_function_name(translator->ctx, function, MAX_INSTRUCTION_BYTES)
            : function->name;
    struct glspv_operands operands = GLSPV_OPS(id, GLSPV_LITERAL(SpvDecorationLinkageAttributes));
    glspv_push_string(translator->builder, &operands, symbol, strlen(symbol));
    glspv_push_operand(
        translator->builder, &operands,
        GLSPV_LITERAL(function->imported ? SpvLinkageTypeImport : SpvLinkageTypeExport));
    glspv_add_annotation(translator->builder, SpvOpDecorate, operands);
}

static void decorate_imported_parameters(struct glspv_translator *translator,
                                         const struct glspv_function_specialization *import)
{
    for (uint32_t i = 0; i < import->function->parameter_count; i++) {
        const struct glspv_variable *parameter = import->function->parameters[i];
        glspv_id id = glspv_get_parameter_id(import->spirv_function, i);
        if (glspv_get_passing_mode(translator, parameter) == GLSPV_PASS_VALUE)
            glspv_decorate_value_parameter(translator, parameter, id);
        else
            glspv_decorate_variable(translator, id, parameter);
    }
}

void glspv_declare_external_function(struct glspv_translator *translator,
                                     const struct glspv_function *function)
{
    if (translator->specializations[function->index])
        return;
    struct glspv_operands types = {};
    struct glspv_lvalue *arguments =
        GLSPV_NEW(translator->ctx, struct glspv_lvalue, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const struct glspv_variable *parameter = function->parameters[i];
        glspv_push_operand(translator->builder, &types, get_parameter_type(translator, parameter));
        arguments[i] = (struct glspv_lvalue){.type = parameter->type,
                                             .flags = parameter->qualifiers.flags &
                                                      GLSPV_OPAQUE_ARGUMENT_QUALIFIERS,
                                             .constant = true};
    }
    const struct glspv_function_specialization *external =
        glspv_add_specialization(translator, function, arguments, types);
    glspv_id id = glspv_get_spirv_function_id(external->spirv_function);
    if (translator->options->no_link)
        decorate_linkage(translator, function, id);
    if (function->imported)
        decorate_imported_parameters(translator, external);
    else
        glspv_keep_alive(translator->builder, id);
}

// A module without an entry point has no execution modes, but its code may need the capabilities
// that they require.
void glspv_require_mode_capabilities(struct glspv_translator *translator, glspv_id entry)
{
    uint32_t root_count = translator->builder->roots.count;
    glspv_emit_modes(translator, entry);
    translator->builder->roots.count = root_count;
    translator->builder->sections[GLSPV_SECTION_MODES].count = 0;
}

static enum glspv_visit_action reject_entry_point_code(void *ctx, const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_BLOCK && node->kind != GLSPV_NODE_DECLARE)
        glspv_raise_error(
            ctx, node->loc.file ? &node->loc : nullptr,
            "this requires code in the entry point, but an unlinked module has no entry point");
    return GLSPV_VISIT_CHILDREN;
}

void glspv_export_functions(struct glspv_translator *translator)
{
    const struct glspv_unit *unit = translator->unit;
    if (translator->options->no_link) {
        glspv_visit_tree(unit->initializers, reject_entry_point_code, translator->ctx);
        glspv_visit_tree(unit->entry->body, reject_entry_point_code, translator->ctx);
    }
    for (uint32_t i = 0; i < unit->functions.count; i++)
        if (unit->functions.items[i] != unit->entry && !unit->functions.items[i]->imported)
            glspv_declare_external_function(translator, unit->functions.items[i]);
}
