// Compiles a variant, and checks its errors, its validity and its disassembly.
#include "check.h"

#include "util.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int compile_shader(const struct toolchain *tools, const char *flags, const char *path,
                   const char **log)
{
    unlink(tools->output);
    return run_command(
        format_string("'%s' %s '%s' -o '%s'", tools->compiler, flags, path, tools->output), log);
}

static const char *get_parser_flag(const struct toolchain *tools)
{
    return tools->glslang ? " --parser=glslang" : "";
}

// Returns a pattern that matches the number of any line with the error marker, or any line number
// if no line is marked.
static const char *build_marked_line_pattern(const char *source)
{
    const char *numbers = nullptr;
    char *lines = format_string("%s", source);
    for (unsigned number = 1; lines; number++)
        if (strstr(strsep(&lines, "\n"), "// <- error"))
            numbers =
                numbers ? format_string("%s|%u", numbers, number) : format_string("%u", number);
    return numbers ? numbers : "[1-9]\\d*";
}

static const char *check_error(const struct toolchain *tools, const struct variant *variant,
                               const char *message)
{
    const char *log;
    int status = compile_shader(
        tools, format_string("%s%s", variant->flags, get_parser_flag(tools)), variant->path, &log);
    if (status != 1)
        return format_string("exit status %d instead of an error\n%s", status, log);
    if (access(tools->output, F_OK) == 0)
        return "an output file despite the error";
    if (tools->glslang) // the expected messages and locations apply only to glspv's parser
        return nullptr;
    const char *lines = build_marked_line_pattern(variant->source);
    if (!count_matches(
            format_string("^\\Q%s\\E:(%s):(\\d+:)? error: .*(?:%s)", variant->path, lines, message),
            log))
        return format_string("no error at line %s that matches %s\n%s", lines, message, log);
    return nullptr;
}

// Returns the spirv-val target environment for a module compiled with `flags`.
static const char *get_validator_environment(const char *flags)
{
    const char *target = capture_group(".*--target-env=(\\S+)", flags);
    if (target && strncmp(target, "opengl", strlen("opengl")) == 0)
        return "opengl4.5";
    // Vulkan 1.4 accepts the same SPIR-V as 1.3, and validators before 2024 do not recognize its
    // name.
    if (target && strcmp(target, "vulkan1.4") == 0)
        return "vulkan1.3";
    if (target && strcmp(target, "vulkan1.1") == 0 && strstr(flags, "--target-spv=spv1.4"))
        return "vulkan1.1spv1.4";
    return target ? target : "vulkan1.0";
}

static const char *check_validity(const struct toolchain *tools, const struct variant *variant,
                                  const char *flags)
{
    const char *layout = strstr(variant->source, "GL_EXT_scalar_block_layout")
                             ? "--scalar-block-layout --workgroup-scalar-block-layout"
                             : "";
    const char *offsets = strstr(variant->source, "GL_EXT_texture_offset_non_const")
                              ? "--allow-offset-texture-operand"
                              : "";
    const char *log;
    if (run_command(format_string("spirv-val --target-env %s %s %s '%s'",
                                  get_validator_environment(flags), layout, offsets, tools->output),
                    &log))
        return format_string("invalid module\n%s", log);
    return nullptr;
}

static const char *check_pattern(const struct directive *directive, const char *assembly)
{
    if (directive->kind == DIRECTIVE_HAS && !capture_group(directive->text, assembly))
        return format_string("lacks %s", directive->text);
    if (directive->kind == DIRECTIVE_LACKS && capture_group(directive->text, assembly))
        return format_string("has %s", directive->text);
    if (directive->kind == DIRECTIVE_COUNT) {
        char *pattern;
        unsigned long expected_count = strtoul(directive->text, &pattern, 10);
        pattern += strspn(pattern, " ");
        unsigned found = count_matches(pattern, assembly);
        if (found != expected_count)
            return format_string("%u matches instead of %lu for %s", found, expected_count,
                                 pattern);
    }
    return nullptr;
}

static const char *check_patterns(const struct toolchain *tools, const struct directive *directives)
{
    if (!find_directive(directives, DIRECTIVE_HAS) &&
        !find_directive(directives, DIRECTIVE_LACKS) &&
        !find_directive(directives, DIRECTIVE_COUNT))
        return nullptr;
    const char *assembly;
    // With debug info the module contains its source, where a pattern could match its own
    // directive.
    if (run_command(format_string("spirv-dis '%s' | grep -v '^// '", tools->output), &assembly))
        return format_string("spirv-dis failed\n%s", assembly);
    const char *failure = nullptr;
    for (; directives && !failure; directives = directives->next)
        failure = check_pattern(directives, assembly);
    return failure;
}

const char *check_compilation(const struct toolchain *tools, const struct variant *variant,
                              const char **log)
{
    const struct directive *error = find_directive(variant->directives, DIRECTIVE_ERROR);
    if (error)
        return check_error(tools, variant, error->text);

    const char *flags = format_string("%s %s%s", tools->extra_flags ? tools->extra_flags : "",
                                      variant->flags, get_parser_flag(tools));
    if (find_directive(variant->directives, DIRECTIVE_EXPECT))
        flags = format_string("%s --print-features", flags);
    int status = compile_shader(tools, flags, variant->path, log);
    if (status)
        return format_string("exit status %d\n%s", status, *log);
    const char *failure = check_validity(tools, variant, flags);
    return failure || tools->extra_flags ? failure : check_patterns(tools, variant->directives);
}
