import { htmlText } from './html-text';

const NAME: string = "\\p{Lu}[\\p{L}.'’-]*(?: \\p{Lu}[\\p{L}.'’-]*){0,2}";
const HELLO: string = '(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day)|to whom it may concern)';
const ADDRESSEE: string =
  '(?:there|all|everyone|folks|guys|sir(?: or |/)madam|sirs?|madam|customer|support|service|team)';
const AWAITING: string =
  "(?:(?:i|we)(?: am| are|['’]m|['’]re)? )?(?:look(?:ing)? forward to|awaiting|waiting for|hope to hear) " +
  '(?:hearing (?:back )?from you|(?:back )?from you|your (?:\\w+ )?(?:reply|response|answer|help))(?: soon)?';
const FAREWELL: string =
  `(?:${AWAITING}|have a (?:good|nice|great) (?:day|week|weekend)|take care|` +
  '(?:with )?(?:best|kind|kindest|warm|warmest) (?:regards|wishes)|regards|(?:all the )?best|cheers|(?:yours )?sincerely|' +
  'yours(?: truly| faithfully)?|(?:many )?thanks|thank you|thx)(?: (?:so|very) much| a lot| again| in advance| for your help| (?:and|&) regards)?';

const SUBJECT_PREFIX: RegExp = /^(?:(?:re|fwd?|aw): ?)+/i;
const GREETING: RegExp = new RegExp(`^${HELLO}(?![\\p{L}-])(?: ${ADDRESSEE}\\b){0,3}`, 'iu');
const AFTER_GREETING: RegExp = new RegExp(`^(?: ${NAME}(?: team| support)?)?(?:$| ?[,!:.–—-]+ ?)`, 'u');
const WELL_WISHING: RegExp =
  /^(?:(?:(?:i|we) )?(?:hope|trust) (?:that )?(?:you(?: are|['’]re)(?: all)?(?: doing| keeping)?|all is|this (?:\w+ )?finds you) (?:well|fine|good)|how are you(?: doing)?(?: today)?)(?:$|[.!?,]+ ?)/i;
const CLOSING: RegExp = new RegExp(`(?<=^|[.!?] )${FAREWELL}(?=$|[,.!])[,.!]*`, 'giu');
const AFTER_CLOSING: RegExp = new RegExp(`^(?: ${NAME})?$`, 'u');
const SIGNATURE: RegExp = /^(?:--|_{3,}|(?:sent from my|sent from mail for|get outlook for)(?: \S+){1,4})$/i;
const REPLY: RegExp = /^(?:On .{4,200} wrote:|-{2,} ?(?:Original|Forwarded) message ?-{2,}|Begin forwarded message:)$/i;
const MAIL_HEADER: RegExp = /^(?:From|Sent|Date|To|Cc|Subject): /;
// A line this long after a farewell is more of the message, not a name or a job title.
const LONGEST_SIGNATURE_LINE: number = 8;

function withoutGreeting(line: string): string {
  const hello = GREETING.exec(line)?.[0];
  const rest = line.slice(hello?.length);
  return (hello && AFTER_GREETING.test(rest) ? rest.replace(AFTER_GREETING, '') : line).replace(WELL_WISHING, '');
}

/** Where in the line a farewell starts, if no more than a name follows it. */
function closingAt(line: string): number | undefined {
  return [...line.matchAll(CLOSING)].find(({ 0: found, index }) => AFTER_CLOSING.test(line.slice(index + found.length)))
    ?.index;
}

function startsQuote(line: string, next: string = ''): boolean {
  const isHeaderBlock = line.startsWith('From: ') && /^(?:Sent|Date): |@/.test(next) && MAIL_HEADER.test(next);
  return (
    REPLY.test(line) || (next.endsWith('wrote:') && REPLY.test(`${line} ${next}`) && !REPLY.test(next)) || isHeaderBlock
  );
}

/** The lines that the sender wrote: no markup, greeting, signature or quoted reply. It may be none. */
export function messageLines(text: string): string[] {
  const lines = htmlText(text)
    .split(/[\r\n]+/)
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter((line) => line !== '' && !line.startsWith('>'));
  const kept: string[] = [];
  for (const [at, given] of lines.entries()) {
    const next = lines.at(at + 1);
    // A bare forward has nothing above its quote, which is then the message.
    if (SIGNATURE.test(given) || startsQuote(given, next)) {
      if (kept.length > 0) break;
      continue;
    }
    if (kept.length === 0 && at > 0 && MAIL_HEADER.test(given)) continue;
    const line = kept.length === 0 ? withoutGreeting(given.replace(SUBJECT_PREFIX, '')) : given;
    const closing = closingAt(line);
    const own = line.slice(0, closing).trim();
    if (own !== '') kept.push(own);
    const goesOn = next !== undefined && (next.split(' ').length > LONGEST_SIGNATURE_LINE || next.endsWith('?'));
    if (closing !== undefined && kept.length > 0 && !goesOn) break;
  }
  return kept;
}
