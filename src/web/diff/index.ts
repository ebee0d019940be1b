export { PatchView } from "./patch-view.js";
