import {
  CapsuleGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  InstancedMesh,
  MathUtils,
  MeshLambertMaterial,
  Object3D,
  SphereGeometry,
  SRGBColorSpace,
} from "three";
import type { BufferGeometry, Material } from "three";
import type { Avatar, Frame } from "../core/messages";

/** The nearest are drawn. */
const MAX_FIGURES = 256;
const HEIGHT = 72;
const GOLDEN_TURN = 0.618;

function part(geometry: BufferGeometry, color: number, count = MAX_FIGURES): InstancedMesh {
  return Object.assign(new InstancedMesh(geometry, new MeshLambertMaterial({ color }), count), {
    frustumCulled: false,
  });
}

/** So that whoever is just ahead does not hide the ramp. */
function fadeNearby(material: Material): void {
  material.transparent = true;
  material.onBeforeCompile = (shader) => {
    const fade = "gl_FragColor.a = smoothstep(40.0, 200.0, length(vViewPosition));";
    shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, `\n${fade}\n}`);
  };
}

/** The other players, and the player's own hands on a ledge. */
export class Avatars extends Group {
  private readonly body = part(
    new CapsuleGeometry(12, 26, 4, 12)
      .rotateX(Math.PI / 2)
      .scale(0.8, 1.1, 1)
      .translate(0, 0, 26),
    0xffffff,
  );
  private readonly head = part(new SphereGeometry(10, 14, 10).translate(0, 0, 62), 0xf0f4ff);
  private readonly visor = part(
    new SphereGeometry(7, 12, 8).scale(0.9, 1.15, 0.62).translate(5, 0, 63),
    0x101830,
  );
  private readonly hands = part(new SphereGeometry(3, 12, 8).scale(1.4, 1, 0.55), 0xf0f4ff, 2);
  private readonly arms = part(
    new CapsuleGeometry(2.2, 26, 4, 10)
      .rotateZ(Math.PI / 2)
      .translate(-16, 0, 0)
      .rotateY(0.12),
    0x30408c,
    2,
  );
  private readonly pose = new Object3D();
  private readonly colour = new Color();

  constructor() {
    super();
    const [fill, sun] = [new HemisphereLight(0xffffff, 0x9098d0, 2.6), new DirectionalLight(0xffe8d0, 1.5)];
    fill.position.set(0, 0, 1);
    sun.position.set(0.45, 0.3, 0.84);
    for (const mesh of [this.body, this.head, this.visor]) fadeNearby(mesh.material as Material);
    this.body.setColorAt(0, this.colour);
    this.add(fill, sun, this.body, this.head, this.visor, this.hands, this.arms);
  }

  update({ others, hands, yaw }: Frame): void {
    const shown = others.slice(0, MAX_FIGURES);
    for (const mesh of [this.body, this.head, this.visor]) this.place(mesh, shown);
    const grips = hands?.map((feet) => ({ feet, yaw, height: HEIGHT })) ?? [];
    for (const mesh of [this.hands, this.arms]) this.place(mesh, grips);
    shown.forEach(({ slot, bot }, index) => {
      this.body.setColorAt(
        index,
        this.colour.setHSL((0.05 + slot * GOLDEN_TURN) % 1, bot ? 0.8 : 1, 0.66, SRGBColorSpace),
      );
    });
    if (this.body.instanceColor) this.body.instanceColor.needsUpdate = true;
  }

  private place(mesh: InstancedMesh, avatars: Pick<Avatar, "feet" | "yaw" | "height">[]): void {
    avatars.forEach(({ feet, yaw, height }, index) => {
      this.pose.position.set(...feet);
      this.pose.rotation.z = MathUtils.degToRad(yaw);
      this.pose.scale.z = height / HEIGHT;
      this.pose.updateMatrix();
      mesh.setMatrixAt(index, this.pose.matrix);
    });
    mesh.count = avatars.length;
    mesh.instanceMatrix.needsUpdate = true;
  }
}
