// Checks the memory operands of atomic, barrier and image functions, and the arguments of
// GL_KHR_memory_scope_semantics.
#include "frontend/sema/expressions/expressions.h"

// The values of gl_Semantics and gl_StorageSemantics constants.
enum {
    ACQUIRE = 0x2,
    RELEASE = 0x4,
    ACQUIRE_RELEASE = 0x8,
    MAKE_AVAILABLE = 0x2000,
    MAKE_VISIBLE = 0x4000,
    VOLATILE = 0x8000,
    ORDERINGS = ACQUIRE | RELEASE | ACQUIRE_RELEASE,
    ALL_SEMANTICS = ORDERINGS | MAKE_AVAILABLE | MAKE_VISIBLE | VOLATILE,
    ALL_STORAGE = 0x40 | 0x100 | 0x800 | 0x1000,
};

// Returns an error message for the pair `storage` and `semantics`, or NULL. `forbidden` is the set
// of semantics that the operation disallows.
static const char *find_semantics_error(uint64_t storage, uint64_t semantics, uint64_t forbidden)
{
    uint64_t ordering = semantics & ORDERINGS;
    if (semantics & ~(uint64_t)ALL_SEMANTICS || storage & ~(uint64_t)ALL_STORAGE)
        return "bits that no gl_Semantics or gl_StorageSemantics constant has";
    if (semantics & forbidden)
        return "semantics that are invalid for this operation";
    if (ordering & (ordering - 1))
        return "more than one of acquire, release and acquire-release";
    if (semantics & MAKE_AVAILABLE && !(ordering & (RELEASE | ACQUIRE_RELEASE)))
        return "gl_SemanticsMakeAvailable without a release";
    if (semantics & MAKE_VISIBLE && !(ordering & (ACQUIRE | ACQUIRE_RELEASE)))
        return "gl_SemanticsMakeVisible without an acquire";
    return ordering && !storage ? "an ordering, but no storage semantics" : nullptr;
}

// Checks the pair that starts at `pair`, and returns its semantics.
static uint64_t check_semantics(struct glspv_sema *sema, const struct glspv_token *name,
                                struct glspv_node *const *pair, uint64_t forbidden)
{
    if (pair[0]->kind != GLSPV_NODE_CONSTANT || pair[1]->kind != GLSPV_NODE_CONSTANT) {
        glspv_report_error(sema, name, "'%s' needs constants for its memory semantics",
                           name->identifier->text);
        return 0;
    }
    const char *error_reason =
        find_semantics_error(*pair[0]->scalars, *pair[1]->scalars, forbidden);
    if (error_reason)
        glspv_report_error(sema, name, "invalid memory semantics for '%s': %s",
                           name->identifier->text, error_reason);
    return *pair[1]->scalars;
}

void glspv_check_barrier_call(struct glspv_sema *sema, const struct glspv_token *name,
                              const struct glspv_node *call)
{
    // The first half of a split barrier can only release, and the second only acquire.
    uint64_t other_half = call->op == GLSPV_OP_BARRIER_ARRIVE ? ACQUIRE | ACQUIRE_RELEASE
                          : call->op == GLSPV_OP_BARRIER_WAIT ? RELEASE | ACQUIRE_RELEASE
                                                              : 0;
    uint64_t semantics =
        check_semantics(sema, name, call->children + call->child_count - 2, VOLATILE | other_half);
    if (call->op == GLSPV_OP_SCOPED_MEMORY_BARRIER && !(semantics & ORDERINGS))
        glspv_report_error(sema, name, "'%s' needs acquire, release or acquire-release semantics",
                           name->identifier->text);
}

// Vulkan's rules for UnequalMemorySemantics: a failed comparison can't have stronger ordering than
// a successful one. `pairs` has the arguments of both.
static void check_unequal_semantics(struct glspv_sema *sema, const struct glspv_token *name,
                                    struct glspv_node *const *pairs)
{
    uint64_t equal = check_semantics(sema, name, pairs, 0);
    uint64_t unequal = check_semantics(sema, name, pairs + 2, RELEASE | ACQUIRE_RELEASE);
    if (sema->diagnostics.suppress_errors)
        return;
    if ((equal ^ unequal) & VOLATILE)
        glspv_report_error(sema, name, "both semantics of '%s' must be volatile, or neither",
                           name->identifier->text);
    else if (unequal & ACQUIRE &&
             (!(equal & (ACQUIRE | ACQUIRE_RELEASE)) || unequal & ~equal & MAKE_VISIBLE ||
              *pairs[2]->scalars & ~*pairs[0]->scalars))
        glspv_report_error(sema, name,
                           "the second semantics of '%s' can't be stronger than the first",
                           name->identifier->text);
}

static void check_atomic_semantics(struct glspv_sema *sema, const struct glspv_token *name,
                                   const struct glspv_node *call)
{
    struct glspv_node *const *last = call->children + call->child_count - 2;
    uint64_t no_release = RELEASE | ACQUIRE_RELEASE, no_acquire = ACQUIRE | ACQUIRE_RELEASE;
    if (call->op != GLSPV_OP_ATOMIC_COMPARE_SWAP)
        check_semantics(sema, name, last,
                        call->op == GLSPV_OP_ATOMIC_LOAD    ? no_release
                        : call->op == GLSPV_OP_ATOMIC_STORE ? no_acquire
                                                            : 0);
    else
        check_unequal_semantics(sema, name, last - 2);
}

