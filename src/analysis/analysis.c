// Orders the functions by their calls, and runs the enabled checks.
#include "analysis/passes.h"

struct call_graph_node {
    const struct glspv_function *function;
    GLSPV_LIST(struct call_graph_node *) callees; // those that remain to be visited
    bool is_visited;
    uint32_t index;
};

static struct call_graph_node *find_node(const struct glspv_call_order *order,
                                         const struct glspv_function *function)
{
    return glspv_map_get(&order->nodes, (uintptr_t)function, 0);
}

uint32_t glspv_get_call_order_index(const struct glspv_call_order *order,
                                    const struct glspv_function *function)
{
    const struct call_graph_node *node = find_node(order, function);
    return node ? node->index : UINT32_MAX;
}

static void collect_callees(struct glspv_context *ctx, const struct glspv_call_order *order,
                            struct call_graph_node *caller, const struct glspv_node *node)
{
    struct call_graph_node *callee =
        node->kind == GLSPV_NODE_CALL ? find_node(order, node->function) : nullptr;
    if (callee)
        GLSPV_PUSH(ctx, caller->callees, callee);
    for (uint32_t i = 0; i < node->child_count; i++)
        if (node->children[i])
            collect_callees(ctx, order, caller, node->children[i]);
}

// Iterative, because the call depth is bounded only by the source length.
static void compute_call_order(const struct glspv_analysis *analysis,
                               struct glspv_call_order *order)
{
    struct glspv_context *ctx = analysis->ctx;
    uint32_t count = analysis->definitions.count;
    struct call_graph_node *nodes = GLSPV_NEW(ctx, struct call_graph_node, count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i].function = analysis->definitions.items[i];
        *glspv_map_get_or_insert(ctx, &order->nodes, (uintptr_t)nodes[i].function, 0) = &nodes[i];
    }
    GLSPV_LIST(struct call_graph_node *) path = {};
    for (uint32_t i = 0; i < count; i++) {
        if (!nodes[i].is_visited)
            GLSPV_PUSH(ctx, path, &nodes[i]);
        while (path.count) {
            struct call_graph_node *node = GLSPV_LAST(path);
            if (!node->is_visited)
                collect_callees(ctx, order, node, node->function->body);
            node->is_visited = true;
            if (node->callees.count) {
                struct call_graph_node *callee = node->callees.items[--node->callees.count];
                if (!callee->is_visited)
                    GLSPV_PUSH(ctx, path, callee);
                continue;
            }
            node->index = order->functions.count;
            GLSPV_PUSH(ctx, order->functions, node->function);
            path.count--;
        }
    }
}

bool glspv_is_invocation_terminator(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_DISCARD || node->op == GLSPV_OP_TERMINATE_INVOCATION ||
           node->op == GLSPV_OP_IGNORE_INTERSECTION || node->op == GLSPV_OP_TERMINATE_RAY ||
           node->op == GLSPV_OP_EMIT_MESH_TASKS || node->op == GLSPV_OP_ABORT;
}

void glspv_run_warning_passes(struct glspv_analysis *analysis, const struct glspv_unit *unit)
{
    struct glspv_call_order order = {};
    compute_call_order(analysis, &order);
    glspv_analyze_bindings(analysis, unit);
    glspv_analyze_statements(analysis, &order);
    for (uint32_t i = 0; i < order.functions.count; i++)
        glspv_analyze_loop_bounds(analysis, order.functions.items[i]->body);
    glspv_analyze_assignments(analysis, unit, &order);
    glspv_analyze_uniformity(analysis, unit, &order);
}
