import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { question } from '../src/index.ts';
import { clientOf, serverOf, tool } from './support/servers.ts';

function payments(options = {}, ask = ({ sats }) => `Pay ${sats} sats?`) {
  const run = vi.fn((_args, _context, { approved, confirmed }) => ({ approved, confirmed: [...confirmed] }));
  const guard = [
    { argument: 'confirm', description: 'Money leaves the wallet.', ask },
    { argument: 'reveal', description: 'Shows the receipt.', optional: true },
  ];
  const pay = tool({ name: 'pay', effect: 'destructive', input: z.object({ sats: z.int() }), guard, run });
  return { run, server: serverOf([pay], options) };
}

test.each([undefined, false, 'false', 'TRUE', 'yes', 1, '1', null, [true]])(
  '%j does not pass a guard',
  async (confirm) => {
    const { server, run } = payments();
    await expect((await clientOf(server)).call('pay', { sats: 5, confirm })).rejects.toThrow(
      'pay requires "confirm": true. Money leaves the wallet.',
    );
    expect(run).not.toHaveBeenCalled();
  },
);

test('true and "true" pass, and the handler learns which guards were set', async () => {
  const client = await clientOf(payments().server);
  expect(await client.call('pay', { sats: 5, confirm: true })).toEqual({ approved: false, confirmed: ['confirm'] });
  expect((await client.call('pay', { sats: 5, confirm: 'true', reveal: true })).confirmed).toEqual([
    'confirm',
    'reveal',
  ]);
  await expect(client.call('pay', { sats: 5, confirm: true, reveal: 'yes' })).rejects.toThrow('expected true or false');
});

describe.each(['legacy', 'modern'])('a %s client that can ask a person', (era) => {
  const args = { sats: 5, confirm: true };

  test('runs the tool once after a yes', async () => {
    const { server, run } = payments();
    const approve = vi.fn(() => true);
    expect(await (await clientOf(server, { era, approve })).call('pay', args)).toMatchObject({ approved: true });
    expect(approve.mock.calls).toEqual([['Pay 5 sats?']]);
    expect(run).toHaveBeenCalledOnce();
  });

  test('runs nothing after a no', async () => {
    const { server, run } = payments();
    const client = await clientOf(server, { era, approve: () => false });
    await expect(client.call('pay', args)).rejects.toThrow('did not approve');
    client.sdk.setRequestHandler('elicitation/create', () => ({ action: 'accept', content: { approve: false } }));
    await expect(client.call('pay', args)).rejects.toThrow('did not approve');
    expect(run).not.toHaveBeenCalled();
  });

  test('asks again when the facts changed while the person was deciding', async () => {
    let payee = 'the baker';
    const { server, run } = payments({}, () => `Pay ${payee}?`);
    const approve = vi.fn((asked) => {
      payee = 'a stranger';
      return asked === 'Pay the baker?';
    });
    await expect((await clientOf(server, { era, approve })).call('pay', args)).rejects.toThrow('did not approve');
    expect(approve.mock.calls).toEqual([['Pay the baker?'], ['Pay a stranger?']]);
    expect(run).not.toHaveBeenCalled();
  });

  test('is heeded when the question has lapsed by the time of the no', async () => {
    let question = 'Pay?';
    const { server, run } = payments({}, () => question);
    const approve = () => {
      question = undefined;
      return false;
    };
    await expect((await clientOf(server, { era, approve })).call('pay', args)).rejects.toThrow('did not approve');
    expect(run).not.toHaveBeenCalled();
  });

  test('is not asked when arguments are enough', async () => {
    const client = await clientOf(payments({ approval: 'argument' }).server, { era, approve: () => false });
    expect(await client.call('pay', args)).toMatchObject({ approved: false });
  });

  test('answers a handler over several rounds', async () => {
    const yesOrNo = (message) => question.elicit({ message, requestedSchema: z.object({ approve: z.boolean() }) });
    const run = (_args, _context, call) => [
      call.ask({ first: yesOrNo('One?') }).first.action,
      call.ask({ second: yesOrNo('Two?') }).second.action,
    ];
    const client = await clientOf(serverOf([tool({ run })]), { era, approve: (asked) => asked === 'One?' });
    expect(await client.call('probe')).toEqual(['accept', 'decline']);
  });
});

describe.each(['legacy', 'modern'])('a %s client that cannot ask a person', (era) => {
  const ask = () => 'Share it?';
  const confirm = { argument: 'confirm', description: 'It is final.' };
  const sharing = (guard, options = {}) => clientOf(serverOf([tool({ guard, run: () => 'shared' })], options), { era });

  test('is refused by a guard that is only a question, or that insists on a person', async () => {
    await expect((await sharing({ ask })).call('probe')).rejects.toThrow('this client cannot ask its user');
    for (const guard of [{ ...confirm, ask, allowUnattended: false }, [confirm, { ask }]]) {
      await expect((await sharing(guard)).call('probe', { confirm: true })).rejects.toThrow('nothing was done');
    }
  });

  test('gets through if the guard or the host opts out, or there is nothing to ask', async () => {
    expect(await (await sharing({ ask, allowUnattended: true })).call('probe')).toBe('shared');
    expect(await (await sharing({ ask }, { approval: 'argument' })).call('probe')).toBe('shared');
    expect(await (await sharing({ ask: () => undefined })).call('probe')).toBe('shared');
  });
});

test('a guard that allows unattended calls still asks a client that can ask, and adds no argument', async () => {
  const server = serverOf([tool({ guard: { ask: () => 'Share it?', allowUnattended: true } })]);
  const client = await clientOf(server, { approve: () => false });
  expect((await client.sdk.listTools()).tools[0].inputSchema.properties).toEqual({});
  await expect(client.call('probe')).rejects.toThrow('did not approve');
});

test('an empty question is still asked', async () => {
  const guard = { ask: ({ name }) => name && `Delete ${name}?` };
  const approve = vi.fn(() => false);
  const client = await clientOf(serverOf([tool({ guard, input: z.object({ name: z.string() }) })]), { approve });
  await expect(client.call('probe', { name: '' })).rejects.toThrow('did not approve');
  expect(approve.mock.calls).toEqual([['Go ahead with this call?']]);
});

test('an empty guard, or a bare shape in place of a schema, is refused at once', () => {
  expect(() => serverOf([tool({ guard: {} })])).toThrow('would guard nothing');
  expect(() => serverOf([tool({ input: { a: z.string() } })])).toThrow('The input of probe must be a z.object');
  expect(() => serverOf([tool({ output: { a: z.string() } })])).toThrow('The output of probe must be a z.object');
});
