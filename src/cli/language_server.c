#define _XOPEN_SOURCE 700
#include "cli/language_server.h"

#include "cli/command.h"
#include "cli/support.h"
#include "lsp/lsp.h"

#include <errno.h>
#include <setjmp.h>
#include <string.h>
#include <unistd.h>

static const struct cli_syntax *syntax; // NULL until the server starts
static jmp_buf jump_buffer;
static const char *error_message;

static void abort_parsing(const char *message)
{
    error_message = message;
    longjmp(jump_buffer, 1);
}

static void parse_command(char **arguments, struct glspv_options *options)
{
    char **copies = nullptr, *copy = cli_format_string("-Wall");
    size_t count = 0;
    for (; copy; copy = *arguments ? cli_format_string("%s", *arguments++) : nullptr)
        CLI_APPEND(copies, count, copy);
    CLI_APPEND(copies, count, copy);
    struct cli_command *command = cli_alloc(sizeof *command);
    cli_init_command(command, CLI_ALIAS_NONE);
    cli_parse_arguments(syntax, command, copies);
    if (command->input_count)
        cli_exit_with_error("'%s' is not a flag", command->inputs->path);
    *options = command->options;
    options->default_stage = command->stage;
    options->parser = GLSPV_PARSER_GLSPV;
}

static const char *parse_flags(char **arguments, struct glspv_options *options)
{
    error_message = nullptr;
    cli_set_exit_handler(abort_parsing);
    if (setjmp(jump_buffer) == 0)
        parse_command(arguments, options);
    cli_set_exit_handler(nullptr);
    return error_message;
}

void cli_run_language_server(struct cli_parser *parser)
{
    const struct glspv_options *options = &parser->command->options;
    if (syntax || options->macro_count || options->include_dir_count || options->dialect)
        cli_exit_with_error("--lsp must be the only flag; put the others in glspv_flags.txt");
    syntax = parser->syntax;
    for (char **arguments = parser->remaining_arguments; *arguments; arguments++)
        if (strcmp(*arguments, "--stdio") != 0) // VS Code's client appends it
            cli_exit_with_error("--lsp reads flags from glspv_flags.txt, but is followed by '%s'",
                                *arguments);
    // A flag such as --help prints to standard output, which would corrupt the protocol.
    int descriptor = dup(STDOUT_FILENO);
    FILE *output = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (!output || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
        cli_exit_with_error("cannot duplicate standard output: %s", strerror(errno));
    int status = lsp_run_server(stdin, output, parse_flags);
    fclose(output);
    cli_exit(status);
}
