// The result box: find a game by a name's first letters or its table, type two scores, press Enter.
"use strict";

(() => {
  const form = document.getElementById("desk");
  const [find, own, other, list, notice] = ["find", "own", "other", "found", "receipt"].map((id) =>
    document.getElementById(id),
  );
  const boxes = [find, own, other];
  const labels = [own, other].map((box) => box.labels[0]);
  const plainLabels = labels.map((label) => label.textContent);
  const words = form.dataset;
  const slips = waitingSlips(form, { takeUp, sendAgain, sendUnanswered, focus: () => find.focus() });
  const MOST_FOUND = 6,
    WHOLE_NAME = 100,
    UNDECIDED = -1;
  let found = [],
    picked = 0,
    confirmed = "",
    held = null; // The slip that Enter left in the boxes unsaved, and the box that the cursor was sent to.

  const listed = (id) => JSON.parse(document.getElementById(id).textContent);
  const games = () => listed("games");
  const chosen = () => found[picked];
  const typedNow = () => boxes.map((box) => box.value);
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isAwaited = (game) => Boolean(game && (game.open || game.provisional));

  // How well typed letters fit a name, or 0 if they do not. The whole name is best, and a whole first name or surname
  // is better than a mere beginning. A word in the middle may be a surname too, as in John Smith Jr, or only a "de".
  // So it counts towards `bestFit` alone, which can bring a question but never decides one.
  function fitOf(typed, name) {
    const parts = typed.split(" ");
    const nameWords = name.split(" ");
    if (!parts.every((part) => nameWords.some((word) => word.startsWith(part)))) return { fit: 0 };
    if (typed === name) return { fit: WHOLE_NAME };
    const fitBy = (some) => 1 + some.filter((word) => word.length > 1 && parts.includes(word)).length;
    return { fit: fitBy([nameWords[0], nameWords[nameWords.length - 1]]), bestFit: fitBy(nameWords) };
  }

  // Each match has who was found, how well they fit, and their game and seat if they have one. The best is first.
  function search(text) {
    const typed = Tilehall.fold(text);
    if (!typed) return [];
    const atTable = (game) => ({ game, seat: 0, who: game.table, fit: Number(game.table === Number(typed)) });
    const inSeat = (game, seat) => ({ game, seat, who: game.entrants[seat], ...fitOf(typed, game.folded[seat]) });
    const resting = ({ id, name, folded }) => ({ name, who: id, ...fitOf(typed, folded) });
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
    const [first, ...rivals] = matches.filter(
      ({ fit, bestFit }) => fit === matches[0].fit || bestFit >= matches[0].fit,
    );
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
    held = null;
    lookUp();
    find.focus();
  }

  // A slip leaves the boxes as soon as Enter is pressed, so the next one can be typed while it is being saved.
  let saving = Promise.resolve(),
    waiting = 0;
  const isIdle = () => !waiting && !boxes.some((box) => box.value);

  function inTurn(saveSome) {
    waiting += 1;
    tell("", words.saving);
    saving = saving.then(saveSome);
  }

  // A slip that was not saved is held in the boxes until the next one needs them. Then it joins the waiting slips.
  function hold(kind, slip, box) {
    held = { slip, box };
    tell(kind, [slip.answer.detail, slip.answer.advice].join(" ").trim(), box);
  }

  function refuse(kind, detail, box) {
    const hasScore = own.value || other.value || /\d{3}/.test(find.value);
    if (hasScore) hold(kind, { typed: typedNow(), answer: { detail } }, box);
    else tell(kind, detail, box);
  }

  // An event that is borrowed afresh has the same games under new ids.
  function asListedNow(game) {
    const placeOf = ({ round, table, names }) => JSON.stringify([round, table, names]);
    return games().find((now) => now.open && placeOf(now) === placeOf(game)) ?? game;
  }

  function putBack(slip) {
    const { game, seat, typed, answer } = slip;
    [find.value, own.value, other.value] = typed;
    lookUp();
    if (!game) return hold("warning", slip, find);
    const isUnusual = slips.isQueried(slip);
    [found, picked, confirmed] = [
      [{ game: asListedNow(game), seat }],
      0,
      isUnusual ? answer.confirmation : slip.confirmed,
    ];
    hold(isUnusual ? "warning" : "error", slip, answer.field === `score${seat}` ? own : other);
    draw();
  }

  function takeUp(slip) {
    emptyTheBoxes();
    putBack(slip);
  }

  function setAside(slip) {
    slips.keep(slip);
    notice.hidden = true;
  }

  const isUntouched = ({ slip }) => slip.typed.every((text, at) => text === boxes[at].value);

  function emptyTheBoxes() {
    const hasNewScores = [own, other].some((box, at) => box.value && box.value !== held?.slip.typed[at + 1]);
    if (held) setAside(held.slip);
    if (hasNewScores) setAside({ typed: typedNow(), answer: { detail: words.leftUnsaved } });
    clear();
  }

  // Whoever types a pile does not look up, so the next slip may be typed over a held one. In a score box that shows
  // as a letter, or, with a table number, as more numbers than there are boxes left.
  function makeRoomFor({ key, target }) {
    const isName = /^\p{L}$/u.test(key) && target !== find && isUntouched(held);
    const isOneTooMany = /^\d$/.test(key) && target.type === "submit" && held.box !== find;
    if (!isName && !isOneTooMany) return;
    const begun = isName ? [] : typedNow().slice(boxes.indexOf(held.box));
    setAside(held.slip);
    clear();
    for (const [at, text] of begun.entries()) boxes[at].value = text;
    lookUp();
    boxes[begun.length].focus();
  }

  // In the name box it shows only at Enter, since a new name with the same scores is the same slip put right.
  function isTypedOver({ slip: { typed } }) {
    const hasItsScores = own.value === typed[1] && (!typed[2] || other.value === typed[2]);
    return find.value !== typed[0] && !hasItsScores;
  }

  async function post({ game, seat, typed: [, ...scores], confirmed }, wantsRegions) {
    const body = new FormData(form);
    body.set(`score${seat}`, scores[0].replace("−", "-"));
    body.set(`score${1 - seat}`, scores[1].replace("−", "-"));
    Object.entries({ pairing: game.id, revision: game.revision, confirmed }).forEach((entry) => body.set(...entry));
    // The last slip of a pile asks for the page's regions, for the round that the page is showing.
    if (wantsRegions) body.set("regions", new URLSearchParams(location.search).get("round") ?? "");
    Tilehall.renew(form);
    let reply, text;
    try {
      ({ reply, text } = await Tilehall.request(form.action, { method: "POST", body }));
      const answer = JSON.parse(text);
      return { ...answer, isTaken: reply.ok || answer.isDisputed };
    } catch {
      const isSignedOut = reply?.redirected || reply?.status === 403;
      const [detail, advice] = isSignedOut ? [words.signedOut, words.signIn] : [words.notSaved, words.tryAgain];
      return { code: "unanswered", detail, advice };
    }
  }

  // Return the slip with its answer. It is taken if the server has its scores, as the result or as a dispute.
  async function send(slip, wantsRegions) {
    const { regions, ...answer } = await post(slip, wantsRegions);
    if (regions) Tilehall.showRegions(regions);
    else if (wantsRegions) Tilehall.refresh().catch(() => {});
    if (answer.isTaken) slips.dropCopiesOf(slip);
    if (answer.code !== "round_over") return { ...slip, answer };
    // Its game was found in an old list of games, so it is looked up again in the new one.
    await Tilehall.refresh().catch(() => {});
    return { typed: slip.typed, answer };
  }

  function showReceipts(answers) {
    const text = answers.map(({ detail }) => detail).join("\n");
    tell(answers.some(({ isDisputed }) => isDisputed) ? "warning" : "success", text);
  }

  async function save(typedSlip) {
    const slip = await send(typedSlip, waiting === 1);
    waiting -= 1;
    if (slip.answer.isTaken) showReceipts([slip.answer]);
    // The page is never left without a click, since the next slip may be on its way into the boxes.
    else if (isIdle() && !slip.answer.preview) putBack(slip);
    else setAside(slip);
  }

  // Each stays in storage until it is taken, so none is lost if the page is closed meanwhile.
  async function saveWaiting(keys) {
    const taken = [];
    for (const key of keys) {
      if (!slips.read(key)?.game) continue; // It has been dropped, or was sent by an earlier press.
      const slip = await send(slips.read(key));
      if (slip.answer.isTaken) taken.push(slip.answer);
      else if (slips.read(key)) slips.keep(slip, key);
      if (slips.isUnanswered(slip)) break; // The rest would only wait as long for nothing.
    }
    waiting -= 1;
    if (taken.length) showReceipts(taken);
    else if (notice.textContent === words.saving) notice.hidden = true; // Each slip's own row says why it waits.
    Tilehall.refresh().catch(() => {});
  }

  function sendAgain(keys) {
    inTurn(() => saveWaiting(keys));
    if (!boxes.some((box) => box.value)) find.focus();
  }

  function sendUnanswered() {
    if (held && slips.isUnanswered(held.slip) && isUntouched(held)) emptyTheBoxes();
    sendAgain(slips.unanswered());
  }

  find.addEventListener("input", lookUp);
  for (const change of ["focus", "blur"]) find.addEventListener(change, draw);
  find.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const hasName = /[^\d\s]/.test(find.value.slice(0, find.selectionStart)); // A selected name is being typed over.
    const endsTheName = /^\d$/.test(event.key) && hasName && !search(find.value + event.key).length;
    if (step && found.length) {
      event.preventDefault();
      picked = chosen() ? (picked + step + found.length) % found.length : 0;
      draw();
    } else if (endsTheName) {
      own.value = other.value = ""; // A digit after a name begins the score, with no Tab.
      own.focus();
    }
  });
  form.addEventListener("keydown", (event) => {
    if (held && !event.ctrlKey && !event.metaKey) makeRoomFor(event);
    if (event.key !== "Escape") return;
    if (held && !isUntouched(held)) setAside(held.slip); // Esc is meant for what was typed over it.
    if (notice.matches(".error, .warning")) notice.hidden = true;
    clear();
  });
  // After a Tab in place of Enter, or a stray click, the cursor is in no box. The next slip would be lost, and its Enter
  // would press whatever its Tabs had reached. So a letter or digit that has nowhere to go begins a slip.
  document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    const isTyped = /^[\p{L}\d]$/u.test(key) && !ctrlKey && !metaKey && !altKey;
    if (isTyped && !form.hidden && !document.activeElement.matches("input, textarea, select")) emptyTheBoxes();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!find.value && (waiting || notice.matches(".success"))) return; // Enter was pressed twice.
    // A held slip that had found its game needs no other name, so a new one begins the next slip.
    if (held?.slip.game && document.activeElement === find && find.value !== held.slip.typed[0]) {
      own.value = other.value = "";
    }
    if (held && isTypedOver(held)) setAside(held.slip);
    held = null;
    if (!found.length) return refuse("error", find.value ? words.notFound : words.findFirst, find);
    if (!chosen()) return refuse("warning", words.which, find);
    if (!chosen().game) return refuse("error", `${chosen().name}\n${words.hasNoGame}`, find);
    if (!own.value) return own.focus();
    if (own.value.length > 4) return refuse("error", words.tooLong, own);
    if (!other.value) return refuse("", words.otherScore, other);
    const slip = { game: chosen().game, seat: chosen().seat, typed: typedNow(), confirmed };
    clear();
    inTurn(() => save(slip));
  });

  addEventListener("beforeunload", (event) => waiting && event.preventDefault());
  addEventListener("pagehide", emptyTheBoxes);

  function showIfNeeded() {
    form.hidden = !games().length && !find.value && !slips.keys().length;
  }

  document.addEventListener("tilehall:refreshed", showIfNeeded);
  showIfNeeded();
  if (!form.hidden && matchMedia("(pointer: fine)").matches) find.focus({ preventScroll: true });
})();
