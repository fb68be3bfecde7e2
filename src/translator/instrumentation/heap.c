// Checks indices into a bindless heap against the table that the application binds.
#include "translator/instrumentation/internal.h"
#include "translator/memory/memory.h"
#include "translator/types/types.h"

#include "tree/interface.h"

enum {
    TABLE_WORDS = sizeof(struct glspv_heap_table) / sizeof(uint32_t),
    BINDING_WORDS = sizeof(struct glspv_heap_binding) / sizeof(uint32_t),
};

#define WORD_OF(type, field) (offsetof(struct type, field) / sizeof(uint32_t))

bool glspv_indexes_heap(const struct glspv_translator *translator, const struct glspv_node *node)
{
    const struct glspv_check_options *options = &translator->checks->options;
    const struct glspv_node *base = node->operands->base;
    if (!options->heap || !translator->vulkan ||
        !glspv_is_check_enabled(translator, GLSPV_CHECK_DESCRIPTORS) ||
        base->kind != GLSPV_NODE_VARIABLE || base->type->kind != GLSPV_TYPE_ARRAY)
        return false;
    const struct glspv_qualifiers *qualifiers = &base->variable->qualifiers;
    return (qualifiers->storage == GLSPV_STORAGE_UNIFORM ||
            qualifiers->storage == GLSPV_STORAGE_BUFFER) &&
           !glspv_is_in_heap(qualifiers) &&
           (uint32_t)(qualifiers->set == GLSPV_UNSET ? 0 : qualifiers->set) == options->heap_set;
}

// Returns word `index` of the table, or 0 if `index` is out of range or `guard` is false.
static glspv_id load_table_word(struct glspv_translator *translator, glspv_id guard, glspv_id index)
{
    struct glspv_lvalue word =
        glspv_get_word_buffer(translator, &translator->checks->heap_table, "glspv_heap",
                              translator->checks->options.heap_table_binding, GLSPV_READONLY);
    guard = glspv_combine_guards(translator, guard,
                                 glspv_emit_predicate(translator, SpvOpULessThan, index,
                                                      glspv_emit_array_length(translator, &word)));
    glspv_select_element(translator, &word, index);
    word.guard = guard;
    return glspv_load_lvalue(translator, &word);
}

// The body of `uvec2 f(uint binding, uint index)`, which returns the slot's word and the binding's
// fallback. A table of another version has no live slots.
static glspv_id emit_slot_lookup_body(struct glspv_translator *translator,
                                      const struct glspv_helper_function *helper)
{
    struct glspv_builder *builder = translator->builder;
    glspv_id binding = helper->parameters.items[0], index = helper->parameters.items[1];
    glspv_id version = load_table_word(
        translator, 0, glspv_intern_uint(builder, WORD_OF(glspv_heap_table, version)));
    glspv_id readable = glspv_emit_predicate(translator, SpvOpIEqual, version,
                                             glspv_intern_uint(builder, GLSPV_HEAP_TABLE_VERSION));
    glspv_id bindings = load_table_word(
        translator, readable, glspv_intern_uint(builder, WORD_OF(glspv_heap_table, binding_count)));
    glspv_id listed = glspv_emit_predicate(translator, SpvOpULessThan, binding, bindings);
    glspv_id entry =
        glspv_emit_add_constant(translator,
                                glspv_emit_arithmetic(translator, SpvOpIMul, binding,
                                                      glspv_intern_uint(builder, BINDING_WORDS)),
                                TABLE_WORDS);
    glspv_id first = load_table_word(
        translator, listed,
        glspv_emit_add_constant(translator, entry, WORD_OF(glspv_heap_binding, first)));
    glspv_id count = load_table_word(
        translator, listed,
        glspv_emit_add_constant(translator, entry, WORD_OF(glspv_heap_binding, count)));
    glspv_id fallback = load_table_word(
        translator, listed,
        glspv_emit_add_constant(translator, entry, WORD_OF(glspv_heap_binding, fallback)));
    glspv_id in_bounds = glspv_emit_predicate(translator, SpvOpULessThan, index, count);
    glspv_id slot = load_table_word(translator, in_bounds,
                                    glspv_emit_arithmetic(translator, SpvOpIAdd, first, index));
    return glspv_emit_construct(builder, glspv_get_numeric_type_id(translator, GLSPV_UINT, 2),
                                GLSPV_OPS(slot, fallback));
}

static glspv_id slot_has_type(struct glspv_translator *translator, glspv_id slot,
                              enum glspv_descriptor_type type)
{
    return glspv_emit_predicate(translator, SpvOpIEqual, slot,
                                glspv_intern_uint(translator->builder, GLSPV_HEAP_SLOT(type)));
}

glspv_id glspv_check_heap_slot(struct glspv_translator *translator, const struct glspv_node *node,
                               glspv_id guard, glspv_id *index)
{
    struct glspv_builder *builder = translator->builder;
    const struct glspv_variable *array = node->operands->base->variable;
    int32_t binding = array->qualifiers.binding;
    glspv_id slot = glspv_emit_conversion(
        translator, *index, glspv_get_value_scalar_type(translator, *index), GLSPV_UINT);
    glspv_id number = glspv_intern_uint(builder, binding == GLSPV_UNSET ? 0 : binding);
    glspv_id found = glspv_call_helper(
        translator,
        (struct glspv_helper_function){.name = "glspv_look_up", .body = emit_slot_lookup_body},
        glspv_get_numeric_type_id(translator, GLSPV_UINT, 2), GLSPV_OPS(number, slot));
    glspv_id slot_word = glspv_emit_extract(builder, found, 0);
    enum glspv_descriptor_type expected = glspv_get_descriptor_type(array);
    glspv_id matches = slot_has_type(translator, slot_word, expected);
    if (expected == GLSPV_DESCRIPTOR_SAMPLER || expected == GLSPV_DESCRIPTOR_SAMPLED_IMAGE)
        matches = glspv_emit_arithmetic(
            translator, SpvOpLogicalOr, matches,
            slot_has_type(translator, slot_word, GLSPV_DESCRIPTOR_COMBINED_IMAGE_SAMPLER));
    glspv_id is_empty =
        glspv_emit_predicate(translator, SpvOpIEqual, slot_word, glspv_intern_uint(builder, 0));

    glspv_begin_if(
        builder,
        glspv_combine_guards(translator, guard,
                             glspv_emit_arithmetic(translator, SpvOpLogicalNot, matches, 0)),
        0);
    glspv_report_failure_if(
        translator, is_empty, GLSPV_CHECK_DESCRIPTORS,
        glspv_format_string(translator->ctx, "slot %%d of '%s' is not live", array->name),
        GLSPV_OPS(*index));
    glspv_id actual_type = glspv_emit_add_constant(translator, slot_word, UINT32_MAX),
             expected_type = glspv_intern_uint(builder, expected);
    glspv_report_failure_if(
        translator, glspv_emit_arithmetic(translator, SpvOpLogicalNot, is_empty, 0),
        GLSPV_CHECK_DESCRIPTORS,
        glspv_format_string(translator->ctx, "slot %%d of '%s' has VkDescriptorType %%d, not %%d",
                            array->name),
        GLSPV_OPS(*index, actual_type, expected_type));
    glspv_end_if(builder);

    guard = glspv_combine_guards(translator, guard, matches);
    *index = glspv_emit_select(builder, guard, slot, glspv_emit_extract(builder, found, 1));
    return guard;
}
