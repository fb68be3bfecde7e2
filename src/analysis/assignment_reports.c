// The messages of the definite-assignment analysis.
#include "analysis/assignment_state.h"
#include "support/text.h"

static uint64_t get_low_bits(uint32_t count)
{
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

// Returns an expression such as "light.color.zw" for the first part of the variable that is within
// `mask`.
static const char *format_components(struct glspv_context *ctx,
                                     const struct glspv_tracked_variable *tracked, uint64_t mask)
{
    const struct glspv_type *type = tracked->variable->type;
    glspv_string text = {};
    glspv_append_string(ctx, &text, tracked->variable->name);
    mask >>= tracked->shift;
    for (uint32_t size = tracked->bit_count; mask != get_low_bits(size);) {
        if (type->kind == GLSPV_TYPE_VECTOR) {
            glspv_append_string(ctx, &text, ".");
            for (uint32_t i = 0; i < type->count; i++)
                glspv_append_bytes(ctx, &text, &"xyzw"[i], mask >> i & 1);
            break;
        }
        uint32_t index = 0;
        for (;; mask >>= size, index++) {
            size = glspv_count_scalars(glspv_get_element_type(type, index));
            if (mask & get_low_bits(size))
                break;
        }
        mask &= get_low_bits(size);
        if (type->kind == GLSPV_TYPE_STRUCT)
            glspv_append_format(ctx, &text, "%s%s", text.count ? "." : "",
                                type->members[index].name);
        else
            glspv_append_format(ctx, &text, "[%u]", index);
        type = glspv_get_element_type(type, index);
    }
    return text.items;
}

void glspv_report_unassigned_read(struct glspv_analysis *analysis,
                                  const struct glspv_tracked_variable *tracked)
{
    const struct glspv_unassigned_read *read = &tracked->read;
    glspv_add_finding_note(glspv_add_finding(analysis,
                                             read->is_definite ? GLSPV_WARNING_UNINITIALIZED
                                                               : GLSPV_WARNING_MAYBE_UNINITIALIZED,
                                             &read->node->loc, "'%s' %s used uninitialized",
                                             format_components(analysis->ctx, tracked, read->mask),
                                             read->is_definite ? "is" : "may be"),
                           &tracked->variable->loc, "the variable is declared here");
}

void glspv_check_assigned_at_exit(struct glspv_analysis *analysis,
                                  const struct glspv_tracked_variable *tracked,
                                  const struct glspv_assignment_state *state,
                                  bool requires_all_paths)
{
    const struct glspv_variable *variable = tracked->variable;
    uint64_t never_mask = tracked->mask & ~state->on_some_path[tracked->word_index],
             sometimes_mask = tracked->mask & ~state->on_all_paths[tracked->word_index];
    // Shaders often fill only the members or elements that a configuration reads.
    if (glspv_is_aggregate(variable->type) && never_mask != tracked->mask)
        return;
    if (!never_mask && !(requires_all_paths && sometimes_mask))
        return;
    bool is_parameter = variable->qualifiers.storage == GLSPV_STORAGE_PARAMETER;
    glspv_add_finding(
        analysis, is_parameter ? GLSPV_WARNING_UNWRITTEN_PARAMETER : GLSPV_WARNING_UNWRITTEN_OUTPUT,
        &variable->loc, "%s '%s' is %s", is_parameter ? "'out' parameter" : "output",
        format_components(analysis->ctx, tracked, never_mask ? never_mask : sometimes_mask),
        never_mask ? "never written" : "not written on every path");
}
