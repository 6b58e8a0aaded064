import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url)).replaceAll('\\', '/');
const read = (relative) => readFileSync(pathOf(relative), 'utf8').replaceAll('\r\n', '\n');

const DOCS = '../../../docs/mcp-core/';
const pages = ['../README.md', ...readdirSync(pathOf(DOCS)).map((name) => DOCS + name)];
const blocks = pages.flatMap((page) => [...read(page).matchAll(/^```(\w*)\n(.*?)^```$/gms)]);
const samples = blocks.filter(([, language]) => language !== 'sh').map(([, , code]) => code);

test('the docs show the examples as they are', () => {
  for (const name of ['notes', 'hosted/reports', 'hosted/express', 'hosted/hono']) {
    expect(samples).toContain(read(`../examples/${name}.ts`));
  }
});

test('every code sample compiles under strict TypeScript, and so do the checks of types', () => {
  // A sample stands beside the example that it imports.
  const folderOf = (code) => (code.includes('./reports.ts') ? '../examples/hosted' : '../examples');
  const files = new Map(samples.map((code, index) => [pathOf(`${folderOf(code)}/sample-${index}.ts`), code]));
  const { options } = ts.convertCompilerOptionsFromJson(
    JSON.parse(read('../../../tsconfig.base.json')).compilerOptions,
    pathOf('../../..'),
  );
  const host = { ...ts.createCompilerHost(options), readFile: (path) => files.get(path) ?? ts.sys.readFile(path) };
  const getSourceFile = (path, format) => ts.createSourceFile(path, host.readFile(path), format);
  const roots = [...files.keys(), pathOf('types.ts')];
  const program = ts.createProgram(roots, options, { ...host, getSourceFile });

  const faults = roots
    .map((path) => program.getSourceFile(path))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]);
  expect(ts.formatDiagnostics(faults, host)).toBe('');
}, 120_000);
