// The desk's line about the web. It changes when nothing in the event does, so it has a poll of its own.
"use strict";

(() => {
  const line = document.getElementById("venue-line");
  let shown;
  async function follow() {
    const answer = document.hidden ? null : await Tilehall.request(line.dataset.url).catch(() => null);
    if (answer?.reply.ok && !answer.reply.redirected && answer.text !== shown) line.innerHTML = shown = answer.text;
    setTimeout(follow, 2000);
  }
  setTimeout(follow, 2000);
})();
