// Outside the view. A triangle with its corners there is not drawn.
const vec4 HIDDEN = vec4(2.0, 2.0, 2.0, 1.0);

// A bit for each owner whose solids the player passes through.
uniform int open[17];
// The three rows of each pose.
uniform highp sampler2D poses;

mat3x4 poseOf(int row) {
  return mat3x4(texelFetch(poses, ivec2(0, row), 0), texelFetch(poses, ivec2(1, row), 0), texelFetch(poses, ivec2(2, row), 0));
}

bool isPassable(int owner) {
  int number = min(owner, 271);
  return ((open[number >> 4] >> (number & 15)) & 1) == 1;
}
