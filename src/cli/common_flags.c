#include "cli/common_flags.h"

#include "cli/collisions.h"
#include "cli/language_server.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void cli_reject_hlsl(void)
{
    cli_exit_with_error(
        "HLSL is not supported: glspv compiles only GLSL. Use dxc or glslc for HLSL");
}

void cli_add_input(struct cli_command *command, const char *path, const char *name)
{
    if (command->language == CLI_LANGUAGE_HLSL ||
        (command->language == CLI_LANGUAGE_BY_NAME && cli_has_suffix(path, ".hlsl")))
        cli_reject_hlsl();
    struct cli_file_status status;
    if (path[0] == '@' && !cli_get_file_status(path, &status))
        cli_exit_with_error("cannot find the response file '%s'", path + 1);
    cli_protect_input(path);
    struct cli_input input = {path, name, command->stage};
    CLI_APPEND(command->inputs, command->input_count, input);
}

static void add_macro(struct cli_parser *parser, const char *name, const char *value)
{
    struct glspv_options *options = &parser->command->options;
    struct glspv_macro macro = {name, value};
    CLI_APPEND(options->macros, options->macro_count, macro);
}

void cli_define_macro(struct cli_parser *parser)
{
    const char *definition = parser->operand;
    int length = (int)strcspn(definition, "=");
    const char *name = cli_format_string("%.*s", length, definition);
    if (!*name)
        cli_exit_with_error("the macro's name is missing after '%s'", parser->name);

    // The last definition takes precedence.
    size_t identifier_length = strcspn(name, "(");
    const struct glspv_options *options = &parser->command->options;
    for (size_t i = 0, count = options->macro_count; i < count; i++) {
        const char *earlier = options->macros[i].name;
        if (strcspn(earlier, "(") == identifier_length &&
            strncmp(earlier, name, identifier_length) == 0) {
            add_macro(parser, cli_format_string("%.*s", (int)identifier_length, name), nullptr);
            break;
        }
    }
    add_macro(parser, name, definition + length + (definition[length] == '='));
}

void cli_undefine_macro(struct cli_parser *parser)
{
    if (!*parser->operand)
        cli_exit_with_error("the macro's name is missing after '%s'", parser->name);
    add_macro(parser, parser->operand, nullptr);
}

void cli_add_include_dir(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    CLI_APPEND(options->include_dirs, options->include_dir_count, parser->operand);
}

void cli_set_stage(struct cli_parser *parser)
{
    parser->command->stage = glspv_stage_from_word(parser->operand);
    if (parser->command->stage == GLSPV_STAGE_AUTO)
        cli_exit_with_error("stage not recognized: '%s'", parser->operand);
}

void cli_force_version(struct cli_parser *parser)
{
    static const char versions[] =
        "100|110|120|130|140|150|300|310|320|330|400|410|420|430|440|450|460";
    const char *number = cli_format_string("%.3s", parser->operand);
    int profile = cli_find_choice("|core|compatibility|es", parser->operand + strlen(number));
    if (cli_find_choice(versions, number) < 0 || profile < 0)
        cli_exit_with_error(
            "invalid value '%s' for '%s'; expected a GLSL version such as 450 or 310es",
            parser->operand, parser->name);
    parser->command->options.forced_version = (int)cli_parse_number(parser, number);
    parser->command->options.forced_profile = (enum glspv_profile)profile;
}

enum glspv_stage cli_consume_optional_stage(struct cli_parser *parser)
{
    enum glspv_stage stage = glspv_stage_from_word(*parser->remaining_arguments);
    if (stage != GLSPV_STAGE_AUTO)
        parser->remaining_arguments++;
    return stage;
}

void cli_add_binding_base(struct cli_parser *parser)
{
    struct glspv_options *options = &parser->command->options;
    struct glspv_binding_base base = {.stage = cli_consume_optional_stage(parser)};
    base.kind = (enum glspv_binding_kind)parser->flag->value;
    base.base = cli_parse_number(parser, cli_consume_argument(parser));
    CLI_APPEND(options->binding_bases, options->binding_base_count, base);
}

