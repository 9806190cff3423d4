import { MathUtils, PerspectiveCamera, Scene, type Vector3, WebGLRenderer } from "three";
import type { Core } from "../core/core";
import type { Frame } from "../core/frame";
import { settings } from "../settings";
import { DebugLines } from "./debug-lines";
import { Avatars } from "./avatars";
import { DynamicResolution } from "./dynamic-resolution";
import { GhostLine } from "./ghost-line";
import { Look } from "./look/look";
import { Scenery } from "./scenery";

const { degToRad, radToDeg } = MathUtils;

/** Draws the world. Z is up, as in the maps. */
export class View {
  private readonly renderer = new WebGLRenderer({ antialias: true, powerPreference: "high-performance" });
  private readonly camera = new PerspectiveCamera(90, 1, 4, 200_000);
  private readonly scenery = new Scenery();
  private readonly look: Look;
  private readonly avatars = new Avatars();
  private readonly line = new GhostLine();
  private readonly debug = new DebugLines();
  private readonly scene = new Scene().add(this.scenery, this.avatars, this.line, this.debug);
  private readonly dynamicResolution = new DynamicResolution();
  /** In CSS pixels. Asking the window can cost a layout. */
  private width = innerWidth;
  private height = innerHeight;
  readonly canvas = this.renderer.domElement;

  constructor(
    private readonly core: Core,
    warn: (text: string) => void,
  ) {
    this.look = new Look(this.renderer, this.camera, this.scenery.uniforms, warn);
    this.scene.add(this.look);
    addEventListener("resize", () => ([this.width, this.height] = [innerWidth, innerHeight]));
    this.camera.rotation.order = "ZXY";
    this.aim({ eyes: [0, 0, 0], yaw: 55, pitch: -12, roll: 0 });
    // Or the first sight of a ghost or a player would cost a frame.
    this.renderer.compile(this.scene, this.camera);
  }

  loadMap(name: string, hash: string): void {
    this.look.setMap(name, hash);
    const [poses, ...parts] = this.core.ask("scenery", {});
    this.scenery.load(poses ?? 1, parts);
    this.debug.isStale = true;
  }

  /** Gives what it drew. Between maps, the last view stands. */
  draw(now: number): Frame | null {
    const frame = this.core.frame(now, settings.others);
    this.avatars.visible = frame !== null;
    this.debug.visible = frame !== null && (settings.debug || frame.zoneEditor !== null);
    if (frame) {
      this.aim(frame);
      this.scenery.update(now / 1000, frame.open);
      this.scenery.move(this.core);
      this.avatars.update(frame);
      this.line.update(frame);
    }
    this.look.advance(frame !== null);
    this.scenery.choose(this.core, this.look.visible);
    if (this.debug.visible) this.drawLines(now);
    this.fit(devicePixelRatio * this.dynamicResolution.next(now, settings.resolution / 100));
    this.renderer.render(this.scene, this.camera);
    return frame;
  }

  private drawLines(now: number): void {
    const edges = settings.debug && this.debug.isStale ? this.core.ask("wireframe", {})[1] : undefined;
    if (edges) this.debug.load(edges);
    const [, lines] = this.core.ask("lines", { now, debug: settings.debug });
    if (lines) this.debug.update(lines);
  }

  /** Moves a point of the world to its place in CSS pixels. Gives whether it is in view. */
  project(point: Vector3): boolean {
    const { x, y, z } = point.project(this.camera);
    point.set(((1 + x) * this.width) / 2, ((1 - y) * this.height) / 2, 0);
    return Math.abs(x) < 1 && Math.abs(y) < 1 && Math.abs(z) < 1;
  }

  private aim({ eyes, yaw, pitch, roll }: Pick<Frame, "eyes" | "yaw" | "pitch" | "roll">): void {
    this.camera.position.fromArray(eyes);
    this.camera.rotation.set(degToRad(90 - pitch), 0, degToRad(yaw - 90));
    this.camera.rotateZ(degToRad(roll));
  }

  private fit(scale: number): void {
    const width = Math.ceil(this.width * scale);
    const height = Math.ceil(this.height * scale);
    if (this.canvas.width !== width || this.canvas.height !== height)
      this.renderer.setSize(width, height, false);
    // As in Counter-Strike, the setting is the width of a 4:3 view, and a wider screen sees more.
    this.camera.fov = 2 * radToDeg(Math.atan(0.75 * Math.tan(degToRad(settings.fov) / 2)));
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }
}
