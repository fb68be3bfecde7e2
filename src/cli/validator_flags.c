// The flags in glslangValidator's syntax.
#include "cli/checks.h"
#include "cli/common_flags.h"
#include "cli/reflection.h"
#include "cli/warnings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The limits whose default in glslangValidator differs from the default in glslc and the library.
static const struct glspv_resource_limit default_limits[] = {
    {"MaxAtomicCounterBufferSize", 16384},
    {"MaxComputeUniformComponents", 1024},
    {"MaxDrawBuffers", 32},
    {"MaxFragmentAtomicCounterBuffers", 1},
    {"MaxFragmentUniformComponents", 4096},
    {"MaxFragmentUniformVectors", 16},
    {"MaxGeometryUniformComponents", 1024},
    {"MaxGeometryVaryingComponents", 64},
    {"MaxLights", 32},
    {"MaxTextureCoords", 32},
    {"MaxTextureImageUnits", 32},
    {"MaxTextureUnits", 32},
    {"MaxVaryingFloats", 64},
    {"MaxVaryingVectors", 8},
    {"MaxVertexAttribs", 64},
    {"MaxVertexTextureImageUnits", 32},
    {"MaxVertexUniformVectors", 128},
};

static const char generating_flags[] = "-V|-V100|-G|-G100|-H|--target-env|--client";

static bool has_any_argument(char **arguments, const char *choices)
{
    for (; *arguments; arguments++)
        if (cli_find_choice(choices, *arguments) >= 0)
            return true;
    return false;
}

// glslc has none of these flags, and joins --target-env to its value with '='.
bool cli_is_validator_command(char **arguments)
{
    return has_any_argument(arguments, generating_flags) ||
           has_any_argument(arguments, "-l|--stdin");
}

// Keeps a Vulkan version that --target-env has chosen.
static void choose_vulkan(struct cli_parser *parser)
{
    if (parser->command->options.target == GLSPV_TARGET_OPENGL)
        parser->command->options.target = GLSPV_TARGET_VULKAN_1_0;
}

static void set_client(struct cli_parser *parser)
{
    if (strcmp(parser->operand, "vulkan100") == 0)
        choose_vulkan(parser);
    else if (strcmp(parser->operand, "opengl100") == 0)
        parser->command->options.target = GLSPV_TARGET_OPENGL;
    else
        cli_reject_value(parser, parser->operand);
}

static void set_target(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    int vulkan = cli_find_choice(CLI_VULKAN_TARGETS, parser->operand);
    int minor = cli_find_choice("spirv1.0|spirv1.1|spirv1.2|spirv1.3|spirv1.4|spirv1.5|spirv1.6",
                                parser->operand);
    if (vulkan >= 0)
        options->target = (enum glspv_target)vulkan;
    else if (minor >= 0)
        options->spirv_version = GLSPV_SPIRV(minor);
    else if (strcmp(parser->operand, "opengl") == 0)
        options->target = GLSPV_TARGET_OPENGL;
    else
        cli_reject_value(parser, parser->operand);
}

static void reject_hlsl(struct cli_parser *parser)
{
    (void)parser;
    cli_reject_hlsl();
}

static void add_preamble(struct cli_parser *parser)
{
    const char **preamble = &parser->command->options.preamble;
    *preamble = cli_format_string("%s%s\n", *preamble ? *preamble : "", parser->operand);
}

// C23 and C++11 allow non-ASCII letters in an identifier, and all major compilers allow `$`.
static bool is_c_identifier(const char *name)
{
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        if (!isalnum(*c) && *c != '_' && *c != '$' && *c < 0x80)
            return false;
    return *name && !isdigit((unsigned char)*name);
}

static void set_array_name(struct cli_parser *parser)
{
    static const char keywords[] =
        "alignas|alignof|auto|bool|break|case|char|const|constexpr|continue|default|do|double|else|"
        "enum|extern|false|float|for|goto|if|inline|int|long|nullptr|register|restrict|return|"
        "short|signed|sizeof|static|static_assert|struct|switch|thread_local|true|typedef|typeof|"
        "typeof_unqual|union|unsigned|void|volatile|while";
    if (!is_c_identifier(parser->operand) || cli_find_choice(keywords, parser->operand) >= 0)
        cli_exit_with_error("invalid value '%s' for '%s'; expected a C identifier", parser->operand,
                            parser->name);
    parser->command->validator.array_name = parser->operand;
    parser->command->format = CLI_FORMAT_HEADER;
}

