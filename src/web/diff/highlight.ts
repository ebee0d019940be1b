/** Highlighting runs in a worker, so it loads only when needed, and a text that a grammar chokes on cannot stall the page. */

export type Token = [className: string, text: string];

export interface Request {
  /** A language's name, or a file's extension. */
  language: string;
  text: string;
}

const PATIENCE_MS = 5000;

let worker: Worker | null = null;
let queue: Promise<unknown> = Promise.resolve();

function nextMessage(from: Worker, signal?: AbortSignal): Promise<Token[][] | null> {
  return new Promise((resolve, reject) => {
    from.onmessage = ({ data }): void => resolve(data);
    from.onerror = reject;
    signal?.addEventListener("abort", reject);
  });
}

async function ask(request: Request): Promise<Token[][] | null> {
  try {
    if (!worker) {
      worker = new Worker("/highlighter.js", { type: "module" });
      // The worker says when it has loaded, which a slow link may take long over.
      await nextMessage(worker);
    }
    worker.postMessage(request);
    return await nextMessage(worker, AbortSignal.timeout(PATIENCE_MS));
  } catch {
    worker?.terminate();
    worker = null;
    return null;
  }
}

/** The tokens of each line. Null if the language is unknown, or if they are not exactly the text. */
export async function highlight(language: string, lines: string[]): Promise<Token[][] | null> {
  const answer = queue.then(() => ask({ language, text: lines.join("\n") }));
  queue = answer;
  const tokens = await answer;
  return lines.every((line, index) => tokens?.[index]?.map(([, text]) => text).join("") === line) ? tokens : null;
}

/** The library knows most extensions, and names such as Makefile, as aliases. */
export const languageOf = (path: string): string => path.split(/[/.]/).at(-1)?.toLowerCase() ?? "";
