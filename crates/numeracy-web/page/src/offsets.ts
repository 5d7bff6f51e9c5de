// The API counts UTF-8 bytes, and the editor counts UTF-16 code units.

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function toBytes(text: string, position: number): number {
  return encoder.encode(text.slice(0, position)).length;
}

/** Gives the position in `text` of a byte offset. */
export function positionsIn(text: string): (offset: number) => number {
  const bytes = encoder.encode(text);
  return (offset) => decoder.decode(bytes.subarray(0, offset)).length;
}
