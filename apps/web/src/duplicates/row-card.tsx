// A row as a person reads it: its title and body, with the words marked that another row lacks.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { MarkedText } from '../parts/elements';
import { spansDifferingFrom, spansOfPhrase, type Span } from '../parts/spans';

const SHOWN_CHARACTERS = 400;
const LEAD_CHARACTERS = 80;

interface FieldProps {
  text: string;
  other?: string;
  phrase?: string;
}

/** A long text is cut to the part around what is sought, or else around its first difference. */
function Field({ text, other, phrase = '' }: FieldProps): VNode {
  const [isWhole, setIsWhole] = useState(false);
  const differing = useMemo(() => (other === undefined ? [] : spansDifferingFrom(text, other)), [text, other]);
  const sought = spansOfPhrase(text, phrase);
  const isLong = text.length > SHOWN_CHARACTERS + LEAD_CHARACTERS;
  const [first = 0] = sought[0] ?? differing[0] ?? [];
  const wordAt = (place: number): number => place + Math.max(text.slice(place, place + 30).search(/(?<=\s)\S|$/), 0);
  const isCut = isLong && !isWhole;
  const start = isCut && first > SHOWN_CHARACTERS - LEAD_CHARACTERS ? wordAt(first - LEAD_CHARACTERS) : 0;
  const end = isCut ? wordAt(start + SHOWN_CHARACTERS) : text.length;
  const within = (spans: Span[]): Span[] =>
    spans.filter(([from, to]) => to > start && from < end).map(([from, to]) => [Math.max(from - start, 0), to - start]);
  return (
    <>
      {start > 0 && '… '}
      <MarkedText text={text.slice(start, end)} spans={within(differing)} strong={within(sought)} />
      {end < text.length && '…'}{' '}
      {isLong && (
        <button class="link" onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Less' : 'Read all'}
        </button>
      )}
    </>
  );
}

/** Of several fields, the first is taken for the title. */
export function RowText({ fields, others, phrase }: { fields: string[]; others?: string[]; phrase?: string }): VNode {
  const tidy = (text: string): string => text.trim().replace(/\s*\n\s*/g, '\n');
  return (
    <div class="fields">
      {fields.map((text, field) => (
        <p class={field === 0 && fields.length > 1 ? 'title' : ''} hidden={text.trim() === ''}>
          <Field text={tidy(text)} other={others && tidy(others[field])} phrase={phrase} />
        </p>
      ))}
    </div>
  );
}
