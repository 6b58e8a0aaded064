/** Archon records a format's usual extension, and for these that is not a media type. */
const REAL_TYPES = new Map([
  ['image/jpg', 'image/jpeg'],
  ['image/svg', 'image/svg+xml'],
  ['image/ico', 'image/vnd.microsoft.icon'],
  ['image/psd', 'image/vnd.adobe.photoshop'],
]);

export const realImageType = (type: string) => REAL_TYPES.get(type) ?? type;

/** Gives `undefined` for bytes that are not an image. */
export async function measureImage(bytes: Uint8Array) {
  const { imageSize } = await import('image-size');
  try {
    const { width, height, type } = imageSize(bytes);
    return { size: { width, height }, type: realImageType(`image/${type}`) };
  } catch {
    return undefined;
  }
}
