// The compiler extensions and system calls that the library uses. The rest of the core is ISO C23.
#ifndef GLSPV_SUPPORT_PLATFORM_H
#define GLSPV_SUPPORT_PLATFORM_H

#include <stddef.h>
#include <stdint.h>

// These two stand where a [[...]] attribute would apply to the type instead of the function.
#define GLSPV_INLINE inline __attribute__((always_inline))
#if defined(__MINGW32__) && !defined(__clang__) // where `printf` means a format without %zu
#define GLSPV_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define GLSPV_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif

// Returns the index of the lowest set bit. `bits` must be nonzero. Most C libraries lack
// <stdbit.h>.
static inline unsigned glspv_find_lowest_set_bit(uint64_t bits)
{
    return (unsigned)__builtin_ctzll(bits);
}

// Paths are UTF-8. On Windows they may contain backslashes and a drive letter.

bool glspv_is_absolute_path(const char *path);       // no directory can be prepended to it
size_t glspv_get_directory_length(const char *path); // of the prefix before the file name

// Returns the absolute path without links and with '/' as its separator, for free(); or NULL.
char *glspv_resolve_path(const char *path);

// Stores the size of `path` in `*size`. Returns false unless it is a regular file, since reading a
// device or a pipe may not terminate.
bool glspv_get_file_size(const char *path, uint64_t *size);

// Returns the number of bytes read, or -1 with errno set.
ptrdiff_t glspv_read_file(const char *path, char *bytes, size_t size);

#endif
