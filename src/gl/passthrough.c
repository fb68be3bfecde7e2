// The tessellation control stage that Vulkan requires and GL does not. It copies each of the
// evaluation stage's inputs from the vertex stage, and reads its tessellation levels from uniforms.
#include "gl/gl.h"
#include "gl/passes.h"

enum { DEFAULT_PATCH_VERTICES = 3, MAX_PATCH_VERTICES = 32 };

struct control {
    struct glspv_shader *shader;
    struct glspv_variable *invocation;
    glspv_node_list body;
};

static struct glspv_variable *declare_matching_array(struct glspv_shader *shader, const char *name,
                                                     const struct glspv_variable *model,
                                                     enum glspv_storage storage, uint32_t vertices)
{
    struct glspv_variable *variable = glspv_add_global(
        shader, name, glspv_create_array_type(shader->ctx, model->type->element, vertices),
        storage);
    variable->qualifiers = model->qualifiers;
    variable->qualifiers.storage = storage;
    variable->loc = model->loc;
    return variable;
}

static struct glspv_node *make_own_vertex_access(const struct control *control,
                                                 struct glspv_variable *array)
{
    return glspv_make_index(control->shader, glspv_make_variable_ref(control->shader, array),
                            glspv_make_variable_ref(control->shader, control->invocation));
}

static void forward_varying(struct control *control, const struct glspv_variable *evaluation_input,
                            const struct glspv_usage *usage)
{
    struct glspv_shader *shader = control->shader;
    bool builtin = glspv_is_builtin(evaluation_input);
    struct glspv_variable *input = declare_matching_array(
        shader, evaluation_input->name, evaluation_input, GLSPV_STORAGE_INPUT, MAX_PATCH_VERTICES);
    struct glspv_variable *output = declare_matching_array(
        shader, builtin ? "gl_out" : evaluation_input->name, evaluation_input, GLSPV_STORAGE_OUTPUT,
        (uint32_t)shader->unit->vertices);
    glspv_get_usage(shader, input)->link_name = usage->link_name;
    glspv_get_usage(shader, output)->link_name = usage->link_name;
    if (!builtin) {
        glspv_add_assign(shader, &control->body, make_own_vertex_access(control, output),
                         make_own_vertex_access(control, input));
        return;
    }
    for (uint32_t i = 0; i < 32; i++)
        if (usage->member_mask >> i & 1)
            glspv_add_assign(
                shader, &control->body,
                glspv_make_element_access(shader, make_own_vertex_access(control, output), i),
                glspv_make_element_access(shader, make_own_vertex_access(control, input), i));
}

static void set_tessellation_levels(struct control *control, enum glspv_builtin builtin,
                                    const char *side, uint32_t count)
{
    struct glspv_shader *shader = control->shader;
    struct glspv_context *ctx = shader->ctx;
    const struct glspv_type *type =
        glspv_create_array_type(ctx, glspv_get_scalar_type(GLSPV_FLOAT), count);
    struct glspv_variable *levels = glspv_add_global(
        shader, glspv_format_string(ctx, "gl_TessLevel%s", side), type, GLSPV_STORAGE_OUTPUT);
    struct glspv_variable *defaults = glspv_get_builtin_uniform(
        shader, glspv_format_string(ctx, "gl_DefaultTessLevel%s", side), type);
    levels->qualifiers.builtin = builtin;
    levels->qualifiers.flags = GLSPV_PATCH;
    defaults->initializer = glspv_make_float_splat(shader, type, 1);
    for (uint32_t i = 0; i < count; i++)
        glspv_add_assign(
            shader, &control->body,
            glspv_make_element_access(shader, glspv_make_variable_ref(shader, levels), i),
            glspv_make_element_access(shader, glspv_make_variable_ref(shader, defaults), i));
}

static void insert_control_stage(struct glspv_program *program, struct glspv_shader *evaluation)
{
    uint32_t vertices = program->ctx->link.patch_vertices;
    if (vertices > MAX_PATCH_VERTICES)
        glspv_fail_with_status(program->ctx, GLSPV_ERROR_OPTIONS,
                               "a patch has at most %d vertices, but patch_vertices is %u",
                               MAX_PATCH_VERTICES, vertices);

    struct glspv_unit *unit = glspv_create_unit(program->ctx, GLSPV_STAGE_TESS_CONTROL);
    unit->version = evaluation->unit->version;
    unit->profile = evaluation->unit->profile;
    unit->vertices = vertices ? (int32_t)vertices : DEFAULT_PATCH_VERTICES;
    unit->entry = glspv_create_function(unit, "main", glspv_get_void_type(), 0);

    struct control control = {.shader = glspv_create_shader(program, unit)};
    control.invocation = glspv_add_global(control.shader, "gl_InvocationID",
                                          glspv_get_scalar_type(GLSPV_INT), GLSPV_STORAGE_INPUT);
    control.invocation->qualifiers.builtin = GLSPV_BUILTIN_INVOCATION_ID;
    GLSPV_FOR_EACH (variable, evaluation->unit->globals) {
        const struct glspv_usage *usage = glspv_get_usage(evaluation, variable);
        if (usage->used && glspv_is_arrayed_io(evaluation->stage, &variable->qualifiers))
            forward_varying(&control, variable, usage);
    }
    set_tessellation_levels(&control, GLSPV_BUILTIN_TESS_LEVEL_OUTER, "Outer", 4);
    set_tessellation_levels(&control, GLSPV_BUILTIN_TESS_LEVEL_INNER, "Inner", 2);
    unit->entry->body = glspv_make_block(control.shader, &control.body);
}

void glspv_add_control_stage(struct glspv_program *program)
{
    struct glspv_shader *evaluation = glspv_find_shader(program, GLSPV_STAGE_TESS_EVALUATION);
    if (evaluation && glspv_find_shader(program, GLSPV_STAGE_VERTEX) &&
        !glspv_find_shader(program, GLSPV_STAGE_TESS_CONTROL))
        insert_control_stage(program, evaluation);
}

void glspv_gl_add_passthrough_control(struct glspv_program *program)
{
    struct glspv_shader *first = program->shaders[0];
    program->has_passthrough_control =
        program->ctx->gl.separable && first->stage == GLSPV_STAGE_TESS_EVALUATION;
    if (program->has_passthrough_control)
        insert_control_stage(program, first);
}
