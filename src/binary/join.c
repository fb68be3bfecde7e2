// Joins separable programs into a pipeline (OpenGL 4.6, 7.4 and 7.4.1), using their reflection and
// their compiled modules.
#include "binary/patch_interface.h"
#include "binary/programs.h"
#include "support/map.h"

#include <glspv/spirv_reader.h>

struct member_program {
    const struct glspv_result *program;
    const struct glspv_reflection *reflection;
    struct glspv_rebinding *moves; // one for each descriptor
    // index of its first module in the pipeline; 1 skips the pass-through control stage
    size_t first;
};

struct joiner {
    struct glspv_context *ctx;
    struct member_program *programs[GLSPV_STAGE_COUNT]; // by stage
    struct glspv_reflection *reflection;
    GLSPV_LIST(const struct glspv_descriptor *) descriptors;
    GLSPV_LIST(struct glspv_module *) modules;
};

static enum glspv_stage get_last_stage(const struct member_program *member_program)
{
    return member_program->program->modules[member_program->program->module_count - 1]->stage;
}

static void add_descriptors(struct joiner *joiner, struct member_program *member_program)
{
    const struct glspv_reflection *source = member_program->reflection;
    member_program->moves =
        GLSPV_NEW(joiner->ctx, struct glspv_rebinding, source->descriptor_count);
    for (size_t i = 0; i < source->descriptor_count; i++) {
        const struct glspv_descriptor *old = source->descriptors[i];
        struct glspv_descriptor *rebound = glspv_copy_bytes(joiner->ctx, old, sizeof *old);
        rebound->set = joiner->descriptors.count ? joiner->descriptors.items[0]->set : old->set;
        rebound->binding = joiner->descriptors.count;
        member_program->moves[i] = (struct glspv_rebinding){
            GLSPV_REBIND_DESCRIPTOR, old->set, old->binding, rebound->set, rebound->binding};
        GLSPV_PUSH(joiner->ctx, joiner->descriptors, rebound);
    }
}

// Every program reads the same glspv_gl_state, and some also the feedback state that follows it.
static void add_push_constants(struct joiner *joiner, const struct glspv_reflection *source)
{
    struct glspv_reflection *pipeline = joiner->reflection;
    if (!source->push_constant_stages)
        return;
    if (pipeline->push_constant_stages &&
        pipeline->push_constant_offset != source->push_constant_offset)
        glspv_fail_with_status(joiner->ctx, GLSPV_ERROR_OPTIONS,
                               "the programs have different GL state offsets, %u and %u",
                               pipeline->push_constant_offset, source->push_constant_offset);
    pipeline->push_constant_stages |= source->push_constant_stages;
    pipeline->push_constant_offset = source->push_constant_offset;
    if (source->push_constant_size > pipeline->push_constant_size)
        pipeline->push_constant_size = source->push_constant_size;
}

static void add_program(struct joiner *joiner, const struct glspv_result *program)
{
    if (!program || program->status != GLSPV_OK || !program->module_count || !program->reflection ||
        !program->reflection->separable)
        glspv_fail_with_status(joiner->ctx, GLSPV_ERROR_OPTIONS,
                               "only programs that were linked as separable can be joined, but an "
                               "element of 'programs' %s",
                               !program                      ? "is NULL"
                               : program->status != GLSPV_OK ? "failed to link"
                                                             : "is not separable");
    struct member_program *member_program = GLSPV_NEW(joiner->ctx, struct member_program, 1);
    *member_program =
        (struct member_program){.program = program, .reflection = program->reflection};
    member_program->first =
        member_program->reflection->spare_control_stage && program->module_count > 1;
    for (size_t i = member_program->first; i < program->module_count; i++) {
        enum glspv_stage stage = program->modules[i]->stage;
        if (joiner->programs[stage])
            glspv_raise_error(joiner->ctx, nullptr, "two of the programs have a %s stage",
                              glspv_stage_name(stage));
        joiner->programs[stage] = member_program;
        joiner->reflection->stages |= 1U << stage;
    }
    add_descriptors(joiner, member_program);
    add_push_constants(joiner, member_program->reflection);
}

