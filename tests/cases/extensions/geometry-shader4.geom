#version 150 compatibility
// Layout qualifiers replace the program parameters.
// flags: --gl
// has: InputLines
// has: OutputVertices 2
// variant: -DARB
// variant: --strict
#ifdef ARB
#extension GL_ARB_geometry_shader4 : require
#else
#extension GL_EXT_geometry_shader4 : require
#endif
layout(lines) in;
layout(line_strip, max_vertices = 2) out;
void main()
{
    for (int i = 0; i < gl_VerticesIn; i++) {
        gl_Position = gl_PositionIn[i] + gl_in[i].gl_Position;
        gl_ClipDistance[0] = gl_ClipDistanceIn[i][1];
        EmitVertex();
    }
}
