// The benchmark of every interface. Each backend calls one library.
#ifndef GLSPV_BENCH_INTERFACES_H
#define GLSPV_BENCH_INTERFACES_H

#include <glspv/glspv.h>

enum { MAX_SOURCE_COUNT = 2, MAX_MACRO_COUNT = 64 };

// One line of the list: a shader, or the stages of a program, with its flags.
struct bench_entry {
    struct glspv_source sources[MAX_SOURCE_COUNT];
    size_t source_count;
    struct glspv_macro macros[MAX_MACRO_COUNT];
    size_t macro_count;
    uint32_t vulkan_minor;
    bool assigns_numbers; // -fauto-bind-uniforms or -fauto-map-locations
    void *prepared;       // the backend's data
};

struct bench_backend {
    const char *name;
    const char *modes; // separated and surrounded by spaces
    // These three are not timed, and the last two may be NULL.
    void (*initialize)(void);
    void (*prepare)(struct bench_entry *entry);
    void (*begin_pass)(void);
    bool (*run)(const struct bench_entry *entry); // returns whether the entry compiled
};

extern const struct bench_backend bench_native, bench_shaderc, bench_glslang, bench_mesa;

bool bench_has_mode(const char *name);

// Returns a symbol of the libraries on the command line, or exits.
void *bench_find_symbol(const char *name);

// Returns the file `name` in the directory of `includer`. Each file is read once.
const struct glspv_source *bench_load_include(const char *includer, const char *name);

// Calls a declared function in the loaded libraries, which the program is not linked with.
#define BENCH_CALL(function, ...)                                                                  \
    __extension__({                                                                                \
        static typeof(function) *pointer;                                                          \
        if (!pointer)                                                                              \
            pointer = bench_find_symbol(#function);                                                \
        pointer(__VA_ARGS__);                                                                      \
    })

#endif
