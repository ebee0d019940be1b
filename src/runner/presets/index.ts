import type { Agent } from "../../core/model/settings.js";
import { claude } from "./claude.js";
import { codex } from "./codex.js";
import { gemini } from "./gemini.js";
import { opencode } from "./opencode.js";
import type { Preset } from "./preset.js";

export const PRESETS: Record<Agent, Preset> = { claude, codex, gemini, opencode };
