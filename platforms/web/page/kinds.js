// What a file's name says of it.

export const SETTINGS = /\.settings$/i;
export const PICTURE = /\.(png|jpe?g|jpe|jfif|bmp|tga|gif|psd|hdr|pic|p[ngp]m|webp|tiff?|exr|pvr|ktx)$/i;
export const TEXTURE = /\.(pvr|ktx)$/i; // alone, it opens in the model scene
export const THEME_TEXT = /^theme\.txt$/i;
const NEVER_ALONE = /\.(bin|mtl|tsx|tsj|tx|tj|txt|md)$/i;

export const isDocument = (name) => ![SETTINGS, PICTURE, NEVER_ALONE].some((kind) => kind.test(name));
