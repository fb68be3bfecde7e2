// The state of one compilation: its options, its memory and its diagnostics.
//
// All memory is allocated from the context's arena and is released at once, so a failure needs no
// cleanup: glspv_raise_error() records the error and longjmps to the innermost glspv_try_call(). In
// C++ code, that jump must not unwind a frame with a non-trivial destructor.
#ifndef GLSPV_SUPPORT_CONTEXT_H
#define GLSPV_SUPPORT_CONTEXT_H

#include "support/platform.h"

#include <glspv/glspv.h>

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GLSPV_COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { GLSPV_STAGE_COUNT = GLSPV_STAGE_CALLABLE + 1 };

// A growable array in the arena, empty when zeroed.
#define GLSPV_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        uint32_t count, capacity;                                                                  \
    }

// Appends `item` to `list`. Evaluating `item` must not modify `list`.
#define GLSPV_PUSH(ctx, list, item)                                                                \
    do {                                                                                           \
        if ((list).count == (list).capacity)                                                       \
            (list).items = (typeof((list).items))glspv_grow_array(                                 \
                ctx, (list).items, &(list).capacity, sizeof((list).items[0]));                     \
        (list).items[(list).count] = (item);                                                       \
        (list).count++;                                                                            \
    } while (0)

// Gives the empty `list` the capacity for `item_count` items, which are not zeroed.
#define GLSPV_RESERVE(ctx, list, item_count)                                                       \
    do {                                                                                           \
        (list).capacity = (item_count);                                                            \
        (list).items = glspv_alloc_unzeroed(                                                       \
            ctx, glspv_compute_array_size(sizeof *(list).items, (list).capacity));                 \
    } while (0)

#define GLSPV_LAST(list) ((list).items[(list).count - 1])

// Returns `item_size * count`. If that overflows a 32-bit size_t, returns SIZE_MAX, which fails any
// allocation.
static inline size_t glspv_compute_array_size(size_t item_size, uint64_t count)
{
    return SIZE_MAX > UINT32_MAX || count <= SIZE_MAX / item_size ? item_size * (size_t)count
                                                                  : SIZE_MAX;
}

// Allocates zeroed memory for `count` objects of `type`.
#define GLSPV_NEW(ctx, type, count)                                                                \
    ((type *)glspv_alloc(ctx, glspv_compute_array_size(sizeof(type), count)))

struct glspv_loc {
    const char *file; // lives as long as the context; NULL in generated code
    uint32_t line, column;
};

// A source file that the preprocessor read.
struct glspv_file {
    const char *name;
    const char *text;
    size_t length;
    bool included;
    struct glspv_loc included_at; // the first #include directive that named this file
};

// The effect of one #line directive. Each has its own copy of the name, so the address in a
// location's `file` identifies the directive.
struct glspv_line_mapping {
    const char *name;
    uint32_t file;        // index in the context's `files`
    uint32_t line_offset; // added to the physical line number
};

struct glspv_arena {
    struct glspv_chunk *chunks;
    struct glspv_cache *cache; // supplies and takes back the chunks; may be NULL
    // in the current chunk: [next, end) is free and zeroed, [end, limit) is free
    char *next, *end, *limit;
    size_t chunk_size, total_size;
};

struct glspv_context {
    // all members present; `spirv_version` and entry point names defaulted
    struct glspv_options options;
    struct glspv_limits limits;     // with the defaults filled in
    struct glspv_gl_options gl;     // all members present; all zero unless the dialect is GL
    struct glspv_link_options link; // all members present
    struct glspv_arena arena;
    struct glspv_file_table *file_table; // the part of the cache that is in use, or NULL
    GLSPV_LIST(struct glspv_file) files;
    GLSPV_LIST(struct glspv_line_mapping) line_mappings;
    GLSPV_LIST(const struct glspv_diagnostic *) diagnostics;
    enum glspv_status status; // of the first failure
    jmp_buf *jump_buffer;
    struct glspv_indexer *indexer; // NULL unless the source is analyzed for an editor
};

// Allocation. Exhausting memory aborts the compilation, so these functions never return NULL.

// if the zeroed range is too small
void *glspv_alloc_slow_path(struct glspv_context *ctx, size_t size);
void *glspv_alloc_unzeroed(struct glspv_context *ctx, size_t size);

static inline void *glspv_alloc(struct glspv_context *ctx, size_t size)
{
    char *bytes = ctx->arena.next;
    if (size >= (size_t)(ctx->arena.end - bytes))
        return glspv_alloc_slow_path(ctx, size);
    ctx->arena.next += (size + 7) & ~(size_t)7; // the remaining size is also a multiple of 8
    return bytes;
}

// appends a NUL terminator
void *glspv_copy_bytes(struct glspv_context *ctx, const void *bytes, size_t size);
char *glspv_copy_string(struct glspv_context *ctx, const char *text);
char *glspv_format_string(struct glspv_context *ctx, const char *format, ...) GLSPV_PRINTF(2, 3);
char *glspv_vformat_string(struct glspv_context *ctx, const char *format, va_list arguments);
void *glspv_grow_array(struct glspv_context *ctx, void *items, uint32_t *capacity,
                       size_t item_size);

// Counts `size` bytes outside the arena against the memory limit.
void glspv_reserve_memory(struct glspv_context *ctx, size_t size);
void glspv_free_arena(struct glspv_arena *arena);

// Error handling.

// Calls `callback(argument)`, and returns whether `ctx->status` is still GLSPV_OK.
bool glspv_try_call(struct glspv_context *ctx, void (*callback)(void *), void *argument);

// Jumps to the innermost glspv_try_call(). Sets `ctx->status` to `status` unless an earlier error
// has set it.
[[noreturn, gnu::cold]] void glspv_abort_compilation(struct glspv_context *ctx,
                                                     enum glspv_status status);

// Records a source error at `loc`, which may be NULL, and aborts the compilation.
[[noreturn, gnu::cold]] void glspv_raise_error(struct glspv_context *ctx,
                                               const struct glspv_loc *loc, const char *format, ...)
    GLSPV_PRINTF(3, 4);

// Records an error with `status` and no source location, and aborts the compilation.
[[noreturn, gnu::cold]] void glspv_fail_with_status(struct glspv_context *ctx,
                                                    enum glspv_status status, const char *format,
                                                    ...) GLSPV_PRINTF(3, 4);

// Records a diagnostic and returns. An error sets `ctx->status`, for a later
// glspv_abort_compilation().
[[gnu::cold]] void glspv_report_diagnostic(struct glspv_context *ctx, enum glspv_severity severity,
                                           const struct glspv_loc *loc, const char *format, ...)
    GLSPV_PRINTF(4, 5);

// Copies `source`, a caller's struct that starts with `uint32_t size`, to `destination`, which may
// be larger or smaller. Members that `source` lacks are zeroed; all are if `source` is NULL.
void glspv_copy_sized_struct(void *destination, size_t destination_size, const void *source);

// Whether the device profile has the feature `name`. Without a profile, the device has all
// features.
bool glspv_is_feature_supported(const struct glspv_context *ctx, const char *name);

// Initializes the zeroed `ctx` from the caller's `options`, which may be NULL.
void glspv_init_context(struct glspv_context *ctx, const struct glspv_options *options);

#ifdef __cplusplus
}
#endif

#endif
