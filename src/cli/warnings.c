#include "cli/warnings.h"

#include <stdio.h>
#include <stdlib.h>

// -w takes precedence over -Werror in either order.
static void make_warnings_errors(struct cli_parser *parser)
{
    if (parser->command->options.warnings != GLSPV_WARNINGS_IGNORE)
        parser->command->options.warnings = GLSPV_WARNINGS_AS_ERRORS;
}

// The library validates the flag.
static void add_warning_flag(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    CLI_APPEND(options->warning_flags, options->warning_flag_count, parser->operand);
}

static void show_warnings([[maybe_unused]] struct cli_parser *parser)
{
    for (size_t i = 0; glspv_get_warning_name(i); i++)
        puts(glspv_get_warning_name(i));
    cli_exit(EXIT_SUCCESS);
}

static void set_diagnostics_format(struct cli_parser *parser)
{
    cli_set_choice(parser);
    if (parser->command->diagnostics_format == CLI_DIAGNOSTICS_JSON &&
        !glspv_has_part(GLSPV_PART_JSON))
        cli_exit_with_error("-fdiagnostics-format=json requires a build with Jansson");
}

static const struct cli_flag flags[] = {
    CLI_ACTION("-Werror", "Treat warnings as errors", make_warnings_errors),
    CLI_FLAG("-W", CLI_JOINED, "[no-][error=]NAME",
             "Enable or disable a warning, or make it an error; -Wall enables all",
             add_warning_flag, 0),
    CLI_ACTION("--show-warnings", "List the names of the warnings", show_warnings),
    {"-fdiagnostics-format=", CLI_JOINED, "text|json", "Print diagnostics as text or as JSON",
     set_diagnostics_format, CLI_FIELD(diagnostics_format), CLI_DIAGNOSTICS_TEXT},
};

const struct cli_flag_group cli_warning_flags = CLI_GROUP("Warnings", flags);
