// Merges the declarations of a global in several sources of one stage (GLSL 4.60, 4.2).
#include "frontend/sema/declarations/declarations.h"

static bool merge_types(struct glspv_sema *sema, const struct glspv_token *loc_token,
                        const struct glspv_type *first, const struct glspv_type *second);

static bool merge_layout_value(int32_t *first, int32_t second)
{
    if (*first == GLSPV_UNSET)
        *first = second;
    return second == GLSPV_UNSET || *first == second;
}

// A qualifier that only one source specifies applies to all. Returns true if the other qualifiers
// match.
static bool merge_qualifiers(struct glspv_qualifiers *first, const struct glspv_qualifiers *second)
{
    enum { SHARED = GLSPV_INVARIANT | GLSPV_PRECISE | GLSPV_SMOOTH };
    bool same_flags = !((first->flags ^ second->flags) & ~(uint32_t)SHARED);
    first->flags |= second->flags & SHARED;
    return same_flags && first->storage == second->storage &&
           merge_layout_value(&first->location, second->location) &&
           merge_layout_value(&first->component, second->component) &&
           merge_layout_value(&first->index, second->index) &&
           merge_layout_value(&first->set, second->set) &&
           merge_layout_value(&first->binding, second->binding) &&
           merge_layout_value(&first->offset, second->offset) &&
           merge_layout_value(&first->xfb_offset, second->xfb_offset) &&
           merge_layout_value(&first->constant_id, second->constant_id) &&
           first->attachment == second->attachment;
}

static bool merge_blocks(struct glspv_sema *sema, const struct glspv_token *loc_token,
                         const struct glspv_type *first, const struct glspv_type *second)
{
    for (uint32_t i = 0; first->count == second->count && i < first->count; i++) {
        struct glspv_member *a = &first->members[i], *b = &second->members[i];
        if (strcmp(a->name, b->name) != 0 || !merge_types(sema, loc_token, a->type, b->type) ||
            !merge_qualifiers(&a->qualifiers, &b->qualifiers))
            return false;
    }
    return first->count == second->count && first->packing == second->packing;
}

// An array may be sized in only one of the sources.
static bool merge_types(struct glspv_sema *sema, const struct glspv_token *loc_token,
                        const struct glspv_type *first, const struct glspv_type *second)
{
    if (first->block && second->block)
        return merge_blocks(sema, loc_token, first, second);
    if (first->kind == GLSPV_TYPE_REFERENCE)
        return glspv_is_same_type(first, second);
    if (first->kind != GLSPV_TYPE_ARRAY || second->kind != GLSPV_TYPE_ARRAY)
        return glspv_are_types_identical(first, second);
    if (!first->count && second->count)
        glspv_set_array_size(sema, loc_token, first, second);
    return (!second->count || first->count == second->count) &&
           merge_types(sema, loc_token, first->element, second->element);
}

static bool are_initializers_equal(const struct glspv_node *a, const struct glspv_node *b)
{
    return a->kind == GLSPV_NODE_CONSTANT && b->kind == GLSPV_NODE_CONSTANT &&
           memcmp(a->scalars, b->scalars, glspv_count_scalars(a->type) * sizeof *a->scalars) == 0;
}

// Merges `second` into `first`. Returns the name of the conflicting property, or NULL.
static const char *merge_declarations(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      struct glspv_variable_decl *first,
                                      const struct glspv_variable_decl *second)
{
    struct glspv_variable *variable = &first->variable;
    if (!merge_types(sema, loc_token, variable->type, second->variable.type))
        return "type";
    if (!merge_qualifiers(&variable->qualifiers, &second->variable.qualifiers) ||
        (variable->qualifiers.usage_flags ^ second->variable.qualifiers.usage_flags) &
            GLSPV_USAGE_SUBROUTINE)
        return "qualifiers";
    if (glspv_is_strict(sema) &&
        (variable->qualifiers.usage_flags ^ second->variable.qualifiers.usage_flags) &
            GLSPV_USAGE_LAYOUT_MASK)
        return "layout";
    if (!*variable->name != !*second->variable.name)
        return "instance name";
    if (first->initial_value && second->initial_value)
        return are_initializers_equal(first->initial_value, second->initial_value) ? nullptr
                                                                                   : "initializer";
    if (!first->initial_value)
        first->initial_value = second->initial_value;
    if (!variable->initializer)
        variable->initializer = second->variable.initializer;
    return nullptr;
}

struct glspv_variable_decl *glspv_merge_global(struct glspv_sema *sema,
                                               const struct glspv_token *loc_token,
                                               struct glspv_map *map, const char *key,
                                               struct glspv_variable_decl *object)
{
    // With one source, the symbol table detects redefinitions, except those of block names.
    void **slot = sema->stage.source_count > 1 || map != &sema->declarations.globals
                      ? glspv_map_get_or_insert_name(sema->ctx, map, key)
                      : &(void *){nullptr};
    struct glspv_variable_decl *first = *slot;
    if (object->variable.qualifiers.flags & GLSPV_INVARIANT)
        (first ? first : object)->restated_in = sema->source.number;
    if (!first) {
        *slot = object;
        glspv_register_global(sema, object);
        return object;
    }
    const char *conflict = first->source_number == sema->source.number
                               ? nullptr
                               : merge_declarations(sema, loc_token, first, object);
    if (first->source_number != sema->source.number && !conflict) {
        first->source_number = sema->source.number;
        first->used = false;
        return first;
    }
    if (conflict)
        glspv_report_error(sema, loc_token,
                           "'%s' differs in its %s from another source of the stage", key,
                           conflict);
    else
        glspv_report_error(sema, loc_token, "redefinition of '%s'", key);
    glspv_report_note(sema, &first->variable.loc, "the first declaration is here");
    return object;
}
