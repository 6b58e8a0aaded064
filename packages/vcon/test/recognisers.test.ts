import { expect, test } from 'vitest';
import { textsOf } from '../src/conversation/texts.ts';
import { call, recording, textOf, turnsOf } from './calls.ts';
import { conversationOf } from './support.ts';

// In each result somebody asks at 1.5 s, and somebody else answers at 63 s.
const exchange = (first, second) => [`1.5 ${first}> Is it cold?`, `63 ${second}> Yes.`];
const BY_CHANNEL = exchange('Ben Okafor', 'Ana Silva');
const WORDS = [
  ['Is', 1.5, 0],
  ['it', 1.7, 0],
  ['cold?', 1.9, 0],
  ['Yes.', 63, 1],
];
const PHRASES = [
  ['Is it cold?', 1.5, 0],
  ['Yes.', 63, 1],
];
const WHOLE = 'Is it cold? Yes.';
const words = (shape) => WORDS.map((word) => shape(...word));
const phrases = (shape) => PHRASES.map((phrase) => shape(...phrase));

const amazonItems = (keep = (_voice) => true) =>
  WORDS.filter(([, , voice]) => keep(voice)).flatMap(([word, start]) => {
    const [content, mark] = word.split(/(?=[?.])/);
    const spoken = { type: 'pronunciation', start_time: `${start}`, alternatives: [{ content }] };
    return mark ? [spoken, { type: 'punctuation', alternatives: [{ content: mark }] }] : [spoken];
  });
const amazon = (more) => ({
  jobName: 'j',
  results: { transcripts: [{ transcript: WHOLE }], items: amazonItems(), ...more },
});

