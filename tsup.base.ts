import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { defineConfig, type Options } from 'tsup';

/** Ships the licence of each library that ends up in the bundle. */
const thirdPartyNotices: NonNullable<Options['esbuildPlugins']>[number] = {
  name: 'third-party-notices',
  setup(build) {
    build.onEnd(({ metafile, outputFiles }) => {
      const inputs = Object.keys(metafile?.inputs ?? {});
      const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
      const notices = [...folders].sort().map((folder) => {
        const read = (file: string) => readFileSync(join(folder, file), 'utf8');
        const { name, version, license } = JSON.parse(read('package.json'));
        const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
        return [`==== ${name} ${version} (${license}) ====`, ...texts.map(read)].join('\n\n');
      });
      const text = notices.join('\n\n');
      outputFiles?.push({
        path: resolve(build.initialOptions.outdir ?? 'dist', 'third-party-notices.txt'),
        text,
        contents: Buffer.from(text),
        hash: '',
      });
    });
  },
};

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
    esbuildPlugins: [thirdPartyNotices],
    esbuildOptions(esbuild) {
      esbuild.conditions = ['@strongroom/source', 'module'];
    },
    ...options,
  });
}
