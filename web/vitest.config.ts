import { defineConfig } from "vitest/config";

export default defineConfig({
  // The waits are generous because a loaded machine is slow; a passing test does not sit them out.
  test: {
    fileParallelism: false,
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
