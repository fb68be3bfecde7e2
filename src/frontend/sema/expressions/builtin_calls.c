// Builds calls to built-in functions, and checks the constraints that signatures can't express.
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/extensions.h"
#include "tree/evaluate.h"

#include <assert.h>

typedef void call_check(struct glspv_sema *sema, const struct glspv_token *name,
                        const struct glspv_node *call);

static bool is_constant_in_range(const struct glspv_node *constant, int64_t min_value,
                                 int64_t max_value)
{
    for (uint32_t i = 0;
         constant->kind == GLSPV_NODE_CONSTANT && i < glspv_count_scalars(constant->type); i++) {
        int64_t value = glspv_extend_integer_bits(constant->type->scalar, constant->scalars[i]);
        if (value < min_value || value > max_value)
            return false;
    }
    return true;
}

// The offset is the last integer argument, excluding a gather's component and a sparse texel.
static const struct glspv_node *find_offset_argument(const struct glspv_node *call)
{
    struct glspv_node *const *argument = call->children + call->child_count - 1;
    bool gathers = call->op == GLSPV_OP_TEXTURE_GATHER;
    while (glspv_is_float((*argument)->type->scalar) || (*argument)->type->count == 4 ||
           (gathers && (*argument)->type->count == 1))
        argument--;
    return *argument;
}

static void check_sampling(struct glspv_sema *sema, const struct glspv_token *name,
                           const struct glspv_node *call)
{
    if (!(call->flags & GLSPV_TEXTURE_OFFSET))
        return;
    int min_value = glspv_get_resource_limit(sema, "MinProgramTexelOffset"),
        max_value = glspv_get_resource_limit(sema, "MaxProgramTexelOffset");
    if (!is_constant_in_range(find_offset_argument(call), min_value, max_value))
        glspv_report_error(sema, name,
                           "a texel offset must be from gl_MinProgramTexelOffset (%d) to "
                           "gl_MaxProgramTexelOffset (%d) in '%s'",
                           min_value, max_value, name->identifier->text);
}

static void check_gather(struct glspv_sema *sema, const struct glspv_token *name,
                         const struct glspv_node *call)
{
    if (call->flags & GLSPV_TEXTURE_OFFSET && !(call->flags & GLSPV_GATHER_PATTERN) &&
        !glspv_is_constant_expression(find_offset_argument(call)))
        glspv_require_feature(sema, name, GLSPV_VARIABLE_GATHER_OFFSETS);
    for (uint32_t i = 2; i < call->child_count; i++)
        if (call->children[i]->type == glspv_get_scalar_type(GLSPV_INT) &&
            !is_constant_in_range(call->children[i], 0, 3))
            glspv_report_error(sema, name,
                               "the component argument of '%s' must be 0, 1, 2 or 3, not %d",
                               name->identifier->text, (int32_t)*call->children[i]->scalars);
}

// Without a derivative group, GL_NV_compute_shader_derivatives defines derivatives as zero, and
// GL_KHR_compute_shader_derivatives as an error.
static void require_derivatives(struct glspv_sema *sema, const struct glspv_token *name,
                                const struct glspv_node *call)
{
    if (!glspv_is_stage_in(sema, FRAG) &&
        glspv_require_feature(sema, name, GLSPV_COMPUTE_DERIVATIVES) &&
        !glspv_is_extension_enabled(sema, NV_compute_shader_derivatives) &&
        !sema->deferred.derivative_use.file)
        sema->deferred.derivative_use = call->loc;
}

// GLSL 4.60, 8.14.2; ESSL 3.20, 8.14.2.
static void check_interpolant(struct glspv_sema *sema, const struct glspv_token *name,
                              const struct glspv_node *call)
{
    const struct glspv_node *node = call->children[0];
    bool for_vertex = glspv_get_access_flags(node) & GLSPV_EXPLICIT_INTERPOLATION;
    if (glspv_get_access_storage(node) != GLSPV_STORAGE_INPUT)
        glspv_report_error(
            sema, name,
            "the first argument of '%s' must be an input, or a member, element or component of one",
            name->identifier->text);
    else if (for_vertex != (call->op == GLSPV_OP_INTERPOLATE_AT_VERTEX))
        glspv_report_error(sema, name,
                           "invalid interpolant for '%s': interpolateAtVertexAMD() requires an "
                           "'__explicitInterpAMD' input, and other functions reject it",
                           name->identifier->text);
    for (; glspv_is_access_expression(node); node = node->operands->base) {
        const struct glspv_type *base = node->operands->base->type;
        if (base->kind == GLSPV_TYPE_VECTOR && !glspv_is_version_at_least(sema, 440, 0))
            glspv_report_error(sema, name, "the first argument of '%s' can't select components",
                               name->identifier->text);
        else if (base->kind == GLSPV_TYPE_STRUCT && !base->block && glspv_is_es(sema) &&
                 !glspv_is_lenient(sema))
            glspv_report_error(sema, name,
                               "the first argument of '%s' can't be a struct's member in GLSL ES",
                               name->identifier->text);
    }
}

