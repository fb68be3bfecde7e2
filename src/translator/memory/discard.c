// Discard and helper invocations, which determine whether an invocation may write to memory.
//
// A deferred discard emulates demotion on a device that lacks it. It sets a flag, writes to buffers
// and images test the flag, and the entry point kills the invocation before returning.
#include "translator/instrumentation/hooks.h"
#include "translator/interface/interface.h"
#include "translator/memory/memory.h"

static bool uses_deferred_discard(const struct glspv_translator *translator)
{
    return translator->discard == GLSPV_DISCARD_DEFERRED &&
           (translator->discards || translator->demotes);
}

static struct glspv_lvalue get_discarded_flag(struct glspv_translator *translator)
{
    glspv_id *flag = glspv_get_memo_slot(translator, GLSPV_MEMO_DISCARDED, 0, 0);
    if (!*flag) {
        glspv_id false_constant = glspv_intern_bool(translator->builder, false);
        *flag = glspv_declare_global_variable(
            translator, SpvStorageClassPrivate,
            glspv_get_type_id(translator->builder, false_constant), false_constant);
        glspv_emit_debug_name(translator, *flag, GLSPV_NO_MEMBER, "discarded");
    }
    return glspv_make_memory_lvalue(translator, glspv_get_scalar_type(GLSPV_BOOL), *flag);
}

static glspv_id is_discarded(struct glspv_translator *translator)
{
    struct glspv_lvalue flag = get_discarded_flag(translator);
    return glspv_load_lvalue(translator, &flag);
}

void glspv_demote_invocation(struct glspv_translator *translator)
{
    if (uses_deferred_discard(translator)) {
        struct glspv_lvalue flag = get_discarded_flag(translator);
        glspv_store_lvalue(translator, &flag, glspv_intern_bool(translator->builder, true));
        return;
    }
    glspv_require_capability(translator->builder, SpvCapabilityDemoteToHelperInvocation);
    glspv_emit_effect(translator->builder, SpvOpDemoteToHelperInvocation, 0, GLSPV_NO_OPS);
}

void glspv_terminate_invocation(struct glspv_translator *translator)
{
    glspv_require_spirv_extension(translator->builder, "SPV_KHR_terminate_invocation");
    glspv_require_vulkan_feature(translator, "shaderTerminateInvocation");
    glspv_emit_terminator(translator->builder, SpvOpTerminateInvocation, GLSPV_NO_OPS);
}

void glspv_translate_discard(struct glspv_translator *translator)
{
    if (translator->checks)
        glspv_instrument_exit(translator);
    if (translator->discard == GLSPV_DISCARD_KILL)
        glspv_emit_terminator(translator->builder, SpvOpKill, GLSPV_NO_OPS);
    else if (translator->discard == GLSPV_DISCARD_TERMINATE)
        glspv_terminate_invocation(translator);
    else
        glspv_demote_invocation(translator);
}

void glspv_finish_deferred_discard(struct glspv_translator *translator)
{
    if (!uses_deferred_discard(translator))
        return;
    glspv_begin_if(translator->builder, is_discarded(translator), 0);
    glspv_emit_terminator(translator->builder, SpvOpKill, GLSPV_NO_OPS);
    glspv_end_if(translator->builder);
}

glspv_id glspv_get_write_guard(struct glspv_translator *translator)
{
    translator->writes_external_memory = true;
    if (glspv_get_store_feature(translator))
        glspv_require_vulkan_feature(translator, glspv_get_store_feature(translator));
    if (!uses_deferred_discard(translator))
        return 0;
    glspv_id discarded = is_discarded(translator);
    return glspv_emit_pure(translator->builder, SpvOpLogicalNot,
                           glspv_intern_bool_type(translator->builder), GLSPV_OPS(discarded));
}

static glspv_id emit_helper_query(struct glspv_translator *translator)
{
    glspv_require_capability(translator->builder, SpvCapabilityDemoteToHelperInvocation);
    return glspv_emit_effect(translator->builder, SpvOpIsHelperInvocationEXT,
                             glspv_intern_bool_type(translator->builder), GLSPV_NO_OPS);
}

static glspv_id read_helper_builtin(struct glspv_translator *translator)
{
    glspv_id helper = glspv_read_builtin(translator, GLSPV_BUILTIN_HELPER_INVOCATION,
                                         "gl_HelperInvocation", glspv_get_scalar_type(GLSPV_BOOL));
    if (!uses_deferred_discard(translator))
        return helper;
    return glspv_emit_pure(translator->builder, SpvOpLogicalOr,
                           glspv_get_type_id(translator->builder, helper),
                           GLSPV_OPS(helper, is_discarded(translator)));
}

// Before SPIR-V 1.6, the HelperInvocation built-in need not reflect a demotion.
glspv_id glspv_emit_is_helper(struct glspv_translator *translator)
{
    bool demoted = translator->discard == GLSPV_DISCARD_DEMOTE
                       ? translator->discards || translator->demotes
                       : translator->demotes && translator->options->exclude_helpers;
    return demoted && !uses_deferred_discard(translator) &&
                   translator->builder->version < GLSPV_SPIRV(6)
               ? emit_helper_query(translator)
               : read_helper_builtin(translator);
}

glspv_id glspv_is_demoted_or_helper(struct glspv_translator *translator)
{
    return translator->discard == GLSPV_DISCARD_DEFERRED ? read_helper_builtin(translator)
                                                         : emit_helper_query(translator);
}

glspv_id glspv_is_not_discarded(struct glspv_translator *translator)
{
    if (!uses_deferred_discard(translator))
        return 0;
    glspv_id discarded = is_discarded(translator);
    return glspv_emit_pure(translator->builder, SpvOpLogicalNot,
                           glspv_intern_bool_type(translator->builder), GLSPV_OPS(discarded));
}
