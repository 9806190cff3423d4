import {
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
  Sphere,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Frame } from "../core/frame";
import { AVATARS_START, HANDS_START, READOUT_LENGTH, Slot } from "../core/generated";
import fragmentShader from "./avatar.frag?raw";
import vertexShader from "./avatar.vert?raw";

/** Red, green, blue, and how much of the player's own colour replaces them. */
const PAINTS = {
  own: [0, 0, 0, 255],
  pale: [240, 244, 255, 0],
  dark: [16, 24, 48, 0],
  sleeve: [48, 64, 140, 0],
};

function painted(geometry: BufferGeometry, paint: number[]): BufferGeometry {
  const bytes = new Uint8Array(4 * geometry.getAttribute("position").count).map(
    (_, at) => paint[at % 4] ?? 0,
  );
  return geometry.deleteAttribute("uv").setAttribute("paint", new BufferAttribute(bytes, 4, true));
}

/** One model, drawn in one call for each of the readout's rows from `start` to `end`. */
class Copies extends Mesh<InstancedBufferGeometry> {
  private readonly rows: InstancedInterleavedBuffer;

  constructor(
    parts: BufferGeometry[],
    height: number,
    fade: Vector2,
    private readonly start: number,
    end: number,
  ) {
    const uniforms = { height: { value: height }, fade: { value: fade } };
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({ vertexShader, fragmentShader, uniforms, transparent: true }),
    );
    const { index, attributes } = mergeGeometries(parts);
    this.rows = new InstancedInterleavedBuffer(new Float32Array(end - start), 8).setUsage(DynamicDrawUsage);
    Object.assign(this.geometry, { index, attributes, boundingSphere: new Sphere() })
      .setAttribute("stand", new InterleavedBufferAttribute(this.rows, 4, 0))
      .setAttribute("facts", new InterleavedBufferAttribute(this.rows, 4, 4));
    this.frustumCulled = false;
  }

  place(floats: Float32Array, count: number): void {
    const { array } = this.rows;
    for (let at = 0; at < 8 * count; at++) array[at] = floats[this.start + at] ?? 0;
    this.geometry.instanceCount = count;
    this.rows.needsUpdate = this.visible = count > 0;
  }
}

/** The other players and the ghost, and the player's own hands on a ledge. */
export class Avatars extends Group {
  private readonly figures = new Copies(
    [
      painted(
        new CapsuleGeometry(12, 26, 4, 12)
          .rotateX(Math.PI / 2)
          .scale(0.8, 1.1, 1)
          .translate(0, 0, 26),
        PAINTS.own,
      ),
      painted(new SphereGeometry(10, 14, 10).translate(0, 0, 62), PAINTS.pale),
      painted(new SphereGeometry(7, 12, 8).scale(0.9, 1.15, 0.62).translate(5, 0, 63), PAINTS.dark),
    ],
    72,
    new Vector2(40, 200),
    AVATARS_START,
    READOUT_LENGTH,
  );
  private readonly hands = new Copies(
    [
      painted(new SphereGeometry(3, 12, 8).scale(1.4, 1, 0.55), PAINTS.pale),
      painted(
        new CapsuleGeometry(2.2, 26, 4, 10)
          .rotateZ(Math.PI / 2)
          .translate(-16, 0, 0)
          .rotateY(0.12),
        PAINTS.sleeve,
      ),
    ],
    0,
    new Vector2(0, 1),
    HANDS_START,
    AVATARS_START,
  );

  constructor() {
    super();
    this.add(this.figures, this.hands);
  }

  update(frame: Frame): void {
    this.figures.place(frame.floats, frame.count(Slot.Avatars));
    this.hands.place(frame.floats, frame.count(Slot.Hands));
  }
}
