#include "cli/arguments.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HELP_COLUMN = 30 };

// If `argument` starts with the flag name `name`, returns the text after the name; otherwise NULL.
// As in glslangValidator, names that start with "--" are case-insensitive.
static const char *match_name(const struct cli_flag *flag, const char *name, size_t length,
                              const char *argument)
{
    if (name[1] != argument[1] || (name[1] == '-' ? !cli_equals_ignore_case(name, argument, length)
                                                  : strncmp(name, argument, length) != 0))
        return nullptr;
    const char *tail = argument + length;
    bool allows_joined_operand = flag->form == CLI_JOINED || flag->form == CLI_JOINED_OR_SEPARATE ||
                                 (flag->form == CLI_LONG && *tail == '=');
    return !*tail || allows_joined_operand ? tail : nullptr;
}

// Sets `parser->flag` to the flag that matches `argument`, and returns the text after its name.
static const char *find_flag(struct cli_parser *parser, const char *argument)
{
    for (const struct cli_flag_group *const *group = parser->syntax->groups; *group; group++) {
        for (size_t i = 0; i < (*group)->count; i++) {
            parser->flag = &(*group)->flags[i];
            for (const char *name = parser->flag->names; *name; name += *name == ' ') {
                size_t length = strcspn(name, " ");
                const char *tail = match_name(parser->flag, name, length, argument);
                if (tail)
                    return tail;
                name += length;
            }
        }
    }
    cli_exit_with_error("unknown or unsupported option '%s'; try --help", argument);
}

static void read_flag(struct cli_parser *parser, const char *argument)
{
    const char *tail = find_flag(parser, argument);
    enum cli_operand_form form = parser->flag->form;
    parser->name = *tail ? cli_format_string("%.*s", (int)(tail - argument), argument) : argument;
    if (*tail || form == CLI_NO_OPERAND || form == CLI_JOINED)
        parser->operand = tail + (form == CLI_LONG);
    else
        parser->operand = cli_consume_argument(parser);
    parser->flag->action(parser);
}

void cli_parse_arguments(const struct cli_syntax *syntax, struct cli_command *command,
                         char **arguments)
{
    struct cli_parser parser = {
        .syntax = syntax, .command = command, .remaining_arguments = arguments};
    while (*parser.remaining_arguments) {
        const char *argument = *parser.remaining_arguments++;
        if (argument[0] == '-' && argument[1])
            read_flag(&parser, argument);
        else
            syntax->add_input(command, argument);
    }
}

const char *cli_consume_argument(struct cli_parser *parser)
{
    if (!*parser->remaining_arguments)
        cli_exit_with_error("argument to '%s' is missing", parser->name);
    return *parser->remaining_arguments++;
}

void cli_reject_value(const struct cli_parser *parser, const char *value)
{
    cli_exit_with_error("invalid value '%s' for '%s'; expected %s", value, parser->name,
                        parser->flag->operand);
}

uint32_t cli_parse_number(const struct cli_parser *parser, const char *text)
{
    char *end;
    unsigned long long number = strtoull(text, &end, 0);
    if (!isdigit((unsigned char)*text) || *end || number > UINT32_MAX)
        cli_exit_with_error("invalid value '%s' for '%s'; expected a number", text, parser->name);
    return (uint32_t)number;
}

int cli_find_choice(const char *choices, const char *token)
{
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (strncmp(choices, token, length) == 0 && !token[length])
            return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

char *cli_read_token(const char **text, const char *separators)
{
    const char *token = *text + strspn(*text, separators);
    size_t length = strcspn(token, separators);
    *text = token + length;
    return length ? memcpy(cli_alloc(length + 1), token, length) : nullptr;
}

static void store_field(const struct cli_parser *parser, const void *value, size_t size)
{
    memcpy((char *)parser->command + parser->flag->field, value, size);
}

void cli_set_true(struct cli_parser *parser)
{
    store_field(parser, &(bool){true}, sizeof(bool));
}

void cli_set_value(struct cli_parser *parser)
{
    _Static_assert(sizeof(enum glspv_debug) == sizeof(int), "enums are stored as ints");
    store_field(parser, &parser->flag->value, sizeof(int));
}

void cli_set_choice(struct cli_parser *parser)
{
    int index = cli_find_choice(parser->flag->operand, parser->operand);
    if (index < 0)
        cli_reject_value(parser, parser->operand);
    store_field(parser, &(int){parser->flag->value + index}, sizeof(int));
}

void cli_set_number(struct cli_parser *parser)
{
    uint32_t number = cli_parse_number(parser, parser->operand);
    if (number < (uint32_t)parser->flag->value)
        cli_exit_with_error("'%s' must be at least %d, but is %s", parser->name,
                            parser->flag->value, parser->operand);
    store_field(parser, &number, sizeof number);
}

void cli_set_text(struct cli_parser *parser)
{
    if (!*parser->operand)
        cli_exit_with_error("argument to '%s' is empty", parser->name);
    store_field(parser, &parser->operand, sizeof parser->operand);
}

void cli_ignore_flag(struct cli_parser *parser)
{
    (void)parser;
}

static void print_flag(const struct cli_flag *flag)
{
    int width = printf("  ");
    for (const char *c = flag->names; *c; c++)
        width += *c == ' ' ? printf(", ") : printf("%c", *c);
    if (flag->operand) {
        const char *separator = flag->form == CLI_JOINED ? "" : flag->form == CLI_LONG ? "=" : " ";
        width += printf("%s%s", separator, flag->operand);
    }
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", flag->help);
}

void cli_print_help(struct cli_parser *parser)
{
    fputs(parser->syntax->usage, stdout);
    for (const struct cli_flag_group *const *group = parser->syntax->groups; *group; group++) {
        printf("\n%s:\n", (*group)->title);
        for (size_t i = 0; i < (*group)->count; i++)
            if ((*group)->flags[i].help)
                print_flag(&(*group)->flags[i]);
    }
    cli_exit(EXIT_SUCCESS);
}
