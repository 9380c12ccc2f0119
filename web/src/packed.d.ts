// vite.config.ts turns a file that is imported with `?packed` into the text that `unpack` reads.
declare module "*?packed" {
  const packed: string;
  export default packed;
}
