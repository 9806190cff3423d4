import type { Vec3 } from "../../core/messages";
import { type Chunk, FLOATS } from "./pack";

/** Reorders `indices` into runs of at most `most` triangles that lie close together, so that each can be culled. */
export function split(vertices: Float32Array, indices: Uint32Array, most: number, start = 0): Chunk[] {
  const min: Vec3 = [Infinity, Infinity, Infinity];
  const max: Vec3 = [-Infinity, -Infinity, -Infinity];
  const coordinate = (index: number, axis: number) => vertices[FLOATS * (indices[index] ?? 0) + axis] ?? 0;
  for (const axis of [0, 1, 2] as const) {
    for (let index = 0; index < indices.length; index++) {
      min[axis] = Math.min(min[axis], coordinate(index, axis));
      max[axis] = Math.max(max[axis], coordinate(index, axis));
    }
  }
  const size = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  const count = indices.length / 3;
  if (count <= most) {
    const centre: Vec3 = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
    return [{ start, count: indices.length, ball: { centre, radius: Math.hypot(...size) / 2 } }];
  }
  const axis = size.indexOf(Math.max(...size));
  const places = Float32Array.from({ length: count }, (_, triangle) => coordinate(3 * triangle, axis));
  const median = places.toSorted()[count >> 1] ?? 0;
  // Each half keeps its order, in which neighbours share vertices and decals follow what they lie on.
  const before = indices.slice();
  let ties = (count >> 1) - places.filter((place) => place < median).length;
  let [low, high] = [0, 3 * (count >> 1)];
  places.forEach((place, triangle) => {
    const isLow = place < median || (place === median && ties-- > 0);
    for (let corner = 0; corner < 3; corner++)
      indices[isLow ? low++ : high++] = before[3 * triangle + corner] ?? 0;
  });
  return [
    ...split(vertices, indices.subarray(0, low), most, start),
    ...split(vertices, indices.subarray(low), most, start + low),
  ];
}
