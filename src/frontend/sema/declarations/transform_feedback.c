// The qualifiers of transform feedback and streams (GLSL 4.60, 4.4.2.1 and 4.4.2.3).
#include "frontend/sema/declarations/declarations.h"
#include "tree/layout.h"
#include "tree/program.h"

struct capture {
    uint64_t first, end;
    const char *name;
};

struct buffer {
    int32_t stride; // as declared, or GLSPV_UNSET
    uint32_t alignment;
    uint64_t end;
    GLSPV_LIST(struct capture) captures;
};

static struct buffer *get_xfb_buffer(struct glspv_sema *sema, uint64_t number)
{
    void **slot = glspv_map_get_or_insert(sema->ctx, &sema->stage.xfb_buffers, number, 0);
    if (!*slot)
        *slot = glspv_copy_bytes(sema->ctx, &(struct buffer){.stride = GLSPV_UNSET, .alignment = 1},
                                 sizeof(struct buffer));
    return *slot;
}

void glspv_set_xfb_stride(struct glspv_sema *sema, const struct glspv_token *loc_token,
                          int32_t number, int32_t stride)
{
    if (stride == GLSPV_UNSET)
        return;
    struct buffer *buffer = get_xfb_buffer(sema, (uint64_t)number);
    if (buffer->stride != GLSPV_UNSET && buffer->stride != stride)
        glspv_report_error(sema, loc_token, "xfb_buffer %d already has the stride %d, not %d",
                           number, buffer->stride, stride);
    if (stride / 4 > glspv_get_resource_limit(sema, "MaxTransformFeedbackInterleavedComponents"))
        glspv_report_error(
            sema, loc_token,
            "xfb_stride can be at most 4 times gl_MaxTransformFeedbackInterleavedComponents (%d), "
            "but is %d",
            glspv_get_resource_limit(sema, "MaxTransformFeedbackInterleavedComponents"), stride);
    buffer->stride = stride;
}

static struct glspv_extent get_xfb_extent(const struct glspv_type *type)
{
    struct glspv_extent extent =
        glspv_compute_extent(type, (struct glspv_layout){.packing = GLSPV_PACKING_SCALAR});
    extent.size = (extent.size + extent.alignment - 1) / extent.alignment * extent.alignment;
    return extent;
}

static void check_inherited_qualifier(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      int32_t *member_value, int32_t from_block, const char *name)
{
    if (*member_value != GLSPV_UNSET && *member_value != from_block)
        glspv_report_error(sema, loc_token, "a member's %s (%d) differs from its block's (%d)",
                           name, *member_value, from_block);
}

// A block with an xfb_offset captures all of its members consecutively.
static void assign_member_xfb_offsets(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                      struct glspv_qualifiers *block, const struct glspv_type *type)
{
    uint64_t next = (uint64_t)block->xfb_offset;
    if (block->xfb_offset != GLSPV_UNSET && glspv_is_strict(sema) &&
        next % get_xfb_extent(type).alignment)
        glspv_report_error(sema, loc_token,
                           "the block's xfb_offset must be a multiple of %u, not %d",
                           get_xfb_extent(type).alignment, block->xfb_offset);
    for (struct glspv_member *member = type->members; member < type->members + type->count;
         member++) {
        struct glspv_qualifiers *qualifiers = &member->qualifiers;
        check_inherited_qualifier(sema, loc_token, &qualifiers->stream, block->stream, "stream");
        check_inherited_qualifier(sema, loc_token, &qualifiers->xfb_buffer, block->xfb_buffer,
                                  "xfb_buffer");
        glspv_set_xfb_stride(sema, loc_token, block->xfb_buffer, qualifiers->xfb_stride);
        qualifiers->xfb_stride = GLSPV_UNSET;
        if (block->xfb_offset == GLSPV_UNSET)
            continue;
        struct glspv_extent extent = get_xfb_extent(member->type);
        if (qualifiers->xfb_offset == GLSPV_UNSET && member > type->members)
            next = (next + extent.alignment - 1) / extent.alignment * extent.alignment;
        if (qualifiers->xfb_offset == GLSPV_UNSET)
            qualifiers->xfb_offset = next < INT32_MAX ? (int32_t)next : INT32_MAX;
        next = (uint64_t)qualifiers->xfb_offset + extent.size;
    }
    block->xfb_offset = GLSPV_UNSET;
}

