// The sources of non-uniform values, and the operations that need uniformity (GLSL 4.60, 3.8.2).
#include "analysis/uniformity.h"
#include "tree/visitor.h"

static bool is_workgroup_stage(const struct glspv_unit *unit)
{
    return unit->stage == GLSPV_STAGE_COMPUTE || unit->stage == GLSPV_STAGE_TASK ||
           unit->stage == GLSPV_STAGE_MESH;
}

bool glspv_has_uniformity_scope(const struct glspv_unit *unit, enum glspv_uniformity_scope scope)
{
    if (scope == GLSPV_UNIFORMITY_QUAD)
        return unit->stage == GLSPV_STAGE_FRAGMENT || unit->modes[GLSPV_MODE_DERIVATIVE_QUADS] ||
               unit->modes[GLSPV_MODE_DERIVATIVE_LINEAR];
    return scope == GLSPV_UNIFORMITY_SUBGROUP || is_workgroup_stage(unit);
}

// `axis` is UINT32_MAX for any axis.
static bool has_several_invocations(const struct glspv_unit *unit, uint32_t axis)
{
    for (uint32_t i = 0; i < 3; i++)
        if ((axis == UINT32_MAX || axis == i) &&
            (unit->local_size[i] > 1 || unit->local_size_id[i] != GLSPV_UNSET))
            return true;
    return false;
}

bool glspv_is_varying_global(const struct glspv_unit *unit, enum glspv_uniformity_scope scope,
                             const struct glspv_variable *variable, uint32_t component)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    enum glspv_storage storage = qualifiers->storage;
    if (storage != GLSPV_STORAGE_INPUT) // other memory has one value at each address
        return storage >= GLSPV_STORAGE_RAY_PAYLOAD && storage <= GLSPV_STORAGE_CALLABLE_DATA_IN;
    switch (qualifiers->builtin) {
    case GLSPV_BUILTIN_LOCAL_INVOCATION_ID:
    case GLSPV_BUILTIN_GLOBAL_INVOCATION_ID:
        return has_several_invocations(unit, component);
    case GLSPV_BUILTIN_LOCAL_INVOCATION_INDEX:
        return has_several_invocations(unit, UINT32_MAX);
    case GLSPV_BUILTIN_BASE_VERTEX:
    case GLSPV_BUILTIN_BASE_INSTANCE:
    case GLSPV_BUILTIN_DRAW_ID:
    case GLSPV_BUILTIN_PATCH_VERTICES:
    case GLSPV_BUILTIN_VIEW_INDEX:
    case GLSPV_BUILTIN_DEVICE_INDEX:
    case GLSPV_BUILTIN_NUM_WORKGROUPS:
    case GLSPV_BUILTIN_WORKGROUP_SIZE:
    case GLSPV_BUILTIN_WORKGROUP_ID:
    case GLSPV_BUILTIN_NUM_SUBGROUPS:
    case GLSPV_BUILTIN_SUBGROUP_SIZE:
    case GLSPV_BUILTIN_SUBGROUP_SIZE_ARB:
    case GLSPV_BUILTIN_MESH_VIEW_COUNT:
    case GLSPV_BUILTIN_MESH_VIEW_INDICES:
    case GLSPV_BUILTIN_LAUNCH_SIZE:
        return false;
    case GLSPV_BUILTIN_SUBGROUP_ID:
        return scope == GLSPV_UNIFORMITY_WORKGROUP;
    case GLSPV_BUILTIN_FRONT_FACING:
    case GLSPV_BUILTIN_PRIMITIVE_ID:
    case GLSPV_BUILTIN_LAYER:
    case GLSPV_BUILTIN_VIEWPORT_INDEX:
    case GLSPV_BUILTIN_SAMPLE_ID:
    case GLSPV_BUILTIN_SHADING_RATE:
        return scope != GLSPV_UNIFORMITY_QUAD;
    default:
        break;
    }
    uint32_t flags = qualifiers->flags;
    if (variable->type->block && component != UINT32_MAX)
        flags |= variable->type->members[component].qualifiers.flags;
    // A quad belongs to one primitive.
    return !(flags & GLSPV_PER_TASK) &&
           !(scope == GLSPV_UNIFORMITY_QUAD &&
             flags & (GLSPV_FLAT | GLSPV_PER_PRIMITIVE | GLSPV_PER_VERTEX));
}

static bool is_in_range(enum glspv_op op, enum glspv_op first, enum glspv_op last)
{
    return op >= first && op <= last;
}

