// Diagnostics for characters outside GLSL's character set.
#ifndef GLSPV_FRONTEND_CHARACTERS_H
#define GLSPV_FRONTEND_CHARACTERS_H

#include "support/context.h"

// Names the first character of `text` by its code point, since it may be invisible or resemble an
// ASCII one.
const char *glspv_describe_invalid_character(struct glspv_context *ctx, const char *text);

#endif