void glspv_apply_xfb_qualifiers(struct glspv_sema *sema, const struct glspv_token *loc_token,
                                struct glspv_variable *output)
{
    struct glspv_qualifiers *qualifiers = &output->qualifiers;
    const struct glspv_type *inner = glspv_get_innermost_type(output->type);
    if (!glspv_is_stage_in(sema, VERTEX_STAGES))
        return;
    if (qualifiers->stream == GLSPV_UNSET && glspv_is_stage_in(sema, GEOM))
        qualifiers->stream = sema->source.stream;
    if (qualifiers->xfb_buffer == GLSPV_UNSET)
        qualifiers->xfb_buffer = sema->source.xfb_buffer;
    glspv_set_xfb_stride(sema, loc_token, qualifiers->xfb_buffer, qualifiers->xfb_stride);
    if (qualifiers->xfb_offset != GLSPV_UNSET &&
        glspv_get_type_contents(output->type) & GLSPV_HAS_UNSIZED_ARRAY)
        glspv_report_error(sema, loc_token, "array '%s' requires an explicit size to be captured",
                           loc_token->identifier->text);
    if (inner->block)
        assign_member_xfb_offsets(sema, loc_token, qualifiers, inner);
}

static void record_capture(struct glspv_sema *sema, uint64_t number,
                           const struct glspv_member *member)
{
    struct buffer *buffer = get_xfb_buffer(sema, number);
    struct glspv_extent extent = get_xfb_extent(member->type);
    uint64_t first = (uint64_t)member->qualifiers.xfb_offset;
    struct capture capture = {first, first + extent.size, member->name};
    if (first % extent.alignment)
        glspv_report_stage_error(sema, &member->loc,
                                 "the xfb_offset of '%s' must be a multiple of %u, not %d",
                                 member->name, extent.alignment, member->qualifiers.xfb_offset);
    if (number >= (uint64_t)glspv_get_resource_limit(sema, "MaxTransformFeedbackBuffers"))
        glspv_report_stage_error(
            sema, &member->loc,
            "'%s' is captured to xfb_buffer %llu, past the last transform feedback buffer",
            member->name, (unsigned long long)number);
    uint64_t capacity = buffer->stride != GLSPV_UNSET
                            ? (uint64_t)buffer->stride
                            : 4 * (uint64_t)glspv_get_resource_limit(
                                      sema, "MaxTransformFeedbackInterleavedComponents");
    if (capture.end > capacity) {
        glspv_report_stage_error(sema, &member->loc, "'%s' doesn't fit into a stride of %llu bytes",
                                 member->name, (unsigned long long)capacity);
        return;
    }
    for (uint32_t i = 0; i < buffer->captures.count; i++)
        if (buffer->captures.items[i].first < capture.end && first < buffer->captures.items[i].end)
            glspv_report_stage_error(sema, &member->loc,
                                     "the capture of '%s' overlaps that of '%s'", member->name,
                                     buffer->captures.items[i].name);
    GLSPV_PUSH(sema->ctx, buffer->captures, capture);
    buffer->end = capture.end > buffer->end ? capture.end : buffer->end;
    buffer->alignment = extent.alignment > buffer->alignment ? extent.alignment : buffer->alignment;
}

// Each element of a block array is captured to the next buffer.
static void record_output(struct glspv_sema *sema, const struct glspv_variable *output)
{
    const struct glspv_qualifiers *qualifiers = &output->qualifiers;
    const struct glspv_type *type = glspv_get_io_type(sema->unit->stage, output),
                            *inner = glspv_get_innermost_type(type);
    if (qualifiers->xfb_offset != GLSPV_UNSET)
        record_capture(
            sema, (uint64_t)qualifiers->xfb_buffer,
            &(struct glspv_member){output->name, output->type, *qualifiers, output->loc});
    for (uint32_t i = 0; inner->block && i < inner->count; i++)
        for (uint32_t element = 0; inner->members[i].qualifiers.xfb_offset != GLSPV_UNSET &&
                                   element < glspv_get_array_element_count(type);
             element++)
            record_capture(sema, (uint64_t)qualifiers->xfb_buffer + element, &inner->members[i]);
}

void glspv_complete_xfb_layout(struct glspv_sema *sema)
{
    bool captures = sema->unit->modes[GLSPV_MODE_XFB];
    GLSPV_FOR_EACH (output, sema->unit->globals) {
        if (!captures)
            output->qualifiers.xfb_buffer = GLSPV_UNSET;
        else if (output->qualifiers.xfb_buffer != GLSPV_UNSET)
            record_output(sema, output);
    }
    GLSPV_FOR_EACH (output, sema->unit->globals) {
        struct glspv_qualifiers *qualifiers = &output->qualifiers;
        if (qualifiers->xfb_buffer == GLSPV_UNSET)
            continue;
        struct buffer *buffer = get_xfb_buffer(sema, (uint64_t)qualifiers->xfb_buffer);
        if (buffer->stride == GLSPV_UNSET)
            buffer->stride = (int32_t)((buffer->end + buffer->alignment - 1) / buffer->alignment *
                                       buffer->alignment);
        else if ((uint32_t)buffer->stride % buffer->alignment)
            glspv_report_stage_error(sema, &output->loc,
                                     "the stride of xfb_buffer %d must be a multiple of %u, not %d",
                                     qualifiers->xfb_buffer, buffer->alignment, buffer->stride);
        qualifiers->xfb_stride = buffer->stride;
    }
}
