import { defineServer, PublicError, pageArguments, pageOfText, serveStdio, toolsFor } from '@strongroom/mcp-core';
import { z } from 'zod';

const tool = toolsFor<{ notes: Map<string, string> }>();

const readNote = tool({
  name: 'note_read',
  description: 'Reads a private note. Pass next_cursor back as cursor to read on.',
  effect: 'read',
  guard: {
    argument: 'reveal',
    description: 'The note will be shown to the model.',
    ask: ({ title }) => `Show the note ${JSON.stringify(title)} to the assistant?`,
  },
  input: z.object({ title: z.string().describe('The title of the note.'), ...pageArguments }),
  run(args, { notes }) {
    const text = notes.get(args.title);
    if (text === undefined) throw new PublicError('There is no note with that title.');
    return pageOfText(args, { name: 'text', text });
  },
});

const server = defineServer({ name: 'notes', version: '1.0.0', tools: [readNote] });
const notes = new Map([['diary', 'Dear diary, today I served my first tool. '.repeat(100)]]);

await serveStdio(server, { notes });