void cli_show_resource_limits(struct cli_parser *parser)
{
    (void)parser;
    struct glspv_resource_limit limit;
    for (size_t i = 0; (limit = glspv_default_resource_limit(i)).name; i++)
        printf("%s %d\n", limit.name, limit.value);
    cli_exit(EXIT_SUCCESS);
}

static const char *find_resource_limit(const char *name)
{
    const char *limit_name;
    for (size_t i = 0; (limit_name = glspv_default_resource_limit(i).name); i++)
        if (cli_equals_ignore_case(limit_name, name, SIZE_MAX))
            break;
    return limit_name;
}

void cli_add_resource_limits(struct cli_command *command, const char *text)
{
    // glslangValidator's configuration files also enable the optional features of GLSL ES 1.00,
    // which glspv always supports.
    static const char switches[] =
        "nonInductiveForLoops|whileLoops|doWhileLoops|generalUniformIndexing|"
        "generalAttributeMatrixVectorIndexing|generalVaryingIndexing|generalSamplerIndexing|"
        "generalVariableIndexing|generalConstantMatrixVectorIndexing";
    static const char whitespace[] = " \t\r\n";

    for (const char *name; (name = cli_read_token(&text, whitespace));) {
        const char *digits = cli_read_token(&text, whitespace);
        if (!digits)
            cli_exit_with_error("the limit '%s' has no value", name);
        char *end;
        long long value = strtoll(digits, &end, 10);
        if (*end || value < INT_MIN || value > INT_MAX)
            cli_exit_with_error("invalid value '%s' for the limit '%s'", digits, name);
        struct glspv_resource_limit limit = {find_resource_limit(name), (int)value};
        if (limit.name)
            CLI_APPEND(command->options.resource_limits, command->options.resource_limit_count,
                       limit);
        else if (value != 1 || cli_find_choice(switches, name) < 0)
            cli_exit_with_error("cannot set '%s' to %s; --show-limits lists the limits", name,
                                digits);
    }
}

void cli_read_resource_limits(struct cli_command *command, const char *path)
{
    size_t length;
    const char *text = cli_load_file(path, &length);
    if (strlen(text) != length)
        cli_exit_with_error("'%s' is not a list of limits in UTF-8", path);
    cli_add_resource_limits(command, text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3));
}

// Build scripts parse this output: Mesa reads the third colon-separated field.
void cli_print_version(struct cli_parser *parser)
{
    const char *version = glspv_version();
    if (parser->command->alias == CLI_ALIAS_VALIDATOR)
        printf("Glslang Version: " CLI_GLSLANG_RELEASE "\n"
               "ESSL Version: OpenGL ES GLSL 3.20 glspv %s\n"
               "GLSL Version: 4.60 glspv %s\n"
               "SPIR-V Version 0x00010600, Revision 1\n"
               "GLSL.std.450 Version 100, Revision 1\n"
               "Khronos Tool ID 0\n"
               "SPIR-V Generator Version 1\n"
               "GL_KHR_vulkan_glsl version 100\n"
               "ARB_GL_gl_spirv version 100\n",
               version, version);
    else if (parser->command->alias == CLI_ALIAS_GLSLC)
        printf("shaderc " CLI_SHADERC_RELEASE " glspv %s\n\nTarget: SPIR-V 1.0\n", version);
    else
        printf("glspv %s\n", version);
    cli_exit(EXIT_SUCCESS);
}

static void show_features(struct cli_parser *parser)
{
    (void)parser;
    for (size_t i = 0; glspv_feature_name(i); i++)
        puts(glspv_feature_name(i));
    cli_exit(EXIT_SUCCESS);
}

static bool is_feature(const char *name)
{
    for (size_t i = 0; glspv_feature_name(i); i++)
        if (strcmp(glspv_feature_name(i), name) == 0)
            return true;
    return false;
}

