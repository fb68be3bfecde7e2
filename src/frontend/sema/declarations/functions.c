// Prototypes and definitions (GLSL 4.60, 6.1).
#include "frontend/indexer/indexer.h"
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/bindless.h"

#define KIND(name) (1U << GLSPV_KEYWORD_##name)

struct glspv_function_decl *glspv_find_exact_overload(struct glspv_sema *sema,
                                                      const struct glspv_identifier *name,
                                                      struct glspv_node *const *arguments,
                                                      uint32_t count)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++)
        hash = glspv_hash_type(hash, arguments[i]->type);
    for (struct glspv_function_decl *overload =
             glspv_map_get(&sema->declarations.overloads, name->hash, hash);
         overload; overload = overload->next_in_bucket) {
        const struct glspv_function *function = &overload->function;
        bool same = overload->source_number == sema->source.number &&
                    function->parameter_count == count && strcmp(function->name, name->text) == 0;
        for (uint32_t i = 0; same && i < count; i++)
            same = glspv_are_types_identical(function->parameters[i]->type, arguments[i]->type);
        if (same)
            return overload;
    }
    return nullptr;
}

// Returns the function already declared in any source with the same parameter types, or else
// registers and returns `declared`.
static struct glspv_function_decl *intern_function(struct glspv_sema *sema,
                                                   const struct glspv_identifier *name,
                                                   struct glspv_function_decl *declared)
{
    const struct glspv_function *function = &declared->function;
    uint64_t hash = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        hash = glspv_hash_type(hash, function->parameters[i]->type);
    void **slot =
        glspv_map_get_or_insert(sema->ctx, &sema->declarations.overloads, name->hash, hash);
    for (struct glspv_function_decl *other = *slot; other; other = other->next_in_bucket) {
        bool same = other->function.parameter_count == function->parameter_count &&
                    strcmp(other->function.name, name->text) == 0;
        for (uint32_t i = 0; same && i < function->parameter_count; i++)
            same = glspv_are_types_identical(other->function.parameters[i]->type,
                                             function->parameters[i]->type);
        if (same)
            return other;
    }
    declared->next_in_bucket = *slot;
    return *slot = declared;
}

static void check_value_type(struct glspv_sema *sema, const struct glspv_token *loc_token,
                             const struct glspv_type *type)
{
    if (glspv_get_type_contents(type) & GLSPV_HAS_UNSIZED_ARRAY)
        glspv_report_error(sema, loc_token,
                           "parameter or return type '%s' requires an explicit array size",
                           glspv_format_diagnostic_type(sema, type));
    if (glspv_get_type_contents(type) & GLSPV_HAS_HEAP_BUFFER)
        glspv_report_error(sema, loc_token, "'%s' can only be in a 'resourceheap' block",
                           glspv_format_diagnostic_type(sema, type));
    glspv_require_arithmetic_support(sema, loc_token, type);
}

