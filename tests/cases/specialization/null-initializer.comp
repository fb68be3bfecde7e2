#version 450
// `= {}` zeroes an array whose length is a specialization constant, each time that it executes
// spec: 0 = 6
// expect: v[32] = 0 0 0 0
// variant: -DOVERWRITE
// variant: -O
#extension GL_EXT_null_initializer : require
layout(constant_id = 0) const int LENGTH = 4;
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct Record { int first; int items[LENGTH]; int last; };
void main() {
    for (int i = 0; i < v[2]; i++) {
        ivec2 pairs[LENGTH] = {};
        v[32 + i] = pairs[v[5]].y;
#ifdef OVERWRITE
        pairs[v[5]].y = 9;
#endif
    }
    Record record = {};
    v[34] = record.first + record.items[v[5]] + record.last;
    int rows[2][LENGTH + 1] = {};
    v[35] = rows[v[1]][v[6]];
}
