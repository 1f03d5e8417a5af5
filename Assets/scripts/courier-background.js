// On every page of a courier's phone: sends what is waiting, keeps the deliveries current, and reports the position.
import { forgetKept, kept, keptPage } from "./courier-kept.js";
import { markPhone } from "./courier-mark.js";
import { reportPosition } from "./courier-position.js";
import { allReports, announce } from "./courier-reports.js";
import { sync } from "./courier-sync.js";
import { POSITION_INTERVAL_MS } from "./position.js";

const RETRY_MS = 5000;

/** @type {import("./courier-kept.js").Session | undefined} */
let session;
/** @type {import("./courier-reports.js").Report[]} */
let reports = [];
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let isStale = false;
let isRunning = false;
const reminder = Object.assign(document.createElement("div"), { className: "region" });

/** However often it is called during one round, one more follows. The document gets a `synced` event after each, whose
 * detail says whether the server was reached. */
export async function syncSoon() {
  isStale = true;
  if (isRunning) return;
  isRunning = true;
  clearTimeout(timer);
  while (isStale) {
    isStale = false;
    session = await sync().catch(() => undefined);
    reports = await allReports();
    if (session) markPhone(Boolean(session.user) || reports.length > 0);
    remind();
    document.dispatchEvent(new CustomEvent("synced", { detail: Boolean(session) }));
  }
  isRunning = false;
  reportPosition(wantingPosition);
  // Each position follows a fresh answer, so going off duty on another device is heard of first.
  if (!session || ownReports().some(({ refusal }) => !refusal)) timer = setTimeout(syncSoon, RETRY_MS);
  else if (session.positionFor && !document.hidden) timer = setTimeout(syncSoon, POSITION_INTERVAL_MS);
}

function ownReports() {
  const user = kept()?.user;
  return reports.filter((report) => report.user === user);
}

function wantingPosition() {
  const hasArrived = ownReports().some((it) => it.delivery === session?.positionFor && !it.refusal);
  return session?.positionFor && !hasArrived ? session : undefined;
}

/** For the pages that do not list the reports themselves. */
function remind() {
  document.getElementById("kept-deliveries")?.toggleAttribute("hidden", !kept());
  if (document.getElementById("outbox")) return;
  const own = ownReports();
  const isSignedOut = session?.isSignedIn === false && reports.some((it) => it.refusal?.code !== "keptForShop");
  const part = own.some(({ refusal }) => refusal) ? "refused" : "waiting";
  const words = isSignedOut
    ? /** @type {HTMLTemplateElement | null} */ (document.getElementById("reports-signed-out"))?.content
    : own.length > 0 && keptPage()?.querySelector(`[data-part=${part}]`);
  if (!words) return reminder.remove();
  reminder.replaceChildren(...words.cloneNode(true).childNodes);
  document.getElementById("messages")?.after(reminder);
}

/** @param {Event} event */
function isSigningOut({ target }) {
  return target instanceof HTMLFormElement && target.getAttribute("action") === "/sign-out";
}

addEventListener("submit", (event) => {
  const hasUnsent = ownReports().some(({ refusal }) => refusal?.code !== "keptForShop");
  if (!isSigningOut(event) || !hasUnsent || confirm(keptPage()?.dataset.signingOut)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

addEventListener("submit", (event) => {
  if (!isSigningOut(event) || event.defaultPrevented) return;
  forgetKept();
  announce();
});

addEventListener("online", syncSoon);
document.addEventListener("visibilitychange", () => document.hidden || syncSoon());
// Whatever changes one of these may have changed what the phone should keep, or whether a position is wanted.
for (const region of document.querySelectorAll("[data-live=deliveries], [data-live=couriers]")) {
  new MutationObserver(syncSoon).observe(region, { childList: true });
}
document.getElementById("kept-deliveries")?.toggleAttribute("hidden", !kept());
if (document.querySelector("[data-courier]")) markPhone(true);
syncSoon();
