// The glslc command-line syntax, extended with --link.
#include "cli/checks.h"
#include "cli/collisions.h"
#include "cli/common_flags.h"
#include "cli/jobs.h"
#include "cli/reflection.h"
#include "cli/variants.h"
#include "cli/warnings.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void define_macro(struct cli_parser *parser)
{
    const char *name = parser->operand;
    const char *underscores = strstr(name, "__");
    if (strncmp(name, "GL_", 3) == 0)
        cli_exit_with_error("names beginning with 'GL_' cannot be defined: -D%s", name);
    if (underscores && underscores < name + strcspn(name, "="))
        cli_report_warning("names containing consecutive underscores are reserved: -D%s", name);
    if (*name)
        cli_define_macro(parser);
    else
        // build scripts produce it from an empty variable
        cli_report_warning("ignoring '-D' without a name");
}

static void set_target(struct cli_parser *parser)
{
    const char *name = parser->operand;
    int vulkan = strcmp(name, "vulkan") == 0 ? 0 : cli_find_choice(CLI_VULKAN_TARGETS, name);
    if (vulkan < 0 && cli_find_choice("opengl|opengl4.5", name) < 0)
        cli_reject_value(parser, name);
    parser->command->options.target = vulkan < 0 ? GLSPV_TARGET_OPENGL : (enum glspv_target)vulkan;
}

static void set_spirv_version(struct cli_parser *parser)
{
    int minor = cli_find_choice(parser->flag->operand, parser->operand);
    if (minor < 0)
        cli_reject_value(parser, parser->operand);
    parser->command->options.spirv_version = GLSPV_SPIRV(minor);
}

// -gV takes precedence over -g in either order.
static void enable_debug_lines(struct cli_parser *parser)
{
    if (parser->command->options.debug != GLSPV_DEBUG_FULL)
        parser->command->options.debug = GLSPV_DEBUG_LINES;
}

static void add_limits(struct cli_parser *parser)
{
    cli_add_resource_limits(parser->command, parser->operand);
}

static void read_limits(struct cli_parser *parser)
{
    cli_read_resource_limits(parser->command, parser->operand);
}

static bool starts_with_triple(char **arguments)
{
    for (int i = 0; i < 3; i++)
        if (!arguments[i] || arguments[i][0] == '-')
            return false;
    return true;
}

static void skip_register_bindings(struct cli_parser *parser)
{
    cli_consume_optional_stage(parser);
    do {
        cli_consume_argument(parser);
        cli_parse_number(parser, cli_consume_argument(parser));
        cli_parse_number(parser, cli_consume_argument(parser));
    } while (starts_with_triple(parser->remaining_arguments));
}

#define BINDING_BASE(names, help, kind)                                                            \
    CLI_FLAG(names, CLI_NO_OPERAND, "[STAGE] N", help, cli_add_binding_base, kind)

