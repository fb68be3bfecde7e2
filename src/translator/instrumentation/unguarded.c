// Diagnostics for the constructs that --robust cannot guard.
#include "translator/instrumentation/internal.h"
#include "translator/operations/operations.h"
#include "translator/types/types.h"

void glspv_warn_unguarded(struct glspv_translator *translator, const struct glspv_loc *loc,
                          const char *construct, const char *name)
{
    if (!translator->checks->options.robust || !loc->file)
        return;
    // A function can be translated several times, and a macro can repeat a construct at one column.
    void **warned =
        glspv_map_get_or_insert(translator->ctx, &translator->checks->warned_locations,
                                (uint64_t)loc->line << 32 | loc->column, (uintptr_t)loc->file);
    if (*warned)
        return;
    *warned = translator;
    glspv_report_diagnostic(translator->ctx, GLSPV_SEVERITY_WARNING, loc,
                            "--robust cannot guard %s '%s'", construct, name);
}

static void warn_about_operand(struct glspv_translator *translator, const struct glspv_node *node,
                               const char *construct, uint32_t operand_index)
{
    glspv_warn_unguarded(translator, &node->loc, construct,
                         glspv_describe_expression(translator, node->children[operand_index]));
}

void glspv_diagnose_unguarded_operation(struct glspv_translator *translator,
                                        const struct glspv_node *node)
{
    static const char offsets[] = "the offsets and strides of a cooperative operation on";
    switch (node->op) {
    case GLSPV_OP_INTRINSIC:
        glspv_raise_error(
            translator->ctx, &node->loc,
            "--robust does not allow spirv_instruction (id = %u), which can bypass its guards",
            node->intrinsic->code);
    case GLSPV_OP_COOPERATIVE_LOAD:
    case GLSPV_OP_COOPERATIVE_STORE:
    case GLSPV_OP_COOPERATIVE_LOAD_TENSOR:
    case GLSPV_OP_COOPERATIVE_STORE_TENSOR:
    case GLSPV_OP_VECTOR_LOAD:
    case GLSPV_OP_VECTOR_STORE:
    case GLSPV_OP_VECTOR_MULTIPLY:
    case GLSPV_OP_VECTOR_MULTIPLY_ADD:
    case GLSPV_OP_VECTOR_OUTER_PRODUCT:
    case GLSPV_OP_VECTOR_REDUCE_SUM:
    case GLSPV_OP_VECTOR_MATRIX_LOAD:
    case GLSPV_OP_VECTOR_MATRIX_ACCUMULATE:
        warn_about_operand(translator, node, offsets, 0);
        break;
    case GLSPV_OP_SUBARRAY:
        warn_about_operand(translator, node, "the start index of a subarray of", 0);
        break;
    case GLSPV_OP_TENSOR_READ:
    case GLSPV_OP_TENSOR_WRITE:
        warn_about_operand(translator, node, "coordinates in the tensor", 0);
        break;
    default:
        if (glspv_get_opcode_info(node->op)->family == GLSPV_FAMILY_IMAGE_PROCESSING)
            warn_about_operand(translator, node, "the coordinates of image processing on", 0);
    }
}

static bool has_heap_offset(const struct glspv_qualifiers *qualifiers)
{
    return qualifiers->resource_layout && qualifiers->resource_layout->heap_offset;
}

void glspv_diagnose_unguarded_variable(struct glspv_translator *translator,
                                       const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *q = &variable->qualifiers;
    const struct glspv_type *type = glspv_get_innermost_type(variable->type);
    const char *name = *variable->name ? variable->name : type->name;
    bool raw_spirv = q->decorations || q->storage == GLSPV_STORAGE_INTRINSIC ||
                     type->kind == GLSPV_TYPE_INTRINSIC;
    bool heap_offset = has_heap_offset(q);
    for (uint32_t i = 0; type->kind == GLSPV_TYPE_STRUCT && type->block && i < type->count; i++) {
        raw_spirv |= type->members[i].qualifiers.decorations != nullptr;
        heap_offset |= has_heap_offset(&type->members[i].qualifiers);
    }
    if (raw_spirv)
        glspv_warn_unguarded(translator, &variable->loc,
                             "the SPIR-V intrinsics in the declaration of", name);
    else if (heap_offset)
        glspv_warn_unguarded(translator, &variable->loc, "the heap_offset of", name);
    else if ((glspv_is_private_storage(q->storage) || q->storage == GLSPV_STORAGE_SHARED) &&
             glspv_get_instruction(translator->builder,
                                   glspv_get_logical_type(translator, variable->type))
                     ->contents &
                 GLSPV_ID_CONTAINS_POINTER)
        glspv_warn_unguarded(translator, &variable->loc, "the initial value of the references in",
                             name);
}
