// The state of the server, and the functions that its files share. Allocation failure is fatal.
#ifndef GLSPV_LSP_SERVER_H
#define GLSPV_LSP_SERVER_H

#include "lsp/lsp.h"

#include <glspv/editor.h>

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#define LSP_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum lsp_error_code {
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_SERVER_NOT_INITIALIZED = -32002,
    LSP_REQUEST_FAILED = -32803,
};

// A file that is open in the editor.
struct lsp_document {
    char *uri;
    char *path; // canonical; the URI if that names no file
    char *text;
    size_t length;
    json_int_t version;
    char *includer_path; // of a header: the shader through which it is analyzed, or NULL
    bool has_searched_includers;
    struct glspv_document *analysis; // NULL if it exceeded the memory limit
    struct lsp_document *next;
};

// The options of one glspv_flags.txt.
struct lsp_flags {
    char *path; // "" for the files that have none
    char *text;
    struct glspv_options options;
    const char *error_message; // or NULL
    struct lsp_flags *next;
};

struct lsp_client_capabilities {
    bool has_markdown, has_symbol_hierarchy, has_label_offsets;
    bool has_semantic_tokens, has_token_refresh, has_file_watching;
};

struct lsp_server {
    FILE *input, *output;
    lsp_flag_parser *parse_flags;
    enum { LSP_STARTING, LSP_RUNNING, LSP_SHUT_DOWN } state;
    enum glspv_encoding encoding;
    struct lsp_client_capabilities client;
    json_t *workspace_directories; // an array of canonical paths
    struct lsp_document *documents;
    struct lsp_flags *flags;
    struct glspv_cache *cache; // recycles the memory of an analysis, which saves its page faults
    json_int_t sent_request_count;
    json_t *error; // of the message being handled, or NULL
};

// A request about a document. Only some methods have a `position`.
struct lsp_request {
    struct lsp_server *server;
    json_t *params;
    struct lsp_document *document;
    struct glspv_position position;
};

// files.c. The caller frees each returned string.

void *lsp_reallocate(void *memory, size_t size);
char *lsp_copy_text(const char *text, size_t length);
char *lsp_copy_string(const char *text);
char *lsp_join_paths(const char *directory, const char *name); // `name` may be absolute
const char *lsp_get_base_name(const char *path);
bool lsp_is_absolute_path(const char *path);

// Returns NULL if `path` is a root or has no directory.
char *lsp_get_parent_directory(const char *path);

// Returns `path` with its directory resolved. The file need not exist.
char *lsp_canonicalize_path(const char *path);
char *lsp_resolve_directory(const char *path); // a copy of `path` if it does not exist
char *lsp_convert_uri_to_path(const char *uri);
char *lsp_convert_path_to_uri(const char *path);

// Returns the text of a regular file without a byte order mark, or NULL.
char *lsp_read_file(const char *path, size_t *length);

// transport.c

// Returns false at the end of the input. Otherwise sets `*message`, or `server->error`.
bool lsp_read_message(struct lsp_server *server, json_t **message);

// These take ownership of their JSON argument.
void lsp_send_message(struct lsp_server *server, json_t *message);
void lsp_send_notification(struct lsp_server *server, const char *method, json_t *params);
void lsp_send_request(struct lsp_server *server, const char *method, json_t *params);

// protocol.c

// Sets the error of the current message, and returns NULL.
json_t *lsp_fail(struct lsp_server *server, enum lsp_error_code code, const char *format, ...);

// Replaces the non-ASCII bytes of `text` if it is not UTF-8.
json_t *lsp_encode_string(const char *text);
json_t *lsp_encode_range(struct glspv_range range);
json_t *lsp_encode_uri(const struct lsp_server *server, const char *path);
json_t *lsp_encode_location(const struct lsp_server *server, struct glspv_range range);
bool lsp_decode_position(json_t *value, struct glspv_position *position);

// Returns the length in the negotiated encoding of `size` bytes of valid UTF-8.
size_t lsp_count_code_units(const struct lsp_server *server, const char *text, size_t size);

// Returns the value at a `path` such as "textDocument.uri", or NULL.
json_t *lsp_get_value(json_t *object, const char *path);

// documents.c

struct lsp_document *lsp_find_document(const struct lsp_server *server, const char *path);

// Returns the open document that `params` names, or sets the error and returns NULL.
struct lsp_document *lsp_get_document(struct lsp_server *server, json_t *params);

// Returns a copy of the buffer at `path` if it is open, and otherwise reads the file.
char *lsp_load_text(const struct lsp_server *server, const char *path, size_t *length);
void lsp_free_document(struct lsp_document *document);

json_t *lsp_handle_open(struct lsp_server *server, json_t *params);
json_t *lsp_handle_change(struct lsp_server *server, json_t *params);
json_t *lsp_handle_close(struct lsp_server *server, json_t *params);
json_t *lsp_handle_file_change(struct lsp_server *server, json_t *params);

// flags.c

// Returns the flags of the nearest glspv_flags.txt above `path`. They are valid until the next
// call.
const struct lsp_flags *lsp_get_flags(struct lsp_server *server, const char *path);
void lsp_free_flags(struct lsp_flags *flags);

// analysis.c

bool lsp_is_header(const char *path, const char *text);

// Analyzes the source at `path`. Returns NULL if it can't be read or exceeds the memory limit.
struct glspv_document *lsp_analyze_file(struct lsp_server *server, const char *path);

// Returns the file `path` of `analysis`, or NULL. `analysis` may be NULL.
const struct glspv_document_file *lsp_find_file(const struct glspv_document *analysis,
                                                const char *path);

// Analyzes `document`, and publishes its diagnostics.
void lsp_update_document(struct lsp_server *server, struct lsp_document *document);

// includers.c

// Returns an array of the files that may include `path`, directly or not: shaders, then headers.
// Clears `*is_complete` if the workspace has too many files to search.
json_t *lsp_find_includers(struct lsp_server *server, const char *path, bool *is_complete);

// diagnostics.c

void lsp_publish_diagnostics(struct lsp_server *server, const struct lsp_document *document);

// requests.c and references.c. Each returns the result, where NULL stands for `null`.

json_t *lsp_get_hover(const struct lsp_request *request);
json_t *lsp_get_definition(const struct lsp_request *request);
json_t *lsp_get_completions(const struct lsp_request *request);
json_t *lsp_get_signature_help(const struct lsp_request *request);
json_t *lsp_get_symbols(const struct lsp_request *request);
json_t *lsp_get_semantic_tokens(const struct lsp_request *request);
json_t *lsp_get_highlights(const struct lsp_request *request);
json_t *lsp_get_references(const struct lsp_request *request);
json_t *lsp_prepare_rename(const struct lsp_request *request);
json_t *lsp_rename_symbol(const struct lsp_request *request);

#endif
