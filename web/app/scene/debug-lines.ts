import {
  BufferGeometry,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LineBasicMaterial,
  LineSegments,
} from "three";
import type { Bytes } from "../core/abi";
import { settings } from "../settings";
import { positionsOf } from "./scenery";

/** The collision triangles, and over them the marks of the movement code and the zone editor. */
export class DebugLines extends Group {
  private readonly triangles = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: 0xff70d0, transparent: true, opacity: 0.45 }),
  );
  private readonly marks = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true }),
  );
  /** The triangles are fetched only once someone wants them. */
  isStale = true;

  constructor() {
    super();
    this.triangles.frustumCulled = this.marks.frustumCulled = false;
    this.add(this.triangles, this.marks);
  }

  load(edges: Bytes): void {
    this.triangles.geometry.dispose();
    this.triangles.geometry = positionsOf(edges);
    this.isStale = false;
  }

  update(lines: Bytes): void {
    this.triangles.visible = settings.debug;
    const buffer = new InterleavedBuffer(new Float32Array(lines.buffer), 6);
    this.marks.geometry.dispose();
    this.marks.geometry = new BufferGeometry()
      .setAttribute("position", new InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute("color", new InterleavedBufferAttribute(buffer, 3, 3));
  }
}
