// libshaderc's options object, and its mapping to struct glspv_options.
#ifndef GLSPV_SHADERC_OPTIONS_H
#define GLSPV_SHADERC_OPTIONS_H

#include "shaderc/abi.h"

struct shaderc_options {
    struct glspv_options compiler_options; // its lists are the arrays below
    struct glspv_macro *macros; // each name is an allocation that also contains the value
    struct glspv_resource_limit *limits;
    struct glspv_binding_base *bases;

    shaderc_resolver *resolve;
    shaderc_releaser *release;
    void *include_user;

    int environment; // a shaderc_target_env, which may be unsupported
    bool hlsl;
    bool out_of_memory; // an allocation failed in a setter, which cannot return an error
};

struct shader_kind {
    enum glspv_stage stage;
    bool is_default; // `#pragma shader_stage` overrides it
};

struct shader_kind glspv_shaderc_decode_shader_kind(int shader_kind);

// Makes `compiler_options` call the include callbacks of `options`, if they are set.
void glspv_shaderc_set_include_callbacks(struct glspv_options *compiler_options,
                                         const struct shaderc_options *options);

#endif
