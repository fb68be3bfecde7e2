#version 100
// flags: --gl
// variant: -w
// variant: --strict --gl-api=es
// error: both gl_SecondaryFragDataEXT and gl_FragColor
#extension GL_EXT_blend_func_extended : require
void main()
{
    gl_FragColor = vec4(1);
    gl_SecondaryFragDataEXT[0] = vec4(0);
}
