import { closingAt, withoutGreeting } from '@samesay/text';
import { htmlText } from './html-text';

const SUBJECT_PREFIX: RegExp = /^(?:(?:re|fwd?|aw): ?)+/i;
const SIGNATURE: RegExp = /^(?:--|(?:sent from my|sent from mail for|get outlook for)(?: \S+){1,4})$/i;
const RULE: RegExp = /^_{3,}$/;
const REPLY: RegExp = /^(?:On .{4,200} wrote:|-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:)$/i;
const MAIL_HEADER: RegExp = /^(?:From|Sent|Date|To|Cc|Subject): /;
// A line this long after a farewell is more of the message, not a name or a job title.
const LONGEST_SIGNATURE_LINE = 8;
// More lines than this after a farewell or a rule are a log or a further section.
const MOST_SIGNATURE_LINES = 7;

function startsQuote(line: string, next: string = ''): boolean {
  const isHeaderBlock = line.startsWith('From: ') && /^(?:Sent|Date): |@/.test(next) && MAIL_HEADER.test(next);
  return (
    REPLY.test(line) || (next.endsWith('wrote:') && REPLY.test(`${line} ${next}`) && !REPLY.test(next)) || isHeaderBlock
  );
}

/** A quote that a colon introduces, such as an error message, is the sender's point. Any other is an earlier message. */
function withoutReplies(lines: string[]): string[] {
  let isIntroduced = false;
  return lines.flatMap((line) => {
    if (line.startsWith('>')) return (isIntroduced && line.replace(/^[> ]+/, '')) || [];
    isIntroduced = /[:：]$/.test(line) && !line.endsWith('wrote:');
    return line;
  });
}

/** The lines that the sender wrote: no markup, greeting, signature or quoted reply. It may be none. */
export function messageLines(text: string): string[] {
  const lines = withoutReplies(
    htmlText(text)
      .split(/[\r\n]+/)
      .map((line) => line.replace(/\s+/g, ' ').trim())
      .filter((line) => line !== '' && !RULE.test(line)),
  );
  const isSignature = (first: number): boolean => {
    const rest = lines.slice(first, first + MOST_SIGNATURE_LINES + 2);
    const quote = rest.findIndex((line, at) => startsQuote(line, rest[at + 1]));
    return (quote < 0 ? rest.length : quote) <= MOST_SIGNATURE_LINES;
  };
  const kept: string[] = [];
  for (const [at, given] of lines.entries()) {
    const next = lines.at(at + 1);
    // A bare forward has nothing above its quote, which is then the message.
    if ((SIGNATURE.test(given) && isSignature(at + 1)) || startsQuote(given, next)) {
      if (kept.length > 0) break;
      continue;
    }
    if (kept.length === 0 && at > 0 && MAIL_HEADER.test(given)) continue;
    const line = kept.length === 0 ? withoutGreeting(given.replace(SUBJECT_PREFIX, '')) : given;
    const closing = closingAt(line);
    const own = line.slice(0, closing).trim();
    if (own !== '') kept.push(own);
    if (closing === undefined || kept.length === 0) continue;
    const goesOn = next !== undefined && (next.split(' ').length > LONGEST_SIGNATURE_LINE || /[?:]$/.test(next));
    if (!goesOn && isSignature(at + 1)) break;
  }
  return kept;
}
