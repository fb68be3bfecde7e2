// Converts glslang's tree to glspv's.
#ifndef GLSPV_FRONTEND_GLSLANG_COPY_H
#define GLSPV_FRONTEND_GLSLANG_COPY_H

#include "frontend/glslang/source_printer.h"
#include "tree/tree.h"

namespace glslang
{
class TIntermediate;
}

// `source` is glslang's linked tree for `listing`. Returns null after recording an error; never
// calls glspv_abort_compilation().
glspv_unit *glspv_copy_tree(const glspv_resource_enumerator &listing,
                            const glslang::TIntermediate &source);

#endif
