out vec3 way;

// One triangle that covers the screen, behind everything.
void main() {
  way = transpose(mat3(viewMatrix)) * vec3(position.x / projectionMatrix[0][0], position.y / projectionMatrix[1][1], -1.0);
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
