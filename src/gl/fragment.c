// GL's conventions in the fragment stage: window coordinates, two-sided color, framebuffer fetch,
// the alpha test, broadcasting one color to all draw buffers, and the range of gl_FragDepth.
#include "gl/passes.h"
#include "gl/state.h"
#include "tree/visitor.h"

enum { MAX_DRAW_BUFFERS = 32 };

static const struct {
    const char *name, *back;
} colors[] = {
    {"gl_Color", "gl_BackColor"},
    {"gl_SecondaryColor", "gl_BackSecondaryColor"},
};

// Each kind of derivative, along x and along y.
static const enum glspv_op derivatives[][2] = {
    {GLSPV_OP_DFDX, GLSPV_OP_DFDY},
    {GLSPV_OP_DFDX_FINE, GLSPV_OP_DFDY_FINE},
    {GLSPV_OP_DFDX_COARSE, GLSPV_OP_DFDY_COARSE},
};

// Replaces `input` by a private global, and returns a statement list that starts by copying the
// interface variable to it.
static glspv_node_list begin_input_conversion(struct glspv_shader *shader,
                                              struct glspv_variable *input)
{
    glspv_node_list statements = {};
    struct glspv_node *interface_value =
        glspv_make_variable_ref(shader, glspv_replace_with_temporary(shader, input));
    glspv_add_assign(shader, &statements, glspv_make_variable_ref(shader, input), interface_value);
    return statements;
}

// Transforms the x and y of `point` from surface to window space, given the center of each.
static void transform_about_center(struct glspv_shader *shader, glspv_node_list *statements,
                                   struct glspv_variable *point, struct glspv_node *surface_center,
                                   struct glspv_node *window_center)
{
    struct glspv_node *transformed = glspv_transform_to_window(
        shader, glspv_make_binary(shader, glspv_make_variable_components(shader, point, 0, 2),
                                  GLSPV_OP_SUBTRACT, surface_center));
    glspv_add_assign(shader, statements, glspv_make_variable_components(shader, point, 0, 2),
                     glspv_make_binary(shader, transformed, GLSPV_OP_ADD, window_center));
}

static struct glspv_node *make_mirrored_y(struct glspv_shader *shader, struct glspv_variable *point,
                                          struct glspv_node *height)
{
    return glspv_make_binary(shader, height, GLSPV_OP_SUBTRACT,
                             glspv_make_variable_components(shader, point, 1, 1));
}

static struct glspv_node *make_window_center(struct glspv_shader *shader)
{
    return glspv_make_binary(shader, GLSPV_STATE_MEMBER(shader, window_size), GLSPV_OP_MULTIPLY,
                             glspv_make_float(shader, 0.5));
}

static void convert_frag_coord(struct glspv_shader *shader, struct glspv_variable *coord)
{
    const bool *modes = shader->unit->modes;
    glspv_node_list statements = begin_input_conversion(shader, coord);
    if (glspv_transforms_surface(shader)) {
        struct glspv_node *center = make_window_center(shader);
        if (shader->ctx->gl.pre_rotation)
            center = GLSPV_MAKE_OPERATION(shader, GLSPV_OP_ABS, center->type,
                                          glspv_transform_to_surface(shader, center));
        transform_about_center(shader, &statements, coord, center, make_window_center(shader));
        if (modes[GLSPV_MODE_ORIGIN_UPPER_LEFT])
            glspv_add_assign(
                shader, &statements, glspv_make_variable_components(shader, coord, 1, 1),
                make_mirrored_y(
                    shader, coord,
                    glspv_make_element_access(shader, GLSPV_STATE_MEMBER(shader, window_size), 1)));
    }
    if (modes[GLSPV_MODE_PIXEL_CENTER_INTEGER])
        glspv_add_assign(shader, &statements, glspv_make_variable_components(shader, coord, 0, 2),
                         glspv_make_binary(shader,
                                           glspv_make_variable_components(shader, coord, 0, 2),
                                           GLSPV_OP_SUBTRACT, glspv_make_float(shader, 0.5)));
    GLSPV_PUSH(shader->ctx, shader->prologue, glspv_make_block(shader, &statements));
}

