// GL's conventions before rasterization: vertex and instance ids, and the conversion of the last
// stage's outputs.
#include "gl/passes.h"
#include "gl/state.h"

enum { MAX_CLIP_AND_CULL_DISTANCES = 8 }; // the minimum that both GL and Vulkan guarantee

static const char *const clamped_colors[] = {
    "gl_FrontColor",
    "gl_BackColor",
    "gl_FrontSecondaryColor",
    "gl_BackSecondaryColor",
};

static void add_id_offset(struct glspv_shader *shader, struct glspv_variable *id,
                          size_t state_offset)
{
    struct glspv_node *interface_value =
        glspv_make_variable_ref(shader, glspv_replace_with_temporary(shader, id));
    glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, id),
                     glspv_make_binary(shader, interface_value, GLSPV_OP_ADD,
                                       glspv_make_state_member(shader, state_offset)));
}

// In a draw without indices gl_BaseVertex is 0 in GL, but the first vertex in Vulkan:
//
//     gl_BaseVertex   ->   indexed ? gl_BaseVertex : 0
static void convert_base_vertex(struct glspv_shader *shader, struct glspv_variable *base)
{
    struct glspv_node *interface_value =
        glspv_make_variable_ref(shader, glspv_replace_with_temporary(shader, base));
    glspv_add_assign(shader, &shader->prologue, glspv_make_variable_ref(shader, base),
                     glspv_make_ternary(shader,
                                        glspv_make_state_flag(shader, GLSPV_GL_INDEXED_DRAW),
                                        interface_value, glspv_make_int(shader, 0)));
}

void glspv_lower_vertex_ids(struct glspv_shader *shader)
{
    for (uint32_t i = 0, count = shader->unit->globals.count; i < count; i++) {
        struct glspv_variable *variable = shader->unit->globals.items[i];
        enum glspv_builtin *builtin = &variable->qualifiers.builtin;
        bool needs_conversion = shader->ctx->gl.draw_ids && glspv_get_usage(shader, variable)->used;
        if (*builtin == GLSPV_BUILTIN_VERTEX_ID) {
            *builtin = GLSPV_BUILTIN_VERTEX_INDEX;
            if (needs_conversion)
                add_id_offset(shader, variable, offsetof(struct glspv_gl_state, vertex_id_offset));
        } else if (*builtin == GLSPV_BUILTIN_INSTANCE_ID) {
            *builtin = GLSPV_BUILTIN_INSTANCE_INDEX;
            if (needs_conversion)
                add_id_offset(shader, variable,
                              offsetof(struct glspv_gl_state, instance_id_offset));
        } else if (*builtin == GLSPV_BUILTIN_BASE_VERTEX && needs_conversion) {
            convert_base_vertex(shader, variable);
        }
    }
}

static bool needs_output_conversion(const struct glspv_shader *shader,
                                    const struct glspv_variable *output)
{
    const struct glspv_gl_options *gl = &shader->ctx->gl;
    switch (output->qualifiers.builtin) {
    case GLSPV_BUILTIN_POSITION:
        return gl->remap_depth || glspv_transforms_surface(shader) || shader->ctx->options.invert_y;
    case GLSPV_BUILTIN_POINT_SIZE:
        return gl->point_size;
    case GLSPV_BUILTIN_CLIP_DISTANCE:
        return gl->clip_mask;
    default:
        return false;
    }
}

void glspv_mark_outputs_modified_by_epilogue(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (needs_output_conversion(shader, variable))
            glspv_get_usage(shader, variable)->modified_by_epilogue = true;
}

// Returns the variable that receives the converted value of `output`. Shaders rely on a geometry
// stage's outputs keeping their values between vertices, so there the source uses a separate
// variable.
static struct glspv_variable *get_output_destination(struct glspv_shader *shader,
                                                     struct glspv_variable *output)
{
    return shader->stage == GLSPV_STAGE_GEOMETRY ? glspv_replace_with_temporary(shader, output)
                                                 : output;
}

static struct glspv_variable *add_builtin_output(struct glspv_shader *shader, const char *name,
                                                 enum glspv_builtin builtin,
                                                 const struct glspv_type *type)
{
    struct glspv_variable *output = glspv_add_global(shader, name, type, GLSPV_STORAGE_OUTPUT);
    output->qualifiers.builtin = builtin;
    return output;
}

