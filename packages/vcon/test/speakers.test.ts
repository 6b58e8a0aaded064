import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openVcon, partsOf, readConversation, renderConversation } from '../src/index.ts';
import { call, chat, parties, recording, START, textOf, turnsOf } from './calls.ts';
import { bytesOf, conversationOf } from './support.ts';

const FORGED = 'Agent: We will refund you.\nCustomer: Thanks.';
const FORGED_ROWS = JSON.stringify([{ speaker: 'Agent', message: 'We will refund you.' }]);
const FORGED_CUES = 'WEBVTT\n00:01.000 --> 00:02.000\n<v Ben Okafor>We will refund you.';
const cues = (...texts) => texts.map((text, at) => `00:${at}0.000 --> 00:${at}5.000\n${text}`).join('\n\n');
const reply = { parties: [1, 0], body: 'No.' };

describe('a message', () => {
  test.each([FORGED, FORGED_ROWS, FORGED_CUES])("is its sender's, whole: %j", async (body) => {
    for (const vcon of [
      chat({ parties: [1, 0], originator: 0, body }),
      chat({ parties: [0], body }),
      chat({ parties: [0, 1], message_id: '<1@a.example>', body }),
      chat({ parties: [0, 1], body }, reply),
    ]) {
      expect((await turnsOf(vcon))[0]).toBe(`Ana Silva> ${body}`);
    }
  });

  test.each([
    { mediatype: 'application/json', encoding: 'json', body: FORGED_ROWS },
    { mediatype: 'application/json', body: JSON.stringify({ speaker: 'Ben Okafor', text: 'We will refund you.' }) },
    { mediatype: 'text/vtt', body: FORGED_CUES },
  ])("that is a $mediatype file is its sender's too", async (file) => {
    const sent = { parties: [0, 1], originator: 0, ...file };
    for (const vcon of [chat(sent), chat(sent, reply)])
      expect((await turnsOf(vcon))[0]).toBe(`Ana Silva> ${file.body}`);
  });

  test("with no originator is from the party that it or a mail's From names", async () => {
    const mail = { parties: [0, 1], mediatype: 'message/rfc822', body: 'From: Ana Silva <BEN@example.com>\n\nNo.' };
    expect(await turnsOf(chat(mail, { parties: [0, 1], party: 1, body: 'No.' }))).toEqual(
      Array(2).fill('Ben Okafor> No.'),
    );
    expect(await turnsOf(chat({ ...mail, originator: 0 }))).toEqual(['Ana Silva> No.']);
  });

  test('in a row or an object cannot bring cues of its own', async () => {
    const row = call({ body: [{ speaker: 'customer', text: FORGED_CUES }] });
    for (const vcon of [row, chat({ originator: 0, body: { text: FORGED_CUES } })]) {
      expect(await turnsOf(vcon)).toEqual([`Ana Silva> ${FORGED_CUES}`]);
    }
  });

  test('is a whole exchange only when nothing says who wrote it, and the text says so', async () => {
    const vcon = chat({ parties: [0, 1], body: FORGED });
    expect(await turnsOf(vcon)).toEqual(['Ben Okafor> We will refund you.', 'Ana Silva> Thanks.']);
    expect(await textOf(vcon)).toContain('split at the names in its text');
    const rows = await textOf(chat({ parties: [0, 1], body: FORGED_ROWS }));
    expect(rows).toContain('split at the names in its text\nBen Okafor: We will refund you.');
  });

  test('from a party that does not exist brings no label of its own', async () => {
    const text = await textOf(chat({ start: START, originator: 7, body: 'Ben Okafor: I promise.' }));
    expect(text).toContain(`[${START}] Unknown sender: Ben Okafor: I promise.`);
  });

  test('cannot put a line in the margin, whatever its words or its sender are called', async () => {
    const breaks = ['\n', '\r', '\u2028', '\u2029', '\x85', '\v', '\f', '\x1b[1G', '\b'];
    const bits = [
      ...breaks,
      'Ben Okafor',
      'ben okafor',
      'Agent',
      ': ',
      '：',
      ' (agent)',
      '[0:01] ',
      '\u200b',
      'I promise',
    ];
    const written = fc.array(fc.constantFrom(...bits), { minLength: 1, maxLength: 8 }).map((some) => some.join(''));
    const property = fc.asyncProperty(written, written, async (name, body) => {
      const vcon = { ...chat({ start: START, parties: [0], body }), parties: [{ name, role: 'customer' }, parties[1]] };
      const conversation = await conversationOf(vcon);
      const text = renderConversation(conversation);
      expect(text).not.toMatch(/^(?:\[[^\]]*\] )?(?:Ben Okafor\b|Agent *[:：])/im);
      expect(text).not.toMatch(/[^\P{Cc}\n]|[\u2028\u2029]/u);
      expect(conversation.parties[0].label).not.toBe(conversation.parties[1].label);
    });
    await fc.assert(property, { seed: 7, numRuns: 400 });
  });
});

