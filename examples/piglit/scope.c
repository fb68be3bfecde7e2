#include "scope.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct cleanup {
    struct cleanup *next;
    void (*release)(void *object);
    void *object;
};

// A worker process runs one test at a time.
static struct {
    jmp_buf exit;
    struct cleanup *cleanups;
    int line;
    char reason[600];
} scope;

const char *run_in_scope(void (*body)(const void *argument), const void *argument)
{
    scope.line = 0;
    scope.reason[0] = '\0';
    if (setjmp(scope.exit) == 0)
        body(argument);

    while (scope.cleanups) {
        struct cleanup *cleanup = scope.cleanups;
        scope.cleanups = cleanup->next;
        cleanup->release(cleanup->object);
        free(cleanup);
    }
    return scope.reason[0] ? scope.reason : nullptr;
}

void fail_test(const char *format, ...)
{
    int start = scope.line ? sprintf(scope.reason, "line %d: ", scope.line) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(scope.reason + start, sizeof scope.reason - (size_t)start, format, arguments);
    va_end(arguments);
    for (char *c = scope.reason; (c = strchr(c, '\n'));)
        *c = ' ';
    longjmp(scope.exit, 1);
}

void set_scope_line(int line)
{
    scope.line = line;
}

void defer_cleanup(void (*release)(void *object), void *object)
{
    struct cleanup *cleanup = malloc(sizeof *cleanup);
    if (!cleanup) {
        release(object);
        fail_test("out of memory");
    }
    *cleanup = (struct cleanup){scope.cleanups, release, object};
    scope.cleanups = cleanup;
}

void *allocate_scoped(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail_test("out of memory");
    defer_cleanup(free, memory);
    return memory;
}

char *format_text(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        fail_test("out of memory");
    defer_cleanup(free, text);
    return text;
}
