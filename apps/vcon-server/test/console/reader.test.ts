import { describe, expect, test } from 'vitest';
import { newVcon, signed } from '../support/vcons.ts';
import { hasBrowser, useConsole } from './browser.ts';

describe.skipIf(!hasBrowser)("the console's reader", () => {
  const { server, visit } = useConsole();

  test('says what a vCon is and lacks, keeps labels, and switches between rival transcripts', async () => {
    const client = await server.tenant();
    const rows = (speaker, card) => [
      { speaker, text: 'Which card?' },
      { speaker: 'customer', text: `It is ${card}.` },
    ];
    const grants = [{ purpose: 'analysis', granted: false }];
    const vcon = newVcon({
      redacted: { type: 'PII' },
      parties: [{ name: 'Example Caller', role: 'customer', org: 'Zorblax' }],
      dialog: [{ type: 'recording', parties: [0], campaign: 'Springfling' }],
      analysis: [
        { type: 'transcript', body: rows('Example Guest', '4111') },
        { type: 'transcript-redacted', body: rows(0, '{{CARD}}') },
        { type: 'sentiment', body: 'Furious.' },
      ],
      attachments: [
        { purpose: 'lawful_basis', party: 0, body: { lawful_basis: 'consent', purpose_grants: grants } },
        { purpose: 'invoice', url: 'https://files.example/1.pdf' },
      ],
    });
    await client.store(signed(vcon));
    const visitor = await visit(client, `conversations/${vcon.uuid}`);
    const speakers = () => visitor.page.locator('.byline strong').allInnerTexts();
    await visitor.sees('Signature unverifiable');
    await visitor.sees('Redacted');

    await visitor.click('Reveal transcript');
    await visitor.sees('Not read: attachments[1] (invoice) is at a link');
    expect(await speakers()).toEqual(['Speaker 0', 'Party 1']);
    expect(await visitor.page.content()).not.toMatch(/It is 4111|Springfling/);

    await visitor.click('Reveal all');
    await visitor.sees('org: Zorblax');
    await visitor.sees('campaign: Springfling');
    await visitor.sees('Lawful basis for Party 1: consent; refused for analysis');
    await visitor.page.getByText('analysis[2] (sentiment)').click();
    await visitor.sees('Furious.');
    expect(await speakers()).toEqual(['Speaker 0', 'Example Caller']);
    await visitor.expectAccessible();

    await visitor.click('Show analysis[0] (transcript)');
    await visitor.sees('It is 4111.');
    expect(await speakers()).toEqual(['Example Guest', 'Example Caller']);
  });
});
