// A ZIP archive with no compression, as sections 4.3.7, 4.3.12 and 4.3.16 of PKWARE's APPNOTE lay it out.

const SIGNATURES = { local: 0x04034b50, central: 0x02014b50, end: 0x06054b50 };
const VERSION = 10;
const NAMES_ARE_UTF8 = 1 << 11;
const STORED = 0;
const CRC_POLYNOMIAL = 0xedb88320;

const u16 = (n) => [n & 0xff, (n >>> 8) & 0xff];
const u32 = (n) => [...u16(n), ...u16(n >>> 16)];

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (CRC_POLYNOMIAL & -(crc & 1));
  }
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