static void select_passthrough_control_stage(struct joiner *joiner)
{
    struct member_program *evaluation = joiner->programs[GLSPV_STAGE_TESS_EVALUATION];
    if (!evaluation || !evaluation->first || joiner->programs[GLSPV_STAGE_TESS_CONTROL])
        return;
    evaluation->first = 0;
    joiner->programs[GLSPV_STAGE_TESS_CONTROL] = evaluation;
    joiner->reflection->stages |= 1U << GLSPV_STAGE_TESS_CONTROL;
}

// Checks the stage combination against OpenGL 4.6, 11.1.3.11 and Vulkan's pipeline requirements.
static void check_stages(const struct joiner *joiner)
{
    const struct member_program *current = nullptr;
    for (enum glspv_stage stage = 0; (int)stage < GLSPV_STAGE_COUNT; stage++) {
        const struct member_program *member_program = joiner->programs[stage];
        if (member_program && current && member_program != current)
            glspv_raise_error(joiner->ctx, nullptr,
                              "the %s stage lies between two stages of another program",
                              glspv_stage_name(stage));
        if (member_program)
            current = get_last_stage(member_program) == stage ? nullptr : member_program;
    }
    uint32_t stages = joiner->reflection->stages;
    if (joiner->programs[GLSPV_STAGE_COMPUTE] && stages != 1U << GLSPV_STAGE_COMPUTE)
        glspv_raise_error(joiner->ctx, nullptr,
                          "a compute stage can't be joined with another stage");
    if (!joiner->programs[GLSPV_STAGE_COMPUTE] && !joiner->programs[GLSPV_STAGE_VERTEX])
        glspv_raise_error(joiner->ctx, nullptr, "the pipeline has no vertex stage");
    if (!joiner->programs[GLSPV_STAGE_TESS_CONTROL] !=
        !joiner->programs[GLSPV_STAGE_TESS_EVALUATION])
        glspv_raise_error(joiner->ctx, nullptr,
                          "the pipeline has a tessellation stage, but no %s stage",
                          glspv_stage_name(joiner->programs[GLSPV_STAGE_TESS_CONTROL]
                                               ? GLSPV_STAGE_TESS_EVALUATION
                                               : GLSPV_STAGE_TESS_CONTROL));
}

// Returns the output of `producer` that matches `input`: by location if both specify one, and
// otherwise by name, as in linking.
static const struct glspv_resource *find_output(const struct glspv_reflection *producer,
                                                const struct glspv_resource *input)
{
    const struct glspv_resource *named = nullptr;
    for (size_t i = 0; i < producer->open_output_count; i++) {
        const struct glspv_resource *output = producer->open_outputs[i];
        if (input->gl_binding < 0 || output->gl_binding < 0)
            named = strcmp(input->name, output->name) == 0 ? output : named;
        else if (input->gl_binding == output->gl_binding && input->component == output->component &&
                 input->patch == output->patch)
            return output;
    }
    return named;
}

// With matching by location, `input` may read the leading components of a wider `output` vector.
static bool is_narrower(const struct glspv_resource *input, const struct glspv_resource *output)
{
    return input->gl_binding >= 0 && output->gl_binding >= 0 && input->columns == 1 &&
           output->columns == 1 && input->component_type == output->component_type &&
           input->rows < output->rows && input->array_size == 1 && output->array_size == 1;
}

// A built-in array such as gl_TexCoord is sized per stage, so `input` may be shorter than `output`.
static bool is_output_compatible(const struct glspv_resource *output,
                                 const struct glspv_resource *input)
{
    bool lengths = input->array_size == output->array_size ||
                   (input->built_in && input->array_size < output->array_size);
    return input->patch == output->patch && lengths &&
           (strcmp(input->type_name, output->type_name) == 0 || is_narrower(input, output));
}

