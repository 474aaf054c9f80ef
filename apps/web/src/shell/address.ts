// The page's address, which names the view and the result.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

export const VIEWS = ['Compare', 'Duplicates', 'Review', 'Jobs', 'Models'] as const;

type View = (typeof VIEWS)[number];

export const linkTo = (view: View): string => `#${view.toLowerCase()}`;

const viewInAddress = (): View => VIEWS.find((view) => linkTo(view) === location.hash.split('?')[0]) ?? 'Compare';

/** What follows the view's name, as in "#duplicates?job=1f3a". It never reaches a server's log. */
export const queryInAddress = (): URLSearchParams => new URLSearchParams(location.hash.split('?')[1]);

/** Not useEffect, which waits for a paint: a quick second key would reach the handler of the render before. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handle: (event: WindowEventMap[Type]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(type, handle);
    return () => removeEventListener(type, handle);
  });
}

/** The view that the address names. A change of view moves the focus to its heading, as a new page would. */
export function useView(): View {
  const [view, setView] = useState(viewInAddress);
  const hasMoved = useRef(false);
  useWindowEvent('hashchange', () => {
    hasMoved.current = true;
    setView(viewInAddress());
  });
  useEffect(() => {
    document.title = `${view} · samesay`;
    if (!hasMoved.current) return;
    scrollTo(0, 0);
    document.querySelector<HTMLElement>('main > :not([hidden]) h1')?.focus({ preventScroll: true });
  }, [view]);
  return view;
}
