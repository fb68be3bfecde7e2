#version 300 es
// flags: --gl
// variant: -w
// variant: --strict --gl-api=es
// error: 'num_views' contradicts
#extension GL_OVR_multiview : require
layout(num_views = 2) in;
layout(num_views = 2) in;
layout(num_views = 4) in; // <- error
void main() {}
