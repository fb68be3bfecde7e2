#version 150
// extensions that later core versions include can be enabled in Vulkan source
// has: OpExecutionMode %main DepthGreater
// has: OpImageQueryLevels
// has: BuiltIn Layer
// has: BuiltIn CullDistance
// has: BuiltIn HelperInvocation
// has: BuiltIn FragStencilRefEXT
#extension GL_AMD_conservative_depth : require
#extension GL_AMD_gpu_shader_int64 : require
#extension GL_AMD_shader_stencil_export : require
#extension GL_ARB_ES2_compatibility : require
#extension GL_ARB_ES3_1_compatibility : require
#extension GL_ARB_ES3_compatibility : require
#extension GL_ARB_arrays_of_arrays : require
#extension GL_ARB_blend_func_extended : require
#extension GL_ARB_conservative_depth : require
#extension GL_ARB_cull_distance : require
#extension GL_ARB_draw_buffers : require
#extension GL_ARB_fragment_layer_viewport : require
#extension GL_ARB_shader_precision : require
#extension GL_ARB_shading_language_100 : require
#extension GL_ARB_shading_language_420pack : require
#extension GL_ARB_texture_buffer_object : require
#extension GL_ARB_texture_query_levels : require
#extension GL_ARB_transform_feedback3 : require
#extension GL_ATI_draw_buffers : require
#extension GL_MESA_shader_integer_functions : require
// The predefined macros are those of glslc, so that both compilers select the same code.
#if !defined(GL_ARB_cull_distance) || defined(GL_ARB_conservative_depth)
#error unexpected extension macros
#endif
layout(binding = 0) uniform sampler2D image;
layout(depth_greater) out float gl_FragDepth;
layout(location = 0) out vec4 color;
void main()
{
    float weights[2][2] = {{1.0, 2.0}, {3.0, 4.0}};
    color = vec4(weights[gl_Layer][gl_HelperInvocation ? 0 : 1], textureQueryLevels(image),
                 gl_CullDistance[0], bitCount(gl_Layer) + gl_MaxVaryingVectors);
    gl_FragDepth = gl_FragCoord.z + 0.125;
    gl_FragStencilRefAMD = int(int64_t(gl_Layer) >> 1);
}
