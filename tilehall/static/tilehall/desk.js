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
    WHOLE_NAME = 4,
    UNDECIDED = -1;
  let found = [],
    picked = 0,
    confirmed = "",
    returned = null; // The slip in the boxes, if it has come back from the server.

  const listed = (id) => JSON.parse(document.getElementById(id).textContent);
  const games = () => listed("games");
  const chosen = () => found[picked];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isAwaited = (game) => Boolean(game && (game.open || game.provisional));

  // How well typed letters fit a name, or 0 if they do not. The whole name is best, and a whole first name or surname
  // is better than a mere beginning.
  function fitOf(typed, name) {
    const parts = typed.split(" ");
    const nameWords = name.split(" ");
    if (!parts.every((part) => nameWords.some((word) => word.startsWith(part)))) return 0;
    if (typed === name) return WHOLE_NAME;
    const ends = [nameWords[0], nameWords[nameWords.length - 1]];
    return 1 + ends.filter((word) => word.length > 1 && parts.includes(word)).length;
  }

  // Each match has who was found, how well they fit, and their game and seat if they have one. The best is first.
  function search(text) {
    const typed = Tilehall.fold(text);
    if (!typed) return [];
    const atTable = (game) => ({ game, seat: 0, who: game.table, fit: Number(game.table === Number(typed)) });
    const inSeat = (game, seat) => ({ game, seat, who: game.entrants[seat], fit: fitOf(typed, game.folded[seat]) });
    const resting = ({ id, name, folded }) => ({ name, who: id, fit: fitOf(typed, folded) });
    const candidates = /^\d+$/.test(typed)
      ? games().map(atTable)
      : [...games().flatMap((game) => [inSeat(game, 0), inSeat(game, 1)]), ...listed("others").map(resting)];
    const isDue = ({ game }) => isAwaited(game) && game.begun;
    return candidates
      .filter(({ fit }) => fit)
      .sort((a, b) => b.fit - a.fit || isDue(b) - isDue(a) || isAwaited(b.game) - isAwaited(a.game));
  }

  // The director chooses when two people fit equally well, and when one person or table has games in two rounds.
  // A game in a later round that has not begun is no rival to one that is being played.
  function firstPick(matches) {
    const [first, ...rivals] = matches.filter(({ fit }) => fit === matches[0].fit);
    const cannotBeMeant = ({ who, game }) =>
      who === first.who && first.game.open && !game.begun && game.round > first.game.round;
    return rivals.every(cannotBeMeant) ? 0 : UNDECIDED;
  }

  function describe({ game, seat, name }) {
    if (!game) return [element("span"), name, element("small", { textContent: words.noGame })];
    const side = (at) => (game.open ? game.names[at] : `${game.names[at]} ${game.scores[at] ?? ""}`);
    return [
      element("span", { className: "tile", textContent: game.table }),
      `${side(seat)} – ${side(1 - seat)}${game.provisional ? ` (${words.provisional})` : ""}`,
      element("small", { textContent: game.label }),
    ];
  }

  function option(match, index) {
    const item = element("li", { id: `found${index}` });
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", index === picked);
    item.append(...describe(match));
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
    returned = null;
    lookUp();
    find.focus();
  }

  // A slip leaves the boxes as soon as Enter is pressed, so the next one can be typed while it is being saved.
  let saving = Promise.resolve(),
    waiting = 0;
  const isIdle = () => !waiting && ![find, own, other].some((box) => box.value);

  function takeSlip() {
    const { game, seat } = chosen(),
      typed = typedNow();
    const body = new FormData(form);
    body.set(`score${seat}`, own.value.replace("−", "-"));
    body.set(`score${1 - seat}`, other.value.replace("−", "-"));
    Object.entries({ pairing: game.id, revision: game.revision, confirmed }).forEach((entry) => body.set(...entry));
    Tilehall.renew(form);
    clear();
    return { game, seat, typed, body };
  }

  function putBack(slip, answer) {
    const { game, seat, typed, body } = slip;
    [find.value, own.value, other.value] = typed;
    const isUnusual = ["score_unusual", "score_repeated"].includes(answer.code);
    [found, picked, confirmed] = [[{ game, seat }], 0, isUnusual ? answer.confirmation : body.get("confirmed")];
    returned = { slip, answer };
    tell(isUnusual ? "warning" : "error", answer.detail, answer.field === `score${seat}` ? own : other);
    draw();
  }

  // Each action is a button's label, and what it does once the row has gone.
  function keepBelow(text, ...actions) {
    const row = element("p", { className: "notice error", textContent: text });
    for (const [textContent, act] of [...actions, [words.discard, () => find.focus()]]) {
      const button = element("button", { type: "button", className: "compact", textContent });
      button.addEventListener("click", () => {
        row.remove();
        act();
      });
      row.append(" ", button);
    }
    unsaved.append(row);
  }

  function setAside(slip, answer) {
    const { game, seat, typed } = slip;
    const scores = `${game.names[seat]} ${typed[1]} – ${game.names[1 - seat]} ${typed[2]}`;
    const action = answer.preview
      ? [words.preview, () => location.assign(answer.preview)]
      : [words.putBack, () => putBack(slip, answer)];
    keepBelow(`${game.label}: ${scores}\n${answer.detail}`, action);
    notice.hidden = true;
  }

  // A whole slip that stayed in the boxes with a question. It moves below them if another is typed over it.
  let questioned = null;
  const typedNow = () => [find, own, other].map((box) => box.value);

  function keepQuestioned() {
    const typed = questioned;
    if (typed[1] === own.value && typed[2] === other.value) return; // Only its name was put right.
    const restore = () => {
      [find.value, own.value, other.value] = typed;
      lookUp();
      find.focus();
    };
    keepBelow(`${typed[0]} ${typed[1]}–${typed[2]}\n${words.typedOver}`, [words.putBack, restore]);
  }

  function ask(kind, text) {
    tell(kind, text, find);
    if (own.value && other.value) questioned = typedNow();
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
    if (answer.isSaved) tell(answer.isKept ? "warning" : "success", answer.detail);
    // The page is never left without a click, since the next slip may be on its way into the boxes.
    else if (isIdle() && !answer.preview) putBack(slip, answer);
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
  form.addEventListener("keydown", (event) => {
    // A letter in a score box begins the next slip, so the one that has just come back makes room for it.
    if (returned && event.target !== find && /^\p{L}$/u.test(event.key) && !event.ctrlKey && !event.metaKey) {
      setAside(returned.slip, returned.answer);
      clear();
    }
    if (event.key !== "Escape") return;
    questioned = null;
    clear();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!find.value && (waiting || notice.matches(".success"))) return; // Enter was pressed twice.
    if (questioned && find.value !== questioned[0]) keepQuestioned();
    questioned = null;
    if (!found.length) return ask("error", find.value ? words.notFound : words.findFirst);
    if (!chosen()) return ask("warning", words.which);
    if (!chosen().game) return ask("error", `${chosen().name}\n${words.hasNoGame}`);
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
