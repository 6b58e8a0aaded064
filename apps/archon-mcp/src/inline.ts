// Content given in a call itself.
import { invalidParameter } from '@strongroom/keymaster';
import { z } from 'zod';

/** Read it with `decodeInline`. */
export const inline = (description: string) =>
  z
    .object({
      name: z.string().optional().describe('Its name.'),
      mimeType: z.string().optional().describe('Its media type, used when the bytes do not show one.'),
      encoding: z.enum(['base64', 'utf8']).optional().describe('Default: base64. Use utf8 for plain text.'),
      data: z.string().describe('The content, not a path. Up to 10 MiB once decoded.'),
    })
    .describe(description);

type Inline = z.infer<ReturnType<typeof inline>>;

/** The content of an `inline` argument. Node's decoders skip or replace what they do not understand; this refuses. */
export function decodeInline(content: Inline) {
  const { name, mimeType, encoding, data } = content;
  if (isPathForContent(content)) {
    throw invalidParameter(
      'data is a file path, and this server reads no files. Read the file and send its content. ' +
        'If the path itself is the text to store, send it encoded as base64',
    );
  }
  if (encoding !== 'utf8' && /^data:[^,]*;base64,/.test(data)) {
    throw invalidParameter('data is a data: URL. Send only the part after its comma');
  }
  return { name, mimeType, bytes: encoding === 'utf8' ? fromUtf8(data) : fromBase64(data, encoding === 'base64') };
}

const MAX_TOKEN_LENGTH = 256;

/** A key such as `AKIAIOSFODNN7EXAMPLE` is canonical base64 by chance, and only its sender can tell which was meant. */
export const mayBeText = ({ encoding, data }: Inline) =>
  !encoding && data.length <= MAX_TOKEN_LENGTH && /^[^=]+$/.test(data);

function fromUtf8(data: string): Buffer {
  if (/\p{Surrogate}/u.test(data)) throw invalidParameter('data holds half of a surrogate pair');
  return Buffer.from(data);
}

/** Many tokens and passwords are URL-safe or unpadded base64 by chance, so those forms must be declared. */
function fromBase64(data: string, isDeclared: boolean): Buffer {
  const bytes = Buffer.from(data, 'base64');
  const canonical = bytes.toString('base64');
  if (data === canonical) return bytes;
  const unpadded = data.replace(/[\r\n]+/g, '').replace(/={1,2}$/, '');
  if (unpadded !== canonical.replace(/=+$/, '') && unpadded !== bytes.toString('base64url')) {
    throw invalidParameter(
      `data is not base64. For plain text, set "encoding" to "utf8". If it names a file, send the file's content`,
    );
  }
  if (isDeclared) return bytes;
  throw invalidParameter('data could be text or base64. Set "encoding" to "utf8" to keep it as typed, or to "base64"');
}

const MAX_PATH_LENGTH = 1024;
const ROOTED = /^(?:(?:~|\.{1,2}|\$HOME|[a-z]:)[/\\]|file:\/\/|\\\\|\/(?:home|Users|tmp|root|mnt|var|etc|opt)\/)/i;
/** Such as `docs/a.pdf` or `/data/my file.pdf`, but not a host's name or a sentence. */
const IN_A_FOLDER = /^(?:[\w-]+[/\\]|\/)[^/\s*]/;
const EXTENSION = /\.[a-z][a-z\d]{0,7}$/i;

/** Text may well be a path, such as a vault item `log-folder`. So one is refused only in place of a file. */
function isPathForContent({ name, mimeType, encoding, data }: Inline): boolean {
  if (data.length > MAX_PATH_LENGTH) return false;
  const path = data.trim();
  if (path.includes('\n') || /^https?:/i.test(path)) return false;
  const extension = EXTENSION.exec(path)?.[0].toLowerCase();
  if (extension && path.split(/[/\\]/).at(-1) === name) return true;
  if (!ROOTED.test(path) && !(extension && IN_A_FOLDER.test(path))) return false;
  if (encoding !== 'utf8' || name === undefined) return true;
  return EXTENSION.test(name) || (mimeType !== undefined && !mimeType.startsWith('text/plain'));
}
