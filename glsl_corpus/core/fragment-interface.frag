#version 450
// has: OpDecorate %straight NoPerspective
// has: OpDecorate %inside Centroid
// has: OpDecorate %each Sample
// has: OpDecorate %second Component 2
// has: OpDecorate %weight Index 1
// has: OpMemberDecorate %Block 1 Flat
// has: OpExecutionMode %main DepthReplacing
// has: OpExecutionMode %main DepthGreater
// has: OpCapability SampleRateShading
layout(location = 0) noperspective in vec2 straight;
layout(location = 1) centroid in vec4 inside;
layout(location = 2) sample in float each;
layout(location = 3, component = 0) in vec2 first;
layout(location = 3, component = 2) in vec2 second;
layout(location = 4) in Block { vec3 smoothed; flat ivec2 cell; layout(location = 8) float far; } block;
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 weight;
layout(depth_greater) out float gl_FragDepth;
void main() {
    colour = vec4(straight + gl_SamplePosition, first + second) + interpolateAtSample(inside, gl_SampleID);
    weight = vec4(interpolateAtOffset(block.smoothed, gl_PointCoord), each + block.cell.x);
    gl_SampleMask[0] = gl_SampleMaskIn[0] & gl_PrimitiveID;
    gl_FragDepth = gl_FragCoord.z + block.far;
}
