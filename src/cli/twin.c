#define _XOPEN_SOURCE 700
#include "cli/twin.h"

#include "cli/support.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A false positive costs only the twin's start-up time. A response file or a list of
// variants may contain any flag.
static bool may_need_component(const char *argument, bool validator_syntax)
{
    static const char *const prefixes[] = {"--validate", "--spirv-", "--parser", "--variants", "@"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (strncmp(argument, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return strcmp(argument, validator_syntax ? "-H" : "-S") == 0 || strstr(argument, "spvasm");
}

static void execute_twin(char **argv)
{
    static const char *const directories[] = {".", GLSPV_TWIN_DIRECTORY}; // built, and installed
    const char *program = cli_get_absolute_path("/proc/self/exe");
    struct stat program_status, twin_status;
    if (!program || stat(program, &program_status))
        return;
    for (size_t i = 0; i < sizeof directories / sizeof *directories; i++) {
        const char *path =
            cli_format_string("%.*s%s/glspv-dynamic", (int)(cli_get_base_name(program) - program),
                              program, directories[i]);
        // The directory may be world-writable, so another user's file is ignored.
        if (!lstat(path, &twin_status) &&
            (twin_status.st_uid == program_status.st_uid || twin_status.st_uid == 0))
            execv(path, argv);
    }
}

void cli_execute_twin_if_needed(const char *name, char **arguments, bool validator_syntax)
{
    size_t count = 0;
    bool needed = false;
    for (; arguments[count]; count++)
        needed |= may_need_component(arguments[count], validator_syntax);
    if (!needed)
        return;
    char **argv = cli_alloc((count + 2) * sizeof *argv);
    argv[0] = (char *)name;
    memcpy(argv + 1, arguments, (count + 1) * sizeof *argv);
    execute_twin(argv);
}
