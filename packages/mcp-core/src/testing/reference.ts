import { guardsOf, type Tool } from '../define/tool.ts';
import { branchesOf, type JsonSchema, typesOf } from '../schema/json-schema.ts';
import { listingOf } from '../schema/listing.ts';
import { isRecord } from '../values.ts';

/**
 * A Markdown reference of tools, one section a toolset. Compare it with the committed page in a test, and the page
 * cannot go stale.
 *
 * @example
 * await expect(`# Tools\n\n${toolReference(tools)}`).toMatchFileSnapshot('../docs/tools.md');
 */
export function toolReference<Context>(tools: readonly Tool<Context>[]): string {
  const toolsets = [...new Set(tools.map(({ toolset }) => toolset))];
  const sections = toolsets.flatMap((name) => [
    `## ${name ? `Toolset \`${name}\`` : 'Tools'}`,
    ...tools.filter(({ toolset }) => toolset === name).flatMap(toolParagraphs),
  ]);
  return `${sections.join('\n\n')}\n`;
}

function toolParagraphs(tool: Tool<never>): string[] {
  const { inputSchema, outputSchema, annotations } = listingOf(tool);
  const facts = [
    { read: 'Read-only', disclose: 'Shows a secret', write: 'Writes', destructive: 'Destructive' }[tool.effect] +
      (annotations?.idempotentHint ? ', idempotent.' : '.'),
    tool.scope && `Scope: \`${tool.scope}\`.`,
    guardsOf(tool).some((guard) => guard.ask) && 'Asks a person where the client can.',
  ];
  return [
    `### ${tool.name}`,
    asText(tool.description),
    facts.filter(Boolean).join(' '),
    ...table('Argument', inputSchema as JsonSchema),
    ...table('Result', (outputSchema ?? {}) as JsonSchema),
  ];
}

function table(heading: string, schema: JsonSchema): string[] {
  const rows = memberRows(schema, '');
  return rows.length === 0 ? [] : [[`| ${heading} | Type | Description |`, '| --- | --- | --- |', ...rows].join('\n')];
}

function memberRows({ properties = {}, required = [] }: JsonSchema, parent: string): string[] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const type = `${typeName(schema)}${required.includes(name) ? '' : ', optional'}`;
    const fallback = schema.default === undefined ? '' : ` Default: \`${JSON.stringify(schema.default)}\`.`;
    const description = asText(`${schema.description ?? ''}${fallback}`)
      .replaceAll('|', '\\|')
      .replaceAll('\n', ' ');
    return [`| \`${parent}${name}\` | ${type} | ${description} |`, ...memberRows(schema, `${parent}${name}.`)];
  });
}

function typeName(schema: JsonSchema): string {
  const names = branchesOf(schema).flatMap((branch) => {
    if (branch.enum) return branch.enum.map((value) => `\`${String(value)}\``);
    const named = typesOf(branch).map((type) =>
      type === 'array' && isRecord(branch.items) ? `array of ${typeName(branch.items)}` : type,
    );
    return named.length > 0 ? named : ['any'];
  });
  return [...new Set(names)].join(' or ');
}

/** Keeps a `<placeholder>` outside code spans from being read as HTML. */
const asText = (text: string) => text.replace(/`[^`]*`|</g, (match) => (match === '<' ? '&lt;' : match));
