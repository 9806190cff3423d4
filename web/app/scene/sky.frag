in vec3 way;

void main() {
  vec3 look = normalize(way);
  float sun = max(dot(look, SUN), 0.0);
  vec3 colour = air(look) + vec3(1.0, 0.8, 0.6) * (0.25 * pow(sun, 90.0) + smoothstep(0.9990, 0.9994, sun));
  // Thin clouds, which show the turn of the view against an empty sky.
  vec2 p = look.xy / (max(look.z, 0.0) + 0.18);
  float cloud = sin(p.x * 1.1 + 1.6 * sin(p.y * 0.7)) * sin(p.y * 2.3 + 1.3 * sin(p.x * 1.7)) + 0.3 * sin(p.y * 6.1 + p.x * 2.0);
  colour += vec3(0.12, 0.09, 0.09) * smoothstep(0.1, 1.3, cloud) * smoothstep(0.02, 0.25, look.z);
  gl_FragColor = vec4(colour + dither(), 1.0);
}
