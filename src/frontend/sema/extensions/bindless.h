// GL_ARB_bindless_texture, which only GL source can use.
#ifndef GLSPV_FRONTEND_SEMA_EXTENSIONS_BINDLESS_H
#define GLSPV_FRONTEND_SEMA_EXTENSIONS_BINDLESS_H

#include "frontend/sema/sema.h"

struct glspv_specifiers;

bool glspv_is_bindless_enabled(const struct glspv_sema *sema);

// Returns true if the opaque parts of `type` can be handles, and then records that the unit uses
// handles. Call it only for a construct that is invalid without the extension.
bool glspv_accept_handles(struct glspv_sema *sema, const struct glspv_type *type);

// Returns true if `type` is an image or an array of them, and so can have a format and memory
// qualifiers in any declaration.
bool glspv_is_bindless_image(const struct glspv_sema *sema, const struct glspv_type *type);

// Applies the layout of a local variable or a struct's member to its `type`.
void glspv_apply_image_qualifiers(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                  const struct glspv_type **type);

// `layout(bindless_sampler) uniform;`
void glspv_set_bindless_defaults(struct glspv_sema *sema,
                                 const struct glspv_specifiers *specifiers);

// Marks the global `name` as bindless if it is a uniform, and its layout or the default says so.
void glspv_apply_bindless_layouts(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                  const struct glspv_token *name, const struct glspv_type *type);

// Returns `type(value)` if that converts to or from a handle; otherwise NULL.
struct glspv_node *glspv_build_handle_conversion(struct glspv_sema *sema,
                                                 const struct glspv_token *loc_token,
                                                 const struct glspv_type *type,
                                                 struct glspv_node *value);

#endif
