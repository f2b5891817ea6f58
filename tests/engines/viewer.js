// Draws an exported GLB in a browser. A shot has a size, an eye, a target and a vertical fov.
import * as THREE from "three";
import { GLTFLoader } from "./node_modules/three/examples/jsm/loaders/GLTFLoader.js";

function cameraOf({ size, eye, target, fov }) {
  const distance = new THREE.Vector3(...eye).distanceTo(new THREE.Vector3(...target));
  const camera = new THREE.PerspectiveCamera(fov, size[0] / size[1], distance / 100, distance * 50);
  camera.position.set(...eye);
  camera.lookAt(...target);
  camera.updateMatrixWorld();
  return camera;
}

function sunAndSky() {
  const sun = new THREE.DirectionalLight(0xffeecc, 2.5);
  sun.position.set(-0.81, 0.45, 0.38);
  return [sun, new THREE.AmbientLight(0xccddff, 1)];
}

// Under an even white light of pi, a rough surface shows its own colour.
export async function drawInThree(stem, shots, hasTiles) {
  const { scene } = await new GLTFLoader().loadAsync(`${stem}.glb`);
  if (hasTiles) await (await import(`./${stem}-tiles.js`)).applyTiles(scene);
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  return shots.map((shot) => {
    const lights = shot.lit ? sunAndSky() : [new THREE.AmbientLight(0xffffff, Math.PI)];
    renderer.setSize(...shot.size);
    renderer.render(new THREE.Scene().add(scene, ...lights), cameraOf(shot));
    return renderer.domElement.toDataURL();
  });
}

// The rest is WebGL 1 with no extensions, set up as docs/atlas.md says. three.js only reads the file.

async function useProgram(gl, stem) {
  const program = gl.createProgram();
  for (const [stage, extension] of [[gl.VERTEX_SHADER, "vert"], [gl.FRAGMENT_SHADER, "frag"]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, await (await fetch(`${stem}-tiles.${extension}`)).text());
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  return program;
}

async function useAtlas(gl, program, stem) {
  const layout = await (await fetch(`${stem}-tiles.atlas.json`)).json();
  const image = await new THREE.ImageLoader().loadAsync(layout.image);
  const bind = (unit, name, filter, wrap) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, wrap);
    gl.uniform1i(gl.getUniformLocation(program, name), unit);
  };
  bind(0, "u_atlas", gl.LINEAR, gl.CLAMP_TO_EDGE);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  bind(1, "u_atlas_probe", gl.LINEAR_MIPMAP_LINEAR, gl.REPEAT);
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  for (let level = 0, size = layout.tile_size; size > 0; level++, size >>= 1)
    gl.texImage2D(gl.TEXTURE_2D, level, gl.LUMINANCE, size, size, 0, gl.LUMINANCE, gl.UNSIGNED_BYTE,
                  new Uint8Array(size * size).fill(level * layout.probe_step));
  for (const [name, values] of Object.entries(layout.uniforms))
    gl[`uniform${values.length}fv`](gl.getUniformLocation(program, name), values);
}

function drawMesh(gl, program, mesh) {
  const { attributes } = mesh.geometry.toNonIndexed();
  for (const name of ["position", "normal", "_material_ids", "_material_weights"]) {
    const { array, itemSize, normalized } = attributes[name];
    const place = gl.getAttribLocation(program, `a_${name.replace(/^_/, "")}`);
    const type = array instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_BYTE;
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, array, gl.STATIC_DRAW);
    gl.vertexAttribPointer(place, itemSize, type, normalized, 0, 0);
    gl.enableVertexAttribArray(place);
  }
  gl.uniformMatrix4fv(gl.getUniformLocation(program, "u_model"), false, mesh.matrixWorld.elements);
  gl.drawArrays(gl.TRIANGLES, 0, attributes.position.count);
}

export async function drawInPlainGl(stem, shots) {
  const { scene } = await new GLTFLoader().loadAsync(`${stem}.glb`);
  const gl = document.createElement("canvas").getContext("webgl", { antialias: false });
  const program = await useProgram(gl, stem);
  await useAtlas(gl, program, stem);
  scene.updateMatrixWorld();
  gl.enable(gl.DEPTH_TEST);
  return shots.map((shot) => {
    const camera = cameraOf(shot);
    [gl.canvas.width, gl.canvas.height] = shot.size;
    gl.viewport(0, 0, ...shot.size);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(gl.getUniformLocation(program, "u_view_projection"), false,
                        camera.projectionMatrix.multiply(camera.matrixWorldInverse).elements);
    scene.traverse((node) => node.isMesh && drawMesh(gl, program, node));
    return gl.canvas.toDataURL();
  });
}
