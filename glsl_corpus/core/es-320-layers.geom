#version 320 es
// has: OpExecutionMode %main Invocations 6
// has: OpExecutionMode %main InputLinesAdjacency
// has: OpExecutionMode %main OutputLineStrip
// has: BuiltIn Layer
layout(lines_adjacency, invocations = 6) in;
layout(line_strip, max_vertices = 2) out;
layout(location = 0) in Block { mediump vec3 colour; } corners[];
layout(location = 0) out mediump vec3 colour;
void main() {
    for (int i = 1; i < gl_in.length() - 1; i++) {
        gl_Layer = gl_InvocationID;
        gl_PrimitiveID = gl_PrimitiveIDIn;
        gl_Position = gl_in[i].gl_Position;
        colour = corners[i].colour;
        EmitVertex();
    }
}
