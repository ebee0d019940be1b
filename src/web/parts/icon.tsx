import type { JSX } from "preact";

const PATHS = {
  pull: "M4 5.5v5M2.2 3.7a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0M2.2 12.3a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0M10.2 12.3a1.8 1.8 0 1 0 3.6 0a1.8 1.8 0 1 0-3.6 0M12 10.5V6a2 2 0 0 0-2-2H8.5",
  cross: "M4 4l8 8M12 4l-8 8",
  clock: "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8M8 5v3l2 1.5",
  loop: "M13 8a5 5 0 1 1-1.7-3.8M12 1.5v3H9",
  dots: "M2.5 8a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0M7.5 8a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0M12.5 8a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0",
  plus: "M8 3v10M3 8h10",
  search: "M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0M10.5 10.5L14 14",
  back: "M10 3L5 8l5 5",
};

export const Icon = ({ name }: { name: keyof typeof PATHS }): JSX.Element => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
