// The interface between the WebAssembly module and package/compiler.js. Struct layouts are private
// to C.
#ifndef GLSPV_WEB_WEB_H
#define GLSPV_WEB_WEB_H

#include <glspv/glspv.h>

// The exports. A job stores its pointer arguments, and a return value of false means an invalid
// argument.

struct glspv_web_job;

enum glspv_web_list_status {
    GLSPV_WEB_LIST_OK,
    GLSPV_WEB_LIST_INVALID,
    GLSPV_WEB_LIST_OUT_OF_MEMORY
};

GLSPV_API struct glspv_web_job *glspv_web_create_job(size_t source_count, size_t macro_count);
GLSPV_API bool glspv_web_set_option(struct glspv_web_job *job, const char *option,
                                    const char *value);
// At most `capacity` calls of glspv_web_append_item() follow.
GLSPV_API enum glspv_web_list_status glspv_web_begin_list(struct glspv_web_job *job,
                                                          const char *option, size_t capacity,
                                                          bool has_locations);
GLSPV_API void glspv_web_append_item(struct glspv_web_job *job, const char *name, uint32_t location,
                                     uint32_t index);
GLSPV_API void glspv_web_define_macro(struct glspv_web_job *job, const char *name,
                                      const char *value);
GLSPV_API bool glspv_web_add_source(struct glspv_web_job *job, const char *name, const char *text,
                                    size_t length, const char *stage);
GLSPV_API void glspv_web_set_include(struct glspv_web_job *job, const char *name, const char *text,
                                     size_t length); // during glspv_host_resolve_include()
GLSPV_API void glspv_web_run_job(struct glspv_web_job *job, bool links);
// Emits the hover or the completions, if there are any. Returns false if allocation fails.
GLSPV_API bool glspv_web_run_query(struct glspv_web_job *job, bool completes, uint32_t line,
                                   uint32_t column);
GLSPV_API void glspv_web_free_job(struct glspv_web_job *job);

// The imports. All but the first add to the object or array that was opened last, and in an array
// the key is NULL.

void glspv_host_resolve_include(const char *name, const char *includer, bool angled);
void glspv_host_open_container(const char *key, bool array);
void glspv_host_close_container(void);
void glspv_host_add_number(const char *key, double number);
void glspv_host_add_flag(const char *key, bool flag);
void glspv_host_add_text(const char *key, const char *text);
void glspv_host_add_hex(const char *key, const void *bytes, size_t count);
void glspv_host_add_words(const char *key, const uint32_t *words, size_t count);
// Columns count bytes. The host converts the positions to indices of the text of `file`.
void glspv_host_add_range(const char *key, const char *file, uint32_t line, uint32_t column,
                          uint32_t end_line, uint32_t end_column);

// Passes the fields of `result` to the host.
void glspv_web_emit_result(const struct glspv_result *result);

#endif
