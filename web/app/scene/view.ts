import { MathUtils, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Core } from "../core/core";
import type { Frame, Vec3 } from "../core/messages";
import { settings } from "../settings";
import { DebugLines } from "./debug-lines";
import { Avatars } from "./avatars";
import { DynamicResolution } from "./dynamic-resolution";
import { Scenery } from "./scenery";

const { degToRad, radToDeg } = MathUtils;

/** Draws the world. Z is up, as in the maps. */
export class View {
  private readonly renderer = new WebGLRenderer({ antialias: true, powerPreference: "high-performance" });
  private readonly camera = new PerspectiveCamera(90, 1, 4, 200_000);
  private readonly scenery = new Scenery();
  private readonly avatars = new Avatars();
  private readonly debug = new DebugLines();
  private readonly scene = new Scene().add(this.scenery, this.avatars, this.debug);
  private readonly dynamicResolution = new DynamicResolution();
  readonly canvas = this.renderer.domElement;

  constructor(private readonly core: Core) {
    this.camera.rotation.order = "ZXY";
    this.aim({ eyes: [0, 0, 0], yaw: 55, pitch: -12, roll: 0 });
  }

  loadMap(): void {
    const [poses, ...parts] = this.core.ask("scenery", {});
    this.scenery.load(poses ?? 1, parts);
    this.debug.isStale = true;
  }

  /** Gives what it drew. Between maps, the last view stands. */
  draw(now: number): Frame | null {
    const [frame, lines] = this.core.ask("frame", { now, others: settings.others, debug: settings.debug });
    this.avatars.visible = frame !== null;
    this.debug.visible = frame !== null && (settings.debug || frame.zone_editor !== null);
    if (frame) {
      this.aim(frame);
      this.scenery.update(now / 1000, frame.open);
      this.scenery.move(this.core);
      this.avatars.update(frame);
    }
    if (this.debug.visible && lines) {
      const edges = settings.debug && this.debug.isStale ? this.core.ask("wireframe", {})[1] : undefined;
      if (edges) this.debug.load(edges);
      this.debug.update(lines);
    }
    this.fit(devicePixelRatio * this.dynamicResolution.next(now, settings.resolution / 100));
    this.renderer.render(this.scene, this.camera);
    return frame;
  }

  /** In CSS pixels, unless the point is out of view. */
  project(point: Vec3): [number, number] | undefined {
    const { x, y, z } = new Vector3(...point).project(this.camera);
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1
      ? [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2]
      : undefined;
  }

  private aim({ eyes, yaw, pitch, roll }: Pick<Frame, "eyes" | "yaw" | "pitch" | "roll">): void {
    this.camera.position.set(...eyes);
    this.camera.rotation.set(degToRad(90 - pitch), 0, degToRad(yaw - 90));
    this.camera.rotateZ(degToRad(roll));
  }

  private fit(scale: number): void {
    const [width, height] = [Math.ceil(innerWidth * scale), Math.ceil(innerHeight * scale)];
    if (this.canvas.width !== width || this.canvas.height !== height)
      this.renderer.setSize(width, height, false);
    // As in Counter-Strike, the setting is the width of a 4:3 view, and a wider screen sees more.
    this.camera.fov = 2 * radToDeg(Math.atan(0.75 * Math.tan(degToRad(settings.fov) / 2)));
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }
}
