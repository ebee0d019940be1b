const POLL_MS = 1000;

/** A tab in the background asks for nothing. */
export async function untilNextPoll(isWanted: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  while (isWanted() && document.hidden);
}