test.each([
  [
    'Amazon Transcribe, with speakers by start time',
    amazon({
      speaker_labels: {
        segments: [{ items: words((_, start, n) => ({ start_time: `${start}`, speaker_label: `spk_${n}` })) }],
      },
    }),
    exchange('Speaker 0', 'Speaker 1'),
  ],
  [
    'Amazon Transcribe, with audio segments',
    amazon({
      audio_segments: phrases((transcript, start, n) => ({
        transcript,
        start_time: `${start}`,
        speaker_label: `spk_${n}`,
      })),
    }),
    exchange('Speaker 0', 'Speaker 1'),
  ],
  [
    'Amazon Transcribe, with channels',
    amazon({
      channel_labels: {
        channels: [0, 1].map((n) => ({ channel_label: `ch_${n}`, items: amazonItems((voice) => voice !== n) })),
      },
    }),
    BY_CHANNEL,
  ],
  [
    'Amazon call analytics',
    {
      Transcript: phrases((Content, start, n) => ({
        Content,
        BeginOffsetMillis: start * 1000,
        ParticipantRole: n ? 'CUSTOMER' : 'AGENT',
      })),
    },
    BY_CHANNEL,
  ],
  [
    'Azure batch, listed by channel',
    {
      recognizedPhrases: phrases((display, _, n) => ({
        channel: 1 - n,
        offset: n ? 'PT1M3S' : 'PT1.5S',
        nBest: [{ display }],
      })).reverse(),
    },
    BY_CHANNEL,
  ],
  [
    'Azure batch, in ticks',
    {
      recognizedPhrases: phrases((display, start, n) => ({
        channel: 0,
        speaker: n + 1,
        offsetInTicks: start * 1e7,
        nBest: [{ display }],
      })),
    },
    exchange('Speaker 1', 'Speaker 2'),
  ],
  [
    'Azure fast',
    {
      combinedPhrases: [{ text: WHOLE }],
      phrases: phrases((text, start, n) => ({ text, speaker: n + 1, offsetMilliseconds: start * 1000 })),
    },
    exchange('Speaker 1', 'Speaker 2'),
  ],
  [
    'Google v1, whose last result repeats the words with speakers',
    {
      response: {
        results: [
          { alternatives: [{ transcript: WHOLE, words: words((word, start) => ({ word, startTime: `${start}s` })) }] },
          {
            alternatives: [{ words: words((word, start, n) => ({ word, startTime: `${start}s`, speakerTag: n + 1 })) }],
          },
        ],
      },
    },
    exchange('Speaker 1', 'Speaker 2'),
  ],
  [
    'Google v2, with speakers',
    {
      results: [
        {
          alternatives: [
            {
              transcript: WHOLE,
              words: words((word, start, n) => ({ word, startOffset: `${start}s`, speakerLabel: `${n + 1}` })),
            },
          ],
        },
      ],
    },
    exchange('Speaker 1', 'Speaker 2'),
  ],
  [
    'Google, with channels',
    {
      results: phrases((transcript, start, n) => ({
        channelTag: 2 - n,
        alternatives: [{ transcript, words: [{ word: 'x', startTime: `${start}s` }] }],
      })),
    },
    BY_CHANNEL,
  ],
  [
    'AssemblyAI, by its shape',
    {
      audio_url: 'a',
      text: WHOLE,
      words: words((text, start, n) => ({ text, start: start * 1000, speaker: 'AB'[n] })),
    },
    exchange('Speaker A', 'Speaker B'),
  ],
  [
    'AssemblyAI, with channels',
    {
      audio_url: 'a',
      utterances: phrases((text, start, n) => ({
        text,
        start: start * 1000,
        speaker: `${2 - n}`,
        channel: `${2 - n}`,
      })),
    },
    BY_CHANNEL,
  ],
  [
    'unlabelled milliseconds',
    phrases((text, start, speaker) => ({ text, speaker, start: start * 1000 })),
    exchange('Speaker 0', 'Speaker 1'),
  ],
  [
    'Deepgram, with utterances',
    {
      results: {
        channels: [{ alternatives: [{ transcript: WHOLE }] }],
        utterances: phrases((transcript, start, speaker) => ({ transcript, start, speaker, channel: 0 })),
      },
    },
    exchange('Speaker 0', 'Speaker 1'),
  ],
  [
    'Rev AI',
    { monologues: phrases((value, ts, speaker) => ({ speaker, elements: [{ type: 'text', value, ts }] })) },
    exchange('Speaker 0', 'Speaker 1'),
  ],
  [
    'Speechmatics',
    { results: words((content, start_time, n) => ({ start_time, alternatives: [{ content, speaker: `S${n + 1}` }] })) },
    exchange('Speaker 1', 'Speaker 2'),
  ],
  [
    'rows with Unix times',
    phrases((text, start, n) => ({
      text,
      role: n ? 'customer' : 'agent',
      timestamp: Date.parse(recording.start) + start * 1000,
    })),
    BY_CHANNEL,
  ],
  ['a script with marks first', '[00:00:01.500] Agent: Is it cold?\n[00:01:03] Customer: Yes.', BY_CHANNEL],
  ['a script with marks last', 'Agent (0:01.5): Is it cold?\nCustomer (1:03):\nYes.', BY_CHANNEL],
  [
    'SRT with labels',
    '1\n00:00:01,500 --> 00:00:02,000\nAgent: Is it\ncold?\n2\n00:01:03,000 --> 00:01:03,000\nCustomer: Yes.',
    BY_CHANNEL,
  ],
  [
    'ASS with names',
    '[Script Info]\n[Events]\nDialogue: 0,0:00:01.50,0:00:02.00,D,Agent,0,0,0,,Is it cold?\nDialogue: 0,0:01:03.00,0:01:04.00,D,Customer,0,0,0,,Yes.',
    BY_CHANNEL,
  ],
])('%s', async (_, body, expected) => {
  expect((await turnsOf(call({ body }))).map((turn) => turn.replace('\n', ' '))).toEqual(expected);
});

test("WTF stays in seconds, though it was converted from AssemblyAI's milliseconds", async () => {
  const body = { transcript: { text: 'Yes.' }, segments: [{ start: 63, end: 64, text: 'Yes.' }] };
  expect(await turnsOf(call({ vendor: 'assemblyai', body }))).toEqual(['63> Yes.']);
});

test('a repeated answer is kept, and a moving highlight is not', async () => {
  const cues = (...texts) => texts.map((text, at) => `00:0${at}.000 --> 00:0${at}.900\n${text}`).join('\n\n');
  expect(await turnsOf(call({ body: cues('no', 'no') }))).toEqual(['0> no', '1> no']);
  expect(await turnsOf(call({ body: cues('<u>No</u> way', 'No <u>way</u>') }))).toEqual(['0> No way']);
});

test('speech without punctuation or pauses still gets a mark every half minute', async () => {
  const body = { words: Array.from({ length: 200 }, (_, at) => ({ word: `w${at}`, start: at / 2 })) };
  expect((await turnsOf(call({ body }))).map((turn) => Number.parseInt(turn, 10))).toEqual([0, 30, 60, 90]);
});

test('what a known shape holds beside its turns is searched, but not its bookkeeping', async () => {
  const body = { text: 'Hello.', status: 'completed', summary: 'About a kettle.' };
  const texts = textsOf(await conversationOf(call({ body })));
  expect(texts).toContain('About a kettle.');
  expect(texts).not.toContain('completed');
});

