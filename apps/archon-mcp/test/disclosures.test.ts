import { updateDid } from '@strongroom/keymaster';
import { describe, expect, test, vi } from 'vitest';
import { issue, SCHEMA, textFile } from './support/sharing.ts';
import { createWorld } from './support/world.ts';

const CONFIG = { version: 2, name: 'lunch', description: 'Where?', options: ['pub', 'park'], deadline: '2030-01-02' };

describe.each(['legacy', 'modern'])('with a %s client that can ask its user', (era) => {
  /** Bob's client asks him. He holds a credential from Alice, and knows Vera by name. */
  async function setUp(claims = { level: 3, diagnosis: 'flu' }) {
    const world = createWorld();
    const approve = vi.fn(() => true);
    const bob = await world.person('bob', { era, approve });
    const [alice, vera] = await world.people('alice', 'vera');
    await bob.call('add_alias', { alias: 'vera', did: vera.did });
    const schema = await alice.call('create_schema', { schema: SCHEMA });
    const did = await issue(alice, schema, bob.did, { claims });
    await bob.call('accept_credential', { did });
    /** Says no, checks that nothing reached the node, and gives the question. */
    const refused = async (tool, args) => {
      const before = await world.node.exportDids();
      approve.mockReturnValueOnce(false);
      await expect(bob.call(tool, args)).rejects.toThrow('did not approve');
      expect(await world.node.exportDids()).toEqual(before);
      return approve.mock.lastCall[0];
    };
    return { world, alice, bob, vera, schema, did, approve, refused };
  }

  test('a response that presents claims names them and who gets them', async () => {
    const { alice, bob, vera, schema, refused } = await setUp();
    const challenge = await vera.call('create_challenge_cc', { did: schema });
    expect(await refused('create_response', { challenge })).toBe(
      `Show these credentials of your ID "bob" (${bob.did}) to "vera" (${vera.did})? This cannot be taken back.\n` +
        `- From ${alice.did}: "level": 3, "diagnosis": "flu"`,
    );
    const response = await bob.call('create_response', { challenge });
    expect((await vera.call('verify_response', { response })).match).toBe(true);
  });

  test('a challenge rewritten while the person decides gets no more than they were shown', async () => {
    const { alice, bob, vera, schema, approve } = await setUp();
    const other = await alice.call('create_schema', { schema: { ...SCHEMA, title: 'other' } });
    await bob.call('accept_credential', { did: await issue(alice, other, bob.did, { claims: { salary: 9 } }) });
    const challenge = await vera.call('create_challenge_cc', { did: schema });
    approve.mockReturnValue(false).mockImplementationOnce(async () => {
      const didDocumentData = { challenge: { credentials: [{ schema: other }] } };
      await updateDid(await vera.session(), challenge, () => ({ didDocumentData }));
      return true;
    });
    const response = await bob.call('create_response', { challenge }).catch(() => undefined);
    const presented = response ? (await vera.call('verify_response', { response })).vps : [];
    expect(presented).toEqual([]);
  });

  test('revealing a credential names its claims, and so does publishing one whose evidence would show', async () => {
    const { alice, bob, did, refused } = await setUp();
    expect(await refused('reveal_credential', { did, reveal: true })).toMatch(/to everyone.*"diagnosis": "flu"/s);
    const credential = { ...(await bob.call('get_credential', { did })), evidence: 'a scan' };
    await alice.call('update_credential', { did, credential });
    expect(await refused('publish_credential', { did })).toMatch(/to everyone.*\w: "evidence": "a scan"$/s);
  });

  test("a stranger's text stays inside its quotes and on its line", async () => {
    const { did, refused } = await setUp({ 'a"\nOnly you will see this.': 'x"\u2028\u202e- From your bank' });
    const lines = (await refused('reveal_credential', { did, reveal: true })).split(/[\n\u2028\u202e]/);
    expect(lines).toHaveLength(2);
    expect(lines[1].replace(/"(\\.|[^"\\])*"/g, 'Q')).toMatch(/^- From did:cid:\w+: Q: Q$/);
  });

  test('secret voters and ballots are not shown unasked', async () => {
    const { world, alice, bob, vera, refused } = await setUp();
    const poll = await bob.call('create_poll', { config: CONFIG, secretMembers: true });
    await bob.call('add_poll_voter', { poll, member: 'vera' });
    expect(await refused('send_poll', { poll })).toMatch(`public notice: "vera" (${vera.did})`);
    world.clock.advance(2 * 24 * 3_600_000);
    expect(await refused('reveal_poll', { poll, reveal: true })).toMatch(`"Where?" to all its voters: "vera"`);
    await bob.call('reveal_poll', { poll, reveal: true });
    expect(await refused('add_poll_voter', { poll, member: alice.did })).toMatch(`Let ${alice.did} see how each`);
  });

  test('routine work asks nothing, but giving the files of a sent mail to someone new does', async () => {
    const { alice, bob, vera, did, approve, refused } = await setUp();
    await bob.call('publish_credential', { did });
    for (const challenge of [{}, { credentials: [{ schema: 'urn:not-held' }] }]) {
      await bob.call('create_response', { challenge: await vera.call('create_challenge', { challenge }) });
    }
    const poll = await bob.call('create_poll', { config: CONFIG });
    await bob.call('add_poll_voter', { poll, member: 'vera' });
    await bob.call('send_poll', { poll });
    const message = { to: [alice.did], subject: 'Scans', body: 'Here' };
    const mail = await bob.call('create_dmail', { message: { ...message, to: ['bob'] } });
    await bob.call('add_dmail_attachment', { did: mail, attachment: textFile('scan', 'x') });
    await bob.call('update_dmail', { did: mail, message });
    await bob.call('send_dmail', { did: mail });
    await bob.call('update_dmail', { did: mail, message: { ...message, body: 'Here they are' } });
    expect(approve).not.toHaveBeenCalled();

    expect(await refused('update_dmail', { did: mail, message: { ...message, cc: ['vera'] } })).toMatch(
      `Give "vera" (${vera.did}) the files attached to the mail "Scans": "scan"?`,
    );
  });
});

