// The page renews itself, so that it says when a phone has got through and when the laptop has joined a network.
"use strict";

(async () => {
  const PAUSE_MS = 2000;
  while (document.getElementById("test")) {
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    await Tilehall.refresh().catch(() => {});
  }
})();
