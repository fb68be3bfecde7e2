#version 310 es
// has: BuiltIn Layer
// has: BuiltIn PrimitiveId
// variant: -DEXT
// variant: -DOES
#ifdef EXT
#extension GL_EXT_geometry_shader : require
#else
#extension GL_OES_geometry_shader : require
#endif
layout(location = 0) out highp ivec2 result;
void main() { result = ivec2(gl_Layer, gl_PrimitiveID); }
