#include "frontend/stage_constraints.h"

#include "support/map.h"
#include "tree/interface.h"
#include "tree/program.h"
#include "tree/visitor.h"

// VUID-PrimitivePointIndicesEXT-PrimitivePointIndicesEXT-07042, and likewise 07048 and 07054.
static bool mismatches_primitive(const struct glspv_unit *unit, enum glspv_builtin builtin)
{
    enum glspv_primitive primitive = unit->output_primitive;
    return (builtin == GLSPV_BUILTIN_POINT_INDICES && primitive != GLSPV_PRIMITIVE_POINTS) ||
           (builtin == GLSPV_BUILTIN_LINE_INDICES && primitive != GLSPV_PRIMITIVE_LINES) ||
           (builtin == GLSPV_BUILTIN_TRIANGLE_INDICES && primitive != GLSPV_PRIMITIVE_TRIANGLES);
}

// Returns why code can't access `variable`, or NULL. Like glslc, we accept its declaration.
static const char *get_access_error(const struct glspv_unit *unit,
                                    const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    if (qualifiers->storage == GLSPV_STORAGE_RAY_PAYLOAD && unit->stage == GLSPV_STAGE_ANY_HIT)
        return "is an outgoing ray payload, which an any-hit shader can't access"; // VUID 04698
    if (qualifiers->storage != GLSPV_STORAGE_OUTPUT)
        return nullptr;
    if (unit->stage >= GLSPV_STAGE_RAY_GENERATION) // VUID-StandaloneSpirv-None-04644
        return "is an output, which a ray tracing shader can't access; use a ray payload";
    if (qualifiers->builtin == GLSPV_BUILTIN_LAYER && unit->stage == GLSPV_STAGE_TESS_CONTROL &&
        unit->ctx->options.target != GLSPV_TARGET_OPENGL) // VUID-Layer-Layer-04272
        return "is not available to a tessellation control shader in Vulkan";
    if (mismatches_primitive(unit, qualifiers->builtin))
        return "does not match the primitive type in the mesh shader's output layout";
    return nullptr;
}

static enum glspv_visit_action check_access(void *state, const struct glspv_node *node)
{
    const struct glspv_unit *unit = state;
    if (node->kind == GLSPV_NODE_VARIABLE) {
        const struct glspv_variable *variable = node->variable;
        const char *error = get_access_error(unit, variable);
        if (error)
            glspv_raise_error(unit->ctx, &node->loc, "'%s' %s",
                              *variable->name ? variable->name : variable->type->name, error);
    }
    return GLSPV_VISIT_CHILDREN;
}

// `visited` has the structs that are known to contain no reference.
static bool contains_reference(struct glspv_context *ctx, struct glspv_map *visited,
                               const struct glspv_type *type)
{
    type = glspv_get_innermost_type(type);
    if (type->kind != GLSPV_TYPE_STRUCT)
        return type->kind == GLSPV_TYPE_REFERENCE;
    if (glspv_map_get(visited, (uintptr_t)type, 0))
        return false;
    *glspv_map_get_or_insert(ctx, visited, (uintptr_t)type, 0) = ctx;
    for (uint32_t i = 0; i < type->count; i++)
        if (contains_reference(ctx, visited, type->members[i].type))
            return true;
    return false;
}

// A pointer has no location assignment (Vulkan, "Location and Component Assignment").
static void check_varying_type(const struct glspv_unit *unit, struct glspv_map *visited,
                               const struct glspv_variable *variable)
{
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (type->kind == GLSPV_TYPE_STRUCT && contains_reference(unit->ctx, visited, type))
        glspv_raise_error(
            unit->ctx, &variable->loc,
            "Vulkan can't pass the buffer reference in '%s' between stages; pass it as a "
            "uvec2",
            type->block ? type->name : variable->name);
}

// Far more than any device has. Validators allocate memory for each location.
static void check_location_count(const struct glspv_unit *unit,
                                 const struct glspv_variable *variable)
{
    enum { MAX_LOCATION_COUNT = 1 << 16 };
    const struct glspv_type *type = variable->type;
    if (type->kind == GLSPV_TYPE_ARRAY && glspv_is_arrayed_io(unit->stage, &variable->qualifiers))
        type = type->element;
    if (glspv_count_locations(type) > MAX_LOCATION_COUNT)
        glspv_raise_error(unit->ctx, &variable->loc,
                          "'%s' needs more locations than the limit of %d",
                          *variable->name ? variable->name : type->name, MAX_LOCATION_COUNT);
}

