// Runs a command in glslangValidator's syntax. The inputs of each stage are linked into one module,
// and nothing is written unless all inputs compile.
#include "cli/checks.h"
#include "cli/collisions.h"
#include "cli/common_flags.h"
#include "cli/jobs.h"
#include "cli/query.h"
#include "cli/reflection.h"
#include "cli/validator_log.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 1, EXIT_COMPILE = 2, EXIT_LINK = 3 };

static void find_stages(struct cli_command *command)
{
    if (command->validator.standard_input) {
        if (command->stage == GLSPV_STAGE_AUTO)
            cli_exit_with_error("--stdin requires -S");
        command->input_count = 0;
        cli_add_input(command, "-", "stdin");
    }
    if (!command->input_count)
        cli_exit_with_error("no input files");
    for (size_t i = 0; i < command->input_count; i++) {
        struct cli_input *input = &command->inputs[i];
        input->stage = command->stage ? command->stage : glspv_stage_from_path(input->path);
        if (input->stage == GLSPV_STAGE_AUTO)
            cli_exit_with_error("cannot determine the stage from the file name '%s'; use -S",
                                input->path);
        const char *absolute =
            command->validator.absolute_paths ? cli_get_absolute_path(input->path) : nullptr;
        if (absolute)
            input->name = absolute;
    }
}

static bool requires_link(const struct cli_command *command)
{
    return command->validator.generates || command->validator.link;
}

static struct cli_job create_program_job(const struct cli_command *command)
{
    return (struct cli_job){.kind = CLI_JOB_LINK,
                            .inputs = command->inputs,
                            .input_count = command->input_count,
                            .check_sources_on_error = true};
}

// Returns the first stage of the job that compiles `stage`. With -R the stages of a pipeline share
// one buffer for their loose uniforms, so they are linked to give its block one layout.
static enum glspv_stage get_job_stage(const struct cli_command *command, enum glspv_stage stage)
{
    if (command->options.dialect != GLSPV_DIALECT_RELAXED || command->options.no_link ||
        stage == GLSPV_STAGE_COMPUTE)
        return stage;
    return stage < GLSPV_STAGE_COMPUTE ? GLSPV_STAGE_VERTEX : GLSPV_STAGE_RAY_GENERATION;
}

// One job for each stage, in pipeline order; for each file without linking; for all with --lto.
static size_t plan_jobs(const struct cli_command *command, struct cli_job *jobs)
{
    if (command->validator.optimize_link) {
        jobs[0] = create_program_job(command);
        return 1;
    }
    if (!requires_link(command)) {
        for (size_t i = 0; i < command->input_count; i++)
            jobs[i] = (struct cli_job){.inputs = &command->inputs[i], .input_count = 1};
        return command->input_count;
    }
    size_t count = 0;
    for (enum glspv_stage stage = GLSPV_STAGE_VERTEX; glspv_stage_extension(stage); stage++) {
        struct cli_job job = {.check_sources_on_error = true};
        for (size_t i = 0; i < command->input_count; i++)
            if (get_job_stage(command, command->inputs[i].stage) == stage)
                CLI_APPEND(job.inputs, job.input_count, command->inputs[i]);
        job.kind =
            job.input_count > 1 || !command->validator.generates ? CLI_JOB_LINK : CLI_JOB_COMPILE;
        if (job.input_count)
            jobs[count++] = job;
    }
    return count;
}

static int get_exit_status(const struct cli_job *job)
{
    if (!job->result || job->result->status == GLSPV_ERROR_OPTIONS)
        return EXIT_USAGE;
    if (job->result->status == GLSPV_OK)
        return EXIT_SUCCESS;
    return job->sources_are_valid ? EXIT_LINK : EXIT_COMPILE;
}

struct progress {
    const struct cli_command *command;
    int status; // the exit status of the failure that glslangValidator would report first
};

static void finish_job(void *user, struct cli_job *job)
{
    struct progress *progress = user;
    const struct cli_command *command = progress->command;
    int status = get_exit_status(job);
    if (status && (!progress->status || status < progress->status))
        progress->status = status;

    // Without -l, a check prints nothing for a file without diagnostics.
    bool print_names = job->result && !command->validator.quiet && !command->validator.silent &&
                       !command->validator.preprocess &&
                       (requires_link(command) || *job->result->log);
    for (size_t i = 0; print_names && i < job->input_count; i++)
        puts(job->inputs[i].name);
    fflush(stdout);
    if (status != EXIT_USAGE && command->validator.silent)
        return;
    if (status != EXIT_USAGE && command->alias == CLI_ALIAS_VALIDATOR &&
        command->diagnostics_format == CLI_DIAGNOSTICS_TEXT)
        cli_print_validator_log(command, job);
    else
        cli_report_job(command, job);
}

