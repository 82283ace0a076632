// The page as an installed app: working offline, taking up a new export, and getting onto the home screen.

import { data } from "./data.js";
import { alarm, smallPrint, element, paragraph, textButton } from "./elements.js";
import { notify } from "./notices.js";
import { changed, isStorageRefused } from "./state/storage.js";

const isInstalled = () => matchMedia("(display-mode: standalone)").matches || navigator.standalone === true;

let offer = null;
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
    offer ? element("button", { className: "primary", onclick: install }, "Add to home screen")
      : paragraph("To put it on the home screen, use Share and then Add to Home Screen on an iPhone, or the browser's menu on Android."),
    smallPrint("Safari deletes a site's data after a week without a visit, unless the site is on the home screen. ",
      "The home screen's copy starts empty there, so copy your journal here and paste it into that copy."),
  ];
}

function install() {
  offer.prompt();
  offer = null;
  changed();
}

/** A new export is shown at once, unless that would interrupt the player or lose what could not be stored. */
function takeUpExport() {
  if (!isInUse && !isStorageRefused()) location.reload();
  else notify("update", "A new version is ready. ", textButton("Use it now", () => location.reload()));
}

export function startApp() {
  addEventListener("beforeinstallprompt", (event) => {
    offer = event;
    changed();
  });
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
