// glLineStipple (OpenGL 4.6 compatibility profile, 14.5.2.2), without a geometry stage. The last
// stage before rasterization passes its position in the viewport twice: interpolated, and flat,
// which is the start of the segment if the first vertex provokes. The fragment stage then has:
//
//     counter = pixels from the start, along the major axis
//     if (factor != 0 && (pattern >> (counter / factor % 16) & 1) == 0) discard;
#include "gl/passes.h"
#include "gl/state.h"

enum varying_index { POSITION, START, VARYING_COUNT };

static const struct {
    const char *name;
    uint32_t interpolation;
} varyings[] = {
    [POSITION] = {"glspv_line_position", GLSPV_NOPERSPECTIVE},
    [START] = {"glspv_line_start", GLSPV_FLAT},
};

// A start on the boundary of two pixels belongs to the one that the segment enters.
static const double start_offset = 1.0 / 256;

static struct glspv_variable *add_varying(struct glspv_shader *shader, enum varying_index index,
                                          enum glspv_storage storage)
{
    struct glspv_variable *varying = glspv_add_global(
        shader, varyings[index].name, glspv_get_vector_type(GLSPV_FLOAT, 2), storage);
    varying->qualifiers.flags = varyings[index].interpolation;
    varying->loc = shader->unit->entry->loc;
    return varying;
}

// Returns the low 16 bits of `word` if `index` is 0, and otherwise the high ones.
static struct glspv_node *extract_half_word(struct glspv_shader *shader, struct glspv_node *word,
                                            uint32_t index)
{
    return glspv_make_bit_field(shader, word, glspv_make_uint(shader, 16 * index), UINT16_MAX);
}

void glspv_output_line_position(struct glspv_shader *shader)
{
    struct glspv_variable *position =
        glspv_find_builtin(shader, GLSPV_BUILTIN_POSITION, GLSPV_STORAGE_OUTPUT);
    const struct glspv_type *type = glspv_get_vector_type(GLSPV_FLOAT, 2);
    struct glspv_node *value = glspv_make_zero(shader, type);
    if (position) { // (xy / w + 1) / 2 * viewport_size
        struct glspv_node *size[2];
        for (uint32_t i = 0; i < 2; i++)
            size[i] =
                extract_half_word(shader, GLSPV_EXTENDED_STATE_MEMBER(shader, viewport_size), i);
        struct glspv_node *xy = glspv_make_variable_components(shader, position, 0, 2);
        value = glspv_make_binary(shader, xy, GLSPV_OP_DIVIDE,
                                  glspv_make_variable_components(shader, position, 3, 1));
        value = glspv_make_binary(shader, value, GLSPV_OP_ADD, glspv_make_float(shader, 1));
        value = glspv_make_binary(shader, value, GLSPV_OP_MULTIPLY, glspv_make_float(shader, 0.5));
        value = glspv_make_binary(shader, value, GLSPV_OP_MULTIPLY,
                                  GLSPV_MAKE_CONSTRUCTOR(shader, type, size[0], size[1]));
    }
    struct glspv_variable *pixels = glspv_add_temporary(shader, &shader->epilogue, value);
    for (enum varying_index i = 0; i < VARYING_COUNT; i++) {
        struct glspv_node *output =
            glspv_make_variable_ref(shader, add_varying(shader, i, GLSPV_STORAGE_OUTPUT));
        glspv_add_assign(shader, &shader->epilogue, output,
                         glspv_make_variable_ref(shader, pixels));
    }
}

static struct glspv_node *make_unary(struct glspv_shader *shader, enum glspv_op op,
                                     struct glspv_node *operand)
{
    return GLSPV_MAKE_OPERATION(shader, op, operand->type, operand);
}

static struct glspv_node *make_counter(struct glspv_shader *shader, glspv_node_list *statements)
{
    struct glspv_node *position =
        glspv_make_variable_ref(shader, add_varying(shader, POSITION, GLSPV_STORAGE_INPUT));
    struct glspv_node *start =
        glspv_make_variable_ref(shader, add_varying(shader, START, GLSPV_STORAGE_INPUT));
    struct glspv_variable *delta = glspv_add_temporary(
        shader, statements, glspv_make_binary(shader, position, GLSPV_OP_SUBTRACT, start));
    struct glspv_node *offset = glspv_make_binary(
        shader, make_unary(shader, GLSPV_OP_SIGN, glspv_make_variable_ref(shader, delta)),
        GLSPV_OP_MULTIPLY, glspv_make_float(shader, start_offset));
    struct glspv_node *first_pixel = make_unary(
        shader, GLSPV_OP_FLOOR,
        glspv_make_binary(shader, glspv_clone_node(shader, start, nullptr), GLSPV_OP_ADD, offset));
    struct glspv_node *pixel =
        make_unary(shader, GLSPV_OP_FLOOR, glspv_clone_node(shader, position, nullptr));
    struct glspv_variable *steps = glspv_add_temporary(
        shader, statements,
        make_unary(shader, GLSPV_OP_ABS,
                   glspv_make_binary(shader, pixel, GLSPV_OP_SUBTRACT, first_pixel)));

    struct glspv_node *lengths[2];
    struct glspv_node *counts[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        lengths[axis] = make_unary(shader, GLSPV_OP_ABS,
                                   glspv_make_variable_components(shader, delta, axis, 1));
        counts[axis] = glspv_make_variable_components(shader, steps, axis, 1);
    }
    struct glspv_node *is_x_major =
        glspv_make_binary(shader, lengths[0], GLSPV_OP_GREATER_EQUAL, lengths[1]);
    return GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_scalar_type(GLSPV_UINT),
                                  glspv_make_ternary(shader, is_x_major, counts[0], counts[1]));
}

void glspv_stipple_fragments(struct glspv_shader *shader)
{
    glspv_node_list statements = {};
    struct glspv_node *counter = make_counter(shader, &statements);
    struct glspv_node *stipple = GLSPV_EXTENDED_STATE_MEMBER(shader, line_stipple);
    struct glspv_node *factor =
        extract_half_word(shader, glspv_clone_node(shader, stipple, nullptr), 1);
    struct glspv_node *is_enabled =
        glspv_make_binary(shader, glspv_clone_node(shader, factor, nullptr), GLSPV_OP_NOT_EQUAL,
                          glspv_make_uint(shader, 0));
    struct glspv_node *bit_index =
        glspv_make_binary(shader, glspv_make_binary(shader, counter, GLSPV_OP_DIVIDE, factor),
                          GLSPV_OP_BITWISE_AND, glspv_make_uint(shader, 15));
    struct glspv_node *is_gap =
        glspv_make_binary(shader, glspv_make_bit_field(shader, stipple, bit_index, 1),
                          GLSPV_OP_EQUAL, glspv_make_uint(shader, 0));
    struct glspv_node *test = glspv_make_binary(shader, is_enabled, GLSPV_OP_LOGICAL_AND,
                                                glspv_make_sequence(shader, &statements, is_gap));
    glspv_node_list tests = {};
    GLSPV_PUSH(shader->ctx, tests, test);
    glspv_discard_fragments(shader, &tests);
}
