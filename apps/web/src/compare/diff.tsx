import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { DiffPart } from '@samesay/proto';

/** Of a long run that both texts share, so much is shown at each end. */
const SHARED_RUN: RegExp = /^(.{70}\S*)\s.{60,}\s(\S*.{70})$/su;

export function Diff({ diff }: { diff: DiffPart[] }): VNode | null {
  const [isWhole, setIsWhole] = useState(false);
  if (!diff.some(({ isChanged }) => isChanged)) return null;
  const hasLongRun = diff.some(({ a, isChanged }) => !isChanged && SHARED_RUN.test(a));
  const show = ({ isChanged, isDeciding }: DiffPart, text: string): VNode | string => {
    if (!isChanged) return isWhole ? text : text.replace(SHARED_RUN, '$1 […] $2');
    if (isDeciding) return <mark class="deciding">{text || '‸'}</mark>;
    return text && <mark>{text}</mark>;
  };
  return (
    <section class="card stack" aria-label="Differences">
      <div class="spread">
        <h2>Differences</h2>
        <p class="row faint key">
          {diff.some(({ isDeciding }) => isDeciding) && <span class="swatch deciding">What decided</span>}
          {diff.some(({ isChanged, isDeciding }) => isChanged && !isDeciding) && (
            <span class="swatch">Worded differently</span>
          )}
        </p>
      </div>
      <div class="halves">
        {(['a', 'b'] as const).map((side) => (
          <p key={side} class="sided">
            <b class="side">{side.toUpperCase()}</b>
            <bdi class="text">{diff.map((part) => show(part, part[side]))}</bdi>
          </p>
        ))}
      </div>
      {hasLongRun && (
        <button class="link" onClick={() => setIsWhole(!isWhole)}>
          {isWhole ? 'Fold what both share' : 'Show the whole texts'}
        </button>
      )}
    </section>
  );
}
