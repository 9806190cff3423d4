const vec3 SUN = normalize(vec3(0.72, 0.42, 0.16));

// The air in a direction. Fog has the same colour, so that distance melts into the sky.
vec3 air(vec3 way) {
  float sunward = pow(max(dot(way, SUN), 0.0), 3.0);
  vec3 horizon = mix(vec3(0.47, 0.50, 0.76), vec3(0.98, 0.68, 0.58), sunward);
  vec3 above = mix(vec3(0.22, 0.31, 0.62), vec3(0.05, 0.09, 0.26), smoothstep(0.15, 0.95, way.z));
  vec3 below = vec3(0.07, 0.09, 0.22);
  return mix(way.z > 0.0 ? above : below, horizon, exp((0.05 - length(vec2(way.z, 0.05))) * 4.0));
}

// Hides the bands of a slow gradient.
float dither() {
  return (fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5) / 255.0;
}