static void check_stream(struct glspv_sema *sema, const struct glspv_token *name,
                         const struct glspv_node *call)
{
    // The specifications don't say when the range is checked, and drivers check it at link time.
    if (!is_constant_in_range(call->children[0], 0, INT32_MAX) &&
        !glspv_is_strict_gl(&sema->source.dialect.language))
        glspv_report_error(sema, name, "the stream argument of '%s' can't be negative",
                           name->identifier->text);
    sema->unit->modes[GLSPV_MODE_MULTIPLE_STREAMS] = true;
}

// These calls must execute exactly once in every invocation.
static void check_call_position(struct glspv_sema *sema, const struct glspv_token *name)
{
    const char *error_reason =
        !sema->function.decl || &sema->function.decl->function != sema->unit->entry
            ? "outside the entry point"
        : sema->function.loop_depth || sema->function.switch_depth || sema->function.branch_depth
            ? "under a condition or in a loop"
        : sema->function.after_return ? "after a 'return'"
                                      : nullptr;
    if (error_reason)
        glspv_report_error(sema, name, "%s shaders can't call '%s' %s",
                           glspv_stage_name(sema->unit->stage), name->identifier->text,
                           error_reason);
}

static void check_barrier(struct glspv_sema *sema, const struct glspv_token *name,
                          const struct glspv_node *call)
{
    if (call->child_count)
        glspv_check_barrier_call(sema, name, call);
    if (glspv_is_stage_in(sema, TESC))
        check_call_position(sema, name);
}

static void check_interlock(struct glspv_sema *sema, const struct glspv_token *name,
                            const struct glspv_node *call)
{
    check_call_position(sema, name);
    if (sema->stage.interlock_calls++ != (call->op == GLSPV_OP_END_INTERLOCK))
        glspv_report_error(sema, name,
                           "unexpected call to '%s': expected one beginInvocationInterlockARB() "
                           "followed by one endInvocationInterlockARB()",
                           name->identifier->text);
}

static void check_broadcast(struct glspv_sema *sema, const struct glspv_token *name,
                            const struct glspv_node *call)
{
    if (!glspv_is_constant_expression(call->children[1]) &&
        sema->ctx->options.spirv_version < GLSPV_SPIRV(5))
        glspv_report_error(sema, name,
                           "the invocation for '%s' must be a constant before SPIR-V 1.5",
                           name->identifier->text);
}

static void check_cluster(struct glspv_sema *sema, const struct glspv_token *name,
                          const struct glspv_node *call)
{
    const struct glspv_node *size = call->children[call->child_count - 1];
    if (call->flags & GLSPV_GROUP_CLUSTERED && size->kind == GLSPV_NODE_CONSTANT &&
        (!*size->scalars || *size->scalars & (*size->scalars - 1) || *size->scalars > INT32_MAX))
        glspv_report_error(sema, name, "the cluster size of '%s' must be a power of two, not %d",
                           name->identifier->text, (int32_t)*size->scalars);
}

static void check_printf(struct glspv_sema *sema, const struct glspv_token *name,
                         const struct glspv_node *call)
{
    for (uint32_t i = 1; i < call->child_count; i++) {
        const struct glspv_type *type = call->children[i]->type;
        if (!glspv_is_numeric(type) && !glspv_is_aggregate(type) &&
            type->kind != GLSPV_TYPE_REFERENCE)
            glspv_report_error(sema, name, "'%s' can't print '%s'", name->identifier->text,
                               glspv_format_diagnostic_type(sema, type));
        else if (glspv_get_innermost_type(type)->block ||
                 glspv_get_type_contents(type) & (GLSPV_HAS_OPAQUE | GLSPV_HAS_UNSIZED_ARRAY))
            glspv_report_error(sema, name, "'%s' can't print the aggregate type '%s'",
                               name->identifier->text, glspv_format_diagnostic_type(sema, type));
        glspv_check_readable(sema, name, call->children[i]);
    }
}