static void add_features(struct cli_parser *parser)
{
    struct cli_command *command = parser->command;
    bool lacks = parser->flag->value;
    if (command->options.device && command->device.all_except != lacks)
        cli_exit_with_error("--device-has and --device-lacks cannot be combined");
    command->options.device = &command->device;
    command->device.all_except = lacks;
    for (const char *name; (name = cli_read_token(&parser->operand, ","));) {
        if (!is_feature(name))
            cli_exit_with_error("unknown device feature '%s'; --show-features lists them", name);
        CLI_APPEND(command->device.features, command->device.feature_count, name);
    }
}

static struct glspv_location_binding parse_location(struct cli_parser *parser, bool accepts_index)
{
    const char *text = parser->operand;
    const char *name = cli_read_token(&text, "=");
    const char *location = cli_read_token(&text, "=,");
    const char *index = accepts_index ? cli_read_token(&text, ",") : nullptr;
    if (!location || *text)
        cli_reject_value(parser, parser->operand);
    return (struct glspv_location_binding){name, cli_parse_number(parser, location),
                                           index ? cli_parse_number(parser, index) : 0};
}

static void bind_attribute(struct cli_parser *parser)
{
    struct glspv_link_options *link = &parser->command->link;
    struct glspv_location_binding binding = parse_location(parser, false);
    CLI_APPEND(link->attributes, link->attribute_count, binding);
}

static void bind_output(struct cli_parser *parser)
{
    struct glspv_link_options *link = &parser->command->link;
    struct glspv_location_binding binding = parse_location(parser, true);
    CLI_APPEND(link->fragment_outputs, link->fragment_output_count, binding);
}

static void add_feedback_varyings(struct cli_parser *parser)
{
    struct glspv_link_options *link = &parser->command->link;
    for (const char *name; (name = cli_read_token(&parser->operand, ","));)
        CLI_APPEND(link->feedback_varyings, link->feedback_varying_count, name);
}

static void add_supported_extensions(struct cli_parser *parser)
{
    static const char *const none[1];
    struct glspv_gl_options *gl = &parser->command->gl;
    if (!gl->extension_count)
        gl->extensions = nullptr;
    for (const char *name; (name = cli_read_token(&parser->operand, ", "));)
        CLI_APPEND(gl->extensions, gl->extension_count, name);
    if (!gl->extension_count)
        gl->extensions = none;
}

bool cli_has_nonzero_field(const void *sized_struct)
{
    uint32_t size = *(const uint32_t *)sized_struct;
    for (size_t i = sizeof size; i < size; i++)
        if (((const char *)sized_struct)[i])
            return true;
    return false;
}

static const struct cli_flag general_flags[] = {
    CLI_ACTION("-h --help", "Print this help", cli_print_help),
    CLI_ACTION("--version", "Print the version", cli_print_version),
    CLI_NUMBER("-j", CLI_JOINED_OR_SEPARATE, "Compile the inputs in N threads", thread_count, 1),
    CLI_SWITCH("--validate", "Check each module with SPIRV-Tools' validator", options.validate),
    CLI_SWITCH("--spirv-opt", "Optimize with SPIRV-Tools instead, which is much slower",
               options.spirv_opt),
    CLI_TEXT("--passes=", CLI_JOINED, "LIST", nullptr, options.optimizer_passes),
    CLI_ACTION("--lsp", "Run as a language server on standard input and output",
               cli_run_language_server),
    CLI_SWITCH("--strict", "Reject all source that the GL and ES specifications forbid",
               options.strict),
    CLI_CHOICE("--parser", CLI_LONG, "glspv|glslang",
               "Which parser reads the source; glslang only if you trust it", options.parser,
               GLSPV_PARSER_GLSPV),
    CLI_TEXT("--reflect", CLI_LONG, "FILE", "Write the interface as JSON", reflection_file),
    CLI_VALUE("-gV -gVS", "As -g, with NonSemantic.Shader.DebugInfo.100", options.debug,
              GLSPV_DEBUG_FULL),
    CLI_VALUE("--strip", "Leave out all names", options.names, GLSPV_NAMES_STRIP),
    CLI_VALUE("--hash-names", "Replace names by stable hashes", options.names, GLSPV_NAMES_HASH),
    CLI_SWITCH("--negate-y", "Negate gl_Position.y", options.invert_y),
    CLI_SWITCH("--vulkan-memory-model", "Use the Vulkan memory model", options.vulkan_memory_model),
    CLI_CHOICE("--discard", CLI_LONG, "kill|terminate|demote|deferred", "What discard becomes",
               options.discard, GLSPV_DISCARD_KILL),
    CLI_SWITCH("--exclude-helpers", "Keep helper invocations out of subgroup operations",
               options.exclude_helpers),
    CLI_FLAG("--device-has", CLI_LONG, "FEATURE,...", "The device has only these features",
             add_features, false),
    CLI_FLAG("--device-lacks", CLI_LONG, "FEATURE,...", "The device has all features but these",
             add_features, true),
    CLI_ACTION("--show-features", "List the names of the features", show_features),
    CLI_SWITCH("--print-features", "Print the features and extensions that each module needs",
               print_features),
    CLI_CHOICE("-fdiagnostics-color=", CLI_JOINED, "auto|always|never",
               "Color the diagnostics; auto does so on a terminal", color_mode, CLI_COLOR_AUTO),
};

