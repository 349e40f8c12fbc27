// The result box: find a game by a name's first letters or its table, type two scores, press Enter.
"use strict";

(() => {
  const form = document.getElementById("desk");
  const [find, own, other] = ["find", "own", "other"].map((id) => document.getElementById(id));
  const list = document.getElementById("found"), notice = document.getElementById("receipt");
  const labels = [own, other].map((box) => box.labels[0]);
  const plainLabels = labels.map((label) => label.textContent);
  const words = form.dataset;
  const MOST_FOUND = 6;
  let found = [], picked = 0, confirmed = "", sending = false;

  const games = () => JSON.parse(document.getElementById("games").textContent);
  const chosen = () => found[picked];

  function search(text) {
    const typed = Tilehall.fold(text);
    if (!typed) return [];
    const starts = (name) => typed.split(" ").every((part) => name.split(" ").some((word) => word.startsWith(part)));
    const sides = games().flatMap((game) => [0, 1].map((seat) => ({ game, seat })));
    const matches = /^\d+$/.test(typed)
      ? sides.filter(({ game, seat }) => seat === 0 && game.table === Number(typed))
      : sides.filter(({ game, seat }) => starts(game.folded[seat]));
    const exact = ({ game, seat }) => game.folded[seat] === typed;
    return matches.sort((a, b) => exact(b) - exact(a) || b.game.open - a.game.open).slice(0, MOST_FOUND);
  }

  function draw() {
    list.replaceChildren(...found.map(({ game, seat }, index) => {
      const item = Object.assign(document.createElement("li"), { id: `found${index}` });
      item.setAttribute("role", "option");
      item.setAttribute("aria-selected", index === picked);
      const side = (each) => (game.open ? game.names[each] : `${game.names[each]} ${game.scores[each] ?? ""}`);
      const table = Object.assign(document.createElement("span"), { className: "tile", textContent: game.table });
      item.append(table, `${side(seat)} – ${side(1 - seat)}`);
      item.addEventListener("mousedown", (event) => {
        event.preventDefault();
        picked = index;
        own.focus();
      });
      return item;
    }));
    list.hidden = !found.length || document.activeElement !== find;
    find.setAttribute("aria-expanded", !list.hidden);
    find.setAttribute("aria-activedescendant", list.hidden ? "" : `found${picked}`);
    const { game, seat } = chosen() ?? {};
    labels.forEach((label, box) => { label.textContent = game ? game.names[box ? 1 - seat : seat] : plainLabels[box]; });
  }

  function tell(kind, text, box) {
    notice.className = `notice ${kind}`;
    notice.textContent = text;
    notice.hidden = false;
    box?.focus();
    box?.select();
  }

  function lookUp() {
    [found, picked, confirmed] = [search(find.value), 0, ""];
    draw();
  }

  function clear() {
    form.reset();
    lookUp();
    find.focus();
  }

  function showIfNeeded() {
    form.hidden = !games().length && !find.value;
  }

  find.addEventListener("input", lookUp);
  for (const change of ["focus", "blur"]) find.addEventListener(change, draw);
  find.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) {
      event.preventDefault();
      picked = (picked + step + found.length) % found.length;
      draw();
    } else if (/^\d$/.test(event.key) && chosen() && /[^\d\s]/.test(find.value) && !search(find.value + event.key).length) {
      own.value = ""; // A digit after a name begins the score, with no Tab.
      own.focus();
    }
  });
  form.addEventListener("keydown", (event) => event.key === "Escape" && clear());

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending) return;
    if (!chosen()) return tell("error", find.value ? words.notFound : words.findFirst, find);
    if (document.activeElement === find || !own.value) return own.focus();
    if (own.value.length > 4) return tell("error", words.tooLong, own);
    if (!other.value) return other.focus();
    const { game, seat } = chosen();
    const boxes = { [`score${seat}`]: own, [`score${1 - seat}`]: other };
    const body = new FormData(form);
    for (const [name, box] of Object.entries(boxes)) body.set(name, box.value.replace("−", "-"));
    Object.entries({ pairing: game.id, revision: game.revision, confirmed }).forEach((entry) => body.set(...entry));
    sending = true;
    // Held still until the answer comes, so that the next slip cannot be typed into this one.
    for (const box of [find, own, other]) box.readOnly = true;
    let reply, answer;
    try {
      const sent = await Tilehall.request(form.action, { method: "POST", body });
      reply = sent.reply;
      answer = JSON.parse(sent.text);
    } catch {
      return tell("error", reply?.redirected || reply?.status === 403 ? words.signedOut : words.notSaved);
    } finally {
      sending = false;
      for (const box of [find, own, other]) box.readOnly = false;
    }
    if (reply.ok) {
      tell("success", answer.detail);
      clear();
    } else if (answer.preview) {
      return location.assign(answer.preview); // A correction shows its effect first.
    } else if (answer.code === "score_unusual") {
      confirmed = answer.confirmation;
      return tell("warning", answer.detail, boxes[answer.field]);
    } else {
      tell("error", answer.detail, boxes[answer.field]);
    }
    await Tilehall.refresh().catch(() => {});
  });

  document.addEventListener("tilehall:refreshed", showIfNeeded);
  showIfNeeded();
  if (!form.hidden && matchMedia("(pointer: fine)").matches) find.focus({ preventScroll: true });
})();
