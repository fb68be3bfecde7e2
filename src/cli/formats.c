#include "cli/formats.h"

#include "cli/reflection.h"
#include "cli/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A growable string, valid until exit. Empty when zero-initialized.
struct text {
    char *bytes;
    size_t size;
};

static void append_char(struct text *text, char c)
{
    CLI_APPEND(text->bytes, text->size, c);
}

static void append_string(struct text *text, const char *string)
{
    while (*string)
        append_char(text, *string++);
}

static void add_text(struct cli_outputs *outputs, const char *path, const struct text *text)
{
    cli_add_output(outputs, path, text->bytes, text->size);
}

static void print_words(struct text *text, const struct glspv_module *module, size_t per_line,
                        const char *indent)
{
    for (size_t i = 0; i < module->word_count; i++) {
        if (i)
            append_string(text, i % per_line ? "," : ",\n");
        char word[sizeof "0x12345678"];
        snprintf(word, sizeof word, "0x%08" PRIx32, module->words[i]);
        append_string(text, i % per_line ? "" : indent);
        append_string(text, word);
    }
}

static void print_header(struct text *text, const struct glspv_module *module,
                         const char *array_name)
{
    append_string(text, cli_format_string("\t// glspv %s\n", glspv_version()));
    if (array_name)
        append_string(text,
                      cli_format_string("\t #pragma once\nconst uint32_t %s[] = {\n", array_name));
    print_words(text, module, 8, "\t");
    append_string(text, array_name ? "\n};\n" : "\n");
}

void cli_add_words(struct cli_outputs *outputs, const char *path, const struct cli_command *command,
                   const struct glspv_module *module)
{
    if (command->format == CLI_FORMAT_UNSET || command->format == CLI_FORMAT_BINARY) {
        cli_add_output(outputs, path, module->words, module->word_count * sizeof(uint32_t));
        return;
    }
    struct text text = {};
    if (command->format == CLI_FORMAT_HEADER) {
        print_header(&text, module, command->validator.array_name);
    } else {
        bool braces = command->format == CLI_FORMAT_INITIALIZER;
        append_string(&text, braces ? "{" : "");
        print_words(&text, module, 4, "");
        append_string(&text, braces ? "}\n" : "\n");
    }
    add_text(outputs, path, &text);
}

static void add_features(struct cli_outputs *outputs, const struct glspv_module *module)
{
    struct text text = {};
    const char *stage = glspv_stage_extension(module->stage);
    for (size_t i = 0; i < module->feature_count; i++)
        append_string(&text, cli_format_string("%s feature %s\n", stage, module->features[i]));
    for (size_t i = 0; i < module->extension_count; i++)
        append_string(&text, cli_format_string("%s extension %s\n", stage, module->extensions[i]));
    add_text(outputs, "-", &text);
}

void cli_add_reports(struct cli_outputs *outputs, const struct cli_command *command,
                     const struct glspv_result *result)
{
    cli_add_reflection_outputs(outputs, command, result->reflection);
    for (size_t i = 0; command->print_features && i < result->module_count; i++)
        add_features(outputs, result->modules[i]);
}

void cli_add_name(struct cli_names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return;
    CLI_APPEND(names->items, names->count, name);
}

// make treats backslashes literally, except in a run that precedes an escaped character.
static void print_escaped(struct text *text, const char *name)
{
    size_t backslashes = 0;
    for (const char *c = name; *c; c++) {
        if (strchr(" \t#:", *c) && c >= name + cli_get_drive_length(name))
            for (size_t i = 0; i <= backslashes; i++)
                append_char(text, '\\');
        if (*c == '$')
            append_char(text, '$');
        append_char(text, *c);
        backslashes = *c == '\\' ? backslashes + 1 : 0;
    }
}

// make parses `a=b: c`, `a: b=c` and `a: b +=c` as assignments, and Ninja does not take `\=`.
static bool parses_as_assignment(const char *name, bool after_prerequisite)
{
    const char *equals = strchr(name, '=');
    return equals && (!after_prerequisite || equals == name + strspn(name, "+?!"));
}

// Ninja has no escape for `;` or `|`, and make parses `a(b)` as an archive member.
static bool can_escape(const struct cli_names *names, bool prerequisites)
{
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        const char *reason = strpbrk(name, "\n\r;|") ? "it contains a line break, ';' or '|'"
                             : strchr(name, '(') && cli_has_suffix(name, ")")
                                 ? "make parses it as an archive member"
                             : parses_as_assignment(name, prerequisites && i)
                                 ? "make parses its '=' as an assignment"
                             : cli_has_suffix(name, "\\") ? "it ends with a backslash"
                                                          : nullptr;
        if (reason) {
            cli_report_error("'%s' cannot be named in a dependency file: %s", name, reason);
            return false;
        }
    }
    return true;
}

bool cli_add_dependencies(struct cli_outputs *outputs, const char *path,
                          const struct cli_names *targets, const struct cli_names *sources)
{
    if (!can_escape(targets, false) || !can_escape(sources, true))
        return false;
    struct text text = {};
    for (size_t target = 0; target < targets->count; target++) {
        print_escaped(&text, targets->items[target]);
        append_char(&text, ':');
        for (size_t i = 0; i < sources->count; i++) {
            append_char(&text, ' ');
            print_escaped(&text, sources->items[i]);
        }
        append_char(&text, '\n');
    }
    add_text(outputs, path, &text);
    return true;
}