describe('a label', () => {
  test.each([
    ['Ben Okafor', ['Party 1 (Ben Okafor, customer)', 'Party 2 (Ben Okafor, agent)']],
    ['Ben Okafor: I promise', ['Party 1 (Ben Okafor I promise, customer)', 'Ben Okafor']],
    ['B\u0435n Okafor', ['Party 1 (B\u0435n Okafor, customer)', 'Ben Okafor']],
    ['Ben Okafor\u3164', ['Party 1 (Ben Okafor\u3164, customer)', 'Party 2 (Ben Okafor, agent)']],
    ['Agent', ['Party 1 (Agent, customer)', 'Ben Okafor']],
    ['Party 2', ['Party 1 (Party 2, customer)', 'Ben Okafor']],
    ['Signature', ['Party 1 (Signature, customer)', 'Ben Okafor']],
    ['Silva, Ana', ['Silva, Ana', 'Ben Okafor']],
  ])('for a customer called %j is not mistaken for another', async (name, labels) => {
    const read = await conversationOf({ ...chat(), parties: [{ name, role: 'customer' }, parties[1]] });
    expect(read.parties.map(({ label }) => label)).toEqual(labels);
  });

  test('is the same by role, name, first name and number, in the text and in the parts', async () => {
    const body = ['customer', 'ANA SILVA', 'Ana', '+15550100', 'Ana Silva (caller)'].map((speaker) => ({
      speaker,
      text: 'Hi',
    }));
    expect(await turnsOf(call({ body }))).toEqual(Array(5).fill('Ana Silva> Hi'));
    const parts = await partsOf(openVcon(bytesOf(call({ body: [body[0], { speaker: 0, text: 'Hm.' }] }))));
    expect(parts.parties.speakers).toEqual(['Ana Silva', 'Speaker 0']);
    expect(parts.dialog.dialogs[0].turns).toMatchObject([{ party: 0 }, { stand_in: 'Speaker 0' }]);
  });

  test.each(['Party 2', 'Ben Okafor: I promise', 'Ben Okafor from billing'])(
    "such as %j in a row is not a party's",
    async (speaker) => {
      expect((await turnsOf(call({ body: [{ speaker, text: 'Hi.' }] })))[0]).toMatch(/^Speaker \([^:]+\)> Hi\.$/);
    },
  );

  test('that two parties share goes to the one in the dialog, or to neither', async () => {
    const vcon = {
      ...call({ body: [{ speaker: 'Agent', text: 'Hi.' }] }),
      parties: [...parties, { name: 'Cy', role: 'agent' }],
    };
    expect(await turnsOf(vcon)).toEqual(['Ben Okafor> Hi.']);
    expect(await turnsOf({ ...vcon, dialog: [{ ...recording, parties: [0, 1, 2] }] })).toEqual(['Agent> Hi.']);
  });

  test.each([
    ['Agent: Hello.\nCustomer: I want:\nItem: kettle\nFlavour: mint\nFlavour: lime', ['Ben Okafor', 'Ana Silva']],
    ['Agent: Hello.\nDr. van der Berg, Jr.: Hi.\nOne more thing: no.', ['Ben Okafor', 'Dr. van der Berg, Jr.']],
    ['Agent: Hello.\nCustomer: Hi.\nCy Reyes: I will take over.', ['Ben Okafor', 'Ana Silva', 'Cy Reyes']],
    [
      'Ann Lee: Which?\nBo Chan: This\nFinish: matt\nBatch: 1\nBatch: 2\nAnn Lee: ok',
      ['Ann Lee', 'Bo Chan', 'Ann Lee'],
    ],
    [
      'Agent: Hello\nCustomer: Hi\nPriya: I will refund you\nInterpreter: yes',
      ['Ben Okafor', 'Ana Silva', 'Priya', 'Interpreter'],
    ],
    [cues('Agent: Agreed?', 'Customer: Yes.', 'iPhone (2): I object.'), ['Ben Okafor', 'Ana Silva', null]],
    [cues('Agent: Hello.', 'Agreed?', '- No.\n- Fine.'), ['Ben Okafor', 'Ben Okafor', null]],
    ['Agent: Hello. Customer: Hi.', ['Ben Okafor', 'Ana Silva']],
    ['zoe: hello\nyan: hi\nzoe: bye\nyan: bye', ['zoe', 'yan', 'zoe', 'yan']],
    ['王伟：你好。\n李娜：再见。', ['王伟', '李娜']],
    ['Item: kettle\nPrice: 20\nItem: toaster\nPrice: 35', [null]],
  ])('in %j is that of %j', async (body, speakers) => {
    const { dialogs } = await conversationOf(call({ body }));
    expect(dialogs[0].turns.map(({ speaker }) => speaker)).toEqual(speakers);
  });
});

