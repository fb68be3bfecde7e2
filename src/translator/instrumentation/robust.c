// Zero-initialization of memory, and the limit on loop iterations.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

static void store_zero(struct glspv_translator *translator, const struct glspv_lvalue *lvalue)
{
    glspv_store_lvalue(
        translator, lvalue,
        glspv_intern_zero(translator->builder, glspv_get_logical_type(translator, lvalue->type)));
}

// The number of invocations that share some memory, and this invocation's index among them.
struct invocation_range {
    glspv_id stride, index;
};

// Returns the product of the array dimensions of `type`; 1 for a non-array.
static glspv_id get_flattened_length(struct glspv_translator *translator, glspv_id type)
{
    if (glspv_get_instruction(translator->builder, type)->op != SpvOpTypeArray)
        return glspv_intern_uint(translator->builder, 1);
    glspv_id length = glspv_get_operand(translator->builder, type, 1);
    length = glspv_emit_conversion(translator, length,
                                   glspv_get_value_scalar_type(translator, length), GLSPV_UINT);
    return glspv_emit_arithmetic(
        translator, SpvOpIMul, length,
        get_flattened_length(translator, glspv_get_constituent_type(translator->builder, type, 0)));
}

static void select_flattened_element(struct glspv_translator *translator,
                                     struct glspv_lvalue *array, glspv_id index)
{
    while (array->type->element->kind == GLSPV_TYPE_ARRAY) {
        glspv_id inner_length = get_flattened_length(
            translator, glspv_get_constituent_type(translator->builder, array->stored_type, 0));
        glspv_select_element(translator, array,
                             glspv_emit_arithmetic(translator, SpvOpUDiv, index, inner_length));
        index = glspv_emit_arithmetic(translator, SpvOpUMod, index, inner_length);
    }
    glspv_select_element(translator, array, index);
}

static struct glspv_counted_loop begin_strided_loop(struct glspv_translator *translator,
                                                    struct invocation_range invocation_range,
                                                    glspv_id length)
{
    return glspv_begin_strided_loop(translator->builder, invocation_range.index, length,
                                    invocation_range.stride);
}

static void zero_array_in_parallel(struct glspv_translator *translator, struct glspv_lvalue array,
                                   struct invocation_range invocation_range)
{
    struct glspv_counted_loop counter = begin_strided_loop(
        translator, invocation_range, get_flattened_length(translator, array.stored_type));
    select_flattened_element(translator, &array, counter.index);
    store_zero(translator, &array);
    glspv_end_counted_loop(translator->builder, counter);
}

static void zero_object_in_parallel(struct glspv_translator *translator, struct glspv_lvalue lvalue,
                                    struct invocation_range invocation_range)
{
    if (lvalue.type->kind == GLSPV_TYPE_ARRAY) {
        zero_array_in_parallel(translator, lvalue, invocation_range);
    } else if (lvalue.type->kind == GLSPV_TYPE_STRUCT) {
        for (uint32_t i = 0; i < lvalue.type->count; i++) {
            struct glspv_lvalue member = lvalue;
            glspv_select_member(translator, &member, i);
            zero_object_in_parallel(translator, member, invocation_range);
        }
    } else {
        glspv_begin_if(translator->builder,
                       glspv_emit_predicate(translator, SpvOpIEqual, invocation_range.index,
                                            glspv_intern_uint(translator->builder, 0)),
                       0);
        store_zero(translator, &lvalue);
        glspv_end_if(translator->builder);
    }
}

