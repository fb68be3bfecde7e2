// Checks that an expression is readable or writable (GLSL 4.60, 5.8 and 4.10).
#include "frontend/sema/expressions/expressions.h"
#include "frontend/sema/extensions/bindless.h"

// An access through a buffer descriptor in a heap block has the storage class of that buffer.
static enum glspv_storage get_storage_below_root(const struct glspv_node *node,
                                                 const struct glspv_node *root)
{
    enum glspv_storage storage = root->variable->qualifiers.storage;
    for (; storage == GLSPV_STORAGE_RESOURCE_HEAP && node != root; node = node->operands->base)
        if (node->operands->base->type->heap_buffer)
            return node->operands->base->type->heap_buffer;
    return storage;
}

enum glspv_storage glspv_get_access_storage(const struct glspv_node *node)
{
    const struct glspv_node *root = glspv_find_access_root(node, &(uint32_t){});
    return root->kind == GLSPV_NODE_VARIABLE ? get_storage_below_root(node, root)
           : root->kind == GLSPV_NODE_MEMBER ? GLSPV_STORAGE_BUFFER
                                             : GLSPV_STORAGE_LOCAL;
}

// Returns the source name of the variable or the block member that `node` accesses.
static const char *get_access_name(const struct glspv_node *node)
{
    const char *name = "";
    for (; glspv_is_access_expression(node); node = node->operands->base)
        if (node->kind == GLSPV_NODE_MEMBER)
            name = glspv_get_accessed_struct(node)->members[node->member].name;
    return node->kind == GLSPV_NODE_VARIABLE && *node->variable->name ? node->variable->name : name;
}

bool glspv_check_restricted_read(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                 const struct glspv_node *node)
{
    uint32_t flags = glspv_get_access_flags(node);
    if (glspv_is_opaque(node->type) || !(flags & (GLSPV_WRITEONLY | GLSPV_EXPLICIT_INTERPOLATION)))
        return true;
    if (flags & GLSPV_WRITEONLY && node->type->kind == GLSPV_TYPE_REFERENCE &&
        node->kind == GLSPV_NODE_VARIABLE)
        return true;
    glspv_report_error(sema, loc_token, "cannot read '%s', which is %s", get_access_name(node),
                       flags & GLSPV_WRITEONLY ? "'writeonly'"
                                               : "only for interpolateAtVertexAMD()");
    return false;
}

bool glspv_check_readable_leniently(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                    const struct glspv_node *node)
{
    bool allowed = sema->stage.has_read_restrictions && !glspv_is_strict(sema) &&
                   glspv_get_access_flags(node) & GLSPV_WRITEONLY;
    sema->unit->reads_writeonly_buffer |= allowed && !glspv_is_opaque(node->type);
    return allowed || glspv_check_readable(sema, loc_token, node);
}

static const char *const read_only_storage[GLSPV_STORAGE_COUNT] = {
    [GLSPV_STORAGE_CONSTANT] = "a constant",
    [GLSPV_STORAGE_INPUT] = "an input",
    [GLSPV_STORAGE_UNIFORM] = "a uniform",
    [GLSPV_STORAGE_PUSH_CONSTANT] = "a push constant",
    [GLSPV_STORAGE_SHADER_RECORD] = "a shader record",
    [GLSPV_STORAGE_RESOURCE_HEAP] = "in a heap",
    [GLSPV_STORAGE_SAMPLER_HEAP] = "in a heap",
};

static const char *get_read_only_reason(const struct glspv_sema *sema,
                                        const struct glspv_variable_decl *object,
                                        enum glspv_storage storage)
{
    const struct glspv_qualifiers *qualifiers = &object->variable.qualifiers;
    if (object->read_only)
        return "'const'";
    if (object->loop_index)
        return "a loop's index in WebGL";
    if (qualifiers->storage == GLSPV_STORAGE_HIT_ATTRIBUTE && !glspv_is_stage_in(sema, RINT))
        return "a hit attribute outside an intersection shader";
    if (qualifiers->storage == GLSPV_STORAGE_TASK_PAYLOAD && glspv_is_stage_in(sema, MESH))
        return "a task payload in a mesh shader";
    if (qualifiers->builtin == GLSPV_BUILTIN_FRAG_DEPTH && glspv_is_es(sema) &&
        sema->unit->modes[GLSPV_MODE_EARLY_FRAGMENT_TESTS])
        return "not writable with 'early_fragment_tests'";
    return read_only_storage[storage];
}

