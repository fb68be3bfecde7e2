// Instrumentation of built-in functions that access an image or memory, or that end the invocation.
//
// The arguments are evaluated first, and the call is rewritten to use placeholder variables bound
// to their results. The checks inspect those, and the ordinary handler translates the call under
// the guard.
#include "translator/code/code.h"
#include "translator/instrumentation/hooks.h"
#include "translator/instrumentation/internal.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

struct call {
    struct glspv_node *node; // with placeholder arguments
    const char *subject;     // the source name of the first argument
    glspv_id guard;          // or 0
    uint32_t count;
    struct glspv_lvalue lvalues[GLSPV_MAX_PLACEHOLDER_COUNT];
};

static bool is_atomic(enum glspv_op op)
{
    return glspv_get_opcode_info(op)->family == GLSPV_FAMILY_ATOMIC;
}

static bool may_end_invocation(enum glspv_op op)
{
    switch (op) {
    case GLSPV_OP_DEMOTE:
    case GLSPV_OP_TERMINATE_INVOCATION:
    case GLSPV_OP_EMIT_MESH_TASKS:
    case GLSPV_OP_REPORT_INTERSECTION:
    case GLSPV_OP_IGNORE_INTERSECTION:
    case GLSPV_OP_IGNORE_INTERSECTION_NV:
    case GLSPV_OP_TERMINATE_RAY:
    case GLSPV_OP_TERMINATE_RAY_NV:
        return true;
    default:
        return false;
    }
}

static bool is_guarded(const struct glspv_node *node)
{
    enum glspv_operation_family family = glspv_get_opcode_info(node->op)->family;
    bool is_image_operation =
        family == GLSPV_FAMILY_SAMPLING || family == GLSPV_FAMILY_IMAGE_QUERY ||
        family == GLSPV_FAMILY_IMAGE_READ || family == GLSPV_FAMILY_IMAGE_ACCESS;
    return is_image_operation || is_atomic(node->op) || may_end_invocation(node->op);
}

static bool needs_lvalue(const struct glspv_node *node, uint32_t index)
{
    if (glspv_is_opaque(node->children[index]->type) || (is_atomic(node->op) && index == 0))
        return true;
    if (node->op == GLSPV_OP_EMIT_MESH_TASKS)
        return index == 3; // the payload
    return index >= 2 &&
           (node->flags & GLSPV_TEXTURE_SPARSE || node->op == GLSPV_OP_TEXTURE_FOOTPRINT);
}

static struct glspv_node *create_placeholder(struct glspv_translator *translator, struct call *call,
                                             const struct glspv_node *argument,
                                             struct glspv_lvalue lvalue)
{
    if (call->count == GLSPV_MAX_PLACEHOLDER_COUNT)
        glspv_raise_error(translator->ctx, translator->builder->state.loc,
                          "cannot instrument a call with more than %d arguments",
                          GLSPV_MAX_PLACEHOLDER_COUNT);
    struct glspv_variable *variable = GLSPV_NEW(translator->ctx, struct glspv_variable, 1);
    *variable = (struct glspv_variable){.name = "",
                                        .type = argument->type,
                                        .qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_GLOBAL),
                                        .index = translator->unit->variable_count + call->count};
    call->lvalues[call->count++] = lvalue;
    struct glspv_node *node =
        glspv_create_node(translator->ctx, GLSPV_NODE_VARIABLE, argument->type, 0);
    node->variable = variable;
    node->precision = argument->precision;
    return node;
}

// OpSampledImage must be in the block that uses it. So `sampler2D(t, s)`, with any enclosing
// nonuniformEXT(), stays in the guarded call, and only `t` and `s` become placeholders.
static bool is_sampler_constructor(const struct glspv_node *node)
{
    bool marks_value =
        node->op == GLSPV_OP_NONUNIFORM && !glspv_get_root_variable(node->operands->operand);
    return glspv_is_opaque(node->type) && (node->kind == GLSPV_NODE_CONSTRUCT || marks_value);
}

static struct glspv_node *evaluate_arguments(struct glspv_translator *translator, struct call *call,
                                             const struct glspv_node *node)
{
    struct glspv_node *copy = glspv_copy_bytes(translator->ctx, node, sizeof *node);
    copy->children = GLSPV_NEW(translator->ctx, struct glspv_node *, node->child_count);
    for (uint32_t i = 0; i < node->child_count; i++) {
        struct glspv_node *child = node->children[i];
        if (child->kind == GLSPV_NODE_CONSTANT || child->flags & GLSPV_NODE_SPECIALIZED) {
            copy->children[i] = child;
        } else if (is_sampler_constructor(child)) {
            copy->children[i] = evaluate_arguments(translator, call, child);
        } else if (!needs_lvalue(node, i)) {
            copy->children[i] = create_placeholder(
                translator, call, child,
                glspv_make_value_lvalue(translator, child->type,
                                        glspv_translate_expression(translator, child)));
        } else {
            struct glspv_lvalue lvalue = glspv_translate_lvalue(translator, child);
            if (i == 0 || glspv_is_opaque(child->type)) {
                call->guard = glspv_combine_guards(translator, call->guard, lvalue.guard);
                lvalue.guard = 0;
            }
            copy->children[i] = create_placeholder(translator, call, child, lvalue);
        }
    }
    return copy;
}

