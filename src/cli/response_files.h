// Response files: an argument `@FILE` stands for the arguments in FILE.
#ifndef GLSPV_CLI_RESPONSE_FILES_H
#define GLSPV_CLI_RESPONSE_FILES_H

// Returns the text of the file at `path` without a byte order mark, or exits with an error.
const char *cli_load_argument_text(const char *path);

// Splits `text`, which is from the file at `path`, into a list that ends with NULL. Exits with an
// error if a quote is not closed.
char **cli_split_arguments(const char *path, const char *text);

// Returns `arguments` with each response file replaced by its contents, recursively. As in GCC, an
// argument that names no existing file stays as it is. Both lists end with NULL.
char **cli_expand_response_files(char **arguments);

#endif