// gl_PointCoord and gl_SamplePosition are in a unit square. By default, the y of gl_PointCoord
// points down.
static void convert_unit_square_input(struct glspv_shader *shader, enum glspv_builtin builtin)
{
    struct glspv_variable *point = glspv_find_builtin(shader, builtin, GLSPV_STORAGE_INPUT);
    if (!point)
        return;
    glspv_node_list statements = begin_input_conversion(shader, point);
    transform_about_center(shader, &statements, point, glspv_make_float(shader, 0.5),
                           glspv_make_float(shader, 0.5));
    if (builtin == GLSPV_BUILTIN_POINT_COORD)
        glspv_add_assign(
            shader, &statements, glspv_make_variable_components(shader, point, 1, 1),
            glspv_make_ternary(shader,
                               glspv_make_state_flag(shader, GLSPV_GL_POINT_ORIGIN_LOWER_LEFT),
                               glspv_make_variable_components(shader, point, 1, 1),
                               make_mirrored_y(shader, point, glspv_make_float(shader, 1))));
    GLSPV_PUSH(shader->ctx, shader->prologue, glspv_make_block(shader, &statements));
}

// Returns `derivative * surface[window_axis][surface_axis]`: the contribution of a derivative along
// a Vulkan framebuffer axis to the derivative along a GL window axis.
static struct glspv_node *scale_derivative(struct glspv_shader *shader,
                                           struct glspv_node *derivative, uint32_t window_axis,
                                           uint32_t surface_axis)
{
    struct glspv_node *factor =
        GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_scalar_type(derivative->type->scalar),
                               glspv_make_surface_element(shader, window_axis, surface_axis));
    return glspv_make_binary(shader, derivative, GLSPV_OP_MULTIPLY, factor);
}

static struct glspv_node *transform_derivative(struct glspv_shader *shader, struct glspv_node *node,
                                               const enum glspv_op ops[2], uint32_t axis)
{
    if (!shader->ctx->gl.pre_rotation)
        return axis ? scale_derivative(shader, node, 1, 1) : node;

    // dFdx(v)   ->   surface[0][0] == 0 ? dFdy(v) * surface[0][1] : dFdx(v) * surface[0][0]
    //
    // One factor is always 0. Adding the products would give NaN where that derivative is infinite.
    glspv_node_list statements = {};
    struct glspv_variable *value =
        glspv_add_temporary(shader, &statements, node->operands->operand);
    struct glspv_node *along[2];
    for (uint32_t i = 0; i < 2; i++) {
        struct glspv_node *derivative = GLSPV_MAKE_OPERATION(
            shader, ops[i], node->type, glspv_make_variable_ref(shader, value));
        along[i] = glspv_make_variable_ref(
            shader, glspv_add_temporary(shader, &statements,
                                        scale_derivative(shader, derivative, axis, i)));
    }
    struct glspv_node *is_along_y =
        glspv_make_binary(shader, glspv_make_surface_element(shader, axis, 0), GLSPV_OP_EQUAL,
                          glspv_make_float(shader, 0));
    return glspv_make_sequence(shader, &statements,
                               glspv_make_ternary(shader, is_along_y, along[1], along[0]));
}

static struct glspv_node *transform_directions(void *shader, struct glspv_node *node)
{
    glspv_rewrite_children(node, transform_directions, shader);
    if (node->kind != GLSPV_NODE_OPERATION)
        return node;
    if (node->op == GLSPV_OP_INTERPOLATE_AT_OFFSET) {
        struct glspv_node **offset = &node->children[1]; // the second argument
        *offset = glspv_transform_to_surface(
            shader, GLSPV_MAKE_CONSTRUCTOR(shader, glspv_get_vector_type(GLSPV_FLOAT, 2), *offset));
    }
    for (size_t i = 0; i < GLSPV_COUNT(derivatives); i++)
        for (uint32_t axis = 0; axis < 2; axis++)
            if (node->op == derivatives[i][axis])
                return transform_derivative(shader, node, derivatives[i], axis);
    return node;
}

static void convert_coordinates(struct glspv_shader *shader)
{
    bool *modes = shader->unit->modes;
    struct glspv_variable *coord =
        glspv_find_builtin(shader, GLSPV_BUILTIN_FRAG_COORD, GLSPV_STORAGE_INPUT);
    if (coord && (glspv_transforms_surface(shader) || modes[GLSPV_MODE_PIXEL_CENTER_INTEGER]))
        convert_frag_coord(shader, coord);
    modes[GLSPV_MODE_PIXEL_CENTER_INTEGER] = false;
    if (!glspv_transforms_surface(shader))
        return;
    convert_unit_square_input(shader, GLSPV_BUILTIN_POINT_COORD);
    convert_unit_square_input(shader, GLSPV_BUILTIN_SAMPLE_POSITION);
    glspv_rewrite_shader(shader, transform_directions, shader);
}

