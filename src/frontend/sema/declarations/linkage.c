// Strict-mode link checks within one stage: harmless mismatches between its sources.
// src/link/strict has the checks between stages.
#include "frontend/sema/declarations/declarations.h"

// Records that the current source uses `object` without the redeclaration or `invariant` that
// another source may have.
static void record_missing_restatement(const struct glspv_sema *sema,
                                       struct glspv_variable_decl *object)
{
    bool is_affected = object->variable.qualifiers.builtin == GLSPV_BUILTIN_FRAG_DEPTH
                           ? object->written_in == sema->source.number
                           : object->source_number == sema->source.number;
    if (is_affected && object->restated_in != sema->source.number)
        object->restatement_missing = true;
}

// GLSL 4.60, 4.4.1.4: an axis that a declaration omits has the size 1.
static void compare_local_sizes(struct glspv_sema *sema)
{
    uint32_t source_axes = sema->source.local_size_axes;
    if (!source_axes)
        return;
    for (uint32_t axis = 0; sema->stage.local_size_axes && axis < 3; axis++)
        if ((source_axes ^ sema->stage.local_size_axes) >> axis & 1 &&
            sema->unit->local_size[axis] != 1)
            glspv_report_stage_error(
                sema, &sema->source.local_size_loc,
                "another source of the stage declares a different local_size_%c", "xyz"[axis]);
    sema->stage.local_size_axes |= source_axes;
}

void glspv_check_source_consistency(struct glspv_sema *sema)
{
    if (!glspv_is_strict(sema) || sema->stage.source_count == 1)
        return;
    for (uint32_t i = 0; i < sema->unit->globals.count; i++)
        record_missing_restatement(sema, glspv_get_variable_decl(sema->unit->globals.items[i]));
    for (uint32_t i = 0; i < sema->declarations.builtin_objects.count; i++)
        record_missing_restatement(sema, sema->declarations.builtin_objects.items[i]);
    compare_local_sizes(sema);
}

// GLSL 4.60, 4.4.1.3, 4.4.2.4 and 7.1; GLSL 1.20, 4.6.1.
static void check_missing_restatement(struct glspv_sema *sema,
                                      const struct glspv_variable_decl *object)
{
    const struct glspv_variable *variable = &object->variable;
    if (!object->restated_in || !object->restatement_missing)
        return;
    if (object->builtin_info || object->block)
        glspv_report_stage_error(
            sema, &variable->loc,
            "'%s' must be redeclared in every source of the stage that uses it",
            object->block ? object->block->block_info->name : variable->name);
    else if (!sema->stage.invariant_all)
        glspv_report_stage_error(sema, &variable->loc,
                                 "'%s' is 'invariant' in only some sources of the stage",
                                 variable->name);
}

// GLSL 4.60, 4.1.9.
static void check_member_sizes(struct glspv_sema *sema, const struct glspv_type *block)
{
    for (uint32_t i = 0; i + 1 < block->count; i++) {
        const struct glspv_member *member = &block->members[i];
        if (glspv_is_unsized_array(member->type) && !glspv_get_unsized_array(member->type)->extent)
            glspv_report_stage_error(sema, &member->loc,
                                     "'%s' needs a size, as it isn't the last member of its block",
                                     member->name);
    }
}

void glspv_check_linkage(struct glspv_sema *sema)
{
    if (!glspv_is_strict(sema))
        return;
    for (uint32_t i = 0; i < sema->unit->globals.count; i++) {
        const struct glspv_variable *variable = sema->unit->globals.items[i];
        check_missing_restatement(sema, glspv_get_variable_decl(variable));
        if (variable->qualifiers.storage == GLSPV_STORAGE_BUFFER)
            check_member_sizes(sema, glspv_get_innermost_type(variable->type));
    }
}
