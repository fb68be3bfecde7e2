#version 450
// break, and continue from within a switch, become guards
// flags: --passes=promote,unroll
// expect: v[32] = 8 5
// lacks: OpLoopMerge
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int sum = 0, i = 0;
    [[unroll]] for (; i < 8; i++) {
        switch (v[i]) { case 2: continue; default: break; }
        if (v[i] == 5) break;
        sum += v[i];
    }
    v[32] = sum; v[33] = i;
}