// Of -g, -g0, -gN, -gV and -gVS, the last flag takes precedence.
static void set_debug(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    options->debug = (enum glspv_debug)parser->flag->value;
    options->names = options->debug == GLSPV_DEBUG_NONE ? GLSPV_NAMES_STRIP : GLSPV_NAMES_KEEP;
    options->debug_file_name = false;
}

static void set_debug_file_name(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    options->debug = GLSPV_DEBUG_NONE;
    options->names = GLSPV_NAMES_KEEP;
    options->debug_file_name = true;
}

static void add_uniform_location(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    const char *colon = strchr(parser->operand, ':');
    if (!colon || colon == parser->operand)
        cli_reject_value(parser, parser->operand);
    struct glspv_location_binding entry = {
        .name = cli_format_string("%.*s", (int)(colon - parser->operand), parser->operand),
        .location = cli_parse_number(parser, colon + 1)};
    CLI_APPEND(options->uniform_locations, options->uniform_location_count, entry);
}

static bool is_number(const char *argument)
{
    return argument && *argument && !argument[strspn(argument, "0123456789")];
}

static uint32_t consume_number(struct cli_parser *parser)
{
    return cli_parse_number(parser, cli_consume_argument(parser));
}

// [STAGE] N, or [STAGE] N SET N SET...
static void shift_bindings(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    char **start = parser->remaining_arguments;
    struct glspv_set_binding_base shift = {.base = {cli_consume_optional_stage(parser),
                                                    (enum glspv_binding_kind)parser->flag->value,
                                                    0}};
    if (!is_number(parser->remaining_arguments[0]) || !is_number(parser->remaining_arguments[1])) {
        parser->remaining_arguments = start;
        cli_add_binding_base(parser);
        return;
    }
    while (is_number(parser->remaining_arguments[0]) && is_number(parser->remaining_arguments[1])) {
        shift.base.base = consume_number(parser);
        shift.set = consume_number(parser);
        CLI_APPEND(options->set_binding_bases, options->set_binding_base_count, shift);
    }
}

// [STAGE] SET, or STAGE REGISTER SET BINDING...
static void set_default_set(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    struct glspv_default_set default_set = {.stage = cli_consume_optional_stage(parser)};
    if (default_set.stage && *parser->remaining_arguments &&
        !is_number(*parser->remaining_arguments)) {
        do {
            cli_report_warning("'%s %s' names a register, which only HLSL has", parser->name,
                               cli_consume_argument(parser));
            consume_number(parser);
            consume_number(parser);
        } while (parser->remaining_arguments[0] && parser->remaining_arguments[0][0] != '-' &&
                 is_number(parser->remaining_arguments[1]));
        return;
    }
    default_set.set = consume_number(parser);
    CLI_APPEND(options->default_sets, options->default_set_count, default_set);
}

static void set_default_block(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    options->default_block_name = cli_consume_argument(parser);
    options->default_block_set = consume_number(parser);
    options->default_block_binding = consume_number(parser);
}

static void set_counter_block(struct cli_parser *parser)
{
    parser->command->options.counter_block_name = cli_consume_argument(parser);
    parser->command->options.counter_block_set = consume_number(parser);
}

static void set_backing(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    const char *name = cli_consume_argument(parser), *kind = cli_consume_argument(parser);
    int index = cli_find_choice("uniform|buffer|push_constant", kind);
    if (index < 0)
        cli_reject_value(parser, kind);
    struct glspv_block_backing backing = {name, (enum glspv_backing)index};
    CLI_APPEND(options->block_backings, options->block_backing_count, backing);
}

static void print_release(struct cli_parser *parser)
{
    (void)parser;
    puts(CLI_GLSLANG_RELEASE);
    cli_exit(EXIT_SUCCESS);
}

#define SHIFT(names, help, kind)                                                                   \
    CLI_FLAG(names, CLI_NO_OPERAND, "[STAGE] N [SET]...", help, shift_bindings, kind)
#define QUERY(names, help, member) CLI_SWITCH(names, help, validator.query_options.member)
#define DEBUG(names, help, level) CLI_FLAG(names, CLI_NO_OPERAND, nullptr, help, set_debug, level)

