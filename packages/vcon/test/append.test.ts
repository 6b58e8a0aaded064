import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyChanges, checkReferences } from '../src/index.ts';
import { appendItem } from '../src/splice.ts';
import { bytesOf, conversationOf, UUID } from './support.ts';

test.each([
  ['{"id":12345678901234567890,"n":1.50 }\n', '{"id":12345678901234567890,"n":1.50,"analysis":[{}] }\n'],
  ['\uFEFF{"analysis": [ ], "s":"\\u00e9"}', '\uFEFF{"analysis": [{} ], "s":"\\u00e9"}'],
  ['{"a":{"analysis":[]},"\\u0061nalysis":["]}",[]]}', '{"a":{"analysis":[]},"\\u0061nalysis":["]}",[],{}]}'],
  ['{"analysis": null ,"a":"analysis"}', '{"analysis": [{}] ,"a":"analysis"}'],
  ['{"analysis":{"a":[]}}', undefined],
])('appending to %j', (text, expected) => expect(appendItem(text, 'analysis', '{}')).toBe(expected));

test('only the list changes, whatever else the vCon holds', () => {
  const members = fc.dictionary(fc.string(), fc.jsonValue(), { noNullPrototype: true });
  const property = fc.property(members, fc.array(fc.jsonValue()), fc.nat(2), (rest, attachments, indent) => {
    const before = JSON.stringify({ ...rest, attachments, last: rest }, null, indent);
    const after = JSON.stringify({ ...rest, attachments: [...attachments, 1], last: rest });
    expect(JSON.stringify(JSON.parse(appendItem(before, 'attachments', '1') ?? ''))).toBe(after);
  });
  fc.assert(property, { seed: 7 });
});

const LIMITS = { body: 10_000, inflated: 10_000 };
const changes = (tags = {}, entries = {}) => ({
  entries: { analysis: [], attachments: [], ...entries },
  tags: { add: [], set: [], remove: [], time: '2026-10-25T09:30:00.000Z', ...tags },
});
const retagged = (vcon, tags) => applyChanges(bytesOf(vcon), changes(tags), LIMITS).bytes;
const inAttachment = (body, encoding = 'json') => ({
  attachments: [{ purpose: 'note' }, { type: 'tags', encoding, body }],
});
const list = ['Status:Open', 'team:a', 'team:b'];
const object = { Status: 'Open', team: ['a', 'b'] };

describe.each([
  ['a top-level object', { tags: object }],
  ['a top-level list', { tags: list }],
  ['a list', inAttachment(list)],
  ['a list in a string', inAttachment(JSON.stringify(list))],
  ['an object in a string', inAttachment(JSON.stringify(object))],
  ['base64url', inAttachment(bytesOf(list).toString('base64url'), 'base64url')],
  ['pairs', inAttachment(list.map((tag) => ({ key: tag.split(':')[0], value: tag.split(':')[1] })))],
  ['two places', { tags: { Status: 'Open' }, ...inAttachment(list) }],
])('tags written as %s', (_, members) => {
  test.each([
    [{ add: ['status:closed', 'TEAM:A'] }, [...list, 'status:closed']],
    [{ set: ['status:closed'] }, ['team:a', 'team:b', 'status:closed']],
    [{ set: ['team:b'] }, ['Status:Open', 'team:b']],
    [{ remove: ['team: A', 'absent'] }, ['Status:Open', 'team:b']],
    [{ remove: ['team', 'status'] }, []],
  ])('take %j', async (tags, expected) => {
    const { tags: after } = await conversationOf(retagged({ uuid: UUID, ...members }, tags));
    expect(after).toEqual(expected);
  });
});

test('removing a tag touches nothing else, and a change that is made already touches nothing', () => {
  const around = (tags) =>
    `\uFEFF{ "id":12345678901234567890, "attachments":[ {"body" : ${tags} ,"purpose":"tags"} ] }`;
  expect(String(retagged(around('[ "a:1", "b:2" ]'), { remove: ['a'] }))).toBe(around('["b:2"]'));
  expect(String(retagged(around('[ "a:1" ]'), { set: ['a:1'], remove: ['b'] }))).toBe(around('[ "a:1" ]'));
});

test("added tags have the members that the draft's schema requires of an attachment", () => {
  const [attachment] = JSON.parse(String(retagged({ uuid: UUID }, { add: ['a:1'] }))).attachments;
  expect(attachment).toMatchObject({ start: '2026-10-25T09:30:00.000Z', party: 0, dialog: 0, encoding: 'json' });
});

test.each([
  [{ dialog: [0, 1], party: 0 }, undefined],
  [{ dialog: null }, undefined],
  [{ dialog: 2 }, 'no dialog of this vCon. Give an index from 0 to 1.'],
  [{ dialog: [0, -1] }, 'no dialog'],
  [{ dialog: 0.5 }, 'no dialog'],
  [{ dialog: 'first' }, 'no dialog'],
  [{ party: 1 }, 'no party'],
  [{ attachment: 0 }, 'no attachment of this vCon. It has none'],
])('an entry that names %j: %s', (entry, message) => {
  const check = () =>
    checkReferences({ dialog: [{}, {}], parties: [{}] }, changes({}, { analysis: [JSON.stringify(entry)] }));
  if (message) expect(check).toThrow(message);
  else expect(check).not.toThrow();
});
