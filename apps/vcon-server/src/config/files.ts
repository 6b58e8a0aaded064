import { X509Certificate } from 'node:crypto';
import { readFileSync, type Stats, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';

/** Group write, and anything for others. */
const TOO_OPEN = 0o027;

/** Reads a file that a setting names. An error names the setting, the file and the cause. */
export function readNamedFile(setting: string, path: string): Buffer {
  return naming(setting, path, () => readFileSync(path));
}

/** Reads a key or password, from a file that nobody but its owner can change and nobody outside its group can read. */
export function readSecretFile(setting: string, path: string): Buffer {
  const fault = faultOf(naming(setting, path, () => statSync(path)));
  if (fault) throw new Error(`${setting}: ${path} ${fault}`);
  return readNamedFile(setting, path);
}

/** A secret that is one line of text, without the white space or byte order mark that editors add. */
export function readSecretLine(setting: string, path: string): string {
  return decodeUtf8(readSecretFile(setting, path), `${setting}: ${path}`).trim();
}

/** Checked here, because TLS silently ignores a file that is not PEM and later reports a misleading error. */
export function readCertificates(setting: string, path: string): Buffer {
  const pem = readNamedFile(setting, path);
  try {
    new X509Certificate(pem.toString());
  } catch {
    throw new Error(`${setting}: ${path} holds no PEM certificate.`);
  }
  return pem;
}

/** The certificates of a PEM file, one by one. */
export function readEachCertificate(setting: string, path: string): string[] {
  const pem = readCertificates(setting, path).toString();
  return pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? [];
}

export function decodeUtf8(bytes: Buffer, subject: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${subject} is not UTF-8. If it is UTF-16 or a Windows code page, save it as UTF-8.`);
  }
}

function faultOf(stats: Stats): string | undefined {
  if (!stats.isFile()) return 'is not a regular file.';
  const user = process.geteuid?.();
  // Windows has neither owners nor modes of this kind.
  if (user === undefined) return undefined;
  if (user !== 0 && stats.uid !== 0 && stats.uid !== user) {
    return `belongs to user ${stats.uid}. Give it to user ${user} or to root, with chown.`;
  }
  if (stats.mode & TOO_OPEN) {
    return `is open to other users (mode 0${(stats.mode & 0o777).toString(8)}). Run chmod 600 on it.`;
  }
  return undefined;
}

function naming<T>(setting: string, path: string, access: () => T): T {
  try {
    return access();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`${setting}: cannot read ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}.`);
  }
}
