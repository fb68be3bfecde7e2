// The pass sequence for each kind of compilation. Inputs and outputs are lowered before uniforms,
// since the code generated for them may use uniforms.
#include "api/lower.h"

#include "api/strict.h"
#include "frontend/frontend.h"
#include "gl/gl.h"
#include "link/link.h"

#include <assert.h>

static void add_stages(struct glspv_program *program, const struct glspv_stages *stages)
{
    for (uint32_t i = 0; i < stages->count; i++)
        glspv_create_shader(program, stages->units[i]);
}

static void wrap_entry_points(struct glspv_program *program)
{
    for (uint32_t i = 0; i < program->shader_count; i++)
        glspv_insert_prologue_and_epilogue(program->shaders[i]);
}

static void collect_units(struct glspv_stages *stages, const struct glspv_program *program)
{
    stages->count = program->shader_count;
    for (uint32_t i = 0; i < program->shader_count; i++) {
        glspv_sweep_globals(program->shaders[i]);
        stages->units[i] = program->shaders[i]->unit;
    }
}

// GL source is always linked, even if it has a single stage.
static void link_gl_program(struct glspv_program *program, struct glspv_stages *stages)
{
    add_stages(program, stages);
    glspv_check_strict_declarations(program, stages->linked);
    if (glspv_gl_uses_handles(program)) {
        glspv_gather_uniforms(program, GLSPV_MATCH_AS_GL); // compares the types as declared
        glspv_gl_convert_handles(program);
    }
    glspv_gl_prepare_interface(program);
    glspv_assign_external_locations(program);
    glspv_capture_outputs(program);
    glspv_link_subroutines(program);
    glspv_check_strict_limits(program);
    glspv_gl_apply_conventions(program);
    glspv_link_varyings(program, GLSPV_MATCH_AS_GL);
    glspv_gl_add_passthrough_control(program);
    wrap_entry_points(program);

    program->declared = glspv_gather_uniforms(program, GLSPV_MATCH_AS_GL);
    if (program->ctx->options.reflect)
        glspv_assign_active_uniform_locations(program);
    else
        glspv_check_uniform_locations(program);
    glspv_gl_rewrite_uniforms(program);
    program->bound = glspv_gather_uniforms(program, GLSPV_MATCH_AS_GL);
    glspv_gl_emulate_float_image_atomics(program);
    glspv_bind_uniforms(program);
    collect_units(stages, program);
}

// Links source written for the target's rules or for the relaxed Vulkan rules.
static void link_native_program(struct glspv_program *program, struct glspv_stages *stages)
{
    const struct glspv_options *options = &program->ctx->options;
    for (uint32_t i = 0; i < stages->count; i++)
        glspv_apply_default_sets(stages->units[i]);
    add_stages(program, stages);
    glspv_gl_prepare_inversion(program);
    glspv_analyze_usage(program);
    glspv_assign_external_locations(program);
    glspv_capture_outputs(program);
    glspv_gl_invert_y(program);
    glspv_link_varyings(program, GLSPV_MATCH_AS_VULKAN);
    wrap_entry_points(program);

    if (options->dialect == GLSPV_DIALECT_RELAXED)
        glspv_merge_default_blocks(program);
    program->declared = program->bound = glspv_gather_uniforms(program, GLSPV_MATCH_AS_VULKAN);
    if (options->target == GLSPV_TARGET_OPENGL)
        glspv_assign_uniform_locations(program);
    glspv_bind_uniforms(program);
    collect_units(stages, program);
}

static void invert_single_stage_y(struct glspv_program *program, struct glspv_stages *stages)
{
    add_stages(program, stages);
    glspv_gl_prepare_inversion(program);
    glspv_analyze_usage(program);
    glspv_capture_qualified_outputs(program);
    glspv_gl_invert_y(program);
    wrap_entry_points(program);
    program->declared = program->bound = glspv_gather_uniforms(program, GLSPV_MATCH_AS_VULKAN);
    collect_units(stages, program);
}

// Collects the information that reflection requires, without modifying the tree.
static void analyze_single_stage(struct glspv_program *program, const struct glspv_stages *stages)
{
    add_stages(program, stages);
    glspv_analyze_usage(program);
    glspv_list_captures(program);
    program->declared = program->bound = glspv_gather_uniforms(program, GLSPV_MATCH_AS_VULKAN);
}

// Assigns locations and bindings as glslc does. Uniforms are collected before unbound uniforms get
// binding 0, so that reflection can distinguish them from uniforms with an explicit binding 0.
static void assign_single_stage_layout(struct glspv_program *program, struct glspv_stages *stages)
{
    assert(stages->count == 1);
    glspv_assign_glslc_locations_and_bindings(stages->units[0]);
    if (program->ctx->options.invert_y)
        invert_single_stage_y(program, stages);
    else if (program->ctx->options.reflect)
        analyze_single_stage(program, stages);
    glspv_default_bindings_to_zero(stages->units[0]);
}

struct glspv_program *glspv_lower_stages(struct glspv_context *ctx, struct glspv_stages *stages)
{
    struct glspv_program *program = GLSPV_NEW(ctx, struct glspv_program, 1);
    program->ctx = ctx;
    for (uint32_t i = 0; i < stages->count; i++)
        glspv_apply_uniform_locations(stages->units[i]);
    for (uint32_t i = 0; ctx->options.dialect == GLSPV_DIALECT_RELAXED && i < stages->count; i++)
        glspv_gl_split_relaxed_structs(stages->units[i]);
    if (ctx->options.dialect == GLSPV_DIALECT_GL)
        link_gl_program(program, stages);
    else if (stages->linked)
        link_native_program(program, stages);
    else
        assign_single_stage_layout(program, stages);
    return program;
}

void glspv_finish_lowering(struct glspv_program *program, const struct glspv_stages *stages)
{
    if (program->ctx->options.dialect == GLSPV_DIALECT_GL) {
        glspv_gl_ignore_precision(program);
        glspv_gl_emulate_doubles(program, glspv_parse_library);
    }
    for (uint32_t i = 0; i < stages->count; i++)
        glspv_rename_default_blocks(stages->units[i]);
}
