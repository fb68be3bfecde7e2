#version 450
// variant:
// has: LocalSize 2 1 1
// variant: -Werror
// error: 'local_size_x' is repeated
layout(local_size_x = 16, local_size_x = 2) in;
void main() {}
