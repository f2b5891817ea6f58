// What a file's name says of it.

export const SETTINGS = /\.settings$/i;
export const PICTURE = /\.(png|jpe?g|jpe|jfif|bmp|tga|gif|psd|hdr|pic|p[ngp]m|webp|tiff?|exr|pvr|ktx)$/i;
export const TEXTURE = /\.(pvr|ktx)$/i; // alone, it opens in the model scene
export const THEME_TEXT = /^theme\.txt$/i;
export const ZIP = /\.zip$/i;
export const SHADER = /\.glsl$/i;
const NEVER_ALONE = /\.(bin|mtl|tsx|tsj|tx|tj|txt|md)$/i;

// In a folder, which may hold anything, only these are taken for documents. The second are as likely to
// be the sources of its art.
export const SURE_DOCUMENT = /\.(sward|swvox|tm[xj]|gl(tf|b)|pod|obj|fbx|dae|raw|r(8|16|32)|hgt)$/i;
export const LIKELY_DOCUMENT = /\.(svg|(geo)?json)$/i;

export const isOfUse = (name) =>
  [PICTURE, SHADER, NEVER_ALONE, SURE_DOCUMENT, LIKELY_DOCUMENT].some((kind) => kind.test(name));

export const isDocument = (name) => ![SETTINGS, PICTURE, SHADER, NEVER_ALONE].some((kind) => kind.test(name));
