// Transform feedback, from the source's xfb_ qualifiers or from the application's list of names.
//
// Vulkan captures whole variables, with their final values. So an element, a member, or a value
// that the epilogue converts for Vulkan is first copied to a separate output.
#include "link/link.h"
#include "tree/node_builder.h"

#include <stdlib.h>

enum { MAX_STRIDE = 1 << 20 };

static const struct glspv_layout capture_layout = {.packing = GLSPV_PACKING_SCALAR};

struct feedback {
    struct glspv_shader *shader;
    struct glspv_feedback *result;
    uint32_t alignments[GLSPV_MAX_FEEDBACK_BUFFER_COUNT];
    int32_t streams[GLSPV_MAX_FEEDBACK_BUFFER_COUNT]; // valid where `alignments` is nonzero
};

// Records `capture`, and extends its buffer's stride to contain it. Returns its end offset.
static uint32_t record_capture(struct feedback *feedback, struct glspv_capture capture,
                               const struct glspv_variable *output)
{
    struct glspv_context *ctx = feedback->shader->ctx;
    struct glspv_extent extent = glspv_compute_extent(capture.type, capture_layout);
    uint64_t end = capture.offset + extent.size;
    int32_t stream = (int32_t)glspv_get_value_or_zero(output->qualifiers.stream);
    if (capture.buffer >= GLSPV_MAX_FEEDBACK_BUFFER_COUNT || end > MAX_STRIDE)
        glspv_raise_error(
            ctx, &output->loc,
            "'%s' exceeds the transform feedback limits: it ends at byte %llu of buffer %u",
            capture.name, (unsigned long long)end, capture.buffer);
    if (capture.offset % extent.alignment)
        glspv_raise_error(ctx, &output->loc,
                          "'%s' is captured at offset %u, which is not a multiple of %u",
                          capture.name, capture.offset, extent.alignment);

    uint32_t *alignment = &feedback->alignments[capture.buffer];
    uint32_t *stride = &feedback->result->strides[capture.buffer];
    if (*alignment && feedback->streams[capture.buffer] != stream)
        glspv_raise_error(ctx, &output->loc,
                          "'%s' is captured to a buffer that contains another stream",
                          capture.name);
    feedback->streams[capture.buffer] = stream;
    *alignment = extent.alignment > *alignment ? extent.alignment : *alignment;
    *stride = end > *stride ? (uint32_t)end : *stride;
    capture.qualifiers = output->qualifiers;
    GLSPV_PUSH(ctx, feedback->result->captures, capture);
    return (uint32_t)end;
}

// Saves `lvalue` for src/gl, which stores it once the vertex index is known.
static void save_capture_for_storage(struct glspv_shader *shader, struct glspv_node *lvalue,
                                     uint32_t buffer, uint32_t offset)
{
    struct glspv_variable *source = glspv_get_root_variable(lvalue);
    struct glspv_variable *value =
        glspv_add_global(shader, "glspv_capture", lvalue->type, GLSPV_STORAGE_GLOBAL);
    value->loc = source->loc;
    glspv_add_assign(shader, &shader->epilogue, glspv_make_variable_ref(shader, value), lvalue);
    glspv_get_usage(shader, source)->read = true;
    GLSPV_PUSH(shader->ctx, shader->program->feedback.stored,
               ((struct glspv_stored_capture){value, buffer, offset}));
}

// An emulated double is aligned to 4 bytes, so a struct would lose the padding before it.
static bool requires_member_captures(const struct glspv_context *ctx, const struct glspv_type *type)
{
    return glspv_get_innermost_type(type)->kind == GLSPV_TYPE_STRUCT &&
           ctx->options.dialect == GLSPV_DIALECT_GL &&
           glspv_compute_extent(type, capture_layout).alignment == sizeof(double) &&
           !glspv_is_feature_supported(ctx, "shaderFloat64");
}