// textureSize(), textureQueryLevels() or textureSamples() of the call's image. `level` may be NULL.
static glspv_id emit_image_query(struct glspv_translator *translator, const struct call *call,
                                 enum glspv_op op, uint32_t component_count,
                                 struct glspv_node *level)
{
    struct glspv_node *node =
        glspv_create_node(translator->ctx, GLSPV_NODE_OPERATION,
                          glspv_get_vector_type(GLSPV_INT, component_count), level ? 2 : 1);
    node->op = op;
    struct glspv_node *arguments[] = {call->node->operands->operand, level};
    memcpy(node->children, arguments, node->child_count * sizeof(struct glspv_node *));
    return glspv_translate_operation(translator, node);
}

// A cube image is addressed as an array of its faces, and its size counts whole cubes.
static glspv_id emit_image_size(struct glspv_translator *translator, const struct call *call,
                                struct glspv_node *level)
{
    const struct glspv_node *image_argument = call->node->children[0];
    const struct glspv_node *coordinate = call->node->children[1];
    enum { FACES = 6 };
    struct glspv_builder *builder = translator->builder;
    const struct glspv_image *image = &image_argument->type->image;
    uint32_t component_count = coordinate->type->count;
    if (image->dim != GLSPV_DIM_CUBE)
        return emit_image_query(translator, call, GLSPV_OP_TEXTURE_SIZE, component_count, level);
    glspv_id size =
        emit_image_query(translator, call, GLSPV_OP_TEXTURE_SIZE, 2 + image->arrayed, level);
    glspv_id faces = glspv_intern_int(builder, FACES);
    if (image->arrayed)
        faces = glspv_emit_arithmetic(translator, SpvOpIMul, faces,
                                      glspv_emit_extract(builder, size, 2));
    glspv_id extent = glspv_resize_vector(translator, size, 2);
    return glspv_emit_construct(builder, glspv_get_numeric_type_id(translator, GLSPV_INT, 3),
                                GLSPV_OPS(extent, faces));
}

static glspv_id translate_int_argument(struct glspv_translator *translator,
                                       const struct glspv_node *argument)
{
    return glspv_emit_conversion(translator, glspv_translate_expression(translator, argument),
                                 argument->type->scalar, GLSPV_INT);
}

// Returns the coordinate, plus any texelFetchOffset() offset, which has no layer component.
static glspv_id translate_texel_coordinate(struct glspv_translator *translator,
                                           const struct glspv_node *node, uint32_t offset_index)
{
    const struct glspv_node *image_argument = node->children[0];
    const struct glspv_node *position = node->children[1];
    glspv_id coordinate = translate_int_argument(translator, position);
    if (!(node->flags & GLSPV_TEXTURE_OFFSET))
        return coordinate;
    glspv_id offset = translate_int_argument(translator, node->children[offset_index]);
    if (image_argument->type->image.arrayed)
        offset = glspv_emit_construct(translator->builder,
                                      glspv_get_type_id(translator->builder, coordinate),
                                      GLSPV_OPS(offset, glspv_intern_int(translator->builder, 0)));
    return glspv_emit_arithmetic(translator, SpvOpIAdd, coordinate, offset);
}

// Ends the guard under which `value` and `bound` were computed, and makes the range check the new
// guard.
static void check_texel_bound(struct glspv_translator *translator, struct call *call,
                              const char *what, const char *bound_name, glspv_id value,
                              glspv_id bound)
{
    const char *message =
        glspv_format_string(translator->ctx, "%s %%d is out of bounds for '%s' (%s %%d)", what,
                            call->subject, bound_name);
    glspv_id in_bounds =
        glspv_emit_range_check(translator, GLSPV_CHECK_BOUNDS, message, value, bound);
    call->guard = glspv_end_guard(translator->builder, call->guard, in_bounds);
}

// The arguments are the image, the coordinate, and then the level or the sample if there is one.
static void check_texel(struct glspv_translator *translator, struct call *call)
{
    const struct glspv_node *node = call->node;
    const struct glspv_image *image = &node->operands->operand->type->image;
    bool has_level = node->op == GLSPV_OP_TEXEL_FETCH && !image->multisampled &&
                     image->dim != GLSPV_DIM_RECT && image->dim != GLSPV_DIM_BUFFER;
    bool has_level_or_sample = has_level || image->multisampled;
    struct glspv_node *level_or_sample = has_level_or_sample ? node->children[2] : nullptr;
    if (has_level_or_sample &&
        !(level_or_sample->kind == GLSPV_NODE_CONSTANT && level_or_sample->scalars[0] == 0)) {
        glspv_id value = translate_int_argument(translator, level_or_sample);
        glspv_begin_guard(translator->builder, call->guard);
        glspv_id count = emit_image_query(
            translator, call, has_level ? GLSPV_OP_TEXTURE_LEVELS : GLSPV_OP_TEXTURE_SAMPLES, 1,
            nullptr);
        check_texel_bound(translator, call, has_level ? "level" : "sample", "count", value, count);
    }
    glspv_id coordinate = translate_texel_coordinate(translator, node, 2 + has_level_or_sample);
    glspv_begin_guard(translator->builder, call->guard);
    check_texel_bound(translator, call, "coordinate", "size", coordinate,
                      emit_image_size(translator, call, has_level ? level_or_sample : nullptr));
}

