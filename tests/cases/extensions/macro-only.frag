#version 150
// These extensions change the GL API or precision guarantees. In GLSL they add only a macro.
// flags: --gl
// has: OpConstant %int 5\b
#extension GL_ARB_ES3_compatibility : require
#extension GL_ARB_blend_func_extended : require
#extension GL_ARB_shader_precision : require
#extension GL_ARB_shading_language_100 : require
#extension GL_ARB_transform_feedback3 : require
out int macro_count;
void main() {
    macro_count = GL_ARB_ES3_compatibility + GL_ARB_blend_func_extended + GL_ARB_shader_precision +
                  GL_ARB_shading_language_100 + GL_ARB_transform_feedback3;
}
