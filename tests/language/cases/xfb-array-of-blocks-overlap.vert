#version 450
// a capture that collides with the second element of an array of blocks is accepted
// error: overlaps
layout(location = 0, xfb_buffer = 1, xfb_offset = 0) out Pair { vec2 p; } pairs[2]; // <- error
layout(location = 3, xfb_buffer = 2, xfb_offset = 4) out float extra; // <- error
void main() { pairs[0].p = vec2(0); pairs[1].p = vec2(1); extra = 2.0; }
