// Reads `layout(...)`, and applies it to a declaration (GLSL 4.60, 4.4).
#include "frontend/sema/declarations/declarations.h"
#include "frontend/sema/extensions/bindless.h"
#include "frontend/sema/extensions/extensions.h"
#include "support/text.h"
#include "tree/storage.h"

enum { MAX_NAME_LENGTH = 47 };

// Layout names ignore case, except in GLSL ES.
static struct glspv_layout_entries find_layout_entries(struct glspv_sema *sema,
                                                       const struct glspv_token *name)
{
    char lower[MAX_NAME_LENGTH + 1] = "";
    const char *text = name->identifier->text;
    for (uint32_t i = 0; i < name->identifier->length && i < MAX_NAME_LENGTH; i++)
        lower[i] = (char)(text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]);
    struct glspv_layout_entries entries = glspv_find_layouts(lower);
    if (entries.count && glspv_is_es(sema) && entries.first->availability.es &&
        strcmp(lower, text) != 0)
        glspv_report_strict_error(sema, name, "layout qualifier '%s' must be '%s' in GLSL ES", text,
                                  lower);
    return entries;
}

void glspv_add_layout_qualifier(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                                const struct glspv_token *name, const struct glspv_node *value,
                                bool literal)
{
    struct glspv_layout_item item = {name, find_layout_entries(sema, name), 0, nullptr};
    const char *text = name->identifier->text;
    int64_t number = 0;
    if (!item.entries.count) {
        glspv_report_error(sema, name, "unknown layout qualifier '%s'", text);
        return;
    }
    if (glspv_is_layout_value_required(item.entries.first->action) != (value != nullptr)) {
        glspv_report_error(sema, name,
                           value ? "layout qualifier '%s' does not accept a value"
                                 : "layout qualifier '%s' requires a value",
                           text);
        return;
    }
    if (item.entries.first->action == GLSPV_LAYOUT_RESOURCE_VALUE &&
        item.entries.first->value == GLSPV_HEAP_OFFSET) {
        item.expression = value;
        GLSPV_PUSH(sema->ctx, specifiers->layouts, item);
        return;
    }
    if (value && !glspv_evaluate_integer_constant(sema, name, value, "a layout's value", &number))
        return;
    if (value && !literal)
        glspv_require_feature(sema, name, GLSPV_LAYOUT_EXPRESSIONS);
    if (number < 0 || number > INT32_MAX) {
        glspv_report_error(sema, name, "the value of '%s' must be from 0 to %d, not %lld", text,
                           INT32_MAX, (long long)number);
        return;
    }
    item.value = (int32_t)number;
    GLSPV_PUSH(sema->ctx, specifiers->layouts, item);
}

static const char *get_target_name(uint32_t target)
{
    return target == GLSPV_ON_DEFAULT    ? "a qualifier-only declaration"
           : target == GLSPV_ON_VARIABLE ? "a variable"
           : target == GLSPV_ON_BLOCK    ? "a block"
                                         : "a block's member";
}

// Returns the table entry that matches this use of the layout qualifier, or NULL after an error.
static const struct glspv_layout_info *
select_layout_info(struct glspv_sema *sema, const struct glspv_layout_item *item, uint32_t target,
                   uint32_t storages, enum glspv_storage storage, enum glspv_builtin builtin)
{
    const struct glspv_layout_info *closest_match = nullptr;
    uint32_t targets = 0;
    for (const struct glspv_layout_info *info = item->entries.first;
         info < item->entries.first + item->entries.count; info++) {
        targets |= info->targets;
        if (!(info->targets & target) || !(info->storages & storages) ||
            (info->builtin && info->builtin != builtin))
            continue;
        if (glspv_is_available(&sema->source.dialect, &info->availability))
            return glspv_require_availability(sema, item->name, &info->availability, info->name)
                       ? info
                       : nullptr;
        if (!closest_match ||
            !glspv_is_available_in_stage(&sema->source.dialect, closest_match->availability.stages))
            closest_match = info;
    }
    const char *text = item->name->identifier->text;
    if (closest_match)
        glspv_require_availability(sema, item->name, &closest_match->availability, text);
    else if (item->entries.first->builtin)
        glspv_report_error(sema, item->name,
                           "layout qualifier '%s' is only for redeclaring its built-in variable",
                           text);
    else if (targets & target && glspv_get_storage_keyword(storage))
        glspv_report_error(sema, item->name,
                           "layout qualifier '%s' is not allowed with the storage qualifier '%s'",
                           text, glspv_get_storage_keyword(storage));
    else if (targets & target)
        glspv_report_error(sema, item->name,
                           "layout qualifier '%s' is not allowed without a storage qualifier",
                           text);
    else
        glspv_report_error(sema, item->name, "layout qualifier '%s' can't be used on %s", text,
                           get_target_name(target));
    return nullptr;
}

