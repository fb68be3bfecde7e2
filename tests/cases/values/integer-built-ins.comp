#version 450
// expect: v[32] = 3 -1 4 2 1 -2 14 237 -2147483648
// expect: v[41] = 1 1 -1 1 2 -4 -1 -6
// expect: v[49] = -1 7 3 5 9
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[32] = bitCount(v[7]);
    v[33] = findLSB(v[0]);
    v[34] = findMSB(v[17]);
    v[35] = findMSB(-v[8]);
    v[36] = findLSB(uint(v[6]));
    v[37] = bitfieldExtract(v[28], v[1], v[4]);
    v[38] = int(bitfieldExtract(uint(v[28]), v[1], v[4]));
    v[39] = bitfieldInsert(255, v[6], v[1], v[4]);
    v[40] = bitfieldReverse(v[1]);
    uint carry, borrow, high, low;
    v[41] = int(uaddCarry(0xffffffffu, uint(v[2]), carry));
    v[42] = int(carry);
    v[43] = int(usubBorrow(uint(v[1]), 2u, borrow));
    v[44] = int(borrow);
    umulExtended(0xbfffffffu, uint(v[4]), high, low);
    v[45] = int(high); v[46] = int(low);
    imulExtended(-v[2], v[3], v[47], v[48]);
    v[49] = sign(-v[5]);
    v[50] = clamp(ivec2(v[9]), 0, v[7]).y;
    v[51] = int(min(uvec2(-v[1]), uint(v[3])).x);
    ivec2 mixed = mix(ivec2(v[4], v[9]), ivec2(v[5], v[8]), bvec2(v[1], v[0]));
    v[52] = mixed.x; v[53] = mixed.y;
}