static const struct cli_flag flags[] = {
    CLI_TEXT("-o", CLI_JOINED_OR_SEPARATE, "FILE", "Write to FILE; - is standard output", output),
    CLI_SWITCH("-c", "Compile each input to a module named after it", glslc.separately),
    CLI_SWITCH("-S", "Write SPIR-V assembly", glslc.assembly),
    CLI_SWITCH("-E", "Only preprocess, to standard output by default", glslc.preprocess),
    CLI_SWITCH("-P", "With -E, print text that a GL driver accepts", options.portable_text),
    CLI_SWITCH("-fsyntax-only", "Only check each input, as glCompileShader does",
               glslc.syntax_only),
    CLI_SWITCH("--link", "Link the inputs as one program, into the directory that -o names",
               glslc.link),
    CLI_TEXT("--variants", CLI_LONG, "FILE",
             "Compile each line of FILE, which adds arguments to these", glslc.variants_file),
    CLI_TEXT("--save-program", CLI_LONG, "FILE",
             "Also write the modules and reflection as one binary", program_file),
    CLI_SWITCH("--load-program", "As --link, from one such binary, or by joining separable ones",
               glslc.load),
    CLI_TEXT("--program-key", CLI_LONG, "TEXT",
             "A binary loads only with the key that it was saved with", program_key),
    CLI_CHOICE("-mfmt=", CLI_JOINED, "bin|c|num",
               "Write binary, a C initializer, or a list of numbers", format, CLI_FORMAT_BINARY),
    CLI_SWITCH("-M -MM", "Only write a make rule of the input's dependencies",
               glslc.only_dependencies),
    CLI_SWITCH("-MD", "Also write that rule, to the output's name plus .d",
               glslc.also_dependencies),
    CLI_TEXT("-MF", CLI_SEPARATE, "FILE", "Write the rule of -MD to FILE", dependency_file),
    CLI_TEXT("-MT", CLI_SEPARATE, "TARGET", "The rule's target", glslc.dependency_target),
    CLI_FLAG("-D", CLI_JOINED, "NAME[=VALUE]", "Define a macro", define_macro, 0),
    CLI_FLAG("-I", CLI_JOINED_OR_SEPARATE, "DIR", "Look for included files in DIR",
             cli_add_include_dir, 0),
    CLI_FLAG("-fshader-stage=", CLI_JOINED, "STAGE",
             "The stage of the inputs that follow, such as vert or fragment", cli_set_stage, 0),
    CLI_FLAG("-std=", CLI_JOINED, "VERSION", "Override #version, as in 450core or 310es",
             cli_force_version, 0),
    CLI_CHOICE("-x", CLI_JOINED_OR_SEPARATE, "glsl|hlsl",
               "The language of the inputs that follow; HLSL is rejected", language,
               CLI_LANGUAGE_GLSL),
    CLI_FLAG("--target-env=", CLI_JOINED, CLI_VULKAN_TARGETS "|opengl",
             "The API to compile for; vulkan1.0 by default", set_target, 0),
    CLI_FLAG("--target-spv=", CLI_JOINED, "spv1.0|spv1.1|spv1.2|spv1.3|spv1.4|spv1.5|spv1.6",
             "The SPIR-V version; by default the newest that the API guarantees", set_spirv_version,
             0),
    CLI_ACTION("-g", "Keep the source text, line numbers and local variables", enable_debug_lines),
    CLI_SWITCH("-gN", "Record the source's name, but not its text", options.debug_file_name),
    CLI_VALUE("-O", "Optimize for speed", options.optimize, GLSPV_OPTIMIZE_SPEED),
    CLI_VALUE("-Os", "Optimize for size", options.optimize, GLSPV_OPTIMIZE_SIZE),
    CLI_VALUE("-O0", "Don't optimize, which is the default", options.optimize, GLSPV_OPTIMIZE_NONE),
    CLI_SWITCH("-fpreserve-bindings", "Let the optimizer keep unused resources",
               options.preserve_bindings),
    CLI_NUMBER("-fmax-id-bound=", CLI_JOINED, "The maximum id bound for SPIRV-Tools",
               options.max_id_bound, 0),
    CLI_VALUE("-w", "Print no warnings", options.warnings, GLSPV_WARNINGS_IGNORE),
    CLI_SWITCH("-fauto-map-locations", "Number the inputs and outputs that lack a location",
               options.auto_map_locations),
    CLI_SWITCH("-fauto-bind-uniforms", "Number the resources that lack a binding",
               options.auto_bind_uniforms),
    CLI_SWITCH("-fauto-combined-image-sampler",
               "Drop samplers, and make each texture a combined one", options.combine_samplers),
    BINDING_BASE("-fsampler-binding-base", "Start the bindings of samplers at N",
                 GLSPV_BINDING_SAMPLER),
    BINDING_BASE("-ftexture-binding-base", "The same for textures", GLSPV_BINDING_TEXTURE),
    BINDING_BASE("-fimage-binding-base", "The same for images", GLSPV_BINDING_IMAGE),
    BINDING_BASE("-fubo-binding-base -fcbuffer-binding-base", "The same for uniform blocks",
                 GLSPV_BINDING_UNIFORM_BUFFER),
    BINDING_BASE("-fssbo-binding-base", "The same for buffer blocks", GLSPV_BINDING_STORAGE_BUFFER),
    BINDING_BASE("-fuav-binding-base",
                 "With -fhlsl-iomap, the same for writable images and buffers",
                 GLSPV_BINDING_UNORDERED_ACCESS),
    CLI_SWITCH("-fhlsl-iomap", "Choose each binding base by HLSL's register types",
               options.hlsl_io_mapping),
    CLI_SWITCH("-fhlsl-offsets", "Pack vectors in blocks as HLSL does", options.hlsl_offsets),
    CLI_SWITCH("-finvert-y", "Negate gl_Position.y", options.invert_y),
    CLI_SWITCH("-fnan-clamp", "Let min, max and clamp prefer the operand that isn't NaN",
               options.nan_clamp),
    CLI_FLAG("-flimit=", CLI_JOINED, "'NAME N ...'", "Set GLSL's implementation limits", add_limits,
             0),
    CLI_FLAG("-flimit-file", CLI_JOINED_OR_SEPARATE, "FILE", "Read such pairs from FILE",
             read_limits, 0),
    CLI_ACTION("--show-limits", "List those limits and their defaults", cli_show_resource_limits),

    // These flags affect only HLSL, but build scripts pass them for every shader.
    CLI_ACTION("-fhlsl-16bit-types -fhlsl_functionality1 -fhlsl-functionality1", nullptr,
               cli_ignore_flag),
    CLI_FLAG("-fentry-point=", CLI_JOINED, nullptr, nullptr, cli_ignore_flag, 0),
    CLI_ACTION("-fresource-set-binding", nullptr, skip_register_bindings),
};

