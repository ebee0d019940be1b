/** The other end of `startPeer`. */
export function answer(calls) {
  process.on("message", async ([name, ...given]) => process.send((await calls[name](...given)) ?? null));
  process.on("disconnect", () => process.exit());
  process.send("ready");
}
