#version 450
// has: OpExecutionMode %main Isolines
// has: OpExecutionMode %main SpacingFractionalOdd
// has: OpExecutionMode %main PointMode
// has: OpCapability TessellationPointSize
layout(isolines, fractional_odd_spacing, cw, point_mode) in;
layout(location = 0) patch in float width;
void main() {
    gl_Position = mix(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_TessCoord.x);
    gl_PointSize = width / gl_TessLevelOuter[0];
}
