// The result box: find a game by a name's first letters or its table, type two scores, press Enter.
"use strict";

(() => {
  const form = document.getElementById("desk");
  const [find, own, other, list, notice, unsaved] = ["find", "own", "other", "found", "receipt", "unsaved"].map((id) =>
    document.getElementById(id),
  );
  const labels = [own, other].map((box) => box.labels[0]);
  const plainLabels = labels.map((label) => label.textContent);
  const words = form.dataset;
  const MOST_FOUND = 6,
    UNDECIDED = -1;
  let found = [],
    picked = 0,
    confirmed = "";

  const games = () => JSON.parse(document.getElementById("games").textContent);
  const chosen = () => found[picked];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isAwaited = (game) => game.open || game.provisional;

  function search(text) {
    const typed = Tilehall.fold(text);
    if (!typed) return [];
    const starts = (name) => typed.split(" ").every((part) => name.split(" ").some((word) => word.startsWith(part)));
    const sides = games().flatMap((game) => [0, 1].map((seat) => ({ game, seat })));
    const matches = /^\d+$/.test(typed)
      ? sides.filter(({ game, seat }) => seat === 0 && game.table === Number(typed))
      : sides.filter(({ game, seat }) => starts(game.folded[seat]));
    const exact = ({ game, seat }) => game.folded[seat] === typed;
    const due = ({ game }) => isAwaited(game) && game.begun;
    return matches.sort((a, b) => exact(b) - exact(a) || due(b) - due(a) || isAwaited(b.game) - isAwaited(a.game));
  }

  // One name or table can have games in two rounds, and two players can share a name. Then the director chooses,
  // unless one game is being played and the others are in later rounds that have not begun.
  function firstPick(matches) {
    const nameOf = ({ game, seat }) => game.folded[seat];
    const byTable = /^\d+$/.test(find.value.trim());
    const [first, ...rivals] = matches.filter((match) => byTable || nameOf(match) === nameOf(matches[0]));
    const cannotBeMeant = ({ game }) => first.game.open && !game.begun && game.round > first.game.round;
    return rivals.every(cannotBeMeant) ? 0 : UNDECIDED;
  }

  function option({ game, seat }, index) {
    const item = element("li", { id: `found${index}` });
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", index === picked);
    const side = (at) => (game.open ? game.names[at] : `${game.names[at]} ${game.scores[at] ?? ""}`);
    item.append(
      element("span", { className: "tile", textContent: game.table }),
      `${side(seat)} – ${side(1 - seat)}${game.provisional ? ` (${words.provisional})` : ""}`,
      element("small", { textContent: game.label }),
    );
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      picked = index;
      own.focus();
    });
    return item;
  }

  function draw() {
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length || document.activeElement !== find;
    find.setAttribute("aria-expanded", !list.hidden);
    find.setAttribute("aria-activedescendant", list.hidden || !chosen() ? "" : `found${picked}`);
    const { game, seat } = chosen() ?? {};
    document.getElementById("chosen").textContent = game?.label ?? "";
    labels.forEach((label, box) => {
      label.textContent = game ? game.names[box ? 1 - seat : seat] : plainLabels[box];
    });
  }

  function tell(kind, text, box) {
    Object.assign(notice, { className: `notice ${kind}`, textContent: text, hidden: false });
    box?.focus();
    box?.select();
  }

  function lookUp() {
    const matches = search(find.value);
    [found, picked, confirmed] = [matches.slice(0, MOST_FOUND), firstPick(matches), ""];
    draw();
  }

  function clear() {
    form.reset();
    lookUp();
    find.focus();
  }

  // A slip leaves the boxes as soon as Enter is pressed, so the next one can be typed while it is being saved.
  let saving = Promise.resolve(),
    waiting = 0;
  const isIdle = () => !waiting && ![find, own, other].some((box) => box.value);

  function takeSlip() {
    const { game, seat } = chosen(),
      typed = [find, own, other].map((box) => box.value);
    const body = new FormData(form);
    body.set(`score${seat}`, own.value.replace("−", "-"));
    body.set(`score${1 - seat}`, other.value.replace("−", "-"));
    Object.entries({ pairing: game.id, revision: game.revision, confirmed }).forEach((entry) => body.set(...entry));
    Tilehall.renew(form);
    clear();
    return { game, seat, typed, body };
  }

  function putBack({ game, seat, typed, body }, answer) {
    if (answer.preview) return location.assign(answer.preview); // A correction shows its effect first.
    [find.value, own.value, other.value] = typed;
    const isUnusual = answer.code === "score_unusual";
    [found, picked, confirmed] = [[{ game, seat }], 0, isUnusual ? answer.confirmation : body.get("confirmed")];
    tell(isUnusual ? "warning" : "error", answer.detail, answer.field === `score${seat}` ? own : other);
    draw();
  }

  function setAside(slip, answer) {
    const { game, seat, typed } = slip;
    const scores = `${game.names[seat]} ${typed[1]} – ${game.names[1 - seat]} ${typed[2]}`;
    const row = element("p", { className: "notice error", textContent: `${game.label}: ${scores}\n${answer.detail} ` });
    const button = element("button", { type: "button", className: "compact", textContent: words.putBack });
    button.addEventListener("click", () => {
      row.remove();
      putBack(slip, answer);
    });
    row.append(button);
    unsaved.append(row);
    notice.hidden = true;
  }

  async function send({ body }) {
    let reply, text;
    try {
      ({ reply, text } = await Tilehall.request(form.action, { method: "POST", body }));
      return { ...JSON.parse(text), isSaved: reply.ok };
    } catch {
      return { detail: reply?.redirected || reply?.status === 403 ? words.signedOut : words.notSaved };
    }
  }

  async function save(slip) {
    const answer = await send(slip);
    waiting -= 1;
    if (answer.isSaved) tell("success", answer.detail);
    else if (isIdle()) putBack(slip, answer);
    else setAside(slip, answer);
    Tilehall.refresh().catch(() => {});
  }

  find.addEventListener("input", lookUp);
  for (const change of ["focus", "blur"]) find.addEventListener(change, draw);
  find.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const endsTheName = /^\d$/.test(event.key) && /[^\d\s]/.test(find.value) && !search(find.value + event.key).length;
    if (step && found.length) {
      event.preventDefault();
      picked = chosen() ? (picked + step + found.length) % found.length : 0;
      draw();
    } else if (endsTheName && found.length) {
      own.value = ""; // A digit after a name begins the score, with no Tab.
      own.focus();
    }
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && clear());

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!find.value && (waiting || notice.matches(".success"))) return; // Enter was pressed twice.
    if (!found.length) return tell("error", find.value ? words.notFound : words.findFirst, find);
    if (!chosen()) return tell("warning", words.which, find);
    if (!own.value) return own.focus();
    if (own.value.length > 4) return tell("error", words.tooLong, own);
    if (!other.value) return other.focus();
    const slip = takeSlip();
    waiting += 1;
    tell("", words.saving);
    saving = saving.then(() => save(slip));
  });

  addEventListener("beforeunload", (event) => (waiting || unsaved.children.length) && event.preventDefault());

  function showIfNeeded() {
    form.hidden = !games().length && !find.value;
  }

  document.addEventListener("tilehall:refreshed", showIfNeeded);
  showIfNeeded();
  if (!form.hidden && matchMedia("(pointer: fine)").matches) find.focus({ preventScroll: true });
})();
