// Checks the explicit offsets of block members (GLSL 4.60, 4.4.5).
#include "frontend/sema/declarations/declarations.h"
#include "tree/layout.h"

#include <stdlib.h>

struct span {
    uint64_t first, end;
    const struct glspv_member *member;
};

static int compare_spans(const void *first, const void *second)
{
    const struct span *a = first, *b = second;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->member < b->member ? -1 : 1;
}

void glspv_check_offsets(struct glspv_sema *sema, const struct glspv_type *block)
{
    struct glspv_layout layout = {.packing = block->packing};
    uint64_t *offsets = GLSPV_NEW(sema->ctx, uint64_t, block->count);
    struct span *spans = GLSPV_NEW(sema->ctx, struct span, block->count);
    glspv_compute_member_offsets(block, layout, offsets);
    for (uint32_t i = 0; i < block->count; i++) {
        const struct glspv_member *member = &block->members[i];
        struct glspv_extent extent =
            glspv_compute_extent(member->type, glspv_get_member_layout(block, i, layout));
        if (block->hlsl_offsets && member->type->kind == GLSPV_TYPE_VECTOR)
            extent.alignment = glspv_get_scalar_bit_width(member->type->scalar) / 8;
        if (member->qualifiers.offset != GLSPV_UNSET &&
            (uint32_t)member->qualifiers.offset % extent.alignment)
            glspv_report_stage_error(sema, &member->loc,
                                     "the offset of '%s' must be a multiple of its alignment, %u",
                                     member->name, extent.alignment);
        else if (block->hlsl_offsets && block->packing != GLSPV_PACKING_SCALAR &&
                 member->qualifiers.offset != GLSPV_UNSET &&
                 member->type->kind == GLSPV_TYPE_VECTOR &&
                 glspv_is_straddling(offsets[i], extent.size))
            glspv_report_stage_error(sema, &member->loc,
                                     "vector '%s' at offset %llu straddles a 16-byte boundary",
                                     member->name, (unsigned long long)offsets[i]);
        spans[i] = (struct span){
            offsets[i],
            glspv_is_unsized_array(member->type) ? UINT64_MAX : offsets[i] + extent.size, member};
    }
    // SPIR-V allows members in any order.
    if (glspv_uses_rule_set(sema, FOR_SPIRV))
        qsort(spans, block->count, sizeof *spans, compare_spans);
    for (uint32_t i = 1; i < block->count; i++)
        if (spans[i].first < spans[i - 1].end)
            glspv_report_stage_error(sema, &spans[i].member->loc,
                                     "'%s' at offset %llu starts before the end of '%s'",
                                     spans[i].member->name, (unsigned long long)spans[i].first,
                                     spans[i - 1].member->name);
}
