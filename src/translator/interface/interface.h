// A module's pipeline interface and device requirements: features, execution modes, built-ins and
// decorations.
#ifndef GLSPV_TRANSLATOR_INTERFACE_INTERFACE_H
#define GLSPV_TRANSLATOR_INTERFACE_INTERFACE_H

#include "translator/state.h"

// features.c

// Requires the Vulkan feature `name`, which has no corresponding capability.
void glspv_require_vulkan_feature(struct glspv_translator *translator, const char *name);
bool glspv_device_has_feature(const struct glspv_translator *translator, const char *name);

// Reports an error about `what` unless the SPIR-V version is at least 1.`minor`; `minor` is 2, 3 or
// 4.
void glspv_require_min_spirv_version(struct glspv_translator *translator, const char *what,
                                     uint32_t minor);

// For what either RayQueryKHR or RayTracingKHR enables; GL_NV_ray_tracing declares neither.
void glspv_require_khr_ray_capability(struct glspv_translator *translator);

// Returns whether the target requires features to read and write an image without a format.
bool glspv_target_has_formatless_features(const struct glspv_translator *translator);

// Adds the extensions that the capabilities require, validates them against the target and the
// device, and stores the device requirements in `module`.
void glspv_resolve_required_features(struct glspv_translator *translator,
                                     struct glspv_module *module);

// modes.c

enum glspv_stage_group {
    GLSPV_STAGES_VERTEX, // with tessellation and geometry
    GLSPV_STAGES_FRAGMENT,
    GLSPV_STAGES_WORKGROUP, // compute, task and mesh
    GLSPV_STAGES_RAY,
};

enum glspv_stage_group glspv_get_stage_group(const struct glspv_translator *translator);

uint32_t glspv_require_execution_model(struct glspv_translator *translator);
glspv_id glspv_get_workgroup_size(struct glspv_translator *translator);
void glspv_emit_modes(struct glspv_translator *translator, glspv_id entry);
bool glspv_has_derivatives(const struct glspv_translator *translator);

// builtins.c

uint32_t glspv_get_spirv_builtin(const struct glspv_translator *translator,
                                 enum glspv_builtin builtin);
bool glspv_is_volatile_builtin(const struct glspv_translator *translator,
                               enum glspv_builtin builtin);
void glspv_decorate_builtin(struct glspv_translator *translator, glspv_id id, int member,
                            enum glspv_builtin builtin);
void glspv_require_builtin_support(struct glspv_translator *translator, enum glspv_builtin builtin);

// A built-in block omits the unused members whose declaration alone would require a device feature.
// A member's SPIR-V index counts only the remaining members.
bool glspv_is_member_omitted(const struct glspv_translator *translator,
                             const struct glspv_member *member);
uint32_t glspv_get_spirv_member_index(const struct glspv_translator *translator,
                                      const struct glspv_type *type, uint32_t member);

// decorations.c

bool glspv_is_relaxed_precision(enum glspv_precision precision, const struct glspv_type *type);
void glspv_decorate_variable(struct glspv_translator *translator, glspv_id id,
                             const struct glspv_variable *variable);
void glspv_decorate_member(struct glspv_translator *translator, glspv_id id, int index,
                           const struct glspv_member *member, const struct glspv_qualifiers *block);
void glspv_decorate_memory(struct glspv_translator *translator, glspv_id id, int member,
                           uint32_t flags);

// Returns whether a uniform with element type `type` is decorated with a set and a binding: a
// descriptor, or a spirv_type(...), whose descriptor type is unknown to reflection.
bool glspv_has_set_and_binding(const struct glspv_type *type);

// intrinsics.c

// Appends an operand that is a value or a literal.
void glspv_push_intrinsic_operand(struct glspv_translator *translator,
                                  struct glspv_operands *operands, const struct glspv_node *node,
                                  enum glspv_operand_form form);
// Returns true if an id operand of a decoration is a descriptor's variable rather than a constant.
bool glspv_is_descriptor_operand(const struct glspv_node *node);

void glspv_decorate_intrinsics(struct glspv_translator *translator, glspv_id id, int member,
                               const struct glspv_intrinsic *list);
void glspv_emit_intrinsic_modes(struct glspv_translator *translator, glspv_id entry);

#endif
