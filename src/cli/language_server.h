// `glspv --lsp`: runs src/lsp on the standard streams, with the command line's flag parser.
#ifndef GLSPV_CLI_LANGUAGE_SERVER_H
#define GLSPV_CLI_LANGUAGE_SERVER_H

#include "cli/arguments.h"

// The action of --lsp. It consumes all remaining arguments, and exits.
#ifdef GLSPV_HAS_LSP
void cli_run_language_server(struct cli_parser *parser);
#else
static inline void cli_run_language_server([[maybe_unused]] struct cli_parser *parser)
{
    cli_exit_with_error("--lsp must be the only flag, and requires a build with Jansson");
}
#endif

#endif
