// A server for the Language Server Protocol 3.17, on top of glspv/editor.h.
#ifndef GLSPV_LSP_LSP_H
#define GLSPV_LSP_LSP_H

#include <glspv/glspv.h>

#include <stdio.h>

// Converts `arguments`, which end with NULL, to `options`. Returns NULL, or an error message. What
// the results point to stays valid, and does not point into `arguments`.
typedef const char *lsp_flag_parser(char **arguments, struct glspv_options *options);

// Serves one client until it sends `exit` or closes `input`, and returns the exit status.
int lsp_run_server(FILE *input, FILE *output, lsp_flag_parser *parse_flags);

#endif
