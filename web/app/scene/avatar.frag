// The distances at which it has faded away and at which it is whole, so that whoever is just ahead hides no ramp.
uniform vec2 fade;

in vec3 colour;
in vec3 facing;
in vec3 offset;
flat in int isGhost;

void main() {
  vec3 normal = normalize(facing);
  vec3 light = mix(vec3(0.55, 0.58, 0.76), vec3(0.9), 0.5 + 0.5 * normal.z);
  light += vec3(0.24, 0.2, 0.15) * max(dot(normal, vec3(0.45, 0.3, 0.84)), 0.0);
  float opacity = smoothstep(fade.x, fade.y, length(offset));
  if (isGhost == 1) {
    light = vec3(1.0);
    opacity *= 1.0 - 0.6 * abs(dot(normal, normalize(offset)));
  }
  if (opacity < 0.01) discard;
  gl_FragColor = vec4(colour * light, opacity);
}
