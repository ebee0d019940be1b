/** Loaded on demand, so that a row whose imports have rotted costs no other. The longest is last. */
export const ROWS = {
  start: async () => (await import("./rounds.mjs")).start,
  round: async () => (await import("./project.mjs")).round,
  project: async () => (await import("./project.mjs")).project,
  crowd: async () => (await import("./crowd.mjs")).crowd,
  acks: async () => (await import("./deliveries.mjs")).acks,
  burst: async () => (await import("./deliveries.mjs")).burst,
  size: async () => (await import("./size.mjs")).size,
  history: async () => (await import("./size.mjs")).history,
  calls: async () => (await import("./rounds.mjs")).calls,
  list: async () => (await import("./list.mjs")).list,
  large: async () => (await import("./large.mjs")).large,
  quota: async () => (await import("./quota.mjs")).quota,
  idle: async () => (await import("./idle.mjs")).idle,
};
