import type { Icon } from '@modelcontextprotocol/server';

/** How a client presents a tool, resource or prompt. */
export interface Display {
  /** The name that people see. By default, `note_read` is "Note read". */
  title?: string;
  icons?: Icon[];
  /** Listed as it is, for extensions such as MCP Apps. */
  _meta?: Record<string, unknown>;
}

export function displayOf({ name, title = titleFrom(name), icons, _meta }: Display & { name: string }) {
  return { name, title, ...(icons && { icons }), ...(_meta && { _meta }) };
}

const titleFrom = (name: string) =>
  name
    .replace(/[_.-]+|(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/[a-z]/, (letter) => letter.toUpperCase());
