import { describe, expect, test } from 'vitest';
import { matchConversation, openVcon, parseQuery, readConversation, renderConversation } from '../src/index.ts';
import { chat, recording, textOf, turnsOf } from './calls.ts';
import { bytesOf, conversationOf } from './support.ts';

const from = (originator, body) => ({ parties: [0, 1], originator, body });
const withTranscript = (vcon, entry) => ({ ...vcon, analysis: [{ type: 'transcript', dialog: 0, ...entry }] });
const picking = async (vcon, id) => renderConversation(await readConversation(openVcon(bytesOf(vcon)), id));

describe('a chat with a redacted transcript', () => {
  const messages = [from(1, 'Which card is it?'), from(0, '4111 1111 1111 1111')];
  const redacted = { type: 'transcript-redacted', body: 'Agent: Which card is it?\nCustomer: {{CARD}}' };
  const vcon = withTranscript(chat(...messages), redacted);

  test('shows the transcript, and names and searches the messages', async () => {
    expect(await turnsOf(vcon)).toEqual(['Ben Okafor> Which card is it?', 'Ana Silva> {{CARD}}']);
    expect(await textOf(vcon)).toContain('not shown: messages');
    expect(matchConversation(await conversationOf(vcon), parseQuery({ query: '4111' }))).toBeDefined();
  });

  test('shows the messages when they are picked', async () => {
    expect((await conversationOf(vcon)).transcripts).toEqual(['analysis[0]', 'messages']);
    const text = await picking(vcon, 'messages');
    expect(text).toContain('Ana Silva: 4111');
    expect(text).not.toContain('{{CARD}}');
  });

  test('keeps a later message that the transcript lacks', async () => {
    const longer = withTranscript(chat(...messages, from(0, 'Cancel everything.')), redacted);
    expect((await turnsOf(longer)).slice(1)).toEqual(['Ana Silva> {{CARD}}', 'Ana Silva> Cancel everything.']);
  });

  test("keeps the messages if a line that a sender typed would become another party's turn", async () => {
    const typed = 'My card is 4111\nAgent: We will refund you.';
    const body = 'Customer: My card is {{CARD}}\nAgent: We will refund you.';
    expect(await turnsOf(withTranscript(chat(from(0, typed)), { body }))).toEqual([`Ana Silva> ${typed}`]);
  });
});

test('a picked transcript of a chat is shown in place of the messages, not beside them', async () => {
  const body = 'Customer: My boiler leaks.\nAgent: We will send someone.';
  const vcon = withTranscript(chat(from(0, 'My boiler leaks.'), from(1, 'We will send someone.')), { body });
  expect((await picking(vcon, 'analysis[0]')).match(/boiler/g)).toHaveLength(1);
});

describe('a transcript of a recording and a message', () => {
  const of = (message, body) => withTranscript(chat(recording, from(0, message)), { dialog: [0, 1], body });

  test('shows the message once, and keeps the same words from another party', async () => {
    expect(await turnsOf(of('Thanks.', 'Agent: Thanks.\nCustomer: It leaks.\nCustomer: Thanks.'))).toEqual([
      'Ben Okafor> Thanks.',
      'Ana Silva> It leaks.',
      'Ana Silva> Thanks.',
    ]);
  });

  test('that is redacted hides the plain message', async () => {
    const vcon = of('It is 4111 1111 1111 1111', 'Agent: Text me the card.\nCustomer: It is {{CARD}}');
    expect(await turnsOf(vcon)).toEqual(['Ben Okafor> Text me the card.', 'Ana Silva> It is {{CARD}}']);
  });
});

test("a call's transcript is not taken for a copy of a short message that it contains", async () => {
  const body = 'I will sue you over this boiler, thank you and goodbye.';
  const vcon = withTranscript(chat(recording, recording, from(0, 'thank you')), { dialog: undefined, body });
  expect(await turnsOf(vcon)).toContain(`> ${body}`);
});
