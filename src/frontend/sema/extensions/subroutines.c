// Subroutines (GLSL 4.60, 6.1.2 and 4.4.4). A uniform stores an index, and each type has a
// dispatcher that calls the subroutine of that index:
//
//     subroutine float Op(float x);          float Op(uint index, float x) {
//     subroutine(Op) float a(float x) { }        switch (index) { default: return a(x);
//     subroutine(Op) float b(float x) { }  ->                     case 1u: return b(x); } }
//     subroutine uniform Op op;              uint op;
//     op(y)                                  Op(op, y)
#include "frontend/sema/extensions/extensions.h"
#include "tree/program.h"

#define KIND(name) (1U << GLSPV_KEYWORD_##name)

// State shared by all sources of the stage.
struct glspv_subroutines {
    struct glspv_map types, uniforms, functions; // by name
    struct glspv_map indices;                    // functions with an explicit index
};

static struct glspv_subroutines *get_subroutine_tables(struct glspv_sema *sema)
{
    if (!sema->declarations.subroutines)
        sema->declarations.subroutines = GLSPV_NEW(sema->ctx, struct glspv_subroutines, 1);
    return sema->declarations.subroutines;
}

// Returns the value of `layout`, the only layout qualifier allowed on the declaration, or
// GLSPV_UNSET.
static int32_t get_layout_value(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                                const char *layout)
{
    int32_t value = GLSPV_UNSET;
    for (uint32_t i = 0; i < specifiers->layouts.count; i++) {
        const struct glspv_layout_item *item = &specifiers->layouts.items[i];
        if (strcmp(item->entries.first->name, layout) != 0)
            glspv_report_error(
                sema, item->name,
                "layout qualifier '%s' is not allowed on this subroutine declaration",
                item->name->identifier->text);
        else if (glspv_require_feature(sema, item->name, GLSPV_SUBROUTINE_LAYOUTS))
            value = item->value;
    }
    return value;
}

static bool has_same_signature(const struct glspv_function *a, const struct glspv_function *b)
{
    enum { PASSING = GLSPV_IN | GLSPV_OUT };
    if (a->parameter_count != b->parameter_count ||
        !glspv_are_types_identical(a->result, b->result))
        return false;
    for (uint32_t i = 0; i < a->parameter_count; i++) {
        const struct glspv_variable *x = a->parameters[i], *y = b->parameters[i];
        if (!glspv_are_types_identical(x->type, y->type) ||
            (x->qualifiers.flags ^ y->qualifiers.flags) & (PASSING | GLSPV_MEMORY_QUALIFIERS))
            return false;
    }
    return true;
}

static struct glspv_variable *clone_parameter(struct glspv_sema *sema,
                                              const struct glspv_variable *original)
{
    struct glspv_variable *parameter =
        &glspv_create_variable_decl(sema, original->name, original->type, &original->qualifiers)
             ->variable;
    parameter->loc = original->loc;
    return parameter;
}

static struct glspv_function_decl *create_dispatcher(struct glspv_sema *sema,
                                                     const struct glspv_function_decl *prototype)
{
    struct glspv_function_decl *dispatcher =
        glspv_copy_bytes(sema->ctx, prototype, sizeof *prototype);
    struct glspv_function *function = &dispatcher->function;
    struct glspv_variable index = {.name = "index",
                                   .type = glspv_get_scalar_type(GLSPV_UINT),
                                   .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_PARAMETER),
                                   .loc = function->loc};
    index.qualifiers.flags = GLSPV_IN;
    function->parameters =
        GLSPV_NEW(sema->ctx, struct glspv_variable *, ++function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        function->parameters[i] =
            clone_parameter(sema, i ? prototype->function.parameters[i - 1] : &index);
    return dispatcher;
}

