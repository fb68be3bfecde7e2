// Literals and names as expressions.
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/extensions.h"

static const struct glspv_type string_type = {.kind = GLSPV_TYPE_STRING};

static const uint8_t literal_types[GLSPV_TOKEN_KIND_COUNT] = {
    [GLSPV_TOKEN_INT] = GLSPV_INT,         [GLSPV_TOKEN_UINT] = GLSPV_UINT,
    [GLSPV_TOKEN_INT16] = GLSPV_INT16,     [GLSPV_TOKEN_UINT16] = GLSPV_UINT16,
    [GLSPV_TOKEN_INT64] = GLSPV_INT64,     [GLSPV_TOKEN_UINT64] = GLSPV_UINT64,
    [GLSPV_TOKEN_FLOAT16] = GLSPV_FLOAT16, [GLSPV_TOKEN_FLOAT] = GLSPV_FLOAT,
    [GLSPV_TOKEN_DOUBLE] = GLSPV_DOUBLE,   [GLSPV_TOKEN_E2M1] = GLSPV_E2M1,
    [GLSPV_TOKEN_E3M2] = GLSPV_E3M2,       [GLSPV_TOKEN_E2M3] = GLSPV_E2M3,
    [GLSPV_TOKEN_UE8M0] = GLSPV_UE8M0,     [GLSPV_TOKEN_MXINT8] = GLSPV_MXINT8,
};

struct glspv_node *glspv_build_literal(struct glspv_sema *sema, const struct glspv_token *token)
{
    const struct glspv_identifier *identifier = token->identifier;
    if (identifier->kind == GLSPV_TOKEN_STRING) {
        glspv_require_feature(sema, token, GLSPV_STRING_LITERALS);
        struct glspv_node *node =
            glspv_build_node(sema, token, GLSPV_NODE_STRING, &string_type, nullptr, 0);
        node->string = identifier->string;
        return node;
    }
    enum glspv_scalar scalar = literal_types[identifier->kind];
    // Inside an #if, glslc doesn't require the extension for a sized integer suffix.
    bool is_exempt = token->flags & GLSPV_CONDITIONAL && glspv_is_integer(scalar) &&
                     scalar != GLSPV_UINT && !glspv_is_strict(sema);
    if (scalar == GLSPV_FLOAT && (identifier->text[identifier->length - 1] | 0x20) == 'f')
        glspv_require_feature(sema, token, GLSPV_FLOAT_SUFFIX);
    else if (scalar != GLSPV_FLOAT && scalar != GLSPV_INT && !is_exempt)
        glspv_require_feature_info(sema, token, &glspv_scalar_arithmetic[scalar]);
    struct glspv_node *node =
        glspv_build_constant(sema, token, glspv_get_scalar_type(scalar), &identifier->bits);
    node->flags = identifier->flags & GLSPV_WORD_ROUNDED ? GLSPV_NODE_ROUNDED : 0;
    return node;
}

struct glspv_node *glspv_build_name_expression(struct glspv_sema *sema,
                                               const struct glspv_token *name)
{
    struct glspv_symbol *symbol = glspv_look_up_symbol(sema, name);
    const char *text = name->identifier->text;
    if (!symbol) {
        const struct glspv_overload_set *overload_set = name->identifier->overload_set;
        if (overload_set && overload_set->overloads.count)
            return glspv_build_function_reference(sema, name);
        return glspv_report_unknown_name(sema, name, "use of undeclared identifier", nullptr);
    }
    symbol->is_referenced = true;
    if (symbol->availability && !glspv_require_availability(sema, name, symbol->availability, text))
        return glspv_build_error_node(sema);
    if (symbol->kind >= GLSPV_SYMBOL_TYPE)
        return glspv_report_error(sema, name, "'%s' is the name of a %s, not a value", text,
                                  symbol->kind == GLSPV_SYMBOL_TYPE    ? "type"
                                  : symbol->kind == GLSPV_SYMBOL_BLOCK ? "block"
                                                                       : "subroutine");
    if (symbol->kind == GLSPV_SYMBOL_CONSTANT) {
        struct glspv_node *node =
            glspv_build_constant(sema, name, symbol->value->type, symbol->value->scalars);
        node->precision = symbol->value->precision;
        return node;
    }
    if (symbol->object->variable.type == &glspv_error_type)
        return glspv_build_error_node(sema);
    if (symbol->object->builtin_info)
        return glspv_build_builtin_reference(sema, name, symbol->object);
    const struct glspv_variable *variable = &symbol->object->variable;
    // Only the Vulkan memory model can qualify a single access instead of all accesses to the block
    // type.
    if (variable->qualifiers.flags & (GLSPV_ANY_COHERENT | GLSPV_VOLATILE | GLSPV_NONPRIVATE) &&
        glspv_get_innermost_type(variable->type)->kind == GLSPV_TYPE_REFERENCE)
        sema->unit->modes[GLSPV_MODE_VULKAN_MEMORY_MODEL] = true;
    struct glspv_node *reference = glspv_build_variable_reference(sema, name, symbol->object);
    return symbol->kind == GLSPV_SYMBOL_MEMBER
               ? glspv_build_member_access(sema, name, reference, symbol->member)
               : reference;
}
