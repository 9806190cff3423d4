// As `Kind` in `src/scenery/mod.rs`.
const int WALL = 0, FLOOR = 1, RAMP = 2, LADDER = 3, GLASS = 4, WATER = 5, ZONE = 6, BOOSTER = 7, PORTAL = 8, PIT = 9;
const vec3 LIGHT = normalize(vec3(0.45, 0.30, 0.84));

uniform float seconds;
uniform float brightness;
// Of a solid that is drawn over a textured map.
uniform float cover;

in vec3 place;
in vec2 at;
in vec3 corner;
in vec4 colour;
flat in vec3 heading;
flat in int kind;
flat in int isOpen;

// Lines about a pixel wide, which fade before they crowd.
float grid(vec2 at, vec2 pixel, float spacing) {
  vec2 width = pixel / spacing;
  vec2 line = 1.0 - smoothstep(0.3 * width, 1.3 * width, abs(fract(at / spacing + 0.5) - 0.5) - 0.25 / spacing);
  line *= 1.0 - smoothstep(0.04, 0.25, width);
  return max(line.x, line.y);
}

float checker(vec2 at, vec2 pixel, float size) {
  vec2 side = clamp((abs(fract(at / size * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 * size / pixel, -1.0, 1.0);
  side *= 1.0 - smoothstep(0.2, 0.8, pixel / size);
  return side.x * side.y;
}

void main() {
  vec3 sight = place - cameraPosition;
  float range = length(sight);
  vec3 normal = gl_FrontFacing ? heading : -heading;
  vec2 pixel = max(fwidth(at), 1e-4);
  vec3 inside = corner / max(fwidth(corner), 1e-7);
  float edge = 1.0 - smoothstep(0.7, 2.0, min(inside.x, min(inside.y, inside.z)));
  edge /= 1.0 + range / 7000.0;
  vec3 shade = colour.rgb;
  float opacity = colour.a;

  if (kind <= RAMP) {
    float lit = dot(normal, LIGHT);
    shade *= mix(vec3(0.60, 0.64, 0.80), vec3(1.04, 1.0, 0.96), smoothstep(-0.6, 1.0, kind == RAMP ? 0.6 + 0.4 * lit : lit));
    // What lies below the eyes is darker, which gives large faces depth.
    shade *= 1.0 + (kind == WALL ? 0.3 : 0.16) * sight.z / (abs(sight.z) + (kind == RAMP ? 160.0 : 900.0));
    float fine = grid(at, pixel, kind == WALL ? 128.0 : 64.0) / (1.0 + range / 1500.0), coarse = grid(at, pixel, 512.0);
    shade *= 1.0 + 0.04 * checker(at, pixel, kind == WALL ? 512.0 : 64.0);
    if (kind == WALL) fine += 0.5 * grid(at, pixel, 32.0) * (1.0 - smoothstep(100.0, 600.0, range));
    if (kind == FLOOR && colour.g > 0.3) {
      shade *= 1.0 - 0.16 * fine - 0.1 * coarse;
      shade = mix(shade, vec3(1.0), 0.8 * edge);
    } else {
      vec3 glow = mix(colour.rgb, vec3(0.85, 0.95, 1.0), kind == RAMP ? 0.75 : 0.45);
      shade = mix(shade, glow, max((kind == RAMP ? 0.5 : 0.14) * fine + 0.16 * coarse, edge));
    }
    opacity = max(cover, edge);
    if (kind == RAMP) shade += 0.22 * air(reflect(sight / range, normal)) * pow(1.0 - abs(dot(normal, sight / range)), 4.0);
  } else if (kind == LADDER) {
    float along = abs(normal.z) > 0.69 ? at.x : at.y;
    float rung = mix(smoothstep(0.26, 0.32, abs(fract(along / 12.0) - 0.5)), 0.45, smoothstep(2.0, 6.0, pixel.y));
    shade *= mix(0.3, 1.0, max(rung, edge));
  } else if (kind == WATER) {
    float wave = sin(place.x * 0.05 + seconds * 1.3 + 1.5 * sin(place.y * 0.04 + seconds)) * sin(place.y * 0.06 - seconds);
    shade += 0.09 * wave / (1.0 + pixel.x / 8.0) + 0.3 * pow(1.0 - abs(sight.z / range), 4.0);
  } else {
    if (kind == BOOSTER) opacity *= 0.25 + 0.75 * pow(fract(dot(place, heading) / 96.0 - seconds * 1.5), 3.0);
    if (kind == PORTAL) opacity *= 0.8 + 0.2 * sin(place.z * 0.03 - seconds * 2.5);
    if (kind == ZONE || kind == PIT) opacity *= (opacity > 0.06 ? opacity / 0.3 : 1.0) * (abs(normal.z) > 0.9 && opacity > 0.06 ? 0.3 : 1.0);
    // So that a volume does not flash across the view as the player passes into it.
    opacity = max(opacity * smoothstep(8.0, 96.0, range), edge * (colour.a > 0.04 && colour.a < 0.06 ? 0.3 : 0.9));
    shade = mix(shade, vec3(1.0), 0.3 * edge);
  }

  if (isOpen == 1 && edge < 0.3) discard;
  float fog = 1.0 - exp(-range / (kind == RAMP ? 30000.0 : 15000.0));
  gl_FragColor = vec4(brightness * mix(shade, air(sight / range), fog) + dither(), opacity);
}
