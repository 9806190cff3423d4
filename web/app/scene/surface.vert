in vec4 direction;
in vec4 paint;
// Kind, edges, and the two bytes of the owner.
in vec4 facts;
// A bit for each owner whose solids the player passes through.
uniform int open[17];

out vec3 place;
out vec3 corner;
out vec4 colour;
flat out vec3 heading;
flat out int kind;
flat out int isOpen;

void main() {
  int edges = int(facts.y);
  int owner = min(int(facts.z + 256.0 * facts.w), 271);
  // Barycentric, but held far from zero for a side that is no edge.
  corner = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2))) + 1e3 * vec3(equal(ivec3(edges) & ivec3(1, 2, 4), ivec3(0)));
  place = position;
  colour = paint;
  heading = normalize(direction.xyz * 2.0 - 1.0);
  kind = int(facts.x);
  isOpen = (open[owner >> 4] >> (owner & 15)) & 1;
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * (position - cameraPosition), 1.0);
}
