// The symbol that support/components.c looks up by name. Only the component module has this file.
#include "support/components.h"

[[gnu::visibility("default")]] glspv_job_runner *const glspv_module_entry = glspv_run_job;
