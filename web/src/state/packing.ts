// Bytes as gzip in base64url: how the address holds a grid file, and the page its larger parts.

export async function pack(file: Blob): Promise<string> {
  const stream = file.stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the text is damaged, or holds more than `mostBytes`. */
export async function unpack(text: string, mostBytes = Infinity): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
  let size = 0;
  const meter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > mostBytes) throw new RangeError(`more than ${mostBytes} bytes`);
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream.pipeThrough(meter)).arrayBuffer());
}
