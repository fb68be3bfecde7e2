// The glspv executable: a client of the public API that accepts the arguments of glslc or
// glslangValidator.
#include "cli/command.h"
#include "cli/response_files.h"
#include "cli/support.h"
#include "cli/twin.h"

#include <string.h>

static enum cli_alias get_alias(const char *name)
{
    if (strcmp(name, "glslangValidator") == 0 || strcmp(name, "glslang") == 0)
        return CLI_ALIAS_VALIDATOR;
    return strcmp(name, "glslc") == 0 ? CLI_ALIAS_GLSLC : CLI_ALIAS_NONE;
}

static bool has_validator_syntax(enum cli_alias alias, char **arguments)
{
    return alias ? alias == CLI_ALIAS_VALIDATOR : cli_is_validator_command(arguments);
}

void cli_main(const char *name, char **arguments)
{
    static struct cli_command command;
    cli_init_command(&command, get_alias(name));
#ifdef GLSPV_TWIN_DIRECTORY
    // A response file may be a pipe, so only the process that runs the command reads it.
    cli_execute_twin_if_needed(name, arguments, has_validator_syntax(command.alias, arguments));
#endif
    arguments = cli_expand_response_files(arguments);
    bool validator = has_validator_syntax(command.alias, arguments);
    cli_exit(validator ? cli_run_validator(&command, arguments)
                       : cli_run_glslc(&command, arguments));
}
