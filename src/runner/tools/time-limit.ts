/** Aborts after `ms` of real time, or when `signal` does. */
export function timeLimit(ms: number, signal?: AbortSignal): AbortSignal {
  const late = AbortSignal.timeout(ms);
  // Without a listener Node may collect the time-out's signal, since `AbortSignal.any` holds it only weakly.
  late.addEventListener("abort", () => {});
  return signal ? AbortSignal.any([signal, late]) : late;
}
