#include "cli/response_files.h"

#include "cli/files.h"
#include "cli/support.h"

#include <string.h>

enum { MAX_RESPONSE_FILE_COUNT = 1000 }; // also bounds the recursion of a file that names itself

static const char whitespace[] = " \t\r\n\f\v";

struct argument_list {
    char **items;
    size_t count;
    size_t file_count;
};

// Any other backslash is literal, so that a Windows path needs no escapes.
static bool is_escape(const char *text, char quote)
{
    return text[0] == '\\' && text[1] && quote != '\'' &&
           strchr(quote ? "\"\\" : "\"'\\ \t", text[1]);
}

// Copies the argument at `text` to `output` without its quotes and escapes. Returns its end.
static const char *read_argument(const char *path, const char *text, char *output)
{
    char quote = '\0';
    for (; *text && (quote || !strchr(whitespace, *text)); text++) {
        if (is_escape(text, quote))
            *output++ = *++text;
        else if (*text == quote)
            quote = '\0';
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *output++ = *text;
    }
    if (quote)
        cli_exit_with_error("missing closing %c in the file '%s'", quote, path);
    return text;
}

const char *cli_load_argument_text(const char *path)
{
    size_t length;
    const char *text = cli_load_file(path, &length);
    if (strlen(text) != length)
        cli_exit_with_error("the file '%s' contains a null byte; save it as UTF-8", path);
    return text + (strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3);
}

char **cli_split_arguments(const char *path, const char *text)
{
    struct argument_list list = {};
    char *output = cli_alloc(strlen(text) + 1);
    while (*(text += strspn(text, whitespace))) {
        text = read_argument(path, text, output);
        CLI_APPEND(list.items, list.count, output);
        output += strlen(output) + 1;
    }
    output = nullptr;
    return CLI_APPEND(list.items, list.count, output);
}

static void expand_argument(struct argument_list *list, char *argument)
{
    const char *path = argument + 1;
    struct cli_file_status status;
    if (argument[0] != '@' || !cli_get_file_status(path, &status)) {
        CLI_APPEND(list->items, list->count, argument);
        return;
    }
    if (++list->file_count > MAX_RESPONSE_FILE_COUNT)
        cli_exit_with_error("more than %d response files; does '%s' include itself?",
                            MAX_RESPONSE_FILE_COUNT, path);
    for (char **item = cli_split_arguments(path, cli_load_argument_text(path)); *item; item++)
        expand_argument(list, *item);
}

char **cli_expand_response_files(char **arguments)
{
    struct argument_list list = {};
    for (; *arguments; arguments++)
        expand_argument(&list, *arguments);
    CLI_APPEND(list.items, list.count, *arguments);
    return list.items;
}
