import type { Agent, Profile } from "../../core/model/settings.js";
import { MB } from "../../core/tools/limits.js";
import { StoredLog } from "../log/log.js";
import type { Driver } from "../process/launch.js";
import { INTERRUPTED } from "../process/process.js";
import { parseOrNull } from "../tools/json.js";
import { splitLines } from "../tools/lines.js";
import { accountingOf } from "./driver.js";
import { PRESETS } from "./index.js";

interface Remains {
  logPath: string;
  home: string;
  startedAt: Date;
}

/** Starts nothing: it reads again what a program had printed when its server was killed, and what it has recorded. */
export function replayDriver(agent: Agent, profile: Profile, { logPath, home, startedAt }: Remains): Driver {
  const preset = PRESETS[agent];
  return {
    ...accountingOf(agent, profile),
    async start(progress, conversation, prompt) {
      prompt(conversation !== null);
      const read = preset.reader(progress);
      const lines = splitLines(
        (line) => read(parseOrNull(line)),
        () => {},
      );
      const log = await StoredLog.at(logPath);
      for (let offset = 0; offset < log.size; ) {
        const { from, bytes } = await log.read(offset, MB);
        if (bytes.length === 0) break;
        lines.write(bytes);
        offset = from + bytes.length;
      }
      await preset.readRecord?.(home, progress, startedAt.toISOString());
      return progress.isDone && !progress.hasFailed ? null : INTERRUPTED;
    },
  };
}