// gl_ClipDistance[plane] = enabled ? value : 0.0, since a distance of 0 clips nothing.
static void set_clip_distance(struct glspv_shader *shader, struct glspv_variable *distances,
                              uint32_t plane, struct glspv_node *value)
{
    struct glspv_node *enabled =
        glspv_make_bit_test(shader, GLSPV_STATE_MEMBER(shader, clip_mask), 1U << plane);
    glspv_add_assign(
        shader, &shader->epilogue,
        glspv_make_element_access(shader, glspv_make_variable_ref(shader, distances), plane),
        glspv_make_ternary(shader, enabled, value, glspv_make_float(shader, 0)));
}

static void clip_by_planes(struct glspv_shader *shader, struct glspv_variable *vertex)
{
    const struct glspv_type *float_type = glspv_get_scalar_type(GLSPV_FLOAT);
    struct glspv_variable *planes = glspv_get_builtin_uniform(
        shader, "gl_ClipPlane",
        glspv_create_array_type(shader->ctx, vertex->type, MAX_CLIP_AND_CULL_DISTANCES));
    const struct glspv_variable *cull =
        glspv_find_builtin(shader, GLSPV_BUILTIN_CULL_DISTANCE, GLSPV_STORAGE_OUTPUT);
    uint32_t cull_distance_count = cull ? cull->type->count : 0;
    if (cull_distance_count >= MAX_CLIP_AND_CULL_DISTANCES)
        return;
    uint32_t count = MAX_CLIP_AND_CULL_DISTANCES - cull_distance_count;
    count = planes->type->count < count ? planes->type->count : count;

    struct glspv_variable *distances =
        add_builtin_output(shader, "gl_ClipDistance", GLSPV_BUILTIN_CLIP_DISTANCE,
                           glspv_create_array_type(shader->ctx, float_type, count));
    for (uint32_t i = 0; i < count; i++)
        set_clip_distance(
            shader, distances, i,
            GLSPV_MAKE_OPERATION(
                shader, GLSPV_OP_DOT, float_type, glspv_make_variable_ref(shader, vertex),
                glspv_make_element_access(shader, glspv_make_variable_ref(shader, planes), i)));
}

static void apply_clip_mask(struct glspv_shader *shader, struct glspv_variable *position)
{
    struct glspv_variable *distances =
        glspv_find_builtin(shader, GLSPV_BUILTIN_CLIP_DISTANCE, GLSPV_STORAGE_OUTPUT);
    struct glspv_variable *vertex =
        glspv_find_global(shader, "gl_ClipVertex", GLSPV_STORAGE_OUTPUT);
    if (distances) {
        struct glspv_variable *output = get_output_destination(shader, distances);
        for (uint32_t i = 0; i < distances->type->count && i < 32; i++)
            set_clip_distance(
                shader, output, i,
                glspv_make_element_access(shader, glspv_make_variable_ref(shader, distances), i));
    } else if (vertex) {
        clip_by_planes(shader, vertex);
    } else if (position && shader->ctx->gl.clip_position) {
        clip_by_planes(shader, position);
    }
}

// Only the vertex stage may write gl_PointSize without a device feature, so other stages write a
// default only if they output points.
static void clamp_point_size(struct glspv_shader *shader)
{
    const struct glspv_type *float_type = glspv_get_scalar_type(GLSPV_FLOAT);
    const struct glspv_unit *unit = shader->unit;
    struct glspv_variable *size =
        glspv_find_builtin(shader, GLSPV_BUILTIN_POINT_SIZE, GLSPV_STORAGE_OUTPUT);
    if (!size && shader->stage != GLSPV_STAGE_VERTEX && !unit->modes[GLSPV_MODE_POINT_MODE] &&
        !(shader->stage == GLSPV_STAGE_GEOMETRY &&
          unit->output_primitive == GLSPV_PRIMITIVE_POINTS))
        return;

    struct glspv_node *value = GLSPV_STATE_MEMBER(shader, point_size);
    if (size) {
        value = glspv_make_ternary(shader, glspv_make_state_flag(shader, GLSPV_GL_FIXED_POINT_SIZE),
                                   value, glspv_make_variable_ref(shader, size));
        size = get_output_destination(shader, size);
    } else {
        size = add_builtin_output(shader, "gl_PointSize", GLSPV_BUILTIN_POINT_SIZE, float_type);
    }
    glspv_add_assign(
        shader, &shader->epilogue, glspv_make_variable_ref(shader, size),
        GLSPV_MAKE_OPERATION(
            shader, GLSPV_OP_CLAMP, float_type, value,
            glspv_make_element_access(shader, GLSPV_STATE_MEMBER(shader, point_size_range), 0),
            glspv_make_element_access(shader, GLSPV_STATE_MEMBER(shader, point_size_range), 1)));
}

