#version 450
// lacks: OpLine|OpString|NonSemantic
// has: OpName %Io "Io"
// has: OpMemberName %Io 0 "v"
// has: OpName %\w+ "twice
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
int twice(int x) { return 2 * x; }
void main() { v[32] = twice(v[1]); }
