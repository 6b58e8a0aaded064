import { Tokenizer } from 'htmlparser2';

const BLOCK = /^(?:br|hr|p|div|li|tr|td|th|dt|dd|pre|table|section|article|title|h\d|blockquote)$/;
const STRUCK_OUT = /^(?:s|del|strike)$/;
const LINK = /^(?:https?|mailto|tel):/i;

const ignore = () => {};

/**
 * The words of a page, a line for each block. Quoted blocks are marked as in plain mail, and links are spelt out.
 * It uses the library's tokenizer, since its parser takes quadratic time on unclosed tags.
 */
export function htmlText(html: string): string {
  const parts: string[] = [];
  let [tag, attribute, value, link, linkText] = ['', '', '', '', ''];
  let isHidden = false;
  let quoteDepth = 0;
  const nameAt = (start: number, end: number) => html.slice(start, end).toLowerCase();

  function onText(text: string): void {
    if (isHidden) return;
    parts.push(text.replace(/\s+/g, ' '));
    if (link) linkText += text;
  }

  function onTag(name: string, isOpening: boolean): void {
    if (name === 'script' || name === 'style') isHidden = isOpening;
    else if (name === 'blockquote') quoteDepth = Math.max(0, quoteDepth + (isOpening ? 1 : -1));
    else if (STRUCK_OUT.test(name)) parts.push(isOpening ? '[struck out: ' : ']');
    else if (name === 'a') {
      if (link && !(linkText.trim() && link.endsWith(linkText.trim()))) parts.push(` (${link})`);
      [link, linkText] = ['', ''];
    }
    if (BLOCK.test(name)) parts.push(quoteDepth > 0 ? '\n> ' : '\n');
  }

  const tokenizer = new Tokenizer(
    {},
    {
      ontext: (start, end) => onText(html.slice(start, end)),
      ontextentity: (codePoint) => onText(String.fromCodePoint(codePoint)),
      oncdata: (start, end, suffix) => onText(html.slice(start, end - suffix)),
      onopentagname(start, end) {
        tag = nameAt(start, end);
        // Some senders leave the brackets of an address unescaped.
        if (tag.includes('@')) onText(`<${html.slice(start, end)}>`);
        onTag(tag, true);
      },
      onclosetag: (start, end) => onTag(nameAt(start, end), false),
      onattribname(start, end) {
        [attribute, value] = [nameAt(start, end), ''];
      },
      onattribdata(start, end) {
        value += html.slice(start, end);
      },
      onattribentity(codePoint) {
        value += String.fromCodePoint(codePoint);
      },
      onattribend() {
        if (tag === 'img' && attribute === 'alt') onText(` ${value} `);
        if (tag === 'a' && attribute === 'href' && LINK.test(value)) link = value;
      },
      onselfclosingtag() {
        isHidden = false;
      },
      onopentagend: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
      onend: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return parts.join('').replace(/^> +$/gm, '');
}
