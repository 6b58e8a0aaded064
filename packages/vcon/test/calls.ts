import { renderConversation } from '../src/index.ts';
import { conversationOf, UUID } from './support.ts';

export const START = '2026-03-01T10:00:00Z';
export const parties = [
  { name: 'Ana Silva', tel: '+15550100', role: 'customer' },
  { name: 'Ben Okafor', mailto: 'ben@example.com', role: 'agent' },
];
export const recording = { type: 'recording', start: START, duration: 120, parties: [0, 1], url: 'https://a.example' };

/** A chat of these messages. */
export const chat = (...dialogs) => ({ uuid: UUID, parties, dialog: dialogs.map((one) => ({ type: 'text', ...one })) });

/** A recorded call with these transcripts. */
export const call = (...entries) => ({
  uuid: UUID,
  parties,
  dialog: [recording],
  analysis: entries.map((entry) => ({ type: 'transcript', dialog: 0, ...entry })),
});

/** Each turn as `offset speaker> words`. */
export async function turnsOf(vcon) {
  const turns = (await conversationOf(vcon)).dialogs.flatMap((dialog) => dialog.turns);
  return turns.map(
    ({ offset, speaker, text }) => `${[offset, speaker].filter((one) => one !== null).join(' ')}> ${text}`,
  );
}

export const textOf = async (vcon) => renderConversation(await conversationOf(vcon));
