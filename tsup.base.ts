import { defineConfig, type Options } from 'tsup';

/**
 * An app's build. Everything but its `dependencies` is bundled: that takes in the private packages, and a bundle
 * starts faster. So an app lists as `dependencies` only what cannot be bundled, such as native code.
 */
export function appBundle(options: Options) {
  return defineConfig({
    format: 'esm',
    target: 'node20.19',
    clean: true,
    removeNodeProtocol: false,
    // Bundled CommonJS libraries expect `require`.
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
    esbuildOptions(esbuild) {
      esbuild.conditions = ['@strongroom/source', 'module'];
    },
    ...options,
  });
}