static void add_input(struct cli_command *command, const char *path)
{
    bool standard_input = strcmp(path, "-") == 0;
    for (size_t i = 0; standard_input && i < command->input_count; i++)
        if (strcmp(command->inputs[i].path, "-") == 0)
            cli_exit_with_error("standard input \"-\" can be an input only once");
    cli_add_input(command, path, standard_input ? "<stdin>" : path);
}

static const struct cli_flag_group glslc_flags = CLI_GROUP("Compiling", flags);

static const struct cli_syntax syntax = {
    .usage = "glspv compiles GLSL to SPIR-V.\n"
             "\n"
             "Usage: glspv [options] shader.frag -o shader.spv\n"
             "       glspv [options] -c [-j N] FILE...\n"
             "       glspv [options] --link FILE... -o DIR\n"
             "       glspv [options] --variants FILE [-j N] [shader.frag]\n"
             "\n"
             "The options are glslc's, and more. The file - is standard input. With -V or -G they\n"
             "are glslangValidator's: see glspv -V --help. @FILE reads arguments from FILE.\n",
    .groups = (const struct cli_flag_group *const[]){&glslc_flags, &cli_general_flags,
                                                     &cli_reflection_flags, &cli_warning_flags,
                                                     &cli_gl_flags, &cli_link_flags,
                                                     &cli_check_flags, &cli_limit_flags, nullptr},
    .add_input = add_input,
};

static void reject_if(bool is_invalid, const char *message)
{
    if (is_invalid)
        cli_exit_with_error("%s", message);
}

static void choose_output(struct cli_command *command)
{
    if (command->glslc.only_dependencies)
        command->options.warnings = GLSPV_WARNINGS_IGNORE;
    if (command->glslc.preprocess || command->glslc.only_dependencies) {
        command->options.output = GLSPV_OUTPUT_PREPROCESSED;
        command->options.portable_text |= command->options.dialect == GLSPV_DIALECT_GL;
        if (!command->output)
            command->output = "-";
    } else if (command->glslc.syntax_only) {
        command->options.output = GLSPV_OUTPUT_NONE;
    } else if (command->glslc.assembly) {
        command->options.output = GLSPV_OUTPUT_ASSEMBLY;
    }
}

