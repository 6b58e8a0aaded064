import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { question } from '../src/index.ts';
import { clientOf, serverOf, tool } from './support/servers.ts';

const seats = { type: 'object', properties: { seats: { type: 'integer', maximum: 9 } }, required: ['seats'] };

describe.each([
  ['legacy', z.object({ seats: z.int().max(9) })],
  ['modern', z.object({ seats: z.int().max(9) })],
  ['modern', seats],
])('a %s answer', (era, requestedSchema) => {
  async function answering(content) {
    const booked = vi.fn((answer) => answer);
    const run = (_args, _context, call) =>
      booked(call.ask({ trip: question.elicit({ message: 'Seats?', requestedSchema }) }).trip);
    const client = await clientOf(serverOf([tool({ run })]), { era, approve: () => true });
    client.sdk.setRequestHandler('elicitation/create', () => ({ action: 'accept', content }));
    return { booked, call: client.call('probe') };
  }

  test('that fits reaches the handler', async () => {
    expect(await (await answering({ seats: 2 })).call).toEqual({
      kind: 'elicit',
      action: 'accept',
      content: { seats: 2 },
    });
  });

  test.each([{ seats: 500 }, { seats: 'two' }, {}])('of %j refuses the call', async (content) => {
    const { booked, call } = await answering(content);
    await expect(call).rejects.toThrow('The answer to "trip" does not fit its question: "seats"');
    expect(booked).not.toHaveBeenCalled();
  });
});

test('an answer of another kind, or a malformed one, fits no question', () => {
  const sample = question.createMessage({ messages: [], maxTokens: 1 });
  expect(() => sample.check({ kind: 'elicit', action: 'accept' })).toThrow("a model's message");
  expect(() => sample.check({ kind: 'sampling', result: { role: 'assistant', content: 5 } })).toThrow();
  expect(() => question.listRoots().check({ kind: 'roots', roots: [5] })).toThrow('a list of roots');
  expect(() => question.elicitUrl({ message: '', url: '' }).check({ kind: 'roots', roots: [] })).toThrow();
});
