#version 450
layout(location = 0) in vec4 f;
layout(location = 1) in ivec3 i;
layout(location = 2) in mat2x3 m;
layout(location = 0) out mat4 big;
layout(location = 4) out vec4 mixed[3];
struct Inner { bvec2 flags; uint count; };
struct Outer { Inner inner[2]; dvec2 wide; };
void main() {
    Outer outer = {{Inner(bvec2(f), i.x), {bvec2(i.y, true), 2u}}, dvec2(m)};
    big = mat4(m) + mat4(f.x) + mat4(f, i, 1, f.wzyx, m[1], false) + mat4(mat2(f));
    mixed = vec4[](vec4(m), vec4(outer.inner[i.z].flags, outer.wide), vec4(float(i), f.x.xx, uint(f)));
}