static void check_outputs(const struct cli_command *command)
{
    bool binary = command->options.output == GLSPV_OUTPUT_BINARY;
    bool preprocessed = command->options.output == GLSPV_OUTPUT_PREPROCESSED;
    const char *reflection_flag = cli_get_reflection_flag(command);
    reject_if(!command->input_count, "no input files");
    cli_check_reflection_flags(command);
    if (command->options.output == GLSPV_OUTPUT_NONE) {
        reject_if(reflection_flag || command->program_file || command->glslc.load,
                  "-fsyntax-only cannot be combined with --reflect or a program binary");
        return;
    }
    reject_if(command->format && !binary, "-mfmt cannot be combined with -S, -E or -M");
    reject_if(preprocessed && (command->glslc.link || reflection_flag),
              "--link and --reflect cannot be combined with -E or -M");
    reject_if(!binary && (command->program_file || command->glslc.load),
              "--save-program and --load-program cannot be combined with -S, -E or -M");
    if (command->input_count == 1 || command->glslc.link)
        return;
    reject_if(command->program_file, "--save-program requires exactly one input, or --link");
    reject_if(binary && !command->glslc.separately,
              "multiple inputs require -c to compile each, or --link to link them");
    reject_if(command->output && !(preprocessed && strcmp(command->output, "-") == 0),
              "cannot specify -o when generating multiple output files");
    reject_if(command->dependency_file || command->glslc.dependency_target,
              "-MF and -MT require exactly one input");
    if (reflection_flag)
        cli_exit_with_error("%s requires exactly one input, or --link", reflection_flag);
}

static void check_command(const struct cli_command *command)
{
    bool only_dependencies = command->glslc.only_dependencies,
         also_dependencies = command->glslc.also_dependencies;
    check_outputs(command);
    reject_if(only_dependencies && also_dependencies, "-M and -MD cannot be combined");
    reject_if((command->dependency_file || command->glslc.dependency_target) &&
                  !only_dependencies && !also_dependencies,
              "-MF and -MT require -M or -MD");
    reject_if(command->glslc.link && also_dependencies && !command->dependency_file,
              "--link -MD requires -MF");
    reject_if(command->glslc.link && command->output && strcmp(command->output, "-") == 0,
              "--link requires a directory for -o, not standard output");

    bool gl = command->options.dialect == GLSPV_DIALECT_GL;
    reject_if(!gl && cli_has_nonzero_field(&command->gl), "the --gl-... options need --gl");
    reject_if(!gl && !command->glslc.link && cli_has_nonzero_field(&command->link),
              "link options need --link or --gl");
}

static const char *get_module_extension(const struct cli_command *command)
{
    return command->options.output == GLSPV_OUTPUT_ASSEMBLY ? "spvasm" : "spv";
}

// a.frag maps to a.frag.spv, but a.glsl and a.mesh map to a.spv, as in glslc.
static const char *derive_output_name(const struct cli_command *command, const char *path)
{
    const char *name = cli_get_base_name(path);
    const char *dot = strrchr(name, '.');
    bool strip_extension = dot && cli_find_choice("vert|tesc|tese|geom|frag|comp", dot + 1) < 0;
    return cli_format_string("%.*s.%s",
                             (int)(strip_extension ? (size_t)(dot - name) : strlen(name)), name,
                             get_module_extension(command));
}

static const char *get_output_path(const struct cli_command *command, const struct cli_job *job,
                                   const struct glspv_module *module)
{
    if (job->kind == CLI_JOB_LINK) {
        const char *directory = command->output ? command->output : "";
        return cli_format_string("%s%s%s.%s", directory, *cli_get_base_name(directory) ? "/" : "",
                                 glspv_stage_extension(module->stage),
                                 get_module_extension(command));
    }
    if (command->output)
        return command->output;
    if (command->glslc.separately || command->glslc.assembly)
        return derive_output_name(command, job->inputs->path);
    return "a.spv";
}

static bool add_dependencies(struct cli_outputs *outputs, const struct cli_command *command,
                             const struct cli_job *job)
{
    bool named = command->output && command->options.output != GLSPV_OUTPUT_PREPROCESSED;
    const char *output_name =
        named ? command->output : derive_output_name(command, job->inputs->path);
    struct cli_names targets = {}, sources = {};
    if (command->glslc.dependency_target)
        cli_add_name(&targets, command->glslc.dependency_target);
    else if (job->kind != CLI_JOB_LINK)
        cli_add_name(&targets, output_name);
    else
        for (size_t i = 0; i < job->result->module_count; i++)
            cli_add_name(&targets, get_output_path(command, job, job->result->modules[i]));
    cli_list_sources(&sources, job);
    if (command->glslc.variants_file)
        cli_add_name(&sources, command->glslc.variants_file);

    const char *path = command->glslc.only_dependencies ? command->output
                       : command->dependency_file       ? command->dependency_file
                                                        : cli_format_string("%s.d", output_name);
    return cli_add_dependencies(outputs, path, &targets, &sources);
}

