// glLinkProgram: one call of glspv_link(), then storage for the reflected resources. Separable
// programs are combined by glspv_join().
#include "context.h"

#include <string.h>

static void free_result(void *result)
{
    glspv_result_free(result);
}

static void create_blocks(struct program *program)
{
    const struct glspv_reflection *reflection = program->reflection;
    program->blocks = allocate_scoped(reflection->block_count, sizeof *program->blocks);
    for (size_t i = 0; i < reflection->block_count; i++) {
        const struct glspv_block *block = reflection->blocks[i];
        program->blocks[i] = create_buffer(block->size);
        if (block->initial_data)
            memcpy(program->blocks[i].bytes, block->initial_data, block->size);
    }
}

static void create_units(struct program *program)
{
    const struct glspv_reflection *reflection = program->reflection;
    program->units = allocate_scoped(reflection->uniform_count, sizeof *program->units);
    for (size_t i = 0; i < reflection->uniform_count; i++) {
        const struct glspv_resource *uniform = reflection->uniforms[i];
        if (uniform->block >= 0 || uniform->descriptor < 0)
            continue;
        program->units[i] = allocate_scoped(uniform->array_size, sizeof **program->units);
        for (uint32_t k = 0; uniform->gl_binding >= 0 && k < uniform->array_size; k++)
            program->units[i][k] = (uint32_t)uniform->gl_binding + k;
    }
}

static struct glspv_result *track_result(struct glspv_result *result)
{
    defer_cleanup(free_result, result);
    if (result->status != GLSPV_OK && result->status != GLSPV_ERROR_SOURCE)
        fail_test("glspv: %s", result->log); // a script can expect only a source error
    return result;
}

static struct glspv_options get_compile_options(const struct context *gl)
{
    return (struct glspv_options){
        .size = sizeof(struct glspv_options),
        .dialect = GLSPV_DIALECT_GL,
        .target = GLSPV_TARGET_VULKAN_1_1,
        .warnings = GLSPV_WARNINGS_IGNORE,
        .validate = true,
        .reflect = true,
        .strict = gl->settings.strict,
        .optimize = gl->settings.optimize ? GLSPV_OPTIMIZE_SPEED : GLSPV_OPTIMIZE_NONE,
        .device = &gl->settings.device,
        .gl = &gl->settings.gl,
        .link = &gl->settings.link,
        .checks = &gl->settings.checks,
    };
}

// glGetProgramBinary, and then glProgramBinary.
static struct glspv_result *save_and_load_program(struct glspv_result *result)
{
    static const char key[] = "glspv-piglit";
    size_t size = glspv_save_program(result, key, nullptr, 0);
    void *binary = allocate_scoped(size, 1);
    glspv_save_program(result, key, binary, size);
    glspv_result_free(result);
    return glspv_load_program(binary, size, key);
}

// Only the last program before rasterization captures anything.
static bool captures_feedback(const struct context *gl, const struct program *program)
{
    for (int stage = GLSPV_STAGE_GEOMETRY; stage > GLSPV_STAGE_VERTEX; stage--)
        if (script_has_stage(gl->script, (enum glspv_stage)stage))
            return program->stages & 1u << stage;
    return true;
}

static struct glspv_result *link_sources(const struct context *gl, const struct program *program)
{
    struct glspv_source sources[MAX_SOURCES];
    size_t count = 0;
    for (size_t i = 0; i < gl->script->source_count; i++)
        if (program->stages & 1u << gl->script->sources[i].stage)
            sources[count++] = gl->script->sources[i];
    struct glspv_options options = get_compile_options(gl);
    struct glspv_link_options link = gl->settings.link;
    options.link = &link;
    if (!captures_feedback(gl, program))
        link.feedback_varying_count = 0;

    struct glspv_result *result = glspv_link(sources, count, &options);
    if (result->status == GLSPV_OK && gl->settings.program_binary)
        return track_result(save_and_load_program(result));
    return track_result(glspv_result_trim(result));
}

