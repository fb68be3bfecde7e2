// A .shader_test file, split into its sections.
#ifndef SCRIPT_H
#define SCRIPT_H

#include <glspv/glspv.h>

enum { MAX_SOURCES = 32 };

// A line that is neither blank nor a comment.
struct line {
    const char *text;
    int number;
    struct line *next;
};

struct script {
    // From [require].
    uint32_t width, height;
    int glsl_version;
    bool es, separable;

    struct glspv_source sources[MAX_SOURCES];
    size_t source_count;

    struct line *settings; // [glspv], which piglit doesn't have: see README.md
    struct line *geometry_layout;
    struct line *vertex_data;
    struct line *commands; // [test]
};

struct script *read_script(const char *path);

bool script_has_stage(const struct script *script, enum glspv_stage stage);

// Adds a shader. If `text` has no #version, the version that the script requires is prepended.
void add_script_source(struct script *script, enum glspv_stage stage, const char *text);

#endif
