#define _GNU_SOURCE // renameat2
#include "cli/system.h"

#include "cli/support.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    // Exceeding the file size limit then fails the write, like a full disk, and leaves no temporary
    // file.
    signal(SIGXFSZ, SIG_IGN);
    cli_main(argc > 0 ? cli_get_base_name(argv[0]) : "", argc > 0 ? argv + 1 : argv);
}

size_t cli_get_drive_length(const char *path)
{
    (void)path;
    return 0;
}

const char *cli_get_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *cli_get_absolute_path(const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? cli_format_string("%s", resolved) : nullptr;
}

const char *cli_read_link(const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? cli_format_string("%.*s", (int)length, target) : nullptr;
}

const char *cli_fold_file_name(const char *name)
{
    return name;
}

static struct cli_file_status convert_status(const struct stat *status)
{
    return (struct cli_file_status){(uint64_t)status->st_dev, status->st_ino,
                                    S_ISREG(status->st_mode)};
}

bool cli_get_file_status(const char *path, struct cli_file_status *status)
{
    struct stat native = {};
    bool exists = stat(path, &native) == 0;
    *status = convert_status(&native);
    return exists;
}

bool cli_get_stream_status(int file, struct cli_file_status *status)
{
    struct stat native = {};
    bool exists = fstat(file, &native) == 0;
    *status = convert_status(&native);
    return exists;
}

const char *cli_find_destination(const char *path)
{
    struct stat old;
    if (lstat(path, &old) != 0)
        return errno == ENOENT ? path : nullptr;
    if (!S_ISLNK(old.st_mode))
        return S_ISREG(old.st_mode) ? path : nullptr;

    // Links such as /dev/stdout refer to an open file, whose owner would not see a replacement
    // file.
    if (strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0)
        return nullptr;
    return stat(path, &old) == 0 && S_ISREG(old.st_mode) ? cli_get_absolute_path(path) : nullptr;
}

int cli_open_file(const char *path, enum cli_access access)
{
    static const int flags[] = {O_RDONLY, O_WRONLY | O_CREAT | O_EXCL,
                                O_WRONLY | O_CREAT | O_TRUNC};
    return open(path, flags[access], 0666);
}

ptrdiff_t cli_read_bytes(int file, void *bytes, size_t size)
{
    return read(file, bytes, size);
}

ptrdiff_t cli_write_bytes(int file, const void *bytes, size_t size)
{
    return write(file, bytes, size);
}

bool cli_close_file(int file)
{
    return close(file) == 0;
}

void cli_copy_permissions(int file, const char *from)
{
    struct stat old;
    if (stat(from, &old) == 0)
        fchmod(file, old.st_mode & 0777);
}

bool cli_create_directory(const char *path)
{
    return mkdir(path, 0777) == 0;
}

void cli_remove_file(const char *path)
{
    unlink(path);
}

bool cli_replace_file(const char *from, const char *to)
{
#if defined(__GLIBC__) && defined(RENAME_EXCHANGE)
    // Renaming over a file makes ext4 write the new one to disk, which takes longer than a compile.
    if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0)
        return true;
#endif
    return rename(from, to) == 0;
}

unsigned cli_get_process_id(void)
{
    return (unsigned)getpid();
}

bool cli_is_stderr_terminal(void)
{
#ifdef __EMSCRIPTEN__ // where isatty() is true of any standard stream
    return false;
#else
    return isatty(STDERR_FILENO);
#endif
}

static void (*volatile interrupt_handler)(void);

static void handle_fatal_signal(int number)
{
    interrupt_handler();
    raise(number);
}

void cli_set_interrupt_handler(void (*clean_up)(void))
{
    static const int numbers[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGTERM,
                                  SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};
    bool is_installed = interrupt_handler != nullptr;
    struct sigaction handler = {.sa_handler = handle_fatal_signal, .sa_flags = (int)SA_RESETHAND},
                     old;
    interrupt_handler = clean_up;
    for (size_t i = 0; !is_installed && i < CLI_COUNT(numbers); i++)
        if (sigaction(numbers[i], nullptr, &old) == 0 &&
            old.sa_handler != SIG_IGN) // as under nohup
            sigaction(numbers[i], &handler, nullptr);
}

struct cli_thread {
    pthread_t handle;
    void (*work)(void *);
    void *argument;
};

static void *run_thread(void *argument)
{
    struct cli_thread *thread = argument;
    thread->work(thread->argument);
    return nullptr;
}

struct cli_thread *cli_start_thread(void (*work)(void *), void *argument)
{
    enum { STACK_SIZE = 8 << 20 }; // as for a main thread; musl's default is 128 KB
    struct cli_thread *thread = cli_alloc(sizeof *thread);
    thread->work = work;
    thread->argument = argument;
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return nullptr;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    // Only the main thread, which writes the files, handles signals.
    sigset_t all, old;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &old);
    int error = pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_sigmask(SIG_SETMASK, &old, nullptr);
    pthread_attr_destroy(&attributes);
    return error ? nullptr : thread;
}

void cli_join_thread(struct cli_thread *thread)
{
    pthread_join(thread->handle, nullptr);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

void cli_lock_mutex(void)
{
    pthread_mutex_lock(&lock);
}

void cli_unlock_mutex(void)
{
    pthread_mutex_unlock(&lock);
}

void cli_wait_condition(void)
{
    pthread_cond_wait(&condition, &lock);
}

void cli_signal_condition(void)
{
    pthread_cond_signal(&condition);
}
