// Usage analysis of a stage's global variables, and their addition to and removal from its
// interface.
#include "tree/node_builder.h"
#include "tree/visitor.h"

#include <assert.h>

struct glspv_usage *glspv_get_usage(struct glspv_shader *shader,
                                    const struct glspv_variable *variable)
{
    void **slot = glspv_map_get_or_insert(shader->ctx, &shader->usage, (uintptr_t)variable, 0);
    if (!*slot) {
        struct glspv_usage *usage = GLSPV_NEW(shader->ctx, struct glspv_usage, 1);
        usage->attribute = -1;
        *slot = usage;
    }
    return *slot;
}

static bool is_interpolation(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_OPERATION && (node->op == GLSPV_OP_INTERPOLATE_AT_CENTROID ||
                                                  node->op == GLSPV_OP_INTERPOLATE_AT_SAMPLE ||
                                                  node->op == GLSPV_OP_INTERPOLATE_AT_OFFSET ||
                                                  node->op == GLSPV_OP_INTERPOLATE_AT_VERTEX);
}

static glspv_visitor record_uses;

// Records the access expression `node`, and returns the usage of its base global, or NULL.
static struct glspv_usage *record_access(struct glspv_shader *shader, const struct glspv_node *node)
{
    const struct glspv_node *first = nullptr; // the access applied directly to the variable
    uint32_t members = 0;
    for (; glspv_is_access_expression(node); node = node->operands->base) {
        first = node;
        if (node->kind == GLSPV_NODE_INDEX)
            glspv_visit_tree(node->operands->index, record_uses, shader);
        else if (node->kind == GLSPV_NODE_MEMBER && node->operands->base->type->block &&
                 node->member < 32)
            members = 1U << node->member;
    }
    if (node->kind != GLSPV_NODE_VARIABLE) {
        glspv_visit_tree(node, record_uses, shader);
        return nullptr;
    }
    if (glspv_is_local_storage(node->variable->qualifiers.storage))
        return nullptr;

    struct glspv_usage *usage = glspv_get_usage(shader, node->variable);
    uint64_t extent = GLSPV_WHOLE_ARRAY;
    if (first && first->kind == GLSPV_NODE_INDEX &&
        first->operands->index->kind == GLSPV_NODE_CONSTANT &&
        *first->operands->index->scalars < extent)
        extent = *first->operands->index->scalars + 1;
    usage->used = true;
    usage->member_mask |= members;
    usage->extent = extent > usage->extent ? (uint32_t)extent : usage->extent;
    return usage;
}

static enum glspv_visit_action record_uses(void *shader, const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE || glspv_is_access_expression(node)) {
        struct glspv_usage *usage = record_access(shader, node);
        if (usage)
            usage->read = true;
        return GLSPV_VISIT_SKIP;
    }
    bool is_store = node->kind == GLSPV_NODE_ASSIGN && node->op == GLSPV_OP_NONE;
    if (!is_store && !is_interpolation(node))
        return GLSPV_VISIT_CHILDREN;
    struct glspv_usage *usage = record_access(shader, node->children[0]);
    if (usage && !is_store)
        usage->read = usage->interpolated = true;
    for (uint32_t i = 1; i < node->child_count; i++)
        glspv_visit_tree(node->children[i], record_uses, shader);
    return GLSPV_VISIT_SKIP;
}

void glspv_analyze_usage(struct glspv_program *program)
{
    for (uint32_t i = 0; i < program->shader_count; i++)
        glspv_visit_shader(program->shaders[i], record_uses, program->shaders[i]);
}

struct glspv_variable *glspv_add_global(struct glspv_shader *shader, const char *name,
                                        const struct glspv_type *type, enum glspv_storage storage)
{
    struct glspv_variable *variable = glspv_create_variable(shader->unit, name, type, storage);
    GLSPV_PUSH(shader->ctx, shader->unit->globals, variable);
    glspv_get_usage(shader, variable)->generated = true;
    return variable;
}

struct glspv_variable *glspv_find_global(const struct glspv_shader *shader, const char *name,
                                         enum glspv_storage storage)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.storage == storage && strcmp(variable->name, name) == 0)
            return variable;
    return nullptr;
}

struct glspv_variable *glspv_find_builtin(struct glspv_shader *shader, enum glspv_builtin builtin,
                                          enum glspv_storage storage)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.builtin == builtin && variable->qualifiers.storage == storage &&
            glspv_get_usage(shader, variable)->used)
            return variable;
    return nullptr;
}

static struct glspv_qualifiers make_private_qualifiers(const struct glspv_qualifiers *qualifiers,
                                                       enum glspv_storage storage)
{
    struct glspv_qualifiers private_qualifiers = glspv_make_qualifiers(storage);
    private_qualifiers.precision = qualifiers->precision;
    private_qualifiers.flags = qualifiers->flags & GLSPV_PRECISE;
    return private_qualifiers;
}

// The caller refreshes the types of expressions if the variable was a block that is used.
void glspv_make_variable_private(struct glspv_shader *shader, struct glspv_variable *variable)
{
    struct glspv_usage *usage = glspv_get_usage(shader, variable);
    usage->made_private = true;
    variable->qualifiers = make_private_qualifiers(&variable->qualifiers, GLSPV_STORAGE_GLOBAL);
    if (!usage->used || !glspv_is_block(variable->type))
        return;

    const struct glspv_type *block = glspv_get_innermost_type(variable->type);
    struct glspv_type *struct_type = glspv_copy_bytes(shader->ctx, block, sizeof *block);
    struct_type->block = false;
    struct_type->members =
        glspv_copy_bytes(shader->ctx, block->members, block->count * sizeof *block->members);
    for (uint32_t i = 0; i < struct_type->count; i++)
        struct_type->members[i].qualifiers =
            make_private_qualifiers(&block->members[i].qualifiers, GLSPV_STORAGE_LOCAL);
    variable->type = glspv_copy_array_dimensions(shader->ctx, variable->type, struct_type);
}

void glspv_remove_variable(struct glspv_shader *shader, struct glspv_variable *variable)
{
    glspv_get_usage(shader, variable)->used = false;
    glspv_make_variable_private(shader, variable);
}

struct glspv_variable *glspv_replace_with_temporary(struct glspv_shader *shader,
                                                    struct glspv_variable *variable)
{
    assert(variable->qualifiers.storage == GLSPV_STORAGE_INPUT ||
           variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT);
    struct glspv_variable *interface_variable =
        glspv_add_global(shader, variable->name, variable->type, variable->qualifiers.storage);
    interface_variable->qualifiers = variable->qualifiers;
    interface_variable->loc = variable->loc;
    *glspv_get_usage(shader, interface_variable) = *glspv_get_usage(shader, variable);
    glspv_make_variable_private(shader, variable);
    return interface_variable;
}

void glspv_sweep_globals(struct glspv_shader *shader)
{
    struct glspv_unit *unit = shader->unit;
    uint32_t kept_count = 0;
    GLSPV_FOR_EACH (variable, unit->globals) {
        const struct glspv_usage *usage = glspv_get_usage(shader, variable);
        if (usage->used || !usage->made_private)
            unit->globals.items[kept_count++] = variable;
    }
    unit->globals.count = kept_count;
}
