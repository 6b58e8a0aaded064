import { Address, formatAddress } from '../config/address.ts';
import { readConfig } from '../config/server.ts';
import { serverLog } from '../log.ts';
import { reload } from '../reload.ts';
import { seedStore, setUpFiles } from '../setup/first-run.ts';
import { defaultLocations } from '../setup/locations.ts';
import { welcome, writeClientFiles } from '../setup/welcome.ts';
import { Signals } from '../signals.ts';
import { openConfiguredStore } from '../store.ts';
import type { Command } from './command.ts';

const say = (text: string) => console.log(`${text}\n`);

export const serve: Command<{ listen?: string }> = {
  usage: 'serve',
  summary: 'Serves the HTTP API and MCP. Without --config, it sets itself up on the first run.',
  options: { '--listen <address>': 'in place of the configured address, such as 127.0.0.1:9443' },
  misuse: ({ listen }) =>
    listen !== undefined && !Address.safeParse(listen).success && '--listen takes an address and a port',

  async run({ config: file, listen }) {
    const own = defaultLocations();
    const signals = new Signals();
    const selfMade = file === undefined;
    const config = selfMade ? await setUpFiles(own, say) : readConfig(file);
    if (listen) config.listen = Address.parse(listen);

    const log = serverLog();
    const [{ startServer }, store] = await Promise.all([import('../server.ts'), openConfiguredStore(config)]);
    try {
      store.claimDataDirectory();
      if (selfMade) await seedStore(store, own);
      const services = { config, store, log };
      const server = await startServer(services);
      signals.onReload(() => reload(services, server, file ?? own.config));
      try {
        if (selfMade) {
          writeClientFiles(own, config, server);
          say(welcome(own, config, server));
        }
        const operator_listen = server.operatorAddress && formatAddress(server.operatorAddress);
        log.info('serving', { listen: formatAddress(server.address), operator_listen });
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
