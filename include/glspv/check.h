// Checked and robust shaders, as docs/checks.md describes them. Include <glspv/glspv.h> instead.
#ifndef GLSPV_CHECK_H
#define GLSPV_CHECK_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The kinds of check, as bits.
enum glspv_check {
    GLSPV_CHECK_BOUNDS = 1,      // indices, texel coordinates and buffer references
    GLSPV_CHECK_DESCRIPTORS = 2, // indices into arrays of samplers, images and blocks
    GLSPV_CHECK_NAN = 4,         // NaN or infinity written to an output, a buffer or an image
    GLSPV_CHECK_NAN_ALL = 8, // as GLSPV_CHECK_NAN, and each operation that produces such a value
    GLSPV_CHECK_MATH = 16,   // operands outside an operation's domain
    GLSPV_CHECK_PRINTF = 32, // debugPrintfEXT writes to the report buffer
    GLSPV_CHECK_ALL = 63,
};

// With either kind of robustness, locals, outputs and shared memory start as zero. Files are
// included only from the source's directory and `include_dirs`, and spirv_instruction is an error.
enum glspv_robust {
    GLSPV_ROBUST_NONE,
    GLSPV_ROBUST_CLAMP, // an index out of range selects the nearest element
    GLSPV_ROBUST_ZERO,  // an out-of-range load returns zero, and a store is discarded
};

struct glspv_check_options {
    uint32_t size;

    // Checks, which write to a storage buffer that the reflection doesn't list.
    uint32_t checks; // bits of enum glspv_check
    uint32_t report_set, report_binding;
    uint32_t reports_per_site; // the maximum number of invocations that write a record; 0 means 1

    // With `heap`, GLSPV_CHECK_DESCRIPTORS looks up each index into an array of `heap_set` in a
    // struct glspv_heap_table, in the storage buffer at `heap_table_binding` of `report_set`.
    bool heap;
    uint32_t heap_set, heap_table_binding;

    // Guards that report nothing. Each is independent; a check takes precedence where both apply.
    enum glspv_robust robust;
    bool flush_nan;          // NaN written to an output becomes zero
    uint32_t max_iterations; // of all loops together, in one invocation; 0 means no limit
};

enum { GLSPV_REPORT_VERSION = 1, GLSPV_REPORT_COUNTERS = 256, GLSPV_HEAP_TABLE_VERSION = 1 };

struct glspv_report_counter {
    uint32_t key; // a record's `shader` + `site`; 0 in a free counter
    uint32_t failures;
    uint32_t invocations; // the number of invocations with a failure
};

// The start of a report buffer; records fill the rest. Zero the buffer before use. Any number of
// shaders may share one.
struct glspv_report_header {
    uint32_t version; // 0 until something is reported
    uint32_t used;    // record size in words; exceeds the capacity once the buffer is full
    uint32_t lost;    // failures without a free counter, and prints that exceeded the capacity
    uint32_t reserved;
    struct glspv_report_counter counters[GLSPV_REPORT_COUNTERS];
};

// The site's values follow, with the offending value before its bound. A 64-bit scalar occupies two
// words, and any other scalar one word.
struct glspv_report_record {
    uint32_t words;  // the size in words, including the values
    uint32_t shader; // the hash in the shader's table
    uint32_t site;   // an index into that table's sites
    uint32_t kind;   // enum glspv_check
    uint32_t stage;  // enum glspv_stage
    uint32_t invocation[3];
};

// The header of a heap's table. A struct glspv_heap_binding follows for each binding of the set,
// from 0, and then the slots: one word each, 0 if invalid and otherwise GLSPV_HEAP_SLOT() of the
// descriptor type.
struct glspv_heap_table {
    uint32_t version;
    uint32_t binding_count;
};

struct glspv_heap_binding {
    uint32_t first; // the index of its first slot among the table's words
    uint32_t count;
    uint32_t fallback; // a valid slot, substituted where an access cannot be skipped
};

#define GLSPV_HEAP_SLOT(descriptor_type) ((uint32_t)(descriptor_type) + 1)

// One record of a report, or a site that failed after the report buffer was full.
struct glspv_finding {
    enum glspv_check kind;
    enum glspv_stage stage;
    const char *file; // NULL if no table matches the shader's hash
    uint32_t line, column;
    const char *message; // without the location and the invocation
    bool recorded;       // if not, `invocation` is zero
    uint32_t invocation[3];
    uint32_t more; // in a site's last finding: the number of failures without a finding
};

// Owns all memory that it references.
struct glspv_findings {
    const char *error; // the error message if the tables or the buffer are invalid, or NULL
    const char *text;  // one line per finding, and one for lost reports; never NULL
    const struct glspv_finding *const *items;
    size_t count;
    size_t failure_count; // the number of items that are not prints
    uint32_t lost;        // as in the header
};

// Reads a report buffer of `size` bytes. `tables` are the `check_table` of each module that wrote
// to it. Never returns NULL.
GLSPV_API struct glspv_findings *glspv_decode(const char *const *tables, size_t table_count,
                                              const void *buffer, size_t size);

// Does nothing for NULL.
GLSPV_API void glspv_findings_free(struct glspv_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
