import {
  BufferAttribute,
  BufferGeometry,
  CustomBlending,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type IUniform,
  Mesh,
  NoBlending,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  Sphere,
  type Texture,
  Vector3,
} from "three";
import placement from "../placement.glsl?raw";
import fragmentShader from "./look.frag?raw";
import vertexShader from "./look.vert?raw";
import { type Batch, FLOATS, type Fog, type Pack, SHORTS } from "./pack";

/** The 3D skybox is 16 times as large as a map may be. */
const NEARER = { sky: 0, backdrop: 1 / 16, world: 1 };
const LAYER_ORDER = { sky: -30, backdrop: -20, world: -10 };
const PASS_ORDER = { hole: 0, opaque: 1, masked: 2, blended: 3 };
const NO_FOG: Fog = { colour: [0, 0, 0], range: [0, 1, 0] };

export type Uniforms = Record<string, IUniform>;

function material(
  { layer, pass, array }: Batch,
  pack: Pack,
  textures: Texture[],
  shared: Uniforms,
): ShaderMaterial {
  const fog = { sky: null, backdrop: pack.backdropFog, world: pack.fog }[layer] ?? NO_FOG;
  return new ShaderMaterial({
    vertexShader: placement + vertexShader,
    fragmentShader,
    defines: pass === "masked" ? { MASKED: true } : {},
    uniforms: {
      ...shared,
      textures: { value: textures[array] },
      lightmap: { value: textures[0] },
      nearer: { value: NEARER[layer] },
      blends: { value: pass === "blended" },
      fogColour: { value: new Vector3(...fog.colour) },
      fogRange: { value: new Vector3(...fog.range) },
    },
    // What is transparent is drawn after all else, which would be too late for the 3D skybox.
    transparent: pass === "blended" && layer === "world",
    blending: pass === "blended" ? CustomBlending : NoBlending,
    blendSrc: OneFactor,
    blendDst: OneMinusSrcAlphaFactor,
    colorWrite: pass !== "hole",
    depthWrite: pass !== "blended" && layer !== "sky",
    // Decals and vines often lie exactly on a surface.
    polygonOffset: pass === "masked" || pass === "blended",
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  });
}

/** One for each chunk of a batch. They share its buffers. */
export function meshesOf(
  batch: Batch,
  pack: Pack,
  textures: Texture[],
  shared: Uniforms,
): Mesh<BufferGeometry, ShaderMaterial>[] {
  const floats = new InterleavedBuffer(batch.floats, FLOATS);
  const shorts = new InterleavedBuffer(batch.shorts, SHORTS.count);
  const attributes = {
    position: new InterleavedBufferAttribute(floats, 3, 0),
    uv: new InterleavedBufferAttribute(floats, 2, 3),
    lightPlace: new InterleavedBufferAttribute(shorts, 2, 0, true),
    tint: new InterleavedBufferAttribute(shorts, 4, SHORTS.colour, true),
    facts: new InterleavedBufferAttribute(shorts, 4, SHORTS.facts),
  };
  const index = new BufferAttribute(batch.indices, 1);
  const shading = material(batch, pack, textures, shared);
  return batch.chunks.map(({ start, count, ball }) => {
    const geometry = Object.assign(new BufferGeometry(), { attributes, index, drawRange: { start, count } });
    geometry.boundingSphere = ball ? new Sphere(new Vector3(...ball.centre), ball.radius) : new Sphere();
    const renderOrder = LAYER_ORDER[batch.layer] + PASS_ORDER[batch.pass];
    return Object.assign(new Mesh(geometry, shading), {
      renderOrder,
      frustumCulled: !!ball,
      matrixAutoUpdate: false,
    });
  });
}

/** Draws nothing, but forgets the depth of the 3D skybox before the world is drawn. */
export function depthEraser(shading: ShaderMaterial): Mesh<BufferGeometry, ShaderMaterial> {
  const geometry = Object.assign(new BufferGeometry(), { boundingSphere: new Sphere() });
  const mesh = Object.assign(new Mesh(geometry, shading), {
    renderOrder: LAYER_ORDER.world - 1,
    frustumCulled: false,
  });
  mesh.onBeforeRender = (renderer) => {
    renderer.state.buffers.depth.setMask(true);
    renderer.clearDepth();
  };
  return mesh;
}
