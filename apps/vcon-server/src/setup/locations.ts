import { join } from 'node:path';
import envPaths from 'env-paths';

/** Where a server started without `--config` keeps things. Keys stay apart from the data that they protect. */
export function defaultLocations() {
  const { config, data } = envPaths('vcon-server', { suffix: '' });
  // Other programs heed the XDG variables on macOS and Windows too, when they are set.
  const { XDG_CONFIG_HOME, XDG_DATA_HOME } = process.env;
  const folder = XDG_CONFIG_HOME ? join(XDG_CONFIG_HOME, 'vcon-server') : config;
  return {
    folder,
    data: XDG_DATA_HOME ? join(XDG_DATA_HOME, 'vcon-server') : data,
    config: join(folder, 'config.toml'),
    masterKey: join(folder, 'master.key'),
    certificate: join(folder, 'localhost.pem'),
    certificateKey: join(folder, 'localhost.key'),
    tenantKey: join(folder, 'tenant.key'),
    tenantClient: join(folder, 'mcp.toml'),
    operatorKey: join(folder, 'operator.key'),
    operatorClient: join(folder, 'mcp-operator.toml'),
  };
}

export type Locations = ReturnType<typeof defaultLocations>;