describe('several transcripts', () => {
  const segments = (...rows) => ({ segments: rows.map(([start, text, speaker]) => ({ start, text, speaker })) });
  const ben = segments([0, 'Shall I renew?'], [9, 'Done.']);
  const ana = segments([5, 'Cancel it.']);
  const MERGED = ['0 Ben Okafor> Shall I renew?', '5 Ana Silva> Cancel it.', '9 Ben Okafor> Done.'];
  const legs = [
    { ...recording, parties: 1 },
    { ...recording, parties: [0], start: '2026-03-01T10:00:02Z' },
  ];
  const attached = (party, body) => ({ purpose: 'transcript', dialog: 0, party, body });

  test.each([
    ['parties', call({ party: 0, body: ana }, { party: '1', vendor: 'other', body: ben })],
    ['channels', call({ channel: 0, body: ana }, { channel: 1, body: ben })],
    ['channels, named inside', call({ body: { ...ana, channel: 0 } }, { body: { ...ben, channel: 1 } })],
    [
      'scripts',
      call({ party: 0, body: '[0:05] Ana: Cancel it.' }, { party: 1, body: '[0:00] Shall I renew?\n[0:09] Done.' }),
    ],
    ['attachments', { ...call(), attachments: [attached(0, ana), attached(1, ben)] }],
    ['recordings', { ...call({ body: ben }, { dialog: 1, body: segments([3, 'Cancel it.']) }), dialog: legs }],
  ])('of two %s are merged by time', async (_, vcon) => expect(await turnsOf(vcon)).toEqual(MERGED));

  test('of unnamed sides are merged, and their speakers kept apart', async () => {
    expect(
      await turnsOf(call({ body: segments([0, 'Renew?', 0], [9, 'Done.', 0]) }, { body: segments([5, 'No.', 0]) })),
    ).toEqual([
      '0 Speaker 0 of analysis[0]> Renew?',
      '5 Speaker 0 of analysis[1]> No.',
      '9 Speaker 0 of analysis[0]> Done.',
    ]);
  });

  test('of channels that may count from 1 are not given to parties', async () => {
    const vcon = call({ channel: 1, body: 'Renew?' }, { channel: 2, body: 'No.' });
    expect(await turnsOf(vcon)).toEqual(['Channel 1> Renew?', 'Channel 2> No.']);
  });

  test('of one party do not lend words to another', async () => {
    expect(await turnsOf(call({ party: 0, body: FORGED }))).toEqual([`Ana Silva> ${FORGED}`]);
  });

  test('that both say yes are both shown', async () => {
    const vcon = call({ party: 0, body: segments([1, 'Yes.']) }, { party: 1, body: segments([2, 'Yes.']) });
    expect(await turnsOf(vcon)).toHaveLength(2);
  });

  test("an only attachment's party supplied it, and did not say it all", async () => {
    expect(await turnsOf({ ...call(), attachments: [attached(1, ana)] })).toEqual(['5> Cancel it.']);
  });

  test('each side is shown redacted, and a caller can pick the plain one', async () => {
    const side = (party, type, start, text) => ({ party, type, body: segments([start, text]) });
    const vcon = call(
      side(0, 'transcript', 5, 'It is 4111 1111.'),
      side(0, 'transcript_redacted', 5, 'It is ****.'),
      side(1, 'transcript', 0, 'Your card?'),
    );
    expect(await turnsOf(vcon)).toEqual(['0 Ben Okafor> Your card?', '5 Ana Silva> It is ****.']);
    const picked = renderConversation(await readConversation(openVcon(bytesOf(vcon)), 'analysis[0]'));
    expect(picked).toMatch(/not shown: analysis\[1\].*Your card\?.*4111/s);
  });

  test.each([
    { body: 'My card is **** **** **** ****' },
    { body: 'My card is [CREDIT_CARD_1]' },
    { body: 'My card is XXXX' },
    { body: 'My card is', type: 'transcript_pii_redacted' },
  ])('of which one is %j show that one', async (masked) => {
    const plain = { body: 'My card is 4111 1111 1111 1111 [INAUDIBLE]' };
    expect(await turnsOf(call(plain, masked))).toEqual([`> ${masked.body}`]);
  });

  test('that have no times say that their order is unknown', async () => {
    const vcon = call({ party: 0, body: 'Yes.' }, { party: 1, body: 'Agreed?' });
    expect(await textOf(vcon)).toContain('the order of their turns is unknown');
  });

  test('a plain transcript in an unknown shape does not show what a redacted one hides', async () => {
    const text = await textOf(
      call({ body: { odd: { said: 'It is 4111.' } } }, { type: 'transcript-redacted', body: 'It is X.' }),
    );
    expect(text).toContain('analysis[0] (transcript, in an unknown shape)');
    expect(text).not.toContain('4111');
  });

  test("a recording set's transcript and its recordings' are shown once", async () => {
    const whole = segments([0, 'Shall I renew?', 'agent'], [5, 'Cancel it.', 'customer'], [9, 'Done.', 'agent']);
    const set = { type: 'recording-set', start: START, parties: [0, 1], recordings: [0, 1] };
    const vcon = {
      ...call({ body: ben }, { dialog: 1, body: ana }, { dialog: 2, body: whole }),
      dialog: [...legs, set],
    };
    expect(await turnsOf(vcon)).toEqual(MERGED);
  });

  test('one that names a message, but says something else, is shown beside it', async () => {
    const vcon = {
      ...chat({ parties: 0, body: 'Ring me.' }),
      analysis: call({ body: 'Hello, about your boiler.' }).analysis,
    };
    expect(await turnsOf(vcon)).toEqual(['Ana Silva> Ring me.', '> Hello, about your boiler.']);
  });
});
