import { Address, formatAddress } from '../config/address.ts';
import { readConfig } from '../config/server.ts';
import { serverLog } from '../log.ts';
import { seedStore, setUpFiles } from '../setup/first-run.ts';
import { defaultLocations } from '../setup/locations.ts';
import { welcome, writeClientFiles } from '../setup/welcome.ts';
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
    // The listeners stay, because `npm start` passes on a Ctrl-C that the terminal has already sent.
    const signalled = new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
    const own = defaultLocations();
    const selfMade = file === undefined;
    const config = selfMade ? await setUpFiles(own, say) : readConfig(file);
    if (listen) config.listen = Address.parse(listen);

    const log = serverLog();
    const [{ startServer }, store] = await Promise.all([import('../server.ts'), openConfiguredStore(config)]);
    try {
      if (selfMade) await seedStore(store, own);
      const server = await startServer({ config, store, log });
      try {
        if (selfMade) {
          writeClientFiles(own, config, server);
          say(welcome(own, config, server));
        }
        const operator_listen = server.operatorAddress && formatAddress(server.operatorAddress);
        log.info('serving', { listen: formatAddress(server.address), operator_listen });
        await signalled;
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
