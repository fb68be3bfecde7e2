#include "cli/validator_log.h"

#include "cli/files.h"

#include <stdio.h>
#include <string.h>

// glslangValidator prints the source string number of a file that it only checks, and otherwise the
// file's name.
static const char *get_source_label(const struct cli_command *command, const struct cli_job *job,
                                    const char *file)
{
    bool prints_names = command->validator.generates || command->validator.link ||
                        command->validator.preprocess || command->validator.absolute_paths;
    return !prints_names && strcmp(file, job->inputs->name) == 0 ? "0" : file;
}

void cli_print_validator_log(const struct cli_command *command, const struct cli_job *job)
{
    static const char *const severities[] = {"ERROR", "WARNING", "NOTE"};
    // A build that captures the text or the module from standard output must get nothing else.
    bool stdout_is_output = command->validator.preprocess ||
                            (command->output && cli_is_standard_output(command->output));
    FILE *stream = stdout_is_output ? stderr : stdout;
    size_t error_count = 0;
    for (size_t i = 0; i < job->result->diagnostic_count; i++) {
        const struct glspv_diagnostic *diagnostic = job->result->diagnostics[i];
        error_count += diagnostic->severity == GLSPV_SEVERITY_ERROR;
        fprintf(stream, "%s: ", severities[diagnostic->severity]);
        if (diagnostic->file) {
            fprintf(stream, "%s:%u:", get_source_label(command, job, diagnostic->file),
                    diagnostic->line);
            if (command->validator.error_columns)
                fprintf(stream, "%u:", diagnostic->column);
            fputc(' ', stream);
        }
        fputs(diagnostic->message, stream);
        if (diagnostic->warning_name)
            fprintf(stream, " [-W%s]", diagnostic->warning_name);
        fputc('\n', stream);
    }
    if (error_count)
        fprintf(stream, "ERROR: %zu compilation errors.  No code generated.\n\n", error_count);
}