// Links each program, and returns the first failed result, or else the combined result.
static struct glspv_result *link_all_programs(struct context *gl)
{
    const struct glspv_result *results[MAX_PROGRAMS];
    uint32_t descriptors = 0;
    for (size_t i = 0; i < gl->program_count; i++) {
        struct program *program = &gl->programs[i];
        results[i] = program->result = link_sources(gl, program);
        program->reflection = program->result->reflection;
        if (!program->reflection || !gl->settings.gl.separable)
            return program->result;
        program->first_descriptor = descriptors;
        descriptors += (uint32_t)program->reflection->descriptor_count;
    }
    if (!script_has_stage(gl->script, GLSPV_STAGE_VERTEX))
        return gl->programs[0].result; // a compute program, or nothing to draw with
    struct glspv_options options = get_compile_options(gl);
    return track_result(glspv_join(results, gl->program_count, &options));
}

static bool make_executable(struct context *gl)
{
    gl->executable.result = link_all_programs(gl);
    gl->executable.reflection = gl->executable.result->reflection;
    gl->executable.pipeline = VK_NULL_HANDLE;
    return gl->executable.reflection;
}

// As in piglit, each stage is a program of its own if they are separable.
static void create_programs(struct context *gl)
{
    if (!gl->settings.gl.separable) {
        gl->programs[gl->program_count++].stages = UINT32_MAX;
        return;
    }
    for (int stage = GLSPV_STAGE_VERTEX; stage <= GLSPV_STAGE_COMPUTE; stage++)
        if (script_has_stage(gl->script, (enum glspv_stage)stage))
            gl->programs[gl->program_count++].stages = 1u << stage;
}

void link_programs(struct context *gl)
{
    create_programs(gl);
    if (!make_executable(gl))
        return;
    gl->executable.set = gl->settings.gl.descriptor_set;
    for (size_t i = 0; i < gl->program_count; i++) {
        create_blocks(&gl->programs[i]);
        create_units(&gl->programs[i]);
        initialize_handles(gl, &gl->programs[i]);
        set_fixed_function_uniforms(gl, &gl->programs[i]);
    }
}

// Without a control shader, glspv generates a pass-through stage for a fixed patch size. Relinking
// for another size changes nothing else, so the uniforms and the layout remain valid.
void set_program_patch_size(struct context *gl, uint32_t vertices)
{
    if (script_has_stage(gl->script, GLSPV_STAGE_TESS_CONTROL) ||
        gl->settings.link.patch_vertices == vertices)
        return;
    gl->settings.link.patch_vertices = vertices;
    if (!make_executable(gl))
        fail_test("link: %s", gl->executable.result->log);
}

const struct glspv_reflection *require_linked_program(const struct context *gl)
{
    if (!gl->executable.reflection) {
        set_scope_line(0);
        fail_test("link: %s", gl->executable.result->log);
    }
    return gl->executable.reflection;
}

enum glspv_stage scan_shader_type(const char **line)
{
    static const struct stage_name {
        const char *name;
        enum glspv_stage stage;
    } stages[] = {
        {"GL_VERTEX_SHADER", GLSPV_STAGE_VERTEX},
        {"GL_TESS_CONTROL_SHADER", GLSPV_STAGE_TESS_CONTROL},
        {"GL_TESS_EVALUATION_SHADER", GLSPV_STAGE_TESS_EVALUATION},
        {"GL_GEOMETRY_SHADER", GLSPV_STAGE_GEOMETRY},
        {"GL_FRAGMENT_SHADER", GLSPV_STAGE_FRAGMENT},
        {"GL_COMPUTE_SHADER", GLSPV_STAGE_COMPUTE},
    };
    const struct stage_name *named = SCAN_TABLE_ENTRY(line, stages);
    return named->stage;
}

// active shader program STAGE
void set_active_program(struct context *gl, const char **line)
{
    enum glspv_stage stage = scan_shader_type(line);
    gl->active = nullptr;
    for (size_t i = 0; i < gl->program_count; i++)
        if (gl->programs[i].stages & 1u << stage)
            gl->active = &gl->programs[i];
    if (!gl->active)
        fail_test("no program has a %s stage", glspv_stage_name(stage));
}

bool program_has_stage(const struct context *gl, enum glspv_stage stage)
{
    return require_linked_program(gl)->stages & 1u << stage;
}

// link success
void expect_link_success(struct context *gl, const char **line)
{
    (void)line;
    require_linked_program(gl);
}

// glCompileShader. A link compiles its sources itself, so this client needs the status only to tell
// the two kinds of error apart.
static void compile_shader(const struct context *gl, const struct glspv_source *source)
{
    struct glspv_options options = get_compile_options(gl);
    options.output = GLSPV_OUTPUT_NONE;
    const struct glspv_result *result = track_result(glspv_compile(source, &options));
    if (result->status != GLSPV_OK)
        fail_test("a shader doesn't compile: %s", result->log);
}