static struct invocation_range get_workgroup_range(struct glspv_translator *translator)
{
    struct invocation_range invocation_range = {
        .index = glspv_read_builtin(translator, GLSPV_BUILTIN_LOCAL_INVOCATION_INDEX,
                                    "gl_LocalInvocationIndex", glspv_get_scalar_type(GLSPV_UINT))};
    if (translator->unit->tile_rate[0]) // the size is unknown, so each invocation loops to the end
        return (struct invocation_range){glspv_intern_uint(translator->builder, 1),
                                         invocation_range.index};
    glspv_id size = glspv_get_workgroup_size(translator);
    invocation_range.stride = glspv_emit_extract(translator->builder, size, 0);
    for (uint32_t axis = 1; axis < 3; axis++)
        invocation_range.stride =
            glspv_emit_arithmetic(translator, SpvOpIMul, invocation_range.stride,
                                  glspv_emit_extract(translator->builder, size, axis));
    return invocation_range;
}

static bool is_mesh_indices(enum glspv_builtin builtin)
{
    return builtin == GLSPV_BUILTIN_POINT_INDICES || builtin == GLSPV_BUILTIN_LINE_INDICES ||
           builtin == GLSPV_BUILTIN_TRIANGLE_INDICES;
}

static bool is_per_primitive(const struct glspv_variable *output)
{
    const struct glspv_type *type = glspv_get_innermost_type(output->type);
    uint32_t member_flags = type->block && type->count ? type->members[0].qualifiers.flags : 0;
    return (output->qualifiers.flags | member_flags) & GLSPV_PER_PRIMITIVE ||
           is_mesh_indices(output->qualifiers.builtin);
}

// Writing a built-in output can change the pipeline's behavior, so only the position and a mesh's
// indices are zeroed.
static bool is_zeroed(const struct glspv_qualifiers *qualifiers)
{
    return !qualifiers->builtin || qualifiers->builtin == GLSPV_BUILTIN_POSITION ||
           is_mesh_indices(qualifiers->builtin);
}

static void zero_output(struct glspv_translator *translator, struct glspv_lvalue lvalue)
{
    if (!glspv_get_innermost_type(lvalue.type)->block) {
        store_zero(translator, &lvalue);
        return;
    }
    for (uint32_t i = 0; i < lvalue.type->count; i++) {
        struct glspv_lvalue element = lvalue;
        if (lvalue.type->kind == GLSPV_TYPE_ARRAY)
            glspv_select_element(translator, &element, glspv_intern_uint(translator->builder, i));
        else if (is_zeroed(&lvalue.type->members[i].qualifiers))
            glspv_select_member(translator, &element, i);
        else
            continue;
        zero_output(translator, element);
    }
}

// Each invocation zeroes its own vertex, and invocation 0 zeroes the per-patch outputs.
static void zero_patch_output(struct glspv_translator *translator,
                              const struct glspv_variable *variable)
{
    struct glspv_lvalue lvalue = glspv_get_variable_lvalue(translator, variable);
    glspv_id id = glspv_read_builtin(translator, GLSPV_BUILTIN_INVOCATION_ID, "gl_InvocationID",
                                     glspv_get_scalar_type(GLSPV_INT));
    glspv_id guard = 0;
    if (glspv_is_arrayed_io(translator->unit->stage, &variable->qualifiers))
        glspv_select_element(translator, &lvalue, id);
    else
        guard = glspv_emit_predicate(translator, SpvOpIEqual, id,
                                     glspv_intern_int(translator->builder, 0));
    glspv_begin_guard(translator->builder, guard);
    zero_output(translator, lvalue);
    glspv_end_guard(translator->builder, guard, 0);
}

static bool is_zeroed_output(const struct glspv_translator *translator,
                             const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    bool is_builtin =
        qualifiers->builtin || (type->block && type->count && type->members[0].qualifiers.builtin);
    if (glspv_get_stage_group(translator) ==
        GLSPV_STAGES_RAY) // it may declare an output, but not write it
        return false;

    return qualifiers->storage == GLSPV_STORAGE_OUTPUT && is_zeroed(qualifiers) &&
           !qualifiers->decorations &&
           (!is_builtin || translator->variable_infos[variable->index].is_used);
}

