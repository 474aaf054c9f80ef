import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { sampleFile } from './sample-file';

interface Props {
  /** What stands here in place of the invitation, once there is a file. */
  chosen?: string;
  onFile(file: File): void;
}

export function FileDrop({ chosen, onFile }: Props): VNode {
  const [isOver, setIsOver] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const take = (files?: FileList | null): void => {
    if (files?.length) onFile(files[0]);
  };

  useEffect(() => {
    // A browser opens a file that misses the mark, in place of the page and its work.
    const ignore = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    };
    const leaving = new AbortController();
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, ignore, { signal: leaving.signal });
    return () => leaving.abort();
  }, []);

  return (
    <div
      class={`drop ${chosen ? 'spread' : 'empty'} ${isOver ? 'over' : ''}`}
      onDragOver={() => setIsOver(true)}
      onDragLeave={() => setIsOver(false)}
      onDrop={({ dataTransfer }) => (setIsOver(false), take(dataTransfer?.files))}
    >
      <h2 class="text">{chosen ?? 'Drop a file here'}</h2>
      {!chosen && <p class="faint">CSV, TSV, Excel, JSON, JSON Lines, Parquet or a text a line, gzipped or not</p>}
      <div class="row">
        <button class={chosen ? '' : 'primary'} onClick={() => input.current?.click()}>
          {chosen ? 'Choose another file' : 'Choose a file'}
        </button>
        {!chosen && <button onClick={() => onFile(sampleFile())}>Try sample tickets</button>}
      </div>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          take(currentTarget.files);
          // Or the same file, once mended, could not be chosen again.
          currentTarget.value = '';
        }}
      />
    </div>
  );
}
