// Infers the language of a source that has errors under Vulkan's rules.
#include "frontend/indexer/state.h"
#include "support/diagnostics.h"

enum { LATEST_VERSION = 460 };

static bool contains_any_identifier(const struct glspv_tokens *tokens, const char *const *names)
{
    for (uint32_t i = 0; tokens && i < tokens->identifier_capacity; i++)
        for (const char *const *name = names; tokens->identifiers[i] && *name; name++)
            if (strcmp(tokens->identifiers[i]->text, *name) == 0)
                return true;
    return false;
}

static bool has_vulkan_syntax(const struct glspv_tokens *tokens)
{
    static const char *const names[] = {"push_constant",    "constant_id",  "gl_VertexIndex",
                                        "gl_InstanceIndex", "subpassInput", nullptr};
    for (uint32_t i = 1; tokens && i < tokens->list.count; i++) {
        const struct glspv_token *token = &tokens->list.items[i];
        int previous = token[-1].identifier->kind;
        if ((previous == '(' || previous == ',') && token[1].identifier->kind == '=' &&
            glspv_has_spelling(token, "set"))
            return true;
    }
    return contains_any_identifier(tokens, names);
}

static bool has_version_directive(const char *text)
{
    for (; (text = strchr(text, '#')); text++)
        if (glspv_starts_with(text + 1 + strspn(text + 1, " \t"), "version"))
            return true;
    return false;
}

struct glspv_language_candidates glspv_suggest_languages(const struct glspv_context *ctx)
{
    static const char *const es_names[] = {"precision", "lowp",  "mediump",
                                           "highp",     "GL_ES", nullptr};
    const struct glspv_indexer *indexer = ctx->indexer;
    const struct glspv_language_candidate desktop = {GLSPV_DIALECT_GL, 0},
                                          es = {GLSPV_DIALECT_GL, 100},
                                          vulkan = {GLSPV_DIALECT_TARGET, LATEST_VERSION};
    if (!glspv_has_gl_dialect_suggestion(ctx))
        return (struct glspv_language_candidates){};
    bool is_vulkan = has_vulkan_syntax(indexer->tokens);
    if (has_version_directive(indexer->index.files.items[0]->text))
        return (struct glspv_language_candidates){{desktop}, !is_vulkan};
    // A source without #version may also be a header.
    if (is_vulkan)
        return (struct glspv_language_candidates){{vulkan}, 1};
    return contains_any_identifier(indexer->tokens, es_names)
               ? (struct glspv_language_candidates){{es, desktop, vulkan}, 3}
               : (struct glspv_language_candidates){{desktop, es, vulkan}, 3};
}
