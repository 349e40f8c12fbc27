// What every page may use: live regions, the round clock, and filters. Pages work without it, by reloading.
"use strict";

// biome-ignore lint/correctness/noUnusedVariables: other scripts use it.
const Tilehall = (() => {
  const POLL_MS = 2000,
    PATIENCE_MS = 8000;
  // The server's time, because a phone's own may be wrong.
  let skew = Number(document.documentElement.dataset.now) - Date.now();
  let lastHeard = Date.now();
  const now = () => Date.now() + skew;

  class SignedOut extends Error {}

  // A page reads one thing at a time, so a slow server gets no pile of requests. What it saves never waits for a read.
  let reading = Promise.resolve();
  function inTurn(read) {
    const turn = reading.then(read);
    reading = turn.catch(() => {});
    return turn;
  }

  const request = (url, options = {}) => (options.method ? send(url, options) : inTurn(() => send(url, options)));

  async function send(url, options = {}) {
    const stop = new AbortController();
    const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
    try {
      const reply = await fetch(url, { cache: "no-store", signal: stop.signal, ...options });
      return { reply, text: await reply.text() };
    } finally {
      clearTimeout(timer);
    }
  }

  // A region is left alone while the server's version of it is the same, so that what is open or typed in it stays.
  const sourceOf = (region) => region.outerHTML.replace(/name="(csrfmiddlewaretoken|once)" value="\w+"/g, "");
  const sources = new Map([...document.querySelectorAll("[data-live]")].map((region) => [region.id, sourceOf(region)]));

  // What has been typed, ticked or unfolded in a region survives its replacement, by id.
  function carryOver(region, page) {
    for (const old of region.querySelectorAll("input[id], select[id], details[id]")) {
      const twin = page.getElementById(old.id);
      if (!twin) continue;
      if (old.matches("details")) twin.open = old.open;
      else if (old.matches("select")) {
        if (!old.selectedOptions[0]?.defaultSelected) twin.value = old.value;
      } else if (old.checked !== old.defaultChecked) twin.checked = old.checked;
      else if (old.value !== old.defaultValue) twin.value = old.value;
    }
    for (const old of region.querySelectorAll("textarea[id]")) {
      const twin = page.getElementById(old.id);
      if (!twin || [old.defaultValue, twin.defaultValue].includes(old.value)) continue;
      twin.value = old.value;
      // The text that it was edited from goes with it, so that the server can tell of someone else's change.
      const editedFrom = document.getElementById(`initial-${old.id}`);
      if (editedFrom) page.getElementById(editedFrom.id).replaceWith(editedFrom);
    }
  }

  // Wrap a read that is asked for often. Callers share a run that is still waiting for its turn, since that run will
  // see whatever they changed. The read is given the function with which to make its request.
  function shared(read) {
    let waiting = null;
    return () => {
      waiting ??= inTurn(() => {
        waiting = null;
        return read(send);
      });
      return waiting;
    };
  }

  // Fetch this page again and replace each [data-live] region that has changed.
  const refresh = shared(async () => show(await send(location.href)));

  function show({ reply, text }) {
    if (reply.status === 404 || reply.status === 410) location.reload(); // The page that comes says what happened.
    if (reply.redirected) throw new SignedOut();
    if (!reply.ok) throw new Error(`The page answered ${reply.status}`);
    showRegions(text);
  }

  // A saved result's answer and a refresh may cross, so regions that are older than those on the page are passed over.
  function showRegions(text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    if (Number(page.body.dataset.version) < Number(document.body.dataset.version)) return;
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (!fresh || sourceOf(fresh) === sources.get(region.id)) continue;
      sources.set(region.id, sourceOf(fresh));
      const focused = region.contains(document.activeElement) && document.activeElement.id;
      carryOver(region, page);
      region.replaceWith(fresh);
      if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    }
    Object.assign(document.body.dataset, { busy: "", ...page.body.dataset });
    tick();
    filterRows();
    document.dispatchEvent(new Event("tilehall:refreshed"));
  }

  // The version comes with the tables whose results were the latest changes. A player's own page skips those of other
  // tables; and in a large event each phone waits a while at random, so that they do not all ask at once.
  let dueAt = null;
  function isDue(page, version, ...tables) {
    const missed = version - page.version;
    if (missed <= 0) return false;
    const changed = tables.slice(-missed);
    if (page.pairing?.split(" ").some((own) => changed.includes(own))) return true;
    if (page.pairing && changed.length === missed) {
      page.version = version;
      return false;
    }
    dueAt ??= Date.now() + Math.random() * (page.pairing ? 1000 : 2000) * (page.calm ?? 0);
    if (Date.now() < dueAt) return false;
    dueAt = null;
    return true;
  }

  async function poll() {
    const page = document.body.dataset;
    try {
      if (!document.hidden) {
        const asked = Date.now();
        const { reply, text } = await request(page.versionUrl);
        if (!reply.ok) throw new Error(`The version answered ${reply.status}`);
        if (reply.headers.has("X-Now") && Date.now() - asked < 1000) skew = reply.headers.get("X-Now") - Date.now();
        if (isDue(page, ...text.split(" ")) || page.busy) await refresh();
        lastHeard = Date.now();
        showAge(false);
      }
      document.getElementById("signed-out").hidden = true;
    } catch (error) {
      showAge(!(error instanceof SignedOut));
      document.getElementById("signed-out").hidden = !(error instanceof SignedOut);
    }
    setTimeout(poll, page.busy ? POLL_MS / 3 : POLL_MS);
  }

  function showAge(stale) {
    const notice = document.getElementById("offline");
    notice.hidden = !stale;
    // The server gives the club's distance from UTC, because an older phone may not know the name of its time zone.
    const time = new Date(lastHeard + skew + 1000 * document.documentElement.dataset.utcOffset);
    notice.querySelector("time").textContent = time.toISOString().slice(11, 19);
  }

  function tick() {
    for (const clock of document.querySelectorAll("[data-ends]")) {
      const left = Math.max(0, Math.ceil((clock.dataset.ends - (clock.dataset.paused || now())) / 1000));
      clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      clock.classList.toggle("over", left === 0);
    }
  }

  // The same folding as clubs/names.py, which writes the names that this is compared with.
  const PLAIN = {
    ı: "i",
    đ: "d",
    ð: "d",
    ł: "l",
    ø: "o",
    æ: "ae",
    œ: "oe",
    þ: "th",
    ß: "ss",
    ς: "σ",
    "'": "",
    "’": "",
    ʼ: "",
  };
  const fold = (text) =>
    [...text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")]
      .map((letter) => PLAIN[letter] ?? letter)
      .join("")
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim();

  function filterRows() {
    const box = document.querySelector("[data-filter]");
    if (!box) return;
    const words = fold(box.value).split(" ");
    for (const row of document.querySelectorAll("[data-name]")) {
      row.hidden = !words.every((word) => row.dataset.name.includes(word));
    }
  }

  // The server carries out a form once for each token, so a form that stays on the page needs a new one after an answer.
  function renew(form) {
    const token = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16)).join("");
    if (form.elements.once) form.elements.once.value = token;
  }

  document.addEventListener("input", (event) => event.target.matches("[data-filter]") && filterRows());
  // A search box puts its text in the address, and the page follows once the typing pauses.
  let typing;
  document.addEventListener("input", ({ target: box }) => {
    if (!box.matches("[data-searches]")) return;
    history.replaceState(null, "", `?${box.name}=${encodeURIComponent(box.value)}`);
    clearTimeout(typing);
    typing = setTimeout(() => refresh().catch(() => {}), 150);
  });
  // A page that waits for a job asks again until the job is over.
  setInterval(() => document.querySelector("[data-working]") && refresh().catch(() => {}), 1000);
  document.addEventListener("click", (event) => event.target.matches("[data-print]") && print());
  for (const choice of document.querySelectorAll("[data-guess-zone]")) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if (choice.value === "UTC" && [...choice.options].some((option) => option.value === zone)) choice.value = zone;
  }
  for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
    tab.parentElement.scrollLeft = tab.offsetLeft - innerWidth / 3;
  }
  const wrong = document.querySelector("[aria-invalid=true]");
  wrong?.closest("details")?.setAttribute("open", "");
  wrong?.focus();
  (wrong ?? document.querySelector("[autofocus]"))?.closest("input.score")?.select();

  tick();
  setInterval(tick, 250);
  if (document.body.dataset.versionUrl) poll();
  return { now, request, shared, refresh, showRegions, renew, fold };
})();
