// Finds the stages that access each uniform and block member.
//
// The accesses form a trie of the steps in a resource's name, so `Block.lights[i].color` is stored
// as "Block", "lights", "[]", "color". A constant index is stored as its subscript, such as "[2]".
#include "reflect/reflect.h"

#include "tree/visitor.h"

struct access {
    uint32_t stages; // the stages that access this whole subobject
    struct glspv_map children;
};

struct access_collector {
    struct glspv_context *ctx;
    struct glspv_map *roots;
    enum glspv_stage stage;
    bool *reached; // by function index
    GLSPV_LIST(const struct glspv_node *) pending;
};

static const char dynamic_subscript[] = "[]";

static struct access *add_access(struct glspv_context *ctx, struct glspv_map *map, const char *step)
{
    void **slot = glspv_map_get_or_insert_name(ctx, map, step);
    if (!*slot)
        *slot = GLSPV_NEW(ctx, struct access, 1);
    return *slot;
}

static bool is_uniform_storage(enum glspv_storage storage)
{
    return storage == GLSPV_STORAGE_UNIFORM || storage == GLSPV_STORAGE_BUFFER ||
           storage == GLSPV_STORAGE_PUSH_CONSTANT || storage == GLSPV_STORAGE_SHADER_RECORD ||
           glspv_is_heap_storage(storage);
}

static glspv_visitor record_access;

static void collect_accesses(struct access_collector *collector, const struct glspv_node *node)
{
    glspv_visit_tree(node, record_access, collector);
}

static bool is_path_step(const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_MEMBER && node->kind != GLSPV_NODE_INDEX)
        return false;
    const struct glspv_type *base = node->operands->base->type;
    return base->kind == GLSPV_TYPE_ARRAY || base->kind == GLSPV_TYPE_STRUCT;
}

// Returns the trie node of the subobject that `node` denotes, or NULL if it is not in a uniform.
static struct access *resolve_path(struct access_collector *collector,
                                   const struct glspv_node *node)
{
    struct glspv_context *ctx = collector->ctx;
    if (node->kind == GLSPV_NODE_VARIABLE) {
        const struct glspv_variable *variable = node->variable;
        if (!is_uniform_storage(variable->qualifiers.storage))
            return nullptr;
        return add_access(ctx, collector->roots,
                          *variable->name && glspv_is_block(variable->type)
                              ? glspv_get_innermost_type(variable->type)->name
                              : variable->name);
    }
    if (!is_path_step(node)) {
        collect_accesses(collector, node);
        return nullptr;
    }
    const struct glspv_node *base = node->operands->base;
    struct access *parent = resolve_path(collector, base);
    if (node->kind == GLSPV_NODE_MEMBER) {
        // The members of a block without an instance name have no prefix.
        bool is_root = base->kind == GLSPV_NODE_VARIABLE && !*base->variable->name;
        return parent ? add_access(ctx, is_root ? collector->roots : &parent->children,
                                   base->type->members[node->member].name)
                      : nullptr;
    }
    const struct glspv_node *index = node->operands->index;
    collect_accesses(collector, index);
    // The elements of a block array share their entries, and so do those of a basic type.
    if (!parent || glspv_is_block(node->type) || !glspv_is_aggregate(node->type))
        return parent;
    return add_access(ctx, &parent->children,
                      index->kind == GLSPV_NODE_CONSTANT
                          ? glspv_format_string(ctx, "[%u]", (uint32_t)*index->scalars)
                          : dynamic_subscript);
}

static enum glspv_visit_action record_access(void *state, const struct glspv_node *node)
{
    struct access_collector *collector = state;
    if (node->kind == GLSPV_NODE_VARIABLE || is_path_step(node)) {
        struct access *access = resolve_path(collector, node);
        if (access)
            access->stages |= 1U << collector->stage;
        return GLSPV_VISIT_SKIP;
    }
    if (node->kind == GLSPV_NODE_CALL && !collector->reached[node->function->index]) {
        collector->reached[node->function->index] = true;
        GLSPV_PUSH(collector->ctx, collector->pending, node->function->body);
    }
    return GLSPV_VISIT_CHILDREN;
}

void glspv_collect_uniform_accesses(struct glspv_map *accesses, const struct glspv_unit *unit)
{
    struct access_collector collector = {
        .ctx = unit->ctx,
        .roots = accesses,
        .stage = unit->stage,
        .reached = GLSPV_NEW(unit->ctx, bool, unit->functions.count),
    };
    collect_accesses(&collector, unit->initializers);
    // A subroutine is called through its uniform, which lowering turns into direct calls.
    GLSPV_FOR_EACH (subroutine, unit->subroutines)
        GLSPV_PUSH(unit->ctx, collector.pending, subroutine->function->body);
    GLSPV_FOR_EACH (function, unit->functions) {
        if (function == unit->entry || glspv_keeps_unreachable_functions(unit)) {
            collector.reached[function->index] = true;
            GLSPV_PUSH(unit->ctx, collector.pending, function->body);
        }
    }
    while (collector.pending.count)
        collect_accesses(&collector, collector.pending.items[--collector.pending.count]);
}

// Returns the stages that access the subobject `path`, whose first step is a key of `map`. Modifies
// `path`, and restores it.
static uint32_t find_accessing_stages(const struct glspv_map *map, char *path)
{
    if (!*path)
        return 0;
    char *end = path + 1 + strcspn(path + 1, ".[");
    char separator = *end;
    *end = '\0';
    const struct access *matches[] = {glspv_map_get_name(map, path),
                                      *path == '[' ? glspv_map_get_name(map, dynamic_subscript)
                                                   : nullptr};
    *end = separator;
    uint32_t stages = 0;
    for (size_t i = 0; i < GLSPV_COUNT(matches); i++)
        if (matches[i])
            stages |= matches[i]->stages |
                      find_accessing_stages(&matches[i]->children, end + (separator == '.'));
    return stages;
}

// Opaque uniforms, which have no rows, keep the stages of their variable, since lowering splits and
// renames them.
static void narrow_stages(struct glspv_context *ctx, const struct glspv_map *accesses,
                          const struct glspv_resource *const *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct glspv_resource *resource = (struct glspv_resource *)list[i];
        if (resource->rows && !resource->built_in && !resource->in_heap)
            resource->stages &=
                find_accessing_stages(accesses, glspv_copy_string(ctx, resource->name));
    }
}

void glspv_apply_uniform_accesses(struct glspv_context *ctx, const struct glspv_map *accesses,
                                  const struct glspv_reflection *reflection)
{
    narrow_stages(ctx, accesses, reflection->uniforms, reflection->uniform_count);
    narrow_stages(ctx, accesses, reflection->buffer_variables, reflection->buffer_variable_count);
}
