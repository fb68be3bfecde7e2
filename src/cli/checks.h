// Checked and robust shaders: their flags, their tables of sites, and --decode.
#ifndef GLSPV_CLI_CHECKS_H
#define GLSPV_CLI_CHECKS_H

#include "cli/arguments.h"
#include "cli/files.h"

extern const struct cli_flag_group cli_check_flags;

// Finalizes the check options after all flags are parsed. `module_count` is the number of modules
// that the command writes.
void cli_finish_check_options(struct cli_command *command, size_t module_count);

// Adds the site table of `module` to `outputs`, if it has one and either --check-table is set or
// `module_path` is a regular file.
void cli_add_check_table(struct cli_outputs *outputs, const char *module_path,
                         const struct cli_command *command, const struct glspv_module *module);

#endif
