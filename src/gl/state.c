// The run-time values of GL's conventions.
#include "gl/state.h"

#include <assert.h>

#define FIELD(member, scalar, columns, rows)                                                       \
    {#member, offsetof(struct glspv_gl_state, member), scalar, columns, rows}

#define FEEDBACK_FIELD(member, scalar, rows)                                                       \
    {"feedback_" #member, GLSPV_FEEDBACK_OFFSET(member), scalar, 1, rows}

#define EXTENDED_FIELD(member, scalar) {#member, GLSPV_EXTENDED_OFFSET(member), scalar, 1, 1}

enum { FEEDBACK_FIELD_COUNT = 5, EXTENDED_FIELD_COUNT = 4 }; // the last entries of `fields`

static const struct field {
    const char *name;
    size_t offset;
    enum glspv_scalar scalar;
    uint32_t columns, rows;
} fields[] = {
    FIELD(surface, GLSPV_FLOAT, 2, 2),
    FIELD(window_size, GLSPV_FLOAT, 1, 2),
    FIELD(depth_range, GLSPV_FLOAT, 1, 2),
    FIELD(point_size_range, GLSPV_FLOAT, 1, 2),
    FIELD(point_size, GLSPV_FLOAT, 1, 1),
    FIELD(alpha_reference, GLSPV_FLOAT, 1, 1),
    FIELD(alpha_function, GLSPV_UINT, 1, 1),
    FIELD(clip_mask, GLSPV_UINT, 1, 1),
    FIELD(vertex_id_offset, GLSPV_INT, 1, 1),
    FIELD(instance_id_offset, GLSPV_INT, 1, 1),
    FIELD(num_samples, GLSPV_INT, 1, 1),
    FIELD(flags, GLSPV_UINT, 1, 1),
    FIELD(depth_texture_mode, GLSPV_UINT, 1, 1),
    FIELD(reserved, GLSPV_UINT, 1, 1),
    FEEDBACK_FIELD(offsets, GLSPV_UINT, 4),
    FEEDBACK_FIELD(first_vertex, GLSPV_INT, 1),
    FEEDBACK_FIELD(first_instance, GLSPV_INT, 1),
    FEEDBACK_FIELD(vertex_count, GLSPV_UINT, 1),
    FEEDBACK_FIELD(capacity, GLSPV_UINT, 1),
    EXTENDED_FIELD(draw_id_offset, GLSPV_INT),
    EXTENDED_FIELD(line_stipple, GLSPV_UINT),
    EXTENDED_FIELD(viewport_size, GLSPV_UINT),
    EXTENDED_FIELD(dither_formats, GLSPV_UINT),
};

struct glspv_gl_state glspv_gl_default_state(uint32_t width, uint32_t height, bool flip_y,
                                             uint32_t quarter_turns)
{
    // Vulkan's y points down, so a clockwise rotation maps (x, y) to (-y, x).
    static const int sines[] = {0, 1, 0, -1};
    int sine = sines[quarter_turns % 4];
    int cosine = sines[(quarter_turns + 1) % 4];
    int y = flip_y ? -1 : 1;
    return (struct glspv_gl_state){
        .surface = {(float)cosine, (float)sine, (float)(-sine * y), (float)(cosine * y)},
        .window_size = {(float)width, (float)height},
        .depth_range = {0, 1},
        .point_size_range = {1, 64}, // the range that Vulkan's largePoints guarantees
        .point_size = 1,
        .alpha_function = GLSPV_GL_ALWAYS,
        .num_samples = 1,
        .flags = GLSPV_GL_CLAMP_VERTEX_COLOR,
    };
}

// The block ends with the last struct that an option needs.
static uint32_t count_fields(const struct glspv_gl_options *gl)
{
    if (gl->draw_id_offset || gl->line_stipple || gl->dither)
        return GLSPV_COUNT(fields);
    return GLSPV_COUNT(fields) - EXTENDED_FIELD_COUNT -
           (gl->feedback_storage ? 0 : FEEDBACK_FIELD_COUNT);
}

static struct glspv_variable *declare_state(struct glspv_shader *shader)
{
    uint32_t count = count_fields(&shader->ctx->gl);
    struct glspv_member *members = GLSPV_NEW(shader->ctx, struct glspv_member, count);
    for (size_t i = 0; i < count; i++) {
        const struct field *field = &fields[i];
        members[i].name = field->name;
        members[i].type = field->columns > 1
                              ? glspv_get_matrix_type(field->scalar, field->columns, field->rows)
                              : glspv_get_vector_type(field->scalar, field->rows);
        members[i].qualifiers = glspv_make_qualifiers(GLSPV_STORAGE_LOCAL);
        members[i].qualifiers.offset = (int32_t)(shader->ctx->gl.state_offset + field->offset);
    }
    const struct glspv_type *type = glspv_create_block_type(shader->ctx, "glspv_gl_state",
                                                            GLSPV_PACKING_STD430, members, count);
    return glspv_add_global(shader, "glspv_state", type, GLSPV_STORAGE_PUSH_CONSTANT);
}

struct glspv_node *glspv_make_state_member(struct glspv_shader *shader, size_t offset)
{
    uint32_t index = 0;
    while (fields[index].offset != offset) {
        index++;
        assert(index < GLSPV_COUNT(fields));
    }
    if (!shader->gl_state)
        shader->gl_state = declare_state(shader);
    return glspv_make_element_access(shader, glspv_make_variable_ref(shader, shader->gl_state),
                                     index);
}

struct glspv_node *glspv_make_state_flag(struct glspv_shader *shader, uint32_t flag)
{
    return glspv_make_bit_test(shader, GLSPV_STATE_MEMBER(shader, flags), flag);
}

struct glspv_node *glspv_make_bit_field(struct glspv_shader *shader, struct glspv_node *word,
                                        struct glspv_node *shift, uint32_t mask)
{
    struct glspv_node *shifted = glspv_make_binary(shader, word, GLSPV_OP_SHIFT_RIGHT, shift);
    return glspv_make_binary(shader, shifted, GLSPV_OP_BITWISE_AND, glspv_make_uint(shader, mask));
}

bool glspv_transforms_surface(const struct glspv_shader *shader)
{
    return shader->ctx->gl.flip_y || shader->ctx->gl.pre_rotation;
}

struct glspv_node *glspv_make_surface_element(struct glspv_shader *shader, uint32_t column,
                                              uint32_t row)
{
    return glspv_make_element_access(
        shader, glspv_make_element_access(shader, GLSPV_STATE_MEMBER(shader, surface), column),
        row);
}

// Without a rotation the matrix is diagonal.
static struct glspv_node *flip_y_component(struct glspv_shader *shader, struct glspv_node *vector)
{
    struct glspv_node *signs =
        GLSPV_MAKE_CONSTRUCTOR(shader, vector->type, glspv_make_float(shader, 1),
                               glspv_make_surface_element(shader, 1, 1));
    return glspv_make_binary(shader, vector, GLSPV_OP_MULTIPLY, signs);
}

struct glspv_node *glspv_transform_to_surface(struct glspv_shader *shader,
                                              struct glspv_node *vector)
{
    if (!shader->ctx->gl.pre_rotation)
        return flip_y_component(shader, vector);
    return GLSPV_MAKE_OPERATION(shader, GLSPV_OP_MULTIPLY, vector->type,
                                GLSPV_STATE_MEMBER(shader, surface), vector);
}

// The matrix is orthogonal, so its transpose is its inverse.
struct glspv_node *glspv_transform_to_window(struct glspv_shader *shader, struct glspv_node *vector)
{
    if (!shader->ctx->gl.pre_rotation)
        return flip_y_component(shader, vector);
    return glspv_make_binary(shader, vector, GLSPV_OP_MULTIPLY,
                             GLSPV_STATE_MEMBER(shader, surface));
}

static struct glspv_node *make_depth_bound(struct glspv_shader *shader, uint32_t far)
{
    return glspv_make_element_access(shader, GLSPV_STATE_MEMBER(shader, depth_range), far);
}

// Converts the built-in uniform `name` to a private global and returns it, if `shader` uses it;
// otherwise returns NULL.
static struct glspv_variable *make_uniform_private(struct glspv_shader *shader, const char *name)
{
    struct glspv_variable *uniform = glspv_find_global(shader, name, GLSPV_STORAGE_UNIFORM);
    if (!uniform || !glspv_get_usage(shader, uniform)->used)
        return nullptr;
    glspv_make_variable_private(shader, uniform);
    return uniform;
}

void glspv_lower_state_uniforms(struct glspv_shader *shader)
{
    const struct glspv_gl_options *gl = &shader->ctx->gl;
    struct glspv_variable *range =
        gl->depth_range ? make_uniform_private(shader, "gl_DepthRange") : nullptr;
    if (range) {
        struct glspv_node *difference = glspv_make_binary(
            shader, make_depth_bound(shader, 1), GLSPV_OP_SUBTRACT, make_depth_bound(shader, 0));
        glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, range),
                         GLSPV_MAKE_CONSTRUCTOR(shader, range->type, make_depth_bound(shader, 0),
                                                make_depth_bound(shader, 1), difference));
    }
    struct glspv_variable *samples =
        gl->num_samples ? make_uniform_private(shader, "gl_NumSamples") : nullptr;
    if (samples)
        glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, samples),
                         GLSPV_STATE_MEMBER(shader, num_samples));
}
