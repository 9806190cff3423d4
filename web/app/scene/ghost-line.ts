import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Sphere,
} from "three";
import type { Frame } from "../core/frame";
import { LINE_POINTS, LINE_START, Slot } from "../core/generated";

const vertexShader = `
in float strength;
out float opacity;
void main() {
  opacity = strength;
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * (position - cameraPosition), 1.0);
}`;
const fragmentShader = `
in float opacity;
void main() {
  gl_FragColor = vec4(1.0, 0.85, 0.42, 0.9 * opacity);
}`;

/** The way that a stored run goes next, as a ribbon whose corners the core places. */
export class GhostLine extends Mesh {
  private readonly corners = new InterleavedBuffer(new Float32Array(8 * LINE_POINTS), 4).setUsage(
    DynamicDrawUsage,
  );

  constructor() {
    const looks = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    super(new BufferGeometry(), new ShaderMaterial({ vertexShader, fragmentShader, ...looks }));
    const quad = (_: unknown, point: number) => [0, 1, 2, 2, 1, 3].map((corner) => 2 * point + corner);
    this.geometry
      .setIndex(Array.from({ length: LINE_POINTS - 1 }, quad).flat())
      .setAttribute("position", new InterleavedBufferAttribute(this.corners, 3, 0))
      .setAttribute("strength", new InterleavedBufferAttribute(this.corners, 1, 3));
    this.geometry.boundingSphere = new Sphere();
    this.frustumCulled = this.visible = false;
  }

  update(frame: Frame): void {
    const points = frame.count(Slot.LinePoints);
    const { array } = this.corners;
    for (let at = 0; at < 8 * points; at++) array[at] = frame.floats[LINE_START + at] ?? 0;
    this.geometry.setDrawRange(0, 6 * Math.max(points - 1, 0));
    this.corners.needsUpdate = this.visible = points > 1;
  }
}
