// An implicit conversion changes only the component type of a scalar, vector or matrix (GLSL 4.60,
// 4.1.10). So the index groups overloads by their parameters' shapes: the types without that.
#include "frontend/sema/expressions/expressions.h"
#include "tree/visitor.h"

enum {
    MAX_UNINDEXED_OVERLOAD_COUNT = 64,
    COMPARISONS_PER_TOKEN = 8, // of an argument with a parameter, in groups larger than the above
};

static uint64_t mix_hash(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

// Adds `node` to the hash at `state`. Consistent with glspv_are_constants_equal().
static enum glspv_visit_action hash_node(void *state, const struct glspv_node *node)
{
    uint64_t *hash = state;
    if (node->kind == GLSPV_NODE_VARIABLE)
        *hash = mix_hash(*hash, (uintptr_t)node->variable);
    else if (node->kind == GLSPV_NODE_CONSTANT && node->type->kind == GLSPV_TYPE_SCALAR)
        *hash = mix_hash(*hash, *node->scalars + 1);
    else
        *hash = mix_hash(*hash, node->op);
    return GLSPV_VISIT_CHILDREN;
}

// `node` may be NULL.
static uint64_t hash_constant(uint64_t hash, const struct glspv_node *node)
{
    glspv_visit_tree(node, hash_node, &hash);
    return hash;
}

uint64_t glspv_hash_type(uint64_t hash, const struct glspv_type *type)
{
    for (; type->kind == GLSPV_TYPE_ARRAY; type = type->element)
        hash = hash_constant(mix_hash(hash, type->count), type->length);
    if (type->kind == GLSPV_TYPE_REFERENCE)
        type = type->element;
    if (type->kind == GLSPV_TYPE_STRUCT)
        return mix_hash(hash, glspv_hash_bytes(type->name, strlen(type->name)));
    for (uint32_t i = 0; type->parameters && i < type->count; i++)
        hash = hash_constant(hash, type->parameters[i]);
    for (uint32_t i = 0; type->intrinsic && i < type->intrinsic->count; i++)
        hash = hash_constant(hash, type->intrinsic->operands[i]);
    return mix_hash(hash_constant(hash, type->length),
                    (uint64_t)type->count << 16 | type->scalar << 8 | type->kind);
}

static uint64_t hash_shape(uint64_t hash, const struct glspv_type *type)
{
    return glspv_is_numeric(type) ? mix_hash(hash, type->count << 8 | type->kind)
                                  : glspv_hash_type(hash, type);
}

static void update_index(struct glspv_context *ctx, struct glspv_overload_set *callable)
{
    while (callable->indexed_count < callable->overloads.count) {
        struct glspv_function_decl *overload = callable->overloads.items[callable->indexed_count++];
        const struct glspv_function *function = &overload->function;
        uint64_t hash = 0;
        for (uint32_t i = 0; i < function->parameter_count; i++)
            hash = hash_shape(hash, function->parameters[i]->type);
        void **slot = glspv_map_get_or_insert(ctx, &callable->overloads_by_shape, hash,
                                              function->parameter_count);
        if (!*slot)
            *slot = GLSPV_NEW(ctx, glspv_overload_list, 1);
        glspv_overload_list *group = *slot;
        GLSPV_PUSH(ctx, *group, overload);
    }
}

glspv_overload_list glspv_find_convertible_overloads(struct glspv_sema *sema,
                                                     const struct glspv_token *name,
                                                     struct glspv_node *const *arguments,
                                                     uint32_t argument_count)
{
    struct glspv_overload_set *callable = glspv_get_overload_set(sema, name->identifier);
    if (callable->overloads.count <= MAX_UNINDEXED_OVERLOAD_COUNT)
        return callable->overloads;
    update_index(sema->ctx, callable);
    uint64_t hash = 0;
    for (uint32_t i = 0; i < argument_count; i++)
        hash = hash_shape(hash, arguments[i]->type);
    const glspv_overload_list *group =
        glspv_map_get(&callable->overloads_by_shape, hash, argument_count);
    if (!group)
        return (glspv_overload_list){};
    if (group->count > MAX_UNINDEXED_OVERLOAD_COUNT)
        sema->overload_comparison_count += (uint64_t)group->count * argument_count;
    uint64_t limit = (uint64_t)sema->ctx->limits.tokens * COMPARISONS_PER_TOKEN;
    if (sema->overload_comparison_count > limit)
        glspv_fail_at(sema->source.tokens, name,
                      "overload resolution of '%s' exceeds the limit of %llu parameter comparisons",
                      name->identifier->text, (unsigned long long)limit);
    return *group;
}
