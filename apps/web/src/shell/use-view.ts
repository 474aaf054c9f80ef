import { useEffect, useRef, useState } from 'preact/hooks';

export const VIEWS = ['Compare', 'Duplicates', 'Review', 'Jobs', 'Models'] as const;

export type View = (typeof VIEWS)[number];

export const linkTo = (view: View): string => `#${view.toLowerCase()}`;

const viewInAddress = (): View => VIEWS.find((view) => linkTo(view) === location.hash) ?? 'Compare';

/** The view that the address names. A change of view moves the focus to its heading, as a new page would. */
export function useView(): View {
  const [view, setView] = useState(viewInAddress);
  const hasMoved = useRef(false);
  useEffect(() => {
    const onChange = (): void => {
      hasMoved.current = true;
      setView(viewInAddress());
    };
    addEventListener('hashchange', onChange);
    return () => removeEventListener('hashchange', onChange);
  }, []);
  useEffect(() => {
    document.title = `${view} · samesay`;
    if (!hasMoved.current) return;
    scrollTo(0, 0);
    document.querySelector<HTMLElement>('main > :not([hidden]) h1')?.focus({ preventScroll: true });
  }, [view]);
  return view;
}
