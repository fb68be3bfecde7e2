// Checks one variant of a shader file. Each function returns a failure message, or NULL.
#ifndef GLSPV_TESTS_RUNNER_CHECK_H
#define GLSPV_TESTS_RUNNER_CHECK_H

#include "case.h"
#include "gpu.h"

struct toolchain {
    const char *compiler;
    const char *extra_flags; // if not NULL, they precede a case's own, and patterns aren't checked
    const char *glslang;     // if not NULL, the release of glslang that is to parse
    const char *output;      // a scratch file for the module
    const char *not_run_directory; // contains a list for each device
    bool record_not_run;           // add missing variants to the device's list instead of failing
};

// Runs the checks that need no device: the expected error, or else validity and patterns. For a
// variant that is executed, `log` receives the compiler's output, including the module's features.
const char *check_compilation(const struct toolchain *tools, const struct variant *variant,
                              const char **log);

// Enables the features that `log` and the `// needs:` lines require. Returns the first unsupported
// requirement, or NULL.
const char *prepare_device(struct gpu *gpu, const struct variant *variant, const char *log);

// Runs the module that check_compilation() wrote, and checks the `// expect:` lines.
const char *check_execution(struct gpu *gpu, const struct toolchain *tools,
                            const struct variant *variant);

// Compiles `path` to `tools->output`. Returns the exit status, and stores the compiler's output in
// `log`.
int compile_shader(const struct toolchain *tools, const char *flags, const char *path,
                   const char **log);

#endif
