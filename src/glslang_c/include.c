// Adapts glslang's include callbacks to glspv's.
#include "glslang_c/objects.h"

#include <string.h>

static bool is_found(const struct glslang_include *client_include)
{
    return client_include && client_include->name && *client_include->name;
}

static void release_client_include(const struct glslang_input *input,
                                   struct glslang_include *client_include)
{
    if (client_include && input->release)
        input->release(input->include_user, client_include);
}

// A quoted name that is not found is requested again as an angle-bracket include.
static struct glslang_include *call_include_callbacks(const struct glslang_input *input,
                                                      const struct glspv_include_request *request)
{
    const char *includer = strcmp(request->includer, MAIN_SOURCE) == 0 ? "" : request->includer;
    struct glslang_include *client_include = nullptr;
    if (!request->angled && input->find_quoted)
        client_include =
            input->find_quoted(input->include_user, request->name, includer, request->depth);
    if (is_found(client_include) || !input->find_angled)
        return client_include;
    release_client_include(input, client_include);
    return input->find_angled(input->include_user, request->name, includer, request->depth);
}

static struct glspv_include find_include(void *input, const struct glspv_include_request *request)
{
    struct glslang_include *client_include = call_include_callbacks(input, request);
    struct glspv_include include_result = {.text = "not found by the include callbacks",
                                           .handle = client_include};
    if (is_found(client_include)) {
        include_result.name = client_include->name;
        include_result.text = "";
    }
    if (client_include && client_include->text && client_include->length) {
        include_result.text = client_include->text;
        include_result.length = client_include->length;
    }
    return include_result;
}

static void release_include(void *input, const struct glspv_include *include)
{
    release_client_include(input, include->handle);
}

void glspv_set_include_callbacks(struct glspv_options *options, struct glslang_input *input)
{
    options->read_includes = !input->find_quoted && !input->find_angled;
    options->search_include_stack = true;
    if (options->read_includes)
        return;
    options->include = find_include;
    options->release_include = release_include;
    options->include_user = input;
}