static void capture_lvalue(struct glspv_shader *shader, struct glspv_node *lvalue, uint32_t buffer,
                           uint32_t offset)
{
    if (shader->ctx->gl.feedback_storage) {
        save_capture_for_storage(shader, lvalue, buffer, offset);
        return;
    }
    if (requires_member_captures(shader->ctx, lvalue->type)) {
        const struct glspv_type *type = lvalue->type;
        const uint64_t *offsets = type->kind == GLSPV_TYPE_STRUCT
                                      ? glspv_get_member_offsets(shader->ctx, type, capture_layout)
                                      : nullptr;
        uint64_t stride = glspv_compute_extent(type, capture_layout).stride;
        for (uint32_t i = 0; i < type->count; i++)
            capture_lvalue(
                shader,
                glspv_make_element_access(shader, glspv_clone_node(shader, lvalue, nullptr), i),
                buffer, offset + (uint32_t)(offsets ? offsets[i] : i * stride));
        return;
    }
    struct glspv_variable *source = glspv_get_root_variable(lvalue);
    struct glspv_variable *output = source;
    if (lvalue->kind != GLSPV_NODE_VARIABLE ||
        glspv_get_usage(shader, source)->modified_by_epilogue) {
        output = glspv_add_global(
            shader, glspv_format_string(shader->ctx, "glspv_capture_%u_%u", buffer, offset),
            lvalue->type, GLSPV_STORAGE_OUTPUT);
        output->qualifiers.stream = source->qualifiers.stream;
        output->loc = source->loc;
        glspv_add_assign(shader, &shader->epilogue, glspv_make_variable_ref(shader, output),
                         lvalue);
        glspv_get_usage(shader, source)->read = true;
    }
    output->qualifiers.xfb_buffer = (int32_t)buffer;
    output->qualifiers.xfb_offset = (int32_t)offset;
    glspv_get_usage(shader, output)->captured = true;
}

static void record_block(struct feedback *feedback, struct glspv_variable *block)
{
    struct glspv_shader *shader = feedback->shader;
    const struct glspv_type *type = glspv_get_innermost_type(block->type);
    for (uint32_t i = 0; i < type->count; i++) {
        const struct glspv_member *member = &type->members[i];
        if (member->qualifiers.xfb_offset == GLSPV_UNSET)
            continue;
        glspv_get_usage(shader, block)->captured = true;
        const char *name = *block->name
                               ? glspv_format_string(shader->ctx, "%s.%s", type->name, member->name)
                               : member->name;
        struct glspv_capture capture = {.name = name,
                                        .type = member->type,
                                        .buffer =
                                            glspv_get_value_or_zero(block->qualifiers.xfb_buffer),
                                        .offset = (uint32_t)member->qualifiers.xfb_offset};
        for (uint32_t k = 0; k < glspv_get_array_element_count(block->type);
             k++, capture.buffer++) {
            record_capture(feedback, capture, block);
            struct glspv_qualifiers *listed = &GLSPV_LAST(feedback->result->captures).qualifiers;
            listed->precision = member->qualifiers.precision;
            listed->flags |= member->qualifiers.flags;
        }
    }
}

// Each element of an array of blocks is captured to a separate buffer (GLSL 4.60, 4.4.2.1). A
// member that was split from such an array has the array's dimensions around the per-buffer type.
static const struct glspv_type *get_per_buffer_type(struct glspv_shader *shader,
                                                    const struct glspv_variable *output)
{
    const struct glspv_type *member = glspv_get_usage(shader, output)->member_type;
    return member && !glspv_is_builtin(output) && !glspv_is_legacy_builtin(output) ? member
                                                                                   : output->type;
}

static uint32_t count_output_buffers(struct glspv_shader *shader,
                                     const struct glspv_variable *output)
{
    uint32_t elements_per_buffer =
        glspv_get_array_element_count(get_per_buffer_type(shader, output));
    return elements_per_buffer ? glspv_get_array_element_count(output->type) / elements_per_buffer
                               : 1;
}

static void record_variable(struct feedback *feedback, struct glspv_variable *output)
{
    struct glspv_shader *shader = feedback->shader;
    struct glspv_capture capture = {.name = output->name,
                                    .type = get_per_buffer_type(shader, output),
                                    .buffer =
                                        glspv_get_value_or_zero(output->qualifiers.xfb_buffer),
                                    .offset = (uint32_t)output->qualifiers.xfb_offset};
    for (uint32_t i = 0; i < count_output_buffers(shader, output); i++, capture.buffer++)
        record_capture(feedback, capture, output);
    glspv_get_usage(shader, output)->used = true;
}

static void record_stride(struct feedback *feedback, const struct glspv_variable *output)
{
    uint32_t *strides = feedback->result->strides;
    uint32_t stride = glspv_get_value_or_zero(output->qualifiers.xfb_stride);
    uint32_t first = glspv_get_value_or_zero(output->qualifiers.xfb_buffer);
    uint32_t count = glspv_is_block(output->type) ? glspv_get_array_element_count(output->type)
                                                  : count_output_buffers(feedback->shader, output);
    for (uint32_t i = first; i < GLSPV_MAX_FEEDBACK_BUFFER_COUNT && i - first < count; i++)
        strides[i] = stride > strides[i] ? stride : strides[i];
}

