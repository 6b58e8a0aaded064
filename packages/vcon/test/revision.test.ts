import { expect, test } from 'vitest';
import { appendedIn, isSameConversation, outlineOf } from '../src/index.ts';
import { bytesOf } from './support.ts';

const outline = (vcon) => outlineOf(bytesOf({ parties: [], ...vcon }));
const [mara, bob, desk] = [{ name: 'Mara', tel: '+12025550101' }, { tel: '+16175550199' }, { tel: '+18005550100' }];
const said = (body, start = '2026-10-01T09:00:00Z') => ({ type: 'text', start, body });
const first = { created_at: '2026-10-01T09:00:00Z', parties: [mara, desk], dialog: [said('Card 4111')] };

test.each([
  ['a new created_at and an analysis', { created_at: '2026-10-02T00:00:00Z', analysis: [{}] }, true],
  [
    'one more message and party',
    { parties: [mara, desk, bob], dialog: [said('Card 4111'), said('Hi', '2026-10-09')] },
    true,
  ],
  ['its words redacted', { dialog: [said('Card ****')] }, true],
  [
    'its words and parties redacted',
    { parties: [{ name: '***', tel: 'XXX' }, desk], dialog: [said('Card ****')] },
    true,
  ],
  [
    'its numbers and time spelt anew',
    { parties: [{ tel: '(202) 555-0101' }, desk], dialog: [said('Hi', '2026-10-01T11:00:00+02:00')] },
    true,
  ],
  ['its time zone corrected', { dialog: [said('Card 4111', '2026-10-01T14:00:00Z')] }, true],
  ['a number corrected', { parties: [bob, desk] }, true],
  ['no dialog yet', { dialog: [] }, true],
  ['no content yet, from when it rang', { dialog: [said('', '2026-10-01T08:59:40Z')] }, true],
  ['another caller in the same second', { parties: [bob, desk], dialog: [said('Hello')] }, false],
  ['the same caller a minute later', { dialog: [said('Hello', '2026-10-01T09:01:00Z')] }, false],
  ['the same words a week later', { dialog: [said('Card 4111', '2026-10-08T09:00:00Z')] }, false],
  ['the same caller later, with no content', { dialog: [said('', '2026-10-01T10:00:00Z')] }, false],
  ['other words in a later file, with no start', { created_at: '2026-10-02', dialog: [{ body: 'Hello' }] }, false],
  ['the same words seven minutes later', { dialog: [said('Card 4111', '2026-10-01T09:07:00Z')] }, false],
  ['other words, and no time at all', { created_at: undefined, dialog: [{ body: 'Hello' }] }, false],
  ['other names, and nothing else to go by', { parties: [{ name: 'Ivo' }], dialog: [] }, false],
])('a call with %s is a version of it: $2', (_, changes, expected) => {
  const [a, b] = [first, { ...first, ...changes }].map((vcon) => outline(vcon).identity);
  expect([isSameConversation(a, b), isSameConversation(b, a)]).toEqual([expected, expected]);
});

test('once the version before the appends is purged, all is carried over that the producer did not send again', () => {
  const current = outline({ tags: ['a:1'], analysis: [{ type: 'transcript', body: 'Card 4111' }, { type: 'note' }] });
  const incoming = outline({ analysis: [{ type: 'transcript', body: 'Card ****' }] });
  expect(appendedIn([{ before: undefined, after: current }], current, incoming)).toMatchObject({
    entries: [{ list: 'analysis', index: 1 }],
    tags: { add: ['a:1'], remove: [] },
  });
});

test('where the dialogs have no content, transcripts tell two calls apart', () => {
  const callWith = (party, body, dialog = [said('')]) =>
    outline({ parties: [desk, party], dialog, analysis: [{ type: 'transcript', body }] }).identity;
  expect(isSameConversation(callWith(mara, 'One'), callWith(bob, 'Two'))).toBe(false);
  expect(isSameConversation(callWith(mara, 'One', []), callWith(mara, 'Two', []))).toBe(false);
  expect(isSameConversation(callWith(mara, 'One'), callWith(mara, 'Won'))).toBe(true);
});

test("a tag that was set does not remove the producer's later value", () => {
  const [before, after, incoming] = ['open', 'closed', 'escalated'].map((value) =>
    outline({ tags: [`status:${value}`] }),
  );
  expect(appendedIn([{ before, after }], after, incoming).tags).toEqual({
    add: ['status:closed'],
    set: [],
    remove: ['status:open'],
  });
});