static void check_abort(struct glspv_sema *sema, const struct glspv_token *name,
                        const struct glspv_node *call)
{
    enum {
        UNSUPPORTED = GLSPV_HAS_OPAQUE | GLSPV_HAS_UNSIZED_ARRAY | GLSPV_HAS_SPECIALIZED_ARRAY |
                      GLSPV_HAS_COOPERATIVE | GLSPV_HAS_LONG_VECTOR | GLSPV_HAS_SMALL_FLOAT
    };
    for (uint32_t i = 1; i < call->child_count; i++) {
        const struct glspv_type *type = call->children[i]->type,
                                *inner = glspv_get_innermost_type(type);
        // The message has an explicit layout. Only a bool outside an aggregate becomes a uint.
        uint32_t unsupported = UNSUPPORTED | (glspv_is_aggregate(type) ? 1 << GLSPV_BOOL : 0);
        if ((!glspv_is_numeric(inner) && inner->kind != GLSPV_TYPE_STRUCT &&
             inner->kind != GLSPV_TYPE_REFERENCE) ||
            inner->block || glspv_get_type_contents(type) & unsupported)
            glspv_report_error(sema, name, "'%s' can't have a message argument of type '%s'",
                               name->identifier->text, glspv_format_diagnostic_type(sema, type));
        glspv_check_readable(sema, name, call->children[i]);
    }
}

// Some hit object functions also belong to a second extension (GL_EXT_shader_invocation_reorder and
// GL_NV_shader_invocation_reorder, "Interactions").
static void require_interacting_extension(struct glspv_sema *sema, const struct glspv_token *name,
                                          const struct glspv_node *call)
{
    enum glspv_extension extension = call->op == GLSPV_OP_HIT_VERTEX_POSITIONS
                                         ? EXT_ray_tracing_position_fetch
                                         : NV_ray_tracing_motion_blur;
    if (sema->ctx->options.relaxed_errors && !glspv_is_extension_enabled(sema, extension))
        glspv_report_warning(sema, name, "'%s' needs '#extension %s : enable'",
                             name->identifier->text, glspv_get_extension_name(extension));
    else
        glspv_require_availability(
            sema, name, &(struct glspv_availability){.extensions = {(uint16_t)extension}},
            name->identifier->text);
}

static call_check *const call_checks[GLSPV_OP_COUNT] = {
    [GLSPV_OP_TEXTURE] = check_sampling,
    [GLSPV_OP_TEXEL_FETCH] = check_sampling,
    [GLSPV_OP_TEXTURE_GATHER] = check_gather,
    [GLSPV_OP_TEXTURE_QUERY_LOD] = require_derivatives,
    [GLSPV_OP_IMAGE_LOAD] = glspv_check_image_call,
    [GLSPV_OP_IMAGE_STORE] = glspv_check_image_call,
    [GLSPV_OP_INTERPOLATE_AT_CENTROID] = check_interpolant,
    [GLSPV_OP_INTERPOLATE_AT_SAMPLE] = check_interpolant,
    [GLSPV_OP_INTERPOLATE_AT_OFFSET] = check_interpolant,
    [GLSPV_OP_INTERPOLATE_AT_VERTEX] = check_interpolant,
    [GLSPV_OP_EMIT_STREAM_VERTEX] = check_stream,
    [GLSPV_OP_END_STREAM_PRIMITIVE] = check_stream,
    [GLSPV_OP_BARRIER] = check_barrier,
    [GLSPV_OP_CONTROL_BARRIER] = check_barrier,
    [GLSPV_OP_BARRIER_ARRIVE] = check_barrier,
    [GLSPV_OP_BARRIER_WAIT] = check_barrier,
    [GLSPV_OP_SCOPED_MEMORY_BARRIER] = glspv_check_barrier_call,
    [GLSPV_OP_BEGIN_INTERLOCK] = check_interlock,
    [GLSPV_OP_END_INTERLOCK] = check_interlock,
    [GLSPV_OP_ATOMIC_ADD] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_MIN] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_MAX] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_AND] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_OR] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_XOR] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_EXCHANGE] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_COMPARE_SWAP] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_LOAD] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_STORE] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_INCREMENT] = glspv_check_atomic_call,
    [GLSPV_OP_ATOMIC_DECREMENT] = glspv_check_atomic_call,
    [GLSPV_OP_SUBGROUP_BROADCAST] = check_broadcast,
    [GLSPV_OP_SUBGROUP_QUAD_BROADCAST] = check_broadcast,
    [GLSPV_OP_SUBGROUP_ADD] = check_cluster,
    [GLSPV_OP_SUBGROUP_MULTIPLY] = check_cluster,
    [GLSPV_OP_SUBGROUP_MIN] = check_cluster,
    [GLSPV_OP_SUBGROUP_MAX] = check_cluster,
    [GLSPV_OP_SUBGROUP_AND] = check_cluster,
    [GLSPV_OP_SUBGROUP_OR] = check_cluster,
    [GLSPV_OP_SUBGROUP_XOR] = check_cluster,
    [GLSPV_OP_SUBGROUP_ROTATE] = check_cluster,
    [GLSPV_OP_HIT_TRACE_RAY_MOTION] = require_interacting_extension,
    [GLSPV_OP_HIT_TRACE_MOTION_REORDER_EXECUTE] = require_interacting_extension,
    [GLSPV_OP_HIT_RECORD_HIT_MOTION] = require_interacting_extension,
    [GLSPV_OP_HIT_RECORD_HIT_WITH_INDEX_MOTION] = require_interacting_extension,
    [GLSPV_OP_HIT_RECORD_MISS_MOTION] = require_interacting_extension,
    [GLSPV_OP_HIT_TIME] = require_interacting_extension,
    [GLSPV_OP_HIT_VERTEX_POSITIONS] = require_interacting_extension,
    [GLSPV_OP_DEBUG_PRINTF] = check_printf,
    [GLSPV_OP_ABORT] = check_abort,
};

