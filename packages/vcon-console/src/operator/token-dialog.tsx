import { useState } from 'preact/hooks';
import { formatDay } from '../format.ts';
import { audience } from '../state/session.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Field, Segments } from '../ui/form.tsx';
import { Snippet } from '../ui/layout.tsx';

export interface MadeKey {
  token: string;
  expires_at: string | null;
}

const CLIENTS = { http: 'MCP over HTTP', stdio: 'MCP over stdio', curl: 'curl' };

const mcpServer = (server: object) => JSON.stringify({ mcpServers: { 'vcon-server': server } }, null, 2);

function snippetsFor(client: string, address: string, token: string): Record<string, string> {
  const url = `${address}/mcp`;
  const Authorization = `Bearer ${token}`;
  if (client === 'http') return { 'MCP configuration': mcpServer({ type: 'http', url, headers: { Authorization } }) };
  if (client === 'curl') return { Command: `curl -H 'Authorization: ${Authorization}' \\\n  '${address}/key'` };
  return {
    'client.toml': `url = "${url}"\nkey_file = "vcon.key" # the token, with mode 0600\n# ca = "server.pem" # if self-signed`,
    'MCP configuration': mcpServer({ command: 'vcon-server', args: ['mcp', '--config', '/path/to/client.toml'] }),
  };
}

/** Only its button closes it, since the token is never shown again. */
export function TokenDialog({ made: { token, expires_at }, onDone }: { made: MadeKey; onDone(): void }) {
  const [client, setClient] = useState('http');
  // The operators' address refuses a tenant's key, and the console cannot know the tenants' public address.
  const apart = audience === 'operators';
  const [address, setAddress] = useState(apart ? '' : new URL('..', location.href).href);
  const snippets = snippetsFor(client, address.trim().replace(/\/$/, '') || 'https://ADDRESS', token);
  return (
    <Dialog title="Save this token now">
      <div class="stack">
        <p>
          It is shown only this once. {expires_at ? `It expires on ${formatDay(expires_at)}.` : 'It does not expire.'}
        </p>
        <Snippet title="Token">{token}</Snippet>
        {apart && (
          <Field
            label="The tenants' address"
            placeholder="https://vcon.example.com:8443"
            hint="This address takes only operators' keys."
            onInput={(event) => setAddress(event.currentTarget.value)}
          />
        )}
        <Segments label="Client" options={CLIENTS} value={client} onChange={setClient} />
        {Object.entries(snippets).map(([title, text]) => (
          <Snippet key={title} title={title}>
            {text}
          </Snippet>
        ))}
        <small>If the server's certificate is self-signed, the client must be told to trust it.</small>
        <footer>
          <Button tone="primary" onClick={onDone}>
            I have saved it
          </Button>
        </footer>
      </div>
    </Dialog>
  );
}
