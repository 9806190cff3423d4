import {
  type BufferGeometry,
  type Camera,
  ExternalTexture,
  Group,
  type Mesh,
  type ShaderMaterial,
  type WebGLRenderer,
} from "three";
import { inRoom } from "../../net/room";
import { settings } from "../../settings";
import { depthEraser, meshesOf, type Uniforms } from "./meshes";
import type { Pack } from "./pack";
import { upload } from "./upload";

const TEXELS_PER_FRAME = 1 << 20;

/** The map as its author made it. It arrives behind the game, and shows once it is whole. */
export class Look extends Group {
  private address?: string;
  private state: "unasked" | "loading" | "ready" = "unasked";
  private worker?: Worker;
  private steps?: Generator<number, void>;
  private textures: ExternalTexture[] = [];
  private meshes: Mesh<BufferGeometry, ShaderMaterial>[] = [];

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly camera: Camera,
    private readonly shared: Uniforms,
    private readonly warn: (text: string) => void,
  ) {
    super();
    this.matrixAutoUpdate = false;
    renderer.domElement.addEventListener("webglcontextrestored", () => this.unload());
  }

  /** `hash` shows a server with a password that the player has joined. */
  setMap(map: string, hash: string): void {
    this.address = map && new URL(inRoom("appearance", { map, hash }), location.href).href;
    this.unload();
  }

  /** Call it before each frame. It fetches nothing until play has begun, so as not to delay that. */
  advance(isPlaying: boolean): void {
    if (this.state === "unasked" && isPlaying && this.address && settings.textures) this.fetch(this.address);
    for (let texels = 0; this.steps && texels < TEXELS_PER_FRAME;) {
      const step = this.steps.next();
      if (step.done) this.steps = undefined;
      else texels += step.value;
    }
    this.visible = this.state === "ready" && settings.textures;
  }

  private fetch(address: string): void {
    this.state = "loading";
    const worker = (this.worker = new Worker(new URL("./unpacker.ts", import.meta.url)));
    const receive = (result: Pack | string) => {
      worker.terminate();
      if (typeof result === "string") this.warn(`This map's textures did not load: ${result.trim()}`);
      else this.steps = this.prepare(result);
    };
    worker.onmessage = ({ data }: MessageEvent<Pack | string>) => receive(data);
    // Its own script did not load.
    worker.onerror = () => receive("reload the page to try again.");
    worker.postMessage(address);
  }

  /** Yields what each step cost, in texels. */
  private *prepare(pack: Pack): Generator<number, void> {
    for (const array of pack.arrays) {
      const texture = new ExternalTexture(this.renderer.getContext().createTexture());
      yield* upload(this.renderer, array, texture, this.textures.push(texture) > 1);
    }
    this.meshes = pack.batches.flatMap((batch) => meshesOf(batch, pack, this.textures, this.shared));
    const first = this.meshes[0];
    if (first && pack.batches.some(({ layer }) => layer === "backdrop"))
      this.meshes.push(depthEraser(first.material));
    this.add(...this.meshes);
    yield* this.settle();
    this.state = "ready";
    this.renderer.domElement.dataset.look = "ready";
  }

  /** Drawing before the programs are linked and the textures are in place would hold up the game's thread. */
  private *settle(): Generator<number, void> {
    const gl = this.renderer.getContext() as WebGL2RenderingContext;
    const linking = { isDone: !this.renderer.extensions.has("KHR_parallel_shader_compile") };
    if (linking.isDone) this.renderer.compile(this, this.camera);
    else void this.renderer.compileAsync(this, this.camera).then(() => (linking.isDone = true));
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    try {
      while (!linking.isDone || (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED))
        yield Infinity;
    } finally {
      gl.deleteSync(fence);
    }
  }

  private unload(): void {
    this.worker?.terminate();
    this.steps?.return();
    for (const { sourceTexture } of this.textures.splice(0))
      this.renderer.getContext().deleteTexture(sourceTexture);
    for (const { geometry, material } of this.meshes.splice(0)) {
      geometry.dispose();
      material.dispose();
    }
    this.clear();
    [this.state, this.steps] = ["unasked", undefined];
    delete this.renderer.domElement.dataset.look;
  }
}
