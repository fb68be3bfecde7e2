// GL_DITHER (OpenGL 4.6, 17.3.8), as ordered dithering with a 4 by 4 Bayer matrix:
//
//     if (format != GLSPV_GL_DITHER_NONE)
//         color.rgb = floor(color.rgb * maximum + threshold) / maximum
#include "gl/passes.h"
#include "gl/state.h"

enum { MAX_ATTACHMENT_COUNT = 8, FIELD_BITS = 4, FIELD_MASK = 15 };

// The rows 0 and 1, and 2 and 3, of the matrix; four bits for each entry, from the lowest.
static const uint32_t bayer_rows[] = {0x6e4ca280, 0x5d7f91b3};

// For red, green and blue, the largest stored value: a byte for each glspv_gl_dither_format.
static const uint32_t channel_maxima[] = {0x1f1f0f00, 0x3f1f0f00, 0x1f1f0f00};

static struct glspv_node *multiply_uint(struct glspv_shader *shader, struct glspv_node *value,
                                        uint32_t factor)
{
    return glspv_make_binary(shader, value, GLSPV_OP_MULTIPLY, glspv_make_uint(shader, factor));
}

// Returns `uint(gl_FragCoord[axis]) & mask`.
static struct glspv_node *make_pixel_bits(struct glspv_shader *shader, uint32_t axis, uint32_t mask)
{
    struct glspv_node *coord =
        glspv_use_builtin_input(shader, "gl_FragCoord", GLSPV_BUILTIN_FRAG_COORD, GLSPV_FLOAT);
    struct glspv_node *pixel = GLSPV_MAKE_CONSTRUCTOR(
        shader, glspv_get_scalar_type(GLSPV_UINT), glspv_make_element_access(shader, coord, axis));
    return glspv_make_binary(shader, pixel, GLSPV_OP_BITWISE_AND, glspv_make_uint(shader, mask));
}

// (matrix[y % 4][x % 4] + 0.5) / 16
static struct glspv_node *make_threshold(struct glspv_shader *shader)
{
    struct glspv_node *is_first_pair = glspv_make_binary(
        shader, make_pixel_bits(shader, 1, 2), GLSPV_OP_EQUAL, glspv_make_uint(shader, 0));
    struct glspv_node *rows =
        glspv_make_ternary(shader, is_first_pair, glspv_make_uint(shader, bayer_rows[0]),
                           glspv_make_uint(shader, bayer_rows[1]));
    struct glspv_node *row_shift =
        multiply_uint(shader, make_pixel_bits(shader, 1, 1), 4 * FIELD_BITS);
    struct glspv_node *shift =
        glspv_make_binary(shader, row_shift, GLSPV_OP_ADD,
                          multiply_uint(shader, make_pixel_bits(shader, 0, 3), FIELD_BITS));
    struct glspv_node *entry =
        GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_scalar_type(GLSPV_FLOAT),
                               glspv_make_bit_field(shader, rows, shift, FIELD_MASK));
    entry = glspv_make_binary(shader, entry, GLSPV_OP_ADD, glspv_make_float(shader, 0.5));
    return glspv_make_binary(shader, entry, GLSPV_OP_MULTIPLY, glspv_make_float(shader, 1.0 / 16));
}

// `value` is the l-value of component `channel` of a color.
static void dither_channel(struct glspv_shader *shader, glspv_node_list *statements,
                           struct glspv_node *value, uint32_t channel,
                           struct glspv_variable *format, struct glspv_variable *threshold)
{
    const struct glspv_type *type = threshold->type;
    struct glspv_node *shift = multiply_uint(shader, glspv_make_variable_ref(shader, format), 8);
    struct glspv_node *stored_maximum = glspv_make_bit_field(
        shader, glspv_make_uint(shader, channel_maxima[channel]), shift, UINT8_MAX);
    struct glspv_variable *maximum = glspv_add_temporary(
        shader, statements, GLSPV_MAKE_CONSTRUCTOR(shader, type, stored_maximum));
    struct glspv_node *result =
        GLSPV_MAKE_CONSTRUCTOR(shader, type, glspv_clone_node(shader, value, nullptr));
    result = glspv_make_binary(shader, result, GLSPV_OP_MULTIPLY,
                               glspv_make_variable_ref(shader, maximum));
    result =
        glspv_make_binary(shader, result, GLSPV_OP_ADD, glspv_make_variable_ref(shader, threshold));
    result = glspv_make_binary(shader, GLSPV_MAKE_OPERATION(shader, GLSPV_OP_FLOOR, type, result),
                               GLSPV_OP_DIVIDE, glspv_make_variable_ref(shader, maximum));
    glspv_add_assign(shader, statements, value,
                     GLSPV_MAKE_CONSTRUCTOR(shader, value->type, result));
}

// `color` is the l-value of the components of `location` from `first_channel` on.
static void dither_color(struct glspv_shader *shader, const struct glspv_node *color,
                         uint32_t location, uint32_t first_channel)
{
    struct glspv_node *formats = GLSPV_EXTENDED_STATE_MEMBER(shader, dither_formats);
    struct glspv_variable *format = glspv_add_temporary(
        shader, &shader->epilogue,
        glspv_make_bit_field(shader, formats, glspv_make_uint(shader, FIELD_BITS * location),
                             GLSPV_GL_DITHER_RGB565));
    glspv_node_list statements = {};
    struct glspv_variable *threshold =
        glspv_add_temporary(shader, &statements, make_threshold(shader));
    for (uint32_t i = 0; i < color->type->count && first_channel + i < 3; i++) {
        struct glspv_node *value = glspv_clone_node(shader, color, nullptr);
        if (color->type->kind == GLSPV_TYPE_VECTOR)
            value = glspv_make_element_access(shader, value, i);
        dither_channel(shader, &statements, value, first_channel + i, format, threshold);
    }
    struct glspv_node *is_enabled =
        glspv_make_binary(shader, glspv_make_variable_ref(shader, format), GLSPV_OP_NOT_EQUAL,
                          glspv_make_uint(shader, GLSPV_GL_DITHER_NONE));
    GLSPV_PUSH(shader->ctx, shader->epilogue,
               GLSPV_MAKE_NODE(shader, GLSPV_NODE_IF, glspv_get_void_type(), is_enabled,
                               glspv_make_block(shader, &statements), nullptr));
}

void glspv_dither_outputs(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (output, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &output->qualifiers;
        if (!glspv_is_written_color(shader, output) || qualifiers->index > 0 ||
            !glspv_is_float(glspv_get_innermost_type(output->type)->scalar))
            continue;
        uint32_t first_location = (uint32_t)qualifiers->location;
        for (uint32_t i = 0; i < glspv_get_array_element_count(output->type) &&
                             first_location + i < MAX_ATTACHMENT_COUNT;
             i++)
            dither_color(shader, glspv_make_color_access(shader, output, i), first_location + i,
                         glspv_get_value_or_zero(qualifiers->component));
    }
}