static const struct glspv_feature_info *get_atomic_feature(const struct glspv_node *call)
{
    // clang-format off
    static const struct glspv_feature_info
        int64_atomics = {"an atomic function of 64-bit integers", WITH(EXT_shader_atomic_int64, NV_shader_atomic_int64, EXT_shader_image_int64, KHR_memory_scope_semantics)},
        double_atomics = {"this atomic function of floats", WITH(EXT_shader_atomic_float, EXT_shader_atomic_float2)},
        float_atomics = {"this atomic function of floats", WITH(EXT_shader_atomic_float, EXT_shader_atomic_float2, NV_shader_atomic_float)},
        float2_atomics = {"this atomic function of floats", WITH(EXT_shader_atomic_float2)};
    // clang-format on
    const struct glspv_type *target = call->children[0]->type;
    if (call->type->kind == GLSPV_TYPE_VECTOR) // the signature has checked the availability
        return nullptr;
    if (!glspv_is_float(target->scalar))
        return glspv_get_scalar_bit_width(target->scalar) == 64 ? &int64_atomics : nullptr;
    if (target->scalar == GLSPV_FLOAT16 || call->op == GLSPV_OP_ATOMIC_MIN ||
        call->op == GLSPV_OP_ATOMIC_MAX)
        return &float2_atomics;
    if (target->kind == GLSPV_TYPE_IMAGE && call->op == GLSPV_OP_ATOMIC_EXCHANGE)
        return &glspv_features[GLSPV_FLOAT_IMAGE_EXCHANGE];
    return target->scalar == GLSPV_FLOAT ? &float_atomics : &double_atomics;
}

static void check_image_qualifiers(struct glspv_sema *sema, const struct glspv_token *name,
                                   const struct glspv_node *image, uint32_t forbidden)
{
    uint32_t flags = glspv_get_access_flags(image) & forbidden;
    if (flags)
        glspv_report_error(sema, name, "'%s' does not accept an image that is '%s'",
                           name->identifier->text,
                           flags & GLSPV_READONLY ? "readonly" : "writeonly");
}

void glspv_check_image_call(struct glspv_sema *sema, const struct glspv_token *name,
                            const struct glspv_node *call)
{
    check_image_qualifiers(sema, name, call->children[0],
                           call->op == GLSPV_OP_IMAGE_STORE ? GLSPV_READONLY : GLSPV_WRITEONLY);
}

static bool is_atomic_format(const char *format)
{
    return strncmp(format, "r32", 3) == 0 || strncmp(format, "r64", 3) == 0;
}

void glspv_check_atomic_call(struct glspv_sema *sema, const struct glspv_token *name,
                             const struct glspv_node *call)
{
    const struct glspv_node *target = call->children[0];
    const struct glspv_image *image = &target->type->image;
    bool is_image = target->type->kind == GLSPV_TYPE_IMAGE;
    bool loads = call->op == GLSPV_OP_ATOMIC_LOAD, stores = call->op == GLSPV_OP_ATOMIC_STORE;
    enum glspv_storage storage = glspv_get_access_storage(target);
    if (target->type->kind == GLSPV_TYPE_ATOMIC_COUNTER)
        return;
    if (get_atomic_feature(call))
        glspv_require_feature_info(sema, name, get_atomic_feature(call));
    if (is_image) {
        check_image_qualifiers(sema, name, target,
                               (loads ? 0 : GLSPV_READONLY) | (stores ? 0 : GLSPV_WRITEONLY));
        const char *half_format = call->type->count == 2 ? "rg16f" : "rgba16f";
        if (call->type->kind == GLSPV_TYPE_VECTOR &&
            (!image->format || strcmp(image->format, half_format) != 0))
            glspv_report_error(sema, name, "'%s' of '%s' needs an image of the format '%s'",
                               name->identifier->text,
                               glspv_format_diagnostic_type(sema, call->type), half_format);
        else if (call->type->kind != GLSPV_TYPE_VECTOR && image->format &&
                 !is_atomic_format(image->format))
            glspv_report_error(sema, name,
                               "'%s' needs an image of one 32- or 64-bit component, not '%s'",
                               name->identifier->text, image->format);
        else if (!image->format && glspv_uses_rule_set(sema, FOR_SPIRV)) // GLSL 4.60, 8.12
            glspv_report_error(sema, name, "'%s' needs an image with a format",
                               name->identifier->text);
    } else if ((loads || glspv_check_writable(sema, name, target)) &&
               storage != GLSPV_STORAGE_BUFFER && storage != GLSPV_STORAGE_SHARED &&
               storage != GLSPV_STORAGE_TASK_PAYLOAD && storage != GLSPV_STORAGE_INTRINSIC) {
        glspv_report_error(sema, name,
                           "the first argument of '%s' must be in a buffer or in shared memory",
                           name->identifier->text);
    }
    uint32_t unscoped_count = 1 + (is_image ? 1 + image->multisampled : 0) + !loads +
                              (call->op == GLSPV_OP_ATOMIC_COMPARE_SWAP);
    if (call->child_count > unscoped_count)
        check_atomic_semantics(sema, name, call);
}