// Returns true if an extension allows argument `index` to be non-constant.
static bool allows_non_constant(const struct glspv_sema *sema,
                                const struct glspv_signature *signature, uint32_t index)
{
    if (signature->passing[index] & GLSPV_PASS_OFFSET)
        return glspv_has_feature(sema, GLSPV_VARIABLE_OFFSETS);
    return signature->info->flags & GLSPV_TEXTURE_OFFSETS &&
           signature->parameters[index]->kind == GLSPV_TYPE_ARRAY &&
           glspv_is_extension_enabled(sema, NV_gpu_shader5);
}

static bool check_argument(struct glspv_sema *sema, const struct glspv_token *name,
                           const struct glspv_signature *signature, uint32_t index,
                           struct glspv_node **argument)
{
    uint32_t passing = signature->passing[index];
    if (passing & GLSPV_PASS_MEMORY)
        return true;
    if (passing & (GLSPV_PASS_OUT | GLSPV_PASS_INOUT))
        return glspv_check_writable(sema, name, *argument);
    if (glspv_is_error_node(*argument = glspv_build_argument_conversion(
                                sema, name, *argument, signature->parameters[index])))
        return false;
    if (passing & (GLSPV_PASS_CONSTANT | GLSPV_PASS_OFFSET) &&
        !glspv_is_constant_expression(*argument) && !allows_non_constant(sema, signature, index)) {
        glspv_report_error(sema, name, "argument %u of '%s' must be a constant expression",
                           index + 1, name->identifier->text);
        return false;
    }
    return true;
}

// The translator stores a built-in's outputs without conversion, so an output of another type uses
// a temporary: `frexp(x, f)` becomes `(r = frexp(x, t), f = float(t), r)`.
static struct glspv_node *convert_outputs(struct glspv_sema *sema,
                                          const struct glspv_token *loc_token,
                                          const struct glspv_signature *signature,
                                          struct glspv_node *call)
{
    glspv_node_list steps = {}, stores = {};
    for (uint32_t i = 0; i < signature->count; i++) {
        struct glspv_node *target = call->children[i];
        if (!(signature->passing[i] & GLSPV_PASS_OUT) ||
            glspv_are_types_identical(target->type, signature->parameters[i]))
            continue;
        struct glspv_variable_decl *temporary =
            glspv_create_temporary_decl(sema, signature->parameters[i]);
        glspv_hoist_lvalue_operands(sema, loc_token, target, &steps);
        call->children[i] = glspv_build_variable_reference(sema, loc_token, temporary);
        target = glspv_build_store(
            sema, loc_token, target,
            glspv_build_cast(sema, loc_token, target->type,
                             glspv_build_variable_reference(sema, loc_token, temporary)));
        GLSPV_PUSH(sema->ctx, stores, target);
    }
    if (!stores.count)
        return call;
    struct glspv_variable_decl *result = call->type == glspv_get_void_type()
                                             ? nullptr
                                             : glspv_create_temporary_decl(sema, call->type);
    struct glspv_node *step =
        result ? glspv_build_store(sema, loc_token,
                                   glspv_build_variable_reference(sema, loc_token, result), call)
               : call;
    GLSPV_PUSH(sema->ctx, steps, step);
    for (uint32_t i = 0; i < stores.count; i++)
        GLSPV_PUSH(sema->ctx, steps, stores.items[i]);
    if (!result)
        return glspv_build_node(sema, loc_token, GLSPV_NODE_BLOCK, call->type, steps.items,
                                steps.count);
    step = glspv_build_variable_reference(sema, loc_token, result);
    GLSPV_PUSH(sema->ctx, steps, step);
    return glspv_build_node(sema, loc_token, GLSPV_NODE_COMMA, call->type, steps.items,
                            steps.count);
}

