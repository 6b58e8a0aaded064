import { hostTool } from '../tool.ts';

export const nodeTools = [
  hostTool({
    name: 'archon_get_version',
    description: 'Gives the software version of the Archon node. It needs no wallet, so it tests the connection.',
    effect: 'read',
    keywords: 'ping reachable release',
    run: async (_, host) => (await host.engine()).node.version(),
  }),
  hostTool({
    name: 'archon_get_status',
    description: "Gives the node's uptime, memory use and counts of DIDs. It needs no wallet.",
    effect: 'read',
    keywords: 'health statistics up running',
    run: async (_, host) => (await host.engine()).node.status(),
  }),
  hostTool({
    name: 'archon_list_registries',
    description: 'Lists the registries on which the node can record a DID. `local` never leaves the node.',
    effect: 'read',
    keywords: 'networks chains blockchain supported',
    run: async (_, host) => (await host.engine()).node.registries(),
  }),
];