static void add_program(struct cli_outputs *outputs, const struct cli_command *command,
                        const struct glspv_result *result)
{
    size_t size = glspv_save_program(result, command->program_key, nullptr, 0);
    void *bytes = cli_alloc(size);
    glspv_save_program(result, command->program_key, bytes, size);
    cli_add_output(outputs, command->program_file, bytes, size);
}

static bool add_job_outputs(struct cli_outputs *outputs, const struct cli_command *command,
                            const struct cli_job *job)
{
    if (cli_get_reflection_flag(command) && !job->result->reflection) {
        cli_report_error("'%s' was saved without its reflection", job->inputs->name);
        return false;
    }
    if (command->program_file)
        add_program(outputs, command, job->result);
    for (size_t i = 0; i < job->result->module_count && !command->glslc.only_dependencies; i++) {
        const struct glspv_module *module = job->result->modules[i];
        const char *path = get_output_path(command, job, module);
        if (command->options.output == GLSPV_OUTPUT_BINARY)
            cli_add_words(outputs, path, command, module);
        else
            cli_add_output(outputs, path, module->text, module->text_length);
        cli_add_check_table(outputs, path, command, module);
    }
    cli_add_reports(outputs, command, job->result);
    return !(command->glslc.only_dependencies || command->glslc.also_dependencies) ||
           add_dependencies(outputs, command, job);
}

static bool make_output_directory(const struct cli_command *command, const struct cli_job *job)
{
    if (job->kind != CLI_JOB_LINK || !job->result->module_count || !command->output ||
        cli_create_directory(command->output) || errno == EEXIST)
        return true;
    cli_report_error("cannot create '%s': %s", command->output, strerror(errno));
    return false;
}

// Runs after the last job, since only then are all included files and all outputs known. A job
// that failed writes nothing, and does not affect the others.
static bool write_jobs(struct cli_job *jobs, size_t count, bool reports_variants)
{
    struct cli_outputs *groups = cli_alloc(count * sizeof *groups);
    for (size_t i = 0; i < count; i++) {
        jobs[i].succeeded = jobs[i].result && jobs[i].result->status == GLSPV_OK &&
                            add_job_outputs(&groups[i], jobs[i].command, &jobs[i]);
        if (!jobs[i].succeeded)
            groups[i].count = 0;
    }
    if (!cli_check_collisions(groups, count))
        return false;
    bool succeeded = true;
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].succeeded && groups[i].count)
            jobs[i].succeeded =
                make_output_directory(jobs[i].command, &jobs[i]) && cli_write_outputs(&groups[i]);
        succeeded &= jobs[i].succeeded;
    }
    if (reports_variants)
        cli_report_identical_variants(jobs, count);
    return succeeded;
}

struct diagnostic_totals {
    const struct cli_command *command;
    size_t counts[GLSPV_SEVERITY_NOTE + 1];
};

static void finish_job(void *user, struct cli_job *job)
{
    struct diagnostic_totals *diagnostic_totals = user;
    cli_report_job(diagnostic_totals->command, job);
    if (diagnostic_totals->command->diagnostics_format == CLI_DIAGNOSTICS_TEXT)
        cli_report_variant_status(job);
    if (!job->result)
        return;
    for (size_t i = 0; i < job->result->diagnostic_count; i++)
        diagnostic_totals->counts[job->result->diagnostics[i]->severity]++;
}

static void print_diagnostic_counts(size_t warnings, size_t errors)
{
    if (warnings)
        fprintf(stderr, "%zu warning%s%s", warnings, warnings > 1 ? "s" : "",
                errors ? " and " : "");
    if (errors)
        fprintf(stderr, "%zu error%s", errors, errors > 1 ? "s" : "");
    if (warnings || errors)
        fputs(" generated.\n", stderr);
}