static void declare_type(struct glspv_sema *sema, const struct glspv_token *name,
                         struct glspv_function_decl *prototype)
{
    void **slot = glspv_map_get_or_insert_name(sema->ctx, &get_subroutine_tables(sema)->types,
                                               name->identifier->text);
    struct glspv_subroutine_type *type = *slot;
    if (!type) {
        *slot = type = GLSPV_NEW(sema->ctx, struct glspv_subroutine_type, 1);
        type->prototype = prototype;
        type->dispatcher = create_dispatcher(sema, prototype);
    }
    glspv_declare_symbol(sema, name, GLSPV_SYMBOL_SUBROUTINE_TYPE)->subroutine = type;
    if (!has_same_signature(&type->prototype->function, &prototype->function))
        glspv_report_error(sema, name, "subroutine type '%s' differs from that of another source",
                           name->identifier->text);
}

static struct glspv_subroutine_type *find_type(struct glspv_sema *sema,
                                               const struct glspv_token *name)
{
    const struct glspv_symbol *symbol = name->identifier->symbol;
    if (symbol && symbol->kind == GLSPV_SYMBOL_SUBROUTINE_TYPE)
        return symbol->subroutine;
    glspv_report_error(sema, name, "'%s' is not a subroutine type", name->identifier->text);
    return nullptr;
}

static void add_to_type(struct glspv_sema *sema, const struct glspv_token *name,
                        struct glspv_subroutine_function *subroutine)
{
    struct glspv_subroutine_type *type = find_type(sema, name);
    if (!type || (type->functions.count && GLSPV_LAST(type->functions) == subroutine))
        return;
    if (!has_same_signature(&type->prototype->function, subroutine->function))
        glspv_report_error(sema, name,
                           "the signature of function '%s' does not match the subroutine type '%s'",
                           subroutine->function->name, name->identifier->text);
    GLSPV_PUSH(sema->ctx, type->functions, subroutine);
    GLSPV_PUSH(sema->ctx, subroutine->types, name->identifier->text);
}

static void reserve_index(struct glspv_sema *sema, const struct glspv_token *name,
                          struct glspv_subroutine_function *subroutine)
{
    void **slot = glspv_map_get_or_insert(sema->ctx, &get_subroutine_tables(sema)->indices,
                                          (uint64_t)subroutine->index, 0);
    int limit = glspv_get_resource_limit(sema, "MaxSubroutines");
    if (*slot)
        glspv_report_error(sema, name, "another subroutine has the index %d", subroutine->index);
    if (subroutine->index >= limit)
        glspv_report_strict_error(
            sema, name, "a subroutine's index must be below the limit MaxSubroutines (%d), not %d",
            limit, subroutine->index);
    *slot = subroutine;
}

void glspv_declare_subroutine(struct glspv_sema *sema, const struct glspv_specifiers *specifiers,
                              const struct glspv_token *name, glspv_field_list parameters,
                              bool defines)
{
    bool is_type = !specifiers->subroutine_types.count;
    struct glspv_specifiers function_specifiers = *specifiers;
    function_specifiers.keyword_kinds &= ~(KIND(SUBROUTINE) | KIND(LAYOUT));
    int32_t index = get_layout_value(sema, specifiers, is_type ? "" : "index");
    if (sema->source.depth || is_type == defines)
        glspv_report_error(sema, name,
                           "'%s': a subroutine type must be a prototype, and a subroutine a "
                           "definition, both at global scope",
                           name->identifier->text);
    if (is_type && !defines) {
        declare_type(sema, name,
                     glspv_create_prototype(sema, &function_specifiers, name, parameters));
        return;
    }
    // The types are looked up before the parameters can hide them.
    struct glspv_subroutine_function *subroutine =
        GLSPV_NEW(sema->ctx, struct glspv_subroutine_function, 1);
    subroutine->index = index;
    subroutine->function =
        &glspv_create_prototype(sema, &function_specifiers, name, parameters)->function;
    GLSPV_FOR_EACH (type_name, specifiers->subroutine_types)
        add_to_type(sema, type_name, subroutine);
    if (index != GLSPV_UNSET)
        reserve_index(sema, name, subroutine);
    subroutine->function =
        &glspv_declare_function(sema, &function_specifiers, name, parameters, defines)->function;
    *glspv_map_get_or_insert_name(sema->ctx, &get_subroutine_tables(sema)->functions,
                                  name->identifier->text) = subroutine->function;
    GLSPV_PUSH(sema->ctx, sema->unit->subroutines, subroutine);
}

