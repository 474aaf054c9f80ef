import { Parser } from 'htmlparser2';

// "List<String>" and "a < b" are not HTML, so only familiar tags and entities count.
const MARKUP: RegExp =
  /<\/(?:html|body|p|div|span|a|b|i|u|em|strong|font|li|td|h[1-6]|blockquote)>|<(?:br|hr|p) ?\/?>|<img\s|&(?:nbsp|amp|quot|lt|gt|#\d+);/i;
const BLOCKS: RegExp = /^(?:br|hr|p|div|li|tr|td|th|h[1-6]|pre|blockquote)$/;
const HIDDEN: RegExp = /^(?:head|script|style|blockquote)$/;
const HIDDEN_CLASSES: RegExp = /gmail_(?:quote|signature)|yahoo_quoted|moz-(?:signature|cite-prefix)/;

/** What a reader would see, less what the markup marks as a quote or a signature. Other text is left as it is. */
export function htmlText(text: string): string {
  // Markup in backticks, or in the middle of plain lines, is what the text is about.
  if (!MARKUP.test(text) || text.includes('`') || (/^[^<]*\n[^<]*<\w/.test(text) && !/<br ?\/?>/i.test(text)))
    return text;
  const parts: string[] = [];
  let hiddenDepth = 0;
  const parser = new Parser({
    onopentag(name, attributes): void {
      if (hiddenDepth > 0 || HIDDEN.test(name) || HIDDEN_CLASSES.test(attributes.class ?? '')) hiddenDepth++;
      if (BLOCKS.test(name)) parts.push('\n');
    },
    onclosetag(name): void {
      if (hiddenDepth > 0) hiddenDepth--;
      if (BLOCKS.test(name)) parts.push('\n');
    },
    ontext(part): void {
      if (hiddenDepth === 0) parts.push(part);
    },
  });
  parser.end(text);
  return parts.join('');
}
