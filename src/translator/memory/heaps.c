// L-values in a descriptor heap.
//
// Each heap is one untyped variable. A source variable is a view of it: the base type of its access
// chains, and a byte offset. A buffer descriptor yields a pointer to the buffer, which is then an
// ordinary l-value.
#include "translator/debug/debug.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

struct glspv_heap_view {
    glspv_id type;
    const struct glspv_node *offset; // may be NULL
};

glspv_id glspv_get_untyped_pointer_type(struct glspv_translator *translator, uint32_t storage)
{
    return glspv_intern_global(translator->builder, SpvOpTypeUntypedPointerKHR, 0,
                               GLSPV_OPS(GLSPV_LITERAL(storage)));
}

static glspv_id get_heap_variable(struct glspv_translator *translator, bool is_sampler_heap)
{
    glspv_id *id = glspv_get_memo_slot(translator, GLSPV_MEMO_HEAP, is_sampler_heap, 0);
    if (*id)
        return *id;
    glspv_require_capability(translator->builder, SpvCapabilityUntypedPointersKHR);
    glspv_require_capability(translator->builder, SpvCapabilityDescriptorHeapEXT);
    *id = glspv_add_spirv_global(
        translator->builder, SpvOpUntypedVariableKHR,
        glspv_get_untyped_pointer_type(translator, SpvStorageClassUniformConstant),
        GLSPV_OPS(GLSPV_LITERAL(SpvStorageClassUniformConstant)));
    GLSPV_PUSH(translator->ctx, translator->globals, *id);
    glspv_emit_debug_name(translator, *id, GLSPV_NO_MEMBER,
                          is_sampler_heap ? "sampler_heap" : "resource_heap");
    glspv_add_literal_decoration(translator->builder, *id, GLSPV_NO_MEMBER, SpvDecorationBuiltIn,
                                 is_sampler_heap ? SpvBuiltInSamplerHeapEXT
                                                 : SpvBuiltInResourceHeapEXT);
    return *id;
}

struct glspv_lvalue glspv_get_heap_lvalue(struct glspv_translator *translator,
                                          const struct glspv_variable *variable)
{
    const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
    bool is_sampler_heap = qualifiers->storage == GLSPV_STORAGE_SAMPLER_HEAP ||
                           glspv_get_innermost_type(variable->type)->kind == GLSPV_TYPE_SAMPLER;
    struct glspv_heap_view *view = GLSPV_NEW(translator->ctx, struct glspv_heap_view, 1);
    *view = (struct glspv_heap_view){glspv_get_heap_type(translator, variable),
                                     glspv_is_heap_offset_in_type(variable)
                                         ? nullptr
                                         : qualifiers->resource_layout->heap_offset};
    struct glspv_lvalue lvalue = {
        .kind = GLSPV_LVALUE_MEMORY,
        .base = get_heap_variable(translator, is_sampler_heap),
        .heap = view,
        .type = variable->type,
        .stored_type = view->type,
        .flags = qualifiers->flags,
        .storage = SpvStorageClassUniformConstant,
        .constant = true,
    };
    if (variable->type->kind == GLSPV_TYPE_ARRAY &&
        glspv_get_instruction(translator->builder, view->type)->op == SpvOpTypeStruct) {
        struct glspv_access_step first = {nullptr, glspv_intern_int(translator->builder, 0), 1,
                                          true};
        lvalue.path = glspv_copy_bytes(translator->ctx, &first, sizeof first);
        lvalue.stored_type = glspv_get_constituent_type(translator->builder, view->type, 0);
    }
    glspv_emit_debug_variable(translator, variable, 0);
    return lvalue;
}

glspv_id glspv_emit_heap_pointer(struct glspv_translator *translator,
                                 const struct glspv_lvalue *lvalue, struct glspv_operands chain)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id type = glspv_get_untyped_pointer_type(translator, SpvStorageClassUniformConstant);
    if (lvalue->heap->offset) {
        glspv_id bytes = glspv_intern_array_type(
            builder, glspv_get_numeric_type_id(translator, GLSPV_UINT8, 1), 0, 1);
        glspv_id offset = translator->evaluate(translator, lvalue->heap->offset);
        chain.items[0] = glspv_emit_pure(builder, SpvOpUntypedAccessChainKHR, type,
                                         GLSPV_OPS(bytes, lvalue->base, offset));
    }
    struct glspv_operands operands = GLSPV_OPS(lvalue->heap->type);
    glspv_push_operands(builder, &operands, chain);
    return (lvalue->flags & GLSPV_NONUNIFORM ? glspv_emit_nonuniform : glspv_emit_pure)(
        builder, SpvOpUntypedAccessChainKHR, type, operands);
}

void glspv_dereference_heap_buffer(struct glspv_translator *translator, struct glspv_lvalue *lvalue)
{
    const struct glspv_type *type = lvalue->type;
    uint32_t flags = lvalue->flags | type->flags;
    struct glspv_qualifiers qualifiers = glspv_make_qualifiers(type->heap_buffer);
    qualifiers.flags = flags & GLSPV_MEMORY_QUALIFIERS;
    glspv_id *block =
        glspv_get_memo_slot(translator, GLSPV_MEMO_HEAP_BUFFER, (uintptr_t)type, qualifiers.flags);
    if (!*block)
        *block = glspv_get_variable_type_id(translator, type, &qualifiers);

    glspv_id pointer_type = glspv_intern_pointer_type(
        translator->builder, glspv_get_heap_buffer_storage_class(translator, type), *block);
    glspv_id descriptor = glspv_emit_lvalue_pointer(translator, *lvalue), guard = lvalue->guard;
    *lvalue = glspv_make_memory_lvalue(
        translator, type,
        (flags & GLSPV_NONUNIFORM ? glspv_emit_nonuniform : glspv_emit_pure)(
            translator->builder, SpvOpBufferPointerEXT, pointer_type, GLSPV_OPS(descriptor)));
    lvalue->guard = guard;
    lvalue->flags = flags;
    lvalue->constant = type->heap_buffer == GLSPV_STORAGE_UNIFORM;
}

bool glspv_is_same_heap_path(const struct glspv_lvalue *a, const struct glspv_lvalue *b)
{
    if (!a->heap || a->heap != b->heap)
        return a->heap == b->heap;
    const struct glspv_access_step *x = a->path, *y = b->path;
    for (; x && y; x = x->previous, y = y->previous)
        if (x->is_member != y->is_member || (x->is_member && x->index != y->index))
            return false;
    return !x && !y;
}

void glspv_pass_heap_path(struct glspv_translator *translator, const struct glspv_access_step *path,
                          struct glspv_operands *passed)
{
    for (; path; path = path->previous)
        if (!path->is_member)
            glspv_push_operand(translator->builder, passed, path->index);
}

const struct glspv_access_step *glspv_receive_heap_path(struct glspv_translator *translator,
                                                        const struct glspv_access_step *path,
                                                        uint32_t *next_parameter)
{
    if (!path)
        return nullptr;
    struct glspv_access_step *step = glspv_copy_bytes(translator->ctx, path, sizeof *path);
    if (!step->is_member)
        step->index =
            glspv_get_parameter_id(translator->specialization->spirv_function, (*next_parameter)++);
    step->previous = glspv_receive_heap_path(translator, path->previous, next_parameter);
    return step;
}
