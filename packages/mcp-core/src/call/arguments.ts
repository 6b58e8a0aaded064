import type { z } from 'zod';
import { guardsOf, type Tool } from '../define/tool.ts';
import { convert } from '../schema/convert.ts';
import { portableSchemaOf } from '../schema/json-schema.ts';
import { isRecord } from '../values.ts';
import { didYouMean, quoteName } from './nearest.ts';
import { Refusal } from './refusal.ts';

export type SentArguments = Record<string, unknown>;
type Issue = z.core.$ZodIssue;

const ISSUES_SHOWN = 5;

/** The arguments that the handler gets: all but the guards, converted where needed and checked. */
export function parseArguments<Context>(tool: Tool<Context>, sent: SentArguments): unknown {
  const { input } = tool;
  const shape = input?.shape ?? {};
  const guards = guardsOf(tool).map(({ argument }) => argument);
  const own: SentArguments = {};
  for (const name of Object.keys(sent)) {
    if (Object.hasOwn(shape, name)) own[name] = sent[name];
    else if (!guards.includes(name)) throw unknownArgument(name, [...Object.keys(shape), ...guards]);
  }
  if (!input) return own;

  const asSent = input.safeParse(own);
  if (asSent.success) return asSent.data;

  const converted = convert(own, portableSchemaOf(input));
  const parsed = input.safeParse(converted, { reportInput: true });
  if (parsed.success) return parsed.data;

  // Only zod knows whether "" is a valid value. If it is not, see whether the member may be absent.
  const { issues } = parsed.error;
  for (const { path } of issues) dropIfEmpty(converted, path);
  const withoutEmpties = input.safeParse(converted);
  if (withoutEmpties.success) return withoutEmpties.data;

  const remaining = new Set(withoutEmpties.error.issues.map(({ path }) => path.join()));
  const faults = issues.filter(({ path }) => remaining.has(path.join()));
  const shown = (faults.length > 0 ? faults : withoutEmpties.error.issues).slice(0, ISSUES_SHOWN);
  throw new Refusal('invalid-arguments', shown.map(describe).join(' '));
}

function unknownArgument(name: string, valid: string[]): Refusal {
  const advice = didYouMean(name, valid) || ' This tool takes no arguments.';
  return new Refusal('invalid-arguments', `Unknown argument ${quoteName(name)}.${advice}`);
}

function dropIfEmpty(value: unknown, [step, ...rest]: readonly PropertyKey[]): void {
  if (step === undefined || typeof value !== 'object' || value === null) return;
  const member: unknown = Reflect.get(value, step);
  if (rest.length > 0) dropIfEmpty(member, rest);
  else if (member === '' && isRecord(value)) Reflect.deleteProperty(value, step);
}

function describe(issue: Issue): string {
  const subject = issue.path.length > 0 ? `Argument ${quoteName(issue.path.join('.'))}` : 'Arguments';
  if (issue.code === 'invalid_type' && issue.input === undefined) {
    return `${subject} is required${issue.expected === 'nonoptional' ? '' : `: expected ${issue.expected}`}.`;
  }
  if (issue.code === 'invalid_union' && issue.errors.length > 0) {
    // An alternative of the right type says what is wrong inside; failing that, name the types on offer.
    const fitting = issue.errors.filter((errors) => !errors.some(isWrongType));
    const [inner] = fitting.sort((a, b) => a.length - b.length)[0] ?? [];
    if (inner) return describe({ ...inner, path: [...issue.path, ...inner.path] });
    const types = new Set(
      issue.errors
        .flat()
        .filter(isWrongType)
        .map(({ expected }) => expected),
    );
    return `${subject}: expected ${[...types].join(' or ')}.`;
  }
  return `${subject}: ${issue.message.replace(/^Invalid input: |\.$/g, '')}.`;
}

const isWrongType = (issue: Issue): issue is z.core.$ZodIssueInvalidType =>
  issue.code === 'invalid_type' && issue.path.length === 0;
