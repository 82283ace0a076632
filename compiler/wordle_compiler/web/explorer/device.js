// What the page asks of the device: to be kept offline, to take up a new export, and to hand text to other apps.

import { data } from "./data.js";
import { alarm, changed, element, notify, paragraph, smallPrint, textButton } from "./elements.js";
import { isStorageRefused } from "./state/storage.js";

const isInstalled = () => matchMedia("(display-mode: standalone)").matches || navigator.standalone === true;

/** Whether the player has touched the page since it last came into view. */
let isInUse = false;

export function deviceNotes() {
  const refused = isStorageRefused() && alarm("This browser refuses to store anything, so your game and journal last only until you close the page.");
  if (!data.isApp) return [paragraph("This page is one file. It works offline, and sends nothing anywhere."), refused];
  const offline = navigator.serviceWorker?.controller ? "The app works offline, and sends nothing anywhere."
    : isSecureContext ? "The app is not saved for offline use yet." : "The app cannot work offline here, because its address does not begin with https.";
  if (isInstalled()) return [paragraph(offline), refused];
  return [
    paragraph(offline),
    refused,
    paragraph("To put it on the home screen, use Share and then Add to Home Screen on an iPhone, or the browser's menu on Android."),
    smallPrint("Safari deletes a site's data after a week without a visit, unless the site is on the home screen. ",
      "The home screen's copy starts empty there, so copy your journal here and paste it into that copy."),
  ];
}

/** A new export is shown at once, unless that would interrupt the player or lose what could not be stored. */
function takeUpExport() {
  if (!isInUse && !isStorageRefused()) location.reload();
  else notify("update", "A new version is ready. ", textButton("Use it now", () => location.reload()));
}

export function startApp() {
  if (isInstalled()) navigator.storage?.persist?.();
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let isKept = Boolean(workers.controller);
  workers.oncontrollerchange = () => {
    if (isKept) takeUpExport();
    isKept = true;
    changed();
  };
  // Both calls fail without a network, and the copy that is kept then stays in use.
  const lookForExport = () => workers.register("offline.js").then((kept) => isKept && kept.update()).catch(() => {});
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => { isInUse = true; }, true);
  document.addEventListener("visibilitychange", () => {
    isInUse = false;
    if (!document.hidden) lookForExport();
  });
  lookForExport();
}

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
export const offerLink = (button, addressOf) =>
  Object.assign(button, { hidden: !data.isApp, onclick: () => share([{ url: addressOf() }], addressOf(), button) });
