// Source analysis for editors: diagnostics, hover, navigation, rename and completion.
//
//     struct glspv_document *document = glspv_open_document(&source, &options, NULL);
//     const struct glspv_hover *hover = glspv_get_hover(document, NULL, position);
//     glspv_close_document(document);
//
// A document is a snapshot of one source and its includes; after an edit, open a new one. Every
// query works on a source that has errors. One thread at a time may use a document.
//
// In a query, `file` is one of the document's `files`, or NULL for the source. The result is valid
// until the next query on the same document. It is NULL if there is none, or if allocation fails.
#ifndef GLSPV_EDITOR_H
#define GLSPV_EDITOR_H

#include "glspv.h"

#ifdef __cplusplus
extern "C" {
#endif

// The unit of a position's `character`. JavaScript strings use UTF-16.
enum glspv_encoding { GLSPV_ENCODING_UTF8, GLSPV_ENCODING_UTF16, GLSPV_ENCODING_UTF32 };

// Both members count from 0. Lines are physical: #line does not affect them.
struct glspv_position {
    uint32_t line, character;
};

struct glspv_range {
    const char *file;
    struct glspv_position start, end; // `end` is exclusive
};

struct glspv_document_options {
    uint32_t size;
    enum glspv_encoding encoding;
    // If the options select neither a dialect nor a version, analyze a source that is evidently for
    // OpenGL or WebGL in the GL dialect.
    bool detect_dialect;
    uint8_t reserved[3];
};

struct glspv_document_diagnostic {
    enum glspv_severity severity;
    struct glspv_range range; // the start of the source, if the diagnostic has no location
    const char *message;
    const char *warning_name; // of a named warning, else NULL
    const struct glspv_document_diagnostic *const *notes;
    size_t note_count;
};

struct glspv_document_file {
    const char *name;
    struct glspv_range included_at; // its first #include directive; `file` is NULL for the source
};

struct glspv_document {
    enum glspv_status status;
    enum glspv_stage stage;     // fragment, if neither the source nor the options specify one
    enum glspv_dialect dialect; // as given or as detected
    int version;                // 0 if the source could not be preprocessed
    const struct glspv_document_diagnostic *const *diagnostics; // errors and warnings
    size_t diagnostic_count;
    const struct glspv_document_file *const *files; // the source, then the files that it includes
    size_t file_count;
    const struct glspv_range *const *inactive_ranges; // the lines that #if excludes
    size_t inactive_range_count;
};

// Checks `source` with glspv's parser, and generates no module. Either options may be NULL. Returns
// NULL if allocation fails.
GLSPV_API struct glspv_document *
glspv_open_document(const struct glspv_source *source, const struct glspv_options *options,
                    const struct glspv_document_options *document_options);

// Does nothing for NULL.
GLSPV_API void glspv_close_document(struct glspv_document *document);

struct glspv_hover {
    struct glspv_range range;
    const char *declaration; // GLSL text, with the value of a constant
    const char *details;     // plain text, such as "offset 16, size 12 (std140)"; may be empty
};

GLSPV_API const struct glspv_hover *
glspv_get_hover(struct glspv_document *document, const char *file, struct glspv_position position);

// Returns the definition of the name at `position`, or the start of the file that an #include
// names.
GLSPV_API const struct glspv_range *glspv_find_definition(struct glspv_document *document,
                                                          const char *file,
                                                          struct glspv_position position);

struct glspv_reference {
    struct glspv_range range; // for a name from a macro's body, in that body
    bool is_declaration;
};

struct glspv_references {
    const struct glspv_reference *const *items; // distinct, in source order for each file
    size_t count;
    const char *error_message; // the reason why a rename is rejected, else NULL
};

GLSPV_API const struct glspv_references *glspv_find_references(struct glspv_document *document,
                                                               const char *file,
                                                               struct glspv_position position);

// Returns the ranges to replace with `new_name`, or an `error_message` if the replacement would be
// incomplete or would change what another name refers to. If `new_name` is NULL, checks only that
// the symbol can be renamed.
GLSPV_API const struct glspv_references *glspv_plan_rename(struct glspv_document *document,
                                                           const char *file,
                                                           struct glspv_position position,
                                                           const char *new_name);

enum glspv_name_kind {
    GLSPV_NAME_VARIABLE,
    GLSPV_NAME_CONSTANT,
    GLSPV_NAME_MEMBER, // or a swizzle
    GLSPV_NAME_FUNCTION,
    GLSPV_NAME_TYPE,
    GLSPV_NAME_BLOCK,
    GLSPV_NAME_MACRO,
    GLSPV_NAME_KEYWORD, // or a layout qualifier, a directive or an extension
};

struct glspv_completion {
    const char *name;
    const char *detail; // the type or the signature; may be empty
    enum glspv_name_kind kind;
    bool is_builtin;
};

struct glspv_completions {
    struct glspv_range range; // the part of the name before the position, which an item replaces
    const struct glspv_completion *const *items; // not filtered by that part; the innermost first
    size_t count;
};

GLSPV_API const struct glspv_completions *glspv_get_completions(struct glspv_document *document,
                                                                const char *file,
                                                                struct glspv_position position);

struct glspv_overload {
    const char *label;                 // "float scale(vec2 v, out int n)", in ASCII
    const uint32_t *parameter_offsets; // the start and the end in `label` of each parameter
    size_t parameter_count;
};

struct glspv_signature_help {
    const struct glspv_overload *const *overloads;
    size_t overload_count;
    size_t active_overload, active_parameter;
};

// Describes the function, macro or struct constructor whose arguments enclose `position`.
GLSPV_API const struct glspv_signature_help *
glspv_get_signature_help(struct glspv_document *document, const char *file,
                         struct glspv_position position);

struct glspv_outline {
    const struct glspv_outline_item *const *items;
    size_t count;
};

struct glspv_outline_item {
    const char *name, *detail;
    enum glspv_name_kind kind;
    struct glspv_range range, name_range;
    const struct glspv_outline *members; // of a struct or a block, else NULL
};

// Returns the global declarations and the macros of `file`, in source order.
GLSPV_API const struct glspv_outline *glspv_get_outline(struct glspv_document *document,
                                                        const char *file);

#ifdef __cplusplus
}
#endif

#endif