static bool is_power_of_two(int32_t value)
{
    return value && !(value & (value - 1));
}

static void check_layout_values(struct glspv_sema *sema, const struct glspv_specifiers *specifiers)
{
    const struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    const struct glspv_token *loc_token = specifiers->loc_token;
    if (qualifiers->component > 3)
        glspv_report_error(sema, loc_token, "'component' must be 0, 1, 2 or 3, not %d",
                           qualifiers->component);
    if (qualifiers->storage == GLSPV_STORAGE_OUTPUT && glspv_is_stage_in(sema, FRAG) &&
        qualifiers->location >= glspv_get_resource_limit(sema, "MaxDrawBuffers"))
        glspv_report_error(
            sema, loc_token,
            "a fragment output's location must be below gl_MaxDrawBuffers (%d), not %d",
            glspv_get_resource_limit(sema, "MaxDrawBuffers"), qualifiers->location);
    if (qualifiers->index > 1)
        glspv_report_error(sema, loc_token,
                           "the 'index' of a fragment output must be 0 or 1, not %d",
                           qualifiers->index);
    if (qualifiers->align != GLSPV_UNSET && !is_power_of_two(qualifiers->align))
        glspv_report_error(sema, loc_token, "'align' must be a power of two, not %d",
                           qualifiers->align);
    if (qualifiers->set > 0 && !glspv_uses_rule_set(sema, FOR_VULKAN))
        glspv_report_error(sema, loc_token, "'set = %d' requires GLSL for Vulkan", qualifiers->set);
    if (qualifiers->xfb_buffer != GLSPV_UNSET &&
        qualifiers->xfb_buffer >= glspv_get_resource_limit(sema, "MaxTransformFeedbackBuffers"))
        glspv_report_error(
            sema, loc_token, "xfb_buffer must be below gl_MaxTransformFeedbackBuffers (%d), not %d",
            glspv_get_resource_limit(sema, "MaxTransformFeedbackBuffers"), qualifiers->xfb_buffer);
    if (qualifiers->xfb_buffer != GLSPV_UNSET || qualifiers->xfb_offset != GLSPV_UNSET ||
        qualifiers->xfb_stride != GLSPV_UNSET)
        sema->unit->modes[GLSPV_MODE_XFB] = true;
    if (qualifiers->stream > 0)
        sema->unit->modes[GLSPV_MODE_MULTIPLE_STREAMS] = true;
    bool has_no_descriptor = qualifiers->storage == GLSPV_STORAGE_PUSH_CONSTANT ||
                             qualifiers->storage == GLSPV_STORAGE_SHADER_RECORD;
    if (has_no_descriptor && (qualifiers->binding != GLSPV_UNSET || qualifiers->set != GLSPV_UNSET))
        glspv_report_error(sema, loc_token,
                           "push constants and shader records have no set or binding; remove '%s'",
                           qualifiers->set != GLSPV_UNSET ? "set" : "binding");
}

static void apply_layout(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                         const struct glspv_layout_item *item, const struct glspv_layout_info *info)
{
    struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    switch (info->action) {
    case GLSPV_LAYOUT_NUMBER:
        memcpy((char *)qualifiers + info->value, &item->value, sizeof item->value);
        break;
    case GLSPV_LAYOUT_ALIGNMENT:
        if (!is_power_of_two(item->value))
            glspv_report_error(sema, item->name, "'%s' must be a power of two, not %d",
                               item->name->identifier->text, item->value);
        specifiers->reference_alignment = (uint32_t)item->value;
        break;
    case GLSPV_LAYOUT_FLAG:
        qualifiers->flags |= info->value;
        break;
    case GLSPV_LAYOUT_SPECIFIER_FLAG:
        specifiers->layout_flags |= info->value;
        break;
    case GLSPV_LAYOUT_PACKING:
        if (info->value >> GLSPV_PACKING_FLAGS_SHIFT && glspv_is_webgl_source(sema))
            glspv_report_error(sema, item->name, "WebGL allows only the layout 'std140', not '%s'",
                               item->name->identifier->text);
        specifiers->packing = info->value & ((1U << GLSPV_PACKING_FLAGS_SHIFT) - 1);
        qualifiers->usage_flags = info->value >> GLSPV_PACKING_FLAGS_SHIFT;
        break;
    case GLSPV_LAYOUT_ORDER:
        specifiers->layout_flags |= GLSPV_SPECIFIER_MATRIX_ORDER;
        qualifiers->flags =
            (qualifiers->flags & ~(uint32_t)GLSPV_ROW_MAJOR) | (info->value ? GLSPV_ROW_MAJOR : 0);
        break;
    case GLSPV_LAYOUT_STORAGE:
        qualifiers->storage = info->value;
        break;
    case GLSPV_LAYOUT_FORMAT:
    case GLSPV_LAYOUT_TEXEL_SIZE:
        specifiers->format = item;
        break;
    case GLSPV_LAYOUT_RESOURCE_FLAG:
    case GLSPV_LAYOUT_RESOURCE_VALUE:
        glspv_apply_resource_layout(sema, qualifiers, item, info->value);
        break;
    default:
        glspv_apply_stage_layout(sema, item, info, qualifiers->storage);
    }
}

