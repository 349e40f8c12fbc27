// Sends each form[data-sends] without leaving the page. If the attribute has a value, what is typed in the form is kept
// on the device under that name until the server has it, so that neither a dropped connection nor a reload loses it.
"use strict";

(() => {
  const notice = document.getElementById("receipt");
  const boxesOf = (form) => [...form.querySelectorAll("select, input:not([type=hidden], [type=checkbox])")];
  const keyOf = (form) => `tilehall:${location.pathname}:${form.dataset.sends}`;
  let fading;

  // A browser may refuse storage; the form still keeps what is typed for as long as the page is open.
  function keep(form, values) {
    try {
      values ? localStorage.setItem(keyOf(form), JSON.stringify(values)) : localStorage.removeItem(keyOf(form));
    } catch {}
  }

  function restore(form) {
    try {
      JSON.parse(localStorage.getItem(keyOf(form)))?.forEach((value, index) => {
        boxesOf(form)[index].value = value;
      });
    } catch {}
  }

  // A box with data-stays keeps its value, unless that names a tick box which is there and not ticked.
  function clear(form) {
    const staying = [...form.querySelectorAll("[data-stays]")]
      .filter((box) => form.elements[box.dataset.stays]?.checked ?? true)
      .map((box) => [box, { value: box.value, checked: box.checked }]);
    form.reset();
    staying.forEach(([box, state]) => Object.assign(box, state));
  }

  function tell(text, isFault) {
    notice.textContent = text;
    notice.hidden = !text;
    notice.classList.toggle("error", isFault);
    notice.classList.toggle("success", !isFault);
    clearTimeout(fading);
    if (!isFault)
      fading = setTimeout(() => {
        notice.hidden = true;
      }, 8000);
  }

  // What got no answer. It may have arrived all the same, so it is sent again only with the token that it had.
  let unanswered = null;
  const contentsOf = (body) =>
    JSON.stringify([...body].filter(([name]) => !["once", "csrfmiddlewaretoken"].includes(name)));

  async function send(form, body) {
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    unanswered = null;
    let reply, text, answer;
    try {
      ({ reply, text } = await Tilehall.request(location.pathname, options));
      answer = JSON.parse(text);
    } catch {
      if (reply?.status === 404 || reply?.status === 410) return location.reload();
      if (reply?.redirected || reply?.status === 403) return tell(notice.dataset.signedOut, true);
      unanswered = { form, body };
      return tell(notice.dataset.notSaved, true);
    }
    const shown = document.getElementById(form.id) ?? form; // A refresh may have replaced it meanwhile.
    Tilehall.renew(shown);
    tell(answer.detail, !reply.ok);
    if (reply.ok) {
      keep(form, null);
      clear(shown);
      await Tilehall.refresh().catch(() => {});
    } else {
      if (shown.elements.confirmed) shown.elements.confirmed.value = answer.confirmation ?? "";
      if (answer.code === "changed_elsewhere") shown.elements[`initial-${answer.field}`].disabled = true;
      shown.elements[answer.field]?.focus?.();
    }
    (document.getElementById(form.id) ?? shown).dispatchEvent(
      new CustomEvent("tilehall:answered", { bubbles: true, detail: answer }),
    );
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (form?.dataset.sends)
      keep(
        form,
        boxesOf(form).map((box) => box.value),
      );
    if (form && form.id === unanswered?.form.id) unanswered = null;
  });

  document.addEventListener("reset", ({ target: form }) => form.dataset.sends && keep(form, null));

  document.addEventListener("submit", async (event) => {
    const { target: form, submitter } = event;
    if (!("sends" in form.dataset)) return;
    event.preventDefault();
    const body = new FormData(form),
      button = submitter ?? form.querySelector("button");
    if (button.dataset.confirm && !confirm(button.dataset.confirm)) return;
    if (button.name) body.append(button.name, button.value);
    const isRetry = unanswered && contentsOf(unanswered.body) === contentsOf(body);
    button.disabled = true;
    await send(form, isRetry ? unanswered.body : body);
    button.disabled = false;
    document.dispatchEvent(new Event("tilehall:sent"));
  });

  // The server can be heard again, so "not saved" can be settled one way or the other.
  document.addEventListener("tilehall:refreshed", () => unanswered && send(unanswered.form, unanswered.body));

  document.querySelectorAll("form[data-sends]:not([data-sends=''])").forEach(restore);
})();
