// Compiled, never run: what the types must allow, and what they must refuse.
import { z } from 'zod';
import {
  image,
  pageArguments,
  pageOfRows,
  pageOfText,
  pageResult,
  question,
  toolsFor,
  untrusted,
  withContent,
} from '../src/index.ts';

const tool = toolsFor();
const base = { name: 'a', description: 'A.', effect: 'read', input: z.object(pageArguments) } as const;
const output = z.object({ id: z.int(), label: z.string().nullable(), state: z.enum(['on', 'off']) });
const row = { id: 1, label: untrusted('a'), state: 'on' } as const;
const rowPage = z.object({ rows: z.array(output), total: z.int(), ...pageResult });

tool({ ...base, output, run: () => ({ id: 1, label: untrusted('a'), state: 'on' }) });
tool({ ...base, output, run: async () => withContent([image(new Uint8Array(), 'image/png')], row) });
tool({
  ...base,
  output: rowPage,
  run: (args) => pageOfRows(args, { name: 'rows', rows: [row], beside: { total: 1 } }),
});
tool({
  ...base,
  output: z.object({ text: z.string(), ...pageResult }),
  run: (args) => pageOfText(args, { name: 'text', text: '' }),
});

// @ts-expect-error A member has the wrong type.
tool({ ...base, output, run: () => ({ ...row, id: 'one' }) });
// @ts-expect-error Fenced text is no member of an enum.
tool({ ...base, output, run: () => ({ ...row, state: untrusted('on') }) });
// @ts-expect-error The blocks come without the value.
tool({ ...base, output, run: () => withContent([]) });
// @ts-expect-error The page lacks `total`.
tool({ ...base, output: rowPage, run: (args) => pageOfRows(args, { name: 'rows', rows: [row] }) });

tool({
  ...base,
  run(_args, _context, call) {
    const { trip, folders } = call.ask({
      trip: question.elicit({ message: 'Seats?', requestedSchema: z.object({ seats: z.int() }) }),
      folders: question.listRoots(),
    });
    // @ts-expect-error The user may have declined.
    trip.content.seats;
    return trip.action === 'accept' && [trip.content.seats.toFixed(), folders.roots[0]?.uri];
  },
});
