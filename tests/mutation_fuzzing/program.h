// The sources of a seed or a mutant, and reading them from files.
#ifndef GLSPV_TESTS_MUTANTS_PROGRAM_H
#define GLSPV_TESTS_MUTANTS_PROGRAM_H

#include <glspv/glspv.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

enum { MAX_SHADER_COUNT = 6, MAX_SHADER_SIZE = 1 << 15 };

struct shader {
    enum glspv_stage stage;
    char text[MAX_SHADER_SIZE];
};

// Has no pointer to allocated memory, so that it is readable after a child process has crashed.
struct program {
    const char *seed_path;
    bool is_gl;
    size_t shader_count;
    struct shader shaders[MAX_SHADER_COUNT];
};

// Collects the shaders and piglit *.shader_test files under `directory`. Exits if there is none.
void add_seed_directory(const char *directory);
size_t get_seed_count(void);

// Reads a random seed of at least one shader. All directories have the same probability.
void read_random_seed(uint64_t *state, struct program *program);

// Appends an empty shader. Returns NULL if `program` already has MAX_SHADER_COUNT.
struct shader *add_shader(struct program *program, enum glspv_stage stage);

// Replaces `length` bytes at `start` with formatted text. Does nothing if the result is too long.
[[gnu::format(printf, 4, 5)]] void replace_text(struct shader *shader, const char *start,
                                                size_t length, const char *format, ...);

#endif
