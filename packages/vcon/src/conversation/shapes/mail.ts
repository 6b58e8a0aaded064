import { decodeHTML } from 'entities/decode';

/** Real mail nests three or four multiparts. */
const MAX_NESTING = 8;
const BLOCK_TAG = /^<\/?(?:br|p|div|li|tr|td|h\d|blockquote)\b/i;
const QUOTE_HEADING = /^(?:On .{1,200} wrote:|-+ ?Original Message ?-+)$/i;

const parameter = (contentType: string, name: string) =>
  new RegExp(`;\\s*${name}=(?:"([^"]{1,200})"|([^\\s;]{1,200}))`, 'i').exec(contentType)?.slice(1).join('');

/** The text of a message of any media type. Files inside it are named, and never decoded. */
export function messageText(body: string, contentType: string, depth = 0): string {
  if (/^text\/html/i.test(contentType)) return htmlText(body);
  const boundary = /^multipart\//i.test(contentType) && parameter(contentType, 'boundary');
  if (!boundary || depth > MAX_NESTING) return body;

  // Some producers end lines with LF CR.
  const lines = depth === 0 ? body.replace(/\r\n|\n\r/g, '\n') : body;
  const parts = `\n${lines}`.split(`\n--${boundary}`).slice(1);
  if (parts.length === 0) return body;
  const texts = parts.filter((part) => !part.startsWith('--')).map((part) => partText(part, depth + 1));
  // Alternatives come plainest first (RFC 2046, section 5.1.4).
  return /^multipart\/alternative/i.test(contentType) ? (texts.find((text) => text.trim()) ?? '') : texts.join('\n');
}

function partText(part: string, depth: number): string {
  const end = part.indexOf('\n\n');
  if (end === -1) return '';
  const head = part.slice(0, end).replace(/\n[ \t]+/g, ' ');
  const header = (name: string) => new RegExp(`^content-${name}:(.*)`, 'im').exec(head)?.[1]?.trim() ?? '';
  const type = header('type') || 'text/plain';
  if (!/^(?:text|multipart)\//i.test(type) || /^attachment/i.test(header('disposition'))) {
    return `[attached: ${type.split(';', 1)[0]}]`;
  }
  const body = part.slice(end + 2);
  const bytes = transferredBytes(body, header('transfer-encoding').toLowerCase());
  return messageText(bytes ? decode(bytes, parameter(type, 'charset')) : body, type, depth);
}

function transferredBytes(body: string, encoding: string): Buffer | undefined {
  if (encoding === 'base64') return Buffer.from(body, 'base64');
  if (encoding !== 'quoted-printable') return undefined;
  const unescaped = Buffer.from(body)
    .toString('latin1')
    .replace(/=(?:\n|([\da-f]{2}))/gi, (_, hex) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : ''));
  return Buffer.from(unescaped, 'latin1');
}

function decode(bytes: Buffer, charset = 'utf-8'): string {
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return bytes.toString();
  }
}

function htmlText(html: string): string {
  let hidden = false;
  const text = html.replace(/<[a-z/!][^<>]*>|[^<]+/gi, (piece) => {
    if (!piece.startsWith('<')) return hidden ? '' : piece.replace(/\s+/g, ' ');
    if (/^<\/?(?:script|style|title)\b/i.test(piece)) hidden = piece[1] !== '/';
    return BLOCK_TAG.test(piece) ? '\n' : '';
  });
  return decodeHTML(text);
}

/** Follows a thread, taking out of each message the lines that it quotes from earlier ones. Other quotes stay. */
export function quoteRemover(): (message: string) => string {
  const seen = new Set<string>();
  let unseen: string[] = [];
  const bare = (line: string) => line.replace(/^[>\s]+/, '');

  return (message) => {
    const lines = message.split('\n');
    const start = lines.findIndex((line) => line.startsWith('>') || QUOTE_HEADING.test(line));
    if (start === -1) {
      unseen.push(message);
      return message;
    }
    for (const earlier of unseen) for (const line of earlier.split('\n')) seen.add(bare(line));
    unseen = [message];
    // Where quotes are marked, the lines between them are the writer's own, whoever else has said the same.
    const isMarked = lines.slice(start, start + 2).some((line) => line.startsWith('>'));
    const isOwn = (line: string) => isMarked && !line.startsWith('>');
    const fresh = lines.slice(start).filter((line) => isOwn(line) || (bare(line) && !seen.has(bare(line))));
    const saysMore = fresh.some((line) => !QUOTE_HEADING.test(bare(line)));
    return [...lines.slice(0, start), ...(saysMore ? fresh : [])].join('\n');
  };
}
