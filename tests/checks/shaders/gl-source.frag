// options: gl math
// faulty: target[0]=4.0 target[1]=4.0 target[2]=4.0 target[3]=4.0 target[4]=4.0 target[5]=4.0 target[6]=4.0 target[7]=0.0
// fixed: target[0]=4.0 target[1]=4.0 target[2]=4.0 target[3]=4.0 target[4]=4.0 target[5]=4.0 target[6]=4.0 target[7]=4.0
#version 130
void main()
{
    int divisor = gl_FragCoord.x + gl_FragCoord.y > 4.5 ? 2 - 2 * FAULT : 2;
    gl_FragColor = vec4(8 / divisor); // error: integer division by 0, in fragment (3, 1)
}
