// Tells the server where the courier is. Call it only when the server has just said that a position is wanted.
import { call } from "./api.js";
import { POSITION_INTERVAL_MS, sendPosition } from "./position.js";

let askedAt = -Infinity;
/** @type {string | undefined} */
let askedFor;
let isAsking = false;
/** It is not asked again until the courier has been elsewhere, perhaps in the settings. */
let isRefused = false;
document.addEventListener("visibilitychange", () => isRefused = false);

/** @param {() => import("./courier-kept.js").Session | undefined} wanting The session, while a position is wanted. */
export async function reportPosition(wanting) {
  const stop = wanting()?.positionFor;
  const isDue = stop !== askedFor || performance.now() - askedAt >= POSITION_INTERVAL_MS * 0.8;
  if (!stop || !isDue || isAsking || isRefused || document.hidden) return;
  [askedAt, askedFor, isAsking] = [performance.now(), stop, true];
  isRefused = await sendPosition(async (point) => {
    const session = wanting(); // The courier may have gone off duty while the phone was looking.
    if (session) await call("PUT", "/me/courier/position", point, session.headers);
  });
  isAsking = false;
}
