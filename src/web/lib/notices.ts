import { Cell } from "./cell.js";

const NOTICE_MS = 5000;

interface Notice {
  text: string;
  /** It stays until it is dismissed. */
  isFailure?: boolean;
}

/** What came of the person's own actions. */
export const notices = new Cell<Notice[]>([]);

export const dismiss = (notice: Notice): void => notices.set(notices.value.filter((each) => each !== notice));

export function tell(notice: Notice): void {
  notices.set([...notices.value, notice]);
  if (!notice.isFailure) setTimeout(() => dismiss(notice), NOTICE_MS);
}
