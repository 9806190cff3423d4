import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  DoubleSide,
  FloatType,
  FrontSide,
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
import type { Uniforms } from "./look/meshes";
import placement from "./placement.glsl?raw";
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

/** A bit for each `Kind` of `src/scenery/mod.rs`. */
const KINDS = { all: -1, ramps: 1 << 2, zones: 1 << 6, triggers: 0b111 << 7 };

class Batch extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly kinds = { value: KINDS.all };

  /** `behind` pushes it back or draws it forward, since volumes and the debug view's lines often lie exactly on a surface. */
  constructor(uniforms: Uniforms, cover: number, behind = -1) {
    super(new BufferGeometry());
    this.material = new ShaderMaterial({
      vertexShader: placement + surfaceVertex,
      fragmentShader: air + surfaceFragment,
      uniforms: { ...uniforms, kinds: this.kinds, cover: { value: cover } },
      side: DoubleSide,
      forceSinglePass: true,
      transparent: cover < 1,
      depthWrite: cover === 1,
      polygonOffset: true,
      polygonOffsetFactor: behind,
      polygonOffsetUnits: 2 * behind,
    });
    this.frustumCulled = false;
  }

  show(kinds: number): void {
    this.kinds.value = kinds;
    this.visible = kinds !== 0;
  }

  load([positions, looks]: Bytes[]): void {
    if (!positions || !looks) return;
    const buffer = new InterleavedBuffer(looks, 12);
    this.geometry.dispose();
    this.geometry = positionsOf(positions)
      .setAttribute("direction", new InterleavedBufferAttribute(buffer, 4, 0, true))
      .setAttribute("paint", new InterleavedBufferAttribute(buffer, 4, 4, true))
      .setAttribute("facts", new InterleavedBufferAttribute(buffer, 4, 8));
  }
}

/** The plain look of a map, parts of which are also drawn over its textures. */
export class Scenery extends Group {
  readonly uniforms = {
    seconds: { value: 0 },
    brightness: { value: 1 },
    open: { value: new Int32Array(17) },
    poses: poseTexture(1),
  };
  private readonly sky = sky();
  private readonly solids = new Batch(this.uniforms, 1, 1);
  private readonly ramps = new Batch(this.uniforms, 0.5);
  private readonly clips = new Batch(this.uniforms, 0, 4);
  private readonly volumes = new Batch(this.uniforms, 0);
  private readonly zones = new Batch(this.uniforms, 0);
  private hasClips = false;

  constructor() {
    super();
    this.clips.material.side = FrontSide;
    this.add(this.sky, this.solids, this.ramps, this.clips, this.volumes, this.zones);
  }

  /** Takes the positions and the looks of each batch in turn. */
  load(poses: number, parts: Bytes[]): void {
    this.uniforms.poses.value.dispose();
    Object.assign(this.uniforms.poses, poseTexture(poses));
    [this.solids, this.volumes, this.zones].forEach((batch, index) => batch.load(parts.slice(2 * index)));
    this.ramps.geometry = this.solids.geometry;
    this.hasClips = false;
  }

  /** Shows what the settings ask for. */
  choose(core: Core, isTextured: boolean): void {
    const triggers = !isTextured || settings.triggers ? KINDS.triggers : 0;
    this.sky.visible = this.solids.visible = !isTextured;
    this.ramps.show(isTextured && settings.ramps ? KINDS.ramps : 0);
    this.volumes.show(isTextured ? triggers : KINDS.all);
    this.zones.show(settings.zones ? KINDS.zones | triggers : isTextured ? triggers : 0);
    this.clips.visible = settings.clips;
    if (settings.clips && !this.hasClips) this.clips.load(core.ask("clips", {}).slice(1) as Bytes[]);
    this.hasClips ||= settings.clips;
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
    // An iterator would be allocated in each frame.
    for (let at = 0; at < open.length; at++) {
      const owner = open[at] ?? 0;
      bits[owner >> 4] = (bits[owner >> 4] ?? 0) | (1 << (owner & 15));
    }
    // So that the debug view's lines stand out.
    this.uniforms.brightness.value = settings.debug ? 0.45 : 1;
  }
}
