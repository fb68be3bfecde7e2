#version 450
// a hashed name is the 64-bit FNV-1a of the name, in every shader and release
// expect: v[32] = 2
// variant: --strip
// lacks: OpName|OpMemberName|secret
// has: OpEntryPoint GLCompute %\w+ "main"
// variant: --hash-names
// has: OpName
// has: OpMemberName \S+ 0 "_d358b73b9a5336c4"
// lacks: secret
// has: OpEntryPoint GLCompute %\w+ "main"
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
struct secret_type { int secret_member; };
layout(constant_id = 0) const int secret_constant = 1;
shared secret_type secret_variable;
void secret_function(inout int secret_parameter) { secret_parameter += secret_constant; }
void main() {
    secret_variable.secret_member = v[1];
    secret_function(secret_variable.secret_member);
    v[32] = secret_variable.secret_member;
}
