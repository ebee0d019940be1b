import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const NEAR_END_PIXELS = 40;

interface Props {
  class: string;
  label: string;
  /** Whether it starts at its end. */
  follows?: boolean;
  /** How much output has come. Opening a step makes the content grow too, so its size does not say. */
  received: number;
  children: ComponentChildren;
}

const isAtEnd = ({ scrollHeight, scrollTop, clientHeight }: HTMLElement): boolean =>
  scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;

export const focusOutputIn = (within: Element | null | undefined): void =>
  within?.querySelector<HTMLElement>(".scroller > section")?.focus();

/** Keeps the end of growing content in view. Once the reader has scrolled up or opened something, it only offers to. */
export function Scroller({ class: kind, label, follows = true, received, children }: Props): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const state = useRef({ mayFollow: follows, isFollowing: follows, top: 0, seen: received, received }).current;
  state.received = received;
  const [hasUnseen, setUnseen] = useState(false);

  function keepUp(): void {
    if (!box.current) return;
    if (state.isFollowing) box.current.scrollTo({ top: box.current.scrollHeight });
    const isOutOfView = !isAtEnd(box.current);
    if (state.isFollowing) state.seen = state.received;
    setUnseen(state.mayFollow && isOutOfView && state.seen < state.received);
  }

  useLayoutEffect(keepUp, [received]);
  useLayoutEffect(() => {
    // Markdown and diffs grow after they are first drawn.
    const observer = new ResizeObserver(keepUp);
    if (content.current) observer.observe(content.current);
    return () => observer.disconnect();
  }, []);

  function onScroll({ currentTarget }: JSX.TargetedEvent<HTMLElement>): void {
    const hasReachedEnd = isAtEnd(currentTarget);
    if (hasReachedEnd || currentTarget.scrollTop < state.top) state.isFollowing = hasReachedEnd;
    state.top = currentTarget.scrollTop;
    if (!hasReachedEnd) return;
    state.seen = received;
    setUnseen(false);
  }

  function onClickCapture({ target }: Event): void {
    if ((target as Element).closest("summary")) state.isFollowing = false;
  }

  function follow(): void {
    state.isFollowing = true;
    keepUp();
    box.current?.focus({ preventScroll: true });
  }

  return (
    <div class="scroller">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section ref={box} class={kind} tabIndex={0} aria-label={label} {...{ onScroll, onClickCapture }}>
        <div ref={content}>{children}</div>
      </section>
      <div class="unseen-output" aria-live="polite">
        {hasUnseen && (
          <button type="button" class="primary" onClick={follow}>
            New output below
          </button>
        )}
      </div>
    </div>
  );
}
