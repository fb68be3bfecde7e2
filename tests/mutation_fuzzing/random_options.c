#include "random_options.h"

#include "mutate.h"
#include "mutate_program.h"

#include <stdio.h>
#include <string.h>

// A flag, and the value that it gives a bool or 32-bit member of struct random_options.
struct flag {
    const char *text;
    size_t offset, size;
    uint32_t value;
};

#define FLAG(text, member, value)                                                                  \
    {text, offsetof(struct random_options, member), sizeof((struct random_options){}.member), value}

static const struct flag targets[] = {
    FLAG("--target-env=vulkan1.0", base.target, GLSPV_TARGET_VULKAN_1_0),
    FLAG("--target-env=vulkan1.1", base.target, GLSPV_TARGET_VULKAN_1_1),
    FLAG("--target-env=vulkan1.2", base.target, GLSPV_TARGET_VULKAN_1_2),
    FLAG("--target-env=vulkan1.3", base.target, GLSPV_TARGET_VULKAN_1_3),
    FLAG("--target-env=vulkan1.4", base.target, GLSPV_TARGET_VULKAN_1_4),
};

static const struct flag common_flags[] = {
    FLAG("-O", base.optimize, GLSPV_OPTIMIZE_SPEED),
    FLAG("-O", base.optimize, GLSPV_OPTIMIZE_SPEED),
    FLAG("-Os", base.optimize, GLSPV_OPTIMIZE_SIZE),
    FLAG("-g", base.debug, GLSPV_DEBUG_LINES),
    FLAG("-gV", base.debug, GLSPV_DEBUG_FULL),
    FLAG("--strip", base.names, GLSPV_NAMES_STRIP),
    FLAG("--discard=terminate", base.discard, GLSPV_DISCARD_TERMINATE),
    FLAG("--discard=demote", base.discard, GLSPV_DISCARD_DEMOTE),
    FLAG("--discard=deferred", base.discard, GLSPV_DISCARD_DEFERRED),
    FLAG("--exclude-helpers", base.exclude_helpers, true),
    FLAG("--vulkan-memory-model", base.vulkan_memory_model, true),
    FLAG("--negate-y", base.invert_y, true),
    FLAG("-fnan-clamp", base.nan_clamp, true),
    FLAG("-fhlsl-offsets", base.hlsl_offsets, true),
    FLAG("-fpreserve-bindings", base.preserve_bindings, true),
    FLAG("-fauto-combined-image-sampler", base.combine_samplers, true),
    FLAG("--reflect=-", base.reflect, true),
    FLAG("--strict", base.strict, true),
    FLAG("--check=all", checks.checks, GLSPV_CHECK_ALL),
    FLAG("--robust=clamp", checks.robust, GLSPV_ROBUST_CLAMP),
    FLAG("--robust=zero", checks.robust, GLSPV_ROBUST_ZERO),
    FLAG("--flush-nan", checks.flush_nan, true),
    FLAG("--max-iterations=100", checks.max_iterations, 100),
};

static const struct flag gl_flags[] = {
    FLAG("--gl-remap-depth", gl.remap_depth, true),
    FLAG("--gl-flip-y", gl.flip_y, true),
    FLAG("--gl-pre-rotation", gl.pre_rotation, true),
    FLAG("--gl-draw-ids", gl.draw_ids, true),
    FLAG("--gl-depth-range", gl.depth_range, true),
    FLAG("--gl-num-samples", gl.num_samples, true),
    FLAG("--gl-clip-mask", gl.clip_mask, true),
    FLAG("--gl-clip-position", gl.clip_position, true),
    FLAG("--gl-point-size", gl.point_size, true),
    FLAG("--gl-alpha-test", gl.alpha_test, true),
    FLAG("--gl-two-sided-color", gl.two_sided_color, true),
    FLAG("--gl-clamp-vertex-color", gl.clamp_vertex_color, true),
    FLAG("--gl-flat-color", gl.flat_color, true),
    FLAG("--gl-not-last-stage", gl.not_last_stage, true),
    FLAG("--gl-feedback-storage", gl.feedback_storage, true),
    FLAG("--gl-native-blend", gl.native_blend, true),
    FLAG("--gl-draw-id-offset", gl.draw_id_offset, true),
    FLAG("--gl-coord-replace", gl.coord_replace, true),
    FLAG("--gl-sampler-depth-modes", gl.sampler_depth_modes, true),
    FLAG("--gl-nonseamless-cube-maps", gl.nonseamless_cube_maps, true),
    FLAG("--gl-line-stipple", gl.line_stipple, true),
    FLAG("--gl-dither", gl.dither, true),
    FLAG("--gl-sample-shading", gl.sample_shading, true),
    FLAG("--gl-widen-outputs", gl.widen_outputs, true),
    FLAG("--gl-ignore-precision", gl.ignore_precision, true),
    FLAG("--gl-frag-color-count=4", gl.frag_color_count, 4),
};

