// The order of the passes over GL source.
#include "gl/gl.h"

#include "gl/passes.h"
#include "gl/state.h"

#include <assert.h>

enum { STATE_ALIGNMENT = 16, MAX_STATE_OFFSET = 1 << 16 };

static void check_program(const struct glspv_program *program)
{
    struct glspv_context *ctx = program->ctx;
    if (ctx->gl.state_offset % STATE_ALIGNMENT || ctx->gl.state_offset > MAX_STATE_OFFSET)
        glspv_fail_with_status(
            ctx, GLSPV_ERROR_OPTIONS,
            "the GL state's offset must be a multiple of %d and at most %d, not %u",
            STATE_ALIGNMENT, MAX_STATE_OFFSET, ctx->gl.state_offset);
    if (ctx->gl.descriptor_set > INT32_MAX)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS, "descriptor set %u is out of range",
                               ctx->gl.descriptor_set);
    for (uint32_t i = 0; ctx->gl.separable && i < program->shader_count; i++) {
        enum glspv_stage stage = program->shaders[i]->stage;
        if (stage == GLSPV_STAGE_TASK || stage == GLSPV_STAGE_MESH || stage > GLSPV_STAGE_COMPUTE)
            glspv_raise_error(ctx, nullptr, "a separable program cannot have a %s stage",
                              glspv_stage_name(stage));
    }
    if (program->shader_count > 1 && glspv_find_shader(program, GLSPV_STAGE_COMPUTE))
        glspv_raise_error(ctx, nullptr, "a compute stage cannot be linked with a %s stage",
                          glspv_stage_name(program->shaders[0]->stage));
}

// In GL only an active attribute has a location.
static void drop_unused_attributes(struct glspv_shader *vertex)
{
    GLSPV_FOR_EACH (variable, vertex->unit->globals)
        if (variable->qualifiers.storage == GLSPV_STORAGE_INPUT && !glspv_is_builtin(variable) &&
            !glspv_get_usage(vertex, variable)->used)
            glspv_remove_variable(vertex, variable);
}

void glspv_gl_prepare_interface(struct glspv_program *program)
{
    assert(program->ctx->options.target != GLSPV_TARGET_OPENGL);
    check_program(program);
    for (uint32_t i = 0; i < program->shader_count; i++) {
        glspv_split_blocks(program->shaders[i]);
        glspv_unify_builtins(program->shaders[i]);
        glspv_convert_distances_to_varyings(program->shaders[i]);
    }
    glspv_match_vertex_blocks(program);
    glspv_analyze_usage(program);
    for (uint32_t i = 0; i < program->shader_count; i++) {
        glspv_lower_legacy_builtins(program->shaders[i]);
        if (program->ctx->gl.api >= GLSPV_GL_API_WEBGL1)
            glspv_zero_initialize_variables(program->shaders[i]);
    }
    glspv_add_control_stage(program);

    struct glspv_shader *vertex = glspv_find_shader(program, GLSPV_STAGE_VERTEX);
    struct glspv_shader *last = glspv_find_last_vertex_stage(program);
    if (vertex)
        drop_unused_attributes(vertex);
    if (last)
        glspv_mark_outputs_modified_by_epilogue(last);
}

// Whether a separable program's stage is the last before rasterization is known only at pipeline
// creation:
//
//     layout(constant_id = ...) const bool glspv_last_stage = true;
//     if (glspv_last_stage) { the epilogue }
static void make_epilogue_optional(struct glspv_shader *shader)
{
    struct glspv_variable *is_last = glspv_add_global(
        shader, "glspv_last_stage", glspv_get_scalar_type(GLSPV_BOOL), GLSPV_STORAGE_CONSTANT);
    static const uint64_t true_bits = 1;
    is_last->qualifiers.constant_id = GLSPV_GL_LAST_STAGE_ID;
    is_last->initializer = glspv_make_zero(shader, is_last->type);
    is_last->initializer->scalars = &true_bits;
    struct glspv_node *statements = glspv_make_block(shader, &shader->epilogue);
    shader->epilogue = (glspv_node_list){};
    GLSPV_PUSH(shader->ctx, shader->epilogue,
               GLSPV_MAKE_NODE(shader, GLSPV_NODE_IF, glspv_get_void_type(),
                               glspv_make_variable_ref(shader, is_last), statements, nullptr));
}