// The invocations of `invocation_range` zero the first `count` vertices or primitives of a mesh.
static void zero_mesh_output(struct glspv_translator *translator, struct glspv_lvalue array,
                             struct invocation_range invocation_range, glspv_id count)
{
    struct glspv_counted_loop counter = begin_strided_loop(translator, invocation_range, count);
    glspv_select_element(translator, &array, counter.index);
    zero_output(translator, array);
    glspv_end_counted_loop(translator->builder, counter);
}

// Returns whether `variable` is visible to other invocations.
static bool zero_stage_output(struct glspv_translator *translator,
                              const struct glspv_variable *variable)
{
    enum glspv_stage stage = translator->unit->stage;
    if (stage == GLSPV_STAGE_MESH &&
        glspv_has_capability(translator->builder, SpvCapabilityMeshShadingEXT))
        return false; // they don't exist before SetMeshOutputsEXT()
    struct glspv_lvalue lvalue = glspv_get_variable_lvalue(translator, variable);
    if (stage == GLSPV_STAGE_TESS_CONTROL) {
        zero_patch_output(translator, variable);
    } else if (stage == GLSPV_STAGE_MESH && lvalue.type->kind == GLSPV_TYPE_ARRAY) {
        glspv_id count = glspv_intern_uint(translator->builder, lvalue.type->count);
        zero_mesh_output(translator, lvalue, get_workgroup_range(translator), count);
    } else if (stage == GLSPV_STAGE_TASK) {
        zero_object_in_parallel(translator, lvalue, get_workgroup_range(translator));
    } else {
        zero_output(translator, lvalue);
    }
    return stage == GLSPV_STAGE_TESS_CONTROL ||
           glspv_get_stage_group(translator) == GLSPV_STAGES_WORKGROUP;
}

// Returns whether `storage` is data that this ray tracing stage passes to others, rather than
// receives.
static bool is_outgoing(const struct glspv_translator *translator, enum glspv_storage storage)
{
    return (storage == GLSPV_STORAGE_RAY_PAYLOAD &&
            translator->unit->stage != GLSPV_STAGE_ANY_HIT) ||
           storage == GLSPV_STORAGE_CALLABLE_DATA ||
           storage == GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE ||
           storage == GLSPV_STORAGE_HIT_OBJECT_ATTRIBUTE_EXT ||
           (storage == GLSPV_STORAGE_HIT_ATTRIBUTE &&
            translator->unit->stage == GLSPV_STAGE_INTERSECTION);
}

// Returns whether `variable` is visible to other invocations.
static bool zero_variable(struct glspv_translator *translator,
                          const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    bool used = translator->variable_infos[variable->index].is_used;
    bool payload = qualifiers->storage == GLSPV_STORAGE_TASK_PAYLOAD &&
                   translator->unit->stage == GLSPV_STAGE_TASK;
    if ((payload || (qualifiers->storage == GLSPV_STORAGE_SHARED && used)) &&
        !(qualifiers->flags & GLSPV_ZERO_INITIALIZED)) {
        struct invocation_range invocation_range = get_workgroup_range(translator);
        zero_object_in_parallel(translator, glspv_get_variable_lvalue(translator, variable),
                                invocation_range);
        return true;
    }
    if (is_outgoing(translator, qualifiers->storage))
        zero_output(translator, glspv_get_variable_lvalue(translator, variable));
    return is_zeroed_output(translator, variable) && zero_stage_output(translator, variable);
}

static void emit_workgroup_barrier(struct glspv_translator *translator)
{
    struct glspv_node *barrier =
        glspv_create_node(translator->ctx, GLSPV_NODE_OPERATION, glspv_get_void_type(), 0);
    barrier->op = GLSPV_OP_BARRIER;
    glspv_translate_expression(translator, barrier);
}

void glspv_instrument_declaration(struct glspv_translator *translator,
                                  const struct glspv_variable *variable)
{
    if (translator->checks->options.robust)
        glspv_diagnose_unguarded_variable(translator, variable);
}

