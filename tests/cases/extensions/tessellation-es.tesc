#version 310 es
// flags: --gl
// has: OpCapability TessellationPointSize
// has: OpExecutionMode %main OutputVertices 3
// variant: -DEXT
// variant: -DOES
#ifdef EXT
#extension GL_EXT_tessellation_shader : require
#extension GL_EXT_tessellation_point_size : require
#extension GL_EXT_primitive_bounding_box : require
#define BOUNDING_BOX gl_BoundingBoxEXT
#else
#extension GL_OES_tessellation_shader : require
#extension GL_OES_tessellation_point_size : require
#extension GL_OES_primitive_bounding_box : require
#define BOUNDING_BOX gl_BoundingBoxOES
#endif
layout(vertices = 3) out;
void main() {
    gl_out[gl_InvocationID].gl_PointSize = gl_in[gl_InvocationID].gl_PointSize;
    gl_TessLevelInner[0] = 2.0;
    BOUNDING_BOX[0] = vec4(-1);
    BOUNDING_BOX[1] = vec4(1);
}