static const struct cli_flag flags[] = {
    CLI_ACTION("-V -V100", "Compile for Vulkan", choose_vulkan),
    CLI_VALUE("-G -G100", "Compile for OpenGL", options.target, GLSPV_TARGET_OPENGL),
    CLI_FLAG("--client", CLI_SEPARATE, "vulkan100|opengl100", "The same as -V or -G", set_client,
             0),
    CLI_FLAG("--target-env", CLI_SEPARATE, "vulkan1.0-1.4|opengl|spirv1.0-1.6",
             "The API or the SPIR-V version; may be given for each", set_target, 0),
    CLI_TEXT("-o", CLI_SEPARATE, "FILE", "Write to FILE instead of STAGE.spv", output),
    CLI_VALUE("-x", "Write a list of hexadecimal numbers", format, CLI_FORMAT_HEADER),
    CLI_FLAG("--vn --variable-name", CLI_SEPARATE, "NAME",
             "Write a C header that defines the array NAME", set_array_name, 0),
    CLI_TEXT("--depfile", CLI_SEPARATE, "FILE", "Write a make rule of the dependencies",
             dependency_file),
    CLI_SWITCH("-H --spirv-dis", "Also print the assembly", validator.disassemble),
    CLI_SWITCH("--spirv-val", "The same as --validate", options.validate),
    CLI_FLAG("-S", CLI_SEPARATE, "STAGE", "The stage of every input", cli_set_stage, 0),
    CLI_SWITCH("--stdin", "Read standard input; needs -S", validator.standard_input),
    CLI_ACTION("-D", nullptr, reject_hlsl),
    CLI_FLAG("-D", CLI_JOINED, "NAME[=VALUE]", "Define a macro; also --D or --define-macro",
             cli_define_macro, 0),
    CLI_FLAG("--D --define-macro", CLI_SEPARATE, nullptr, nullptr, cli_define_macro, 0),
    CLI_FLAG("-U", CLI_JOINED, "NAME", "Undefine a macro; also --U or --undef-macro",
             cli_undefine_macro, 0),
    CLI_FLAG("--U --undef-macro", CLI_SEPARATE, nullptr, nullptr, cli_undefine_macro, 0),
    CLI_SWITCH("-P", "With -E, print text that a GL driver accepts", options.portable_text),
    CLI_FLAG("-P", CLI_JOINED, "TEXT", "Read TEXT before the source; also --P or --preamble-text",
             add_preamble, 0),
    CLI_FLAG("--P --preamble-text", CLI_SEPARATE, nullptr, nullptr, add_preamble, 0),
    CLI_FLAG("-I", CLI_JOINED, "DIR", "Look for included files in DIR", cli_add_include_dir, 0),
    CLI_TEXT("-e --entry-point", CLI_SEPARATE, "NAME",
             "With --sep, the entry point's name in the module", options.entry_point),
    CLI_TEXT("--sep --source-entrypoint", CLI_SEPARATE, "NAME", "The function to compile",
             options.source_entry_point),
    CLI_FLAG("--glsl-version", CLI_SEPARATE, "VERSION", "Override #version, as in 450 or 310es",
             cli_force_version, 0),
    CLI_VALUE("-d", "Without #version, assume 110 rather than ES 100", options.default_version,
              110),
    CLI_VALUE("-R", "Allow loose uniforms and atomic counters", options.dialect,
              GLSPV_DIALECT_RELAXED),
    CLI_SWITCH("--aml --auto-map-locations", "Number the inputs and outputs that lack a location",
               options.auto_map_locations),
    CLI_SWITCH("--amb --auto-map-bindings --auto-map-binding",
               "Number the resources that lack a binding", options.auto_bind_uniforms),
    CLI_SWITCH("--auto-sampled-textures", "Drop samplers, and make each texture a combined one",
               options.combine_samplers),
    SHIFT("--ssb --shift-sampler-binding --shift-sampler-bindings",
          "Start the bindings of samplers at N", GLSPV_BINDING_SAMPLER),
    SHIFT("--stb --shift-texture-binding --shift-texture-bindings", "The same for textures",
          GLSPV_BINDING_TEXTURE),
    SHIFT("--sib --shift-image-binding --shift-image-bindings", "The same for images",
          GLSPV_BINDING_IMAGE),
    SHIFT("--sub --shift-ubo-binding --shift-ubo-bindings", "The same for uniform blocks",
          GLSPV_BINDING_UNIFORM_BUFFER),
    SHIFT("--scb --shift-cbuffer-binding --shift-cbuffer-bindings", nullptr,
          GLSPV_BINDING_UNIFORM_BUFFER),
    SHIFT("--sbb --shift-ssbo-binding --shift-ssbo-bindings", "The same for buffer blocks",
          GLSPV_BINDING_STORAGE_BUFFER),
    SHIFT("--scsb --shift-combined-sampler-binding --shift-combined-sampler-bindings",
          "The same for combined samplers, instead of --stb", GLSPV_BINDING_COMBINED_SAMPLER),
    SHIFT("--sab --shift-as-binding --shift-as-bindings",
          "The same for acceleration structures, instead of --sub",
          GLSPV_BINDING_ACCELERATION_STRUCTURE),
    SHIFT("--suavb --shift-uav-binding --shift-uav-bindings",
          "With --hlsl-iomap, the same for writable images and buffers",
          GLSPV_BINDING_UNORDERED_ACCESS),
    CLI_SWITCH("--hlsl-iomap --hlsl-iomapper --hlsl-iomapping",
               "Choose each shift by HLSL's register types", options.hlsl_io_mapping),
    CLI_SWITCH("--bindings-per-resource-type",
               "With --amb, number each type of resource separately", options.bindings_per_kind),
    CLI_SWITCH("--hlsl-offsets", "Pack vectors in blocks as HLSL does", options.hlsl_offsets),
    CLI_SWITCH("--iy --invert-y", "Negate gl_Position.y", options.invert_y),
    CLI_SWITCH("--nan-clamp", "Let min, max and clamp prefer the operand that isn't NaN",
               options.nan_clamp),
    CLI_VALUE("--discard-is-terminate", "The same as --discard=terminate", options.discard,
              GLSPV_DISCARD_TERMINATE),
    DEBUG("-g", "Keep the source text, line numbers and local variables", GLSPV_DEBUG_LINES),
    DEBUG("-gVS -gV", "As -g, with NonSemantic.Shader.DebugInfo.100", GLSPV_DEBUG_FULL),
    CLI_ACTION("-gN", "Record the source's name, but not its text", set_debug_file_name),
    DEBUG("-g0", "The same as --strip", GLSPV_DEBUG_NONE),
    CLI_VALUE("-O", "Optimize for speed", options.optimize, GLSPV_OPTIMIZE_SPEED),
    CLI_VALUE("-Os", "Optimize for size", options.optimize, GLSPV_OPTIMIZE_SIZE),
    CLI_VALUE("-Od", "Don't optimize, which is the default", options.optimize, GLSPV_OPTIMIZE_NONE),
    CLI_VALUE("-w --suppress-warnings", "Print no warnings", options.warnings,
              GLSPV_WARNINGS_IGNORE),
    CLI_SWITCH("-s", "Print no diagnostics", validator.silent),
    CLI_SWITCH("--quiet", "Don't print the inputs' names", validator.quiet),
    CLI_SWITCH("-l", "Without -V or -G, also link the files of each stage", validator.link),
    CLI_SWITCH("--validate-io", "Check the stages against each other", validator.validate_io),
    CLI_SWITCH("--lto", "Link the stages, and drop the outputs that the next one doesn't read",
               validator.optimize_link),
    CLI_SWITCH("--no-link", "Make a module of exported functions, with no entry point",
               options.no_link),
    CLI_SWITCH("--ku --keep-uncalled", "Keep the functions that nothing calls",
               options.keep_uncalled),
    CLI_SWITCH("-E", "Print the preprocessed text", validator.preprocess),
    CLI_SWITCH("-q", "Print the reflection", validator.query),
    CLI_SWITCH("-r --relaxed-errors", "Tolerate some harmless errors", options.relaxed_errors),
    CLI_SWITCH("--absolute-path", "Name the inputs by their absolute paths",
               validator.absolute_paths),
    CLI_FLAG("--rsb --resource-set-binding --resource-set-bindings", CLI_NO_OPERAND, "[STAGE] SET",
             "The set of the resources that name none", set_default_set, 0),
    CLI_NUMBER("--uniform-base", CLI_SEPARATE,
               "With -G and --aml, start the locations of uniforms at N", options.uniform_base, 0),
    CLI_FLAG("-u", CLI_JOINED, "NAME:LOCATION", "With -G and --aml, the location of a uniform",
             add_uniform_location, 0),
    CLI_FLAG("--sdub --set-default-uniform-block", CLI_NO_OPERAND, "NAME SET BINDING",
             "With -R, the block of the loose uniforms", set_default_block, 0),
    CLI_FLAG("--sacb --set-atomic-counter-block", CLI_NO_OPERAND, "NAME SET",
             "With -R, the blocks of the atomic counters", set_counter_block, 0),
    CLI_FLAG("--sbs --set-block-backing --set-block-storage", CLI_NO_OPERAND,
             "NAME uniform|buffer|push_constant", "With -R, change the kind of a block",
             set_backing, 0),
    CLI_ACTION("-v", "The same as --version", cli_print_version),
    CLI_ACTION("-dumpversion -dumpfullversion", "Print the release of glslang that glspv emulates",
               print_release),
    CLI_SWITCH("--error-column", "As glslangValidator, print each diagnostic's column",
               validator.error_columns),
    CLI_ACTION("-C -t --enhanced-msgs --relax-set-binding-limits", "Accepted, and not needed",
               cli_ignore_flag),
    CLI_ACTION("--nsf --no-storage-format", "Accepted; it affects only HLSL", cli_ignore_flag),
    CLI_ACTION("-fhlsl_functionality1 --hlsl-enable-16bit-types --hlsl-dx9-compatible "
               "--hlsl-dx-position-w",
               "The same", cli_ignore_flag),
};

