#version 450
// SPIRV-Cross declares a specialized workgroup size only as a vector, so code reads that vector
// flags: -O
// has: OpCompositeExtract %uint %gl_WorkGroupSize 0
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Io { uint result; };
uint get_area(uvec3 size) { return size.x * size.y; }
void main() { result += get_area(gl_WorkGroupSize); }
