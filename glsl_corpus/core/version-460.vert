#version 460
// has: BuiltIn BaseVertex
// has: BuiltIn DrawIndex
// has: OpCapability CullDistance
out float gl_CullDistance[1];
void main() {
    gl_Position = vec4(gl_VertexIndex - gl_BaseVertex, gl_InstanceIndex - gl_BaseInstance, gl_DrawID, 1);
    gl_CullDistance[0] = float(anyInvocation(gl_DrawID > 2));
}