static size_t plan_jobs(const struct cli_command *command, struct cli_job *jobs)
{
    if (command->glslc.link) {
        jobs[0] = (struct cli_job){.kind = CLI_JOB_LINK,
                                   .command = command,
                                   .loads_binaries = command->glslc.load,
                                   .key = command->program_key,
                                   .inputs = command->inputs,
                                   .input_count = command->input_count};
        return 1;
    }
    size_t count = 0;
    for (size_t i = 0; i < command->input_count; i++) {
        const struct cli_input *input = &command->inputs[i];
        bool assembly = input->stage == GLSPV_STAGE_AUTO && cli_has_suffix(input->path, ".spvasm");
        reject_if(assembly && (cli_get_reflection_flag(command) || command->print_features),
                  "--reflect and --print-features require GLSL input, not SPIR-V assembly");
        if (assembly && command->options.output != GLSPV_OUTPUT_BINARY)
            continue; // assembly input needs no preprocessing, checking or disassembly
        jobs[count++] = (struct cli_job){.kind = assembly ? CLI_JOB_ASSEMBLE : CLI_JOB_COMPILE,
                                         .command = command,
                                         .inputs = input,
                                         .input_count = 1};
    }
    return count;
}

static void finalize_command(struct cli_command *command)
{
    command->glslc.link |= command->glslc.load;
    choose_output(command);
    check_command(command);
    cli_finish_check_options(command, command->input_count);
}

// A variant's command consists of the run's `arguments` and then its own.
static void plan_variant(const struct cli_command *run_command, char **arguments,
                         const struct cli_variant *variant, struct cli_job *job)
{
    struct cli_command *command = cli_alloc(sizeof *command);
    cli_init_command(command, run_command->alias);
    cli_parse_arguments(&syntax, command, arguments);
    const char *variants_file = command->glslc.variants_file;
    command->thread_count = 0;
    cli_parse_arguments(&syntax, command, variant->arguments);
    reject_if(command->diagnostics_format != run_command->diagnostics_format ||
                  command->color_mode != run_command->color_mode,
              "the format and color of diagnostics apply to the whole run, so only the command "
              "line may set them");
    reject_if(command->thread_count || command->glslc.variants_file != variants_file,
              "-j and --variants apply to the whole run, so only the command line may have them");
    reject_if(!command->glslc.syntax_only &&
                  (!command->output || cli_is_standard_output(command->output)),
              "a variant requires -o with the name of a file");
    finalize_command(command);
    for (size_t i = 0; i < command->input_count; i++)
        reject_if(strcmp(command->inputs[i].path, "-") == 0,
                  "a variant cannot read standard input");
    reject_if((command->input_count > 1 && !command->glslc.link) || !plan_jobs(command, job),
              "a variant requires exactly one input to compile, or --link");
    job->variant_name = command->output ? command->output : command->inputs->name;
    job->variant_location = variant->location;
}

static struct cli_job *plan_variants(const struct cli_command *command, char **arguments,
                                     size_t *count)
{
    reject_if(command->output, "-o cannot be combined with --variants; each variant has its own");
    const struct cli_variant *variants = cli_read_variants(command->glslc.variants_file, count);
    struct cli_job *jobs = cli_alloc(*count * sizeof *jobs);
    for (size_t i = 0; i < *count; i++) {
        cli_set_message_location(variants[i].location);
        plan_variant(command, arguments, &variants[i], &jobs[i]);
    }
    cli_set_message_location(nullptr);
    return jobs;
}

int cli_run_glslc(struct cli_command *command, char **arguments)
{
    cli_parse_arguments(&syntax, command, arguments);
    struct cli_job *jobs;
    size_t job_count;
    if (command->glslc.variants_file) {
        jobs = plan_variants(command, arguments, &job_count);
    } else {
        finalize_command(command);
        jobs = cli_alloc(command->input_count * sizeof *jobs);
        job_count = plan_jobs(command, jobs);
    }
    struct diagnostic_totals diagnostic_totals = {.command = command};

    cli_run_jobs(command, jobs, job_count, finish_job, &diagnostic_totals);
    bool succeeded = write_jobs(jobs, job_count, command->glslc.variants_file);
    for (size_t i = 0; i < job_count; i++)
        glspv_result_free(jobs[i].result);
    if (command->diagnostics_format == CLI_DIAGNOSTICS_TEXT)
        print_diagnostic_counts(diagnostic_totals.counts[GLSPV_SEVERITY_WARNING],
                                diagnostic_totals.counts[GLSPV_SEVERITY_ERROR]);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
