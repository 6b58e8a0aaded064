import fc from 'fast-check';
import { expect, test } from 'vitest';
import { appendItem, tagsAttachment } from '../src/index.ts';
import { conversationOf, UUID } from './support.ts';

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

test('appended tags join those already there', async () => {
  const text = appendItem(JSON.stringify({ uuid: UUID, tags: { a: '1' } }), 'attachments', tagsAttachment(['b:2']));
  expect((await conversationOf(text)).tags).toEqual(['a:1', 'b:2']);
});
