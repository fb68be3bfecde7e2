// Storage qualifiers as GLSL text.
#ifndef GLSPV_TREE_STORAGE_H
#define GLSPV_TREE_STORAGE_H

#include "tree/type.h"

// Returns NULL for a local, a parameter or a private global.
const char *glspv_get_storage_keyword(enum glspv_storage storage);

#endif