static void select_two_sided_color(struct glspv_shader *shader, struct glspv_variable *color,
                                   const char *back_name)
{
    struct glspv_variable *front = glspv_replace_with_temporary(shader, color);
    struct glspv_variable *back =
        glspv_add_global(shader, back_name, front->type, GLSPV_STORAGE_INPUT);
    back->qualifiers = front->qualifiers;
    struct glspv_node *facing_color = glspv_make_ternary(
        shader,
        glspv_use_builtin_input(shader, "gl_FrontFacing", GLSPV_BUILTIN_FRONT_FACING, GLSPV_BOOL),
        glspv_make_variable_ref(shader, front), glspv_make_variable_ref(shader, back));
    glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, color),
                     glspv_make_ternary(shader,
                                        glspv_make_state_flag(shader, GLSPV_GL_TWO_SIDED_COLOR),
                                        facing_color, glspv_make_variable_ref(shader, front)));
}

static void lower_colors(struct glspv_shader *shader)
{
    const struct glspv_gl_options *gl = &shader->ctx->gl;
    for (size_t i = 0; i < GLSPV_COUNT(colors); i++) {
        struct glspv_variable *color =
            glspv_find_global(shader, colors[i].name, GLSPV_STORAGE_INPUT);
        if (color && gl->flat_color && !(color->qualifiers.flags & GLSPV_NOPERSPECTIVE))
            color->qualifiers.flags |= GLSPV_FLAT;
        if (!color || !gl->two_sided_color)
            continue;
        if (glspv_get_usage(shader, color)->interpolated)
            glspv_raise_error(
                shader->ctx, &color->loc,
                "two-sided color cannot be combined with interpolating '%s' explicitly",
                color->name);
        select_two_sided_color(shader, color, colors[i].back);
    }
}

static struct glspv_variable *get_input_attachment(struct glspv_shader *shader,
                                                   enum glspv_scalar scalar, uint32_t location)
{
    const char *name = glspv_format_string(shader->ctx, "glspv_attachment_%u", location);
    struct glspv_variable *variable = glspv_find_global(shader, name, GLSPV_STORAGE_UNIFORM);
    if (variable)
        return variable;
    struct glspv_type *type = GLSPV_NEW(shader->ctx, struct glspv_type, 1);
    type->kind = GLSPV_TYPE_IMAGE;
    type->scalar = scalar;
    type->image = (struct glspv_image){.kind = GLSPV_IMAGE_SUBPASS,
                                       .dim = GLSPV_DIM_SUBPASS,
                                       .multisampled = shader->ctx->gl.multisampled_fetch};
    variable = glspv_add_global(shader, name, type, GLSPV_STORAGE_UNIFORM);
    variable->qualifiers.attachment = (int32_t)location;
    return variable;
}

struct glspv_node *glspv_make_framebuffer_fetch(struct glspv_shader *shader,
                                                enum glspv_scalar scalar, uint32_t location)
{
    struct glspv_node *operands[2] = {
        glspv_make_variable_ref(shader, get_input_attachment(shader, scalar, location))};
    if (shader->ctx->gl.multisampled_fetch)
        operands[1] =
            glspv_use_builtin_input(shader, "gl_SampleID", GLSPV_BUILTIN_SAMPLE_ID, GLSPV_INT);
    return glspv_make_operation(shader, GLSPV_OP_SUBPASS_LOAD, glspv_get_vector_type(scalar, 4),
                                operands, operands[1] ? 2 : 1);
}

// Loads `target`, a color or an array of colors, from the input attachments starting at `location`.
static void fetch_color(struct glspv_shader *shader, struct glspv_node *target, uint32_t location,
                        uint32_t component)
{
    const struct glspv_type *type = target->type;
    if (type->kind == GLSPV_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->count && i < MAX_DRAW_BUFFERS; i++)
            fetch_color(
                shader,
                glspv_make_element_access(shader, glspv_clone_node(shader, target, nullptr), i),
                location + i, component);
        return;
    }
    enum glspv_scalar scalar = glspv_is_float(type->scalar)    ? GLSPV_FLOAT
                               : glspv_is_signed(type->scalar) ? GLSPV_INT
                                                               : GLSPV_UINT;
    struct glspv_node *texel = glspv_make_framebuffer_fetch(shader, scalar, location);
    glspv_add_assign(
        shader, &shader->prologue, target,
        GLSPV_MAKE_CONSTRUCTOR(shader, type,
                               glspv_make_component_range(shader, texel, component, type->count)));
}

