// A report's title and body. Columns are joined by a blank line, so a file, a collection and a string all have them.
import { sentenceSpans, indexTerms } from '@samesay/text';
import type { Boilerplate } from '../boilerplate';
import { messageLines } from '../message-lines';

/** A short text is all title. */
export interface Fields {
  title: string;
  body: string;
}

/** Up to here a text is read as a whole. */
export const SHORT_CHARACTERS = 400;
const LEAD_CHARACTERS = 120;
// A first line that this share of the rows have is a template's heading.
const HEADING_SHARE = 0.25;
const LEAST_OWN_TERMS = 3;

/** A title is a first line with a blank one after it. */
export function splitTitle(text: string): Fields {
  const [heading, title] = /^([^\r\n]+)\r?\n\s*\n/.exec(text) ?? [];
  return heading && title.length <= SHORT_CHARACTERS
    ? { title, body: text.slice(heading.length) }
    : { title: '', body: text };
}

/** What the sender wrote, in the same two parts. */
export function ownText(text: string): string {
  const { title, body } = splitTitle(text);
  const [ownTitle, ownBody] = [title, body].map((part) => messageLines(part).join('\n'));
  return (ownTitle ? `${ownTitle}\n\n${ownBody}`.trim() : messageLines(text).join('\n')) || text;
}

/** A long text's opening stands in for its title. */
function untitled(text: string): Fields {
  if (text.length <= SHORT_CHARACTERS) return { title: text, body: '' };
  const opening = text.slice(0, LEAD_CHARACTERS).replace(/ \S{0,20}$|[\ud800-\udbff]$/, '');
  return { title: opening.slice(0, sentenceSpans(opening)[0].end), body: text };
}

/** Without boilerplate, unless that is all the text has to say. */
export function fieldsOf(text: string, boilerplate: Boilerplate): Fields {
  const { title, body } = splitTitle(text);
  if (!text.includes('\n') && text.length <= SHORT_CHARACTERS) return { title: text, body: '' };
  const own = boilerplate.strip(body);
  const saysEnough = indexTerms(own).length >= LEAST_OWN_TERMS;
  if (!title || boilerplate.covers(title, HEADING_SHARE)) return untitled(saysEnough ? own : text);
  // A subject such as "Help" is only the start of a short message.
  const isVague = indexTerms(title).length < LEAST_OWN_TERMS || boilerplate.covers(title);
  const message = `${title}\n\n${saysEnough ? own : body}`;
  if (isVague && message.length <= SHORT_CHARACTERS) return { title: message, body: '' };
  return { title, body: saysEnough ? own : boilerplate.covers(title) || own ? body : '' };
}
