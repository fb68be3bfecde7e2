#version 450
// has: OpCapability GeometryStreams
// has: OpCapability TransformFeedback
// has: OpEmitStreamVertex
// has: OpDecorate %age Stream 1
// has: OpDecorate %age XfbStride 16
// has: OpCapability GeometryPointSize
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0, stream = 0, xfb_buffer = 0, xfb_offset = 0) out Captured { vec3 place; float size; };
layout(location = 2, stream = 1, xfb_buffer = 1, xfb_offset = 4, xfb_stride = 16) out float age;
void main() {
    place = gl_in[0].gl_Position.xyz;
    gl_PointSize = size = gl_in[0].gl_PointSize;
    gl_ViewportIndex = 1;
    EmitStreamVertex(0);
    age = 1.0;
    EmitStreamVertex(1);
    EndStreamPrimitive(1);
}
