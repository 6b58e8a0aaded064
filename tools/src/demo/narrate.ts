import { styleText } from 'node:util';
import type { McpSession } from '../support/mcp.ts';

const WIDTH = 110;

const clip = (line: string) => (line.length > WIDTH ? `${line.slice(0, WIDTH - 1)}…` : line);

export const heading = (text: string) => console.log(`\n${styleText('bold', `== ${text}`)}`);

export const say = (text: string) => console.log(`\n${text}`);

export function show(value: unknown): void {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  for (const line of text.split('\n')) console.log(clip(`    ${line}`));
}

/** Calls tools, printing each call and what `pick` takes from its result. */
export function narrator({ call }: McpSession) {
  return async <Value>(name: string, args: Record<string, unknown> = {}, pick = (value: Value): unknown => value) => {
    console.log(styleText('cyan', clip(`  > ${name} ${JSON.stringify(args)}`)));
    const value = await call<Value>(name, args);
    show(pick(value));
    return value;
  };
}
