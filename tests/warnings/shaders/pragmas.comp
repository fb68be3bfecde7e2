#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Io { int n, m; vec4 v; float f; int values[]; };
void main() {
#pragma glspv diagnostic push
#pragma glspv diagnostic ignored "-Wunused-variable"
    int ignored;
#pragma glspv diagnostic push
#pragma glspv diagnostic ignored "-Wall"
    n = 1 / 0;
#pragma glspv diagnostic pop
    int still_ignored = 1 / 0; // <- division-by-zero
#pragma glspv diagnostic pop
    int reported; // <- unused-variable
#pragma glspv diagnostic pop // <- warning
#pragma glspv diagnostic ignored "-Wunknown" // <- warning
#pragma glspv diagnostic // <- warning
}
