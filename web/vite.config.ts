// Builds the page as one file, with its script, its styles, the library and the notices inside.
// scripts/web first fills `generated/`.

import { readFileSync } from "node:fs";
import { gzipAsync } from "@gfx/zopfli";
import { defineConfig, type Plugin } from "vite";

const PACKED = "?packed";

/** `import text from "file?packed"` gives the file as `state/packing.ts` unpacks it. */
const packedFiles: Plugin = {
  name: "packed-files",
  enforce: "pre",
  async load(id) {
    if (!id.endsWith(PACKED)) return undefined;
    // Zopfli's gzip is 5% smaller than zlib's best, and the library is most of the page.
    const bytes = await gzipAsync(readFileSync(id.slice(0, -PACKED.length)), { numiterations: 1 });
    return `export default "${Buffer.from(bytes).toString("base64url")}";`;
  },
};

const singleFile: Plugin = {
  name: "single-file",
  enforce: "post",
  generateBundle(_, bundle) {
    const take = (name: string): string => {
      const file = bundle[name];
      if (!file) throw new Error(`the build made no ${name}`);
      delete bundle[name];
      return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
    };
    // Inside a script, these would end it or open a comment.
    const script = (name: string): string =>
      take(name).replaceAll(/<(?=\/script|!--)/g, String.raw`\x3C`);
    const source = take("index.html")
      .replace(
        /<link rel="stylesheet"[^>]* href="\/(.+?)">/,
        (_tag, name) => `<style>${take(name)}</style>`,
      )
      .replace(
        /<script [^>]* src="\/(.+?)">/,
        (_tag, name) => `<script type="module">${script(name)}`,
      );
    const strays = Object.keys(bundle);
    if (strays.length > 0) throw new Error(`the page would need ${strays.join(", ")}`);
    this.emitFile({ type: "asset", fileName: "leapers.html", source });
  },
};

export default defineConfig({
  plugins: [packedFiles, singleFile],
  build: {
    outDir: "../dist",
    emptyOutDir: false,
    modulePreload: false,
    chunkSizeWarningLimit: 1500,
  },
});