// GLSL 4.60, 4.4: within a declaration, the last value of a layout qualifier overrides earlier
// ones.
static bool is_overridden(const struct glspv_specifiers *specifiers,
                          const struct glspv_layout_item *item)
{
    const struct glspv_layout_info *info = item->entries.first;
    while (++item < specifiers->layouts.items + specifiers->layouts.count) {
        const struct glspv_layout_info *later = item->entries.first;
        if (later == info || (info->group && later->group == info->group) ||
            (info->action == GLSPV_LAYOUT_PRIMITIVE && later->action == info->action))
            return true;
    }
    return false;
}

// Returns true if versions before 4.20 allow the qualifier only once per declaration (GLSL 1.50,
// 4.3.8).
static bool is_unrepeatable_before_420(const struct glspv_sema *sema,
                                       const struct glspv_layout_info *info,
                                       enum glspv_storage storage)
{
    return info->action == GLSPV_LAYOUT_NUMBER ||
           (info->action == GLSPV_LAYOUT_PRIMITIVE && storage == GLSPV_STORAGE_INPUT &&
            glspv_is_stage_in(sema, GEOM));
}

void glspv_apply_layouts(struct glspv_sema *sema, struct glspv_specifiers *specifiers,
                         uint32_t target, enum glspv_builtin builtin)
{
    if (!specifiers->layouts.count)
        return;
    // A `taskNV` block is laid out in memory, though it is an input or output.
    const struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    uint32_t storages = 1U << qualifiers->storage |
                        (qualifiers->flags & GLSPV_PER_TASK ? 1U << GLSPV_STORAGE_SHARED : 0);
    for (uint32_t i = 0; i < specifiers->layouts.count; i++) {
        const struct glspv_layout_item *item = &specifiers->layouts.items[i];
        // A handle can have a format in any storage.
        bool is_handle_format = (item->entries.first->action == GLSPV_LAYOUT_FORMAT ||
                                 item->entries.first->action == GLSPV_LAYOUT_TEXEL_SIZE) &&
                                glspv_is_bindless_enabled(sema);
        const struct glspv_layout_info *info = select_layout_info(
            sema, item, target, is_handle_format ? 1U << GLSPV_STORAGE_UNIFORM : storages,
            qualifiers->storage, builtin);
        if (info && !is_overridden(specifiers, item))
            apply_layout(sema, specifiers, item, info);
        else if (info && is_unrepeatable_before_420(sema, info, qualifiers->storage))
            glspv_require_feature(sema, item->name, GLSPV_REPEATED_LAYOUTS);
        else if (info && glspv_starts_with(info->name, "local_size_"))
            glspv_report_warning(sema, item->name,
                                 "'%s' is repeated, and only its last value is used", info->name);
    }
    check_layout_values(sema, specifiers);
}

// The size qualifiers of GL_EXT_shader_image_load_store derive the rest of the format from the
// sampled type.
static const char *get_format_name(const struct glspv_layout_info *info, enum glspv_scalar texels)
{
    static const char *const sized[][3] = {{nullptr, "r8i", "r8ui"},
                                           {"r16f", "r16i", "r16ui"},
                                           {"r32f", "r32i", "r32ui"},
                                           {"rg32f", "rg32i", "rg32ui"},
                                           {"rgba32f", "rgba32i", "rgba32ui"}};
    if (info->action == GLSPV_LAYOUT_TEXEL_SIZE)
        return sized[info->value][texels == GLSPV_INT ? 1 : texels == GLSPV_UINT ? 2 : 0];
    return info->value == (texels == GLSPV_FLOAT16 ? GLSPV_FLOAT : texels) ? info->name : nullptr;
}

