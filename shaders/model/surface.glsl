#ifdef VERTEX
void main() { gl_Position = vec4(0.0); }
#else
void main() { gl_FragColor = vec4(0.0); }
#endif
