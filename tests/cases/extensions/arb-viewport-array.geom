#version 150
// flags: --gl
// has: OpCapability MultiViewport
#extension GL_ARB_viewport_array : require
layout(points) in;
layout(points, max_vertices = 1) out;
void main() {
    gl_ViewportIndex = 1;
    gl_Position = gl_in[0].gl_Position;
    EmitVertex();
}
