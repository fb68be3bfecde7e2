// Helpers shared by the benchmark programs. Each program prints only numbers, which
// bench/measure.py reads.
#ifndef GLSPV_BENCH_H
#define GLSPV_BENCH_H

#include <stddef.h>

struct bench_file {
    const char *path;
    char *bytes; // terminated
    size_t size;
};

_Noreturn void bench_exit_with_error(const char *subject, const char *message);

double bench_get_seconds(void);

// The returned files stay valid until the process exits.
struct bench_file *bench_read_files(char *const *paths, int count);

#endif
