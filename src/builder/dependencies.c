#include "builder/dependencies.h"

// The nodes of the constructs that enclose an instruction.
struct nesting {
    uint32_t construct, break_target, loop;
};

static uint32_t add_node(struct glspv_dependencies *dependencies,
                         struct glspv_instruction *instruction, struct nesting nesting)
{
    struct glspv_dependency_node node = {
        .instruction = instruction, .construct = nesting.construct, .is_in_loop = nesting.loop};
    instruction->scratch = dependencies->nodes.count;
    GLSPV_PUSH(dependencies->builder->ctx, dependencies->nodes, node);
    return instruction->scratch;
}

static void add_edge(struct glspv_dependencies *dependencies, uint32_t dependent, uint32_t node)
{
    uint32_t *first = &dependencies->nodes.items[dependent].first_dependency;
    struct glspv_dependency_edge edge = {node, *first};
    *first = dependencies->edges.count;
    GLSPV_PUSH(dependencies->builder->ctx, dependencies->edges, edge);
}

void glspv_add_dependency(struct glspv_dependencies *dependencies,
                          struct glspv_instruction *dependent, uint32_t node)
{
    assert(dependent->is_local || dependent->op == SpvOpVariable);
    uint32_t index = glspv_find_dependency_node(dependencies, dependent);
    add_edge(dependencies, index ? index : add_node(dependencies, dependent, (struct nesting){}),
             node);
}

static void add_function_nodes(struct glspv_dependencies *dependencies,
                               const struct glspv_spirv_function *function)
{
    GLSPV_LIST(struct nesting) stack = {};
    struct nesting nesting = {};
    for (uint32_t i = 0; i < function->body.count; i++) {
        struct glspv_instruction *instruction = function->body.items[i];
        uint32_t node = add_node(dependencies, instruction, nesting);
        if (instruction->behavior != GLSPV_BEHAVIOR_CONTROL)
            continue;
        if (glspv_opens_construct(instruction)) {
            GLSPV_PUSH(dependencies->builder->ctx, stack, nesting);
            nesting.construct = node;
            nesting.break_target = instruction->op == GLSPV_IR_IF ? nesting.break_target : node;
            nesting.loop = instruction->op == GLSPV_IR_LOOP ? node : nesting.loop;
        } else if (glspv_is_marker(instruction)) {
            add_edge(dependencies, nesting.construct, node);
        } else if (instruction->op == GLSPV_IR_BREAK) {
            add_edge(dependencies, nesting.break_target, node);
        } else if (instruction->op == GLSPV_IR_CONTINUE) {
            add_edge(dependencies, nesting.loop, node);
        }
        if (glspv_closes_construct(instruction)) {
            assert(stack.count);
            nesting = stack.items[--stack.count];
        }
    }
}

struct glspv_dependencies glspv_analyze_dependencies(struct glspv_builder *builder,
                                                     struct glspv_spirv_function *const *functions,
                                                     uint32_t function_count)
{
    enum { VARIABLE_NODE_ESTIMATE = 16 };
    struct glspv_dependencies dependencies = {.builder = builder};
    uint32_t capacity = 1 + VARIABLE_NODE_ESTIMATE;
    for (uint32_t i = 0; i < function_count; i++)
        capacity += functions[i]->body.count + functions[i]->variables.count;
    GLSPV_RESERVE(builder->ctx, dependencies.nodes, capacity);
    GLSPV_RESERVE(builder->ctx, dependencies.worklist, capacity);
    GLSPV_PUSH(builder->ctx, dependencies.nodes, (struct glspv_dependency_node){.is_marked = true});
    GLSPV_PUSH(builder->ctx, dependencies.edges, (struct glspv_dependency_edge){});
    for (uint32_t i = 0; i < function_count; i++)
        add_function_nodes(&dependencies, functions[i]);
    return dependencies;
}

static inline void enqueue_node(struct glspv_dependencies *dependencies, uint32_t node)
{
    if (dependencies->nodes.items[node].is_marked)
        return;
    dependencies->nodes.items[node].is_marked = true;
    GLSPV_PUSH(dependencies->builder->ctx, dependencies->worklist, node);
}

void glspv_mark_dependencies(struct glspv_dependencies *dependencies, uint32_t node)
{
    enqueue_node(dependencies, node);
    while (dependencies->worklist.count) {
        const struct glspv_dependency_node *marked =
            &dependencies->nodes
                 .items[dependencies->worklist.items[--dependencies->worklist.count]];
        const struct glspv_instruction *instruction = marked->instruction;
        enqueue_node(dependencies, marked->construct);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (!glspv_is_literal(instruction, i))
                enqueue_node(dependencies,
                             glspv_find_dependency_node(
                                 dependencies, glspv_get_instruction(dependencies->builder,
                                                                     instruction->operands[i])));
        for (uint32_t edge = marked->first_dependency; edge;
             edge = dependencies->edges.items[edge].next)
            enqueue_node(dependencies, dependencies->edges.items[edge].node);
    }
}
