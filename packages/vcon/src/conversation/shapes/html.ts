import { decodeHTML } from 'entities/decode';

const BLOCK_TAG = /^<\/?(?:br|hr|p|div|li|tr|td|th|dt|dd|pre|table|section|article|h\d|blockquote)\b/i;
const COMMENT_TAG_OR_TEXT = /<!--[\s\S]*?(?:-->|$)|<[a-z/!?][^<>]*>|[^<]+/gi;
const LINK = /^<a\s(?:[^<>]*?\s)?href=["']((?:https?|mailto|tel):[^"']+)/i;

/** The words of a page, a line for each block. Quoted blocks are marked as in plain mail, and links are spelt out. */
export function htmlText(html: string): string {
  let isHidden = false;
  let quoteDepth = 0;
  let link: string | undefined;
  let lastWords = '';
  const text = html.replace(COMMENT_TAG_OR_TEXT, (token) => {
    if (!token.startsWith('<')) {
      lastWords = isHidden ? '' : token.replace(/\s+/g, ' ');
      return lastWords;
    }
    const isClosing = token[1] === '/';
    if (/^<\/?(?:script|style)\b/i.test(token)) isHidden = !isClosing;
    else if (/^<\/?blockquote\b/i.test(token)) quoteDepth = Math.max(0, quoteDepth + (isClosing ? -1 : 1));
    else if (/^<img\s/i.test(token)) return ` ${/\salt="([^"]*)"/i.exec(token)?.[1] ?? ''} `;
    else if (/^<\/?a\b/i.test(token)) {
      const ended = link;
      link = LINK.exec(token)?.[1];
      return ended && !(lastWords.trim() && ended.endsWith(lastWords.trim())) ? ` (${ended})` : '';
    }
    if (!BLOCK_TAG.test(token) && !/^<\/title/i.test(token)) return '';
    return quoteDepth > 0 ? '\n> ' : '\n';
  });
  return decodeHTML(text.replace(/^> +$/gm, ''));
}