static const struct glspv_type *
copy_type_with_format(struct glspv_sema *sema, const struct glspv_type *type, const char *format)
{
    bool is_unsized = glspv_is_unsized_array(type);
    struct glspv_type *copy = is_unsized ? (struct glspv_type *)glspv_unshare_type(sema, type)
                                         : glspv_copy_bytes(sema->ctx, type, sizeof *type);
    if (type->kind == GLSPV_TYPE_ARRAY)
        copy->element = copy_type_with_format(sema, type->element, format);
    else
        copy->image.format = format;
    return copy;
}

const struct glspv_type *glspv_apply_format(struct glspv_sema *sema,
                                            const struct glspv_specifiers *specifiers,
                                            const struct glspv_type *type)
{
    const struct glspv_layout_item *item = specifiers->format;
    const struct glspv_type *image = glspv_get_innermost_type(type);
    if (!item)
        return type;
    bool is_image = image->kind == GLSPV_TYPE_IMAGE && image->image.kind == GLSPV_IMAGE_STORAGE;
    const char *format = is_image ? get_format_name(item->entries.first, image->scalar) : nullptr;
    if (!format) {
        glspv_report_error(sema, item->name, "format qualifier '%s' does not match the type '%s'",
                           item->name->identifier->text, glspv_format_diagnostic_type(sema, image));
        return type;
    }
    return copy_type_with_format(sema, type, format);
}

struct glspv_block_defaults *glspv_get_block_defaults(struct glspv_sema *sema,
                                                      enum glspv_storage storage)
{
    return storage == GLSPV_STORAGE_UNIFORM  ? &sema->source.uniforms
           : storage == GLSPV_STORAGE_BUFFER ? &sema->source.buffers
           : storage == GLSPV_STORAGE_SHARED ? &sema->source.shared
                                             : nullptr;
}

void glspv_declare_layout_defaults(struct glspv_sema *sema, struct glspv_specifiers *specifiers)
{
    struct glspv_source_state *source = &sema->source;
    const struct glspv_qualifiers *qualifiers = &specifiers->qualifiers;
    uint32_t kinds = 1U << GLSPV_KEYWORD_LAYOUT | 1U << GLSPV_KEYWORD_DIRECTION |
                     1U << GLSPV_KEYWORD_STORAGE | 1U << GLSPV_KEYWORD_INTRINSIC;
    glspv_check_allowed_qualifiers(sema, specifiers, source->depth ? 0 : kinds, 0,
                                   "a declaration without a type");
    glspv_resolve_global_storage(sema, specifiers);
    uint32_t earlier_axes = source->local_size_axes;
    source->local_size_axes = 0;
    glspv_apply_layouts(sema, specifiers, GLSPV_ON_DEFAULT, GLSPV_BUILTIN_NONE);
    glspv_set_bindless_defaults(sema, specifiers);
    glspv_check_repeated_local_size(sema, specifiers->loc_token, earlier_axes,
                                    source->local_size_axes);
    source->local_size_axes |= earlier_axes;
    if (qualifiers->storage == GLSPV_STORAGE_UNIFORM && glspv_is_strict(sema))
        glspv_require_feature(sema, specifiers->loc_token, GLSPV_UNIFORM_BLOCKS);
    struct glspv_block_defaults *defaults = glspv_get_block_defaults(sema, qualifiers->storage);
    if (defaults) {
        defaults->layout_flags =
            specifiers->packing ? qualifiers->usage_flags : defaults->layout_flags;
        defaults->packing = specifiers->packing ? specifiers->packing : defaults->packing;
        defaults->row_major = specifiers->layout_flags & GLSPV_SPECIFIER_MATRIX_ORDER
                                  ? qualifiers->flags & GLSPV_ROW_MAJOR
                                  : defaults->row_major;
    } else if (qualifiers->storage == GLSPV_STORAGE_OUTPUT) {
        source->stream = qualifiers->stream == GLSPV_UNSET ? source->stream : qualifiers->stream;
        source->xfb_buffer =
            qualifiers->xfb_buffer == GLSPV_UNSET ? source->xfb_buffer : qualifiers->xfb_buffer;
        glspv_set_xfb_stride(sema, specifiers->loc_token, source->xfb_buffer,
                             qualifiers->xfb_stride);
    } else if (qualifiers->storage != GLSPV_STORAGE_INPUT &&
               qualifiers->storage != GLSPV_STORAGE_GLOBAL) {
        glspv_report_error(
            sema, specifiers->loc_token,
            "a default layout requires the storage qualifier 'uniform', 'buffer', 'in' or 'out'");
    }
}
