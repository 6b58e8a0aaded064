import type { z } from 'zod';
import { guardArgumentsOf, type Tool } from '../define/tool.ts';
import { convert, dropIfEmpty } from '../schema/convert.ts';
import { branchesOf, type JsonSchema, portableSchemaOf } from '../schema/json-schema.ts';
import { Refusal } from './errors.ts';
import { didYouMean, quoteName, resemblesAny } from './nearest.ts';

export type SentArguments = Record<string, unknown>;
type Issue = z.core.$ZodIssue;

const ISSUES_SHOWN = 5;
/** Gemini CLI adds this to every tool for its own scheduling, and sends it along. */
const CLIENT_ARGUMENT = 'wait_for_previous';

/** The arguments that the handler gets: all but the guards, converted where needed and checked. */
export async function parseArguments<Context>(tool: Tool<Context>, sent: SentArguments): Promise<SentArguments> {
  const { input } = tool;
  const shape = input?.shape ?? {};
  const guards = guardArgumentsOf(tool).map(({ argument }) => argument);
  const own: SentArguments = {};
  for (const name of Object.keys(sent)) {
    if (Object.hasOwn(shape, name)) own[name] = sent[name];
    else if (!guards.includes(name) && name !== CLIENT_ARGUMENT) {
      const advice = adviceOn(name, [...Object.keys(shape), ...guards], input);
      throw new Refusal('invalid-arguments', `Unknown argument ${quoteName(name)}.${advice}`);
    }
  }
  if (!input) return own;

  const asSent = await input.safeParseAsync(own);
  if (asSent.success) return rejectProtoKeys(asSent.data, own);

  const schema = portableSchemaOf(input);
  const converted = convert(own, schema);
  const parsed = await input.safeParseAsync(converted);
  if (parsed.success) return rejectProtoKeys(parsed.data, converted);

  // Only zod knows whether "" is a valid value. If it is not, see whether the member may be absent.
  for (const { path } of parsed.error.issues) dropIfEmpty(converted, schema, path);
  const withoutEmpties = await input.safeParseAsync(converted, { reportInput: true });
  if (withoutEmpties.success) return rejectProtoKeys(withoutEmpties.data, converted);
  throw new Refusal('invalid-arguments', withoutEmpties.error.issues.slice(0, ISSUES_SHOWN).map(describe).join(' '));
}

/** zod silently drops a `__proto__` member from every object that it rebuilds. This refuses the call instead. */
function rejectProtoKeys<Parsed>(parsed: Parsed, sent: unknown, path: readonly string[] = []): Parsed {
  if (parsed === sent || !isObject(sent)) return parsed;
  if (Object.hasOwn(sent, '__proto__') && !(isObject(parsed) && Object.hasOwn(parsed, '__proto__'))) {
    const fault = 'has a member named "__proto__", which cannot be kept. Rename it.';
    throw new Refusal('invalid-arguments', `Argument ${quoteName(path.join('.'))} ${fault}`);
  }
  if (!isObject(parsed)) return parsed;
  for (const [name, member] of Object.entries(sent)) {
    if (isObject(member) && Object.hasOwn(parsed, name))
      rejectProtoKeys(Reflect.get(parsed, name), member, [...path, name]);
  }
  return parsed;
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

function adviceOn(name: string, valid: string[], input: z.ZodType | undefined): string {
  if (valid.length === 0) return ' This tool takes no arguments.';
  const parent = input && parentOf(name, portableSchemaOf(input));
  if (parent) return ` Did you mean to put it inside "${parent}"?`;
  return resemblesAny(name, valid) ? didYouMean(name, valid) : ` This tool takes ${valid.map(quoteName).join(', ')}.`;
}

/** The object argument that has such a member, by its schema or by an example in its description. */
function parentOf(name: string, { properties = {} }: JsonSchema): string | undefined {
  const hasMember = ({ properties: members, description = '' }: JsonSchema) =>
    members && (Object.hasOwn(members, name) || description.includes(`${quoteName(name)}:`));
  return Object.entries(properties).find(([, argument]) => branchesOf(argument).some(hasMember))?.[0];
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