static struct glspv_variable *create_parameter(struct glspv_sema *sema, struct glspv_field *field)
{
    struct glspv_specifiers *specifiers = &field->specifiers;
    struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    const struct glspv_token *loc_token = field->name ? field->name : specifiers->loc_token;
    glspv_check_allowed_qualifiers(sema, specifiers,
                                   KIND(CONST) | KIND(DIRECTION) | KIND(PRECISION) | KIND(PRECISE) |
                                       KIND(FLAG) | KIND(LAYOUT) | KIND(INTRINSIC),
                                   GLSPV_MEMORY_QUALIFIERS | GLSPV_NONUNIFORM, "a parameter");
    qualifiers->storage = GLSPV_STORAGE_PARAMETER;
    glspv_apply_layouts(sema, specifiers, GLSPV_ON_VARIABLE, GLSPV_BUILTIN_NONE);
    const struct glspv_type *type = glspv_apply_format(sema, specifiers, field->type);
    if (type == glspv_get_void_type())
        type = glspv_report_error(sema, loc_token, "parameter '%s' can't have the type 'void'",
                                  field->name ? field->name->identifier->text : "<anonymous>")
                   ->type;
    bool opaque = glspv_is_lenient(sema) ? glspv_is_opaque(type)
                                         : glspv_get_type_contents(type) & GLSPV_HAS_OPAQUE;
    if (qualifiers->flags & GLSPV_OUT && !glspv_accept_handles(sema, type) && opaque &&
        glspv_get_innermost_type(type)->kind != GLSPV_TYPE_RAY_QUERY &&
        !glspv_is_hit_object(glspv_get_innermost_type(type)))
        glspv_report_error(sema, loc_token, "a parameter of type '%s' can't be 'out' or 'inout'",
                           glspv_format_diagnostic_type(sema, type));
    if (qualifiers->flags & GLSPV_OUT && type->kind == GLSPV_TYPE_ARRAY &&
        glspv_is_strict_desktop_before(sema, 120))
        // GLSL 1.10, 5.8: arrays are not l-values
        glspv_require_feature(sema, loc_token, GLSPV_ARRAY_VALUES);
    if (specifiers->form != GLSPV_OPERAND_POINTER)
        check_value_type(sema, loc_token, type);
    qualifiers->flags |= specifiers->form == GLSPV_OPERAND_POINTER ? GLSPV_IN | GLSPV_OUT
                         : qualifiers->flags & GLSPV_OUT           ? 0
                                                                   : GLSPV_IN;
    qualifiers->precision = glspv_resolve_precision(sema, loc_token, type, qualifiers->precision);
    struct glspv_variable_decl *object = glspv_create_variable_decl(
        sema, field->name ? field->name->identifier->text : "", type, qualifiers);
    object->variable.loc = glspv_get_source_location(sema, loc_token);
    object->read_only = object->variable.constant =
        glspv_has_keyword_kind(specifiers, GLSPV_KEYWORD_CONST);
    return &object->variable;
}

struct glspv_function_decl *glspv_create_prototype(struct glspv_sema *sema,
                                                   const struct glspv_specifiers *specifiers,
                                                   const struct glspv_token *name,
                                                   glspv_field_list parameters)
{
    struct glspv_function_decl *overload = GLSPV_NEW(sema->ctx, struct glspv_function_decl, 1);
    struct glspv_function *function = &overload->function;
    glspv_check_allowed_qualifiers(sema, specifiers,
                                   KIND(PRECISION) | KIND(PRECISE) | KIND(FLAG) | KIND(INTRINSIC) |
                                       (glspv_is_strict(sema) ? 0 : KIND(LAYOUT)),
                                   GLSPV_NONUNIFORM |
                                       (glspv_is_strict(sema) ? 0 : GLSPV_MEMORY_QUALIFIERS),
                                   "a function's result");
    function->name = name->identifier->text;
    function->loc = glspv_get_source_location(sema, name);
    function->result = specifiers->type;
    function->precision =
        glspv_resolve_precision(sema, name, function->result, specifiers->qualifiers.precision);
    function->precise = specifiers->qualifiers.flags & GLSPV_PRECISE;
    overload->nonuniform = specifiers->qualifiers.flags & GLSPV_NONUNIFORM;
    check_value_type(sema, name, function->result);
    glspv_accept_handles(sema, function->result);
    if (function->result->kind == GLSPV_TYPE_ARRAY ||
        (glspv_is_strict(sema) && glspv_is_es(sema) &&
         glspv_get_type_contents(function->result) & GLSPV_HAS_ARRAY))
        glspv_require_feature(sema, name, GLSPV_ARRAY_VALUES);
    function->parameter_count = parameters.count;
    function->parameters = GLSPV_NEW(sema->ctx, struct glspv_variable *, parameters.count);
    for (uint32_t i = 0; i < parameters.count; i++)
        function->parameters[i] = create_parameter(sema, &parameters.items[i]);
    struct glspv_intrinsic *instruction = specifiers->instruction;
    if (instruction) {
        instruction->count = parameters.count;
        instruction->forms = GLSPV_NEW(sema->ctx, enum glspv_operand_form, parameters.count);
        for (uint32_t i = 0; i < parameters.count; i++)
            instruction->forms[i] = parameters.items[i].specifiers.form;
    }
    overload->instruction = instruction;
    overload->overload_set = glspv_get_overload_set(sema, name->identifier);
    return overload;
}

