// Puts the tiles on the ground of the GLB that was exported with this file:
//
//     const gltf = await new GLTFLoader().loadAsync(...);
//     await applyTiles(gltf.scene);
import * as THREE from "three";

const LAYOUT = @layout@;
const REPEATS_PER_UNIT = @repeats_per_unit@;

const VARYINGS = "varying vec3 v_tiled, v_normal, v_ids, v_weights;\n";
const ATTRIBUTES = "attribute vec3 tiled;\nattribute vec4 _material_ids, _material_weights;\n";
const PASS_ON = `
  v_tiled = tiled;
  v_normal = normal;
  v_ids = _material_ids.xyz;
  v_weights = _material_weights.xyz;`;
const PAINT = `
  vec3 srgb = ground_color(v_tiled, v_normal, v_ids, v_weights);
  diffuseColor.rgb *= mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));`;

// Each level is one grey, so a fetch tells the shader which level of the atlas to read.
function makeProbe() {
  const mipmaps = Array.from({ length: LAYOUT.level_count }, (_, level) => {
    const size = LAYOUT.tile_size >> level;
    const data = new Uint8Array(4 * size * size).fill(level * LAYOUT.probe_step);
    return { data, width: size, height: size };
  });
  return Object.assign(new THREE.DataTexture(mipmaps[0].data, LAYOUT.tile_size, LAYOUT.tile_size), {
    mipmaps,
    minFilter: THREE.LinearMipmapLinearFilter,
    magFilter: THREE.LinearFilter,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    needsUpdate: true,
  });
}

// Positions in repeats of a tile. They are fixed here, so the tiles stay on ground that is moved,
// and they lose whole repeats, so they stay fine far from the origin.
function tiledPositions(mesh, scene) {
  const matrix = new THREE.Matrix4();
  for (let node = mesh; node !== scene; node = node.parent) {
    node.updateMatrix();
    matrix.premultiply(node.matrix);
  }
  matrix.premultiply(new THREE.Matrix4().makeScale(...Array(3).fill(REPEATS_PER_UNIT)));
  const at = new THREE.Vector3().setFromMatrixPosition(matrix);
  matrix.setPosition(at.sub(at.clone().floor()));
  const { position } = mesh.geometry.attributes;
  const tiled = new THREE.Float32BufferAttribute(3 * position.count, 3);
  for (let i = 0; i < position.count; i++)
    tiled.setXYZ(i, ...at.fromBufferAttribute(position, i).applyMatrix4(matrix));
  return tiled;
}

// `material` may be any of three.js's mesh materials. Pass `atlasUrl` if the PNG is not beside this.
export async function applyTiles(scene, material = new THREE.MeshStandardMaterial(),
                                 atlasUrl = new URL(LAYOUT.image, import.meta.url).href) {
  const atlas = await new THREE.TextureLoader().loadAsync(atlasUrl);
  Object.assign(atlas, { flipY: false, generateMipmaps: false, minFilter: THREE.LinearFilter });
  const uniforms = { ...LAYOUT.uniforms, u_atlas: atlas, u_atlas_probe: makeProbe() };
  material.onBeforeCompile = (shader) => {
    for (const [name, value] of Object.entries(uniforms)) shader.uniforms[name] = { value };
    shader.vertexShader = shader.vertexShader.replace(
      "void main() {", `${ATTRIBUTES}${VARYINGS}$&${PASS_ON}`);
    shader.fragmentShader = shader.fragmentShader
      .replace("void main() {", `${GLSL}${VARYINGS}$&`)
      .replace("#include <map_fragment>", PAINT);
  };
  material.customProgramCacheKey = () => GLSL;
  scene.traverse((mesh) => {
    if (!mesh.geometry?.hasAttribute("_material_ids")) return;
    mesh.geometry.setAttribute("tiled", tiledPositions(mesh, scene));
    mesh.material = material;
  });
  return material;
}

const GLSL = @tiles.glsl as a string@;
