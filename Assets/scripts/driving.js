// The driver's pages: the scanner, and the car's position while the page says that a parcel is aboard.
import { call } from "./api.js";
import { POSITION_INTERVAL_MS, sendPosition } from "./position.js";
import "./scanner.js";

let askedAt = -Infinity;
let isAsking = false;

function rideWithParcel() {
  return document.querySelector("[data-position-for]")?.getAttribute("data-position-for");
}

async function reportPosition() {
  const isDue = performance.now() - askedAt >= POSITION_INTERVAL_MS * 0.8;
  if (!rideWithParcel() || !isDue || isAsking || document.hidden) return;
  [askedAt, isAsking] = [performance.now(), true];
  await sendPosition(async (point) => {
    const ride = rideWithParcel(); // The parcel may have been handed over while the phone was looking.
    if (ride) await call("PUT", `/rides/${ride}/position`, point);
  });
  isAsking = false;
}

new MutationObserver(() => {
  if (rideWithParcel()) reportPosition();
  else document.getElementById("position-refused")?.setAttribute("hidden", "");
}).observe(document.documentElement, { childList: true, subtree: true });
setInterval(reportPosition, POSITION_INTERVAL_MS);
reportPosition();