static void check_redeclaration(struct glspv_sema *sema, const struct glspv_token *name,
                                const struct glspv_function *first,
                                const struct glspv_function *second)
{
    const char *conflict = glspv_are_types_identical(first->result, second->result)
                               ? nullptr
                               : "a different return type";
    if (!conflict && first->precision != second->precision && glspv_is_strict(sema) &&
        glspv_is_es(sema))
        conflict = "a different return precision";
    for (uint32_t i = 0; i < first->parameter_count && !conflict; i++) {
        const struct glspv_variable *a = first->parameters[i], *b = second->parameters[i];
        if ((a->qualifiers.flags ^ b->qualifiers.flags) & (GLSPV_IN | GLSPV_OUT) ||
            a->qualifiers.precision != b->qualifiers.precision ||
            glspv_get_variable_decl(a)->read_only != glspv_get_variable_decl(b)->read_only)
            conflict = "different parameter qualifiers";
    }
    if (!conflict)
        return;
    glspv_report_error(sema, name, "function '%s' is declared again with %s", first->name,
                       conflict);
    glspv_report_note(sema, &first->loc, "the first declaration is here");
}

static bool is_builtin_redefinition(struct glspv_sema *sema,
                                    const struct glspv_overload_set *overload_set,
                                    const struct glspv_function *function)
{
    struct glspv_node **arguments =
        GLSPV_NEW(sema->ctx, struct glspv_node *, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] =
            glspv_create_node(sema->ctx, GLSPV_NODE_VARIABLE, function->parameters[i]->type, 0);
    sema->signatures.count = 0;
    for (uint32_t i = 0; i < overload_set->builtins.count; i++)
        if (glspv_is_available(&sema->source.dialect,
                               &overload_set->builtins.first[i].availability))
            glspv_add_signatures(sema->ctx, &overload_set->builtins.first[i], arguments,
                                 function->parameter_count, true, &sema->signatures);
    for (const struct glspv_signature *signature = sema->signatures.items; sema->signatures.count--;
         signature++) {
        bool same = signature->count == function->parameter_count &&
                    (!signature->extra_requirements[0] ||
                     glspv_is_available(&sema->source.dialect, signature->extra_requirements[0]));
        for (uint32_t i = 0; same && i < signature->count; i++)
            same = glspv_are_types_identical(signature->parameters[i], arguments[i]->type);
        if (same)
            return true;
    }
    return false;
}

// ESSL 1.00, 6.1 allows overloading a built-in function; ESSL 3.00, 6.1 doesn't.
static void check_function_name(struct glspv_sema *sema, const struct glspv_token *name,
                                const struct glspv_function *function)
{
    const struct glspv_symbol *other = name->identifier->symbol;
    const char *text = function->name;
    glspv_check_declared_name(sema, name, false);
    if (other && other->loc_token && other->depth == sema->source.depth &&
        (glspv_is_version_at_least(sema, 120, 100) ||
         (other->kind == GLSPV_SYMBOL_TYPE && glspv_is_strict(sema)))) {
        struct glspv_loc first = glspv_get_source_location(sema, other->loc_token);
        glspv_report_error(sema, name, "redefinition of '%s' as a function", text);
        glspv_report_note(sema, &first, "the first declaration is here");
    }
    if (glspv_is_es(sema) && glspv_can_call_builtin(sema, name->identifier) &&
        (glspv_is_version_at_least(sema, 0, 300) ||
         is_builtin_redefinition(sema, name->identifier->overload_set, function)))
        glspv_report_error(sema, name, "GLSL ES can't redeclare the built-in function '%s'", text);
    if (sema->source.depth && glspv_is_version_at_least(sema, glspv_is_strict(sema) ? 120 : 0, 100))
        glspv_report_error(sema, name, "function '%s' must be declared at global scope", text);
    if (strcmp(text, sema->ctx->options.source_entry_point) == 0 &&
        (function->result != glspv_get_void_type() || function->parameter_count))
        glspv_report_error(sema, name, "the entry point must be 'void %s()'", text);
}