// These apply to the inputs and colors that the other conventions add, so they come last.
static void apply_final_fragment_options(struct glspv_shader *fragment)
{
    const struct glspv_gl_options *gl = &fragment->ctx->gl;
    if (gl->line_stipple)
        glspv_stipple_fragments(fragment);
    if (gl->sample_shading)
        glspv_force_sample_shading(fragment);
    if (gl->dither)
        glspv_dither_outputs(fragment);
    if (gl->widen_outputs)
        glspv_widen_outputs(fragment);
}

void glspv_gl_apply_conventions(struct glspv_program *program)
{
    const struct glspv_gl_options *gl = &program->ctx->gl;
    struct glspv_shader *vertex = glspv_find_shader(program, GLSPV_STAGE_VERTEX);
    struct glspv_shader *last = glspv_find_last_vertex_stage(program);
    struct glspv_shader *fragment = glspv_find_shader(program, GLSPV_STAGE_FRAGMENT);
    if (last && gl->line_stipple)
        glspv_output_line_position(last);
    if (last)
        glspv_convert_outputs_to_vulkan(last);
    if (vertex && gl->draw_id_offset)
        glspv_offset_draw_id(vertex);
    if (vertex)
        glspv_lower_vertex_ids(vertex);
    if (last && gl->feedback_storage)
        glspv_store_feedback(last);
    if (last && gl->separable && last->epilogue.count && !fragment &&
        last->stage != GLSPV_STAGE_GEOMETRY)
        make_epilogue_optional(last);
    if (fragment && gl->coord_replace)
        glspv_replace_texture_coordinates(fragment);
    if (fragment)
        glspv_lower_fragment(fragment);
    glspv_emulate_distances(program);
    if (fragment)
        apply_final_fragment_options(fragment);
    for (uint32_t i = 0; i < program->shader_count; i++) {
        glspv_lower_state_uniforms(program->shaders[i]);
        if (gl->sampler_depth_modes)
            glspv_declare_depth_modes(program->shaders[i]);
    }
}

static void drop_unused_uniforms(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals)
        if (variable->qualifiers.storage == GLSPV_STORAGE_UNIFORM &&
            !glspv_is_block(variable->type) && !glspv_get_usage(shader, variable)->used)
            glspv_remove_variable(shader, variable);
}

// In GL, `layout(binding = 2) uniform sampler2D s` specifies a texture unit, and a block may have
// the same binding. `program->declared` keeps those bindings for the application.
static void clear_gl_bindings(struct glspv_shader *shader)
{
    GLSPV_FOR_EACH (variable, shader->unit->globals) {
        if (!glspv_is_descriptor(variable))
            continue;
        variable->qualifiers.set = (int32_t)shader->ctx->gl.descriptor_set;
        variable->qualifiers.binding = variable->qualifiers.location = GLSPV_UNSET;
    }
}

void glspv_gl_rewrite_uniforms(struct glspv_program *program)
{
    assert(program->declared);
    for (uint32_t i = 0; i < program->shader_count; i++) {
        drop_unused_uniforms(program->shaders[i]);
        glspv_flatten_opaque_uniforms(program->shaders[i]);
        glspv_declare_handle_arrays(program->shaders[i]);
        if (program->ctx->gl.sampler_depth_modes)
            glspv_apply_depth_modes(program->shaders[i]);
        glspv_lower_textures(program->shaders[i]);
        if (program->ctx->gl.nonseamless_cube_maps)
            glspv_lower_cube_maps(program->shaders[i]);
    }
    glspv_make_default_block(program);
    for (uint32_t i = 0; i < program->shader_count; i++)
        clear_gl_bindings(program->shaders[i]);
}

static struct glspv_shader *find_inverting_stage(const struct glspv_program *program)
{
    return program->ctx->options.invert_y ? glspv_find_last_vertex_stage(program) : nullptr;
}

void glspv_gl_prepare_inversion(struct glspv_program *program)
{
    struct glspv_shader *shader = find_inverting_stage(program);
    if (!shader)
        return;
    glspv_split_builtin_outputs(shader);
    glspv_unify_builtins(shader);
    glspv_mark_outputs_modified_by_epilogue(shader);
}

void glspv_gl_invert_y(struct glspv_program *program)
{
    struct glspv_shader *shader = find_inverting_stage(program);
    if (shader)
        glspv_convert_outputs_to_vulkan(shader);
}