static const char *format_varying_type(struct glspv_context *ctx,
                                       const struct glspv_resource *varying)
{
    const char *length =
        varying->array_size > 1 ? glspv_format_string(ctx, "[%u]", varying->array_size) : "";
    return glspv_format_string(ctx, "%s%s%s", varying->patch ? "patch " : "", varying->type_name,
                               length);
}

static void add_unique_name(struct glspv_context *ctx, const char *const **names, size_t *count,
                            const char *name)
{
    const char **grown_names = GLSPV_NEW(ctx, const char *, *count + 1);
    for (size_t i = 0; i < *count; i++) {
        if (strcmp((*names)[i], name) == 0)
            return;
        grown_names[i] = (*names)[i];
    }
    grown_names[(*count)++] = name;
    *names = grown_names;
}

// Two inputs cannot match the same output, since they would share its location.
static void check_output_not_shared(struct glspv_context *ctx,
                                    const struct glspv_connection *connections, size_t index)
{
    const struct glspv_connection *last = &connections[index];
    for (size_t i = 0; last->output && i < index; i++)
        if (connections[i].output == last->output)
            glspv_raise_error(ctx, nullptr, "the inputs '%s' and '%s' both match the output '%s'",
                              connections[i].input->name, last->input->name, last->output->name);
}

static struct glspv_connection connect_input(struct joiner *joiner,
                                             const struct member_program *producer,
                                             enum glspv_stage consumer,
                                             const struct glspv_resource *input)
{
    const char *producer_name = glspv_stage_name(get_last_stage(producer));
    const char *consumer_name = glspv_stage_name(consumer);
    bool used = input->stages != 0;
    const struct glspv_resource *output = used ? find_output(producer->reflection, input) : nullptr;
    if (used && !output && !input->built_in)
        glspv_report_diagnostic(joiner->ctx, GLSPV_SEVERITY_WARNING, nullptr,
                                "the %s stage reads '%s', which no output of the %s stage matches",
                                consumer_name, input->name, producer_name);
    if (output && !is_output_compatible(output, input))
        glspv_raise_error(joiner->ctx, nullptr,
                          "the %s stage's input '%s' is %s, but the %s stage's output '%s' is %s",
                          consumer_name, input->name, format_varying_type(joiner->ctx, input),
                          producer_name, output->name, format_varying_type(joiner->ctx, output));
    return (struct glspv_connection){input, output};
}

static bool has_precision(const struct glspv_resource *const *varyings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (varyings[i]->precision)
            return true;
    return false;
}

// If the options name no API, precisions identify GLSL ES, since desktop GLSL has none.
static bool requires_exact_match(const struct glspv_context *ctx,
                                 const struct glspv_reflection *producer,
                                 const struct glspv_reflection *consumer)
{
    if (ctx->gl.api)
        return ctx->options.strict && ctx->gl.api >= GLSPV_GL_API_ES;
    return ctx->options.strict &&
           (has_precision(producer->open_outputs, producer->open_output_count) ||
            has_precision(consumer->open_inputs, consumer->open_input_count));
}

// Returns the property in which `input` and `output` differ, or NULL (ESSL 3.20, 9.2.2).
static const char *find_exact_mismatch(const struct glspv_resource *output,
                                       const struct glspv_resource *input)
{
    return (input->gl_binding < 0) != (output->gl_binding < 0) ? "location qualifiers"
           : !is_output_compatible(output, input) || is_narrower(input, output) ? "types"
           : input->precision != output->precision                              ? "precisions"
           : input->interpolation != output->interpolation                      ? "interpolation"
                                                                                : nullptr;
}

