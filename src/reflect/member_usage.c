// Finds the struct members that each stage accesses in interface variables and behind references.
// Each stage has its own type objects, so a member is identified by its name and its struct's name.
#include "reflect/reflector.h"

#include "tree/visitor.h"

struct usage_collector {
    struct glspv_context *ctx;
    struct glspv_member_usage *usage;
    enum glspv_stage stage;
    struct glspv_map visited_types; // the structs that are accessed whole, and referenced blocks
};

enum type_visit { VISIT_WHOLE_STRUCT, VISIT_REFERENCED_BLOCK };

// Returns false if `type` already had a visit of this kind.
static bool begin_visit(struct usage_collector *collector, const struct glspv_type *type,
                        enum type_visit visit)
{
    void **slot =
        glspv_map_get_or_insert(collector->ctx, &collector->visited_types, (uintptr_t)type, visit);
    bool is_first = !*slot;
    *slot = collector;
    return is_first;
}

static void *get_or_create_entry(struct glspv_context *ctx, struct glspv_map *map, const char *name,
                                 size_t size)
{
    void **slot = glspv_map_get_or_insert_name(ctx, map, name);
    if (!*slot)
        *slot = glspv_alloc(ctx, size);
    return *slot;
}

static void mark_member(struct usage_collector *collector, const struct glspv_type *type,
                        uint32_t member_index)
{
    struct glspv_map *members = get_or_create_entry(collector->ctx, &collector->usage->structs,
                                                    type->name, sizeof *members);
    uint32_t *stages = get_or_create_entry(collector->ctx, members,
                                           type->members[member_index].name, sizeof *stages);
    *stages |= 1U << collector->stage;
}

static void mark_all_members(struct usage_collector *collector, const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    if (type->kind != GLSPV_TYPE_STRUCT || !begin_visit(collector, type, VISIT_WHOLE_STRUCT))
        return;
    for (uint32_t i = 0; i < type->count; i++) {
        mark_member(collector, type, i);
        mark_all_members(collector, type->members[i].type);
    }
}

static bool is_path_step(const struct glspv_node *node)
{
    return node->kind == GLSPV_NODE_MEMBER ||
           (node->kind == GLSPV_NODE_INDEX && node->operands->base->type->kind == GLSPV_TYPE_ARRAY);
}

static glspv_visitor record_usage;

static void record_reference(struct usage_collector *collector, const struct glspv_type *type)
{
    if (type->kind == GLSPV_TYPE_REFERENCE &&
        begin_visit(collector, type->element, VISIT_REFERENCED_BLOCK))
        GLSPV_PUSH(collector->ctx, collector->usage->references, type);
}

// Marks the members along the access expression `node`. Returns whether it denotes a subobject of
// an interface variable or of a referenced block.
static bool mark_path(struct usage_collector *collector, const struct glspv_node *node)
{
    if (node->kind == GLSPV_NODE_VARIABLE)
        return glspv_is_interface_storage(node->variable->qualifiers.storage) &&
               node->variable->qualifiers.storage != GLSPV_STORAGE_SHARED;
    if (!is_path_step(node)) {
        glspv_visit_tree(node, record_usage, collector);
        return false;
    }
    const struct glspv_type *base_type = node->operands->base->type;
    bool is_in_interface = mark_path(collector, node->operands->base);
    if (node->kind == GLSPV_NODE_INDEX) {
        glspv_visit_tree(node->operands->index, record_usage, collector);
        return is_in_interface;
    }
    if (base_type->kind == GLSPV_TYPE_REFERENCE) {
        record_reference(collector, base_type);
        base_type = base_type->element;
        is_in_interface = true;
    }
    if (is_in_interface)
        mark_member(collector, base_type, node->member);
    return is_in_interface;
}

static enum glspv_visit_action record_usage(void *state, const struct glspv_node *node)
{
    struct usage_collector *collector = state;
    record_reference(collector, node->type);
    if (node->kind != GLSPV_NODE_VARIABLE && !is_path_step(node))
        return GLSPV_VISIT_CHILDREN;
    if (mark_path(collector, node))
        mark_all_members(collector, node->type);
    return GLSPV_VISIT_SKIP;
}

void glspv_collect_member_usage(struct glspv_member_usage *usage, const struct glspv_shader *shader)
{
    struct usage_collector collector = {.ctx = shader->ctx, .usage = usage, .stage = shader->stage};
    glspv_visit_tree(shader->unit->initializers, record_usage, &collector);
    GLSPV_FOR_EACH (function, shader->functions)
        glspv_visit_tree(function->body, record_usage, &collector);
}

uint32_t glspv_get_member_stages(const struct glspv_member_usage *usage,
                                 const struct glspv_type *type, uint32_t member_index)
{
    const struct glspv_map *members = glspv_map_get_name(&usage->structs, type->name);
    const uint32_t *stages =
        members ? glspv_map_get_name(members, type->members[member_index].name) : nullptr;
    return stages ? *stages : 0;
}
