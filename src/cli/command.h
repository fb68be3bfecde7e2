// The parsed command line. The glslc and glslangValidator syntaxes both fill in this struct.
#ifndef GLSPV_CLI_COMMAND_H
#define GLSPV_CLI_COMMAND_H

#include <glspv/glspv.h>

struct cli_input {
    const char *path; // "-" for standard input
    const char *name; // in diagnostics and dependencies
    enum glspv_stage stage;
};

// How a module's words are written.
enum cli_output_format {
    CLI_FORMAT_UNSET,
    CLI_FORMAT_BINARY,
    CLI_FORMAT_INITIALIZER, // {0x07230203,...}
    CLI_FORMAT_NUMBERS,     // 0x07230203,...
    CLI_FORMAT_HEADER,      // glslangValidator's list of numbers, or its C array
};

enum cli_language { CLI_LANGUAGE_BY_NAME, CLI_LANGUAGE_GLSL, CLI_LANGUAGE_HLSL };

enum cli_color_mode { CLI_COLOR_AUTO, CLI_COLOR_ALWAYS, CLI_COLOR_NEVER };

enum cli_diagnostics_format { CLI_DIAGNOSTICS_TEXT, CLI_DIAGNOSTICS_JSON };

enum cli_reflection_form {
    CLI_REFLECTION_UNSET,
    CLI_REFLECTION_FLAT,
    CLI_REFLECTION_TREE,
    CLI_REFLECTION_BOTH,
};

// The compiler that the executable's name selects for emulation.
enum cli_alias { CLI_ALIAS_NONE, CLI_ALIAS_GLSLC, CLI_ALIAS_VALIDATOR };

// The --reflect-... settings of -q.
struct cli_query_options {
    bool strict_array_suffix, basic_array_suffix;
    bool intermediate_io, all_io_variables;
    bool separate_buffers, all_block_variables;
    bool all_uniform_blocks, all_storage_blocks; // --reflect-shared-std140-ubo and -ssbo
};

struct cli_command {
    enum cli_alias alias;
    struct glspv_options options; // points to the five structs below
    struct glspv_device device;
    struct glspv_limits limits;
    struct glspv_gl_options gl;
    struct glspv_link_options link;
    struct glspv_check_options checks;
    bool has_report_binding; // --check-buffer

    struct cli_input *inputs;
    size_t input_count;
    enum glspv_stage stage; // of the inputs that follow
    enum cli_language language;
    uint32_t thread_count;
    enum cli_color_mode color_mode;
    enum cli_diagnostics_format diagnostics_format;

    const char *output;
    enum cli_output_format format;
    const char *reflection_file;
    enum cli_reflection_form reflection_form;
    const char *header_file, *header_prefix; // --reflect-header, --reflect-prefix
    const char *dependency_file;
    const char *check_table_file;
    const char *program_file, *program_key;
    bool print_features;

    struct {
        bool separately, assembly, preprocess, link; // -c, -S, -E, --link
        bool syntax_only;
        bool load;                                 // --load-program
        bool only_dependencies, also_dependencies; // -M, -MD
        const char *dependency_target;
        const char *variants_file;
    } glslc;

    struct {
        bool standard_input, quiet, silent, disassemble;
        bool generates; // -V, -G or an equivalent flag; otherwise the sources are only checked
        bool link, optimize_link, validate_io;  // -l, --lto
        bool preprocess, query, absolute_paths; // -E, -q
        bool error_columns;
        struct cli_query_options query_options;
        const char *array_name;
    } validator;
};

// Initializes the zeroed `command` with the defaults.
void cli_init_command(struct cli_command *command, enum cli_alias alias);

// Each function parses `arguments` in its syntax, runs the command, and returns the exit status.
int cli_run_glslc(struct cli_command *command, char **arguments);
int cli_run_validator(struct cli_command *command, char **arguments);

// Returns whether `arguments` use glslangValidator's syntax.
bool cli_is_validator_command(char **arguments);

// Parses `arguments` in glslangValidator's syntax, and exits on an error.
void cli_parse_validator_arguments(struct cli_command *command, char **arguments);

#endif
