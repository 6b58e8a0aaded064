import { dirname, resolve } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import * as z from 'zod';
import { afterName } from '../issue-wording.ts';
import { decodeUtf8, readNamedFile } from './files.ts';

export type PathSchema = z.ZodType<string, string>;

/**
 * Reads a TOML file of settings. `schemaFor` is given a schema for paths, which start from the file's own folder so
 * that the file means the same wherever the command runs. An error names each faulty key and never quotes a value.
 */
export function readSettings<T>(file: string, schemaFor: (path: PathSchema) => z.ZodType<T>): T {
  const path = z
    .string()
    .min(1)
    .regex(/^\P{Cc}*$/u, "holds a control character; write a Windows path in 'single quotes'")
    .refine((value) => !value.startsWith('~'), 'starts with ~, which only a shell expands; write the whole path')
    .transform((value) => resolve(dirname(file), value));
  const settings = schemaFor(path).safeParse(readToml(file), { error: afterName });
  if (settings.success) return settings.data;
  throw new Error(`${file}: ${settings.error.issues.flatMap(describe).join('; ')}`);
}

function readToml(file: string): unknown {
  const text = decodeUtf8(readNamedFile('--config', file), file);
  if (text.includes('\0')) throw new Error(`${file} is not UTF-8 text. If it is UTF-16, save it as UTF-8.`);
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // Only the message's first line is shown: the rest quotes the file, which may hold a secret.
    const [reason] = error.message.split('\n', 1);
    const pasted = /[^\t -~]/.test(text.split('\n')[error.line - 1]?.[error.column - 1] ?? '');
    const hint = pasted ? '. The character there is invisible or typographic: type it again' : '';
    throw new Error(`${file}, line ${error.line}, column ${error.column}: ${reason}${hint}.`);
  }
}

function describe(issue: z.core.$ZodIssue): string[] {
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => `unknown key \`${[...issue.path, key].join('.')}\``);
  }
  return [`\`${issue.path.join('.')}\` ${issue.message}`];
}
