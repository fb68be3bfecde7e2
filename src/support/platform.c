// The core's only calls to the operating system, which read included files.
#define _XOPEN_SOURCE 700 // POSIX.1-2008 with realpath()
#include "support/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

static bool is_directory_separator(const char *path, size_t index)
{
    return path[index] == '/' || path[index] == '\\' || (index == 1 && path[index] == ':');
}

// Returns memory for free(), or NULL.
static wchar_t *widen_path(const char *path)
{
    int count = MultiByteToWideChar(CP_UTF8, 0, path, -1, nullptr, 0);
    wchar_t *wide = calloc((size_t)count + 1, sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, count);
    return wide;
}

static int open_for_reading(const char *path)
{
    wchar_t *wide = widen_path(path);
    int file = wide ? _wopen(wide, _O_RDONLY | _O_BINARY | _O_NOINHERIT) : -1;
    free(wide);
    return file;
}

char *glspv_resolve_path(const char *path)
{
    wchar_t *wide = widen_path(path);
    HANDLE file = wide
                      ? CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr)
                      : INVALID_HANDLE_VALUE;
    free(wide);
    if (file == INVALID_HANDLE_VALUE)
        return nullptr;
    constexpr DWORD capacity = 32768; // the longest path, in UTF-16 code units
    wide = calloc(capacity, sizeof *wide);
    DWORD length = wide ? GetFinalPathNameByHandleW(file, wide, capacity, 0) : 0;
    CloseHandle(file);
    int size = 3 * (int)length + 1; // a code unit takes at most 3 bytes of UTF-8
    char *resolved = length && length < capacity ? calloc((size_t)size, 1) : nullptr;
    if (resolved && !WideCharToMultiByte(CP_UTF8, 0, wide, -1, resolved, size, nullptr, nullptr)) {
        free(resolved);
        resolved = nullptr;
    }
    free(wide);
    for (char *index = resolved; index && *index; index++)
        if (*index == '\\')
            *index = '/';
    return resolved;
}

static ptrdiff_t read_bytes(int file, char *bytes, size_t size)
{
    return _read(file, bytes, size < INT32_MAX ? (unsigned)size : INT32_MAX);
}

static void close_file(int file)
{
    _close(file);
}

bool glspv_get_file_size(const char *path, uint64_t *size)
{
    struct _stat64 status = {};
    int file = open_for_reading(path);
    if (file < 0)
        return false;
    _fstat64(file, &status);
    _close(file);
    *size = (uint64_t)status.st_size;
    return (status.st_mode & _S_IFMT) == _S_IFREG;
}
#else
#include <unistd.h>

static bool is_directory_separator(const char *path, size_t index)
{
    return path[index] == '/';
}

static int open_for_reading(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static ptrdiff_t read_bytes(int file, char *bytes, size_t size)
{
    return read(file, bytes, size);
}

static void close_file(int file)
{
    close(file);
}

bool glspv_get_file_size(const char *path, uint64_t *size)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    *size = (uint64_t)status.st_size;
    return S_ISREG(status.st_mode);
}

char *glspv_resolve_path(const char *path)
{
    return realpath(path, nullptr);
}
#endif

bool glspv_is_absolute_path(const char *path)
{
    return is_directory_separator(path, 0) ||
           (path[0] && path[1] == ':' && is_directory_separator(path, 1));
}

size_t glspv_get_directory_length(const char *path)
{
    size_t length = 0;
    for (size_t index = 0; path[index]; index++)
        length = is_directory_separator(path, index) ? index + 1 : length;
    return length;
}

ptrdiff_t glspv_read_file(const char *path, char *bytes, size_t size)
{
    int file = open_for_reading(path);
    if (file < 0)
        return -1;
    ptrdiff_t total = 0, count = 1;
    while ((size_t)total < size && count > 0) {
        count = read_bytes(file, bytes + total, size - (size_t)total);
        total += count > 0 ? count : 0;
        count = count < 0 && errno == EINTR ? 1 : count;
    }
    close_file(file);
    return count < 0 ? -1 : total;
}