// A captured output counts as used, even if the code never writes it.
static void record_by_qualifiers(struct feedback *feedback)
{
    struct glspv_shader *shader = feedback->shader;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (qualifiers->storage != GLSPV_STORAGE_OUTPUT)
            continue;
        record_stride(feedback, variable);
        if (glspv_is_block(variable->type))
            record_block(feedback, variable);
        else if (qualifiers->xfb_offset != GLSPV_UNSET)
            record_variable(feedback, variable);
    }
}

static void capture_elements(struct glspv_shader *shader, struct glspv_node *lvalue,
                             const struct glspv_type *in_buffer, uint32_t *buffer, uint32_t offset)
{
    if (lvalue->type == in_buffer) {
        capture_lvalue(shader, lvalue, (*buffer)++, offset);
        return;
    }
    for (uint32_t i = 0; i < lvalue->type->count; i++)
        capture_elements(
            shader, glspv_make_element_access(shader, glspv_clone_node(shader, lvalue, nullptr), i),
            in_buffer, buffer, offset);
}

static void capture_by_qualifiers(struct glspv_shader *shader)
{
    for (uint32_t i = 0, count = shader->unit->globals.count; i < count; i++) {
        struct glspv_variable *variable = shader->unit->globals.items[i];
        struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (qualifiers->storage != GLSPV_STORAGE_OUTPUT || glspv_is_block(variable->type) ||
            qualifiers->xfb_offset == GLSPV_UNSET)
            continue;
        uint32_t offset = (uint32_t)qualifiers->xfb_offset;
        qualifiers->xfb_offset = GLSPV_UNSET; // a copy may be captured instead
        uint32_t buffer = glspv_get_value_or_zero(qualifiers->xfb_buffer);
        capture_elements(shader, glspv_make_variable_ref(shader, variable),
                         get_per_buffer_type(shader, variable), &buffer, offset);
    }
}

// Applies the "[index]" or ".member" at `*text` to `base`, and advances `*text`. Returns NULL if it
// is invalid.
static struct glspv_node *parse_accessor(struct glspv_shader *shader, struct glspv_node *base,
                                         const char **text)
{
    const struct glspv_type *type = base->type;
    const char *start = *text + 1;
    if (**text == '[' && type->kind == GLSPV_TYPE_ARRAY) {
        size_t digits = strspn(start, "0123456789");
        unsigned long index = strtoul(start, nullptr, 10);
        if (!digits || start[digits] != ']' || index >= type->count)
            return nullptr;
        *text = start + digits + 1;
        return glspv_make_element_access(shader, base, (uint32_t)index);
    }
    size_t length = strcspn(start, ".[");
    for (uint32_t i = 0; **text == '.' && type->kind == GLSPV_TYPE_STRUCT && i < type->count; i++) {
        if (strncmp(type->members[i].name, start, length) == 0 && !type->members[i].name[length]) {
            *text = start + length;
            return glspv_make_element_access(shader, base, i);
        }
    }
    return nullptr;
}

// Returns the suffix of `name` after the name of `variable`, or NULL if `name` denotes another
// variable. A split array of blocks has its indices last: "Block[1].member" is "Block.member[1]".
static const char *get_name_suffix(struct glspv_shader *shader,
                                   const struct glspv_variable *variable, const char *name)
{
    const char *variable_name = glspv_is_block(variable->type)
                                    ? glspv_get_innermost_type(variable->type)->name
                                    : variable->name;
    const char *dot = strchr(name, '.');
    int stem = (int)strcspn(name, ".[");
    if (dot && strchr(variable_name, '.')) {
        int member = 1 + (int)strcspn(dot + 1, ".[");
        name = glspv_format_string(shader->ctx, "%.*s%.*s%.*s%s", stem, name, member, dot,
                                   (int)(dot - name) - stem, name + stem, dot + member);
        stem += member;
    } else if (!*variable->name) {
        return glspv_format_string(shader->ctx, ".%s", name);
    }
    return strncmp(variable_name, name, (size_t)stem) == 0 && !variable_name[stem] ? name + stem
                                                                                   : nullptr;
}

static struct glspv_node *find_output(struct glspv_shader *shader, const char *name)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (variable->qualifiers.storage != GLSPV_STORAGE_OUTPUT)
            continue;
        const char *suffix = get_name_suffix(shader, variable, name);
        struct glspv_node *lvalue = suffix ? glspv_make_variable_ref(shader, variable) : nullptr;
        while (lvalue && *suffix)
            lvalue = parse_accessor(shader, lvalue, &suffix);
        if (lvalue && !glspv_is_block(lvalue->type))
            return lvalue;
    }
    glspv_raise_error(shader->ctx, nullptr,
                      "the transform feedback varying '%s' is not an output of the %s stage", name,
                      glspv_stage_name(shader->stage));
}

