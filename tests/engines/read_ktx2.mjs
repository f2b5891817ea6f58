// Prints what ktx-parse and the zstd decoder that come with three.js make of each KTX 2 file.
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";

const [libraries, ...files] = process.argv.slice(2);
const ktx = await import(`${libraries}/ktx-parse.module.js`);
const { ZSTDDecoder } = await import(`${libraries}/zstddec.module.js`);
const zstd = new ZSTDDecoder();
await zstd.init();

const nameOf = (prefix, value) => Object.keys(ktx).find((key) => key.startsWith(prefix) && ktx[key] === value);

function unpack({ levelData, uncompressedByteLength }, scheme) {
  if (scheme === ktx.KHR_SUPERCOMPRESSION_ZSTD) return zstd.decode(levelData, uncompressedByteLength);
  return scheme === ktx.KHR_SUPERCOMPRESSION_ZLIB ? inflateSync(levelData) : levelData;
}

function describe(file) {
  const found = ktx.read(new Uint8Array(readFileSync(file)));
  const [descriptor] = found.dataFormatDescriptor;
  return {
    format: nameOf("VK_FORMAT_", found.vkFormat) ?? found.vkFormat,
    model: nameOf("KHR_DF_MODEL_", descriptor.colorModel),
    transfer: nameOf("KHR_DF_TRANSFER_", descriptor.transferFunction),
    shape: [found.pixelWidth, found.pixelHeight, found.layerCount, found.faceCount],
    block: [...descriptor.texelBlockDimension.slice(0, 2).map((side) => side + 1), descriptor.bytesPlane[0]],
    orientation: found.keyValue.KTXorientation,
    levels: found.levels.map((level) => Buffer.from(unpack(level, found.supercompressionScheme)).toString("hex")),
  };
}

console.log(JSON.stringify(files.map(describe)));