static const struct cli_flag gl_flags[] = {
    CLI_VALUE("--gl", "Compile OpenGL or OpenGL ES source of any version for Vulkan",
              options.dialect, GLSPV_DIALECT_GL),
    CLI_CHOICE("--gl-api", CLI_LONG, "core|compatibility|es|webgl1|webgl2",
               "Accept only this API's shaders", gl.api, GLSPV_GL_API_CORE),
    CLI_NUMBER("--gl-max-version", CLI_LONG, "The highest #version that the API has",
               gl.max_version, 100),
    CLI_FLAG("--gl-extensions", CLI_LONG, "NAME,...", "Expose only these extensions",
             add_supported_extensions, 0),
    CLI_SWITCH("--gl-remap-depth", "Map clip-space depth from -1..1 to 0..1", gl.remap_depth),
    CLI_SWITCH("--gl-flip-y", "Flip Y according to the run-time state", gl.flip_y),
    CLI_SWITCH("--gl-pre-rotation", "Flip and rotate according to the run-time state",
               gl.pre_rotation),
    CLI_SWITCH("--gl-draw-ids", "Give gl_VertexID and gl_InstanceID GL's values", gl.draw_ids),
    CLI_SWITCH("--gl-depth-range", "Read gl_DepthRange from the run-time state", gl.depth_range),
    CLI_SWITCH("--gl-num-samples", "Read gl_NumSamples from the run-time state", gl.num_samples),
    CLI_SWITCH("--gl-clip-mask", "Clip against the enabled planes only", gl.clip_mask),
    CLI_SWITCH("--gl-clip-position", "Clip gl_Position where no clip output is written",
               gl.clip_position),
    CLI_SWITCH("--gl-point-size", "Supply a default point size, and clamp it", gl.point_size),
    CLI_SWITCH("--gl-alpha-test", "Apply the alpha test", gl.alpha_test),
    CLI_SWITCH("--gl-two-sided-color", "Choose gl_Color by the face", gl.two_sided_color),
    CLI_SWITCH("--gl-clamp-vertex-color", "Clamp gl_FrontColor and the other color outputs",
               gl.clamp_vertex_color),
    CLI_SWITCH("--gl-flat-color", "Make colors without a qualifier flat", gl.flat_color),
    CLI_SWITCH("--gl-not-last-stage", "Another stage follows before rasterization",
               gl.not_last_stage),
    CLI_SWITCH("--gl-separable", "Link a program that --load-program can join with others",
               gl.separable),
    CLI_SWITCH("--gl-feedback-storage", "Write transform feedback to storage buffers",
               gl.feedback_storage),
    CLI_SWITCH("--gl-native-blend", "Leave the advanced blend equations to the device",
               gl.native_blend),
    CLI_SWITCH("--gl-draw-id-offset", "Add a run-time offset to gl_DrawID", gl.draw_id_offset),
    CLI_SWITCH("--gl-coord-replace", "Replace gl_TexCoord by gl_PointCoord in point sprites",
               gl.coord_replace),
    CLI_SWITCH("--gl-sampler-depth-modes", "Read a depth texture mode for each sampler",
               gl.sampler_depth_modes),
    CLI_SWITCH("--gl-nonseamless-cube-maps", "Sample cube maps as 2D arrays, within one face",
               gl.nonseamless_cube_maps),
    CLI_SWITCH("--gl-line-stipple", "Apply line stipple", gl.line_stipple),
    CLI_SWITCH("--gl-dither", "Dither the color outputs", gl.dither),
    CLI_SWITCH("--gl-sample-shading", "Run the fragment shader for each sample", gl.sample_shading),
    CLI_SWITCH("--gl-widen-outputs", "Widen color outputs to four components", gl.widen_outputs),
    CLI_SWITCH("--gl-ignore-precision", "Generate no RelaxedPrecision", gl.ignore_precision),
    CLI_NUMBER("--gl-frag-color-count", CLI_LONG, "Broadcast gl_FragColor to N locations",
               gl.frag_color_count, 1),
    CLI_NUMBER("--gl-descriptor-set", CLI_LONG, "Put every descriptor in set N", gl.descriptor_set,
               0),
    CLI_NUMBER("--gl-state-offset", CLI_LONG, "Start the run-time state at push-constant byte N",
               gl.state_offset, 0),
};