// Each source of the stage may declare the uniform.
static void merge_uniform(struct glspv_sema *sema, const struct glspv_token *name,
                          struct glspv_subroutine_uniform uniform)
{
    void **slot = glspv_map_get_or_insert_name(sema->ctx, &get_subroutine_tables(sema)->uniforms,
                                               name->identifier->text);
    struct glspv_subroutine_uniform *first = *slot;
    if (!first) {
        *slot = first = glspv_copy_bytes(sema->ctx, &uniform, sizeof uniform);
        GLSPV_PUSH(sema->ctx, sema->unit->subroutine_uniforms, first);
    }
    if (first->location == GLSPV_UNSET)
        first->location = uniform.location;
    if (strcmp(first->type, uniform.type) != 0 ||
        (uniform.location != GLSPV_UNSET && uniform.location != first->location))
        glspv_report_error(sema, name, "'%s' is declared again with another type or location",
                           name->identifier->text);
}

void glspv_declare_subroutine_uniform(struct glspv_sema *sema,
                                      const struct glspv_specifiers *specifiers,
                                      const struct glspv_token *type_name,
                                      const struct glspv_token *name,
                                      const struct glspv_type *indices)
{
    glspv_check_allowed_qualifiers(sema, specifiers,
                                   KIND(SUBROUTINE) | KIND(STORAGE) | KIND(LAYOUT), 0,
                                   "a subroutine uniform");
    if (sema->source.depth || specifiers->subroutine_types.count)
        glspv_report_error(
            sema, name,
            "subroutine uniform '%s' must be declared at global scope, without a list of types",
            name->identifier->text);
    int32_t location = get_layout_value(sema, specifiers, "location");
    struct glspv_subroutine_type *type = find_type(sema, type_name);
    glspv_check_unsized_array(sema, name, indices, false);
    if (!type || indices == &glspv_error_type)
        return;
    // The linker turns the variable into a uniform that is hidden from the application.
    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_GLOBAL);
    qualifiers.usage_flags = GLSPV_USAGE_SUBROUTINE;
    struct glspv_variable_decl *object = glspv_create_variable_decl(
        sema, name->identifier->text, glspv_unshare_type(sema, indices), &qualifiers);
    object->variable.loc = glspv_get_source_location(sema, name);
    object =
        glspv_merge_global(sema, name, &sema->declarations.globals, object->variable.name, object);
    struct glspv_symbol *symbol = glspv_declare_symbol(sema, name, GLSPV_SYMBOL_SUBROUTINE_UNIFORM);
    symbol->object = object;
    symbol->subroutine = type;
    merge_uniform(sema, name,
                  (struct glspv_subroutine_uniform){.variable = &object->variable,
                                                    .name = name->identifier->text,
                                                    .type = type_name->identifier->text,
                                                    .location = location});
}

static void assign_subroutine_indices(struct glspv_sema *sema)
{
    const struct glspv_subroutines *tables = sema->declarations.subroutines;
    int32_t next = 0;
    GLSPV_FOR_EACH (subroutine, sema->unit->subroutines) {
        while (glspv_map_get(&tables->indices, (uint64_t)next, 0))
            next++;
        if (subroutine->index == GLSPV_UNSET)
            subroutine->index = next++;
    }
}

static void check_overloads(struct glspv_sema *sema)
{
    GLSPV_FOR_EACH (overload, sema->declarations.definitions) {
        const struct glspv_function *function = &overload->function,
                                    *subroutine = glspv_map_get_name(
                                        &sema->declarations.subroutines->functions, function->name);
        if (subroutine && subroutine != function)
            glspv_report_stage_error(sema, &function->loc, "subroutine '%s' can't be overloaded",
                                     function->name);
    }
}

