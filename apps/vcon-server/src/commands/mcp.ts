import { bridgeStdio } from '@strongroom/mcp-core';
import { readClientConfig } from '../config/client.ts';
import { type Command, configFile } from './command.ts';

export const mcp: Command<object> = {
  usage: 'mcp',
  summary: "Offers a running server's tools on standard input and output. Its --config is a client file.",
  run: async ({ config }) => bridgeStdio(readClientConfig(configFile(config, 'tenantClient'))),
};