// OpenGL ES 3.2, 7.4.1: the declared inputs and outputs match one to one, whether or not they are
// used.
static void check_exact_match(struct glspv_context *ctx, const struct glspv_reflection *producer,
                              const struct glspv_reflection *consumer)
{
    struct glspv_map matched_outputs = {};
    for (size_t i = 0; i < consumer->open_input_count; i++) {
        const struct glspv_resource *input = consumer->open_inputs[i];
        if (input->built_in)
            continue;
        const struct glspv_resource *output = find_output(producer, input);
        if (!output)
            glspv_raise_error(ctx, nullptr,
                              "the input '%s' has no matching output, which OpenGL ES requires",
                              input->name);
        const char *mismatch = find_exact_mismatch(output, input);
        if (mismatch)
            glspv_raise_error(ctx, nullptr, "the output '%s' and the input '%s' have different %s",
                              output->name, input->name, mismatch);
        *glspv_map_get_or_insert(ctx, &matched_outputs, (uintptr_t)output, 0) = (void *)input;
    }
    for (size_t i = 0; i < producer->open_output_count; i++) {
        const struct glspv_resource *output = producer->open_outputs[i];
        if (!output->built_in && !glspv_map_get(&matched_outputs, (uintptr_t)output, 0))
            glspv_raise_error(ctx, nullptr,
                              "the output '%s' has no matching input, which OpenGL ES requires",
                              output->name);
    }
}

static struct glspv_interface_patch connect_inputs(struct joiner *joiner,
                                                   const struct member_program *member_program,
                                                   const struct member_program *producer,
                                                   enum glspv_stage stage)
{
    if (requires_exact_match(joiner->ctx, producer->reflection, member_program->reflection))
        check_exact_match(joiner->ctx, producer->reflection, member_program->reflection);
    size_t count = member_program->reflection->open_input_count;
    struct glspv_connection *connections = GLSPV_NEW(joiner->ctx, struct glspv_connection, count);
    for (size_t i = 0; i < count; i++) {
        connections[i] =
            connect_input(joiner, producer, stage, member_program->reflection->open_inputs[i]);
        check_output_not_shared(joiner->ctx, connections, i);
    }
    return (struct glspv_interface_patch){.connections = connections, .connection_count = count};
}

// A pass-through control stage writes only the used per-vertex inputs, each at its original
// location.
static struct glspv_interface_patch
disconnect_unwritten_inputs(struct joiner *joiner, const struct member_program *member_program)
{
    GLSPV_LIST(struct glspv_connection) disconnected = {};
    for (size_t i = 0; i < member_program->reflection->open_input_count; i++) {
        const struct glspv_resource *input = member_program->reflection->open_inputs[i];
        if (input->patch || !input->stages)
            GLSPV_PUSH(joiner->ctx, disconnected, ((struct glspv_connection){input, nullptr}));
    }
    return (struct glspv_interface_patch){.connections = disconnected.items,
                                          .connection_count = disconnected.count};
}

// SPIR-V 1.5 implies Vulkan 1.2, in which shaderFloat16 requires no extension.
static void add_arithmetic_features(struct glspv_context *ctx, struct glspv_module *module,
                                    uint32_t small_types)
{

    if (small_types & GLSPV_SMALL_INT16)
        add_unique_name(ctx, &module->features, &module->feature_count, "shaderInt16");
    if (!(small_types & GLSPV_SMALL_FLOAT16))
        return;
    add_unique_name(ctx, &module->features, &module->feature_count, "shaderFloat16");
    if (module->words[GLSPV_SPIRV_VERSION_WORD] < GLSPV_SPIRV(5))
        add_unique_name(ctx, &module->extensions, &module->extension_count,
                        "VK_KHR_shader_float16_int8");
}

static void add_module(struct joiner *joiner, const struct member_program *member_program,
                       const struct glspv_module *source,
                       struct glspv_interface_patch interface_patch)
{
    struct glspv_module *module = glspv_copy_bytes(joiner->ctx, source, sizeof *source);
    for (size_t i = 0; i < interface_patch.connection_count; i++) {
        const struct glspv_connection *pair = &interface_patch.connections[i];
        if (pair->output &&
            is_narrower(pair->input, pair->output)) // VUID-RuntimeSpirv-maintenance4-06817
            add_unique_name(joiner->ctx, &module->features, &module->feature_count, "maintenance4");
    }
    uint32_t before_rasterization = joiner->reflection->stages & ((1U << GLSPV_STAGE_FRAGMENT) - 1);
    interface_patch.has_next_stage = before_rasterization >> source->stage > 1;
    uint32_t added_types = glspv_patch_module_interface(joiner->ctx, module, &interface_patch);
    add_arithmetic_features(joiner->ctx, module, added_types);
    if (!glspv_rebind(module->words, module->word_count, member_program->moves,
                      member_program->reflection->descriptor_count))
        glspv_abort_compilation(joiner->ctx, GLSPV_ERROR_MEMORY);
    GLSPV_PUSH(joiner->ctx, joiner->modules, module);
}

