// The property "accepted, so valid", and the option sets that it is tested under.
#ifndef GLSPV_TESTS_MUTANTS_VALIDITY_H
#define GLSPV_TESTS_MUTANTS_VALIDITY_H

#include <glspv/glspv.h>

struct option_set {
    const char *flags; // the same, for the command line
    struct glspv_options options;
};

// The index wraps around.
const struct option_set *option_set(size_t index);

// Whether the build has a SPIRV-Tools library to load. If not, set glspv_options.validate.
bool has_loadable_validator(void);

// Validates in this process. Returns the validator's error message, for free(), or NULL if the
// module is valid or there is no loadable validator.
char *validate_module(const struct glspv_module *module, const struct glspv_options *options,
                      bool scalar_layout);

// Compiles and validates. The status is GLSPV_ERROR_INVALID only if the property is broken.
struct glspv_result *compile_validated(const struct glspv_source *source,
                                       const struct option_set *set);

#endif
