import { generate } from 'selfsigned';

const TEN_YEARS_MS = 3650 * 86_400_000;
const DNS_NAME = 2;
const IP_ADDRESS = 7;

/** A self-signed certificate for this machine alone. It is not a CA, so it cannot vouch for any other host. */
export async function createLocalhostCertificate(): Promise<{ cert: string; key: string }> {
  const pem = await generate([{ name: 'commonName', value: 'vcon-server on localhost' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notAfterDate: new Date(Date.now() + TEN_YEARS_MS),
    extensions: [
      { name: 'basicConstraints', cA: false, critical: true },
      { name: 'extKeyUsage', serverAuth: true },
      {
        name: 'subjectAltName',
        altNames: [
          { type: DNS_NAME, value: 'localhost' },
          { type: IP_ADDRESS, ip: '127.0.0.1' },
          { type: IP_ADDRESS, ip: '::1' },
        ],
      },
    ],
  });
  return { cert: pem.cert, key: pem.private };
}
