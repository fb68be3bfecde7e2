#version 450
// the inner count is a constant only in the copies of the outer loop
// expect: v[32] = 10 3
// variant: --passes=promote,unroll
// count: 3 OpLoopMerge
// variant: --passes=promote,unroll,promote,fold,unroll
// lacks: OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int sum = 0, i = 0;
    [[unroll]] do {
        [[unroll]] for (int k = 0; k <= i; k++) sum += v[k + 1];
    } while (++i < 3);
    v[32] = sum; v[33] = i;
}
