// Handing text to other apps, by the clipboard or by the phone's share sheet.

import { data } from "./data.js";
import { element } from "./elements.js";
import { notify } from "./notices.js";

const SAID_FOR_MS = 2500;

/** The button says that it has copied. If the browser refuses, the text is shown for the player to copy. */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const box = element("textarea", { value: text, readOnly: true, rows: 4, ariaLabel: "The text to copy" });
    notify("copy", "This browser does not let the page copy. Copy this text yourself:", box);
    box.select();
    return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => { button.textContent = button.dataset.label; }, SAID_FOR_MS);
}

/** Offer the first of these forms that the share sheet takes. Where there is no sheet, or it fails, the `text` is copied. */
export async function share(forms, text, button) {
  try {
    await navigator.share(forms.find((form) => navigator.canShare(form)));
  } catch (error) {
    if (error.name !== "AbortError") await copy(text, button);
  }
}

/** An installed app has no address bar, so the page itself offers its links. A file has no address that others could open. */
export function offerLink(button, addressOf) {
  button.hidden = !data.isApp;
  button.onclick = () => share([{ url: addressOf() }], addressOf(), button);
}
