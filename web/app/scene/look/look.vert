// As `FLAGS` in `pack.ts`.
const int BLENDED = 256, PATTERN = 512, WATER = 1024, ADDITIVE = 2048;

in vec2 lightPlace;
in vec4 tint;
// The texture's layer, the second's under the flags, the pose and the switch.
in vec4 facts;
// How much nearer than it lies a layer is drawn. At 0, it goes with the eyes.
uniform float nearer;

out vec2 at;
// At the rim of a face, a sample outside it would read another face's light.
centroid out vec2 lightAt;
centroid out vec4 colour;
out vec3 sight;
flat out vec2 layers;
// Whether it is blended, a pattern, water and additive.
flat out vec4 flags;

void main() {
  int second = int(facts.y);
  at = uv;
  lightAt = lightPlace;
  colour = tint;
  layers = vec2(facts.x, second & 255);
  flags = vec4(notEqual(ivec4(second) & ivec4(BLENDED, PATTERN, WATER, ADDITIVE), ivec4(0)));
  sight = nearer == 0.0 ? position : vec4(position, 1.0) * poseOf(int(facts.z)) - cameraPosition;
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * sight * (nearer == 0.0 ? 1.0 : nearer), 1.0);
  if (isPassable(int(facts.w))) gl_Position = HIDDEN;
}
