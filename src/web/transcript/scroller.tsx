import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_END_PIXELS = 40;

interface Props {
  class: string;
  label: string;
  /** Whether it starts at its end. */
  follows?: boolean;
  children: ComponentChildren;
}

/** Keeps the end of growing content in view, unless the reader has scrolled up or opened something in it. */
export function Scroller({ class: kind, label, follows = true, children }: Props): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(follows);
  const top = useRef(0);
  useLayoutEffect(() => {
    // Markdown and diffs grow after they are first drawn.
    const observer = new ResizeObserver(
      () => isFollowing.current && box.current?.scrollTo({ top: box.current.scrollHeight }),
    );
    if (content.current) observer.observe(content.current);
    return () => observer.disconnect();
  }, []);

  function onScroll({
    currentTarget: { scrollHeight, scrollTop, clientHeight },
  }: JSX.TargetedEvent<HTMLElement>): void {
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
    if (isAtEnd || scrollTop < top.current) isFollowing.current = isAtEnd;
    top.current = scrollTop;
  }

  function onClickCapture({ target }: Event): void {
    if ((target as Element).closest("summary")) isFollowing.current = false;
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section ref={box} class={kind} tabIndex={0} aria-label={label} onScroll={onScroll} onClickCapture={onClickCapture}>
      <div ref={content}>{children}</div>
    </section>
  );
}
