// What became of a decision: saved and undoable, lost to an outage, or overruled. And those that an earlier page kept.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { decidedText } from '@samesay/dedupe';
import { counted } from '@samesay/evaluation';
import type { LabelledPair } from '@samesay/text';
import { onOneClick, Problem } from '../parts/elements';
import { saveFile } from '../parts/files';
import { useStored } from '../shell/storage';
import { labelsFile } from './labels-file';
import { keyOf, type Labels } from './use-labels';

export function UndoBar({ labels: { latest, undo } }: { labels: Labels }): VNode {
  return (
    <div role="status">
      {latest && (
        <div class="notice spread">
          <p class="text">{latest}</p>
          <button onClick={onOneClick(undo)}>Undo</button>
        </div>
      )}
    </div>
  );
}

export function LabelProblems({ labels: { failure, overruled, settle } }: { labels: Labels }): VNode {
  const pairs = overruled.length === 1 ? 'that pair' : `${overruled.length} of these pairs`;
  return (
    <>
      <Problem error={failure} />
      {overruled.length > 0 && (
        <div class="notice warn spread" role="alert">
          <p>A colleague had just decided {pairs} otherwise, and theirs stands.</p>
          <span class="row">
            <button onClick={() => settle(false)}>Keep theirs</button>
            <button onClick={() => settle(true)}>Use mine</button>
          </span>
        </div>
      )}
    </>
  );
}

/** Moves the labels that this browser holds to the server. Each stays here until the server is seen to have it. */
export function BrowserLabels({ tenant, labels }: { tenant: string; labels: Labels }): VNode | null {
  const stored = useStored<LabelledPair[]>(tenant, 'labels', []);
  const [hasTried, setHasTried] = useState(false);
  const own = stored.value.map(({ a, b, label }) => ({ a: decidedText(a), b: decidedText(b), same: label === 1 }));
  const onServer = new Map(own.length > 0 ? labels.all.map((label) => [keyOf(label), label.same]) : []);
  const left = own.filter((label) => onServer.get(keyOf(label)) !== label.same);

  useEffect(() => {
    if (!labels.isLoaded) return;
    const set = left.filter((label) => !onServer.has(keyOf(label))).map((label) => ({ ...label, revision: 0 }));
    void (set.length > 0 ? labels.change({ set }) : Promise.resolve()).then(() => setHasTried(true));
  }, [labels.isLoaded]);
  useEffect(() => {
    if (left.length < own.length) stored.update(() => left.map(({ a, b, same }) => ({ a, b, label: same ? 1 : 0 })));
  }, [labels.all]);

  if (left.length === 0 || !(hasTried || labels.error)) return null;
  const isContested = left.every((label) => onServer.has(keyOf(label)));
  return (
    <div class="notice warn spread">
      <p>
        This browser holds {counted(left.length, 'earlier decision')}{' '}
        {isContested ? 'where the server has the opposite, which counts.' : 'that the server does not have yet.'}
      </p>
      <span class="row">
        <button onClick={() => void labels.change({ set: left })}>Send to the server</button>
        <button onClick={() => saveFile(labelsFile(left))}>Download</button>
        {isContested && <button onClick={() => stored.update(() => [])}>Discard</button>}
      </span>
    </div>
  );
}
