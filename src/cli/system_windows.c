// Windows's narrow-character functions use the ANSI code page, so every path is passed to a
// wide-character function.
#include "cli/system.h"

#include "cli/support.h"

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { MAX_PATH_LENGTH = 32768 };

struct wide_path {
    wchar_t text[MAX_PATH_LENGTH];
};

// A `path` longer than MAX_PATH_LENGTH converts to the empty path, which names no file.
static const wchar_t *convert_to_utf16(struct wide_path *wide, const char *path)
{
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, MAX_PATH_LENGTH) ? wide->text
                                                                                  : L"";
}

static char *convert_to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, nullptr, 0, nullptr, nullptr);
    char *text = cli_alloc((size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, nullptr, nullptr);
    return text;
}

static UINT old_code_page;

static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(old_code_page);
}

int wmain(int argc, wchar_t **wide)
{
    for (int stream = 0; stream < 3; stream++)
        _setmode(stream, _O_BINARY);
    // The console is shared, so its code page is changed only if stderr is a terminal, not a build
    // system's pipe.
    old_code_page = _isatty(_fileno(stderr)) ? GetConsoleOutputCP() : 0;
    if (old_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);

    char **argv = cli_alloc(((size_t)argc + 2) * sizeof *argv);
    for (int i = 0; i < argc; i++)
        argv[i] = convert_to_utf8(wide[i]);
    char *name = cli_format_string("%s", argc > 0 ? cli_get_base_name(argv[0]) : "");
    char *dot = strrchr(name, '.');
    if (dot && cli_equals_ignore_case(dot, ".exe", SIZE_MAX))
        *dot = '\0';
    cli_main(name, argv + 1);
}

size_t cli_get_drive_length(const char *path)
{
    return path[0] && path[1] == ':' ? 2 : 0;
}

const char *cli_get_base_name(const char *path)
{
    const char *name = path + cli_get_drive_length(path);
    for (const char *at = name; *at; at++)
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    return name;
}

const char *cli_get_absolute_path(const char *path)
{
    struct wide_path wide, full;
    DWORD length =
        GetFullPathNameW(convert_to_utf16(&wide, path), MAX_PATH_LENGTH, full.text, nullptr);
    return length && length < MAX_PATH_LENGTH ? convert_to_utf8(full.text) : nullptr;
}

// Opens `path` for metadata queries only, without blocking other access.
static HANDLE open_for_query(const char *path)
{
    struct wide_path wide;
    return CreateFileW(convert_to_utf16(&wide, path), 0,
                       FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

const char *cli_read_link(const char *path)
{
    (void)path;
    return nullptr;
}

const char *cli_fold_file_name(const char *name)
{
    struct wide_path wide, folded;
    return LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, convert_to_utf16(&wide, name), -1,
                        folded.text, MAX_PATH_LENGTH)
               ? convert_to_utf8(folded.text)
               : name;
}

static struct cli_file_status get_handle_status(HANDLE file)
{
    BY_HANDLE_FILE_INFORMATION native;
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &native))
        return (struct cli_file_status){};
    return (struct cli_file_status){native.dwVolumeSerialNumber,
                                    (uint64_t)native.nFileIndexHigh << 32 | native.nFileIndexLow,
                                    !(native.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY)};
}

bool cli_get_file_status(const char *path, struct cli_file_status *status)
{
    HANDLE file = open_for_query(path);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    *status = get_handle_status(file);
    CloseHandle(file);
    return true;
}

bool cli_get_stream_status(int file, struct cli_file_status *status)
{
    HANDLE handle = (HANDLE)_get_osfhandle(file);
    *status = get_handle_status(handle);
    return handle != INVALID_HANDLE_VALUE;
}

const char *cli_find_destination(const char *path)
{
    // NUL, CON and named pipes.
    const char *full = cli_get_absolute_path(path);
    if (!full || strncmp(full, "\\\\.\\", 4) == 0)
        return nullptr;
    struct wide_path wide;
    DWORD attributes = GetFileAttributesW(convert_to_utf16(&wide, path));
    if (attributes == INVALID_FILE_ATTRIBUTES)
        return path;
    // A link is written through.
    return attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT) ? nullptr : path;
}

int cli_open_file(const char *path, enum cli_access access)
{
    static const int flags[] = {_O_RDONLY, _O_WRONLY | _O_CREAT | _O_EXCL,
                                _O_WRONLY | _O_CREAT | _O_TRUNC};
    struct wide_path wide;
    return _wopen(convert_to_utf16(&wide, path), flags[access] | _O_BINARY, _S_IREAD | _S_IWRITE);
}

static unsigned clamp_transfer_size(size_t size)
{
    return size < INT32_MAX ? (unsigned)size : INT32_MAX;
}

ptrdiff_t cli_read_bytes(int file, void *bytes, size_t size)
{
    return _read(file, bytes, clamp_transfer_size(size));
}

ptrdiff_t cli_write_bytes(int file, const void *bytes, size_t size)
{
    return _write(file, bytes, clamp_transfer_size(size));
}

bool cli_close_file(int file)
{
    return _close(file) == 0;
}

// A new file inherits the permissions of its directory.
void cli_copy_permissions(int file, const char *from)
{
    (void)file, (void)from;
}

bool cli_create_directory(const char *path)
{
    struct wide_path wide;
    return _wmkdir(convert_to_utf16(&wide, path)) == 0;
}

void cli_remove_file(const char *path)
{
    struct wide_path wide;
    DeleteFileW(convert_to_utf16(&wide, path));
}

bool cli_replace_file(const char *from, const char *to)
{
    struct wide_path wide_from, wide_to;
    if (MoveFileExW(convert_to_utf16(&wide_from, from), convert_to_utf16(&wide_to, to),
                    MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = GetLastError() == ERROR_INVALID_NAME ? EINVAL : EACCES;
    return false;
}

unsigned cli_get_process_id(void)
{
    return GetCurrentProcessId();
}

bool cli_is_stderr_terminal(void)
{
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(errors, &mode) &&
           SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static void (*volatile interrupt_handler)(void);

static BOOL WINAPI handle_event(DWORD event)
{
    (void)event;
    interrupt_handler();
    return FALSE; // the default handler then ends the process
}

void cli_set_interrupt_handler(void (*clean_up)(void))
{
    bool is_installed = interrupt_handler != nullptr;
    interrupt_handler = clean_up;
    if (!is_installed)
        SetConsoleCtrlHandler(handle_event, TRUE);
}

struct cli_thread {
    HANDLE handle;
    void (*work)(void *);
    void *argument;
};

static unsigned __stdcall run_thread(void *argument)
{
    struct cli_thread *thread = argument;
    thread->work(thread->argument);
    return 0;
}

struct cli_thread *cli_start_thread(void (*work)(void *), void *argument)
{
    struct cli_thread *thread = cli_alloc(sizeof *thread);
    thread->work = work;
    thread->argument = argument;
    thread->handle = (HANDLE)_beginthreadex(nullptr, 0, run_thread, thread, 0, nullptr);
    return thread->handle ? thread : nullptr;
}

void cli_join_thread(struct cli_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static SRWLOCK lock = SRWLOCK_INIT;
static CONDITION_VARIABLE condition = CONDITION_VARIABLE_INIT;

void cli_lock_mutex(void)
{
    AcquireSRWLockExclusive(&lock);
}

void cli_unlock_mutex(void)
{
    ReleaseSRWLockExclusive(&lock);
}

void cli_wait_condition(void)
{
    SleepConditionVariableSRW(&condition, &lock, INFINITE, 0);
}

void cli_signal_condition(void)
{
    WakeConditionVariable(&condition);
}
