#version 450
// == on a long array is a loop, also inside a struct and in a loop's condition
// flags: --max-object-scalars=65536
// expect: v[32] = 1 0 1 2
// has: OpLoopMerge[\s\S]*OpLoopMerge[\s\S]*OpLoopMerge
// lacks: OpCompositeExtract %v4int %\w+ 16
// variant:
// variant: -O
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct S { int n; ivec4 cells[17]; };
void main()
{
    ivec4 k = ivec4(v[3]);
    S s = S(v[2], ivec4[](k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k, k)), t = s;
    v[32] = int(s.cells == t.cells);
    t.cells[16].w = v[1];
    v[33] = int(s == t);
    v[34] = int(v[1] == 1 && s != t);
    int step_count = 0;
    for (; s != t; step_count++)
        t.cells[16].w++;
    v[35] = step_count;
}
