// The feet and the yaw in degrees. Then the height, the slot, and the kind: a player, a bot or a ghost.
in vec4 stand;
in vec4 facts;
// Its last part is how much of the player's own colour replaces it.
in vec4 paint;
// The height that the model was made for, or 0 to leave it as it is.
uniform float height;

out vec3 colour;
out vec3 facing;
out vec3 offset;
flat out int isGhost;

void main() {
  float yaw = radians(stand.w);
  mat3 turn = mat3(cos(yaw), sin(yaw), 0.0, -sin(yaw), cos(yaw), 0.0, 0.0, 0.0, 1.0);
  offset = stand.xyz - cameraPosition + turn * (position * vec3(1.0, 1.0, height > 0.0 ? facts.x / height : 1.0));
  facing = turn * normal;
  // Steps of the golden ratio keep neighbouring slots' hues apart.
  vec3 hue = clamp(abs(mod(6.0 * fract(0.05 + 0.618 * facts.y) + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
  colour = mix(paint.rgb, 0.66 + (hue - 0.5) * (facts.z == 1.0 ? 0.54 : 0.68), paint.a);
  isGhost = int(facts.z == 2.0);
  if (isGhost == 1) colour = mix(paint.rgb, vec3(1.0, 0.85, 0.42), paint.a);
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * offset, 1.0);
}
