// GLSL's extensions.
#ifndef GLSPV_FRONTEND_BUILTINS_EXTENSIONS_H
#define GLSPV_FRONTEND_BUILTINS_EXTENSIONS_H

#include "frontend/language.h"

enum glspv_extension {
    GLSPV_NO_EXTENSION,
#define EXTENSION(name, desktop, es, traits) name,
#include "frontend/builtins/extension_list.h"
#undef EXTENSION
    GLSPV_EXTENSION_COUNT,
};

// Returns the extension `name` regardless of the language, or GLSPV_NO_EXTENSION.
enum glspv_extension glspv_look_up_extension(const char *name);

// Returns the extension `name`, such as "GL_EXT_ray_query", if `language` accepts it in #extension;
// otherwise GLSPV_NO_EXTENSION.
enum glspv_extension glspv_find_extension(const char *name, const struct glspv_language *language);

// The name includes the "GL_" prefix.
const char *glspv_get_extension_name(enum glspv_extension extension);

// Returns true if enabling `extension` has an effect in `language`. A shader may also name
// extensions of the other profile, with no effect.
bool glspv_is_extension_applicable(enum glspv_extension extension,
                                   const struct glspv_language *language);

bool glspv_has_extension_macro(enum glspv_extension extension,
                               const struct glspv_language *language);

// Returns the minimum SPIR-V version that `extension` requires.
uint32_t glspv_get_extension_spirv_version(enum glspv_extension extension);

// Returns the `n`th extension that `extension` implicitly enables, or GLSPV_NO_EXTENSION.
enum glspv_extension glspv_get_implied_extension(enum glspv_extension extension, uint32_t n);

#endif
