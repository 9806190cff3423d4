// A direction, and the low byte of the pose.
in vec4 direction;
in vec4 paint;
// Kind, edges under the high byte of the pose, and the two bytes of the owner.
in vec4 facts;
// A bit for each kind that is drawn.
uniform int kinds;

out vec3 place;
// On the surface, so that its lines move with it.
out vec2 at;
out vec3 corner;
out vec4 colour;
flat out vec3 heading;
flat out int kind;
flat out int isOpen;

void main() {
  int edges = int(facts.y);
  // Barycentric, but held far from zero for a side that is no edge.
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2))) + 1e3 * vec3(equal(ivec3(edges) & ivec3(1, 2, 4), ivec3(0)));
  int row = int(direction.w * 255.0 + 0.5) + 256 * (edges >> 3);
  mat3x4 pose = poseOf(row);
  vec3 facing = normalize(direction.xyz * 2.0 - 1.0);
  place = vec4(position, 1.0) * pose;
  // Floors are ruled from above. Ramps and walls have level lines, and lines across the way along them.
  at = abs(facing.z) > 0.69 ? position.xy : vec2(abs(facing.x) > abs(facing.y) ? position.y : position.x, position.z);
  colour = paint;
  heading = vec4(facing, 0.0) * pose;
  kind = int(facts.x);
  isOpen = int(isPassable(int(facts.z + 256.0 * facts.w)));
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * (place - cameraPosition), 1.0);
  if (((kinds >> kind) & 1) == 0) gl_Position = HIDDEN;
}
