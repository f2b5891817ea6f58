// Prints how many triangles Delatin needs: MODULE FLOATS_FILE SIDE ERROR.
import {readFileSync} from "fs";

const [module, file, side, error] = process.argv.slice(2);
const {default: Delatin} = await import(module);
const mesh = new Delatin(new Float32Array(new Uint8Array(readFileSync(file)).buffer), +side, +side);
mesh.run(+error);
console.log(mesh.triangles.length / 3);
