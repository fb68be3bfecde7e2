// The glspv-specific flags that both command-line syntaxes accept, and their shared actions.
#ifndef GLSPV_CLI_COMMON_FLAGS_H
#define GLSPV_CLI_COMMON_FLAGS_H

#include "cli/arguments.h"

#define CLI_VULKAN_TARGETS "vulkan1.0|vulkan1.1|vulkan1.2|vulkan1.3|vulkan1.4"

// The glslang and shaderc releases for which glspv is a drop-in replacement.
#define CLI_GLSLANG_RELEASE "11:16.7.0"
#define CLI_SHADERC_RELEASE "v2026.5"

extern const struct cli_flag_group cli_general_flags, cli_gl_flags, cli_link_flags, cli_limit_flags;

// Returns whether any byte after the leading `size` member of `sized_struct` is nonzero.
bool cli_has_nonzero_field(const void *sized_struct);

void cli_define_macro(struct cli_parser *parser); // NAME[=VALUE]
void cli_undefine_macro(struct cli_parser *parser);
void cli_add_include_dir(struct cli_parser *parser);
void cli_set_stage(struct cli_parser *parser);
void cli_force_version(struct cli_parser *parser);    // 450, 310es, 330core
void cli_add_binding_base(struct cli_parser *parser); // [STAGE] N, for the kind in `value`
void cli_print_version(struct cli_parser *parser);
void cli_show_resource_limits(struct cli_parser *parser);

// Consumes the next argument if it names a stage. Otherwise returns GLSPV_STAGE_AUTO.
enum glspv_stage cli_consume_optional_stage(struct cli_parser *parser);

// Reads pairs of a name and a value, from a text or from a file.
void cli_add_resource_limits(struct cli_command *command, const char *text);
void cli_read_resource_limits(struct cli_command *command, const char *path);

// Appends an input, or rejects it if it is HLSL.
void cli_add_input(struct cli_command *command, const char *path, const char *name);
_Noreturn void cli_reject_hlsl(void);

#endif
