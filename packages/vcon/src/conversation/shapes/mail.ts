import type { Address, Attachment, Email } from 'postal-mime';
import { type JsonObject, textOf } from '../../json.ts';
import { decodeBase64 } from '../../media/base64.ts';
import { decodeCharset, encodedBody, mediaTypeOf } from '../body.ts';
import type { Content } from '../model.ts';
import { wordsIn } from '../text.ts';
import { htmlText } from './html.ts';

const MIME_HEADER = /^(?:mime-version|content-type|message-id):/im;
const TEXT_TYPE = /^(?:text\/|message\/|application\/(?:json|xml|ics)\b)/;

/** Whether a text opens with the headers of a mail. */
const hasHeaders = (text: string) =>
  /^[\w-]+:/.test(text) && MIME_HEADER.test(text.slice(0, 16_384).split(/\n\r?\n/, 1)[0] ?? '');

export function isMail(entry: JsonObject): boolean {
  if (typeof entry.body !== 'string') return false;
  const type = mediaTypeOf(entry);
  return (
    /^(?:multipart\/|message\/(?:rfc822|global))/i.test(type) || (entry.type === 'email' && hasHeaders(entry.body))
  );
}

/** A whole mail or a MIME multipart body. Undefined if it is neither, and is better read as it stands. */
export async function readMail(entry: JsonObject): Promise<Content | undefined> {
  const { default: PostalMime } = await import('postal-mime');
  const mail = await PostalMime.parse(rawMail(entry)).catch(() => undefined);
  if (!mail) return { value: undefined, unread: 'undecodable' };
  const headers = headersOf(mail);
  const html = mail.html && htmlText(mail.html);
  const text = mail.text?.trim() || html;
  if (!text && mail.attachments.length === 0 && !mail.subject) return undefined;

  const htmlOnly = html && text && html !== text ? linesMissing(html, text) : [];
  const alternative = htmlOnly.length > 0 ? ['[only in the HTML version]', ...htmlOnly] : [];
  const files = mail.attachments.map((file) => ({ file, words: wordsOf(file) }));
  const attached = files.flatMap(({ file, words }) => [
    `[attached: ${[file.filename, file.mimeType].filter(Boolean).join(', ')}]`,
    words,
  ]);
  return {
    value: fixWindows1252(
      [mail.subject && `Subject: ${mail.subject}`, text, ...alternative, ...attached].filter(Boolean).join('\n'),
    ),
    unread: files.some(({ words }) => words === undefined) ? 'binary' : undefined,
    headers,
    alternative: html && html !== text ? fixWindows1252(html) : undefined,
  };
}

/** The lines of a mail's HTML part with words that its plain part lacks. The plain part can be a mere stub. */
function linesMissing(html: string, plain: string): string[] {
  const known = new Set(wordsIn(plain));
  const isNew = (word: string) => !known.has(word) && /^[\p{L}\p{N}]+$/u.test(word);
  return html.split('\n').filter((line) => wordsIn(line.replace(/ \((?:https?|mailto|tel):\S+\)/g, '')).some(isNew));
}

/** The library uses Node 20's decoder, which gives control characters for windows-1252's "€", "œ" and curly quotes. */
const fixWindows1252 = (text: string) =>
  text.replace(/[\x80-\x9f]/g, (byte) => decodeCharset(Buffer.from(byte, 'latin1'), '; charset=windows-1252') ?? ' ');

/** The bytes of the message, headers first. A multipart body has its `Content-Type` in the vCon. */
function rawMail(entry: JsonObject): Buffer {
  const encoded = encodedBody(entry);
  const body = encoded ? decodeBase64(encoded.base64) : Buffer.from(asUtf8Mail(textOf(entry.body)));
  const type = mediaTypeOf(entry).replace(/\s+/g, ' ');
  const opening = body.toString('latin1', 0, 16_384);
  if (!/^multipart/i.test(type) || hasHeaders(opening)) return body;
  const boundary = /boundary=/i.test(type) ? '' : `; boundary="${/^--(\S+)/m.exec(opening)?.[1]}"`;
  return Buffer.concat([Buffer.from(`Content-Type: ${type}${boundary}\n\n`), body]);
}

/** In a JSON string, a part with no transfer encoding is already decoded, whatever charset its header still names. */
function asUtf8Mail(text: string): string {
  // Some producers end lines with LF CR.
  const blocks = text.replace(/\r\n|\n\r/g, '\n').split('\n\n');
  const isPlainHead = (block: string) =>
    MIME_HEADER.test(block) && !/^content-transfer-encoding:\s*(?:base64|quoted)/im.test(block);
  // ISO 2022 is written in ASCII, and so is not yet decoded.
  const charset = /charset="?(?!"?iso-2022)[\w-]+"?/i;
  return blocks.map((block) => (isPlainHead(block) ? block.replace(charset, 'charset=utf-8') : block)).join('\n\n');
}

function wordsOf({ mimeType, content }: Attachment): string | undefined {
  // An attached mail in a transfer encoding is left unparsed, and may hold anything.
  if (!TEXT_TYPE.test(mimeType) || mimeType === 'message/rfc822') return undefined;
  const text = typeof content === 'string' ? content : decodeCharset(new Uint8Array(content), mimeType);
  return text && mimeType === 'text/html' ? htmlText(text) : text;
}

function headersOf({ from, to, cc, bcc, replyTo }: Email) {
  const mailboxes = (listed: Address | Address[] = []) => [listed].flat().flatMap((one) => one.group ?? [one]);
  return Object.entries({ from, to, cc, bcc, reply_to: replyTo }).flatMap(([name, listed]) =>
    mailboxes(listed).flatMap((mailbox) =>
      [mailbox.address, mailbox.name].flatMap((value) =>
        value ? { field: `mail.${name}`, value: fixWindows1252(value) } : [],
      ),
    ),
  );
}