// link error [WORD...], where the first error's message must contain each WORD
void expect_link_error(struct context *gl, const char **line)
{
    if (gl->executable.reflection)
        fail_test("expected a link error, but the program links");
    for (size_t i = 0; i < gl->script->source_count; i++)
        compile_shader(gl, &gl->script->sources[i]);
    const char *message = gl->executable.result->diagnostics[0]->message;
    while (!is_end_of_line(line)) {
        const char *token = scan_token(line);
        if (!strstr(message, token))
            fail_test("'%s' is not in the error: %s", token, message);
    }
    gl->link_error_expected = true;
}

// Applies `changes` to the modules of `stages`, and invalidates the pipeline and its layout.
static void rebind_modules(struct context *gl, uint32_t stages,
                           const struct glspv_rebinding *changes, size_t count)
{
    const struct glspv_result *result = gl->executable.result;
    for (size_t i = 0; i < result->module_count; i++) {
        struct glspv_module *module = result->modules[i];
        if (stages & 1u << module->stage &&
            !glspv_rebind(module->words, module->word_count, changes, count))
            fail_test("glspv_rebind rejected the %s module", glspv_stage_name(module->stage));
    }
    gl->executable.layout = VK_NULL_HANDLE;
    gl->executable.pipeline = VK_NULL_HANDLE;
}

// rebind set SET: moves every descriptor there
void rebind_descriptor_set(struct context *gl, const char **line)
{
    const struct glspv_reflection *reflection = require_linked_program(gl);
    uint32_t set = scan_index(line, MAX_DESCRIPTOR_SETS);
    struct glspv_rebinding *changes =
        allocate_scoped(reflection->descriptor_count, sizeof *changes);
    for (size_t i = 0; i < reflection->descriptor_count; i++) {
        uint32_t binding = reflection->descriptors[i]->binding;
        changes[i] = (struct glspv_rebinding){GLSPV_REBIND_DESCRIPTOR, gl->executable.set, binding,
                                              set, binding};
    }
    rebind_modules(gl, reflection->stages, changes, reflection->descriptor_count);
    gl->executable.set = set;
}

static uint32_t scan_uniform_binding(const struct context *gl, const char **line)
{
    const struct program *program = nullptr;
    const struct glspv_resource *uniform = find_uniform(gl, scan_token(line), &program, nullptr);
    if (uniform->descriptor < 0)
        fail_test("'%s' has no separate descriptor", uniform->name);
    uint32_t index = program->first_descriptor + (uint32_t)uniform->descriptor;
    return gl->executable.reflection->descriptors[index]->binding;
}

// rebind swap UNIFORM UNIFORM: each sampler or image then gets what is bound for the other
void swap_uniform_bindings(struct context *gl, const char **line)
{
    uint32_t set = gl->executable.set;
    uint32_t first = scan_uniform_binding(gl, line);
    uint32_t second = scan_uniform_binding(gl, line);
    struct glspv_rebinding changes[] = {{GLSPV_REBIND_DESCRIPTOR, set, first, set, second},
                                        {GLSPV_REBIND_DESCRIPTOR, set, second, set, first}};
    rebind_modules(gl, require_linked_program(gl)->stages, changes, COUNT(changes));
}

// rebind STAGE input|output (FROM TO)...: moves locations in one module
void rebind_locations(struct context *gl, const char **line)
{
    static const struct direction {
        const char *name;
        enum glspv_rebind_kind kind;
    } directions[] = {{"input", GLSPV_REBIND_INPUT}, {"output", GLSPV_REBIND_OUTPUT}};

    enum glspv_stage stage = glspv_stage_from_word(scan_token(line));
    if (!program_has_stage(gl, stage))
        fail_test("the program has no %s stage", glspv_stage_name(stage));
    const struct direction *direction = SCAN_TABLE_ENTRY(line, directions);
    struct glspv_rebinding changes[MAX_ATTRIBUTES] = {};
    size_t count = 0;
    for (; count < COUNT(changes) && !is_end_of_line(line); count++) {
        changes[count].kind = direction->kind;
        changes[count].from = scan_index(line, MAX_ATTRIBUTES);
        changes[count].to = scan_index(line, MAX_ATTRIBUTES);
    }
    rebind_modules(gl, 1u << stage, changes, count);
}
