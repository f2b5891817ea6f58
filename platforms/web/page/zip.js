// ZIP archives, as sections 4.3.7, 4.3.12 and 4.3.16 of PKWARE's APPNOTE lay them out. Those that are
// written have no compression.

const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50 };
const VERSION = 10;
const NAMES_ARE_UTF8 = 1 << 11;
const IS_ENCRYPTED = 1;
const [STORED, DEFLATED] = [0, 8];
const [LOCAL_SIZE, CENTRAL_SIZE, END_SIZE] = [30, 46, 22]; // of each record, less its texts
const [FILE_TYPE, LINK] = [0o170000, 0o120000]; // in a Unix mode
const LONGEST_COMMENT = 0xffff;
const LONGEST_DIRECTORY = 16 << 20;
const CRC_POLYNOMIAL = 0xedb88320;

const u16 = (n) => [n & 0xff, (n >>> 8) & 0xff];
const u32 = (n) => [...u16(n), ...u16(n >>> 16)];

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (CRC_POLYNOMIAL & -(crc & 1));
  return crc;
});

function crc32(bytes) {
  let crc = ~0;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[i]) & 0xff];
  return ~crc;
}

function dosTimeAndDate(now) {
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  return [...u16(time), ...u16(date)];
}

// Takes [{name, bytes}], and returns the archive in pieces.
export function zip(files) {
  const pieces = [];
  const directory = [];
  let offset = 0;
  for (const { name, bytes } of files) {
    const text = new TextEncoder().encode(name);
    const facts = [
      ...[VERSION, NAMES_ARE_UTF8, STORED].flatMap(u16),
      ...dosTimeAndDate(new Date()),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(u32),
      ...[text.length, 0].flatMap(u16),
    ];
    const header = [...u32(SIGNATURES.local), ...facts, ...text];
    const noCommentDiskOrAttributes = Array(10).fill(0);
    directory.push(...u32(SIGNATURES.central), ...u16(VERSION), ...facts);
    directory.push(...noCommentDiskOrAttributes, ...u32(offset), ...text);
    pieces.push(Uint8Array.from(header), bytes);
    offset += header.length + bytes.length;
  }
  const end = [
    ...u32(SIGNATURES.end),
    ...[0, 0, files.length, files.length].flatMap(u16),
    ...[directory.length, offset].flatMap(u32),
    ...u16(0),
  ];
  return [...pieces, Uint8Array.from(directory), Uint8Array.from(end)];
}

const damaged = () => new Error("this ZIP is damaged, or cut short");

async function viewOf(blob, start, size) {
  if (start + size > blob.size) throw damaged();
  return new DataView(await blob.slice(start, start + size).arrayBuffer());
}

// It stops at the size that was declared, which is what the limits were checked against.
async function inflate(blob, size) {
  const bytes = new Uint8Array(size);
  const reader = blob.stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  try {
    for (let count = 0, piece; (piece = (await reader.read()).value); count += piece.length) bytes.set(piece, count);
  } catch {
    reader.cancel().catch(() => {});
    throw damaged();
  }
  return bytes;
}

async function readMember(blob, { flags, method, crc, packedSize, size, offset }) {
  if (flags & IS_ENCRYPTED) throw new Error("this ZIP needs a password");
  if (method !== STORED && method !== DEFLATED) throw new Error("this ZIP is packed by a method other than Deflate");
  const header = await viewOf(blob, offset, LOCAL_SIZE);
  if (header.getUint32(0, true) !== SIGNATURES.local || (method === STORED && packedSize !== size)) throw damaged();
  const start = offset + LOCAL_SIZE + header.getUint16(26, true) + header.getUint16(28, true);
  const packed = blob.slice(start, start + packedSize);
  const bytes = method === STORED ? new Uint8Array(await packed.arrayBuffer()) : await inflate(packed, size);
  if (crc32(bytes) !== crc) throw damaged();
  return bytes;
}

// Many programs write UTF-8 without saying so.
function decodeName(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

// The files of an archive, as {name, size, read}, without its folders and links. The names are as it
// gives them, and are not to be trusted.
export async function listZip(blob) {
  const tailSize = Math.min(blob.size, END_SIZE + LONGEST_COMMENT);
  const tail = await viewOf(blob, blob.size - tailSize, tailSize);
  let end = tailSize - END_SIZE;
  while (end >= 0 && tail.getUint32(end, true) !== SIGNATURES.end) end--;
  if (end < 0) throw damaged();
  const [count, size, start] = [tail.getUint16(end + 10, true), tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (count === 0xffff || start === 0xffffffff || size > LONGEST_DIRECTORY) throw new Error("this ZIP is too large");
  const directory = await viewOf(blob, start, size);
  const members = [];
  for (let i = 0, at = 0; i < count; i++) {
    if (at + CENTRAL_SIZE > size || directory.getUint32(at, true) !== SIGNATURES.central) throw damaged();
    const [short, long] = [(place) => directory.getUint16(at + place, true), (place) => directory.getUint32(at + place, true)];
    const facts = { flags: short(8), method: short(10), crc: long(16) | 0, packedSize: long(20), size: long(24), offset: long(42) };
    const name = decodeName(directory.buffer.slice(at + CENTRAL_SIZE, at + CENTRAL_SIZE + short(28)));
    const isLink = (short(40) & FILE_TYPE) === LINK;
    if (!/[/\\]$/.test(name) && !isLink) members.push({ name, size: facts.size, read: () => readMember(blob, facts) });
    at += CENTRAL_SIZE + short(28) + short(30) + short(32);
  }
  return members;
}
