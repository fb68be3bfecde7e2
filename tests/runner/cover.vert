#version 450
// One triangle that covers the target, for the fragment shaders among the cases. The viewport is
// larger than the target, since clipping would split the triangle, and with it the quads.
layout(location = 0) out vec2 position; // interpolates to gl_FragCoord.xy

const float VIEWPORT_SIDE = 8.0;

void main()
{
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    position = corner * VIEWPORT_SIDE;
    gl_Position = vec4(corner * 2.0 - 1.0, 0, 1);
}