// `flags` are the qualifiers of an input or output, or of a block and one of its members.
static void check_interpolation(const struct glspv_unit *unit,
                                const struct glspv_variable *variable, const char *name,
                                const struct glspv_type *type, uint32_t flags)
{
    enum {
        NOT_INTERPOLATED =
            GLSPV_FLAT | GLSPV_EXPLICIT_INTERPOLATION | GLSPV_PER_VERTEX | GLSPV_PER_PRIMITIVE
    };
    bool is_input = variable->qualifiers.storage == GLSPV_STORAGE_INPUT;
    bool is_fragment_input = is_input && unit->stage == GLSPV_STAGE_FRAGMENT;
    bool is_mesh_output = !is_input && unit->stage == GLSPV_STAGE_MESH;
    if (flags & GLSPV_PER_VERTEX && !is_fragment_input)
        glspv_raise_error(unit->ctx, &variable->loc, "per-vertex '%s' must be a fragment input",
                          name);
    if (flags & GLSPV_PER_PRIMITIVE && !is_fragment_input && !is_mesh_output)
        glspv_raise_error(unit->ctx, &variable->loc,
                          "per-primitive '%s' must be a fragment input or a mesh output", name);
    type = glspv_get_innermost_type(type);
    if (is_fragment_input && !(flags & NOT_INTERPOLATED) && glspv_is_numeric(type) &&
        (!glspv_is_float(type->scalar) || type->scalar == GLSPV_DOUBLE))
        glspv_raise_error(unit->ctx, &variable->loc,
                          "'%s' must be 'flat', because it contains integers or doubles", name);
}

// Our parser reports these errors at the declaration, and glslang's accepts some of them.
static void check_varying_qualifiers(const struct glspv_unit *unit,
                                     const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    if (!qualifiers->decorations && !type->block)
        check_interpolation(unit, variable, variable->name, type, qualifiers->flags);
    for (uint32_t i = 0; type->block && i < type->count; i++) {
        const struct glspv_member *member = &type->members[i];
        // GL_EXT_fragment_shader_barycentric: only a variable or a whole block is per-vertex.
        if (member->qualifiers.flags & ~qualifiers->flags & GLSPV_PER_VERTEX)
            glspv_raise_error(unit->ctx, &variable->loc,
                              "member '%s' cannot be per-vertex unless its block '%s' is",
                              member->name, type->name);
        if (!member->qualifiers.decorations)
            check_interpolation(unit, variable, member->name, member->type,
                                qualifiers->flags | member->qualifiers.flags);
    }
}

// From SPIR-V 1.4 on, these are in the entry point's interface, which may have one of each
// (VUID-StandaloneSpirv-IncomingRayPayloadKHR-04700, HitAttributeKHR-04702 and
// IncomingCallableDataKHR-04706).
static void check_unique_storage(const struct glspv_unit *unit, bool *is_declared,
                                 const struct glspv_variable *variable)
{
    static const char *const descriptions[GLSPV_STORAGE_COUNT] = {
        [GLSPV_STORAGE_RAY_PAYLOAD_IN] = "incoming ray payload",
        [GLSPV_STORAGE_HIT_ATTRIBUTE] = "hit attribute",
        [GLSPV_STORAGE_CALLABLE_DATA_IN] = "incoming callable data variable",
    };
    enum glspv_storage storage = variable->qualifiers.storage;
    if (descriptions[storage] && is_declared[storage] &&
        unit->ctx->options.spirv_version >= GLSPV_SPIRV(4))
        glspv_raise_error(unit->ctx, &variable->loc,
                          "'%s' is a second %s; a stage can have only one", variable->name,
                          descriptions[storage]);
    is_declared[storage] = true;
}

static bool is_user_varying(const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    return (qualifiers->storage == GLSPV_STORAGE_INPUT ||
            qualifiers->storage == GLSPV_STORAGE_OUTPUT) &&
           !(qualifiers->flags & GLSPV_PER_TASK) && !glspv_is_builtin(variable);
}

// SPV_KHR_compute_shader_derivatives applies to the GLCompute, MeshEXT and TaskEXT models only.
static void check_derivative_model(const struct glspv_unit *unit)
{
    if ((unit->modes[GLSPV_MODE_DERIVATIVE_QUADS] || unit->modes[GLSPV_MODE_DERIVATIVE_LINEAR]) &&
        unit->stage != GLSPV_STAGE_COMPUTE &&
        glspv_is_extension_enabled_in_unit(unit, "GL_NV_mesh_shader"))
        glspv_raise_error(unit->ctx, unit->entry ? &unit->entry->loc : nullptr,
                          "derivative groups in a %s shader require GL_EXT_mesh_shader, not "
                          "GL_NV_mesh_shader",
                          glspv_stage_name(unit->stage));
}

void glspv_check_stage_constraints(const struct glspv_unit *unit)
{
    check_derivative_model(unit);
    struct glspv_map visited_structs = {};
    bool is_declared[GLSPV_STORAGE_COUNT] = {};
    bool has_inaccessible_global = false;
    GLSPV_FOR_EACH (variable, unit->globals) {
        if (is_user_varying(variable)) {
            check_varying_type(unit, &visited_structs, variable);
            check_location_count(unit, variable);
            check_varying_qualifiers(unit, variable);
        }
        check_unique_storage(unit, is_declared, variable);
        has_inaccessible_global |= get_access_error(unit, variable) != nullptr;
    }
    if (!has_inaccessible_global)
        return;
    glspv_visit_tree(unit->initializers, check_access, (void *)unit);
    GLSPV_FOR_EACH (function, unit->functions)
        glspv_visit_tree(function->body, check_access, (void *)unit);
}
