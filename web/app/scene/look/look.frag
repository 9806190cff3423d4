uniform mediump sampler2DArray textures;
uniform mediump sampler2DArray lightmap;
uniform vec3 fogColour;
// Start, end and greatest density.
uniform vec3 fogRange;
uniform float seconds;
uniform float brightness;
uniform bool blends;

in vec2 at;
centroid in vec2 lightAt;
centroid in vec4 colour;
in vec3 sight;
flat in vec2 layers;
flat in vec4 flags;

void main() {
  vec2 place = at + flags.z * 0.02 * (sin(at.yx * 12.566 + seconds * 1.2) + seconds);
  vec4 texel = texture(textures, vec3(place, layers.x));
  // Over a pattern lies a far larger one, so that a wide face does not repeat and a far one is not bare.
  vec4 other = texture(textures, vec3(mix(place, place * 0.083, flags.y), layers.y));
  texel.rgb = mix(texel.rgb, other.rgb, flags.x * colour.a) * mix(1.0, 0.2 + other.g, flags.y);
#ifdef MASKED
  if (texel.a < 0.45) discard;
#endif
  vec3 shade = texel.rgb * colour.rgb * textureLod(lightmap, vec3(lightAt, 0.0), 0.0).rgb * 2.0;
  float fog = fogRange.z * clamp((length(sight) - fogRange.x) / (fogRange.y - fogRange.x), 0.0, 1.0);
  float opacity = blends ? texel.a * colour.a : 1.0;
  shade = brightness * mix(min(shade, 1.0), fogColour * (1.0 - flags.w), fog);
  gl_FragColor = vec4(shade * opacity, opacity * (1.0 - flags.w));
}
