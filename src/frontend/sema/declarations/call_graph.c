// Traverses the call graph of a stage: reports recursion, and reachable functions without a
// definition.
#include "frontend/sema/declarations/declarations.h"

static struct glspv_node *create_empty_body(struct glspv_sema *sema)
{
    return glspv_create_node(sema->ctx, GLSPV_NODE_BLOCK, glspv_get_void_type(), 0);
}

static void handle_missing_body(struct glspv_sema *sema, const struct glspv_node *call)
{
    if (!sema->ctx->options.no_link) {
        glspv_report_stage_error(sema, &call->loc, "function '%s' is called, but has no definition",
                                 call->function->name);
        return;
    }
    call->function->imported = true;
    call->function->body = create_empty_body(sema);
    GLSPV_PUSH(sema->ctx, sema->declarations.definitions, glspv_get_function_decl(call->function));
}

// Iterative, with an explicit stack, because the call depth is bounded only by the source length.
static void visit_callees(struct glspv_sema *sema, struct glspv_function_decl *root, bool reached)
{
    GLSPV_LIST(struct glspv_function_decl *) path = {};
    if (root->visit_state == GLSPV_UNVISITED)
        GLSPV_PUSH(sema->ctx, path, root);
    while (path.count) {
        struct glspv_function_decl *caller = GLSPV_LAST(path);
        caller->reachable = reached;
        caller->visit_state =
            caller->next_call < caller->calls.count ? GLSPV_VISITING : GLSPV_VISITED;
        if (caller->visit_state == GLSPV_VISITED) {
            path.count--;
            continue;
        }
        const struct glspv_node *call = caller->calls.items[caller->next_call++];
        struct glspv_function_decl *callee = glspv_get_function_decl(call->function);
        if (callee->visit_state == GLSPV_VISITING)
            glspv_report_stage_error(
                sema, &call->loc, "function '%s' is called recursively, which GLSL doesn't allow",
                call->function->name);
        else if (callee->visit_state == GLSPV_UNVISITED && reached && !callee->defined)
            handle_missing_body(sema, call);
        if (callee->visit_state == GLSPV_UNVISITED)
            GLSPV_PUSH(sema->ctx, path, callee);
    }
}

// Marks every function reachable, and records the properties needed to link it from other modules.
static void export_functions(struct glspv_sema *sema)
{
    for (uint32_t i = 0; i < sema->declarations.definitions.count; i++) {
        struct glspv_function_decl *overload = sema->declarations.definitions.items[i];
        struct glspv_function *function = &overload->function;
        visit_callees(sema, overload, true);
        function->overloaded = overload->overload_set->overloads.count > 1;
    }
}

// Turns a constant store such as `float g = 2.0;` into the variable's initializer.
static void hoist_constants(struct glspv_sema *sema, struct glspv_node **statements, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct glspv_node *node = statements[i];
        if (node && node->kind == GLSPV_NODE_BLOCK)
            hoist_constants(sema, node->children, node->child_count);
        if (node && node->kind == GLSPV_NODE_ASSIGN &&
            node->operands->value->kind == GLSPV_NODE_CONSTANT &&
            !(glspv_get_type_contents(node->type) &
              GLSPV_HAS_REFERENCE) && // SPIR-V has no such constant
            node->operands->target->kind == GLSPV_NODE_VARIABLE &&
            node->operands->target->variable->qualifiers.storage == GLSPV_STORAGE_GLOBAL) {
            node->operands->target->variable->initializer = node->operands->value;
            statements[i] = create_empty_body(sema);
        }
    }
}

void glspv_complete_functions(struct glspv_sema *sema, bool is_whole_stage)
{
    struct glspv_unit *unit = sema->unit;
    if (is_whole_stage && glspv_keeps_unreachable_functions(unit))
        export_functions(sema);
    if (is_whole_stage &&
        sema->ctx->options.no_link) { // later passes require an entry point; it is never emitted
        unit->entry = glspv_create_function(unit, "", glspv_get_void_type(), 0);
        unit->entry->body = create_empty_body(sema);
        unit->entry->loc.file = sema->stage.first_file;
        hoist_constants(sema, sema->declarations.initializers.items,
                        sema->declarations.initializers.count);
    } else if (is_whole_stage && !unit->entry) {
        glspv_report_stage_error(sema, nullptr,
                                 "missing entry point: there is no function 'void %s()'",
                                 sema->ctx->options.source_entry_point);
    } else if (is_whole_stage) {
        visit_callees(sema, glspv_get_function_decl(unit->entry), true);
        visit_callees(sema, &sema->declarations.initializer_caller, true);
    }
    for (uint32_t i = 0; i < sema->declarations.definitions.count; i++) {
        struct glspv_function_decl *overload = sema->declarations.definitions.items[i];
        visit_callees(sema, overload, false);
        if (!overload->reachable)
            continue;
        overload->function.index = unit->functions.count;
        GLSPV_PUSH(sema->ctx, unit->functions, &overload->function);
    }
}
