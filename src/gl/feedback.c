// Emulation of transform feedback without the extension: the vertex stage stores the captured
// values.
//
//     vertex = gl_VertexIndex - first_vertex;
//     slot = (gl_InstanceIndex - first_instance) * vertex_count + vertex;
//     if (vertex < vertex_count && slot < capacity)
//         words[offsets[0] / 4 + slot * stride + ...] = floatBitsToUint(...);
#include "gl/passes.h"
#include "gl/state.h"

enum {
    WORD_SIZE = 4,
    MAX_BUFFER_COUNT = GLSPV_COUNT(((struct glspv_gl_feedback_state *)0)->offsets)
};

struct feedback_writer {
    struct glspv_shader *shader;
    glspv_node_list steps;
    struct glspv_variable *block, *start; // a buffer, and the vertex's word offset in it
    uint32_t word;                        // the next word, relative to `start`
};

static void clear_xfb_qualifiers(struct glspv_shader *shader)
{
    shader->unit->modes[GLSPV_MODE_XFB] = false;
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        qualifiers->xfb_buffer = qualifiers->xfb_offset = qualifiers->xfb_stride = GLSPV_UNSET;
    }
}

static struct glspv_variable *declare_buffer(struct glspv_shader *shader, uint32_t index)
{
    struct glspv_context *ctx = shader->ctx;
    struct glspv_member *words = GLSPV_NEW(ctx, struct glspv_member, 1);
    words->name = "words";
    words->type = glspv_create_array_type(ctx, glspv_get_scalar_type(GLSPV_UINT), 0);
    words->qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL);
    words->qualifiers.flags = GLSPV_WRITEONLY;
    const char *name = glspv_format_string(ctx, GLSPV_FEEDBACK_BLOCK "%u", index);
    return glspv_add_global(shader, glspv_format_string(ctx, "glspv_feedback_%u", index),
                            glspv_create_block_type(ctx, name, GLSPV_PACKING_STD430, words, 1),
                            GLSPV_STORAGE_BUFFER);
}

static void store_word(struct feedback_writer *writer, struct glspv_node *value)
{
    struct glspv_shader *shader = writer->shader;
    struct glspv_node *words =
        glspv_make_element_access(shader, glspv_make_variable_ref(shader, writer->block), 0);
    struct glspv_node *index =
        glspv_make_binary(shader, glspv_make_variable_ref(shader, writer->start), GLSPV_OP_ADD,
                          glspv_make_uint(shader, writer->word++));
    glspv_add_assign(shader, &writer->steps, glspv_make_index(shader, words, index), value);
}

// `offset` is in bytes from the start of the vertex.
static void store_value(struct feedback_writer *writer, struct glspv_node *lvalue, uint64_t offset)
{
    struct glspv_shader *shader = writer->shader;
    const struct glspv_type *type = lvalue->type;
    struct glspv_layout layout = {.packing = GLSPV_PACKING_SCALAR};
    if (type->kind != GLSPV_TYPE_SCALAR) {
        const uint64_t *offsets = type->kind == GLSPV_TYPE_STRUCT
                                      ? glspv_get_member_offsets(shader->ctx, type, layout)
                                      : nullptr;
        uint64_t stride = type->kind == GLSPV_TYPE_VECTOR
                              ? glspv_get_scalar_bit_width(type->scalar) / 8
                              : glspv_compute_extent(type, layout).stride;
        for (uint32_t i = 0; i < type->count; i++)
            store_value(
                writer,
                glspv_make_element_access(shader, glspv_clone_node(shader, lvalue, nullptr), i),
                offset + (offsets ? offsets[i] : i * stride));
        return;
    }
    uint32_t count = glspv_get_scalar_bit_width(type->scalar) / 32;
    if (!count)
        glspv_raise_error(shader->ctx, &glspv_get_root_variable(lvalue)->loc,
                          "a value of type %s cannot be captured to a storage buffer",
                          glspv_get_type_name(shader->ctx, type));
    const struct glspv_type *words = glspv_get_vector_type(GLSPV_UINT, count);
    struct glspv_variable *bits = glspv_add_temporary(
        shader, &writer->steps,
        type == words ? lvalue : GLSPV_MAKE_OPERATION(shader, GLSPV_OP_BITCAST, words, lvalue));
    writer->word = (uint32_t)(offset / WORD_SIZE);
    for (uint32_t i = 0; i < count; i++)
        store_word(writer, count == 1 ? glspv_make_variable_ref(shader, bits)
                                      : glspv_make_variable_components(shader, bits, i, 1));
}