// GL_ARM_shader_framebuffer_fetch_depth_stencil. A view of the stencil aspect has unsigned texels.
static void fetch_depth_or_stencil(struct glspv_shader *shader, const char *name,
                                   enum glspv_scalar scalar, uint32_t attachment)
{
    struct glspv_variable *input = glspv_find_global(shader, name, GLSPV_STORAGE_INPUT);
    if (!input)
        return;
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.attachment == (int32_t)attachment &&
            !glspv_is_pixel_local(variable->type))
            glspv_raise_error(
                shader->ctx, &input->loc,
                "'%s' and the color at location %u would be fetched from the same input attachment",
                name, attachment);
    glspv_make_variable_private(shader, input);
    struct glspv_node *texel = glspv_make_framebuffer_fetch(shader, scalar, attachment);
    glspv_add_assign(
        shader, &shader->prologue, glspv_make_variable_ref(shader, input),
        GLSPV_MAKE_CONSTRUCTOR(shader, input->type, glspv_make_element_access(shader, texel, 0)));
}

static void fetch_framebuffer(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (qualifiers->storage == GLSPV_STORAGE_OUTPUT && qualifiers->flags & GLSPV_IN) {
            qualifiers->flags &= ~(uint32_t)(GLSPV_IN | GLSPV_OUT);
            fetch_color(shader, glspv_make_variable_ref(shader, variable),
                        (uint32_t)qualifiers->location,
                        glspv_get_value_or_zero(qualifiers->component));
        } else if (qualifiers->storage == GLSPV_STORAGE_INPUT &&
                   (strcmp(variable->name, "gl_LastFragData") == 0 ||
                    strcmp(variable->name, "gl_LastFragColorARM") == 0)) {
            glspv_make_variable_private(shader, variable);
            fetch_color(shader, glspv_make_variable_ref(shader, variable), 0, 0);
        }
    }
}

// Returns the alpha of draw buffer 0's color, or NULL if it has none or is an integer.
static struct glspv_node *find_first_alpha(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        const struct glspv_type *type = glspv_get_innermost_type(variable->type);
        uint32_t first = glspv_get_value_or_zero(qualifiers->component);
        if (qualifiers->storage != GLSPV_STORAGE_OUTPUT || qualifiers->location != 0 ||
            qualifiers->index > 0 || type->scalar != GLSPV_FLOAT || first + type->count != 4)
            continue;
        struct glspv_node *color = glspv_make_variable_ref(shader, variable);
        while (color->type->kind == GLSPV_TYPE_ARRAY)
            color = glspv_make_element_access(shader, color, 0);
        return type->count == 1 ? color : glspv_make_element_access(shader, color, type->count - 1);
    }
    return nullptr;
}

// A glspv_gl_compare has one bit each for less, equal and greater, set if that result passes. So
// the test is:
//
//     bit = alpha < reference ? LESS : alpha == reference ? EQUAL : GREATER;
//     if ((bit & alpha_function) == 0) discard;
static void test_alpha(struct glspv_shader *shader)
{
    static const enum glspv_op relations[] = {GLSPV_OP_EQUAL, GLSPV_OP_LESS};
    static const enum glspv_gl_compare bits[] = {GLSPV_GL_EQUAL, GLSPV_GL_LESS};
    struct glspv_node *written = find_first_alpha(shader);
    if (!written)
        return;
    struct glspv_variable *alpha = glspv_add_temporary(
        shader, &shader->epilogue,
        GLSPV_MAKE_OPERATION(shader, GLSPV_OP_CLAMP, written->type, written,
                             glspv_make_float(shader, 0), glspv_make_float(shader, 1)));
    struct glspv_node *bit = glspv_make_uint(shader, GLSPV_GL_GREATER);
    for (size_t i = 0; i < GLSPV_COUNT(relations); i++) {
        struct glspv_node *condition =
            glspv_make_binary(shader, glspv_make_variable_ref(shader, alpha), relations[i],
                              GLSPV_STATE_MEMBER(shader, alpha_reference));
        bit = glspv_make_ternary(shader, condition, glspv_make_uint(shader, bits[i]), bit);
    }
    bit = glspv_make_binary(shader, bit, GLSPV_OP_BITWISE_AND,
                            GLSPV_STATE_MEMBER(shader, alpha_function));
    struct glspv_node *fails =
        glspv_make_binary(shader, bit, GLSPV_OP_EQUAL, glspv_make_uint(shader, 0));
    struct glspv_node *discard =
        glspv_make_node(shader, GLSPV_NODE_DISCARD, glspv_get_void_type(), nullptr, 0);
    GLSPV_PUSH(
        shader->ctx, shader->epilogue,
        GLSPV_MAKE_NODE(shader, GLSPV_NODE_IF, glspv_get_void_type(), fails, discard, nullptr));
}