static bool has_repeated_component(const struct glspv_node *node)
{
    uint32_t seen = 0;
    for (uint32_t i = 0; node->kind == GLSPV_NODE_SWIZZLE && i < node->type->count; i++) {
        if (seen >> node->swizzle[i] & 1)
            return true;
        seen |= 1U << node->swizzle[i];
    }
    return false;
}

// GLSL 4.60, 4.3.6: an invocation writes only its own vertex.
static bool is_other_vertex_write(const struct glspv_sema *sema, const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_INDEX || !glspv_is_stage_in(sema, TESC))
        return false;
    const struct glspv_node *base = node->operands->base, *index = node->operands->index;
    return base->kind == GLSPV_NODE_VARIABLE &&
           base->variable->qualifiers.storage == GLSPV_STORAGE_OUTPUT &&
           glspv_is_arrayed_io(sema->unit->stage, &base->variable->qualifiers) &&
           !(index->kind == GLSPV_NODE_VARIABLE &&
             index->variable->qualifiers.builtin == GLSPV_BUILTIN_INVOCATION_ID);
}

bool glspv_check_writable(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          const struct glspv_node *node)
{
    if (glspv_is_error_node(node))
        return false;
    uint32_t flags = 0;
    const struct glspv_node *root = glspv_find_access_root(node, &flags);
    const char *error_reason = nullptr;
    for (const struct glspv_node *step = node; step != root && !error_reason;
         step = step->operands->base)
        error_reason = has_repeated_component(step) ? "a swizzle that repeats a component"
                       : is_other_vertex_write(sema, step)
                           ? "a vertex other than that of gl_InvocationID"
                           : nullptr;
    if (root->kind != GLSPV_NODE_VARIABLE && root->kind != GLSPV_NODE_MEMBER)
        error_reason =
            root->kind == GLSPV_NODE_CONSTANT ? "a constant" : "the value of an expression";
    if (error_reason) {
        glspv_report_error(sema, loc_token, "l-value required: cannot assign to %s", error_reason);
        return false;
    }
    if (root->kind == GLSPV_NODE_VARIABLE) {
        error_reason = get_read_only_reason(sema, glspv_get_variable_decl(root->variable),
                                            get_storage_below_root(node, root));
        glspv_get_variable_decl(root->variable)->written = true;
        glspv_get_variable_decl(root->variable)->written_in = sema->source.number;
        root->variable->qualifiers.usage_flags |= GLSPV_USAGE_STATICALLY_WRITTEN;
    }
    // Outside a buffer, 'readonly' qualifies the image and not its handle.
    if (flags & GLSPV_READONLY && glspv_is_bindless_image(sema, node->type) &&
        glspv_get_access_storage(node) != GLSPV_STORAGE_BUFFER)
        flags = 0;
    if (!error_reason && flags & GLSPV_READONLY &&
        !(node == root && node->kind == GLSPV_NODE_VARIABLE &&
          node->type->kind == GLSPV_TYPE_REFERENCE))
        error_reason = "'readonly'";
    if (!error_reason && !glspv_is_numeric(node->type) &&
        glspv_get_type_contents(node->type) & GLSPV_HAS_OPAQUE &&
        !glspv_accept_handles(sema, node->type))
        error_reason = "opaque";
    if (error_reason)
        glspv_report_error(sema, loc_token, "l-value required: cannot assign to '%s', which is %s",
                           get_access_name(node), error_reason);
    return !error_reason;
}