void glspv_instrument_entry(struct glspv_translator *translator)
{
    bool needs_barrier = false;
    for (uint32_t i = 0; translator->checks->options.robust && i < translator->unit->globals.count;
         i++) {
        glspv_diagnose_unguarded_variable(translator, translator->unit->globals.items[i]);
        needs_barrier |= zero_variable(translator, translator->unit->globals.items[i]);
    }
    if (translator->unit->intrinsic_modes)
        glspv_warn_unguarded(translator, &translator->unit->entry->loc,
                             "the spirv_execution_mode of", translator->unit->entry->name);
    if (needs_barrier)
        emit_workgroup_barrier(translator);
}

static glspv_id clamp_count(struct glspv_translator *translator, glspv_id count, int32_t max_count)
{
    glspv_id limit = glspv_intern_uint(translator->builder, (uint32_t)max_count);
    return glspv_emit_select(translator->builder,
                             glspv_emit_predicate(translator, SpvOpULessThan, count, limit), count,
                             limit);
}

// Every invocation makes this call in uniform control flow, but only the first invocation's counts
// apply. Non-constant counts may differ between invocations, so then only the first zeroes the
// outputs.
glspv_id glspv_set_zeroed_mesh_outputs(struct glspv_translator *translator,
                                       const struct glspv_node *node)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_operands arguments = glspv_translate_operands(translator, node, 0);
    glspv_id vertices =
        clamp_count(translator, (glspv_id)arguments.items[0], translator->unit->vertices);
    glspv_id primitives =
        clamp_count(translator, (glspv_id)arguments.items[1], translator->unit->primitives);
    glspv_emit_operation(translator, node->op, GLSPV_UINT, glspv_intern_void_type(builder),
                         GLSPV_OPS(vertices, primitives));
    struct invocation_range invocation_range = get_workgroup_range(translator);
    glspv_id guard = 0;
    if (!glspv_is_constant_id(builder, arguments.items[0]) ||
        !glspv_is_constant_id(builder, arguments.items[1])) {
        guard = glspv_emit_predicate(translator, SpvOpIEqual, invocation_range.index,
                                     glspv_intern_uint(builder, 0));
        invocation_range.stride = glspv_intern_uint(builder, 1);
    }
    glspv_begin_guard(builder, guard);
    for (uint32_t i = 0; i < translator->unit->globals.count; i++) {
        const struct glspv_variable *variable = translator->unit->globals.items[i];
        if (is_zeroed_output(translator, variable) && variable->type->kind == GLSPV_TYPE_ARRAY)
            zero_mesh_output(translator, glspv_get_variable_lvalue(translator, variable),
                             invocation_range, is_per_primitive(variable) ? primitives : vertices);
    }
    glspv_end_guard(builder, guard, 0);
    emit_workgroup_barrier(translator);
    return 0;
}

// All loops share one counter, since separate limits would multiply in nested loops.
void glspv_instrument_iteration(struct glspv_translator *translator, const struct glspv_node *loop)
{
    struct glspv_builder *builder = translator->builder;
    struct glspv_instrumentation *checks = translator->checks;
    if (!checks->options.max_iterations || !loop->loc.file) // generated loops always terminate
        return;
    if (!checks->iterations)
        checks->iterations = glspv_declare_private_variable(translator, "glspv_iterations",
                                                            glspv_get_uint_type_id(translator));
    glspv_id iteration_count = glspv_load_variable(translator, checks->iterations, 0);
    glspv_begin_if(builder,
                   glspv_emit_predicate(translator, SpvOpIEqual, iteration_count,
                                        glspv_intern_uint(builder, checks->options.max_iterations)),
                   0);
    glspv_emit_break(builder);
    glspv_end_if(builder);
    glspv_store_variable(translator, checks->iterations, 0,
                         glspv_emit_add_constant(translator, iteration_count, 1));
}