// A shader that writes gl_FragColor writes no declared output (GLSL 4.60, 7.1.7), so those that
// would overlap the broadcast leave the interface.
static void remove_overlapped_outputs(struct glspv_shader *shader,
                                      const struct glspv_variable *color, uint32_t location_count)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        const struct glspv_qualifiers *qualifiers = &variable->qualifiers;
        if (variable != color && qualifiers->storage == GLSPV_STORAGE_OUTPUT &&
            qualifiers->index <= 0 && (uint32_t)qualifiers->location < location_count)
            glspv_make_variable_private(shader, variable);
    }
}

static void broadcast_color(struct glspv_shader *shader)
{
    struct glspv_variable *color = glspv_find_global(shader, "gl_FragColor", GLSPV_STORAGE_OUTPUT);
    uint32_t count = shader->ctx->gl.frag_color_count;
    if (count > MAX_DRAW_BUFFERS)
        glspv_fail_with_status(
            shader->ctx, GLSPV_ERROR_OPTIONS,
            "gl_FragColor can be broadcast to at most %d locations, but frag_color_count is %u",
            MAX_DRAW_BUFFERS, count);
    if (color)
        remove_overlapped_outputs(shader, color, count);
    for (uint32_t i = 1; color && i < count; i++) {
        struct glspv_variable *copy =
            glspv_add_global(shader, glspv_format_string(shader->ctx, "glspv_color_%u", i),
                             color->type, GLSPV_STORAGE_OUTPUT);
        copy->qualifiers = color->qualifiers;
        copy->qualifiers.location = (int32_t)i;
        glspv_add_assign(shader, &shader->epilogue, glspv_make_variable_ref(shader, copy),
                         glspv_make_variable_ref(shader, color));
    }
}

static enum glspv_visit_action find_write(void *variable, const struct glspv_node *node)
{
    for (uint32_t i = 0; i < node->child_count; i++)
        if (glspv_writes_operand(node, i) && glspv_get_root_variable(node->children[i]) == variable)
            return GLSPV_VISIT_STOP;
    return GLSPV_VISIT_CHILDREN;
}

// GL clamps the depth that a shader writes (OpenGL 4.6, 15.2.3). In Vulkan a depth outside 0..1 is
// undefined. A shader that only reads gl_FragDepth keeps the interpolated depth.
static void clamp_depth(struct glspv_shader *shader)
{
    struct glspv_variable *depth =
        glspv_find_builtin(shader, GLSPV_BUILTIN_FRAG_DEPTH, GLSPV_STORAGE_OUTPUT);
    if (!depth)
        return;
    if (!glspv_visit_shader(shader, find_write, depth)) {
        glspv_make_variable_private(shader, depth);
        return;
    }
    glspv_add_assign(shader, &shader->epilogue,
                     glspv_make_variable_ref(shader, glspv_replace_with_temporary(shader, depth)),
                     GLSPV_MAKE_OPERATION(shader, GLSPV_OP_CLAMP, depth->type,
                                          glspv_make_variable_ref(shader, depth),
                                          glspv_make_float(shader, 0),
                                          glspv_make_float(shader, 1)));
}

void glspv_lower_fragment(struct glspv_shader *shader)
{
    clamp_depth(shader);
    convert_coordinates(shader);
    lower_colors(shader);
    fetch_framebuffer(shader);
    fetch_depth_or_stencil(shader, "gl_LastFragDepthARM", GLSPV_FLOAT, GLSPV_GL_DEPTH_ATTACHMENT);
    fetch_depth_or_stencil(shader, "gl_LastFragStencilARM", GLSPV_UINT,
                           GLSPV_GL_STENCIL_ATTACHMENT);
    glspv_lower_pixel_local_storage(shader);
    if (shader->ctx->gl.alpha_test)
        test_alpha(shader);
    if (shader->unit->blend_equations && !shader->ctx->gl.native_blend)
        glspv_blend_color(shader);
    broadcast_color(shader);
}
