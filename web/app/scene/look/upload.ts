import type { ExternalTexture, WebGLRenderer } from "three";
import type { TextureArray } from "./pack";

const ANISOTROPY = 8;

/** Sends an array of textures to the graphics card, and yields the count of texels after each piece. */
export function* upload(
  renderer: WebGLRenderer,
  { width, height, layers, pieces }: TextureArray,
  { sourceTexture }: ExternalTexture,
  tiles: boolean,
): Generator<number, void> {
  const gl = renderer.getContext() as WebGL2RenderingContext;
  const target = gl.TEXTURE_2D_ARRAY;
  // Through three.js, which remembers what is bound.
  const bind = () => {
    renderer.state.activeTexture(gl.TEXTURE0);
    renderer.state.bindTexture(target, sourceTexture as WebGLTexture);
  };
  bind();
  gl.texStorage3D(target, tiles ? Math.log2(width) + 1 : 1, gl.RGBA8, width, height, layers);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, tiles ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
  const filtering = gl.getExtension("EXT_texture_filter_anisotropic");
  if (tiles && filtering) gl.texParameterf(target, filtering.TEXTURE_MAX_ANISOTROPY_EXT, ANISOTROPY);
  for (const { layer, top, bitmap } of pieces) {
    const texels = bitmap.width * bitmap.height;
    bind();
    gl.texSubImage3D(
      target,
      0,
      0,
      top,
      layer,
      bitmap.width,
      bitmap.height,
      1,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      bitmap,
    );
    bitmap.close();
    yield texels;
  }
  bind();
  if (tiles) gl.generateMipmap(target);
}
