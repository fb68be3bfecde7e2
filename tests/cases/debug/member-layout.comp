#version 460
// members have their offsets and sizes in bits, and an array its specialized length
// flags: -gV
// has: DebugTypeMember .* %uint_128 %uint_96 %uint_3
// has: DebugTypeMember .* %uint_256 %uint_256 %uint_3
// has: DebugTypeComposite .* %uint_512 %uint_3
// has: (?s)(%\w+) = OpVariable %\w+ Private %N\n.*(%\w+) = \N*DebugGlobalVariable \N* \1 .*DebugTypeArray %\w+ \2\n
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const uint N = 4;
layout(binding = 1) uniform U { int first; ivec3 second; int third[2]; };
shared int sized[N];
void main() { sized[v[1]] = second.x; v[32] = sized[1]; }
