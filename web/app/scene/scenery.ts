import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  FloatType,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LessEqualDepth,
  Mesh,
  RGBAFormat,
  ShaderMaterial,
} from "three";
import type { Bytes } from "../core/abi";
import type { Core } from "../core/core";
import { settings } from "../settings";
import skyFragment from "./sky.frag?raw";
import air from "./sky.glsl?raw";
import skyVertex from "./sky.vert?raw";
import surfaceFragment from "./surface.frag?raw";
import surfaceVertex from "./surface.vert?raw";

export function positionsOf(bytes: Bytes): BufferGeometry {
  return new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(new Float32Array(bytes.buffer), 3),
  );
}

function sky(): Mesh {
  const cover = new Uint8Array(new Float32Array([-1, -1, 0, 3, -1, 0, -1, 3, 0]).buffer);
  const material = new ShaderMaterial({
    vertexShader: skyVertex,
    fragmentShader: air + skyFragment,
    depthFunc: LessEqualDepth,
    depthWrite: false,
  });
  return Object.assign(new Mesh(positionsOf(cover), material), { frustumCulled: false, renderOrder: 1 });
}

/** A row of three texels for each pose, of which the first leaves all where it is. */
function poseTexture(count: number) {
  const rows = new Float32Array(12 * count);
  rows[0] = rows[5] = rows[10] = 1;
  return {
    rows,
    value: Object.assign(new DataTexture(rows, 3, count, RGBAFormat, FloatType), { needsUpdate: true }),
  };
}

/** The sky, and the map in three batches. */
export class Scenery extends Group {
  private readonly uniforms = {
    seconds: { value: 0 },
    brightness: { value: 1 },
    open: { value: new Int32Array(17) },
    poses: poseTexture(1),
  };
  private readonly zones = this.batch(true);
  private readonly batches = [this.batch(false), this.batch(true), this.zones];

  constructor() {
    super();
    this.add(sky(), ...this.batches);
  }

  private batch(transparent: boolean): Mesh {
    const material = new ShaderMaterial({
      vertexShader: surfaceVertex,
      fragmentShader: air + surfaceFragment,
      uniforms: this.uniforms,
      side: DoubleSide,
      forceSinglePass: true,
      transparent,
      depthWrite: !transparent,
      // Volumes and the debug view's lines often lie exactly on a surface.
      polygonOffset: !transparent,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 2,
    });
    return Object.assign(new Mesh(new BufferGeometry(), material), { frustumCulled: false });
  }

  /** Takes the positions and the looks of each batch in turn. */
  load(poses: number, parts: Bytes[]): void {
    this.uniforms.poses.value.dispose();
    Object.assign(this.uniforms.poses, poseTexture(poses));
    this.batches.forEach((batch, index) => {
      const [positions, looks] = parts.slice(2 * index);
      if (!positions || !looks) return;
      const buffer = new InterleavedBuffer(looks, 12);
      batch.geometry.dispose();
      batch.geometry = positionsOf(positions)
        .setAttribute("direction", new InterleavedBufferAttribute(buffer, 4, 0, true))
        .setAttribute("paint", new InterleavedBufferAttribute(buffer, 4, 4, true))
        .setAttribute("facts", new InterleavedBufferAttribute(buffer, 4, 8));
    });
  }

  /** Puts the moving brushes where the last frame has them. */
  move(core: Core): void {
    const { rows, value } = this.uniforms.poses;
    if (value.image.height === 1) return;
    rows.set(core.brushPoses(value.image.height));
    value.needsUpdate = true;
  }

  update(seconds: number, open: number[]): void {
    this.uniforms.seconds.value = seconds % 3600;
    const bits = this.uniforms.open.value.fill(0);
    for (const owner of open) bits[owner >> 4] = (bits[owner >> 4] ?? 0) | (1 << (owner & 15));
    this.zones.visible = settings.zones;
    // So that the debug view's lines stand out.
    this.uniforms.brightness.value = settings.debug ? 0.45 : 1;
  }
}
