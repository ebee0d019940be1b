import { Cell } from "./cell.js";

const NOTICE_MS = 5000;
const UNDO_MS = 30_000;

export interface Notice {
  text: string;
  /** It stays until it is dismissed. */
  isFailure?: boolean;
  /** Takes back what it tells of. Of several, only the newest is shown. */
  undo?(key: string): Promise<void>;
}

/** What came of the person's own actions. */
export const notices = new Cell<Notice[]>([]);

export const dismiss = (notice: Notice): void => notices.set(notices.value.filter((each) => each !== notice));

export function tell(notice: Notice): void {
  notices.set([...notices.value, notice]);
  if (!notice.isFailure) setTimeout(() => dismiss(notice), notice.undo ? UNDO_MS : NOTICE_MS);
}
