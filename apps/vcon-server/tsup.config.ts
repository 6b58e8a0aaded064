import { fileURLToPath } from 'node:url';
import { defineConfig } from 'tsup';
import { appBundle } from '../../tsup.base.ts';

const inConsole = (name: string) =>
  fileURLToPath(import.meta.resolve(`@strongroom/vcon-console/${name}`)).replaceAll('\\', '/');

const webConsole = defineConfig({
  entry: ['console.tsx', 'index.html', 'icon.svg', 'licences.txt'].map(inConsole),
  tsconfig: inConsole('console.tsx').replace('src/console.tsx', 'tsconfig.json'),
  outDir: 'dist/console',
  format: 'esm',
  platform: 'browser',
  target: ['chrome123', 'firefox128', 'safari17.5'],
  minify: true,
  splitting: false,
  clean: true,
  loader: { '.html': 'copy', '.svg': 'copy', '.txt': 'copy', '.woff2': 'file' },
  esbuildOptions(esbuild) {
    esbuild.assetNames = '[name]';
  },
});

// The two builds run at once, so each cleans only its own files.
export default [appBundle({ entry: ['src/cli.ts', 'src/parser-worker.ts'], clean: ['!console/**'] }), webConsole];
