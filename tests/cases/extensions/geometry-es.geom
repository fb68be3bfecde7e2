#version 310 es
// has: OpCapability GeometryPointSize
// has: OpEmitVertex
// variant: -DEXT
// variant: -DOES
#ifdef EXT
#extension GL_EXT_geometry_shader : require
#extension GL_EXT_geometry_point_size : require
#else
#extension GL_OES_geometry_shader : require
#extension GL_OES_geometry_point_size : require
#endif
layout(points) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_Position = gl_in[0].gl_Position;
    gl_PointSize = gl_in[0].gl_PointSize * 2.0;
    EmitVertex();
}
