// options: bounds
// faulty: io[0]=0 io[1]=6 io[2]=0 io[3]=0 io[4]=3 io[5]=0 io[6]=0
// fixed: io[0]=3 io[1]=12 io[2]=4 io[3]=2 io[4]=10 io[5]=6 io[6]=4
#version 450
#include "scene.glsl"
layout(constant_id = 0) const int size = 2;
shared uint scratch[size];
void main()
{
    const uint table[3] = {1, 2, 3};
    io[0] = table[PICK(3, 2)]; // error: index 3 is out of bounds for 'uint[3]' (length 3), in invocation (0, 0, 0)
    uvec3 v = uvec3(1, 2, 3);
    v[PICK(3, 2)] = 9; // error: index 3 is out of bounds for 'v' (length 3), in invocation (0, 0, 0)
    io[1] = v.x + v.y + v.z;
    mat2 m = mat2(1, 2, 3, 4);
    io[2] = uint(m[PICK(2, 1)].y); // error: index 2 is out of bounds for 'm' (length 2), in invocation (0, 0, 0)
    io[3] = v.xy[PICK(2, 1)]; // error: index 2 is out of bounds for 'v' (length 2), in invocation (0, 0, 0)
    scratch[0] = 1;
    scratch[1] = 2;
    scratch[PICK(2, 1)] += 7; // error: index 2 is out of bounds for 'scratch' (length 2), in invocation (0, 0, 0)
    io[4] = scratch[0] + scratch[1];
    uint grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    io[5] = grid[PICK(2, 1)][zero + 2]; // error: index 2 is out of bounds for 'grid' (length 2), in invocation (0, 0, 0)
    int known = FAULT == 1 ? 5 : 1;
    io[6] = grid[known][0]; // error: index 5 is out of bounds for 'grid' (length 2), in invocation (0, 0, 0)
}
