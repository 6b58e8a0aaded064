// The bridge alone, for the MCP bundle. Its host keeps the token in a keychain and passes settings as variables.
import { bridgeStdio } from '@strongroom/mcp-core';
import { clientConfigFrom } from './config/client.ts';

try {
  await bridgeStdio(clientConfigFrom(process.env));
} catch (error) {
  console.error(`vcon-server: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
