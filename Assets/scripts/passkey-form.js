// Signing in, or unlocking the wallet, with a passkey.
import { call, CallError } from "./api.js";
import { hasPasskeys, usePasskey } from "./passkeys.js";

const form = document.querySelector("form[data-passkey-at]");
if (form instanceof HTMLFormElement) {
  if (form.dataset.passkeyAt !== location.origin) document.querySelector("#other-origin")?.removeAttribute("hidden");
  else if (hasPasskeys()) offer(form);
}

/** @param {HTMLFormElement} form */
function offer(form) {
  const button = /** @type {HTMLElement} */ (form.querySelector("button"));
  const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));
  form.hidden = false;
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.setAttribute("aria-busy", "true");
    status.textContent = "";
    try {
      const { challenge, options } = await call("POST", "/passkey-challenges");
      form.challenge.value = challenge;
      form.passkey.value = await usePasskey(options);
      form.submit();
    } catch (error) {
      status.textContent = error instanceof CallError ? error.message : status.dataset.cancelled ?? "";
      button.removeAttribute("aria-busy");
    }
  });
}
