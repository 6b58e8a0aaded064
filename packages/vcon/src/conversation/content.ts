import { type JsonObject, textOf } from '../json.ts';
import { bodyOf, mediaTypeOf, unwrapJson } from './body.ts';
import type { Content, Unread } from './model.ts';
import { htmlText } from './shapes/html.ts';
import { isMail, readMail } from './shapes/mail.ts';
import { readSubtitles } from './shapes/subtitles.ts';
import { DATA } from './text.ts';

export async function contentOf(entry: JsonObject): Promise<Content> {
  if ((entry.body ?? entry.transcript ?? '') === '') {
    return { value: undefined, unread: textOf(entry.url) ? 'linked' : undefined };
  }
  const type = mediaTypeOf(entry);
  const mail = isMail(entry) && (await readMail(entry));
  if (mail) return mail;
  const body = bodyOf(entry);
  if (body === undefined) return { value: undefined, unread: /^text\//i.test(type) ? 'undecodable' : 'binary' };
  if (typeof body !== 'string') return { value: body };
  if (entry.encoding === 'json' && body.startsWith('"')) return { value: unwrapJson(body, /^"/) };
  // ASS subtitles write a line break as `\N`, which would run into the next word.
  if (body.startsWith('[Script Info]'))
    return {
      value: body,
      alternative: readSubtitles(body)
        .segments.map(({ text }) => text)
        .join('\n'),
    };
  if (body.startsWith('%PDF-')) return { value: undefined, unread: 'binary' };
  return { value: /^(?:text\/html|application\/xhtml)/i.test(type) ? htmlText(body) : body };
}

/** Gathers, as a vCon is read, what the conversation will not show. */
export class Omissions {
  readonly unread: Unread[] = [];
  readonly #unshown: (() => string[])[] = [];

  /** Notes what was lost between a part of the vCon and the `texts` that were read from it. */
  note(source: string, { unread, alternative }: Content, texts: string[]): void {
    const has = (mark: string) => texts.some((text) => text.includes(mark));
    const reason = unread ?? (has(DATA) ? 'binary' : has('\uFFFD') ? 'undecodable' : undefined);
    if (reason) this.unread.push({ source, reason });
    if (alternative) this.keep(() => [alternative]);
  }

  /** Keeps text for searches. */
  keep(texts: () => string[]): void {
    this.#unshown.push(texts);
  }

  readonly unshown = () => this.#unshown.flatMap((texts) => texts());
}