static const struct cli_flag query_flags[] = {
    QUERY("--reflect-all-block-variables", "List the unused members of used blocks too",
          all_block_variables),
    QUERY("--reflect-shared-std140-ubo", "List every uniform block with all its members",
          all_uniform_blocks),
    QUERY("--reflect-shared-std140-ssbo", "The same for buffer blocks", all_storage_blocks),
    QUERY("--reflect-separate-buffers", "List buffers separately from uniforms", separate_buffers),
    QUERY("--reflect-strict-array-suffix", "List each element of a block's arrays of structs",
          strict_array_suffix),
    QUERY("--reflect-basic-array-suffix", "End the name of an array with [0]", basic_array_suffix),
    QUERY("--reflect-intermediate-io", "List the inputs and outputs of any stage", intermediate_io),
    QUERY("--reflect-all-io-variables", "List unused inputs and outputs too", all_io_variables),
    CLI_ACTION("--reflect-unwrap-io-blocks", "Accepted; such blocks are always listed by member",
               cli_ignore_flag),
};

static void add_input(struct cli_command *command, const char *path)
{
    if (cli_has_suffix(path, ".conf"))
        cli_read_resource_limits(command, path);
    else
        cli_add_input(command, path, path);
}

static const struct cli_flag_group validator_flags = CLI_GROUP("Compiling", flags);
static const struct cli_flag_group query_flag_group = CLI_GROUP("With -q", query_flags);

static const struct cli_syntax syntax = {
    .usage = "Usage: glspv -V|-G|-l [options] FILE...\n"
             "\n"
             "The options are glslangValidator's, and more. The files of each stage, named like\n"
             "a.frag or a.frag.glsl, become one module. A .conf file sets GLSL's limits.\n"
             "Without -V or -G, the files are only checked, as OpenGL source.\n",
    .groups = (const struct cli_flag_group *const[]){&validator_flags, &query_flag_group,
                                                     &cli_general_flags, &cli_reflection_flags,
                                                     &cli_warning_flags, &cli_check_flags,
                                                     &cli_limit_flags, nullptr},
    .add_input = add_input,
};

void cli_parse_validator_arguments(struct cli_command *command, char **arguments)
{
    struct glspv_options *options = &command->options;
    options->default_version = 100;
    for (size_t i = 0; i < CLI_COUNT(default_limits); i++)
        CLI_APPEND(options->resource_limits, options->resource_limit_count, default_limits[i]);
    command->validator.generates = has_any_argument(arguments, generating_flags);
    cli_parse_arguments(&syntax, command, arguments);
}
