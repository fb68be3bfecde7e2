// Source text, line numbers and debug info. Each function is a no-op unless the options enable it.
#ifndef GLSPV_TRANSLATOR_DEBUG_DEBUG_H
#define GLSPV_TRANSLATOR_DEBUG_DEBUG_H

#include "translator/state.h"

void glspv_begin_debug_output(struct glspv_translator *translator);
void glspv_emit_debug_function(struct glspv_translator *translator);
void glspv_emit_debug_scope(struct glspv_translator *translator, const struct glspv_node *block);
void glspv_emit_debug_variable(struct glspv_translator *translator,
                               const struct glspv_variable *variable, glspv_id pointer);

#endif