// These properties are zero in a program that lacks the corresponding stage.
static void merge_stage_properties(struct glspv_reflection *pipeline,
                                   const struct glspv_reflection *source)
{
    pipeline->geometry_input |= source->geometry_input;
    pipeline->geometry_output |= source->geometry_output;
    pipeline->geometry_vertices |= source->geometry_vertices;
    pipeline->geometry_invocations |= source->geometry_invocations;
    pipeline->tessellation_mode |= source->tessellation_mode;
    pipeline->tessellation_spacing |= source->tessellation_spacing;
    pipeline->tessellation_order |= source->tessellation_order;
    pipeline->tessellation_points |= source->tessellation_points;
    pipeline->blend_equations |= source->blend_equations;
    pipeline->yuv_output |= source->yuv_output;
    memcpy(pipeline->workgroup_size, source->workgroup_size, sizeof pipeline->workgroup_size);
    memcpy(pipeline->workgroup_size_ids, source->workgroup_size_ids,
           sizeof pipeline->workgroup_size_ids);
}

static void add_program_stages(struct joiner *joiner, const struct member_program *member_program,
                               const struct member_program *producer)
{
    for (size_t i = member_program->first; i < member_program->program->module_count; i++) {
        const struct glspv_module *module = member_program->program->modules[i];
        struct glspv_interface_patch interface_patch = {};
        if (i == member_program->first && producer)
            interface_patch = connect_inputs(joiner, member_program, producer, module->stage);
        else if (i == 1 && member_program->reflection->spare_control_stage)
            interface_patch = disconnect_unwritten_inputs(joiner, member_program);
        add_module(joiner, member_program, module, interface_patch);
    }
    if (joiner->programs[GLSPV_STAGE_TESS_CONTROL] == member_program)
        joiner->reflection->patch_vertices = member_program->reflection->patch_vertices;
    merge_stage_properties(joiner->reflection, member_program->reflection);
    if (!producer) {
        joiner->reflection->inputs = member_program->reflection->inputs;
        joiner->reflection->input_count = member_program->reflection->input_count;
    }
    joiner->reflection->outputs = member_program->reflection->outputs;
    joiner->reflection->output_count = member_program->reflection->output_count;
}

void glspv_join_programs(struct glspv_context *ctx, struct glspv_result *result,
                         const struct glspv_result *const *programs, size_t count)
{
    struct joiner joiner = {.ctx = ctx, .reflection = GLSPV_NEW(ctx, struct glspv_reflection, 1)};
    if (!programs || !count)
        glspv_fail_with_status(ctx, GLSPV_ERROR_OPTIONS,
                               "no program: 'programs' is NULL or 'count' is 0");
    for (size_t i = 0; i < count; i++)
        add_program(&joiner, programs[i]);
    select_passthrough_control_stage(&joiner);
    check_stages(&joiner);

    const struct member_program *previous = nullptr;
    for (int stage = 0; stage < GLSPV_STAGE_COUNT; stage++) {
        if (joiner.programs[stage] && joiner.programs[stage] != previous) {
            add_program_stages(&joiner, joiner.programs[stage], previous);
            previous = joiner.programs[stage];
        }
    }
    joiner.reflection->default_block = -1;
    joiner.reflection->descriptors = joiner.descriptors.items;
    joiner.reflection->descriptor_count = joiner.descriptors.count;
    result->reflection = joiner.reflection;
    result->modules = joiner.modules.items;
    result->module_count = joiner.modules.count;
}
