// Adapts libshaderc's include callbacks to glspv's.
#include "shaderc/options.h"

#include <stdlib.h>
#include <string.h>

struct handle {
    struct shaderc_include *client_include;
    char label[]; // null-terminated: the file name, or the error message
};

static struct glspv_include create_include_error(const char *reason)
{
    return (struct glspv_include){.text = reason, .length = strlen(reason)};
}

// A quoted name that is not found is requested again as an angle-bracket include.
static struct shaderc_include *call_resolver(const struct shaderc_options *options,
                                             const struct glspv_include_request *request)
{
    void *user = options->include_user;
    if (!request->angled) {
        struct shaderc_include *client_include = options->resolve(
            user, request->name, SHADERC_INCLUDE_RELATIVE, request->includer, request->depth);
        if (client_include && client_include->name_length)
            return client_include;
        if (client_include)
            options->release(user, client_include);
    }
    return options->resolve(user, request->name, SHADERC_INCLUDE_STANDARD, request->includer,
                            request->depth);
}

static struct glspv_include resolve_include(void *user, const struct glspv_include_request *request)
{
    const struct shaderc_options *options = user;
    struct shaderc_include *client_include = call_resolver(options, request);
    if (!client_include)
        return create_include_error("the include callback returned NULL");

    bool found = client_include->name_length != 0;
    size_t length = found ? client_include->name_length : client_include->content_length;
    struct handle *handle = calloc(1, sizeof *handle + length + 1);
    if (!handle) {
        options->release(options->include_user, client_include);
        return create_include_error("out of memory");
    }
    handle->client_include = client_include;
    if (length)
        memcpy(handle->label, found ? client_include->name : client_include->content, length);
    if (!found)
        return (struct glspv_include){nullptr, handle->label, length, handle};
    return (struct glspv_include){handle->label,
                                  client_include->content_length ? client_include->content : "",
                                  client_include->content_length, handle};
}

static void release_include(void *user, const struct glspv_include *include)
{
    const struct shaderc_options *options = user;
    struct handle *handle = include->handle;
    if (handle)
        options->release(options->include_user, handle->client_include);
    free(handle);
}

void glspv_shaderc_set_include_callbacks(struct glspv_options *compiler_options,
                                         const struct shaderc_options *options)
{
    if (!options->resolve || !options->release)
        return;
    compiler_options->include = resolve_include;
    compiler_options->release_include = release_include;
    compiler_options->include_user = (void *)options;
}