static const struct cli_flag link_flags[] = {
    CLI_FLAG("--bind-attribute", CLI_LONG, "NAME=LOCATION", "As glBindAttribLocation",
             bind_attribute, 0),
    CLI_FLAG("--bind-output", CLI_LONG, "NAME=LOCATION[,INDEX]", "As glBindFragDataLocationIndexed",
             bind_output, 0),
    CLI_FLAG("--feedback", CLI_LONG, "NAME,...", "As glTransformFeedbackVaryings",
             add_feedback_varyings, 0),
    CLI_SWITCH("--feedback-separate", "Capture each of those in its own buffer",
               link.feedback_separate),
    CLI_NUMBER("--varying-locations", CLI_LONG, "Fit the varyings into N locations",
               link.varying_locations, 1),
    CLI_SWITCH("--keep-unread-outputs", "Keep outputs that the next stage doesn't read",
               link.keep_unread_outputs),
};

static const struct cli_flag limit_flags[] = {
    CLI_NUMBER("--max-source-bytes", CLI_LONG, "The source and all that it includes",
               limits.source_bytes, 1),
    CLI_NUMBER("--max-include-depth", CLI_LONG, "Nested #include directives", limits.include_depth,
               1),
    CLI_NUMBER("--max-tokens", CLI_LONG, "Tokens after macro expansion", limits.tokens, 1),
    CLI_NUMBER("--max-nesting-depth", CLI_LONG, "Nested statements, brackets and types",
               limits.nesting_depth, 1),
    CLI_NUMBER("--max-expression-depth", CLI_LONG, "The depth of an expression",
               limits.expression_depth, 1),
    CLI_NUMBER("--max-object-scalars", CLI_LONG, "Scalars in a constant or an expanded type",
               limits.object_scalars, 1),
    CLI_NUMBER("--max-memory-megabytes", CLI_LONG, "Memory for one compilation",
               limits.memory_megabytes, 1),
};

const struct cli_flag_group cli_general_flags = CLI_GROUP("General options", general_flags);
const struct cli_flag_group cli_gl_flags = CLI_GROUP("OpenGL source", gl_flags);
const struct cli_flag_group cli_link_flags = CLI_GROUP("With --link or --gl", link_flags);
const struct cli_flag_group cli_limit_flags = CLI_GROUP("Limits on the input", limit_flags);
