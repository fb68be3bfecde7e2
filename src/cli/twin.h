// The program is linked statically for a fast start, so it cannot load SPIRV-Tools or glslang. A
// command that may need them runs in glspv-dynamic: the same program, linked to the component
// module.
#ifndef GLSPV_CLI_TWIN_H
#define GLSPV_CLI_TWIN_H

// Replaces the process with the twin if an argument may need a component. Call it before parsing,
// which prints warnings and may read pipes. Returns if the twin isn't needed or cannot be executed.
void cli_execute_twin_if_needed(const char *name, char **arguments, bool validator_syntax);

#endif