static void begin_definition(struct glspv_sema *sema, const struct glspv_token *name,
                             struct glspv_function_decl *overload, glspv_field_list parameters)
{
    struct glspv_function *function = &overload->function;
    overload->defined = true;
    if (overload->instruction)
        glspv_report_error(sema, name,
                           "function '%s' is a 'spirv_instruction' and can't have a body",
                           function->name);
    GLSPV_PUSH(sema->ctx, sema->declarations.definitions, overload);
    if (strcmp(function->name, sema->ctx->options.source_entry_point) == 0)
        sema->unit->entry = function;
    sema->function.decl = overload;
    sema->function.is_plain = true;
    sema->function.after_return = false;
    sema->function.has_error = sema->diagnostics.suppress_errors;
    glspv_push_scope(sema);
    for (uint32_t i = 0; i < parameters.count; i++)
        if (parameters.items[i].name)
            glspv_declare_symbol(sema, parameters.items[i].name, GLSPV_SYMBOL_VARIABLE)->object =
                glspv_get_variable_decl(function->parameters[i]);
        else if (!glspv_is_es(sema)) // GLSL 4.60, 6.1: only prototypes may omit names
            glspv_report_strict_error(sema, parameters.items[i].specifiers.loc_token,
                                      "parameter %u in the definition of '%s' requires a name",
                                      i + 1, function->name);
}

struct glspv_function_decl *glspv_declare_function(struct glspv_sema *sema,
                                                   const struct glspv_specifiers *specifiers,
                                                   const struct glspv_token *name,
                                                   glspv_field_list parameters, bool defines)
{
    struct glspv_function_decl *declared =
        glspv_create_prototype(sema, specifiers, name, parameters);
    check_function_name(sema, name, &declared->function);
    struct glspv_function_decl *overload = intern_function(sema, name->identifier, declared);
    if (overload != declared)
        check_redeclaration(sema, name, &overload->function, &declared->function);
    if (overload->source_number != sema->source.number) {
        struct glspv_overload_set *overload_set = glspv_get_overload_set(sema, name->identifier);
        GLSPV_PUSH(sema->ctx, overload_set->overloads, overload);
    } else if (!defines && !overload->defined && glspv_is_es(sema) &&
               !glspv_is_version_at_least(sema, 0, 300)) {
        glspv_report_error(sema, name, "GLSL ES 1.00 allows one prototype of function '%s'",
                           overload->function.name);
    }
    overload->source_number = sema->source.number;
    declared->function.inlining = overload->function.inlining |= sema->function.inlining;
    if (overload->function.inlining == (GLSPV_ALWAYS_INLINED | GLSPV_NEVER_INLINED))
        glspv_report_error(sema, name, "function '%s' can't be both 'inline' and 'noinline'",
                           name->identifier->text);
    if (defines && overload->defined) {
        glspv_report_error(sema, name, "redefinition of function '%s'", overload->function.name);
        glspv_report_note(sema, &overload->function.loc, "the first definition is here");
        overload = declared;
    }
    glspv_index_token(sema->ctx, defines ? GLSPV_INDEX_FUNCTION_DEFINITION : GLSPV_INDEX_PROTOTYPE,
                      name, &overload->function);
    if (defines) {
        overload->function = declared->function;
        begin_definition(sema, name, overload, parameters);
    }
    return overload;
}

void glspv_end_function_definition(struct glspv_sema *sema, const struct glspv_token *name,
                                   struct glspv_node *body)
{
    struct glspv_function *function = &sema->function.decl->function;
    function->body = body;
    if (function->result->kind != GLSPV_TYPE_VOID && !sema->function.decl->has_return &&
        !sema->diagnostics.error_count)
        glspv_report_error(sema, name, "function '%s' must return a value", function->name);
    if (sema->analysis && !sema->function.has_error)
        GLSPV_PUSH(sema->ctx, sema->analysis->definitions, function);
    glspv_pop_scope(sema);
    sema->function.decl->function.is_plain = sema->function.is_plain;
    sema->function.decl = nullptr;
}
