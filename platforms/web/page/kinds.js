// What a file's name says of it.

export const SETTINGS = /\.settings$/i;
export const PICTURE = /\.(png|jpe?g|jpe|jfif|bmp|tga|gif|psd|hdr|pic|p[ngp]m|webp|tiff?|exr|pvr|ktx2?|astc)$/i;
export const TEXTURE = /\.(pvr|ktx2?|astc)$/i; // alone, it opens in the model scene
export const THEME_TEXT = /^theme\.txt$/i;
export const ZIP = /\.zip$/i;
export const SHADER = /\.(glsl|frag|fsh?)$/i;
const NEVER_ALONE = /\.(bin|mtl|tsx|tsj|tx|tj|txt|md)$/i;

// In a folder, which may hold anything, only these are taken for documents. The second are as likely to
// be the sources of its art.
export const SURE_DOCUMENT = /\.(sward|swvox|tm[xj]|gl(tf|b)|pod|obj|fbx|dae|raw|r(8|16|32)|hgt)$/i;
export const LIKELY_DOCUMENT = /\.(svg|(geo)?json)$/i;

export const isOfUse = (name) =>
  [PICTURE, SHADER, NEVER_ALONE, SURE_DOCUMENT, LIKELY_DOCUMENT].some((kind) => kind.test(name));

// The scenes' own shaders have a vertex stage too.
export const isToyText = (text) => /\bvoid\s+main(Image)?\s*\([^)]*\)/.test(text) && !/\bVERTEX\b/.test(text);

// The names of those of [{name, bytes}] that are toys, and not includes or buffers of the others.
export function toysAmong(files) {
  const shaders = files.filter(({ name }) => SHADER.test(name))
    .map(({ name, bytes }) => ({ name, text: new TextDecoder().decode(bytes) }));
  const toys = shaders.filter(({ name, text }) => !/\.glsl$/i.test(name) || isToyText(text));
  const isRead = ({ name }) => shaders.some((other) => other.name !== name && other.text.includes(name.split("/").pop()));
  const outermost = toys.filter((toy) => !isRead(toy));
  return (outermost.length ? outermost : toys).map(({ name }) => name);
}

export const isDocument = (name) => ![SETTINGS, PICTURE, SHADER, NEVER_ALONE].some((kind) => kind.test(name));
