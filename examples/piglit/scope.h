// The lifetime of one test: failure handling, and the cleanups that run when the test ends.
#ifndef SCOPE_H
#define SCOPE_H

#include <stddef.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

// Calls `body`, then runs its deferred cleanups. Returns NULL, or the failure message.
const char *run_in_scope(void (*body)(const void *argument), const void *argument);

// Exits the running scope with a one-line failure message.
_Noreturn void fail_test(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Sets the script `line` to which later failures are attributed; 0 means none.
void set_scope_line(int line);

// Registers `release(object)` to run when the scope ends, in reverse order of registration.
void defer_cleanup(void (*release)(void *object), void *object);

// Zeroed memory and formatted text, valid until the scope ends.
void *allocate_scoped(size_t count, size_t size);
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