static struct glspv_node *create_dispatcher_node(struct glspv_sema *sema,
                                                 const struct glspv_function *within,
                                                 enum glspv_node_kind kind,
                                                 const struct glspv_type *type, uint32_t count)
{
    struct glspv_node *node = glspv_create_node(sema->ctx, kind, type, count);
    node->loc = within->loc;
    return node;
}

static struct glspv_node *build_parameter_reference(struct glspv_sema *sema,
                                                    const struct glspv_function *function,
                                                    uint32_t index)
{
    struct glspv_node *use = create_dispatcher_node(sema, function, GLSPV_NODE_VARIABLE,
                                                    function->parameters[index]->type, 0);
    use->variable = function->parameters[index];
    return use;
}

// Fills in two statements: a label, and a return with the call.
static void add_case(struct glspv_sema *sema, struct glspv_function_decl *dispatcher,
                     const struct glspv_subroutine_function *subroutine, bool is_default,
                     struct glspv_node **statements)
{
    const struct glspv_function *function = &dispatcher->function;
    struct glspv_node *call = create_dispatcher_node(
        sema, function, GLSPV_NODE_CALL, function->result, function->parameter_count - 1);
    call->function = subroutine->function;
    for (uint32_t i = 0; i < call->child_count; i++)
        call->children[i] = build_parameter_reference(sema, function, i + 1);
    GLSPV_PUSH(sema->ctx, dispatcher->calls, call);

    statements[0] =
        create_dispatcher_node(sema, function, GLSPV_NODE_CASE, glspv_get_void_type(), 1);
    if (!is_default) {
        struct glspv_node *label = create_dispatcher_node(sema, function, GLSPV_NODE_CONSTANT,
                                                          glspv_get_scalar_type(GLSPV_UINT), 0);
        label->scalars =
            glspv_copy_bytes(sema->ctx, &(uint64_t){(uint64_t)subroutine->index}, sizeof(uint64_t));
        statements[0]->operands->label = label;
    }
    struct glspv_node *exit =
        create_dispatcher_node(sema, function, GLSPV_NODE_RETURN, glspv_get_void_type(), 1);
    statements[1] = exit;
    if (function->result != glspv_get_void_type()) {
        exit->operands->result = call;
        return;
    }
    statements[1] =
        create_dispatcher_node(sema, function, GLSPV_NODE_BLOCK, glspv_get_void_type(), 2);
    statements[1]->children[0] = call;
    statements[1]->children[1] = exit;
}

static void define_dispatcher(struct glspv_sema *sema, const struct glspv_subroutine_type *type)
{
    struct glspv_function *function = &type->dispatcher->function;
    struct glspv_node *switch_node = create_dispatcher_node(
        sema, function, GLSPV_NODE_SWITCH, glspv_get_void_type(), 1 + 2 * type->functions.count);
    switch_node->operands->selector = build_parameter_reference(sema, function, 0);
    for (uint32_t i = 0; i < type->functions.count; i++)
        add_case(sema, type->dispatcher, type->functions.items[i], !i,
                 &switch_node->children[1 + 2 * i]);
    function->body =
        create_dispatcher_node(sema, function, GLSPV_NODE_BLOCK, glspv_get_void_type(), 1);
    function->body->children[0] = switch_node;
    type->dispatcher->defined = true;
    GLSPV_PUSH(sema->ctx, sema->declarations.definitions, type->dispatcher);
}

void glspv_complete_subroutines(struct glspv_sema *sema, bool is_whole_stage)
{
    check_overloads(sema);
    if (!is_whole_stage)
        return;
    assign_subroutine_indices(sema);
    GLSPV_FOR_EACH (uniform, sema->unit->subroutine_uniforms) {
        const struct glspv_subroutine_type *type =
            glspv_map_get_name(&sema->declarations.subroutines->types, uniform->type);
        if (type->functions.count)
            uniform->initial_index = (uint32_t)type->functions.items[0]->index;
        else
            glspv_report_stage_error(sema, &uniform->variable->loc,
                                     "no subroutine has the type of '%s'", uniform->name);
        if (!type->dispatcher->defined)
            define_dispatcher(sema, type);
    }
}