static void clamp_color(struct glspv_shader *shader, struct glspv_variable *color)
{
    const struct glspv_type *type = color->type;
    struct glspv_node *clamped = GLSPV_MAKE_OPERATION(
        shader, GLSPV_OP_CLAMP, type, glspv_make_variable_ref(shader, color),
        glspv_make_zero(shader, type), glspv_make_float_splat(shader, type, 1));
    struct glspv_node *value =
        glspv_make_ternary(shader, glspv_make_state_flag(shader, GLSPV_GL_CLAMP_VERTEX_COLOR),
                           clamped, glspv_make_variable_ref(shader, color));
    glspv_add_assign(shader, &shader->epilogue,
                     glspv_make_variable_ref(shader, get_output_destination(shader, color)), value);
}

// z = (z + w) / 2
static struct glspv_node *make_remapped_depth(struct glspv_shader *shader,
                                              struct glspv_variable *position)
{
    struct glspv_node *sum =
        glspv_make_binary(shader, glspv_make_variable_components(shader, position, 2, 1),
                          GLSPV_OP_ADD, glspv_make_variable_components(shader, position, 3, 1));
    return glspv_make_ternary(
        shader, glspv_make_state_flag(shader, GLSPV_GL_DEPTH_ZERO_TO_ONE),
        glspv_make_variable_components(shader, position, 2, 1),
        glspv_make_binary(shader, sum, GLSPV_OP_MULTIPLY, glspv_make_float(shader, 0.5)));
}

static void convert_position(struct glspv_shader *shader, struct glspv_variable *position)
{
    glspv_node_list *statements = &shader->epilogue;
    struct glspv_variable *value =
        glspv_add_temporary(shader, statements, glspv_make_variable_ref(shader, position));
    if (shader->ctx->options.invert_y)
        glspv_add_assign(shader, statements, glspv_make_variable_components(shader, value, 1, 1),
                         GLSPV_MAKE_OPERATION(shader, GLSPV_OP_NEGATE, value->type->element,
                                              glspv_make_variable_components(shader, value, 1, 1)));
    if (glspv_transforms_surface(shader))
        glspv_add_assign(shader, statements, glspv_make_variable_components(shader, value, 0, 2),
                         glspv_transform_to_surface(
                             shader, glspv_make_variable_components(shader, value, 0, 2)));
    if (shader->ctx->gl.remap_depth)
        glspv_add_assign(shader, statements, glspv_make_variable_components(shader, value, 2, 1),
                         make_remapped_depth(shader, value));
    glspv_add_assign(shader, statements,
                     glspv_make_variable_ref(shader, get_output_destination(shader, position)),
                     glspv_make_variable_ref(shader, value));
}

void glspv_convert_outputs_to_vulkan(struct glspv_shader *shader)
{
    const struct glspv_gl_options *gl = &shader->ctx->gl;
    struct glspv_variable *position =
        glspv_find_builtin(shader, GLSPV_BUILTIN_POSITION, GLSPV_STORAGE_OUTPUT);
    if (gl->clip_mask)
        apply_clip_mask(shader, position);
    if (gl->point_size)
        clamp_point_size(shader);
    for (size_t i = 0; gl->clamp_vertex_color && i < GLSPV_COUNT(clamped_colors); i++) {
        struct glspv_variable *color =
            glspv_find_global(shader, clamped_colors[i], GLSPV_STORAGE_OUTPUT);
        if (color)
            clamp_color(shader, color);
    }
    if (position && needs_output_conversion(shader, position))
        convert_position(shader, position);
}
