import { sep } from 'node:path';
import { checkBucket } from '../bucket.ts';
import { Address, formatAddress } from '../config/address.ts';
import { describeDatabase, locateDatabase } from '../config/database.ts';
import { readConfig } from '../config/server.ts';
import { serverLog } from '../log.ts';
import { reload } from '../reload.ts';
import { hasFirstRunKeys, seedStore, setUpFiles } from '../setup/first-run.ts';
import { defaultLocations } from '../setup/locations.ts';
import { stateFolder } from '../setup/state.ts';
import { welcome, writeClientFiles } from '../setup/welcome.ts';
import { Signals } from '../signals.ts';
import { openConfiguredStore } from '../store.ts';
import type { Command } from './command.ts';

const say = (text: string) => console.log(`${text}\n`);

export const serve: Command<{ listen?: string; newStore?: boolean }> = {
  usage: 'serve',
  summary: 'Serves the HTTP API and MCP. Without --config, it sets itself up on the first run.',
  options: {
    '--listen <address>': 'in place of the configured address, such as 127.0.0.1:9443',
    '--new-store': 'make an empty store, though this set-up has had another',
  },
  misuse: ({ listen }) =>
    listen !== undefined && !Address.safeParse(listen).success && '--listen takes an address and a port',

  async run({ config: file, listen, newStore }) {
    const own = defaultLocations();
    const signals = new Signals();
    const selfMade = file === undefined;
    const config = selfMade ? await setUpFiles(own, say) : readConfig(file);
    if (listen) config.listen = Address.parse(listen);

    const log = serverLog(config.log);
    const [{ startServer }, store] = await Promise.all([
      import('../server.ts'),
      openConfiguredStore(config, { intent: newStore ? 'renew' : 'create', hadStore: hasFirstRunKeys(config), log }),
    ]);
    try {
      store.claimDataDirectory();
      if (selfMade) await seedStore(store, own);
      const services = { config, store, log };
      await checkBucket(services);
      if (stateFolder(config).startsWith(config.data_dir + sep)) {
        log.warn('journal kept with the data', { advice: 'set state_dir to a folder that outlives data_dir' });
      }
      const server = await startServer(services);
      signals.onReload(() => reload(services, server, file ?? own.config));
      try {
        if (selfMade) {
          await writeClientFiles(own, config, server);
          say(welcome(own, config, server));
        }
        const operator_listen = server.operatorAddress && formatAddress(server.operatorAddress);
        log.announce('serving', {
          listen: formatAddress(server.address),
          operator_listen,
          store: describeDatabase(locateDatabase(config)),
        });
        await signals.stopped;
      } finally {
        await server.stop();
      }
    } finally {
      await store.close();
    }
    log.info('stopped');
    // Log lines that nobody is reading would otherwise keep the process alive.
    setTimeout(() => process.exit(), 1000).unref();
  },
};