// Returns the argument that `call` writes to application-visible memory, or NULL.
static const struct glspv_node *get_written_argument(const struct call *call,
                                                     bool is_image_operation)
{
    const struct glspv_node *node = call->node;
    if (node->op == GLSPV_OP_IMAGE_STORE)
        return node->children[node->child_count - 1];
    if (!is_atomic(node->op) || node->op == GLSPV_OP_ATOMIC_LOAD ||
        !glspv_is_float(node->operands->target->type->scalar))
        return nullptr;
    if (is_image_operation)
        return node->children[2 + node->operands->target->type->image.multisampled];
    return glspv_is_buffer_lvalue(&call->lvalues[0]) ? node->operands->value : nullptr;
}

static void check_call(struct glspv_translator *translator, struct call *call)
{
    enum glspv_op op = call->node->op;
    bool is_image_operation =
        call->node->child_count && call->node->operands->operand->type->kind == GLSPV_TYPE_IMAGE;
    bool accesses_texel = op == GLSPV_OP_TEXEL_FETCH || op == GLSPV_OP_IMAGE_LOAD ||
                          op == GLSPV_OP_IMAGE_STORE || is_atomic(op);
    bool has_size =
        is_image_operation && call->lvalues[0].storage != SpvStorageClassTileAttachmentQCOM;
    if (is_image_operation && accesses_texel && !has_size)
        glspv_warn_unguarded(translator, &call->node->loc, "coordinates in the tile attachment",
                             call->subject);
    if (has_size && accesses_texel &&
        (glspv_is_check_enabled(translator, GLSPV_CHECK_BOUNDS) ||
         translator->checks->options.robust))
        check_texel(translator, call);
    const struct glspv_node *written = get_written_argument(call, is_image_operation);
    if (written) {
        glspv_id value = glspv_translate_expression(translator, written);
        call->guard = glspv_combine_guards(
            translator, call->guard,
            glspv_check_written_value(translator, is_image_operation ? "an image" : "a buffer",
                                      &value));
    }
    if (may_end_invocation(op))
        glspv_instrument_exit(translator);
}

static bool uses_implicit_derivatives(const struct glspv_translator *translator,
                                      const struct glspv_node *node)
{
    bool samples = node->op == GLSPV_OP_TEXTURE || node->op == GLSPV_OP_TEXTURE_QUERY_LOD ||
                   node->op == GLSPV_OP_TEXTURE_FOOTPRINT;
    return samples && !(node->flags & (GLSPV_TEXTURE_LOD | GLSPV_TEXTURE_GRAD)) &&
           glspv_has_derivatives(translator);
}

glspv_id glspv_instrument_operation(struct glspv_translator *translator,
                                    const struct glspv_node *node)
{
    if (translator->checks->options.robust)
        glspv_diagnose_unguarded_operation(translator, node);
    if (node->op == GLSPV_OP_DEBUG_PRINTF && glspv_is_check_enabled(translator, GLSPV_CHECK_PRINTF))
        return glspv_print_to_report(translator, node);
    if (node->op == GLSPV_OP_SET_MESH_OUTPUTS && translator->checks->options.robust)
        return glspv_set_zeroed_mesh_outputs(translator, node);
    if (!is_guarded(node))
        return glspv_translate_operation(translator, node);
    struct call *call = GLSPV_NEW(translator->ctx, struct call, 1);
    call->subject = node->child_count
                        ? glspv_describe_expression(translator, node->operands->operand)
                        : nullptr;
    call->node = evaluate_arguments(translator, call, node);
    // bound last, since an argument may contain an instrumented call
    for (uint32_t i = 0; i < call->count; i++)
        translator->variable_infos[translator->unit->variable_count + i].lvalue = &call->lvalues[i];
    bool relaxed = translator->builder->state.relaxed_precision;
    translator->builder->state.relaxed_precision = false;
    check_call(translator, call);
    translator->builder->state.relaxed_precision = relaxed;

    // In a branch, `texture(maps[i], p)` would make the derivatives of neighboring invocations
    // undefined. So it becomes `guard ? texture(maps[safe_i], p) : 0`, with the call executed
    // unconditionally.
    if (call->guard && uses_implicit_derivatives(translator, node)) {
        glspv_id result = glspv_translate_operation(translator, call->node);
        return glspv_emit_zero_if(
            translator, glspv_emit_arithmetic(translator, SpvOpLogicalNot, call->guard, 0), result);
    }
    glspv_begin_guard(translator->builder, call->guard);
    return glspv_end_guard(translator->builder, call->guard,
                           glspv_translate_operation(translator, call->node));
}
