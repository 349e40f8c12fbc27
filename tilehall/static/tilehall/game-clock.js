// The game clock. It lives in this browser's storage, so it needs no network and survives a reload.
"use strict";

(() => {
  const clock = document.getElementById("game-clock");
  if (!clock) return;
  const page = document.body.dataset, KEY = `tilehall-clock-${page.game}`, MINUTE = 60_000;
  const sides = [...clock.querySelectorAll("[data-side]")];
  const [run, reset, late] = ["run", "reset", "late"].map((name) => document.getElementById(`clock-${name}`));
  const [perMove, penalty, limit] = ["moveMinutes", "penalty", "limit"].map((name) => Number(clock.dataset[name]));
  const allowed = (perMove || clock.dataset.minutes) * MINUTE;
  const fresh = () => ({ used: sides.map(() => 0), running: null, since: 0, charged: [], held: false });
  let state = JSON.parse(localStorage.getItem(KEY)) ?? fresh();
  let lastToMove = page.toMove;

  const used = (seat) => state.used[seat] + (state.running === seat ? Date.now() - state.since : 0);
  const secondsOver = (seat) => Math.max(0, Math.floor((used(seat) - allowed) / 1000));
  const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const playing = () => page.playing.split(" ").map(Number);
  const loser = () => playing().find((seat) => (perMove ? secondsOver(seat) : limit && secondsOver(seat) >= limit * 60));
  const store = () => localStorage.setItem(KEY, JSON.stringify(state));

  function runFor(seat, held = false) {
    const kept = (each) => (perMove && seat !== null && each !== seat ? 0 : used(each));
    state = { ...state, used: sides.map((_, each) => kept(each)), running: seat, since: Date.now(), held };
    if (seat !== null) state.charged = [];
    store();
    draw();
  }

  function draw() {
    sides.forEach((side, seat) => {
      const over = secondsOver(seat), left = Math.max(0, Math.ceil((allowed - used(seat)) / 1000));
      side.setAttribute("aria-pressed", state.running === seat);
      side.classList.toggle("over", over > 0);
      const time = (side.querySelector("b").textContent = over ? `−${minutes(over)}` : minutes(left));
      const name = document.querySelectorAll(".seats dt")[seat]; // In sight while a move is typed.
      if (state.running !== null || state.used.some(Boolean)) name.dataset.time = time;
      else delete name.dataset.time;
      side.querySelector("small").textContent = over && penalty ? `−${penalty * Math.ceil(over / 60)}` : "";
    });
    run.textContent = state.running === null ? run.dataset.start : run.dataset.pause;
    run.disabled = page.phase !== "playing";
    reset.hidden = state.running !== null || !state.used.some(Boolean);
    late.hidden = page.phase !== "playing" || loser() === undefined;
  }

  async function charge(seat) {
    state.charged.push(seat);
    const saved = await Sheet.record({ do: "time", seat, over: minutes(Math.min(secondsOver(seat), 5999)) });
    if (!saved) state.charged.pop();
    store();
  }

  // Follow the sheet: hand over with the turn, stop at the end, and then charge any overtime once.
  function follow() {
    if (page.phase !== "playing") {
      if (state.running !== null) runFor(null, true);
      const owing = playing().find((seat) => secondsOver(seat) && !state.charged.includes(seat));
      if (penalty && !perMove && owing !== undefined) charge(owing);
    } else if (state.held || (state.running !== null && page.toMove !== lastToMove)) {
      runFor(Number(page.toMove));
    }
    lastToMove = page.toMove;
  }

  // As on a real clock, pressing your own side starts the next player's.
  sides.forEach((side, seat) => side.addEventListener("click", () => {
    if (page.phase !== "playing" || (state.running ?? seat) !== seat) return;
    runFor(playing().find((each) => each > seat) ?? playing()[0]);
  }));
  run.addEventListener("click", () => runFor(state.running === null ? Number(page.toMove) : null));
  reset.addEventListener("click", () => {
    state = fresh();
    runFor(null);
  });
  late.addEventListener("click", () => (perMove ? Sheet.record({ do: "late", seat: loser() }) : charge(loser())));
  document.addEventListener("toggle", ({ target }) => {
    if (target.id !== "challenge") return;
    if (target.open && state.running !== null) runFor(null, true);
    else if (!target.open) follow();
  }, true);
  document.addEventListener("tilehall:refreshed", follow);
  document.addEventListener("tilehall:saved", follow);

  if (state.running !== null) clock.open = true;
  follow();
  draw();
  setInterval(draw, 200);
})();