// Returns N if `name` is gl_SkipComponentsN, for N from 1 to 4; otherwise 0.
static uint32_t parse_skipped_components(const char *name)
{
    static const char prefix[] = "gl_SkipComponents";
    if (strncmp(name, prefix, sizeof prefix - 1) != 0)
        return 0;
    const char *digit = name + sizeof prefix - 1;
    return *digit >= '1' && *digit <= '4' && !digit[1] ? (uint32_t)(*digit - '0') : 0;
}

static void capture_by_names(struct feedback *feedback)
{
    struct glspv_shader *shader = feedback->shader;
    const struct glspv_link_options *link = &shader->ctx->link;
    struct glspv_map seen = {};
    uint32_t buffer = 0;
    uint32_t offset = 0;
    for (size_t i = 0; i < link->feedback_varying_count; i++) {
        char *name = glspv_copy_string(shader->ctx, link->feedback_varyings[i]);
        bool next_buffer = strcmp(name, "gl_NextBuffer") == 0;
        struct glspv_capture capture = {.name = name,
                                        .buffer = buffer,
                                        .offset = offset,
                                        .skipped_components = parse_skipped_components(name)};
        if (next_buffer || capture.skipped_components)
            GLSPV_PUSH(shader->ctx, feedback->result->captures, capture);
        if (capture.skipped_components && buffer < GLSPV_MAX_FEEDBACK_BUFFER_COUNT) {
            offset += capture.skipped_components * (uint32_t)sizeof(float);
            feedback->result->strides[buffer] = offset;
        } else if (!next_buffer) {
            if (glspv_map_get_name(&seen, name))
                glspv_raise_error(shader->ctx, nullptr,
                                  "the transform feedback varying '%s' is named twice", name);
            *glspv_map_get_or_insert_name(shader->ctx, &seen, name) = name;
            struct glspv_node *lvalue = find_output(shader, name);
            capture.type = lvalue->type;
            offset = record_capture(feedback, capture, glspv_get_root_variable(lvalue));
            capture_lvalue(shader, lvalue, buffer, capture.offset);
        }
        if (next_buffer || link->feedback_separate) {
            buffer++;
            offset = 0;
        }
    }
}

// Rounds each buffer's stride up to the alignment of its contents.
static void finalize_strides(const struct feedback *feedback)
{
    uint32_t *strides = feedback->result->strides;
    if (feedback->result->captures.count)
        feedback->result->stage = feedback->shader->stage;
    for (uint32_t i = 0; i < GLSPV_MAX_FEEDBACK_BUFFER_COUNT; i++)
        if (feedback->alignments[i])
            strides[i] += -strides[i] % feedback->alignments[i];
}

static void declare_strides(struct glspv_shader *shader)
{
    const struct glspv_feedback *feedback = &shader->program->feedback;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!glspv_get_usage(shader, variable)->captured)
            continue;
        shader->unit->modes[GLSPV_MODE_XFB] = true;
        variable->qualifiers.xfb_stride =
            (int32_t)feedback->strides[glspv_get_value_or_zero(variable->qualifiers.xfb_buffer)];
    }
}

// The last stage before rasterization, if its source has xfb_ qualifiers; otherwise NULL.
static struct glspv_shader *find_xfb_stage(const struct glspv_program *program)
{
    struct glspv_shader *last = glspv_find_last_vertex_stage(program);
    return last && last->unit->modes[GLSPV_MODE_XFB] ? last : nullptr;
}

void glspv_list_captures(struct glspv_program *program)
{
    struct feedback feedback = {.shader = find_xfb_stage(program), .result = &program->feedback};
    if (!feedback.shader)
        return;
    record_by_qualifiers(&feedback);
    finalize_strides(&feedback);
}

void glspv_capture_qualified_outputs(struct glspv_program *program)
{
    struct glspv_shader *shader = find_xfb_stage(program);
    if (!shader)
        return;
    glspv_list_captures(program);
    capture_by_qualifiers(shader);
    declare_strides(shader);
}

void glspv_capture_outputs(struct glspv_program *program)
{
    struct feedback feedback = {.shader = glspv_find_last_vertex_stage(program),
                                .result = &program->feedback};
    if (find_xfb_stage(program)) {
        glspv_capture_qualified_outputs(program);
    } else if (feedback.shader) {
        program->feedback.from_list = true;
        capture_by_names(&feedback);
        finalize_strides(&feedback);
        declare_strides(feedback.shader);
    }
}
