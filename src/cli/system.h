// The operating system interface beyond standard C. system_posix.c and system_windows.c each
// implement it, and main(). Paths and arguments are UTF-8, files are binary, and a failure sets
// errno.
#ifndef GLSPV_CLI_SYSTEM_H
#define GLSPV_CLI_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define CLI_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__) || defined(__clang__)
#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CLI_PRINTF(text, first)
#endif

// Called by main(). `name` has no directory or ".exe" suffix, and `arguments` ends with NULL.
_Noreturn void cli_main(const char *name, char **arguments);

// Paths. Only the main thread may use these.

size_t cli_get_drive_length(const char *path); // of a leading "C:"
const char *cli_get_base_name(const char *path);
const char *cli_get_absolute_path(const char *path); // NULL on failure
const char *cli_read_link(const char *path);         // NULL unless `path` is a POSIX symbolic link
const char *cli_fold_file_name(const char *name);    // equal for names that the system equates

struct cli_file_status {
    uint64_t device, index; // identify the file
    bool regular;
};

// Both return false if there is no such file. The first follows symbolic links.
bool cli_get_file_status(const char *path, struct cli_file_status *status);
bool cli_get_stream_status(int file, struct cli_file_status *status);

// Returns the regular file that `path` names or will name, after resolving links; NULL for a device
// or a pipe.
const char *cli_find_destination(const char *path);

// Files.

enum { CLI_STANDARD_INPUT, CLI_STANDARD_OUTPUT };
enum cli_access { CLI_READ, CLI_CREATE_NEW, CLI_OVERWRITE };

// these three functions return -1 on failure
int cli_open_file(const char *path, enum cli_access access);
ptrdiff_t cli_read_bytes(int file, void *bytes, size_t size);
ptrdiff_t cli_write_bytes(int file, const void *bytes, size_t size);
bool cli_close_file(int file);
void cli_copy_permissions(int file, const char *from); // best effort
bool cli_create_directory(const char *path);
void cli_remove_file(const char *path); // safe to call from a signal handler

// Atomically renames `from` to `to`. May leave the replaced file under the name `from`.
bool cli_replace_file(const char *from, const char *to);

// The process.

unsigned cli_get_process_id(void);
bool cli_is_stderr_terminal(void); // a terminal that supports ANSI escapes
void cli_set_interrupt_handler(void (*clean_up)(void));

// Threads, which share one mutex and one condition variable.

struct cli_thread;
struct cli_thread *cli_start_thread(void (*work)(void *), void *argument); // or NULL
void cli_join_thread(struct cli_thread *thread);
void cli_lock_mutex(void);
void cli_unlock_mutex(void);
void cli_wait_condition(void); // with the lock held
void cli_signal_condition(void);

#endif
