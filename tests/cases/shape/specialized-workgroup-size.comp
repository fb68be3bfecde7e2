#version 450
// a specialized workgroup size is read through its vector, and a float is converted in the function
// has: OpSpecConstantOp %uint CompositeExtract
// lacks: OpSpecConstantOp %float
// expect: v[32] = 2 1
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool enabled = true;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
shared int keys[gl_WorkGroupSize.x * 2u];
void main() { v[32] = int(keys.length()); v[33] = int(float(enabled) * float(v[1])); }
