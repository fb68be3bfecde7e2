#version 460
// an entry point has at most one incoming payload and one hit attribute
// flags: --target-env=vulkan1.2
// variant: -DSTORAGE=rayPayloadInEXT
// error: 'second' is a second incoming ray payload
// variant: -DSTORAGE=hitAttributeEXT
// error: 'second' is a second hit attribute
#extension GL_EXT_ray_tracing : require
STORAGE vec2 first;
STORAGE vec2 second; // <- error
void main() {}