// Returns whether `node` has the same result throughout a subgroup.
static bool is_subgroup_reduction(const struct glspv_node *node)
{
    enum glspv_op op = node->op;
    return (is_in_range(op, GLSPV_OP_SUBGROUP_ALL, GLSPV_OP_SUBGROUP_BALLOT) ||
            is_in_range(op, GLSPV_OP_SUBGROUP_ADD, GLSPV_OP_SUBGROUP_XOR) ||
            is_in_range(op, GLSPV_OP_BALLOT, GLSPV_OP_MAX_INVOCATIONS)) &&
           !(node->flags & (GLSPV_GROUP_INCLUSIVE | GLSPV_GROUP_EXCLUSIVE | GLSPV_GROUP_CLUSTERED |
                            GLSPV_GROUP_PARTITIONED));
}

bool glspv_is_uniform_operation(enum glspv_uniformity_scope scope, const struct glspv_node *node)
{
    if (scope == GLSPV_UNIFORMITY_QUAD &&
        (node->op == GLSPV_OP_SUBGROUP_QUAD_BROADCAST || node->op == GLSPV_OP_SUBGROUP_QUAD_ALL ||
         node->op == GLSPV_OP_SUBGROUP_QUAD_ANY))
        return true;
    return node->op == GLSPV_OP_ARRAY_LENGTH ||
           (scope != GLSPV_UNIFORMITY_WORKGROUP && is_subgroup_reduction(node));
}

bool glspv_is_varying_operation(enum glspv_uniformity_scope scope, const struct glspv_node *node)
{
    enum glspv_op op = node->op;
    if (op == GLSPV_OP_NONUNIFORM) // its qualifier is lost when the value is stored in a variable
        return scope == GLSPV_UNIFORMITY_SUBGROUP;
    return (is_in_range(op, GLSPV_OP_ATOMIC_ADD, GLSPV_OP_ATOMIC_DECREMENT) &&
            op != GLSPV_OP_ATOMIC_LOAD) ||
           is_in_range(op, GLSPV_OP_SUBPASS_LOAD, GLSPV_OP_SUBGROUP_ELECT) ||
           op == GLSPV_OP_IS_HELPER_INVOCATION || op == GLSPV_OP_SUBGROUP_INVERSE_BALLOT ||
           node->flags & (GLSPV_GROUP_INCLUSIVE | GLSPV_GROUP_EXCLUSIVE);
}

bool glspv_requires_uniform_control_flow(enum glspv_uniformity_scope scope,
                                         const struct glspv_node *node)
{
    enum { WORKGROUP_EXECUTION_SCOPE = 2 }; // gl_ScopeWorkgroup
    if (scope == GLSPV_UNIFORMITY_WORKGROUP)
        return node->op == GLSPV_OP_BARRIER ||
               (node->op == GLSPV_OP_CONTROL_BARRIER &&
                node->children[0]->kind == GLSPV_NODE_CONSTANT &&
                *node->children[0]->scalars == WORKGROUP_EXECUTION_SCOPE);
    if (scope != GLSPV_UNIFORMITY_QUAD)
        return false;
    if (node->op == GLSPV_OP_TEXTURE)
        return !(node->flags & (GLSPV_TEXTURE_LOD | GLSPV_TEXTURE_GRAD)) &&
               node->children[1]->kind != GLSPV_NODE_CONSTANT &&
               glspv_has_mip_levels(&node->children[0]->type->image);
    return node->op == GLSPV_OP_TEXTURE_QUERY_LOD ||
           is_in_range(node->op, GLSPV_OP_DFDX, GLSPV_OP_FWIDTH_COARSE);
}

static enum glspv_visit_action find_nonuniform_qualifier([[maybe_unused]] void *state,
                                                         const struct glspv_node *node)
{
    uint32_t flags = 0;
    if (node->kind == GLSPV_NODE_VARIABLE)
        flags = node->variable->qualifiers.flags;
    else if (node->kind == GLSPV_NODE_MEMBER && glspv_is_direct_access(node))
        flags = node->operands->base->type->members[node->member].qualifiers.flags;
    if (node->op == GLSPV_OP_NONUNIFORM || flags & GLSPV_NONUNIFORM)
        return GLSPV_VISIT_STOP;
    return node->kind == GLSPV_NODE_CALL ? GLSPV_VISIT_SKIP : GLSPV_VISIT_CHILDREN;
}

bool glspv_requires_uniform_index(const struct glspv_node *node)
{
    if (node->kind != GLSPV_NODE_INDEX || node->operands->base->type->kind != GLSPV_TYPE_ARRAY)
        return false;
    const struct glspv_type *type = glspv_get_innermost_type(node->type);
    const struct glspv_variable *root = glspv_get_root_variable(node);
    if (!root || glspv_is_in_heap(&root->qualifiers))
        return false;
    bool is_buffer = type->block && (root->qualifiers.storage == GLSPV_STORAGE_UNIFORM ||
                                     root->qualifiers.storage == GLSPV_STORAGE_BUFFER);
    return (is_buffer || type->kind == GLSPV_TYPE_IMAGE || type->kind == GLSPV_TYPE_SAMPLER) &&
           !glspv_visit_tree(node->operands->index, find_nonuniform_qualifier, nullptr);
}
