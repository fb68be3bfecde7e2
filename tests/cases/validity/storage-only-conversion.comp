#version 450
// a storage extension converts a small number only to a wider one of its kind, as in glslc
// flags: --target-env=vulkan1.2
// variant: '-DVALUE=uint(b)'
// lacks: OpCapability (Int8|Float16)
// variant: '-DVALUE=vec2(h,h).y'
// lacks: OpCapability (Int8|Float16)
// variant: '-DVALUE=vec2(b,b).y'
// error: int8
// variant: '-DVALUE=bool(b)'
// error: int8
// variant: '-DVALUE=int(h)'
// error: float16
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Io { float result; float16_t h; uint8_t b; };
void main() { result = float(VALUE); } // <- error
