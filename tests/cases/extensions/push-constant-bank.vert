#version 460
// flags: --target-env=vulkan1.3
// has: BankNV 2
// has: MemberOffsetNV 64
#extension GL_NV_push_constant_bank : require
layout(push_constant, bank = 2, member_offset = 64) uniform Constants { vec4 position; };
void main() { gl_Position = position; }