static void start_buffer(struct feedback_writer *writer, uint32_t index,
                         struct glspv_variable *slot)
{
    struct glspv_shader *shader = writer->shader;
    uint32_t stride = shader->program->feedback.strides[index] / WORD_SIZE;
    struct glspv_node *first = glspv_make_binary(
        shader,
        glspv_make_element_access(shader, GLSPV_FEEDBACK_STATE_MEMBER(shader, offsets), index),
        GLSPV_OP_DIVIDE, glspv_make_uint(shader, WORD_SIZE));
    struct glspv_node *vertex_offset =
        glspv_make_binary(shader, glspv_make_variable_ref(shader, slot), GLSPV_OP_MULTIPLY,
                          glspv_make_uint(shader, stride));
    writer->block = declare_buffer(shader, index);
    writer->start = glspv_add_temporary(
        shader, &writer->steps, glspv_make_binary(shader, first, GLSPV_OP_ADD, vertex_offset));
}

static struct glspv_node *store_captures(struct glspv_shader *shader, struct glspv_variable *slot)
{
    const struct glspv_feedback *feedback = &shader->program->feedback;
    struct feedback_writer writer = {.shader = shader};
    for (uint32_t buffer = 0; buffer < GLSPV_MAX_FEEDBACK_BUFFER_COUNT; buffer++) {
        writer.block = nullptr;
        for (uint32_t i = 0; i < feedback->stored.count; i++) {
            const struct glspv_stored_capture *capture = &feedback->stored.items[i];
            if (capture->buffer != buffer)
                continue;
            if (buffer >= MAX_BUFFER_COUNT)
                glspv_raise_error(
                    shader->ctx, &capture->value->loc,
                    "transform feedback has at most %d storage buffers, but buffer %u is used",
                    MAX_BUFFER_COUNT, buffer);
            if (!writer.block)
                start_buffer(&writer, buffer, slot);
            store_value(&writer, glspv_make_variable_ref(shader, capture->value), capture->offset);
        }
    }
    return glspv_make_block(shader, &writer.steps);
}

// Returns `uint(builtin - first)`, for gl_VertexIndex or gl_InstanceIndex.
static struct glspv_node *make_relative_index(struct glspv_shader *shader, const char *name,
                                              enum glspv_builtin builtin, struct glspv_node *first)
{
    struct glspv_node *index = glspv_use_builtin_input(shader, name, builtin, GLSPV_INT);
    return GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_scalar_type(GLSPV_UINT),
                                  glspv_make_binary(shader, index, GLSPV_OP_SUBTRACT, first));
}

static struct glspv_node *is_below(struct glspv_shader *shader, struct glspv_variable *number,
                                   struct glspv_node *limit)
{
    return glspv_make_binary(shader, glspv_make_variable_ref(shader, number), GLSPV_OP_LESS, limit);
}

void glspv_store_feedback(struct glspv_shader *shader)
{
    const struct glspv_feedback *feedback = &shader->program->feedback;
    clear_xfb_qualifiers(shader);
    if (!feedback->stored.count)
        return;
    // other stages cannot compute their vertices' output indices
    if (shader->stage != GLSPV_STAGE_VERTEX)
        glspv_raise_error(shader->ctx, &feedback->stored.items[0].value->loc,
                          "only a vertex stage can be captured to storage buffers, not a %s stage",
                          glspv_stage_name(shader->stage));

    struct glspv_variable *vertex = glspv_add_temporary(
        shader, &shader->epilogue,
        make_relative_index(shader, "gl_VertexIndex", GLSPV_BUILTIN_VERTEX_INDEX,
                            GLSPV_FEEDBACK_STATE_MEMBER(shader, first_vertex)));
    struct glspv_node *instance =
        make_relative_index(shader, "gl_InstanceIndex", GLSPV_BUILTIN_INSTANCE_INDEX,
                            GLSPV_FEEDBACK_STATE_MEMBER(shader, first_instance));
    struct glspv_node *preceding_vertices = glspv_make_binary(
        shader, instance, GLSPV_OP_MULTIPLY, GLSPV_FEEDBACK_STATE_MEMBER(shader, vertex_count));
    struct glspv_variable *slot =
        glspv_add_temporary(shader, &shader->epilogue,
                            glspv_make_binary(shader, preceding_vertices, GLSPV_OP_ADD,
                                              glspv_make_variable_ref(shader, vertex)));
    struct glspv_node *captured = glspv_make_binary(
        shader, is_below(shader, vertex, GLSPV_FEEDBACK_STATE_MEMBER(shader, vertex_count)),
        GLSPV_OP_LOGICAL_AND,
        is_below(shader, slot, GLSPV_FEEDBACK_STATE_MEMBER(shader, capacity)));
    struct glspv_node *stores = store_captures(shader, slot);
    GLSPV_PUSH(
        shader->ctx, shader->epilogue,
        GLSPV_MAKE_NODE(shader, GLSPV_NODE_IF, glspv_get_void_type(), captured, stores, nullptr));
}
