#version 450
// a struct is split into its members, and a member that is indexed at run time stays an array
// flags: --passes=split,split
// expect: v[32] = 2 9
// lacks: OpVariable %_ptr_Function_Pair
// count: 1 OpVariable %_ptr_Function__arr_
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Pair { int fixed_index[2]; int dynamic_index[2]; };
void main() {
    Pair pair = Pair(int[](v[1], v[2]), int[](v[3], v[4]));
    pair.dynamic_index[v[1]] = 9;
    v[32] = pair.fixed_index[1];
    v[33] = pair.dynamic_index[1];
}
