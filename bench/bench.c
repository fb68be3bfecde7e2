#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

void bench_exit_with_error(const char *subject, const char *message)
{
    fprintf(stderr, "%s: error: %s\n", subject, message);
    exit(1);
}

double bench_get_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static struct bench_file read_file(const char *path)
{
    struct stat status;
    FILE *stream = fopen(path, "rb");
    if (!stream || fstat(fileno(stream), &status) != 0)
        bench_exit_with_error(path, "cannot be opened");
    struct bench_file file = {path, calloc(status.st_size + 1, 1), status.st_size};
    if (!file.bytes || fread(file.bytes, 1, file.size, stream) != file.size)
        bench_exit_with_error(path, "cannot be read");
    fclose(stream);
    return file;
}

struct bench_file *bench_read_files(char *const *paths, int count)
{
    struct bench_file *files = calloc(count, sizeof *files);
    if (!files)
        bench_exit_with_error("bench", "out of memory");
    for (int i = 0; i < count; i++)
        files[i] = read_file(paths[i]);
    return files;
}
