// The base protocol: JSON-RPC messages, each after a Content-Length header.
#include "lsp/server.h"

#include <ctype.h>

enum { MAX_MESSAGE_SIZE = 128 << 20, HEADER_CAPACITY = 256 };

// Reads a line in lower case, without its terminator. Of a long line, it keeps the end.
static bool read_header_line(FILE *input, char line[static HEADER_CAPACITY])
{
    size_t length = 0;
    for (int c; (c = getc(input)) != '\n';) {
        if (c == EOF)
            return false;
        if (length == HEADER_CAPACITY - 1) {
            length /= 2;
            memmove(line, line + HEADER_CAPACITY - 1 - length, length);
        }
        if (c != '\r')
            line[length++] = (char)(c ? tolower(c) : '?');
    }
    line[length] = '\0';
    return true;
}

// Sets `*size` to -1 if the headers have no valid length. After such a message, its body precedes
// the next header on the same line, so the name is searched for.
static bool read_headers(FILE *input, long long *size)
{
    static const char name[] = "content-length:";
    char line[HEADER_CAPACITY];
    *size = -1;
    for (bool has_header = false; read_header_line(input, line); has_header |= *line != '\0') {
        if (!*line && has_header)
            return true;
        const char *match = strstr(line, name);
        if (!match)
            continue;
        char *end;
        *size = strtoll(match + strlen(name), &end, 10);
        if (end == match + strlen(name) || end[strspn(end, " \t")])
            *size = -1;
    }
    return false;
}

bool lsp_read_message(struct lsp_server *server, json_t **message)
{
    long long size;
    *message = nullptr;
    if (!read_headers(server->input, &size))
        return false;
    if (size < 0 || size > MAX_MESSAGE_SIZE) {
        lsp_fail(server, LSP_PARSE_ERROR, "a message requires a Content-Length from 0 to %d",
                 MAX_MESSAGE_SIZE);
        return true;
    }
    char *body = lsp_reallocate(nullptr, (size_t)size + 1);
    bool is_complete = fread(body, 1, (size_t)size, server->input) == (size_t)size;
    json_error_t error;
    if (is_complete &&
        !(*message = json_loadb(body, (size_t)size, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error)))
        lsp_fail(server, LSP_PARSE_ERROR, "invalid JSON at byte %d: %s", error.position,
                 error.text);
    free(body);
    return is_complete;
}

void lsp_send_message(struct lsp_server *server, json_t *message)
{
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    char *body = json_dumps(message, JSON_COMPACT);
    if (body)
        fprintf(server->output, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    fflush(server->output);
    free(body);
    json_decref(message);
}

void lsp_send_notification(struct lsp_server *server, const char *method, json_t *params)
{
    lsp_send_message(server, json_pack("{s:s, s:o}", "method", method, "params", params));
}

void lsp_send_request(struct lsp_server *server, const char *method, json_t *params)
{
    lsp_send_message(server, json_pack("{s:I, s:s, s:o*}", "id", ++server->sent_request_count,
                                       "method", method, "params", params));
}
