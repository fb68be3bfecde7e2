// Converts glslang's binding shifts to the library's binding bases.
#include "glslang_c/objects.h"

static const enum glspv_binding_kind binding_kinds[GLSLANG_KIND_COUNT] = {
    [GLSLANG_KIND_SAMPLER] = GLSPV_BINDING_SAMPLER,
    [GLSLANG_KIND_TEXTURE] = GLSPV_BINDING_TEXTURE,
    [GLSLANG_KIND_IMAGE] = GLSPV_BINDING_IMAGE,
    [GLSLANG_KIND_UNIFORM_BUFFER] = GLSPV_BINDING_UNIFORM_BUFFER,
    [GLSLANG_KIND_STORAGE_BUFFER] = GLSPV_BINDING_STORAGE_BUFFER,
    [GLSLANG_KIND_HLSL_VIEW] = GLSPV_BINDING_UNORDERED_ACCESS,
    [GLSLANG_KIND_COMBINED_SAMPLER] = GLSPV_BINDING_COMBINED_SAMPLER,
    [GLSLANG_KIND_ACCELERATION_STRUCTURE] = GLSPV_BINDING_ACCELERATION_STRUCTURE,
    [GLSLANG_KIND_TENSOR] = GLSPV_BINDING_TENSOR,
};

static void add_bases(struct glslang_program *program, const struct glslang_shader *shader)
{
    // In glslang a kind never uses the shift of another kind, so each one starts with a base of 0.
    for (int kind = 0; kind < GLSLANG_KIND_COUNT; kind++) {
        struct glspv_binding_base base = {shader->stage, binding_kinds[kind], 0};
        glspv_append_buffer_bytes(&program->bases, &base, sizeof base);
    }
    BUFFER_EACH (const struct shift, shift, shader->shifts) {
        if ((unsigned)shift->kind >= GLSLANG_KIND_COUNT)
            continue;
        struct glspv_set_binding_base entry = {
            {shader->stage, binding_kinds[shift->kind], shift->base}, shift->set};
        if (shift->every_set)
            glspv_append_buffer_bytes(&program->bases, &entry.base, sizeof entry.base);
        else
            glspv_append_buffer_bytes(&program->set_bases, &entry, sizeof entry);
    }
}

bool glspv_plan_bindings(struct glslang_program *program)
{
    glspv_free_buffer(&program->bases);
    glspv_free_buffer(&program->set_bases);
    glspv_free_buffer(&program->default_sets);
    program->bindings_per_kind = false;
    for (enum glspv_stage stage = GLSPV_STAGE_VERTEX; (int)stage < STAGE_COUNT; stage++) {
        const struct glslang_shader *shader = glspv_get_first_shader(program, stage);
        if (!shader)
            continue;
        struct glspv_default_set set = {stage, shader->default_set};
        if (shader->has_default_set)
            glspv_append_buffer_bytes(&program->default_sets, &set, sizeof set);
        // OpenGL has a separate binding range per resource kind, which in glslang only the resolver
        // implements.
        bool per_kind = shader->option_bits & GLSLANG_BINDINGS_BY_KIND ||
                        (program->mapped_by_name &&
                         glspv_get_shader_options(shader).target == GLSPV_TARGET_OPENGL);
        program->bindings_per_kind |= per_kind;
        if (per_kind || shader->shifts.size)
            add_bases(program, shader);
    }
    if (program->bases.failed || program->set_bases.failed || program->default_sets.failed)
        return glspv_log_error(&program->log, "out of memory");
    return true;
}