static void add_module(struct cli_outputs *outputs, struct cli_names *targets,
                       const struct cli_command *command, const struct glspv_module *module)
{
    if (module->words) {
        const char *path = command->output
                               ? command->output
                               : cli_format_string("%s.spv", glspv_stage_extension(module->stage));
        cli_add_words(outputs, path, command, module);
        cli_add_check_table(outputs, path, command, module);
        cli_add_name(targets, path);
    }
    if (module->text)
        cli_add_output(outputs, "-", module->text, module->text_length);
}

static bool write_jobs(const struct cli_command *command, const struct cli_job *jobs, size_t count)
{
    struct cli_outputs outputs = {};
    struct cli_names targets = {}, sources = {};
    for (size_t i = 0; i < command->input_count; i++)
        cli_add_name(&sources, command->inputs[i].name);
    for (const struct cli_job *job = jobs; job < jobs + count; job++) {
        if (command->validator.query && job->result->reflection)
            cli_print_query(job->result->reflection, &command->validator.query_options);
        for (size_t i = 0; i < job->result->module_count; i++)
            add_module(&outputs, &targets, command, job->result->modules[i]);
        cli_add_reports(&outputs, command, job->result);
        cli_list_sources(&sources, job);
    }
    if (command->dependency_file &&
        !cli_add_dependencies(&outputs, command->dependency_file, &targets, &sources))
        return false;
    return cli_check_collisions(&outputs, 1) && cli_write_outputs(&outputs);
}

static void check_command(const struct cli_command *command)
{
    bool generates = command->validator.generates, preprocess = command->validator.preprocess;
    bool links_stages = command->validator.optimize_link || command->validator.validate_io;
    if (!generates && (command->output || command->format || command->dependency_file ||
                       cli_get_reflection_flag(command) || command->print_features))
        cli_exit_with_error("output files need -V or -G");
    if (!generates && !command->validator.link && (links_stages || command->validator.query))
        cli_exit_with_error("-q, --lto and --validate-io require -l, -V or -G");
    if (preprocess && (generates || command->validator.link))
        cli_exit_with_error("-E cannot be combined with -V, -G or -l");
    if (command->options.no_link && links_stages)
        cli_exit_with_error("--no-link cannot be combined with --lto or --validate-io");
}

static void choose_output(struct cli_command *command)
{
    struct glspv_options *options = &command->options;
    command->link.keep_unread_outputs = !command->validator.optimize_link;
    options->search_include_stack = true;
    // In the JSON of --reflect, `stages` always refers to the whole variable.
    options->reflect_accesses = command->validator.query && !command->reflection_file;
    if (!options->source_entry_point)
        options->entry_point = nullptr; // for GLSL, glslangValidator ignores -e on its own
    if (command->validator.disassemble)
        options->output = GLSPV_OUTPUT_ASSEMBLY;
    if (!command->validator.generates) {
        options->dialect = GLSPV_DIALECT_GL;
        options->output = GLSPV_OUTPUT_NONE;
        options->strict |= !options->relaxed_errors;
        command->validator.link &= !options->no_link;
        options->no_link = options->keep_uncalled = false; // no module is generated
    }
    if (command->validator.preprocess)
        options->output = GLSPV_OUTPUT_PREPROCESSED;
}

// Links all stages without generating modules, to report interface mismatches.
static int validate_io(const struct cli_command *command)
{
    struct cli_command link_command = *command;
    link_command.options.output = GLSPV_OUTPUT_NONE;
    link_command.options.warnings = GLSPV_WARNINGS_IGNORE; // they have been printed
    link_command.validator.quiet = true;
    struct cli_job job = create_program_job(command);
    struct progress progress = {.command = &link_command};
    cli_run_jobs(&link_command, &job, 1, finish_job, &progress);
    glspv_result_free(job.result);
    return progress.status;
}

static size_t count_stages(const struct cli_command *command)
{
    size_t count = 0;
    for (uint32_t i = 0, seen = 0; i < command->input_count; i++) {
        count += !(seen >> command->inputs[i].stage & 1);
        seen |= 1u << command->inputs[i].stage;
    }
    return count;
}

int cli_run_validator(struct cli_command *command, char **arguments)
{
    cli_parse_validator_arguments(command, arguments);
    find_stages(command);
    check_command(command);
    choose_output(command);

    size_t stages = count_stages(command);
    cli_finish_check_options(command, stages);
    cli_check_reflection_flags(command);
    const char *reflection_flag = cli_get_reflection_flag(command);
    if (stages > 1 && reflection_flag && !command->validator.optimize_link)
        cli_exit_with_error("with -V or -G, %s supports only one stage, but the inputs have %zu",
                            reflection_flag, stages);

    struct cli_job *jobs = cli_alloc(command->input_count * sizeof *jobs);
    size_t count = plan_jobs(command, jobs);
    struct progress progress = {.command = command};
    cli_run_jobs(command, jobs, count, finish_job, &progress);
    if (!progress.status && command->validator.validate_io && count > 1)
        progress.status = validate_io(command);
    if (!progress.status && !write_jobs(command, jobs, count))
        progress.status = EXIT_USAGE;
    for (size_t i = 0; i < count; i++)
        glspv_result_free(jobs[i].result);
    return progress.status;
}
