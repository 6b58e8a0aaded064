import { defineConfig } from 'tsup';

export default defineConfig({
  entry: { index: 'src/index.ts', oauth: 'src/oauth/index.ts', testing: 'src/testing/index.ts' },
  format: 'esm',
  target: 'node20.19',
  dts: true,
  clean: true,
  removeNodeProtocol: false,
});
