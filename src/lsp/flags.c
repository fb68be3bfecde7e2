// Finds and parses glspv_flags.txt. It is read for each analysis, and parsed when its text changes.
#include "lsp/server.h"

// Returns the path of the nearest flags file, and sets `*text`. Both are empty if there is none.
static char *find_flags_file(const char *source_path, char **text)
{
    for (char *directory = lsp_get_parent_directory(source_path); directory;) {
        char *path = lsp_join_paths(directory, "glspv_flags.txt");
        char *parent = lsp_get_parent_directory(directory);
        free(directory);
        directory = parent;
        if ((*text = lsp_read_file(path, &(size_t){0}))) {
            free(directory);
            return path;
        }
        free(path);
    }
    *text = lsp_copy_string("");
    return lsp_copy_string("");
}

// Returns whether the first `length` bytes of `line` are a flag, and the rest is its operand.
static bool has_separate_operand(const char *line, size_t length)
{
    bool is_joined =
        ((line[1] == 'D' || line[1] == 'I') && length > 2) || memchr(line, '=', length);
    return *line == '-' && line[length] && !is_joined;
}

// Splits `text` in place. `arguments` must have room for two entries a line.
static void split_lines(char *text, char **arguments)
{
    for (char *next; *(text += strspn(text, " \t\r\n")); text = next) {
        char *end = text + strcspn(text, "\r\n");
        next = end + (*end != '\0');
        while (end[-1] == ' ' || end[-1] == '\t')
            end--;
        *end = '\0';
        if (*text == '#')
            continue;
        *arguments++ = text;
        size_t length = strcspn(text, " \t");
        if (has_separate_operand(text, length)) {
            *arguments++ = text + length + strspn(text + length, " \t");
            text[length] = '\0';
        }
    }
    *arguments = nullptr;
}

static void parse_flags(const struct lsp_server *server, struct lsp_flags *flags)
{
    char *text = lsp_copy_string(flags->text);
    char **arguments = lsp_reallocate(nullptr, (strlen(text) + 2) * sizeof *arguments);
    split_lines(text, arguments);
    flags->error_message = server->parse_flags(arguments, &flags->options);
    if (flags->error_message) // continue with the defaults
        server->parse_flags((char *[]){nullptr}, &flags->options);
    free(arguments);
    free(text);
}

const struct lsp_flags *lsp_get_flags(struct lsp_server *server, const char *source_path)
{
    char *text, *path = find_flags_file(source_path, &text);
    struct lsp_flags *flags = server->flags;
    while (flags && strcmp(flags->path, path) != 0)
        flags = flags->next;
    if (!flags) {
        flags = lsp_reallocate(nullptr, sizeof *flags);
        *flags = (struct lsp_flags){.path = lsp_copy_string(path), .next = server->flags};
        server->flags = flags;
    }
    bool has_changed = !flags->text || strcmp(flags->text, text) != 0;
    free(flags->text);
    flags->text = text;
    if (has_changed)
        parse_flags(server, flags);
    free(path);
    return flags;
}

void lsp_free_flags(struct lsp_flags *flags)
{
    for (struct lsp_flags *next; flags; flags = next) {
        next = flags->next;
        free(flags->path);
        free(flags->text);
        free(flags);
    }
}
