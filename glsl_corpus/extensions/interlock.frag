#version 450
// has: PixelInterlockOrderedEXT
// has: OpBeginInvocationInterlockEXT[\s\S]*OpImageRead[\s\S]*OpImageWrite[\s\S]*OpEndInvocationInterlockEXT
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(binding = 0, rgba8) coherent uniform image2D canvas;
layout(location = 0) in vec4 colour;
void main() {
    beginInvocationInterlockARB();
    imageStore(canvas, ivec2(gl_FragCoord), mix(imageLoad(canvas, ivec2(gl_FragCoord)), colour, colour.a));
    endInvocationInterlockARB();
}
