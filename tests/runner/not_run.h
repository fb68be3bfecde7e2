// The lists of variants that are expected not to run. Each check returns a failure, or nullptr.
#ifndef GLSPV_TESTS_RUNNER_NOT_RUN_H
#define GLSPV_TESTS_RUNNER_NOT_RUN_H

#include "check.h"

// The first extension that glslang reports as unsupported in `log`, or nullptr.
const char *find_unsupported_extension(const char *log);

// Checks that glslang-unsupported.list has `extension` for this major `release` of glslang.
const char *check_unsupported_extension(const char *release, const char *extension);

// Checks that the device has a list, and that it has `variant` exactly if `missing_feature` is set.
const char *check_not_run_list(const struct toolchain *tools, const struct gpu *gpu,
                               const struct variant *variant, const char *missing_feature);

#endif