test('a row of an unknown shape is shown among the others', async () => {
  const body = [
    { speaker: 'Agent', text: 'Hello.' },
    { event: 'hold', why: 'looking up the order' },
  ];
  expect(await textOf(call({ body }))).toMatch(/Unknown speaker: event: hold\n {2}why: looking up the order/);
});

test('the result for a silent recording is no transcript', async () => {
  expect(await textOf(call({ body: { text: '', language: 'en', segments: [] } }))).toContain(
    'no text and no transcript',
  );
});

test("a recogniser's result is a transcript under any type, and keeps its order if it has no times", async () => {
  const results = ['one', 'two', 'three'].map((transcript, at) => ({
    channelTag: (at % 2) + 1,
    alternatives: [{ transcript }],
  }));
  expect(await turnsOf(call({ type: 'speech', body: { results } }))).toEqual([
    'Ana Silva> one',
    'Ben Okafor> two',
    'Ana Silva> three',
  ]);
});

test('words under a name that usually holds bookkeeping are not taken for silence', async () => {
  expect(await textOf(call({ body: { metadata: { said: 'it stalls' } } }))).toContain('it stalls');
});

const timed = (text, start, more) => ({ text, start, ...more });
const googleWords = (text, speakerLabel) => ({
  alternatives: [{ transcript: text, words: text.split(' ').map((word) => ({ word, speakerLabel })) }],
});

test.each([
  [
    "AssemblyAI's speakers within channels",
    {
      audio_url: 'a',
      utterances: [
        timed('Hi.', 1000, { speaker: '1A', channel: '1' }),
        timed('No.', 2000, { speaker: '2A', channel: '2' }),
      ],
    },
    ['1 Ana Silva> Hi.', '2 Ben Okafor> No.'],
  ],
  ['AssemblyAI, converted to seconds', { audio_url: 'a', utterances: [timed('Hi.', 63.5)] }, ['63.5> Hi.']],
  [
    "Google's channels, with only the ends of results",
    {
      results: [
        [1, 10, 'One.'],
        [1, 20, 'Two.'],
        [2, 60, 'Three.'],
      ].map(([channelTag, end, transcript]) => ({
        channelTag,
        resultEndTime: `${end}s`,
        alternatives: [{ transcript }],
      })),
    },
    ['0 Ana Silva> One.', '10 Ana Silva> Two.', '20 Ben Okafor> Three.'],
  ],
  [
    "Google's speakers without times, when the last result is the longest",
    { results: [googleWords('No', '1'), googleWords('Very well', '2')] },
    ['Speaker 1> No', 'Speaker 2> Very', 'Speaker 2> well'],
  ],
  [
    'Watson',
    {
      results: [
        {
          alternatives: [
            {
              transcript: 'accept no',
              timestamps: [
                ['accept', 1, 2],
                ['no', 3, 4],
              ],
            },
          ],
        },
      ],
      speaker_labels: [
        { from: 1, speaker: 0 },
        { from: 3, speaker: 1 },
      ],
    },
    ['1 Speaker 0> accept', '3 Speaker 1> no'],
  ],
  ["Azure's real-time results", [{ Offset: 5e7, SpeakerId: 'Guest-1', DisplayText: 'No.' }], ['5 Guest-1> No.']],
  [
    'words grouped by participant',
    [{ participant: { name: 'Ana Silva' }, words: [{ text: 'No.', start_timestamp: { relative: 5 } }] }],
    ['5 Ana Silva> No.'],
  ],
  [
    'rows with a media_channel',
    { sentences: [timed('Hi.', 1, { media_channel: 1 }), timed('No.', 2, { media_channel: 2 })] },
    ['1 Channel 1> Hi.', '2 Channel 2> No.'],
  ],
  [
    'interim results',
    [
      timed('I agree', 1, { is_final: false }),
      timed('I agreed to nothing.', 1, { is_final: true }),
      timed('Bye', 9, { is_final: false }),
    ],
    ['1> I agreed to nothing.', '9> Bye'],
  ],
])('reads %s', async (_, body, turns) => expect(await turnsOf(call({ body }))).toEqual(turns));

test("a producer's note in a result's metadata is searched", async () => {
  const body = { text: 'Hello.', metadata: { request_id: 'r1', note: 'wants a lawyer' } };
  expect(textsOf(await conversationOf(call({ body })))).toContain('wants a lawyer');
});
