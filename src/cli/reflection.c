#include "cli/reflection.h"

#include <stdlib.h>
#include <string.h>

static const struct cli_flag flags[] = {
    CLI_CHOICE("--reflect-form", CLI_LONG, "flat|tree|both",
               "List block members as GL does, or as a tree of types", reflection_form,
               CLI_REFLECTION_FLAT),
    CLI_TEXT("--reflect-header", CLI_LONG, "FILE", "Write the interface as C structs and constants",
             header_file),
    CLI_TEXT("--reflect-prefix", CLI_LONG, "NAME", "Start the names in that header with NAME_",
             header_prefix),
};

const struct cli_flag_group cli_reflection_flags = CLI_GROUP("Reflection", flags);

const char *cli_get_reflection_flag(const struct cli_command *command)
{
    if (command->reflection_file)
        return "--reflect";
    return command->header_file ? "--reflect-header" : nullptr;
}

void cli_check_reflection_flags(const struct cli_command *command)
{
    if (command->header_prefix && !command->header_file)
        cli_exit_with_error("--reflect-prefix requires --reflect-header");
    if (command->reflection_form && command->glslc.load)
        cli_exit_with_error("--reflect-form cannot be combined with --load-program, since a "
                            "program binary has the form that it was saved with");
    if (command->reflection_form == CLI_REFLECTION_FLAT && command->header_file)
        cli_exit_with_error("--reflect-header cannot be combined with --reflect-form=flat");
    if (command->reflection_form == CLI_REFLECTION_TREE && command->validator.query)
        cli_exit_with_error("-q cannot be combined with --reflect-form=tree");
}

void cli_request_reflection(const struct cli_command *command, struct glspv_options *options)
{
    bool is_stored = command->reflection_file || command->program_file;
    bool has_flat_lists =
        command->reflection_form != CLI_REFLECTION_TREE && (is_stored || command->validator.query);
    bool has_tree =
        command->reflection_form != CLI_REFLECTION_FLAT && (is_stored || command->header_file);
    options->reflect = has_flat_lists || has_tree;
    options->reflection_form = !has_tree        ? GLSPV_REFLECTION_FLAT
                               : has_flat_lists ? GLSPV_REFLECTION_BOTH
                                                : GLSPV_REFLECTION_TREE;
}

// A text can be most of the memory limit, so it is not copied.
static char **library_texts;
static size_t library_text_count;

static void free_library_texts(void)
{
    while (library_text_count)
        glspv_free(library_texts[--library_text_count]);
}

// Takes ownership of `text`, which is NULL if its allocation failed.
static void add_library_text(struct cli_outputs *outputs, const char *path, char *text)
{
    if (!text)
        cli_exit_with_error("out of memory");
    CLI_APPEND(library_texts, library_text_count, text);
    if (library_text_count == 1)
        atexit(free_library_texts);
    cli_add_output(outputs, path, text, strlen(text));
}

// The default is the header's file name without its last extension.
static const char *get_header_prefix(const struct cli_command *command)
{
    if (command->header_prefix || cli_is_standard_output(command->header_file))
        return command->header_prefix;
    const char *name = cli_get_base_name(command->header_file);
    const char *extension = strrchr(name, '.');
    return extension ? cli_format_string("%.*s", (int)(extension - name), name) : name;
}

void cli_add_reflection_outputs(struct cli_outputs *outputs, const struct cli_command *command,
                                const struct glspv_reflection *reflection)
{
    if (command->reflection_file) {
        if (!glspv_has_part(GLSPV_PART_JSON))
            cli_exit_with_error("this build of glspv has no Jansson, which --reflect requires");
        add_library_text(outputs, command->reflection_file, glspv_reflection_json(reflection));
    }
    if (!command->header_file)
        return;
    if (reflection->form == GLSPV_REFLECTION_FLAT)
        cli_exit_with_error("--reflect-header requires a type tree, which a joined pipeline or a "
                            "program binary saved with flat reflection lacks");
    add_library_text(outputs, command->header_file,
                     glspv_format_reflection_header(reflection, get_header_prefix(command)));
}
