#version 450
// has: OpExecutionMode %main OutputVertices 3
// has: Decorate .* Patch
// has: OpControlBarrier
layout(vertices = 3) out;
struct Plane { vec3 normal; float offset; };
in gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; } gl_in[gl_MaxPatchVertices];
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; } gl_out[];
layout(location = 0) patch out Whole { Plane plane; } whole;
layout(location = 2) out Each { Plane plane; } each[];
void main() {
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    gl_out[gl_InvocationID].gl_ClipDistance = gl_in[gl_InvocationID].gl_ClipDistance;
    each[gl_InvocationID].plane = Plane(gl_in[0].gl_Position.xyz, gl_PatchVerticesIn);
    barrier();
    whole.plane = each[gl_PrimitiveID % 3].plane;
    gl_TessLevelOuter = float[](2.0, 2.0, 2.0, 0.0);
    gl_TessLevelInner[0] = 2.0;
}
