#version 450
// flags: -fshader-stage=comp
// has: OpEntryPoint GLCompute
// has: LocalSize 4 2 1
layout(local_size_x = 4, local_size_y = 2) in;
layout(binding = 0) buffer B { uvec3 ids[]; };
void main() {
    ids[gl_LocalInvocationIndex] = gl_NumWorkGroups + gl_WorkGroupID * gl_LocalInvocationID + gl_GlobalInvocationID;
}
