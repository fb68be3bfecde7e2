#version 450
// a boolean that a loop assigns from outside is copied in the loop; other values are not
// flags: --passes=promote,copy-booleans
// count: 1 OpCopyObject
// has: OpCopyObject %bool
// expect: v[32] = 1 7 1
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
void main()
{
    bool first = v[1] == 0, later = v[2] == 2, toggled = false;
    int number = v[6], later_number = v[7];
    for (int i = 0; i < v[3]; i++) {
        first = later;
        number = later_number;
        toggled = !toggled;
    }
    v[32] = int(first);
    v[33] = number;
    v[34] = int(toggled);
}