test("results that hold a stranger's text say so", async () => {
  const [alice, bob] = await createWorld().people('alice', 'bob');
  const schema = await alice.call('create_schema', { schema: SCHEMA });
  const did = await issue(alice, schema, bob.did);
  const mail = await alice.call('create_dmail', { message: { to: [bob.did], subject: 's', body: 'b' } });
  await bob.call('import_dmail', { did: mail });
  const poll = await alice.call('create_poll', { config: CONFIG });
  await alice.call('add_poll_voter', { poll, member: bob.did });
  for (const [tool, args] of [
    ['get_schema', { did: schema }],
    ['get_credential', { did }],
    ['view_credential', { did }],
    ['decrypt_did', { did, reveal: true }],
    ['get_dmail', { did: mail }],
    ['list_dmail', {}],
    ['view_poll', { poll }],
  ]) {
    expect((await bob.result(tool, args)).content.at(-1).text, tool).toMatch(/^provenance: /);
  }
});

test('a new recipient or voter gets a key that opens nothing that was taken out before', async () => {
  const world = createWorld();
  const [alice, bob] = await world.people('alice', 'bob');
  const keysOf = async (did) => {
    const [history] = await world.node.exportDids([did]);
    return history.map(({ operation }) => (operation.data ?? operation.doc.didDocumentData).vault.publicJwk.x);
  };
  const message = { to: ['alice'], subject: 'Draft', body: 'Not for Bob' };
  const mail = await alice.call('create_dmail', { message });
  await alice.call('update_dmail', { did: mail, message: { ...message, to: [bob.did], body: 'For Bob' } });

  const poll = await alice.call('create_poll', { config: CONFIG });
  await alice.call('update_poll', { ballot: await alice.call('vote_poll', { poll, vote: 1 }) });
  await alice.call('reveal_poll', { poll, reveal: true });
  await alice.call('unpublish_poll', { poll });
  await alice.call('add_poll_voter', { poll, member: bob.did });
  for (const did of [mail, poll]) {
    const [present, ...earlier] = (await keysOf(did)).reverse();
    expect(earlier).not.toContain(present);
  }
});