static const struct flag link_flags[] = {
    FLAG("--varying-locations=4", link.varying_locations, 4),
    FLAG("--varying-locations=8", link.varying_locations, 8),
    FLAG("--varying-locations=16", link.varying_locations, 16),
    FLAG("--keep-unread-outputs", link.keep_unread_outputs, true),
};

static void append_flag(struct random_options *options, const char *text)
{
    size_t length = strlen(options->flags);
    snprintf(options->flags + length, sizeof options->flags - length, " %s", text);
}

static void apply_flag(struct random_options *options, const struct flag *flag)
{
    bool is_set = flag->value;
    memcpy((char *)options + flag->offset,
           flag->size == sizeof is_set ? (const void *)&is_set : &flag->value, flag->size);
    append_flag(options, flag->text);
}

#define APPLY(text, member, value) apply_flag(options, &(struct flag)FLAG(text, member, value))

// Applies each flag with a probability of 1 / `period`.
static void apply_random_flags(uint64_t *state, struct random_options *options,
                               const struct flag *flags, size_t count, size_t period)
{
    for (size_t i = 0; i < count; i++)
        if (random_below(state, period) == 0)
            apply_flag(options, &flags[i]);
}

static void choose_gl_api(const struct shader *shader, struct random_options *options)
{
    if (get_version(shader) == 100)
        APPLY("--gl-api=webgl1", gl.api, GLSPV_GL_API_WEBGL1);
    else if (get_version(shader) == 300)
        APPLY("--gl-api=webgl2", gl.api, GLSPV_GL_API_WEBGL2);
    else if (is_es(shader))
        APPLY("--gl-api=es", gl.api, GLSPV_GL_API_ES);
    else
        APPLY("--gl-api=compatibility", gl.api, GLSPV_GL_API_COMPATIBILITY);
}

static void choose_gl_options(uint64_t *state, const struct program *program,
                              struct random_options *options)
{
    APPLY("--gl", base.dialect, GLSPV_DIALECT_GL);
    options->base.gl = &options->gl;
    apply_random_flags(state, options, gl_flags, COUNT(gl_flags), 8);
    if (options->base.parser == GLSPV_PARSER_GLSPV && random_below(state, 3) == 0)
        choose_gl_api(program->shaders, options);
    if (program->shader_count > 1 && random_below(state, 4) == 0)
        APPLY("--gl-separable", gl.separable, true);
    if (random_below(state, 16) == 0) {
        static const char *const names[] = {"gl_Position"};
        options->link.feedback_varyings = names;
        options->link.feedback_varying_count = COUNT(names);
        append_flag(options, "--feedback=gl_Position");
    }
}

void choose_options(uint64_t *state, const struct program *program, enum glspv_parser_kind parser,
                    struct random_options *options)
{
    *options = (struct random_options){
        .base = {.size = sizeof options->base, .link = &options->link},
        .gl.size = sizeof options->gl,
        .link.size = sizeof options->link,
        .checks.size = sizeof options->checks,
    };
    APPLY("-fauto-map-locations", base.auto_map_locations, true);
    APPLY("-fauto-bind-uniforms", base.auto_bind_uniforms, true);
    if (parser == GLSPV_PARSER_GLSLANG)
        APPLY("--parser=glslang", base.parser, GLSPV_PARSER_GLSLANG);
    apply_flag(options, &targets[random_below(state, COUNT(targets))]);

    size_t dialect = random_below(state, 16);
    if (dialect == 0)
        APPLY("--target-env=opengl", base.target, GLSPV_TARGET_OPENGL);
    else if (dialect == 1)
        APPLY("-R", base.dialect, GLSPV_DIALECT_RELAXED); // a flag of the glslangValidator mode
    else if (dialect < (program->is_gl ? 15 : 4))
        choose_gl_options(state, program, options);

    apply_random_flags(state, options, common_flags, COUNT(common_flags), 12);
    const struct glspv_check_options *checks = &options->checks;
    if (checks->checks || checks->robust || checks->flush_nan || checks->max_iterations)
        options->base.checks = checks;
    if (checks->checks)
        APPLY("--check-buffer=7,0", checks.report_set, 7);
    if (program->shader_count > 1)
        apply_random_flags(state, options, link_flags, COUNT(link_flags), 5);
}
