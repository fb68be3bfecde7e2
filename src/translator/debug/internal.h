// Declarations shared by source.c and info.c.
#ifndef GLSPV_TRANSLATOR_DEBUG_INTERNAL_H
#define GLSPV_TRANSLATOR_DEBUG_INTERNAL_H

#include "translator/state.h"

// Returns the OpString of the file name `name`.
glspv_id glspv_get_file_name_id(struct glspv_translator *translator, const char *name);

// Returns how many bytes of `text` fit in one instruction without splitting a UTF-8 character.
size_t glspv_get_source_chunk_length(const char *text, size_t length);

// NonSemantic.Shader.DebugInfo.100.
void glspv_begin_debug_info(struct glspv_translator *translator);
void glspv_emit_debug_line(struct glspv_translator *translator, bool is_new_scope);

#endif