static void require_subgroup_support(struct glspv_sema *sema, const struct glspv_token *name,
                                     const struct glspv_node *call)
{
    if (glspv_uses_rule_set(sema, FOR_SPIRV))
        glspv_require_target_spirv(sema, name, name->identifier->text, GLSPV_SPIRV(3));
    if (call->child_count && glspv_scalar_in_subgroups[call->children[0]->type->scalar].name)
        glspv_require_feature_info(sema, name,
                                   &glspv_scalar_in_subgroups[call->children[0]->type->scalar]);
}

// Whether the table of effects agrees with `signature`: on each `out` parameter, and in that a
// function without a result has a side effect.
[[maybe_unused]] static bool matches_effect_table(const struct glspv_signature *signature,
                                                  const struct glspv_node *call)
{
    for (uint32_t i = 0; i < signature->count; i++)
        if (glspv_writes_operand(call, i) !=
            ((signature->passing[i] & (GLSPV_PASS_OUT | GLSPV_PASS_INOUT)) != 0))
            return false;
    // These two get their result type later, from their arguments.
    bool has_result = call->type != glspv_get_void_type() || call->op == GLSPV_OP_LAYOUT_CREATE ||
                      call->op == GLSPV_OP_VIEW_CREATE;
    return has_result || glspv_has_side_effects(call);
}

static bool returns_texel(enum glspv_op op)
{
    return op == GLSPV_OP_TEXTURE || op == GLSPV_OP_TEXEL_FETCH || op == GLSPV_OP_TEXTURE_GATHER ||
           op == GLSPV_OP_IMAGE_LOAD;
}

struct glspv_node *glspv_build_builtin_call(struct glspv_sema *sema, const struct glspv_token *name,
                                            const struct glspv_signature *signature,
                                            struct glspv_node **arguments, uint32_t count)
{
    const struct glspv_function_info *info = signature->info;
    glspv_require_availability(sema, name, &info->availability,
                               info->name); // for `#extension ... : warn`
    for (uint32_t i = 0; i < signature->count; i++)
        if (!check_argument(sema, name, signature, i, &arguments[i]))
            return glspv_build_error_node(sema);
    if (count && glspv_uses_rule_set(sema, FOR_RELAXED_VULKAN))
        glspv_retype_counter_as_uint(arguments[0]);
    struct glspv_node *call =
        glspv_build_operation(sema, name, info->op, signature->result, arguments, count);
    call->flags = info->flags;
    assert(matches_effect_table(signature, call));

    // ESSL 3.20, 8: a texel has its sampler's precision. Queries and image atomics (8.12) are
    // highp.
    if (info->traits & GLSPV_BY_SAMPLER)
        call->precision = returns_texel(info->op) || info->op == GLSPV_OP_IMAGE_STORE
                              ? arguments[0]->precision
                              : GLSPV_PRECISION_HIGH;
    if (info->op == GLSPV_OP_SUBPASS_LOAD)
        call->precision = arguments[0]->precision;
    if (info->traits & GLSPV_HIGHP_RESULT)
        call->precision = GLSPV_PRECISION_HIGH;
    if (info->traits & GLSPV_DERIVATIVE)
        require_derivatives(sema, name, call);
    if (info->sampler && info->flags & GLSPV_TEXTURE_LOD && !glspv_is_stage_in(sema, VERT) &&
        !glspv_is_geometry_shader4(sema) &&
        info->availability.extensions[0] != EXT_shader_texture_lod)
        glspv_require_feature(sema, name, GLSPV_FRAGMENT_LEVELS);
    if (info->traits & GLSPV_SUBGROUP)
        require_subgroup_support(sema, name, call);
    if (call_checks[info->op])
        call_checks[info->op](sema, name, call);
    else if (info->traits & GLSPV_BY_ARGUMENTS)
        glspv_check_generic_call(sema, name, signature, call);
    for (uint32_t i = 0; i < count; i++)
        if (arguments[i]->kind !=
            GLSPV_NODE_CONSTANT) // calls are never specialization constant operations
            return convert_outputs(sema, name, signature, call);
    // GLSL 1.10, 4.3.3 has no calls in constant expressions.
    return call->child_count && !glspv_is_strict_desktop_before(sema, 120)
               ? glspv_fold_node(sema, name, call)
               : call;
}
