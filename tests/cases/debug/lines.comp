#version 450
// flags: -g
// has: OpString ".*lines\.comp"
// has: OpString ".*included\.glsl"
// has: OpSource GLSL 450 %\w+ "[^"]*#version 45[0]
// has: (%\w+) = OpString ".*included\.glsl"[\s\S]*OpLine \1 3 \d+\n((?!.*OpLine).*\n)*.*OpIMul
// has: (%\w+) = OpString ".*lines\.comp"[\s\S]*OpLine \1 15 \d+\n((?!.*OpLine).*\n)*.*OpISub
// has: OpName %local "local"
// expect: v[32] = 8
#extension GL_GOOGLE_include_directive : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
#include "included.glsl"
void main() {
    int local = square(v[3]) - v[1];
    v[32] = local;
}
