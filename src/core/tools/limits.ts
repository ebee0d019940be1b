export const MB = 2 ** 20;

/** Past one of these, the refusal names it. */
export const LIMITS = {
  webhookBytes: 25 * MB,
  requestBytes: MB,
  resultBytes: MB,
  configBytes: MB,
  titleCharacters: 256,
  textCharacters: 65_536,
  keyCharacters: 255,
  parents: 100,
  skills: 32,
  reviewComments: 100,
  services: 10,
  fileBytes: 50 * MB,
  cacheBytes: 5120 * MB,
  newFiles: 2000,
  logEndBytes: 16 * MB,
  skillFiles: 1000,
  skillBytes: 8 * MB,
  bundleBytes: 100 * MB,
  bundleCommits: 1000,
  unpackedBytes: 1024 * MB,
  pictures: 20,
  pictureBytes: 10 * MB,
  proofCharacters: 2000,
  proofTests: 100,
  proofOutputCharacters: 4000,
  diffFiles: 3000,
  diffLines: 20_000,
  diffBytes: 4 * MB,
  diffFileBytes: MB,
} as const;

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;
