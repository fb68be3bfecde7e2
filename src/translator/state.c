// The id cache, debug names, and the evaluation of constant expressions.
#include "translator/state.h"

#include <inttypes.h>

glspv_id *glspv_get_memo_slot(struct glspv_translator *translator, enum glspv_memo_kind kind,
                              uint64_t key, uint32_t detail)
{
    void **slot = glspv_map_get_or_insert(translator->ctx, &translator->memo, key,
                                          (uint64_t)kind << 32 | detail);
    if (!*slot)
        *slot = GLSPV_NEW(translator->ctx, glspv_id, 1);
    return *slot;
}

// SPIRV-Tools takes quadratic time to disambiguate ids with the same name, so later duplicates get
// a numeric suffix. The first names of a module are not counted, since most modules have no more.
static const char *make_name_unique(struct glspv_translator *translator, const char *name)
{
    enum { UNCOUNTED_NAME_COUNT = 1024, MAX_DUPLICATE_NAME_COUNT = 64 };
    if (translator->builder->names.count < UNCOUNTED_NAME_COUNT)
        return name;
    void **slot = glspv_map_get_or_insert_name(translator->ctx, &translator->names, name);
    if (!*slot)
        *slot = GLSPV_NEW(translator->ctx, uint32_t, 1);
    uint32_t count = ++*(uint32_t *)*slot;
    return count > MAX_DUPLICATE_NAME_COUNT
               ? glspv_format_string(translator->ctx, "%s_%u", name, count)
               : name;
}

void glspv_emit_debug_name(struct glspv_translator *translator, glspv_id id, int member,
                           const char *name)
{
    if (translator->options->names == GLSPV_NAMES_STRIP)
        return;
    if (translator->options->names == GLSPV_NAMES_HASH && *name)
        name = glspv_format_string(translator->ctx, "_%016" PRIx64,
                                   glspv_hash_bytes(name, strlen(name)));
    if (member == GLSPV_NO_MEMBER && *name)
        name = make_name_unique(translator, name);
    glspv_add_name(translator->builder, id, member, name);
}

static glspv_id evaluate_with_constant_composites(struct glspv_translator *translator,
                                                  const struct glspv_node *node)
{
    struct glspv_emit_state *state = &translator->builder->state;
    bool outer = state->requires_constant;
    state->requires_constant = true;
    glspv_id value = translator->evaluate(translator, node);
    state->requires_constant = outer;
    return value;
}

glspv_id glspv_translate_preferring_constant(struct glspv_translator *translator,
                                             const struct glspv_node *node)
{
    return node->flags & GLSPV_NODE_SPECIALIZED
               ? evaluate_with_constant_composites(translator, node)
               : translator->evaluate(translator, node);
}

glspv_id glspv_translate_constant_expression(struct glspv_translator *translator,
                                             const struct glspv_node *node)
{
    glspv_id value = evaluate_with_constant_composites(translator, node);
    if (!glspv_is_constant_id(translator->builder, value))
        glspv_raise_error(translator->ctx, &node->loc,
                          "expression of type '%s' must be a constant, and SPIR-V cannot compute "
                          "it from specialization constants",
                          glspv_get_type_name(translator->ctx, node->type));
    return value;
}

uint32_t glspv_evaluate_constant_word(struct glspv_translator *translator,
                                      const struct glspv_node *node)
{
    uint64_t bits = 0;
    if (!glspv_get_constant_bits(translator->builder, translator->evaluate(translator, node),
                                 &bits))
        glspv_raise_error(translator->ctx, &node->loc,
                          "expression of type '%s' must be a constant that cannot be specialized",
                          glspv_get_type_name(translator->ctx, node->type));
    return (uint32_t)bits;
}
