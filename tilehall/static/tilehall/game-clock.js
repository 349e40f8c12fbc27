// The game clock. It lives in this browser's storage, so it needs no network and survives a reload.
"use strict";

(() => {
  const clock = document.getElementById("game-clock");
  if (!clock) return;
  const page = document.body.dataset,
    KEY = `tilehall-clock-${page.game}`,
    MINUTE = 60_000;
  const sides = [...clock.querySelectorAll("[data-side]")];
  const [run, reset, late, question, accept, ignore] = ["run", "reset", "late", "question", "charge", "ignore"].map(
    (name) => document.getElementById(`clock-${name}`),
  );
  const [perMove, penalty, limit] = ["moveMinutes", "penalty", "limit"].map((name) => Number(clock.dataset[name]));
  const allowed = (perMove || clock.dataset.minutes) * MINUTE;
  const fresh = () => ({
    used: sides.map(() => 0),
    running: null,
    since: 0,
    charged: [],
    held: false,
    ahead: 0,
    played: 0,
  });
  // `ahead` counts the turns that were ended on the clock and are not on the sheet yet.
  let state = { ...fresh(), turns: Number(page.turns), ...JSON.parse(localStorage.getItem(KEY)) };
  // A page that was closed, asleep or cut off cannot tell when the game ended, so its clock may have run on.
  const NEWS_MS = 12_000; // By then a poll has been answered, or has failed.
  let watchingSince = Date.now(),
    lastTick = Date.now(),
    pressedAt = 0;
  let wasPlaying = false,
    sawEnd = false;

  const used = (seat) => state.used[seat] + (state.running === seat ? Date.now() - state.since : 0);
  // The whole game's time is kept apart, since a clock for each move forgets the moves before.
  const played = () => (state.played ?? 0) + (state.running === null ? 0 : Date.now() - state.since);
  const secondsOver = (seat) => Math.max(0, Math.floor((used(seat) - allowed) / 1000));
  const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const playing = () => page.playing.split(" ").map(Number);
  const loser = () => playing().find((seat) => (perMove ? secondsOver(seat) : loses(seat)));
  const loses = (seat) => limit > 0 && secondsOver(seat) > limit * 60;
  const cost = (seconds) => penalty * Math.min(Math.ceil(seconds / 60), limit || Infinity);
  const costOnSheet = (seat) => cost(page.overtime.split(" ")[seat]);
  const hasEnded = () => ["counting", "over"].includes(page.phase);
  const owing = () =>
    (hasEnded() && !perMove ? playing() : []).filter(
      (seat) => (loses(seat) || cost(secondsOver(seat)) > costOnSheet(seat)) && !state.charged.includes(seat),
    );
  const doubted = () => owing().find((seat) => !sawEnd || loses(seat));
  const store = () => localStorage.setItem(KEY, JSON.stringify(state));

  function runFor(seat, held = false) {
    const kept = (other) => (perMove && seat !== null && other !== seat ? 0 : used(other));
    const stopped = state.running ?? state.stopped;
    state.played = played();
    state = { ...state, used: sides.map((_, other) => kept(other)), running: seat, since: Date.now(), held, stopped };
    if (seat !== null) state.charged = [];
    store();
    draw();
  }

  // Whose time it is: the sheet says, unless the clock has been pressed for turns that are still to be saved.
  const sideDue = () => (state.ahead ? (state.running ?? state.stopped) : Number(page.toMove));

  // Return whether the turn has changed. What was seen is stored, as fixing a move on another page can change it.
  function catchUp() {
    const saved = page.turns - state.turns,
      hasChanged = saved !== 0 || page.toMove !== state.toMove;
    if (hasChanged) state.ahead = saved > 0 ? Math.max(0, state.ahead - saved) : 0;
    Object.assign(state, { turns: Number(page.turns), toMove: page.toMove });
    if (hasChanged && state.since) store();
    return hasChanged;
  }

  function drawGameTime() {
    const left = Math.max(0, Math.ceil((clock.dataset.gameMinutes * MINUTE - played()) / 1000));
    document.getElementById("clock-game").textContent = minutes(left);
    document.getElementById("clock-end").hidden = left > 0 || page.phase !== "playing";
  }

  // Browsers offer this only over HTTPS, so on a venue's network the page gives advice instead.
  let wakeLock = null;
  document.getElementById("clock-sleeps").hidden = "wakeLock" in navigator;
  function keepLit(isWanted) {
    if (isWanted && !wakeLock) wakeLock = navigator.wakeLock?.request("screen").catch(() => null);
    if (isWanted) return;
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
  document.addEventListener("visibilitychange", () => keepLit(false)); // A hidden page loses its lock.

  function draw() {
    keepLit(state.running !== null && !document.hidden);
    if (Number(clock.dataset.gameMinutes)) drawGameTime();
    sides.forEach((side, seat) => {
      const over = secondsOver(seat),
        left = Math.max(0, Math.ceil((allowed - used(seat)) / 1000));
      side.setAttribute("aria-pressed", state.running === seat);
      side.classList.toggle("over", over > 0);
      const time = over ? `−${minutes(over)}` : minutes(left);
      side.querySelector("b").textContent = time;
      const name = document.querySelectorAll(".seats dt")[seat]; // In sight while a move is typed.
      if (state.running !== null || state.used.some(Boolean)) name.dataset.time = time;
      else delete name.dataset.time;
      // Once the game is over and nothing is owing, only what the sheet has charged is shown.
      const points = page.phase === "playing" || owing().includes(seat) ? cost(over) : costOnSheet(seat);
      side.querySelector("small").textContent = points ? `−${points}` : "";
    });
    run.textContent = state.running === null ? run.dataset.start : run.dataset.pause;
    run.disabled = page.phase !== "playing";
    reset.hidden = state.running !== null || state.held || !state.used.some(Boolean);
    late.hidden = page.phase !== "playing" || loser() === undefined;
    const asked = doubted();
    if (asked !== undefined && question.hidden) clock.open = true;
    question.hidden = asked === undefined;
    if (asked === undefined) return;
    const label = loses(asked) ? late.textContent.trim() : accept.dataset.label;
    accept.textContent = `${label}: ${sides[asked].querySelector("span").textContent}`;
  }

  function watch() {
    const isCutOff = document.hidden || !document.getElementById("offline").hidden;
    if (isCutOff || Date.now() - lastTick > NEWS_MS) watchingSince = Date.now();
    lastTick = Date.now();
  }

  async function charge(seat, fields = {}) {
    state.charged.push(seat);
    const over = minutes(Math.min(secondsOver(seat), 5999));
    const saved = await Sheet.record({ do: "time", seat, over, ...fields });
    if (!saved) state.charged.pop();
    store();
  }

  // Follow the sheet: hand over with the turn, stop at the end, and then charge any overtime once.
  // A person decides if the end was not seen here, and always before a loss on time.
  function follow() {
    watch();
    const hasTurnChanged = catchUp(),
      isChallenged = document.getElementById("challenge")?.open;
    if (page.phase !== "playing") {
      if (wasPlaying) sawEnd = Date.now() - watchingSince > NEWS_MS;
      if (state.running !== null) runFor(null, true);
      if (owing().length && doubted() === undefined) charge(owing()[0], { is_automatic: "on", answer: "yes" });
    } else if (state.held ? !isChallenged : state.running !== null && hasTurnChanged) {
      runFor(sideDue());
    }
    wasPlaying = page.phase === "playing";
    if (wasPlaying) state.charged = []; // A game that was reopened is charged afresh when it ends.
  }

  // As on a real clock, pressing your own side starts the next player's.
  sides.forEach((side, seat) =>
    side.addEventListener("click", () => {
      if (page.phase !== "playing" || (state.running ?? seat) !== seat) return;
      if (state.running === seat) state.ahead += 1;
      runFor(playing().find((other) => other > seat) ?? playing()[0]);
    }),
  );
  run.addEventListener("click", () => runFor(state.running === null ? sideDue() : null));
  reset.addEventListener("click", async () => {
    if (!(await askQuestion(reset.dataset.question, [["yes", reset.textContent]]))) return;
    state = { ...state, ...fresh() };
    runFor(null);
  });
  late.addEventListener("click", () => (perMove ? Sheet.record({ do: "late", seat: loser() }) : charge(loser())));
  document.getElementById("clock-end")?.addEventListener("click", () => Sheet.record({ do: "end" }));
  accept.addEventListener("click", () => charge(doubted()));
  ignore.addEventListener("click", () => {
    state.charged.push(doubted());
    store();
    follow();
  });
  document.addEventListener("submit", () => (pressedAt = page.phase === "playing" ? Date.now() : 0));
  document.addEventListener(
    "toggle",
    ({ target }) => {
      if (target.id !== "challenge") return;
      if (target.open && state.running !== null) runFor(null, true);
      else if (!target.open) follow();
    },
    true,
  );
  document.addEventListener("tilehall:refreshed", follow);
  document.addEventListener("tilehall:saved", () => {
    if (page.phase !== "playing" && Date.now() - pressedAt < NEWS_MS) sawEnd = true;
    follow();
  });

  if (state.running !== null) clock.open = true;
  follow();
  draw();
  setInterval(() => {
    watch();
    draw();
  }, 200);
})();
